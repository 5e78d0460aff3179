"""Decides which pages and files stay off the site, once the pages are read, and says why."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import date
from itertools import chain, product
from pathlib import Path
from urllib.parse import unquote

from harcrend.link.pages import Page, Target
from harcrend.link.site import Site
from harcrend.parse import summary
from harcrend.parse.document import Document
from harcrend.parse.front_matter import FrontMatter, find_metadata
from harcrend.problems import Problem, Severity, SourceError
from harcrend.sources import languages
from harcrend.sources.comments import ANY_OPENING
from harcrend.sources.config import FILE
from harcrend.sources.files import SourceFile, folders_of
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
_READ_BY_HOSTS = re.compile(
    r"(robots|humans|ads)\.txt|sitemap\.xml|favicon\.\w+|apple-touch-icon[\w-]*\.png|404\.html"
    r"|CNAME|_headers|_redirects|google[\da-f]{16}\.html|BingSiteAuth\.xml"
)
_MAY_LOAD_FILES = (".html", ".htm", ".css", ".js", ".mjs", ".svg", ".webmanifest")
_COMMENT = re.compile(r"<!--.*?-->|(?<!\S)/\*.*?\*/|^\s*//[^\n]*", re.DOTALL | re.MULTILINE)
# A path in quotes, in url(), in an attribute or a `srcset`, or after a template's {{ root }}.
_PATH = re.compile(r"""(?:["'`(=}]|\d[wx],) *([^"'`()<>={},?#\n]{1,300}\.\w+)(?=[\s"'`)>,?#])""")


def without_hidden(
    sources: Sources, documents: Mapping[SourceFile, Document]
) -> tuple[Sources, list[Problem]]:
    """The sources that may be published, and one question for each kind of doubt."""
    drafts = dict(_draft_places(sources, documents))
    unlisted = set(_missing_from_summary(sources, documents))
    # Obsidian Publish and its like show only the notes that ask for it.
    opts_in = sources.is_vault and any(each.front_matter.opts_in for each in documents.values())
    excluded = {}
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
    questions = [_question(*each, sources.config.prefix) for each in doubtful.items()]
    return sources.without(excluded), questions


def without_unused(site: Site) -> Sources:
    """A file is used if `publish` names it, or a page, the site's theme or a used file loads it."""
    sources = site.sources
    unused = defaultdict(list)  # By address: map.png and hu/map.png may have the same.
    waiting = list(_addresses_in(site))
    for each in sources.attachments:
        unused[each.address].append(each)
        if (each.is_wanted and not each.marks) or _READ_BY_HOSTS.fullmatch(each.address):
            waiting.append(each.address)
    while waiting:
        address = waiting.pop()
        for each in unused.pop(address, ()):
            waiting += _loaded_by(each.file, posixpath.dirname(address))
    reasons = {}
    for each in chain(*unused.values()):
        reasons[each] = each.marks[0].reason if each.is_wanted and each.marks else _UNUSED
    return sources.without(reasons)


def left_out(reasons: Mapping[Placed, str], published: Iterable[Page]) -> Iterator[str]:
    """The lines that tell the author what is not on the site, and why."""
    pages = sum(each.file.is_page for each in reasons)
    comments = sum(page.document.comments for page in published)
    counts = {"page": pages, "file": len(reasons) - pages, "comment": comments}
    if counted := [f"{n} {noun}{'s' if n > 1 else ''}" for noun, n in counts.items() if n]:
        yield f"Left out {', '.join(counted)}{':' if reasons else '.'}"
    by_reason = defaultdict(list)
    for placed, reason in reasons.items():
        by_reason[reason].append(placed.file.name)
    for reason, names in by_reason.items():
        more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
        yield f"  {', '.join(names[:_NAMES_SHOWN])}{more}, because of {reason}"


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
    for page in (each for each in sources.excluded if each.file.is_page):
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
    folders = (f"{folder}/" for folder in ("", *folders_of(path)))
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


def _addresses_in(site: Site) -> Iterator[str]:
    """Of all that its pages and its own theme lead to or load."""
    for target in {*site.targets.values(), *(page.redirect for page in site.pages)}:
        if isinstance(target, Target):
            yield unquote(target.url)
    for page in site.pages:
        markup = "\n".join(page.document.markup)
        if base := site.sources.config.base_url.rstrip("/"):
            markup = markup.replace(f'"{base}/', '"/')
        yield from _named_in(markup, page.path)
    for file in site.sources.theme:
        if not file.is_bundled:
            yield from _loaded_by(file, "")


def _loaded_by(file: SourceFile, folder: str) -> Iterator[str]:
    may_load = file.name.lower().endswith(_MAY_LOAD_FILES)
    return _named_in(file.text_if_readable() if may_load else "", folder)


def _named_in(code: str, folder: str) -> Iterator[str]:
    """The addresses that a browser would make of its paths, in this folder of the site."""
    for path in _PATH.findall(_COMMENT.sub("", code)):
        path = unicodedata.normalize("NFC", unquote(path))
        yield posixpath.normpath(posixpath.join("/", folder, path)).lstrip("/")
