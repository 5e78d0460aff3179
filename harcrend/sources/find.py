"""Sorts the files of a source folder into pages, attachments, theme and wording."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from harcrend import bundled
from harcrend.problems import BuildError, Problem
from harcrend.sources import strays
from harcrend.sources.config import FILE, SiteConfig, load_config
from harcrend.sources.files import GITBOOK, Scanner, SourceFile
from harcrend.sources.languages import languages_of
from harcrend.sources.marking import Marker
from harcrend.sources.other_tools import Book, read_book
from harcrend.sources.own_files import CALCULATORS, TABLES, HouseFiles, find_house_files
from harcrend.sources.patterns import idle_excludes
from harcrend.sources.secrecy import Hiding, Mark

THEME = "theme"
WORDING = "wording"
_OWN_FOLDERS = (TABLES, CALCULATORS, THEME, WORDING)
_THEME_PARTS = (f"{THEME}/css/", f"{THEME}/js/", f"{THEME}/templates/")
# Such a folder is named after the project around it.
_SAYS_NOTHING = re.compile(
    r"md|markdown|docs?|src|source|site(_src)?|pages|content|wiki|text|[a-z]{2}", re.IGNORECASE
)


class Placed(NamedTuple):
    """A page or an attachment, with its path inside the folder of its language."""

    file: SourceFile
    language: str
    path: str
    address: str  # If it is published as it is. Hosts serve no name that begins with a dot.
    marks: tuple[Mark, ...]  # Why it may be meant to stay off the site.
    is_wanted: bool  # `publish` of site.toml matches it.
    is_named: bool  # And not only by a pattern such as "*.pdf".


@dataclass(frozen=True)
class Sources:
    """Equal only as long as nothing that a build reads has changed."""

    name: str
    config: SiteConfig
    languages: tuple[str, ...]
    homes: Mapping[str, str]  # Where the addresses of each begin: "" or "en/".
    pages: tuple[Placed, ...]
    attachments: tuple[Placed, ...]
    excluded: Mapping[Placed, str]  # Among neither of the above. Each has its reason.
    # In both, the bundled files come first and the site's own after them.
    theme: tuple[SourceFile, ...]
    wording: tuple[SourceFile, ...]
    house: HouseFiles
    is_vault: bool  # Obsidian's links name a file, wherever it is.
    book: Book
    problems: tuple[Problem, ...]

    def without(self, reasons: Mapping[Placed, str]) -> "Sources":
        return replace(
            self,
            pages=tuple(each for each in self.pages if each not in reasons),
            attachments=tuple(each for each in self.attachments if each not in reasons),
            excluded={**self.excluded, **reasons},
        )


def find_sources(source: Path) -> Sources:
    config = load_config(source)
    scanner = Scanner(source)
    theme, wording = _theme_and_wording(scanner)
    # In a bare folder, "theme" may as well be a chapter.
    if not config.pages and not any(file.name.startswith(_THEME_PARTS) for file in theme):
        theme = []
    is_site = (source / FILE).is_file()
    house = find_house_files(scanner, is_site=is_site, pages=config.pages)
    house_files = [*house.tables, *house.calculators]
    own = [*theme, *wording, *house_files]
    files = scanner.files(config.pages, skipped={FILE, *(file.name for file in own)})
    names = [file.name for file in files]

    marker = Marker(source.resolve(), config, names)
    book = read_book(source.resolve(), config.prefix)
    marks = {file: marker.marks(file.name) for file in files}
    hidden = {file: reason for file in files if (reason := _sure_reason(marks[file]))}
    kept = [file for file in files if file not in hidden]
    problems = [each for each in scanner.problems if not _sure_reason(marker.marks(each.file))]
    problems += idle_excludes(config, names, [file.name for file in house_files])
    problems += strays.with_added_ending(source, scanner.names - {file.name for file in hidden})
    problems += strays.unread_settings(source, [file.name for file in kept])
    # Among the pages, a folder of such a name is a chapter.
    problems += strays.with_capitals(source, _OWN_FOLDERS if is_site and config.pages else ())
    problems += strays.not_in_unicode(source, [file for file in own if not file.is_bundled])
    if source.resolve() != bundled.SITE:
        default_theme, default_wording = bundled_files()
        problems += strays.unused_in_theme(theme, default_theme)
        theme, wording = default_theme + theme, default_wording + wording

    pages = [file for file in kept if file.is_page]
    if not pages:
        message = "There is no Markdown file (.md) in this folder."
        if any(file.is_page for file in files):
            reasons = sorted(set(hidden.values()))
            message = f"Every page is left out, because of {' and '.join(reasons)}."
        raise BuildError(Problem(str(source / config.pages), None, message), *problems)
    languages = config.languages or languages_of(pages, config.prefix, book.language)
    homes = {each: f"{each}/" for each in languages} | {languages[0]: ""}

    def place(file: SourceFile) -> Placed:
        language, path = languages[0], file.name.removeprefix(config.prefix)
        if path.startswith(tuple(f"{each}/" for each in languages)):
            language, path = path.split("/", 1)
        address = homes[language] + path.replace(f"{GITBOOK}/", "gitbook/")
        is_wanted, is_named = bool(marker.is_wanted(file.name)), bool(marker.is_named(file.name))
        return Placed(file, language, path, address, marks[file], is_wanted, is_named)

    return Sources(
        name=_name_of(source.resolve()),
        config=replace(config, title=config.title or book.title),
        languages=languages,
        homes=homes,
        pages=tuple(map(place, pages)),
        attachments=tuple(place(file) for file in kept if not file.is_page),
        excluded={place(file): reason for file, reason in hidden.items()},
        theme=tuple(theme),
        wording=tuple(wording),
        house=house,
        is_vault=any((source / each / ".obsidian").is_dir() for each in ("", config.prefix)),
        book=book,
        problems=tuple(problems),
    )


def bundled_files() -> tuple[list[SourceFile], list[SourceFile]]:
    return _theme_and_wording(Scanner(bundled.SITE))


def _theme_and_wording(scanner: Scanner) -> tuple[list[SourceFile], list[SourceFile]]:
    return scanner.files(THEME), [f for f in scanner.files(WORDING) if f.name.endswith(".toml")]


def _sure_reason(marks: tuple[Mark, ...]) -> str:
    return next((mark.reason for mark in marks if mark.hiding is Hiding.SURELY), "")


def _name_of(source: Path) -> str:
    names = (folder.name for folder in (source, *source.parents[:2]))
    return next((name for name in names if name and not _SAYS_NOTHING.fullmatch(name)), source.name)
