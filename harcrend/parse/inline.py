"""Has Python-Markdown expand the inline markup, with what GitHub, Obsidian and Harcrend add."""

import html
import re
import string
from collections.abc import Callable, Mapping
from typing import cast
from xml.etree.ElementTree import Element

from markdown import Markdown, treeprocessors
from markdown.inlinepatterns import DelimiterProcessor, InlineProcessor
from markdown.util import ETX, STX, AtomicString
from markdown_it.common.html_re import close_tag, open_tag

from harcrend import limits
from harcrend.parse.attributes import ATTRIBUTE_LIST, read_attributes
from harcrend.parse.names import HEADINGS, IMAGE_ENDING, WikiLink
from harcrend.parse.products import PRODUCT, multiplies
from harcrend.problems import SourceError

# The search is several times quicker when every choice begins with a rare literal.
_RUNS = "|".join(f"{re.escape(first)}[`*_~]{{0,2}}" for first in "`*_~")
_MARK = re.compile(rf"{_RUNS}|\\|\[|<|&|==|://|www\.|\n(?<=  \n)")
_BRACKET = re.compile(r"[\[\]]")
_INDENTATION = re.compile(r"\n[ \t]+")
# Not after a backslash, nor where it opens a link's address.
_ANGLE = r"(?=<)(?<!\\)(?<!\]\()"
# As on GitHub, a tag's name is ASCII, so "<Név>" is text.
_TAG = rf"{_ANGLE}({open_tag}|{close_tag}|<!--\s*-->|<\?.*?\?>|<![A-Z][^>]*>)"
_AUTOLINK = rf"{_ANGLE}<(?:([A-Za-z][A-Za-z\d+.-]+:[^\s<>]*)|([\w.+-]+@[\w.-]+))>"
_VALUE = r":value\[([^\[\]]*)\]"
_ADDRESS = (
    r"\b(?:https?://|www\.)(?:[^\s<>()\x02]|\([^\s<>()\x02]*\))*"
    r"(?:[^\s<>()\x02.,:;!?*_~'\"”]|\([^\s<>()\x02]*\))"
)
_LABEL = re.compile(r"\[([^\[\]]*)\]")
_TITLE = r"""(?:"(?P<double>[^"]*)"|'(?P<single>[^']*)'|\((?P<round>[^()]*)\))"""
_WORD = r"(?:[^ \t\n()]++|\((?:[^ \t\n()]++|\([^ \t\n()]*+\))*+\))++"
_DESTINATION = re.compile(
    rf"\([ \t\n]*+(?:<(?P<angled>[^<>\n]*)>|(?!<)(?P<plain>{_WORD}(?: +{_WORD})*?)|)"
    rf"(?:[ \t\n]+{_TITLE})?[ \t\n]*\)"
)
# MkDocs allows spaces in an address. "[level](rounded down)" has none of these, and is text.
_SURELY_AN_ADDRESS = re.compile(r"^(?:\.{0,2}/|#|\w+://|\{[{%])|(?:\.[A-Za-z]\w{1,7}|/)(?:[#?]|$)")
LIQUID = re.compile(
    r"\{\{ *site\.(?:base)?url *\}\}|\{% *link +(\S+) *%\}"
    r"""|\{\{ *["']([^"']*)["'] *\| *(?:relative|absolute)_url *\}\}"""
)
_ESCAPED = re.compile(rf"{STX}(\d+){ETX}")
_EMPHASIS = re.compile(r"(?<!\w)(\*{1,3})(?=\S)([^*]+)\1(?!\w)")
_ENCODED = re.compile(rf"{_ESCAPED.pattern}|&#?\w+;")
_IMAGE_SIZE = re.compile(r"\|\s*(\d+)(?:x\d+)?$")  # Obsidian's, at the end of the alt text.
_TAKE_ATTRIBUTES = ("a", "img", "em", "strong")
_KEPT_ATTRIBUTES = ("class", "height", "id", "title", "width")

_MARKDOWN = Markdown()
_MARKDOWN.ESCAPED_CHARS = list(string.punctuation)
_BUILT_IN = _MARKDOWN.inlinePatterns
_DELIMITERS = cast(DelimiterProcessor, _BUILT_IN["em_strong"])
_DELIMITERS.add("~", "del", double=True)
_PROCESSOR = cast(treeprocessors.InlineProcessor, _MARKDOWN.treeprocessors["inline"])


def expand_inline(trees: list[Element], definitions: Mapping[str, tuple[str, str]]) -> None:
    """Turns the Markdown text in trees of blocks into elements and plain text."""
    _MARKDOWN.reset()
    _MARKDOWN.references.update({_label_key(key): link for key, link in definitions.items()})
    line = "1"
    for block in [block for tree in trees for block in tree.iter()]:
        line = block.get("line", line)
        if block.text and block.tag != "code":
            marks = _MARK.findall(block.text)
            _check_limits(block.text, len(marks), int(line))
            block.text = _INDENTATION.sub("\n", block.text)
            if marks:
                _expand(block, set("".join(marks)))


def _check_limits(text: str, marks: int, line: int) -> None:
    if marks > limits.PARAGRAPH_MARKS or len(text) > limits.PARAGRAPH_CHARACTERS:
        raise SourceError(
            f"This paragraph is over the limit of {limits.PARAGRAPH_CHARACTERS:,} characters or "
            f"{limits.PARAGRAPH_MARKS:,} formatting marks. Split it with blank lines.",
            line,
        )
    depth = 0
    for bracket in _BRACKET.findall(text) if marks > limits.NESTING else ():
        depth = depth + 1 if bracket == "[" else max(depth - 1, 0)
        if depth > limits.NESTING:
            raise SourceError(f"More than {limits.NESTING} brackets are open. Close some.", line)


def _expand(block: Element, present: set[str]) -> None:
    """The library runs every pattern over every text, so it gets only those that can match."""
    needed = [pattern for signs, pattern in _PATTERNS if not present.isdisjoint(signs)]
    _PROCESSOR.inlinePatterns = needed  # type: ignore[assignment]
    holder = Element("div")
    holder.append(block)
    _PROCESSOR.run(holder)
    for element in block.iter():
        element.text, element.tail = _decoded(element.text), _decoded(element.tail)
        if element.tag != "raw":
            element.attrib = {key: _decoded(value) for key, value in element.items()}
    if block.tag in HEADINGS:
        # Its anchor is made from this, as on GitHub, which reads no attribute lists.
        block.set("with_lists", "".join(block.itertext()))
    for element in block.iter():
        if element.tag in _TAKE_ATTRIBUTES:
            _take_attributes(element)


def _take_attributes(element: Element) -> None:
    """From an image's description, and from a list such as `{ width=30 }` after the element."""
    if size := _IMAGE_SIZE.search(element.get("alt", "")):
        element.attrib |= {"alt": size.string[: size.start()], "width": size[1]}
    if listed := ATTRIBUTE_LIST.match(element.tail or ""):
        attributes = read_attributes(listed[0])
        element.attrib |= {key: attributes[key] for key in _KEPT_ATTRIBUTES if key in attributes}
        element.tail = listed.string[listed.end() :]


def _decoded(text: str | None) -> str:
    """Without escapes and entities. Unlike `html.unescape`, it leaves "?a=1&copy=2" alone."""
    if text and ("&" in text or STX in text):
        return _ENCODED.sub(lambda m: chr(int(m[1])) if m[1] else html.unescape(m[0]), text)
    return text or ""


def _plain(text: str) -> str:
    """For an attribute: with the text of each element that an earlier pattern has set aside."""
    return _LINK.unescape(text)


def _as_written(text: str) -> str:
    return _ESCAPED.sub(lambda code: "\\" + chr(int(code[1])), _plain(text))


def _element(tag: str, text: str, /, **attributes: str) -> Element:
    element = Element(tag, attributes)
    element.text = text
    return element


class _Pattern(InlineProcessor):
    """`make` gives what replaces a match, or None to leave it."""

    def __init__(self, pattern: str, make: Callable[[re.Match[str]], Element | str | None]) -> None:
        super().__init__(pattern)
        self._make = make

    def handleMatch(  # type: ignore[override]  # noqa: N802
        self, m: re.Match[str], data: str
    ) -> tuple[Element | str | None, int, int]:
        return self._make(m), m.start(), m.end()


class _BareAddress(_Pattern):
    ANCESTOR_EXCLUDES = ("a",)


def _wiki_link(match: re.Match[str]) -> Element:
    link = WikiLink.read(match[2])
    target, label = _plain(link.target), _plain(link.label)
    if not (match[1] and IMAGE_ENDING.search(target)):
        # Only a label may hold markup.
        return _element("a", link.label or AtomicString(link.text), href=target, syntax="wiki")
    name = IMAGE_ENDING.sub("", target)
    alt = f"{name}|{label}" if _IMAGE_SIZE.fullmatch(f"|{label}") else label or name
    return Element("img", src=target, alt=alt, syntax="wiki")


def _autolink(match: re.Match[str]) -> Element:
    address = _plain(match[1] or f"mailto:{match[2]}")
    return _element("a", AtomicString(address.removeprefix("mailto:")), href=address)


def _bare_address(match: re.Match[str]) -> Element:
    address = match[0] if "://" in match[0] else f"https://{match[0]}"
    return _element("a", AtomicString(match[0]), href=address)


class _Link(InlineProcessor):
    """`[text](address "title")`, `[text][label]` or `[label]`, and the same as an image.

    They are read as on GitHub. The library's own patterns take any brackets for a link.
    """

    def handleMatch(  # type: ignore[override]  # noqa: N802
        self, m: re.Match[str], data: str
    ) -> tuple[Element, int, int] | tuple[None, None, None]:
        if not (found := _read_link(data, m.end())):
            return None, None, None
        text, address, title, end = found
        if LIQUID.match(address):  # Jekyll's ways to write an address from the top of the site.
            address = "/" + LIQUID.sub(lambda tag: tag[1] or tag[2] or "", address).lstrip("/")
        if m[0] == "![":
            element = Element("img", src=address, alt=_plain(_EMPHASIS.sub(r"\2", text)))
        elif any(_read_link(text, inner.end()) for inner in self.compiled_re.finditer(text)):
            return None, None, None  # Of two nested links, the inner one counts.
        else:
            element = _element("a", text, href=address)
        if title:
            element.set("title", title)
        return element, m.start(), end


def _read_link(data: str, start: int) -> tuple[str, str, str | None, int] | None:
    """The text, address, title and end of a link whose text begins at `start`."""
    end = _closing_bracket(data, start)
    if end is None:
        return None
    text = data[start : end - 1]
    if inline := _DESTINATION.match(data, end):
        address = _plain(inline["angled"] or inline["plain"] or "")
        if " " not in (inline["plain"] or "") or _SURELY_AN_ADDRESS.search(address):
            title = _plain(inline["double"] or inline["single"] or inline["round"] or "")
            return text, address, title, inline.end()
    label = _LABEL.match(data, end)
    key = _label_key(_as_written(label[1] if label and label[1] else text))
    if definition := _MARKDOWN.references.get(key):
        return text, *definition, label.end() if label else end
    return None


def _closing_bracket(data: str, start: int) -> int | None:
    depth = 1
    for bracket in _BRACKET.finditer(data, start):
        depth += 1 if bracket[0] == "[" else -1
        if not depth:
            return bracket.end()
    return None


def _label_key(label: str) -> str:
    """What a link's label and its definition's have in common."""
    return " ".join(html.unescape(label.casefold()).replace("`", "").split())


_LINK = _Link(r"\[", _MARKDOWN)
# In the order in which they run, each after the signs of which a text must have one to match.
_PATTERNS = (
    ("`", _BUILT_IN["backtick"]),
    ("[", _Pattern(r"(?<!\\)(!?)\[\[([^\[\]\n]+)\]\](?!\()", _wiki_link)),
    ("<", _Pattern(_AUTOLINK, _autolink)),
    ("<", _Pattern(_TAG, lambda m: Element("raw", html=_as_written(m[0])))),
    ("\\", _Pattern(r"(?<!\\)\\\n", lambda _: _element("br", " "))),
    ("\\", _BUILT_IN["escape"]),
    ("[", _Pattern(_VALUE, lambda m: _element("value", "?", path=_plain(m[1]).strip()))),
    ("[", _Pattern(r"\[\^([^\[\]\s]+)\]", lambda m: Element("footnote", label=_plain(m[1])))),
    ("[", _Link(r"!\[")),
    ("[", _LINK),
    ("\n", _Pattern("  \n", lambda _: _element("br", " "))),
    (":w", _BareAddress(_ADDRESS, _bare_address)),
    ("=", _Pattern(r"==(?<![\w=]==)([^\s=][^=]*)(?<!\s)==", lambda m: _element("mark", m[1]))),
    ("*", _Pattern(PRODUCT, lambda m: "*" if multiplies(m.string, m.start()) else None)),
    ("*_~", _DELIMITERS),
)
