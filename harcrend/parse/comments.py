"""Takes comments out of a page's text before anything else reads it: a GM keeps secrets there."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from markdown_it.token import Token

from harcrend import limits
from harcrend.parse.blocks import Blocks, is_statblock, read_blocks
from harcrend.problems import SourceError
from harcrend.sources.comments import (
    DICE,
    ELEMENT,
    MAY_HIDE,
    NESTED,
    SYNTAXES,
    passage_end,
    secret_element,
)

# Stands for an HTML comment on lines of its own, which parts the blocks around it.
EMPTIED = "<!---->"

_MARK = re.compile(
    rf"\\[^\w\s]|(?P<code>`+)|(?P<element>{ELEMENT})|"
    + "|".join(f"(?P<{name}>{each.opening})" for name, each in SYNTAXES.items())
)
_OPENINGS = {name: re.compile(each.opening) for name, each in SYNTAXES.items()}
_CLOSINGS = {name: re.compile(each.closing) for name, each in SYNTAXES.items()}
_BACKTICKS = re.compile(r"`+")
_NOT_DICE = re.compile(rf"(?!{DICE.pattern})%%")
_SCRIPT = re.compile(r"\s*<(?:script|style)\b(?!.*</(?:script|style)>\s*\S)", re.I | re.DOTALL)
_MARKERS = re.compile(r"[ \t>]*+(?:(?:[-*+]|\d+[.)])[ \t]+)?")
_LINE = re.compile(r".*\n|.+")
_BLANK_LINE = re.compile(r"\n[ \t>]*\n")


class Uncommented(NamedTuple):
    line_numbers: list[int]  # Of each line, in the file.
    comments: int
    blocks: Blocks


class _Comment(NamedTuple):
    start: int
    end: int
    syntax: str


def without_comments(text: str, is_mdx: bool) -> Uncommented:
    """Only the blocks tell what is code, and a comment can change the blocks. So this repeats."""
    numbers = list(range(1, text.count("\n") + 2))
    count = 0
    for _ in range(limits.NESTING):
        blocks = read_blocks(text, is_mdx)
        finder = _Finder(text, numbers, blocks.tokens) if MAY_HIDE.search(text) else None
        comments = list(finder.comments()) if finder else []
        if not finder or not comments:
            return Uncommented(numbers, count, blocks)
        count += len(comments)
        line = finder.line_number(comments[-1].start)
        text, numbers = finder.without(comments)
    message = "Too many comments are tangled with blocks of code. Split this page."
    raise SourceError(message, line)


class _Finder:
    def __init__(self, text: str, numbers: list[int], tokens: list[Token]) -> None:
        self._text = text
        self._numbers = numbers
        self._starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self._blocks = {
            line: token
            for token in tokens
            if token.map and not token.nesting
            for line in range(*token.map)
        }
        self._scripts = {
            id(token)
            for token in tokens
            if token.type == "html_block" and _SCRIPT.match(token.content)
        }
        self._unclosed: set[str] = set()
        self._paired: set[str] = set()  # No stray closing follows, so it is not sought again.
        self._has_only_dice = False

    def line_number(self, position: int) -> int:
        return self._numbers[self._line(position)]

    def comments(self) -> Iterator[_Comment]:
        """Stops early where the comments so far may have misled the reading of the blocks."""
        position, spans_lines = 0, False
        while mark := _MARK.search(self._text, position):
            start, position = mark.span()
            if mark.lastgroup == "code":
                position = self._code_span_end(mark)
            elif mark.lastgroup == "element" and not secret_element(self._text, start):
                continue
            elif mark.lastgroup and spans_lines and self._is_code(start):
                return
            elif mark.lastgroup and (end := self._secret_end(start) or self._comment_end(mark)):
                yield _Comment(start, end, mark.lastgroup)
                position = end
                spans_lines |= self._line(start) != self._line(end)
                if self._fence(start) is not self._fence(end):
                    return

    def without(self, comments: list[_Comment]) -> tuple[str, list[int]]:
        """The rest of the text, and the numbers of its lines."""
        pieces, position = [], 0
        for start, end, filler in self._cuts(comments):
            pieces += [(position, self._text[position:start]), (start, filler)]
            position = end
        pieces.append((position, self._text[position:]))
        numbers = []
        at_line_start = True
        for position, piece in pieces:
            for line, text in enumerate(_LINE.findall(piece), self._line(position)):
                if at_line_start:
                    numbers.append(self._numbers[line])
                at_line_start = text.endswith("\n")
        return "".join(piece for _, piece in pieces), [*numbers, self._numbers[-1]]

    def _cuts(self, comments: list[_Comment]) -> Iterator[tuple[int, int, str]]:
        """What to take out for each comment, and what to put in its place."""
        text = self._text
        for start, end, syntax in comments:
            line_start = self._starts[self._line(start)]
            next_line = min(self._starts[self._line(end) + 1], len(text))
            opens_line = _MARKERS.fullmatch(text, line_start, start)
            after = next_line - len(text[end:next_line].lstrip(" \t"))
            parts_paragraphs = _BLANK_LINE.search(text, start, end)
            if opens_line and text[after : after + 1] in ("\n", ""):
                in_table = text.startswith("|", next_line)
                block = self._blocks.get(self._line(start))
                in_code = block and block.type in ("code_block", "fence")
                if (syntax == "html" or parts_paragraphs) and not (in_table or in_code):
                    yield start, end, EMPTIED
                else:
                    yield line_start, next_line, ""
            elif opens_line:
                yield start, after, ""
            elif parts_paragraphs and not text.startswith("|", line_start):
                yield start, after, "\n\n"
            else:
                yield start, end, ""

    def _secret_end(self, start: int) -> int | None:
        is_code = self._is_code(start)
        return None if is_code else passage_end(self._text, start, self.line_number(start))

    def _comment_end(self, mark: re.Match[str]) -> int | None:
        text, start, syntax = self._text, mark.start(), mark.lastgroup or ""
        if self._is_code(start):
            block = self._blocks[self._line(start)]
            if syntax == "obsidian" and block.info.strip() == "mermaid":
                return self._starts[self._line(start) + 1] - 1
            if syntax == "obsidian" and block.type == "code_block" and block.map:
                # As likely a paragraph that was indented with a tab.
                closing = _CLOSINGS[syntax].search(text, mark.end(), self._starts[block.map[1]])
                return closing.end() if closing and not DICE.match(text, start) else None
            if syntax != "liquid":  # Jekyll removes these before it looks for code.
                return None
        if DICE.match(text, start):
            self._check_dice(mark)
            return None
        closing = None if syntax in self._unclosed else _CLOSINGS[syntax].search(text, mark.end())
        if closing:
            self._check_nesting(syntax, mark, closing)
            return closing.end()
        self._unclosed.add(syntax)
        if (advice := SYNTAXES[syntax].advice) and not self._is_code(start):
            raise SourceError(f"This comment is never closed. {advice}", self.line_number(start))
        return None

    def _check_nesting(self, syntax: str, mark: re.Match[str], closing: re.Match[str]) -> None:
        """Whoever comments out a passage with a comment in it means to hide all of it."""
        opening, text = _OPENINGS[syntax], self._text
        inner = SYNTAXES[syntax].advice and opening.search(text, mark.end(), closing.start())
        if not inner or syntax in self._paired:
            return
        for before, after in pairwise([closing, *_CLOSINGS[syntax].finditer(text, closing.end())]):
            if not opening.search(text, before.end(), after.start()):
                raise SourceError(NESTED, self.line_number(inner.start()))
        self._paired.add(syntax)

    def _check_dice(self, mark: re.Match[str]) -> None:
        if not self._has_only_dice and _NOT_DICE.search(self._text, mark.end()):
            raise SourceError(
                r"Does a comment begin at this %%? If so, put a space before it. "
                r"If these are dice, write \%\%.",
                self.line_number(mark.start()),
            )
        self._has_only_dice = True

    def _code_span_end(self, opening: re.Match[str]) -> int:
        """A span of code ends within its paragraph or table cell."""
        line = self._line(opening.start())
        block = self._blocks.get(line)
        if not block or not block.map or block.type not in ("inline", "table"):
            return opening.end()
        end = self._starts[line + 1 if block.type == "table" else max(block.map[1], line + 1)]
        end = min(end, opening.end() + limits.PARAGRAPH_CHARACTERS)
        for closing in _BACKTICKS.finditer(self._text, opening.end(), end):
            if closing[0] == opening[0]:
                crosses = block.type == "table" and "|" in self._text[opening.end() : closing.end()]
                return opening.end() if crosses else closing.end()
        return opening.end()

    def _is_code(self, position: int) -> bool:
        block = self._blocks.get(self._line(position))
        if block is None:
            return False
        if block.type == "html_block":
            return id(block) in self._scripts
        if block.type == "code_block":  # A comment that opens its line was only indented too far.
            return not _MARKERS.fullmatch(self._text, self._starts[self._line(position)], position)
        return block.type == "fence" and not is_statblock(block)

    def _fence(self, position: int) -> Token | None:
        block = self._blocks.get(self._line(position))
        return block if block and block.type == "fence" else None

    def _line(self, position: int) -> int:
        return bisect_right(self._starts, position) - 1
