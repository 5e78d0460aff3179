"""The menu that mdBook and GitBook keep in a `SUMMARY.md`."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

from markdown_it.common.utils import unescapeAll
from markdown_it.token import Token

from harcrend.sources.other_tools import MenuEntry

NAME = "SUMMARY.md"

_LINK = re.compile(
    r"""[*_]*\[(?P<title>.*)\]\(\s*<?(?P<target>.*?)>?(?:\s+["'].*["'])?\s*\)[*_]*"""
)
_MARKUP = re.compile(r"(?<!\\)[*`]|<[^<>]*>")
_LONGEST_LINE = 1000
_PART = -1  # The depth of a heading, which stands over the lists below it.


def read_summary(tokens: list[Token], file: str) -> tuple[MenuEntry, ...]:
    """Empty if the page has prose, as a summary of the rules would."""
    rows: list[tuple[int, MenuEntry]] = []
    for index, token in enumerate(tokens):
        if token.type == "table" or len(token.content) > _LONGEST_LINE:
            return ()
        if token.type != "inline":
            continue
        if tokens[index - 1].type == "heading_open":
            rows += [(_PART, MenuEntry(_plain(token.content)))] if index > 1 else []
            continue
        for line in token.content.split("\n"):
            link = _LINK.fullmatch(line.strip())
            is_item = token.level > 1
            if link:
                entry = MenuEntry(_plain(link["title"]), _target(link["target"], file))
            elif is_item and tokens[index + 2].type.endswith("list_open"):
                entry = MenuEntry(_plain(line))
            else:
                return ()
            rows.append((token.level if is_item else _PART, entry))
    return tuple(_nested(rows)) if any(entry.target for _, entry in rows) else ()


def _nested(rows: list[tuple[int, MenuEntry]]) -> Iterator[MenuEntry]:
    start = 0
    while start < len(rows):
        depth, entry = rows[start]
        end = start + 1
        # A link outside the lists, such as a foreword, has nothing under it.
        while end < len(rows) and rows[end][0] > depth and not (depth == _PART and entry.target):
            end += 1
        yield entry._replace(children=tuple(_nested(rows[start + 1 : end])))
        start = end


def _plain(title: str) -> str:
    return unescapeAll(_MARKUP.sub("", title)).strip()


def _target(written: str, file: str) -> str:
    if ":" in written:
        return written
    path = unquote(unescapeAll(written).partition("#")[0]).lstrip("/")
    path += "README.md" if path.endswith("/") else ""
    return posixpath.normpath(posixpath.join(posixpath.dirname(file), path)) if path else ""
