"""The reasons, outside a file's own text, for which it may be meant to stay off the site."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

from harcrend.sources.config import FILE, SiteConfig
from harcrend.sources.other_tools import rules
from harcrend.sources.other_tools.book import mkdocs_above
from harcrend.sources.other_tools.values import reading
from harcrend.sources.patterns import Matcher, among_pages, inside
from harcrend.sources.secrecy import Hiding, Mark, Secrecy, secrecy

_Reader = Callable[[Path], Iterator[rules.Rule]]

_SCRIPT = r"\.[cm]?[jt]s"
# By the name of a file or folder. The first that fits counts.
_READERS: dict[str, _Reader] = {
    r"mkdocs\.ya?ml": rules.mkdocs,
    r"_config\.ya?ml": rules.jekyll,
    r"\.obsidian": rules.obsidian,
    r"content": rules.hugo,
    r"quartz\.config\.ts": rules.quartz,
    r"\.(?:git|eleventy|mkdocs|book)ignore": rules.ignore_file,
    rf"(?:docusaurus|astro)\.config{_SCRIPT}|_quarto\.yml": rules.skipping_underscores,
    rf"(?:\.eleventy|eleventy\.config){_SCRIPT}|\.v(?:ite|ue)press|(?:zensical|_config|book)\.toml"
    r"|(?:myst|retype|quartz\.config)\.ya?ml": rules.unknown,
    rf".+\.(?:json|ya?ml|11tydata{_SCRIPT})": rules.page_defaults,
}
_SETTINGS = re.compile("|".join(_READERS))
# The tools that keep their pages in a folder of this name. `build docs` hides what `build .` would.
_ABOVE: dict[str, list[_Reader]] = {
    "content": [rules.hugo, rules.quartz],
    "docs": [rules.skipping_underscores],
}


class Marker:
    """Raises `BuildError` if any settings cannot be read, as those might hide something."""

    def __init__(self, source: Path, config: SiteConfig, names: Iterable[str]) -> None:
        self._prefix = config.prefix
        self._top = f"{source.name}/"  # The rules take paths from the folder above the source.
        self._rules: list[tuple[Mark, Matcher]] = []
        with reading(FILE):
            self._is_excluded = among_pages(config.exclude, config)
            self.is_wanted = among_pages(config.publish, config)
            # "*.pdf" is not meant to reach into _drafts/.
            self.is_named = among_pages([p for p in config.publish if p[:1] != "*"], config)
        above = _ABOVE.get(source.name, []) + ([rules.mkdocs] if mkdocs_above(source) else [])
        self._read(source, "../", above)
        holding = {name.rpartition("/")[0] for name in (config.prefix, *names)} - {""}
        steps = (accumulate(f"{part}/" for part in folder.split("/")) for folder in holding)
        for folder in sorted({""}.union(*steps)):
            self._read(source, folder, _READERS.values())

    def marks(self, name: str) -> tuple[Mark, ...]:
        """What `site.toml` says is final."""
        if self._is_excluded(name):
            return (Mark(Hiding.SURELY, f"'exclude' in {FILE}"),)
        if self.is_named(name):
            return ()
        by_tools = (mark for mark, matches in self._rules if matches(self._top + name))
        return (*_by_name(name.removeprefix(self._prefix)), *by_tools)

    def _read(self, source: Path, folder: str, readers: Collection[_Reader]) -> None:
        paths = []
        with suppress(OSError):  # The scan of the files reports it.
            paths = list((source / folder).iterdir()) if readers else []
        covered = "" if folder == "../" else self._top + folder
        for path in sorted(path for path in paths if _SETTINGS.fullmatch(path.name)):
            read = next(read for name, read in _READERS.items() if re.fullmatch(name, path.name))
            with reading(folder + path.name):
                for hiding, reason, matches in read(path) if read in readers else ():
                    self._rules.append((Mark(hiding, reason), inside(covered, matches)))


def _by_name(path: str) -> Iterator[Mark]:
    *folders, file = path.split("/")
    stem = file.partition(".")[0]
    # The page "hidden.md" is about hiding.
    for name in folders if stem.lower() in ("hidden", "hide", "rejtett") else (*folders, stem):
        if name.lower() == "_drafts":
            yield Mark(Hiding.SURELY, "being in _drafts")
        elif secrecy(name) >= Secrecy.DOUBTFUL:
            yield Mark(Hiding.PERHAPS, f"the name '{name}'")
