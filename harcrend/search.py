"""The search index. Pagefind ranks whole documents, so each section is given to it as one."""

import json
import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from html import escape, unescape
from itertools import cycle
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import quote

from pagefind_bin import get_executable  # type: ignore[import-untyped]

from harcrend.link.pages import Page, Target
from harcrend.link.site import Site
from harcrend.problems import BuildError, Problem

FOLDER = "search"
# Pagefind also writes its ready-made interfaces and its worker, which the theme does not load.
_PUBLISHED = ("pagefind.js", "pagefind-entry.json", "*.pf_meta", "wasm.*", "*/*.pf_*")
_NOT_PROSE = (
    "form, [data-fight], [data-characters], .cards, .backlinks, .footnote-ref, .footnote-backref, "
    ".ruling-basis, .ruling-mark, .ruling-title, .ruling .chips, .ruling [hidden]"
)
# A form is not indexed, and a GM screen only repeats the rules.
_FOUND_BY_NAME = ("calculator", "screen")
_RANKED_APART = ("glossary", "calculator")
# Fewer files store faster for offline use; smaller ones show a result sooner.
_SECTIONS_PER_FILE = 12
# Pagefind needs much memory for each language that it indexes, and takes them one at a time. So a
# large book is passed off as several: "hu", "hu-x-1", "hu-x-2". js/search/engine.js merges them.
# Indexing a large book in parts lowers Pagefind's peak memory, but close hits may swap places.
_CHARACTERS_PER_PART = 2_000_000
_MOST_PARTS = 3  # More would save little, and a query fetches from each.
# Pagefind's allocator gives freed memory back soon, which lowers its peak by a tenth.
_FRUGAL = {"_RJEM_MALLOC_CONF": "dirty_decay_ms:300"}
_HEADING = re.compile(r"<h([1-4])\b([^>]*)>(.*?)</h\1>", re.DOTALL)
# Their headings start no section.
_ASIDE = re.compile(r'<div class="shortcuts".*?</div>|<dialog\b.*?</dialog>', re.DOTALL)
# In a long table, a row whose first cell is short and starts with a word.
_NAMED_ROW = re.compile(r'<tr id="(table:[^"]+)">\s*<t[dh]\b[^>]*>(.*?)</t[dh]>')
_ROW_NAME = re.compile(r"[^\W\d][^|]{0,60}")
# Pagefind pays for every element, and these are about half of all.
_NEEDLESS_TAG = re.compile(r"</?(?:td|th|em|strong)\b[^>]*>")
_RULING = re.compile(r'<aside class="ruling[ "][^>]*>.*?</aside>', re.DOTALL)
_RULING_TITLE = re.compile(r'<(\w+) class="ruling-title"[^>]*>(.*?)</\1>', re.DOTALL)
_GAME_PART = re.compile(r'<section data-game="([^"]+)"')
# Pagefind puts nothing between these, so an excerpt would run them together.
_CELL_END = re.compile(r"</t[dh]>(?!\s*</tr>)")
_ROW_END = re.compile(r"</t[dh]>\s*</tr>|</caption>")
_ID = re.compile(r'\sid="([^"]+)"')
_TAG = re.compile(r"<[^>]*>")
_BRAILLE = [chr(0x2800 + byte) for byte in range(256)]


@dataclass(frozen=True)
class SearchPage:
    """A page to index: `url` is from the site root, and `html` is its body."""

    url: str
    language: str
    title: str
    html: str
    game: str = ""
    kind: str = "page"
    names: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # Other names, by anchor.


class Section(NamedTuple):
    """A heading and the HTML up to the next one. A page's opening has no anchor."""

    page: SearchPage
    anchor: str
    title: str
    html: str


def search_pages(site: Site, bodies: Mapping[Page, str]) -> list[SearchPage]:
    names: dict[str, dict[str, tuple[str, ...]]] = defaultdict(dict)
    for (url, anchor, _), others in _other_names(site):
        names[url][anchor] = (*names[url].get(anchor, ()), *others)
    pages = []
    for page, html in bodies.items():
        if page.document.front_matter.redirect_to:
            continue
        url, kind = page.url, page.kind if page.kind in _RANKED_APART else "page"
        if page.kind in _FOUND_BY_NAME:
            html = f"<p>{escape(page.document.front_matter.description)}</p>"
        pages.append(SearchPage(url, page.language, page.title, html, page.game, kind, names[url]))
    return pages


def _other_names(site: Site) -> Iterator[tuple[Target, tuple[str, ...]]]:
    for page in site.pages:
        if aliases := page.document.front_matter.aliases:
            yield Target(page.url), aliases
        for heading in page.document.headings:
            if heading.also:
                yield Target(page.url, heading.anchor), heading.also
        if page.kind == "glossary":
            terms = dict(page.terms)
            for link in page.document.references:
                target, names = site.targets.get(link), terms.get(Target(page.url, link.section))
                if target and names and _is_rule_of(target, link.section, names, site):
                    yield target, names


def _is_rule_of(target: Target, entry: str, names: tuple[str, ...], site: Site) -> bool:
    """An entry may link to a related rule too. Its own has its anchor, or starts with its name."""
    if not (page := site.by_url.get(target.url)):
        return False
    title = page.section_titles.get(target.anchor, page.title).casefold()
    heading = f"{title.partition(':')[0]} "
    return target.anchor == entry or any(heading.startswith(f"{n.casefold()} ") for n in names)


def split_sections(page: SearchPage) -> Iterator[Section]:
    """Cut a page at each heading that can be linked to. A ruling is a section of its own."""
    yield from _rulings(page)
    anchor, title, start = "", page.title, 0
    html = _RULING.sub("", _ASIDE.sub("", page.html))
    for heading in _HEADING.finditer(html):
        if identifier := _ID.search(heading[2]):
            yield Section(page, anchor, title, html[start : heading.start()])
            anchor, title = unescape(identifier[1]), _text(heading[3])
            start = heading.end()
    yield Section(page, anchor, title, html[start:])


def _rulings(page: SearchPage) -> Iterator[Section]:
    for box in _RULING.finditer(page.html):
        identifier, title = _ID.search(box[0]), _RULING_TITLE.search(box[0])
        # A title that is a link leads to the same ruling beside its rule, which is the better hit.
        if identifier and title and "<a " not in title[2]:
            game = [page.game, *_GAME_PART.findall(page.html, 0, box.start())][-1]
            own = replace(page, game=game, kind="ruling")
            yield Section(own, unescape(identifier[1]), _text(title[2]), box[0])


def _text(html: str) -> str:
    return unescape(_TAG.sub("", html))


@contextmanager
def indexing(pages: Iterable[SearchPage]) -> Iterator[Callable[[], dict[str, bytes]]]:
    """Start Pagefind, and give a function that waits for its files, by path from the site root."""
    ordered = sorted(pages, key=lambda page: page.url)
    if not ordered:
        yield dict
        return
    try:
        with TemporaryDirectory(prefix="harcrend-search-") as scratch:
            output = Path(scratch, "index")
            with _start_pagefind(ordered, Path(scratch, "sections"), output) as pagefind:
                try:
                    yield lambda: _published_files(pagefind, output)
                finally:
                    pagefind.kill()
    except OSError as error:
        raise BuildError(Problem("search index", None, str(error))) from error


def _parts(pages: Sequence[SearchPage]) -> list[str]:
    """The part of the index for each page. Dealt in turn, the parts weigh their words alike."""
    sizes = Counter[str]()
    for page in pages:
        sizes[page.language] += len(page.html)
    turns = {}
    for language, size in sizes.items():
        parts = min(size // _CHARACTERS_PER_PART + 1, _MOST_PARTS)
        turns[language] = cycle([language, *(f"{language}-x-{n}" for n in range(1, parts))])
    return [next(turns[page.language]) for page in pages]


def _document(section: Section, part: str) -> str:
    page = section.page
    link = page.url + (f"#{quote(section.anchor)}" if section.anchor else "")
    rows = _rows(section)
    details = {"link": link, "page": page.title, "game": page.game, "kind": page.kind, "rows": rows}
    # Pagefind indexes the words of metadata too. A Braille pattern for each byte makes none.
    opaque = json.dumps(details, ensure_ascii=False).encode().decode("latin-1").translate(_BRAILLE)
    body = _ROW_END.sub(r"; \g<0>", _CELL_END.sub(" ", section.html))
    body = _NEEDLESS_TAG.sub("", body)
    names = escape(" | ".join(dict.fromkeys([*page.names.get(section.anchor, ()), *rows])))
    also = f'<meta data-pagefind-meta="names[content]" content="{names}">' if names else ""
    game = f'<meta data-pagefind-filter="game[content]" content="{escape(page.game)}">'
    return (
        f'<html lang="{escape(part)}"><head>{game if page.game else ""}{also}'
        f'<meta data-pagefind-meta="details[content]" content="{opaque}"></head>'
        f"<body><h1>{escape(section.title)}</h1>{body}</body></html>"
    )


def _rows(section: Section) -> dict[str, str]:
    """Anchors by name. A weapon is sought in its table, not in an example that uses it."""
    rows: dict[str, str] = {}
    for anchor, cell in _NAMED_ROW.findall(section.html):
        if name := _ROW_NAME.fullmatch(_text(cell).strip()):
            rows.setdefault(name[0], unescape(anchor))
    return rows


def _start_pagefind(pages: Sequence[SearchPage], source: Path, output: Path) -> Popen[bytes]:
    try:
        executable = get_executable()
    except FileNotFoundError as error:
        raise OSError("Pagefind is not installed. Run: pip install 'pagefind[bin]'") from error
    source.mkdir()
    parts, count = _parts(pages), 0
    for page, part in zip(pages, parts, strict=True):
        for section in split_sections(page):
            (source / f"{count:06}.html").write_bytes(_document(section, part).encode())
            count += 1
    fragment_files = count // len(set(parts)) // _SECTIONS_PER_FILE + 1
    command = [str(executable), "--silent", f"--site={source}", f"--output-path={output}"]
    command += [f"--exclude-selectors={_NOT_PROSE}", f"--max-fragments={fragment_files}"]
    # From the scratch folder, so that a pagefind.toml where the user stands has no say.
    return Popen(command, cwd=source, env=_FRUGAL | os.environ, stdout=DEVNULL, stderr=PIPE)


def _published_files(pagefind: Popen[bytes], output: Path) -> dict[str, bytes]:
    _, complaint = pagefind.communicate()
    if pagefind.returncode:
        raise OSError(f"Pagefind failed: {complaint.decode(errors='replace').strip()}")
    found = {path for pattern in _PUBLISHED for path in output.glob(pattern)}
    paths = sorted(found - set(output.glob("wasm.*-x-*")))  # The first part's serves them all.
    files = {f"{FOLDER}/{path.relative_to(output).as_posix()}": path.read_bytes() for path in paths}
    # Pagefind lists the languages in an order that changes from run to run.
    entry = f"{FOLDER}/pagefind-entry.json"
    files[entry] = json.dumps(json.loads(files[entry]), sort_keys=True).encode()
    return files
