"""Turns block tokens into the element tree on which Python-Markdown works."""

from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, SubElement

from markdown_it.token import Token

from harcrend import limits
from harcrend.parse import statblock
from harcrend.parse.blocks.parser import is_statblock, read_blocks
from harcrend.parse.callouts import as_callout, callout
from harcrend.parse.document import Unrendered
from harcrend.parse.leaves import LEAVES, fill_heading, fill_paragraph
from harcrend.parse.tables import table
from harcrend.parse.text import set_text
from harcrend.problems import SourceError

_NESTING = frozenset({"li", "dd", "blockquote", "aside", "details"})
_PARAGRAPHS = ("p", "bare")  # In a tight list, a paragraph has no tag of its own.


class TreeBuilder:
    def __init__(self, line_numbers: Sequence[int]) -> None:
        self.body = Element("div")
        self.footnotes: dict[str, Element] = {}
        self.unrendered: list[Unrendered] = []
        self._heading = Element("h1")  # The latest.
        self._line_numbers = line_numbers
        self._line = 1
        self._open = [self.body]
        self._for_next_block: dict[str, str] = {}
        self._waiting: dict[Element, dict[str, str]] = {}

    def build(self, tokens: Iterable[Token]) -> None:
        for token in tokens:
            if token.map:
                self._line = self._line_numbers[token.map[0]]
            if token.nesting > 0:
                self._open.append(self._opened(token))
            elif token.nesting < 0:
                self._close(self._open.pop())
            elif token.type == "inline":
                self._fill(self._open[-1], token.content)
            else:
                self._leaf(token)

    def _opened(self, token: Token) -> Element:
        if token.type == "footnote_reference_open":
            self._check_depth()
            return self.footnotes.setdefault(token.meta["label"].lower(), Element("li"))
        if token.type == "callout_open":
            element = callout(self._line, **token.meta)
        else:
            element = Element("bare" if token.hidden else token.tag)
        if element.tag == "li":
            element.attrib |= _item_attributes(token)
        if element.tag in _NESTING:
            self._check_depth()
        self._add(element)
        return element

    def _check_depth(self) -> None:
        if sum(element.tag in _NESTING for element in self._open) >= limits.NESTING:
            message = f"Lists and quotes may be nested at most {limits.NESTING} deep."
            raise SourceError(message, self._line)

    def _add(self, element: Element) -> None:
        self._open[-1].append(element)
        if self._for_next_block:
            self._waiting[element], self._for_next_block = self._for_next_block, {}

    def _fill(self, element: Element, text: str) -> None:
        if element.tag == "dt":
            set_text(element, self._line, text)
        elif element.tag in _PARAGRAPHS:
            fill_paragraph(element, self._line, text)
        else:
            self._heading = fill_heading(element, self._line, text)

    def _close(self, element: Element) -> None:
        if element.tag == "ol":
            _number(element)
        elif element.tag == "li" and "task" in element.attrib:
            element[0].set("task", element.attrib.pop("task"))
        if element in self._waiting:
            self._apply(self._waiting.pop(element))

    def _leaf(self, token: Token) -> None:
        parent = self._open[-1]
        if token.type == "attributes":
            if token.meta["above"] and len(parent):
                self._apply(token.meta["values"])
            else:
                self._for_next_block |= token.meta["values"]
        elif token.type == "contents":
            if token.meta["replaces_list"] and len(parent) and _is_placeholder(parent[-1]):
                del parent[-1]
        else:
            for element in self._leaves(token):
                self._add(element)
                self._close(element)

    def _leaves(self, token: Token) -> list[Element]:
        if is_statblock(token) and (values := self._read_statblock(token.content)):
            return [self._statblock(values)]
        if token.type != "table":
            return LEAVES[token.type](token, self._line)
        rows = [(self._line_numbers[line], cells) for line, cells in token.meta["rows"].items()]
        return [table(rows, token.meta["alignments"])]

    def _read_statblock(self, text: str) -> dict[str, object] | None:
        try:
            return statblock.read_statblock(text)
        except SourceError as error:
            statblock.refuse_secret(text, self._line)
            self._note("a stat block that it cannot read", f"It shows as code. {error}")
            return None

    def _statblock(self, values: dict[str, object]) -> Element:
        for key in values.keys() & statblock.NEED_THE_PLUG_IN:
            self._note(f"'{key}' in a stat block", "The rest of the block shows.")
        return statblock.StatBlock(values, self._heading, self._line, self._blocks_of).element

    def _blocks_of(self, markdown: str) -> Element:
        inner = TreeBuilder([self._line] * (markdown.count("\n") + 1))
        inner.build(read_blocks(markdown, is_mdx=False).tokens)
        return inner.body

    def _note(self, kind: str, outcome: str) -> None:
        self.unrendered.append(Unrendered(kind, outcome, self._line))

    def _apply(self, attributes: dict[str, str]) -> None:
        """Gives the last block its id and classes."""
        parent = self._open[-1]
        classes = attributes.get("class", "")
        if (element := as_callout(parent[-1], self._line, classes)) is not None:
            parent[-1] = element
        elif classes:
            parent[-1].set("class", f"{parent[-1].get('class', '')} {classes}".strip())
        if "id" in attributes:
            if "id" in parent[-1].attrib:
                SubElement(parent, "p")
            parent[-1].set("id", attributes["id"])


def _is_placeholder(block: Element) -> bool:
    """Jekyll puts the contents in place of a list of one item."""
    return block.tag in ("ul", "ol") and len(block) == 1


def _item_attributes(token: Token) -> dict[str, str]:
    attributes = {"value": str(int(token.info))} if token.info else {}
    if "checked" in token.meta:
        attributes |= {"class": "task", "task": "done" if token.meta["checked"] else "open"}
    return attributes


def _number(items: Element) -> None:
    """Numbers show as typed, as "3. szinten" is an ordinal. Only "1. 1. 1." counts itself up."""
    numbers = [int(item.attrib.pop("value")) for item in items]
    if numbers[0] != 1:
        items.set("start", str(numbers[0]))
    if set(numbers) in ({0}, {1}):
        return
    for item, before, number in zip(items[1:], numbers, numbers[1:], strict=False):
        if number != before + 1:
            item.set("value", str(number))
