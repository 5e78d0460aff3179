"""The block of keys and values at the top of a page, in YAML, TOML, JSON or bare lines."""

import math
import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from harcrend import limits
from harcrend.problems import SourceError
from harcrend.sources.comments import plain_without_comments
from harcrend.sources.secrecy import DATE, Entry, Mark, cascade_mark, marks_draft, says_published
from harcrend.sources.settings import load_yaml

# Editors and linters put their comments first.
_TOP = r"(?P<top>(?s:\s|<!--.*?-->|%%.*?%%)*+)"
_FENCED = re.compile(
    rf"{_TOP}(?P<fence>---|\+\+\+|;;;)(?P<language>ya?ml|toml|json)?[ \t]*\n"
    r"(?P<lines>(?:.*\n)*?)(?:(?P=fence)|\.\.\.)[ \t]*(?:\n|\Z)"
)
_JSON = re.compile(rf'{_TOP}(?P<lines>\{{\s*"(?:.*\n)*?\}}|\{{ *".*\}})[ \t]*(?:\n|\Z)')
# As MkDocs reads them: up to a blank line, with further lines of a value indented.
_BARE = re.compile(
    rf"{_TOP}(?P<lines>(?:[A-Za-z][A-Za-z\d_-]*+:(?![/:]).*+(?:\n|\Z)"
    r"(?:(?:    |\t) *\S.*+(?:\n|\Z))*+)++)"
    r"(?=[ \t]*(?:\n|\Z)|# )(?P<above_title>(?=\s*# ))?"
)
_ENTRY = re.compile(
    r"""(?P<indent>[ \t]*+)["']?(?P<key>\w[\w .-]*+)["']?[ \t]*[:=][ \t]*(?P<value>.*)"""
)
_PART_OF_ENTRY = re.compile(r"[ \t#\[\]{}-]|$")
_QUOTED = re.compile(r"""(?:"(.*)"|'(.*)'),?(?:\s+#.*)?""")
_DAY_KEYS = ("publishdate", "pubdate", "published", "date")  # In Hugo's order.
_ORDER_KEYS = ("order", "nav_order", "sidebar_position")
USUAL_KEYS = frozenset(
    {"title", "nav", "description", "layout", "order", "aliases", "tags", "author", "date", "name"}
    | {"draft", "publish", "published", "private", "hidden", "summary", "redirect_to", "nav_order"}
)


class Metadata(NamedTuple):
    entries: list[Entry]
    block: re.Match[str]
    prose_line: int | None = None  # Of something in the block that looks meant for readers.

    def text_without_it(self) -> str:
        """With every other line in its place."""
        text, start, end = self.block.string, self.block.end("top"), self.block.end()
        return text[:start] + "\n" * text.count("\n", start, end) + text[end:]


class FrontMatter(NamedTuple):
    """What the metadata says to Harcrend. Other keys are ignored."""

    title: str = ""
    nav: str = ""
    description: str = ""
    layout: str = ""
    order: float | None = None
    aliases: tuple[str, ...] = ()
    entries: tuple[Entry, ...] = ()  # As written. Only those that a list names may be shown.
    redirect_to: str = ""  # An address, as written.
    redirect_from: tuple[str, ...] = ()
    day: str = ""  # When Hugo would publish it.
    cascade: Mark | None = None  # For it and the pages below it.
    published: bool = False  # It says so itself.
    opts_in: bool = False  # As Obsidian Publish asks, where the pages that do not are private.


def find_metadata(text: str) -> Metadata | None:
    block = _FENCED.match(text) or _JSON.match(text) or _BARE.match(text)
    if not block:
        return None
    if len(block["lines"]) > limits.FRONT_MATTER_CHARACTERS:
        limit = limits.FRONT_MATTER_CHARACTERS
        raise SourceError(f"The front matter is over the limit of {limit:,} characters.", 1)
    first = text.count("\n", 0, block.start("lines")) + 1
    lines = dict(enumerate(block["lines"].split("\n"), first))
    if block.re is _JSON:
        entries = _parsed(lines, is_toml=False)
        return None if entries is None else Metadata(entries, block)
    return _bare(block, lines) if block.re is _BARE else _fenced(block, lines)


def read_front_matter(metadata: Metadata, file: str) -> FrontMatter:
    entries = metadata.entries
    last = {entry.key: entry for entry in entries}
    aliases = (_uncommented(entry) for entry in entries if entry.key == "aliases")
    redirects = [value for key, value, _ in entries if key == "redirect_to"]

    def shown(key: str) -> str:
        return _uncommented(last[key]) if key in last else ""

    orders = {key: _number(last[key].value) for key in _ORDER_KEYS if shown(key)}
    if metadata.block.re is not _BARE and orders.get("order", 0) is None:
        _, written, line = last["order"]
        raise SourceError(f"'order' must be a number, such as 30, not '{written}'.", line)
    return FrontMatter(
        title=shown("title"),
        nav=shown("nav") or shown("sidebar_label"),
        description=shown("description"),
        layout=shown("layout"),
        order=next((order for order in orders.values() if order is not None), None),
        aliases=tuple(filter(None, aliases)),
        entries=tuple(entries),
        redirect_to=next(iter(redirects), ""),
        redirect_from=tuple(value for key, value, _ in entries if key == "redirect_from" and value),
        cascade=cascade_mark(entries, file),
        day=next((day[0] for key in _DAY_KEYS if (day := DATE.match(shown(key)))), ""),
        published=says_published(entries),
        opts_in=says_published(entries, ["publish", "dgpublish"]),
    )


def _fenced(block: re.Match[str], lines: dict[int, str]) -> Metadata | None:
    """Between two rules there may be prose as well."""
    parsed = _parsed(lines, is_toml=block["fence"] == "+++" or block["language"] == "toml")
    # People write "title: Harc: az alapok", which is not YAML but has only one reading.
    loose = list(_loose_entries(lines, with_indented=parsed is None))
    # A parser keeps only the last of two equal keys, and the first may be the one that hides.
    uses = Counter(entry.key for entry in loose)
    repeated = [entry for entry in loose if uses[entry.key] > 1]
    entries = loose if parsed is None else repeated + parsed
    if not entries:
        return None if block["lines"].strip() else Metadata([], block)
    is_usual = any(entry.key in USUAL_KEYS for entry in entries)
    prose = [
        number
        for number, line in lines.items()
        if (parsed is None and not _ENTRY.match(line) and not _PART_OF_ENTRY.match(line))
        or (not is_usual and line[:1].isupper() and _is_sentence(line))
    ]
    if prose and not is_usual and not _ENTRY.match(block["lines"]):
        return None
    return Metadata(entries, block, min(prose, default=None))


def _bare(block: re.Match[str], lines: dict[int, str]) -> Metadata | None:
    """On GitHub these lines are text, as "Range: 30 m" at the top of a spell is meant to be."""
    entries: list[Entry] = []
    for number, line in lines.items():
        if line[:1].isspace():
            entries[-1] = entries[-1]._replace(value=f"{entries[-1].value} {line.strip()}")
        else:
            entries += _loose_entries({number: line}, with_indented=False)
    keys = {entry.key for entry in entries}
    is_prose = not keys & USUAL_KEYS and all(_is_sentence(each.value) for each in entries)
    is_plain = not any(line[:1].isupper() for line in lines.values())
    heads_page = block["above_title"] is not None and (len(entries) > 1 or keys & USUAL_KEYS)
    is_marked = "title" in keys or any(map(marks_draft, entries))
    if is_prose or not (is_plain or heads_page or is_marked):
        return None
    return Metadata(entries, block)


def _is_sentence(text: str) -> bool:
    return text.count(" ") >= 2 and text.rstrip('*_"”)').endswith((".", "!", "?"))


def _loose_entries(lines: dict[int, str], with_indented: bool) -> Iterator[Entry]:
    for number, line in lines.items():
        if (entry := _ENTRY.match(line)) and (with_indented or not entry["indent"]):
            key, value = entry["key"].strip().lower(), entry["value"].strip()
            if quoted := _QUOTED.fullmatch(value):
                value = quoted[1] or quoted[2] or ""
            yield Entry(key, value if quoted else value.partition(" #")[0].strip(), number)


def _parsed(lines: dict[int, str], is_toml: bool) -> list[Entry] | None:
    line_of = {entry.key: entry.line for entry in _loose_entries(lines, with_indented=True)}
    written = "\n".join(lines.values())
    try:
        values = tomllib.loads(written) if is_toml else load_yaml(written)
        if not isinstance(values, dict):
            return None
        pairs = list(_flat("", values, set()))
    except (SourceError, tomllib.TOMLDecodeError, RecursionError):
        return None
    return [Entry(key, value, line_of.get(key.rpartition(".")[2], 1)) for key, value in pairs]


def _flat(key: str, value: object, seen: set[int]) -> Iterator[tuple[str, str]]:
    """Each item of a list repeats its key."""
    if not isinstance(value, dict | list):
        yield key, " ".join(str(value).split())
    elif id(value) not in seen:  # YAML's aliases can multiply a list without end.
        seen.add(id(value))
        for name, inner in value.items() if isinstance(value, dict) else (("", v) for v in value):
            yield from _flat(f"{key}.{name}".strip(".").lower(), inner, seen)


def _uncommented(entry: Entry) -> str:
    return " ".join(plain_without_comments(entry.value, entry.line).split())


def _number(written: str) -> float | None:
    try:
        number = float(written.replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return None if math.isnan(number) else number
