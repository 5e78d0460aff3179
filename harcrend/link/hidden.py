"""Decides which pages stay off the site, and keeps an account of all that is left out."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import product
from pathlib import Path
from urllib.parse import unquote

from harcrend.parse import summary
from harcrend.parse.document import Document
from harcrend.parse.front_matter import FrontMatter, find_metadata
from harcrend.problems import Problem, Severity, SourceError
from harcrend.sources import languages
from harcrend.sources.comments import ANY_OPENING
from harcrend.sources.config import FILE
from harcrend.sources.files import SourceFile
from harcrend.sources.find import Placed, Sources
from harcrend.sources.marking import ABOUT_THE_REPOSITORY
from harcrend.sources.patterns import as_pattern
from harcrend.sources.secrecy import DATE, DRAFT, Hiding, Mark, own_mark

_NAMES_SHOWN = 20
_UNUSED = "no published page using it, and 'publish' not naming it"
_NOT_OPTED_IN = Mark(Hiding.PERHAPS, "lacking the 'publish: true' that other notes have")
_UNLISTED = Mark(Hiding.PERHAPS, "missing from SUMMARY.md")
_BUILD_ONLY_THE_LISTED = ("../book.toml", "book.json", ".gitbook", ".gitbook.yaml")
_RAW_NOTES = re.compile(r"(?i)\.(?:(?P<html>html?)|txt|[qr]md|mdown|mkd|canvas|md(?:\W\w*)?)$")
_INDEXES = ("index", "_index", "readme")
# Hugo and MkDocs name a translation plot.de.md.
_ENDING = re.compile(rf"(?:\.({'|'.join(languages.NAMES)})(?:[-_]\w+)?)?\.\w+$")


def left_out(
    sources: Sources, documents: Mapping[SourceFile, Document], used: Iterable[Placed]
) -> Iterator[str]:
    """The lines that tell the author what is not on the site, and why."""
    reasons, published = dict(sources.excluded), set(used)
    for each in sources.attachments:
        if each not in published:
            reasons[each] = each.marks[0].reason if each.is_wanted and each.marks else _UNUSED
    pages = sum(each.is_page for each in reasons)
    comments = sum(documents[page.file].comments for page in sources.pages)
    counts = {"page": pages, "file": len(reasons) - pages, "comment": comments}
    if counted := [f"{n} {noun}{'s' if n > 1 else ''}" for noun, n in counts.items() if n]:
        yield f"Left out {', '.join(counted)}{':' if reasons else '.'}"
    by_reason = defaultdict(list)
    for placed, reason in reasons.items():
        by_reason[reason].append(placed.file.name)
    for reason, names in by_reason.items():
        more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
        yield f"  {', '.join(names[:_NAMES_SHOWN])}{more}, because of {reason}"


def without_hidden(
    sources: Sources, documents: Mapping[SourceFile, Document]
) -> tuple[Sources, list[Problem]]:
    """The sources that may be published, and one question for each kind of doubt."""
    drafts = dict(_draft_places(sources, documents))
    unlisted = set(_missing_from_summary(sources, documents))
    # Obsidian Publish and its like show only the notes that ask for it.
    opts_in = sources.is_vault and any(each.front_matter.opts_in for each in documents.values())
    excluded = dict(sources.excluded)
    doubtful = defaultdict(list)
    for page in sources.pages:
        document = documents[page.file]
        places = _places_of(page, sources.languages[0])
        around = [*page.marks, *(drafts[place] for place in places if place in drafts)]
        if opts_in or page in unlisted:
            around.append(_NOT_OPTED_IN if opts_in else _UNLISTED)
        marks = [*document.marks, *(m for m in around if _holds(m, page, document.front_matter))]
        if plain := [mark for mark in marks if mark.hiding is not Hiding.PERHAPS]:
            excluded[page] = plain[0].reason
        elif marks and not page.is_wanted:
            excluded[page] = marks[0].reason
            doubtful[marks[0].reason].append(page)
    excluded |= {each: why for each in sources.attachments if (why := _raw_secret(each))}
    shown = replace(
        sources,
        pages=tuple(each for each in sources.pages if each not in excluded),
        attachments=tuple(each for each in sources.attachments if each not in excluded),
        excluded=excluded,
    )
    return shown, [_question(*each, sources.config.prefix) for each in doubtful.items()]


def why_missing(target: str, sources: Sources) -> str:
    """For a broken link to a file that exists, but is left out. Empty for any other."""
    name = posixpath.basename(unquote(target).partition("#")[0].strip()).lower()
    for each, reason in sources.excluded.items():
        if f"/{each.file.name.lower()}".endswith((f"/{name}", f"/{name}.md")):
            return f" {each.file.name} is left out, because of {reason}."
    return ""


def _holds(mark: Mark, page: Placed, front_matter: FrontMatter) -> bool:
    """Whether a mark from outside the page stands against what the page says of itself."""
    if mark.hiding is Hiding.UNTIL_ITS_DATE:
        in_name = DATE.match(posixpath.basename(page.path))
        return max(front_matter.day, in_name[0] if in_name else "") > date.today().isoformat()
    return not front_matter.published


def _draft_places(
    sources: Sources, documents: Mapping[SourceFile, Document]
) -> Iterator[tuple[tuple[str, str], Mark]]:
    """The language and the path or folder/ of each draft, whose relatives may be secret too."""
    for page in (each for each in sources.excluded if each.is_page):
        yield _identity(page), Mark(Hiding.PERHAPS, "translating a page that is left out")
    for page in sources.pages:
        document, (language, path) = documents[page.file], _identity(page)
        folder, name = posixpath.split(path)
        doubt = Mark(Hiding.PERHAPS, f"belonging with the draft {page.file.name}")
        if mark := document.front_matter.cascade or (doubt if DRAFT in document.marks else None):
            yield (language, path), mark
            # Nobody builds a site to hide all of it, so a draft home page stands for itself.
            if name in _INDEXES and (folder or mark is not doubt):
                yield (language, f"{folder}/"), mark


def _places_of(page: Placed, original: str) -> Iterable[tuple[str, str]]:
    """A draft in a later language may be an unfinished translation, so it counts only there."""
    own, path = _identity(page)
    parts = path.split("/")
    folders = ("/".join(parts[:depth]) + "/" for depth in range(len(parts)))
    return () if page.is_named else product((own, original), (path, *folders))


def _identity(page: Placed) -> tuple[str, str]:
    """Its language, and the path that it shares with its translations."""
    path, language, _ = _ENDING.split(page.path.lower())
    return language or page.language, path


def _missing_from_summary(
    sources: Sources, documents: Mapping[SourceFile, Document]
) -> Iterator[Placed]:
    """mdBook and GitBook build only the pages that it lists."""
    menus = {file: document.menu for file, document in documents.items() if document.menu}
    listed = {name for menu in menus.values() for entry in menu for name in entry.targets()}
    for file in menus:
        if any((Path(file.path).parent / name).exists() for name in _BUILD_ONLY_THE_LISTED):
            folder = file.name.removesuffix(summary.NAME)
            for page in sources.pages:
                name = page.file.name
                is_known = name in listed or ABOUT_THE_REPOSITORY.fullmatch(name[len(folder) :])
                if name.startswith(folder) and not is_known and page.file not in menus:
                    yield page


def _raw_secret(attachment: Placed) -> str:
    """Why notes that are no page of ours cannot be published as they are, even if linked."""
    if not (kind := _RAW_NOTES.search(attachment.path)):
        return ""
    text = attachment.file.text_if_readable()
    with suppress(SourceError):  # Its front matter is too long.
        metadata = find_metadata(text)
        if metadata and own_mark(metadata.entries) is DRAFT:
            return DRAFT.reason
    if not (kind["html"] or attachment.is_named) and ANY_OPENING.search(text):
        return "a comment in it, and 'publish' not naming it"
    return ""


def _question(reason: str, pages: list[Placed], prefix: str) -> Problem:
    first = pages[0].file.name
    path = first.removeprefix(prefix)
    path = as_pattern(path if "/" in path else f"/{path}")
    others = f", with {len(pages) - 1} more," if len(pages) > 1 else ""
    message = (
        f"Is this page for readers? It is left out{others} because of {reason}. Say which in "
        f'{FILE}: publish = [{path}] or exclude = [{path}]. A folder, or "*.md", will do too.'
    )
    return Problem(first, None, message, Severity.LOOSE_END)
