"""Why a file may be meant to stay off the site: its name, `site.toml` or another tool's settings.

A setting that Harcrend cannot follow raises one question, if it sounds as if it hid pages.
"""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from harcrend.problems import SourceError
from harcrend.sources import other_tools, secrecy
from harcrend.sources.config import FILE, SiteConfig
from harcrend.sources.decoding import read_text
from harcrend.sources.files import folders_of
from harcrend.sources.other_tools import as_list, as_table, read_values, reading, text_at, texts_at
from harcrend.sources.patterns import Matcher, among_pages, inside, like_gitignore, like_shell
from harcrend.sources.secrecy import YES, Entry, Hiding, Mark, default_mark, says_published

ABOUT_THE_REPOSITORY = re.compile(r"(readme|licen[cs]e|changelog|contributing)\.md", re.IGNORECASE)

# In any language: a page switched off, a pattern that begins with "!", or a name given a value.
_SETTING = re.compile(
    r"""((?:permalink|published|render)\W+false)|["'](![\w ]*[/.*][^"'\n]*)"""
    r"""|([\w.-]++)["']?\s*[:=(](?!\s*(?:\[\s*\]|false))"""
)
_MAY_HIDE = re.compile(
    r"(?i)exclud|ignore|draft|publish|encrypt|password|protect|private|secret|file.filter|only.build"
    r"|^(render|include|included|includefiles)$|false$|^!"
)
_HARMLESS = re.compile(
    r"(?i)search|nav|sitemap|feed|error|logs|links|date|dir$|cache|collections|locali|publisher"
    r"|theme|(remove|build|show).?drafts"
)
_QUARTZ_LIST = re.compile(r"""ignorePatterns:\s*\[((?:\s*["'`][^"'`]+["'`],?)*)\s*\]""")
_HUGO_SETTINGS = re.compile(r"(hugo|config|zola|module|cascade)\.(toml|ya?ml|json)")
_IN_CONTENT = inside("content/", bool)
_OBSIDIAN_LISTS = (
    ("templates.json", "folder", Hiding.SURELY),
    ("plugins/templater-obsidian/data.json", "templates_folder", Hiding.SURELY),
    ("publish.json", "excluded", Hiding.BY_DEFAULT),
    ("app.json", "userIgnoreFilters", Hiding.PERHAPS),  # Kept out of its search, for any reason.
)


class Rule(NamedTuple):
    hiding: Hiding
    reason: str
    matches: Matcher  # Takes a path from the folder of the settings.


def mkdocs(path: Path) -> Iterator[Rule]:
    values = read_values(path)
    docs = other_tools.docs_of(values)
    for key in ("exclude_docs", "draft_docs"):
        matches = inside(docs, like_gitignore(texts_at(values, key)))
        yield Rule(Hiding.SURELY, f"'{key}' in {path.name}", matches)
    plugins = as_table(values.get("plugins"))
    for each in as_list(values.get("plugins")):
        plugins |= as_table(each) or {str(each): ""}
    matchers = [like_shell(texts_at(plugins, "exclude.glob"))]
    matchers += (re.compile(each).match for each in texts_at(plugins, "exclude.regex"))
    for matches in matchers:
        yield Rule(Hiding.SURELY, f"'exclude' in {path.name}", inside(docs, matches))
    yield from _unfollowed(sorted(plugins.keys() - {"exclude"}), path, inside(docs, bool))

    def is_outside(name: str) -> bool:
        return not name.startswith(docs) and not ABOUT_THE_REPOSITORY.fullmatch(name)

    # With a site.toml, it is that which says where the pages are.
    if (path.parent / docs).is_dir() and not path.with_name("site.toml").exists():
        yield Rule(Hiding.PERHAPS, f"lying outside 'docs_dir' of {path.name}", is_outside)


def jekyll(path: Path) -> Iterator[Rule]:
    values = read_values(path)
    # An entry is both a pattern and the beginning of a path.
    is_included, is_listed = (
        like_shell([re.sub(r"^\.?/", "", each) + "*" for each in texts_at(values, key)])
        for key in ("include", "exclude")
    )
    shown = {"_posts", *texts_at(values, "include")}
    for name, collection in as_table(values.get("collections")).items():
        if text_at(collection, "output").lower() in YES:
            shown.add(f"_{name}")

    def is_excluded(name: str) -> bool:
        return bool(is_listed(name) and not is_included(name))

    def is_special(name: str) -> bool:
        special = {part for part in name.split("/") if part.startswith(("_", "#"))}
        return bool(special - shown and not is_included(name))

    yield Rule(Hiding.SURELY, f"'exclude' in {path.name}", is_excluded)
    yield Rule(Hiding.BY_DEFAULT, "a leading _ or #, as in Jekyll", is_special)
    if text_at(values, "future").lower() not in YES:
        yield Rule(Hiding.UNTIL_ITS_DATE, "a date in the future", like_gitignore(["_posts/"]))
    # A default that hides covers its scope, but for the narrower scopes that publish.
    listed = map(as_table, as_list(values.get("defaults")))
    defaults = [(_scope(each), _entries(each.get("values"))) for each in listed]
    for scope, entries in defaults:
        opened = [f"!{other}" for other, its in defaults if says_published(its) and other > scope]
        if mark := default_mark(entries, f"'defaults' in {path.name}"):
            yield Rule(*mark, like_gitignore([scope, *opened]))
    others = sorted(values.keys() - {"include", "exclude", "unpublished"})
    yield from _unfollowed([*others, *texts_at(values, "plugins")], path)


def _scope(default: object) -> str:
    """As a pattern. It sorts after the patterns of the scopes around it."""
    path, kind = (text_at(default, key).strip("./") for key in ("scope.path", "scope.type"))
    return f"/{path}" if path else "*" if kind in ("", "pages") else f"_{kind}/"


def obsidian(folder: Path) -> Iterator[Rule]:
    for file, key, hiding in _OBSIDIAN_LISTS:
        values = read_values(folder / file) if (folder / file).is_file() else {}
        for entry in (unicodedata.normalize("NFC", each) for each in texts_at(values, key)):
            expression = re.fullmatch("/(.+)/", entry)
            pattern = expression[1] if expression else f"^{re.escape(entry.strip('/'))}(/|$)"
            yield Rule(hiding, f"'{key}' in Obsidian's {file}", re.compile(pattern, re.I).search)
        if texts_at(values, "included"):
            yield from _unfollowed(["included"], folder / file)


def quartz(path: Path) -> Iterator[Rule]:
    text = read_text(path)
    listed = "".join(_QUARTZ_LIST.findall(text))
    ignored = like_gitignore(re.findall(r"""["'`](.+?)["'`]""", listed))
    yield Rule(Hiding.SURELY, f"'ignorePatterns' in {path.name}", inside("content/", ignored))
    yield from _unfollowed(_names_in(_QUARTZ_LIST.sub("", text)), path, _IN_CONTENT)


def hugo(content: Path) -> Iterator[Rule]:
    """Hugo's and Zola's settings lie beside `content/`, under names that others use too."""
    paths = sorted((*content.parent.glob("*.*"), *content.parent.glob("config/_default/*")))
    texts = {path: read_text(path) for path in paths if _HUGO_SETTINGS.fullmatch(path.name)}
    for path, text in texts.items():
        yield from _unfollowed(_names_in(text), path, _IN_CONTENT)
        is_hugo = path.stem == "hugo" or "baseURL" in text  # Elsewhere, a date may be the story's.
        if is_hugo and not re.search(r"(?im)^[^#\n]*buildFuture\W+true", text):
            yield Rule(Hiding.UNTIL_ITS_DATE, "a date in the future, as in Hugo", _IN_CONTENT)


def page_defaults(path: Path) -> Iterator[Rule]:
    """Front matter for a folder, as in `gm/.meta.yml` or `gm/gm.json`, or else for one page."""
    stem = path.stem.removesuffix(".11tydata")
    is_for_folder = stem in (".meta", path.parent.name)
    if not is_for_folder and not path.with_name(f"{stem}.md").is_file():
        return
    covers = bool if is_for_folder else like_gitignore([f"/{stem}.md"])
    if path.suffix in (".json", ".yml", ".yaml"):
        with suppress(SourceError, ValueError):
            if mark := default_mark(_entries(read_values(path)), f"a draft's mark in {path.name}"):
                yield Rule(*mark, covers)
            return
    if stem == ".meta" or stem != path.stem:  # Not just other data, such as a list of monsters.
        yield from _unfollowed(_names_in(read_text(path)), path, covers)


def ignore_file(path: Path) -> Iterator[Rule]:
    # What is kept out of a repository is a secret, or else is made by a script before a build.
    hiding = Hiding.PERHAPS if path.name == ".gitignore" else Hiding.SURELY
    yield Rule(hiding, path.name, like_gitignore(read_text(path).split("\n")))


def skipping_underscores(path: Path) -> Iterator[Rule]:
    yield Rule(Hiding.BY_DEFAULT, f"a leading _, beside {path.name}", like_gitignore(["_*"]))
    yield from unknown(path)


def unknown(path: Path) -> Iterator[Rule]:
    for file in sorted(path.glob("config.*")) if path.is_dir() else [path]:
        yield from _unfollowed(_names_in(read_text(file)), path)


def _unfollowed(names: Iterable[str], path: Path, matches: Matcher = bool) -> Iterator[Rule]:
    """One question, if any of these settings sounds as if it hid pages."""
    doubtful = [name for name in names if _MAY_HIDE.search(name) and not _HARMLESS.search(name)]
    if doubtful:
        reason = f"'{doubtful[0]}' in {path.name}, which Harcrend cannot follow"
        yield Rule(Hiding.PERHAPS, reason, matches)


def _names_in(settings: str) -> list[str]:
    without_comments = re.sub(r"(?m)^[ \t]*(?:#|//|/?\*).*", "", settings)
    return ["".join(groups) for groups in _SETTING.findall(without_comments)]


def _entries(values: object) -> list[Entry]:
    pairs = as_table(values).items()
    return [Entry(key.lower(), str(value)) for key, value in pairs if isinstance(value, str | bool)]


_Reader = Callable[[Path], Iterator[Rule]]

_SCRIPT = r"\.[cm]?[jt]s"
# By the name of a file or folder. The first that fits counts.
_READERS: dict[str, _Reader] = {
    r"mkdocs\.ya?ml": mkdocs,
    r"_config\.ya?ml": jekyll,
    r"\.obsidian": obsidian,
    r"content": hugo,
    r"quartz\.config\.ts": quartz,
    r"\.(?:git|eleventy|mkdocs|book)ignore": ignore_file,
    rf"(?:docusaurus|astro)\.config{_SCRIPT}|_quarto\.yml": skipping_underscores,
    rf"(?:\.eleventy|eleventy\.config){_SCRIPT}|\.v(?:ite|ue)press|(?:zensical|_config|book)\.toml"
    r"|(?:myst|retype|quartz\.config)\.ya?ml": unknown,
    rf".+\.(?:json|ya?ml|11tydata{_SCRIPT})": page_defaults,
}
_SETTINGS = re.compile("|".join(_READERS))
# The tools that keep their pages in a folder of this name. `build docs` hides what `build .` would.
_ABOVE: dict[str, list[_Reader]] = {"content": [hugo, quartz], "docs": [skipping_underscores]}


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
        above = _ABOVE.get(source.name, []) + ([mkdocs] if other_tools.mkdocs_above(source) else [])
        self._read(source, "../", above)
        folders = {f"{each}/" for name in (config.prefix, *names) for each in folders_of(name)}
        for folder in ("", *sorted(folders)):
            self._read(source, folder, _READERS.values())

    def marks(self, name: str) -> tuple[Mark, ...]:
        """What `site.toml` says is final."""
        if self._is_excluded(name):
            return (Mark(Hiding.SURELY, f"'exclude' in {FILE}"),)
        if self.is_named(name):
            return ()
        by_tools = (mark for mark, matches in self._rules if matches(self._top + name))
        return (*secrecy.name_marks(name.removeprefix(self._prefix)), *by_tools)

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
