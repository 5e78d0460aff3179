"""Turns the element tree of a page into the parts of its `Document`."""

import html
import re
from collections import Counter
from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element

from markdown.util import HTML_PLACEHOLDER_RE, STX

from harcrend.parse.anchors import slug
from harcrend.parse.attributes import ATTRIBUTE_LIST, IMAGE_SIZE, read_attributes
from harcrend.parse.document import FOOTNOTES, Embed, Heading, TableTools, Value, Wording
from harcrend.parse.recorder import Recorder
from harcrend.parse.tables import equip
from harcrend.parse.titles import HEADINGS
from harcrend.problems import Severity
from harcrend.reference.dice import roller_dice

_VOID = frozenset({"br", "hr", "img"})
_INLINE = frozenset({"a", "em", "strong", "code", "del", "mark", "img", "td", "th", "button"})
_TAGLESS = frozenset({"bare", "raw", "embed", "inclusion"})
_TAKE_ATTRIBUTES = frozenset({"a", "img", "em", "strong"})
_PRIVATE_ATTRIBUTES = frozenset({"line", "syntax", "also", "task"})
_ENTITY = re.compile(r"&#?\w+;")


def _without_entities(text: str) -> str:
    """Unlike `html.unescape`, leaves "?a=1&copy=2" alone."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


class Flattener:
    def __init__(self, out: Recorder, raw_html: list[str], footnotes: dict[str, Element]) -> None:
        self._out = out
        self._document = out.document
        self._raw_html = raw_html
        self._footnotes = footnotes
        self._cited: list[str] = []
        self._shows_uncited = not out.document.comments  # Or a comment may be what cites it.
        self._numbers: dict[str, int] = {}
        self._chosen_anchors: set[str] = set()
        self._repeats: Counter[str] = Counter()
        self._demote = 0
        self._writers: dict[str, Callable[[Element], None]] = {
            "bare": self._content,
            "inclusion": lambda element: out.inclusion(
                element.attrib["target"], element.attrib["text"]
            ),
            "raw": lambda element: out.raw_html(f"{element.text}\n"),
            "wording": lambda element: out.add(Wording(element.attrib["key"])),
            "embed": self._embed,
            "value": self._value,
            "footnote": self._citation,
            "table": self._table,
            "code": self._code,
        }

    def flatten(self, root: Element) -> None:
        self._chosen_anchors = {name for each in root.iter() if (name := each.get("id"))}
        first = next((child for child in root if child.tag in HEADINGS), None)
        if first is not None and first.tag == "h1":
            self._document.title = self._heading(first, 1)
            self._document.anchors[self._document.title.anchor] = ""
            root.remove(first)
        # The title is the only <h1>.
        self._demote = int(root.find(".//h1") is not None)
        if len(root) and root[0].tag == "p":
            root[0].set("class", f"lead {root[0].get('class', '')}".strip())
            self._document.lead = list(self._plain(root[0]))
        for child in root:
            self._write(child, top_level=True)
        if self._cited or (self._footnotes and self._shows_uncited):
            self._footnote_list()
        self._out.finish()

    def _write(self, element: Element, top_level: bool = False) -> None:
        if line := element.get("line"):
            self._out.line = int(line)
        if element.tag in HEADINGS:
            heading = self._heading(element, min(HEADINGS[element.tag] + self._demote, 6))
            if top_level:
                self._out.start_section(heading.anchor)
                self._document.headings.append(heading)
            element.tag = f"h{heading.level}"
            element.set("id", heading.anchor)
        write = self._writers.get(element.tag, self._element)
        if element.get("id") is None or element.tag in HEADINGS:
            write(element)
            return
        with self._out.extent(element.attrib["id"]):
            if element.tag in _TAGLESS:
                self._out.add("<span")
                self._out.anchor(element.attrib["id"])
                self._out.add("></span>")
            write(element)

    def _element(self, element: Element) -> None:
        out, tag = self._out, element.tag
        if tag == "img" and (size := IMAGE_SIZE.search(element.get("alt", ""))):
            element.attrib |= {"alt": size.string[: size.start()], "width": size[1]}
        if tag in _TAKE_ATTRIBUTES and (listed := ATTRIBUTE_LIST.match(element.tail or "")):
            attributes = read_attributes(listed[0])
            kept = attributes.keys() & {"width", "height", "class", "id", "title"}
            element.attrib |= {key: attributes[key] for key in sorted(kept)}
            element.tail = (element.tail or "")[listed.end() :]
        out.html(f"<{tag}")
        for key, written in element.items():
            if key not in _PRIVATE_ATTRIBUTES:
                self._attribute(element, key, _without_entities(written))
        out.html(">")
        out.line += tag == "br"
        if tag not in _VOID:
            out.enter(tag)
            self._content(element)
            out.leave(tag)
            out.html(f"</{tag}>" if tag in _INLINE else f"</{tag}>\n")

    def _attribute(self, element: Element, key: str, value: str) -> None:
        if key in ("href", "src"):
            self._out.reference(key, value, "wiki" if "syntax" in element.attrib else "markdown")
        elif key == "id":
            self._out.anchor(value)
        else:
            self._out.html(f' {key}="{html.escape(value)}"')

    def _content(self, element: Element) -> None:
        if task := element.get("task"):
            checked = " checked" if task == "done" else ""
            self._out.add(f'<label><input type="checkbox" disabled{checked}> ')
        if element.tag == "code":
            self._out.text(html.unescape(element.text or ""))
        else:
            self._text(element.text)
        for child in element:
            self._write(child)
            self._text(child.tail)
        if task:
            self._out.add("</label>")

    def _pieces(self, text: str | None) -> Iterator[tuple[str, bool]]:
        """Stretches of text, and (marked True) the inline HTML that the library set aside."""
        for index, piece in enumerate(HTML_PLACEHOLDER_RE.split(text or "")):
            if index % 2:
                raw = self._raw_html[int(piece)]
                yield (_without_entities(raw), False) if raw.startswith("&") else (raw, True)
            elif piece:
                yield piece, False

    def _text(self, text: str | None) -> None:
        if text and STX not in text:
            self._out.text(text)
        elif text:
            for piece, is_html in self._pieces(text):
                (self._out.raw_html if is_html else self._out.text)(piece)

    def _plain(self, element: Element) -> Iterator[str | Value]:
        if element.tag == "value":
            yield Value(element.attrib["path"], self._out.line)
        elif element.tag == "code":
            yield html.unescape(element.text or "")
        elif element.tag == "br":
            yield " "
        else:
            yield from (piece for piece, is_html in self._pieces(element.text) if not is_html)
        for child in element:
            yield from self._plain(child)
            yield from (piece for piece, is_html in self._pieces(child.tail) if not is_html)

    def _heading(self, element: Element, level: int) -> Heading:
        self._out.line = int(element.attrib["line"])
        pieces = list(self._plain(element))
        if any(isinstance(piece, Value) for piece in pieces):
            self._out.report("A heading cannot hold a :value[…]. Move it into the text.")
        title = " ".join("".join(piece for piece in pieces if isinstance(piece, str)).split())
        chosen = element.get("id")
        if chosen in self._document.anchors:
            self._out.report(f"The anchor '{chosen}' is already used on this page. Rename one.")
        also = tuple(filter(None, map(str.strip, element.get("also", "").split(","))))
        anchor = chosen or self._free_anchor(slug(title) or "section")
        return Heading(level, title, anchor, self._out.line, bool(chosen), also)

    def _free_anchor(self, stem: str) -> str:
        anchor = stem
        while anchor in self._document.anchors or anchor in self._chosen_anchors:
            self._repeats[stem] += 1
            anchor = f"{stem}-{self._repeats[stem]}"
        return anchor

    def _embed(self, element: Element) -> None:
        kind, name = element.attrib["kind"], element.attrib["name"]
        self._document.embeds.append(Embed(kind, name, self._out.line, self._out.section))
        self._out.add(self._document.embeds[-1])

    def _value(self, element: Element) -> None:
        self._document.values.append(Value(element.attrib["path"], self._out.line))
        self._out.add(self._document.values[-1])

    def _code(self, element: Element) -> None:
        if self._out.is_in_prose and (dice := roller_dice(html.unescape(element.text or ""))):
            self._out.add(dice)
        else:
            self._element(element)

    def _cell_text(self, cell: Element) -> str:
        """A value of the rules is not known yet."""
        if not len(cell) and STX not in (cell.text or ""):
            return cell.text or ""
        return "".join(each if isinstance(each, str) else "?" for each in self._plain(cell)).strip()

    def _table(self, element: Element) -> None:
        self._document.tables += 1
        anchor = self._free_anchor(f"table:{self._out.section}")
        is_long, random = equip(element, anchor, self._cell_text)
        if is_long or random:
            self._out.add(TableTools(random.die if random else "", is_long))
        for fault in random.faults if random else ():
            self._out.line = int(element[0][0][0].attrib["line"])
            self._out.report(fault, Severity.WARNING)
        # Regions on one page need names that differ.
        self._out.add('<div class="table-box" tabindex="0" role="region" aria-label="')
        self._out.add(Wording("site.table"), f' {self._document.tables}"')
        self._out.anchor(anchor)
        self._out.add(">")
        self._element(element)
        self._out.add("</div>\n")

    def _citation(self, element: Element) -> None:
        written = element.attrib["label"]
        label = written.lower()
        if label not in self._footnotes:
            message = f"There is no footnote '{written}'. Add a line: [^{written}]: its text"
            self._out.report(message, Severity.WARNING)
            self._out.text(f"[^{written}]")
            return
        self._out.add("<sup")
        if label not in self._numbers:
            self._cited.append(label)
            self._numbers[label] = len(self._cited)
            self._out.anchor(f"fnref:{label}")
        self._out.add('><a class="footnote-ref"')
        self._out.reference("href", f"#fn:{label}", "footnote")
        self._out.add(f">{self._numbers[label]}</a></sup>")

    def _footnote_list(self) -> None:
        out = self._out
        out.start_section(FOOTNOTES)
        out.add('<div class="footnote"><hr><ol>\n')
        # A footnote may cite another, so `_cited` can grow on the way.
        for label in self._cited:
            self._footnote(label)
        if self._shows_uncited:
            for label in [label for label in self._footnotes if label not in self._numbers]:
                self._footnote(label)
        out.add("</ol></div>\n")

    def _footnote(self, label: str) -> None:
        out, note = self._out, self._footnotes[label]
        if len(note) == 1 and note[0].tag == "p":
            note[0].tag = "bare"
        out.add("<li")
        out.anchor(f"fn:{label}")
        out.add(">")
        self._content(note)
        if label in self._numbers:
            out.add('&#160;<a class="footnote-backref"')
            out.reference("href", f"#fnref:{label}", "footnote")
            out.add(' aria-label="', Wording("site.footnote_back"), '">↩&#xfe0e;</a>')
        out.add("</li>\n")
