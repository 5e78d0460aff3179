"""The tags in a piece of an author's HTML."""

from contextlib import suppress
from functools import lru_cache
from html.parser import HTMLParser
from itertools import accumulate
from typing import NamedTuple


class Tag(NamedTuple):
    name: str
    attributes: dict[str, str]
    start: int
    end: int  # Of an opening tag.
    closes: bool = False


class _TagReader(HTMLParser):
    def __init__(self, source: str) -> None:
        super().__init__()
        self.tags: list[Tag] = []
        self._line_starts = [0, *accumulate(len(line) + 1 for line in source.split("\n"))]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes: dict[str, str] = {}
        for key, value in attrs:  # As in a browser, the first of two counts.
            attributes.setdefault(key, value or "")
        start = self._position()
        self.tags.append(Tag(tag, attributes, start, start + len(self.get_starttag_text() or "")))

    def handle_endtag(self, tag: str) -> None:
        self.tags.append(Tag(tag, {}, self._position(), self._position(), closes=True))

    def _position(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column


@lru_cache(maxsize=256)  # A table can have the same <br> in every cell.
def tags_in(source: str) -> tuple[Tag, ...]:
    reader = _TagReader(source)
    with suppress(AssertionError):  # How older Pythons refuse "<![x". The rest then stays as it is.
        reader.feed(source)
    return tuple(reader.tags)
