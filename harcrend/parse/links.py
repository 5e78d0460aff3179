"""Links and images, read as on GitHub. Python-Markdown's own take any brackets for a link."""

import html
import re
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.inlinepatterns import InlineProcessor
from markdown.util import ETX, HTML_PLACEHOLDER_RE, STX

_BRACKET = re.compile(r"[\[\]]")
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


def label_key(label: str) -> str:
    """What a link's label and its definition's have in common."""
    return " ".join(html.unescape(label.casefold()).replace("`", "").split())


class Pattern(InlineProcessor):
    def plain(self, text: str) -> str:
        """For an attribute: without the code and HTML that earlier patterns have set aside."""
        return HTML_PLACEHOLDER_RE.sub("", self.unescape(text)) if STX in text else text


class Link(Pattern):
    """`[text](address "title")`, `[text][label]` or `[label]`."""

    OPENING = r"\["

    def __init__(self, markdown: Markdown) -> None:
        super().__init__(self.OPENING, markdown)
        self._definitions = markdown.references

    def handleMatch(  # type: ignore[override]  # noqa: N802
        self, m: re.Match[str], data: str
    ) -> tuple[Element, int, int] | tuple[None, None, None]:
        if found := self._read(data, m.end()):
            text, address, title, end = found
            if (element := self._element(text, address)) is not None:
                element.attrib |= {"title": title} if title else {}
                return element, m.start(), end
        return None, None, None

    def _element(self, text: str, address: str) -> Element | None:
        inner = (bracket.end() for bracket in _BRACKET.finditer(text) if bracket[0] == "[")
        if any(self._read(text, start) for start in inner):
            return None  # Of two nested links, the inner one counts.
        link = Element("a", href=address)
        link.text = text
        return link

    def _read(self, data: str, start: int) -> tuple[str, str, str, int] | None:
        """The text, address, title and end of a link whose text begins at `start`."""
        end = _closing_bracket(data, start)
        if end is None:
            return None
        text = data[start : end - 1]
        if inline := _DESTINATION.match(data, end):
            address = self.plain(inline["angled"] or inline["plain"] or "")
            if " " not in (inline["plain"] or "") or _SURELY_AN_ADDRESS.search(address):
                title = self.plain(inline["double"] or inline["single"] or inline["round"] or "")
                return text, _without_liquid(address), title, inline.end()
        if not self._definitions:
            return None
        label = _LABEL.match(data, end)
        written = self.plain(label[1] if label and label[1] else text)
        key = label_key(_ESCAPED.sub(lambda code: "\\" + chr(int(code[1])), written))
        if key not in self._definitions:
            return None
        address, defined = self._definitions[key]
        return text, _without_liquid(address), defined or "", label.end() if label else end


class Image(Link):
    OPENING = r"!\["

    def _element(self, text: str, address: str) -> Element:
        return Element("img", src=address, alt=self.plain(_EMPHASIS.sub(r"\2", text)))


def _closing_bracket(data: str, start: int) -> int | None:
    depth = 1
    for bracket in _BRACKET.finditer(data, start):
        depth += 1 if bracket[0] == "[" else -1
        if not depth:
            return bracket.end()
    return None


def _without_liquid(address: str) -> str:
    """Jekyll's ways to write an address from the top of the site."""
    if not LIQUID.match(address):
        return address
    return "/" + LIQUID.sub(lambda tag: tag[1] or tag[2] or "", address).lstrip("/")
