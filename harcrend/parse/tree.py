"""Turns block tokens into a tree of elements, whose text is still inline Markdown.

Some tags are not HTML: `bare` is a paragraph with no tag of its own, `raw` has the author's `html`,
and `wording`, `embed` and `inclusion` become slots. A block knows its `line`.
"""

import posixpath
import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement

from markdown_it.common.utils import unescapeAll
from markdown_it.token import Token

from harcrend import limits
from harcrend.parse import statblock
from harcrend.parse.attributes import read_attributes, split_attributes
from harcrend.parse.blocks import is_statblock, read_blocks
from harcrend.parse.callouts import as_callout, callout
from harcrend.parse.comments import EMPTIED
from harcrend.parse.document import Unrendered
from harcrend.parse.names import GLOSSARY_NAMES, HEADINGS, folded
from harcrend.parse.tables import table
from harcrend.problems import SourceError

_NESTING = frozenset({"li", "dd", "blockquote", "aside", "details"})
_LANGUAGE = re.compile(r"""\s*([^\s{}"=]*)""")
_CLOSING_HASHES = re.compile(r"(?:^|[ \t])#+$")
_VERBATIM_HTML = re.compile(r"\s*<(script|style|pre|textarea)\b", re.IGNORECASE)
# How a README on GitHub often begins.
_CENTRED_TITLE = re.compile(r"""\s*<h1(?: align=["']?\w+["']?)?>([^<>\n]+)</h1>[ \t]*\n""")
_BLOCK_ID = re.compile(r"\^([A-Za-z\d][A-Za-z\d-]*)")
_SHORTEST_ID = 4
_NAMES_NO_PAGE = ("readme", "home", "index")
_ONLY_A_SECTION = (
    *("description", "overview", "summary", "introduction", "contents", "stats", "statblock"),
    *("leiras", "attekintes", "osszefoglalo", "bevezeto", "bevezetes", "tartalom"),
)


class TreeBuilder:
    def __init__(self, line_numbers: Sequence[int]) -> None:
        self.footnotes: dict[str, Element] = {}
        self.unrendered: list[Unrendered] = []
        self._line_numbers = line_numbers
        self._line = 1
        self._heading = Element("h1")  # The latest.
        self._for_next_block: dict[str, str] = {}

    def fill(self, parent: Element, tokens: Iterator[Token], depth: int = 0) -> Element:
        """Takes the tokens up to the one that closes `parent`."""
        depth += parent.tag in _NESTING
        if depth > limits.NESTING:
            message = f"Lists and quotes may be nested at most {limits.NESTING} deep."
            raise SourceError(message, self._line)
        for token in tokens:
            if token.nesting < 0:
                break
            if token.map:
                self._line = self._line_numbers[token.map[0]]
            self._take(parent, token, tokens, depth)
        return parent

    def _take(self, parent: Element, token: Token, rest: Iterator[Token], depth: int) -> None:
        match token.type:
            case "inline" if parent.tag in HEADINGS:
                self._heading = _fill_heading(parent, token.content)
            case "inline":
                is_term = parent.tag == "dt"
                parent.text = token.content if is_term else _take_block_id(parent, token.content)
            case "footnote_reference_open":
                label = token.meta["label"].lower()
                self.fill(self.footnotes.setdefault(label, Element("li")), rest, depth)
            case "block_id" | "attributes":
                block_id, listed = token.meta["id"], token.meta["attributes"]
                attributes = {"id": block_id} if block_id else read_attributes(listed)
                if len(parent) and (block_id or token.meta["follows"]):
                    self._apply(attributes, parent)
                else:
                    self._for_next_block |= attributes
            case "contents":
                # Every page has its contents anyway. Jekyll's replace a list of one item.
                is_list = len(parent) and parent[-1].tag in ("ul", "ol")
                if token.meta["jekyll"] and is_list and len(parent[-1]) == 1:
                    del parent[-1]
            case _ if token.nesting:
                attributes, self._for_next_block = self._for_next_block, {}
                parent.append(self._container(token, rest, depth))
                self._apply(attributes, parent)
            case _:
                for block in self._leaves(token):
                    block.attrib.setdefault("line", str(self._line))
                    parent.append(block)
                    self._apply(self._for_next_block, parent)
                    self._for_next_block = {}

    def _apply(self, attributes: dict[str, str], parent: Element) -> None:
        """Gives the last block of `parent` its id and classes."""
        if classes := attributes.get("class"):
            if (changed := as_callout(parent[-1], classes, self._line)) is not None:
                parent[-1] = changed
            else:
                parent[-1].set("class", f"{parent[-1].get('class', '')} {classes}".strip())
        if "id" in attributes:
            if "id" in parent[-1].attrib:
                SubElement(parent, "p")
            parent[-1].set("id", attributes["id"])

    def _container(self, token: Token, rest: Iterator[Token], depth: int) -> Element:
        if token.type == "callout_open":
            block = callout(self._line, **token.meta)
        else:
            block = Element("bare" if token.hidden else token.tag, line=str(self._line))
        self.fill(block, rest, depth)
        if block.tag == "ol":
            _number(block)
        elif block.tag == "li" and token.info:
            block.set("value", str(int(token.info)))
        if "checked" in token.meta:
            block.set("class", "task")
            block[0].set("task", "done" if token.meta["checked"] else "open")
        return block

    def _leaves(self, token: Token) -> Iterator[Element]:
        match token.type:
            case "fence" if is_statblock(token):
                yield self._statblock(token)
            case "fence" | "code_block":
                yield _code(token)
            case "html_block":
                yield from _html(token.content.replace(EMPTIED, ""), self._line)
            case "table":
                rows = [(self._line_numbers[at], cells) for at, cells in token.meta["rows"].items()]
                yield table(rows, token.meta["alignments"])
            case "embed":
                yield Element("embed", kind=token.meta["kind"], name=token.meta["name"].strip())
            case "inclusion":
                yield Element("inclusion", link=token.meta["link"])
            case "component" if token.meta["label"]:
                label = Element("p")
                SubElement(label, "strong").text = token.meta["label"]
                yield label
            case "hr":
                yield Element("hr")

    def _statblock(self, token: Token) -> Element:
        try:
            values = statblock.read_statblock(token.content)
        except SourceError as error:
            statblock.refuse_secret(token.content, self._line)
            self._note("a stat block that it cannot read", f"It shows as code. {error}")
            return _code(token)
        for key in values.keys() & statblock.NEED_THE_PLUG_IN:
            self._note(f"'{key}' in a stat block", "The rest of the block shows.")
        block = statblock.statblock(values, self._heading, self._blocks_of)
        for element in block.iter():
            element.set("line", str(self._line))
        return block

    def _blocks_of(self, markdown: str) -> Element:
        inner = TreeBuilder([self._line] * (markdown.count("\n") + 1))
        tokens, _ = read_blocks(markdown, is_mdx=False)
        return inner.fill(Element("div"), iter(tokens))

    def _note(self, kind: str, outcome: str) -> None:
        self.unrendered.append(Unrendered(kind, outcome, self._line))


def promote_first_heading(body: Element, file: str) -> None:
    """Makes an opening `## Levelling up` the title, and moves the other headings up to match."""
    headings = [each for each in body.iter() if each.tag in HEADINGS]
    if not headings or headings[0] is not body[0] or any(each.tag == "h1" for each in headings):
        return
    first, *others = headings
    if "also" in first.attrib or not _names_page(first.text or "", file):
        return
    first.tag = "h1"
    skipped = min((HEADINGS[each.tag] for each in others), default=2) - 2
    for each in others:
        each.tag = f"h{HEADINGS[each.tag] - skipped}"


def _names_page(heading: str, file: str) -> bool:
    name = posixpath.splitext(posixpath.basename(file))[0]
    if folded(name) == folded(heading):
        return True
    # As in Obsidian, "Fire Giant.md" is the title, and its first heading that of a section.
    is_titled = name[:1].isupper() and "_" not in name and folded(name) not in _NAMES_NO_PAGE
    return not (is_titled or folded(name) in GLOSSARY_NAMES or folded(heading) in _ONLY_A_SECTION)


def _fill_heading(heading: Element, written: str) -> Element:
    text, attributes = split_attributes(written)
    heading.attrib |= {key: attributes[key] for key in ("id", "also") if key in attributes}
    heading.text = _CLOSING_HASHES.sub("", text).strip() if attributes else text
    return heading


def _take_block_id(paragraph: Element, text: str) -> str:
    """Obsidian's block id ends a paragraph. What may be an exponent stays in the text too."""
    block_id = _BLOCK_ID.fullmatch(text, max(text.rfind("^"), 0))
    if not block_id or not text[: block_id.start()][-1:].isspace():
        return text
    name, before = block_id[1], text[: block_id.start()].rstrip()
    ends_sentence = before.endswith((".", "!", "?"))
    if not ends_sentence and len(name) < _SHORTEST_ID:
        return text
    paragraph.set("id", name)
    is_power = name.isdigit() or (name.isalpha() and before[-1:].isdigit())
    return text if is_power and not ends_sentence else before


def _code(token: Token) -> Element:
    block = Element("pre")
    SubElement(block, "code").text = token.content
    if (language := _LANGUAGE.match(unescapeAll(token.info))) and language[1]:
        block[0].set("class", f"language-{language[1]}")
    return block


def _html(text: str, line: int) -> Iterator[Element]:
    verbatim = _VERBATIM_HTML.match(text)
    if verbatim and (closing := f"</{verbatim[1].lower()}>") not in text.lower():
        raise SourceError(f"This HTML is never closed. Add {closing}", line)
    if title := _CENTRED_TITLE.match(text):
        yield _fill_heading(Element("h1"), title[1].strip())
        text, line = text[title.end() :], line + 1
    if text.strip():
        yield Element("raw", html=text.removesuffix("\n") + "\n", line=str(line))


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
