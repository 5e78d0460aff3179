"""Takes comments out of a page's text before anything else reads it: a GM keeps secrets there."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from markdown_it.token import Token

from harcrend import limits
from harcrend.parse.blocks import Links, is_statblock, read_blocks
from harcrend.problems import SourceError
from harcrend.sources import comments
from harcrend.sources.comments import DICE, SYNTAXES

# Stands for an HTML comment on lines of its own, which parts the blocks around it.
EMPTIED = "<!---->"

_MARK = re.compile(
    rf"\\[^\w\s]|(?P<code>`+)|(?P<element>{comments.ELEMENT})|"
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
_NO_BLOCK = Token("", "", 0)  # What a blank line is in.

_Cut = tuple[int, int, str]  # Its start and end, and what to put in its place.


class Uncommented(NamedTuple):
    tokens: list[Token]
    links: Links
    line_numbers: list[int]  # Of each line, in the file.
    comments: int


def without_comments(text: str, is_mdx: bool) -> Uncommented:
    """Only the blocks tell what is code, and a comment can change the blocks. So this repeats."""
    numbers = list(range(1, text.count("\n") + 2))
    count = 0
    for _ in range(limits.NESTING):
        tokens, links = read_blocks(text, is_mdx)
        finder = _Finder(text, numbers, tokens) if comments.MAY_HIDE.search(text) else None
        if not finder or not (cuts := list(finder.cuts())):
            return Uncommented(tokens, links, numbers, count)
        count += len(cuts)
        line = finder.line_number(cuts[-1][0])
        text, numbers = finder.without(cuts)
    raise SourceError("Too many comments are tangled with blocks of code. Split this page.", line)


class _Finder:
    def __init__(self, text: str, numbers: list[int], tokens: list[Token]) -> None:
        self._text = text
        self._numbers = numbers
        self._starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        leaves = [(range(*each.map), each) for each in tokens if each.map and not each.nesting]
        self._blocks = {line: token for lines, token in leaves for line in lines}
        self._code = {line for lines, token in leaves if _is_verbatim(token) for line in lines}
        # What a search to the end of the text has shown, so that none is repeated.
        self._unclosed: set[str] = set()
        self._paired: set[str] = set()
        self._has_only_dice = False

    def line_number(self, position: int) -> int:
        return self._numbers[self._line(position)]

    def cuts(self) -> Iterator[_Cut]:
        """Stops early where the comments so far may have misled the reading of the blocks."""
        position, spans_lines = 0, False
        while mark := _MARK.search(self._text, position):
            (start, position), kind = mark.span(), mark.lastgroup
            if kind == "code":
                position = self._code_span_end(mark)
            elif not kind or (kind == "element" and not comments.secret_element(self._text, start)):
                continue
            elif spans_lines and self._is_code(start):
                return
            elif end := self._end(mark, kind):
                yield self._cut(start, end, kind)
                position = end
                spans_lines |= self._line(start) != self._line(end)
                first, last = self._block(start), self._block(end)
                if first is not last and "fence" in (first.type, last.type):
                    return

    def without(self, cuts: list[_Cut]) -> tuple[str, list[int]]:
        """The rest of the text, and the numbers of its lines."""
        pieces, position = [], 0
        for start, end, filler in cuts:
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

    def _cut(self, start: int, end: int, syntax: str) -> _Cut:
        """The blocks around a comment read as they did with it."""
        text = self._text
        line_start = self._starts[self._line(start)]
        next_line = min(self._starts[self._line(end) + 1], len(text))
        after = next_line - len(text[end:next_line].lstrip(" \t"))
        parts_paragraphs = _BLANK_LINE.search(text, start, end)
        if not self._opens_line(start):
            in_row = text.startswith("|", line_start)
            return (start, after, "\n\n") if parts_paragraphs and not in_row else (start, end, "")
        if text[after : after + 1] not in ("\n", ""):
            return start, after, ""
        in_table = text.startswith("|", next_line)
        in_code = self._block(start).type in ("code_block", "fence")
        if (syntax == "html" or parts_paragraphs) and not (in_table or in_code):
            return start, end, EMPTIED
        return line_start, next_line, ""

    def _end(self, mark: re.Match[str], syntax: str) -> int | None:
        """Of the comment or the secret passage that begins at the mark, if one does."""
        text, start = self._text, mark.start()
        block, is_code = self._block(start), self._is_code(start)
        if not is_code and (end := comments.passage_end(text, start, self.line_number(start))):
            return end
        if is_code and syntax == "obsidian" and block.info.strip() == "mermaid":
            return self._starts[self._line(start) + 1] - 1
        if is_code and syntax == "obsidian" and block.type == "code_block" and block.map:
            # As likely a paragraph that was indented with a tab.
            closing = _CLOSINGS[syntax].search(text, mark.end(), self._starts[block.map[1]])
            return closing.end() if closing and not DICE.match(text, start) else None
        if is_code and syntax != "liquid":  # Jekyll removes these before it looks for code.
            return None
        if DICE.match(text, start):
            self._check_dice(mark)
            return None
        if syntax not in self._unclosed and (closing := _CLOSINGS[syntax].search(text, mark.end())):
            self._check_nesting(syntax, mark, closing)
            return closing.end()
        self._unclosed.add(syntax)
        if (advice := SYNTAXES[syntax].advice) and not is_code:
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
                raise SourceError(comments.NESTED, self.line_number(inner.start()))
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
        block = self._block(opening.start())
        if not block.map or block.type not in ("inline", "table"):
            return opening.end()
        end = self._starts[line + 1 if block.type == "table" else max(block.map[1], line + 1)]
        end = min(end, opening.end() + limits.PARAGRAPH_CHARACTERS)
        for closing in _BACKTICKS.finditer(self._text, opening.end(), end):
            if closing[0] == opening[0]:
                crosses = block.type == "table" and "|" in self._text[opening.end() : closing.end()]
                return opening.end() if crosses else closing.end()
        return opening.end()

    def _is_code(self, position: int) -> bool:
        if self._block(position).type == "code_block":
            return not self._opens_line(position)  # Such a comment was only indented too far.
        return self._line(position) in self._code

    def _opens_line(self, position: int) -> bool:
        return bool(_MARKERS.fullmatch(self._text, self._starts[self._line(position)], position))

    def _block(self, position: int) -> Token:
        return self._blocks.get(self._line(position), _NO_BLOCK)

    def _line(self, position: int) -> int:
        return bisect_right(self._starts, position) - 1


def _is_verbatim(block: Token) -> bool:
    if block.type == "html_block":
        return bool(_SCRIPT.match(block.content))
    return block.type == "fence" and not is_statblock(block)
