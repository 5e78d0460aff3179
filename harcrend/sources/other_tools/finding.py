"""Finds the settings of other tools in every folder of a source, and asks them about a file."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import accumulate
from pathlib import Path

from harcrend.problems import BuildError, Problem, SourceError
from harcrend.sources.config import FILE, SiteConfig
from harcrend.sources.other_tools import jekyll, mkdocs, obsidian, readers
from harcrend.sources.other_tools.settings import MenuEntry, Rule, ToolSettings
from harcrend.sources.patterns import among_pages, inside
from harcrend.sources.secrecy import Hiding, Mark, Secrecy, secrecy

_SCRIPT = r"\.[cm]?[jt]s"
# By the name of a file or folder. The first that fits counts.
_READERS: dict[str, Callable[[Path], ToolSettings]] = {
    r"mkdocs\.ya?ml": mkdocs.read,
    r"_config\.ya?ml": jekyll.read,
    r"\.obsidian": obsidian.read,
    r"content": readers.hugo,
    r"quartz\.config\.ts": readers.quartz,
    r"\.(?:git|eleventy|mkdocs|book)ignore": readers.ignore_file,
    rf"(?:docusaurus|astro)\.config{_SCRIPT}|_quarto\.yml": readers.skipping_underscores,
    rf"(?:\.eleventy|eleventy\.config){_SCRIPT}|\.v(?:ite|ue)press|(?:zensical|_config|book)\.toml"
    r"|(?:myst|retype|quartz\.config)\.ya?ml": readers.unknown,
    rf".+\.(?:json|ya?ml|11tydata{_SCRIPT})": readers.page_defaults,
}
_ANY_SETTINGS = re.compile("|".join(f"({name})" for name in _READERS))
_WITH_A_FOLDER_OF_PAGES = (mkdocs.read, readers.hugo, readers.quartz, readers.skipping_underscores)


class OtherTools:
    """Raises `BuildError` if any settings cannot be read, as those might hide something."""

    def __init__(self, source: Path, config: SiteConfig, names: Sequence[str]) -> None:
        self.title = self.language = self.menu_file = ""
        self.menu: tuple[MenuEntry, ...] = ()  # Its files are named from the source folder.
        self._prefix = config.prefix
        self._rules: list[Rule] = []
        with _reading(FILE):
            self._is_excluded = among_pages(config.exclude, config)
            self.is_wanted = among_pages(config.publish, config)
            # "*.pdf" is not meant to reach into _drafts/.
            by_name = [each for each in config.publish if not each.startswith("*")]
            self.is_named = among_pages(by_name, config)
        source = source.resolve()
        for folder in _folders([config.prefix, *names]):
            for name, settings in _settings_in(source, folder):
                self._rules += (Rule(mark, inside(folder, fits)) for mark, fits in settings.rules)
                if folder in ("", config.prefix):
                    self._describe(settings, name, folder.__add__)
        # `build docs` must hide all that `build .` would.
        own = f"{source.name}/"
        for name, settings in _settings_in(source, "../"):
            if settings.pages == own:
                self._rules += (_from_within(own, rule) for rule in settings.rules)
                self._describe(settings, name, lambda target: target.removeprefix(own))

    def marks(self, name: str) -> tuple[Mark, ...]:
        """Why the file may be meant to stay off the site. What `site.toml` says is final."""
        if self._is_excluded(name):
            return (Mark(Hiding.SURELY, f"'exclude' in {FILE}"),)
        if self.is_named(name):
            return ()
        by_tools = (mark for mark, matches in self._rules if matches(name))
        return (*_marks_by_name(name.removeprefix(self._prefix)), *by_tools)

    def _describe(self, settings: ToolSettings, file: str, placed: Callable[[str], str]) -> None:
        self.title = self.title or settings.title
        self.language = self.language or settings.language
        if settings.menu and not self.menu:
            self.menu, self.menu_file = _moved(settings.menu, placed), file


def _marks_by_name(path: str) -> Iterator[Mark]:
    *folders, file = path.split("/")
    stem = file.partition(".")[0]
    # The page "hidden.md" is about hiding.
    for name in folders if stem.lower() in ("hidden", "hide", "rejtett") else (*folders, stem):
        if name.lower() == "_drafts":
            yield Mark(Hiding.SURELY, "being in _drafts")
        elif secrecy(name) >= Secrecy.DOUBTFUL:
            yield Mark(Hiding.PERHAPS, f"the name '{name}'")


def _settings_in(source: Path, folder: str) -> Iterator[tuple[str, ToolSettings]]:
    names = []
    with suppress(OSError):  # The scan of the files reports it.
        names = sorted(os.listdir(source / folder))  # noqa: PTH208
    for name in names:
        if found := _ANY_SETTINGS.fullmatch(name):
            read = list(_READERS.values())[found.groups().index(name)]
            if folder != "../" or read in _WITH_A_FOLDER_OF_PAGES:
                with _reading(folder + name):
                    settings = read(source / folder / name)
                yield folder + name, settings


@contextmanager
def _reading(file: str) -> Iterator[None]:
    advice = "Mend it, as it may say what must stay hidden."
    try:
        yield
    except SourceError as error:
        raise BuildError(Problem(file, error.line, f"{error} {advice}")) from error
    except re.error as error:
        message = f"The pattern {error.pattern!r} cannot be read: {error.msg}. {advice}"
        raise BuildError(Problem(file, None, message)) from error
    except RecursionError as error:
        raise BuildError(Problem(file, None, f"It is nested too deeply. {advice}")) from error


def _folders(names: Iterable[str]) -> list[str]:
    """Each that leads to one of the files, with its closing slash."""
    holding = {name.rpartition("/")[0] for name in names} - {""}
    steps = (accumulate(f"{part}/" for part in folder.split("/")) for folder in holding)
    return sorted({""}.union(*steps))


def _from_within(folder: str, rule: Rule) -> Rule:
    return Rule(rule.mark, lambda name: rule.matches(folder + name))


def _moved(menu: Iterable[MenuEntry], placed: Callable[[str], str]) -> tuple[MenuEntry, ...]:
    return tuple(
        MenuEntry(
            title,
            placed(target) if target and ":" not in target else target,
            _moved(children, placed),
        )
        for title, target, children in menu
    )
