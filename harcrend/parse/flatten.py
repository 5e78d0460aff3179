"""Writes the element tree of a page as the parts of its `Document`."""

import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from html import escape
from xml.etree.ElementTree import Element

from harcrend.parse import document as slots
from harcrend.parse.document import FOOTNOTES, Document, Heading, Inclusion, Part, Syntax, Value
from harcrend.parse.names import HEADINGS, WikiLink, slug
from harcrend.parse.tables import equip
from harcrend.problems import Problem, Severity
from harcrend.reference.dice import roller_dice
from harcrend.sources.tags import tags_in

_VOID = frozenset({"br", "hr", "img"})
_INLINE = frozenset({"a", "em", "strong", "code", "del", "mark", "img", "td", "th", "button"})
_TAGLESS = frozenset({"bare", "raw", "embed", "inclusion"})
_PRIVATE_ATTRIBUTES = frozenset({"line", "syntax", "also", "task", "with_lists"})
# A drive letter is not a scheme: such a link is broken, and should be reported.
_EXTERNAL = re.compile(r"(?!file:)[a-z][a-z\d+.-]+:|//", re.IGNORECASE)
_NO_WORDS = re.compile(r"[+−-]\d+|\W+")
_URL_ATTRIBUTES = ("href", "src", "srcset", "poster")
_PROSE_ATTRIBUTES = ("alt", "title", "aria-label")
_NO_PROSE_IN = frozenset(
    {"a", "code", "pre", "kbd", "samp", "summary", "button", "label", "script", "style", "textarea"}
    | HEADINGS.keys()
)


class Flattener:
    def __init__(self, document: Document, file: str, footnotes: dict[str, Element]) -> None:
        self._document = document
        self._file = file
        self._footnotes = footnotes
        self._line = 1
        self._section = ""
        self._html: list[str] = []  # Neighbouring pieces become one part.
        self._open_without_prose = 0
        self._cited: list[str] = []
        self._numbers: dict[str, int] = {}
        self._chosen_anchors: set[str] = set()
        self._repeats: Counter[str] = Counter()
        self._demote = 0
        self._writers: dict[str, Callable[[Element], None]] = {
            "bare": self._content,
            "raw": self._raw_html,
            "wording": lambda element: self._add(slots.Wording(element.attrib["key"])),
            "value": lambda element: self._add(Value(element.attrib["path"], self._line)),
            "embed": self._embed,
            "inclusion": self._inclusion,
            "footnote": self._citation,
            "table": self._table,
            "code": self._code,
        }

    def flatten(self, body: Element, *, shows_uncited: bool) -> None:
        document = self._document
        self._chosen_anchors = {name for each in body.iter() if (name := each.get("id"))}
        first = next((child for child in body if child.tag in HEADINGS), None)
        if first is not None and first.tag == "h1":
            document.title = self._heading(first)
            document.anchors[document.title.anchor] = ""
            body.remove(first)
        # The title is the only <h1>.
        self._demote = int(body.find(".//h1") is not None)
        if len(body) and body[0].tag == "p":
            body[0].set("class", f"lead {body[0].get('class', '')}".strip())
            document.lead = list(filter(None, _plain(body[0])))
        for block in body:
            self._write(block, is_top_level=True)
        self._footnote_list(shows_uncited)
        self._start_section("")
        document.references = [each for each in document.parts if isinstance(each, slots.Reference)]
        document.embeds = [each for each in document.parts if isinstance(each, slots.Embed)]
        document.values = [each for each in document.parts if isinstance(each, Value)]

    def _add(self, *added: Part) -> None:
        for part in added:
            if isinstance(part, str):
                self._html.append(part)
            else:
                self._join_html()
                self._document.parts.append(part)

    def _join_html(self) -> int:
        """Gives the number of parts so far."""
        if self._html:
            # Pages have much of this in common, and equal strings can then be sent and kept once.
            self._document.parts.append(sys.intern("".join(self._html)))
            self._html.clear()
        return len(self._document.parts)

    def _report(self, message: str, severity: Severity = Severity.ERROR) -> None:
        self._document.problems.append(Problem(self._file, self._line, message, severity))

    def _start_section(self, anchor: str) -> None:
        self._add(slots.SectionEnd(self._section, anchor))
        self._section = anchor

    def _anchor(self, name: str, attribute: str = "id") -> Part:
        self._document.anchors[name] = self._section
        return slots.Anchor(name, attribute)

    def _reference(self, attribute: str, target: str, syntax: Syntax) -> Part:
        if syntax == "wiki" or not _EXTERNAL.match(target):
            return slots.Reference(attribute, target, self._line, syntax, self._section)
        self._document.markup.append(f'"{target}"')
        return f' {attribute}="{escape(target)}"'

    def _write(self, element: Element, is_top_level: bool = False) -> None:
        if line := element.get("line"):
            self._line = int(line)
        write = self._writers.get(element.tag, self._element)
        if element.tag in HEADINGS:
            heading = self._heading(element)
            if is_top_level:
                self._start_section(heading.anchor)
                self._document.headings.append(heading)
            element.tag = f"h{heading.level}"
            element.set("id", heading.anchor)
            write(element)
        elif (name := element.get("id")) is not None:  # Another page may include it.
            start = self._join_html()
            if element.tag in _TAGLESS:
                self._add("<span", self._anchor(name), "></span>")
            write(element)
            self._document.extents[name] = slice(start, self._join_html())
        else:
            write(element)

    def _open(self, tag: str, attributes: Mapping[str, str], syntax: Syntax) -> None:
        """Writes a tag up to its last bracket. Ids and links become slots."""
        self._html.append(f"<{tag}")
        for key, value in attributes.items():
            if key == "id" or (key, tag) == ("name", "a"):
                self._add(self._anchor(value, key))
            elif key in _URL_ATTRIBUTES and not (key == "srcset" and " " in value):
                self._add(self._reference(key, value, syntax))
            elif syntax == "html" or key not in _PRIVATE_ATTRIBUTES:
                self._html.append(f' {key}="{escape(value)}"')
                if syntax == "html" and "." in value and key not in _PROSE_ATTRIBUTES:
                    self._document.markup.append(f'"{value}"')

    def _element(self, element: Element) -> None:
        tag, html = element.tag, self._html
        self._open(tag, element.attrib, "wiki" if element.get("syntax") else "markdown")
        html.append(">")
        self._line += tag == "br"
        if tag not in _VOID:
            self._nest(tag, 1)
            self._content(element)
            self._nest(tag, -1)
            html.append(f"</{tag}>" if tag in _INLINE else f"</{tag}>\n")

    def _nest(self, tag: str, step: int) -> None:
        if tag in _NO_PROSE_IN:
            self._open_without_prose = max(self._open_without_prose + step, 0)

    def _content(self, element: Element) -> None:
        if task := element.get("task"):
            checked = " checked" if task == "done" else ""
            self._add(f'<label><input type="checkbox" disabled{checked}> ')
        if element.text:
            self._text(element.text)
        for child in element:
            self._write(child)
            if child.tail:
                self._text(child.tail)
        if task:
            self._add("</label>")

    def _text(self, text: str) -> None:
        is_prose = not self._open_without_prose and not _NO_WORDS.fullmatch(text)
        self._add(slots.Prose(text) if is_prose else escape(text, quote=False))
        self._line += text.count("\n")

    def _raw_html(self, element: Element) -> None:
        source, position = element.attrib["html"], 0
        for tag in tags_in(source):
            self._nest(tag.name, -1 if tag.closes else 1)
            if tag.name in ("script", "style") and not tag.closes:
                self._document.markup.append(source[tag.end :].partition(f"</{tag.name}")[0])
            if tag.attributes:
                self._add(source[position : tag.start])
                self._open(tag.name, tag.attributes, "html")
                self._add("/>" if source.endswith("/>", 0, tag.end) else ">")
                position = tag.end
        self._add(source[position:])
        self._line += source.count("\n")

    def _heading(self, element: Element) -> Heading:
        self._line = int(element.attrib["line"])
        if element.find(".//value") is not None:
            self._report("A heading cannot hold a :value[…]. Move it into the text.")
        title = " ".join("".join(element.itertext()).split())
        chosen = element.get("id")
        if chosen in self._document.anchors:
            self._report(f"The anchor '{chosen}' is already used on this page. Rename one.")
        also = tuple(filter(None, map(str.strip, element.get("also", "").split(","))))
        stem = slug(" ".join(element.get("with_lists", title).split()))
        anchor = chosen or self._free_anchor(stem or "section")
        level = min(HEADINGS[element.tag] + self._demote, 6)
        return Heading(level, title, anchor, self._line, bool(chosen), also)

    def _free_anchor(self, stem: str) -> str:
        anchor = stem
        while anchor in self._document.anchors or anchor in self._chosen_anchors:
            self._repeats[stem] += 1
            anchor = f"{stem}-{self._repeats[stem]}"
        return anchor

    def _embed(self, element: Element) -> None:
        kind, name = element.attrib["kind"], element.attrib["name"]
        self._add(slots.Embed(kind, name, self._line, self._section))

    def _inclusion(self, element: Element) -> None:
        link = WikiLink.read(element.attrib["link"])
        self._add(Inclusion("href", link.target, self._line, "wiki", self._section, link.text))

    def _code(self, element: Element) -> None:
        if not self._open_without_prose and (dice := roller_dice(element.text or "")):
            self._add(dice)
        else:
            self._element(element)

    def _table(self, element: Element) -> None:
        self._document.tables += 1
        anchor = self._free_anchor(f"table:{self._section}")
        is_long, random = equip(element, anchor)
        if is_long or random:
            self._add(slots.TableTools(random.die if random else "", is_long))
        for fault in random.faults if random else ():
            self._report(fault, Severity.WARNING)
        self._add('<div class="table-box" tabindex="0" role="region" aria-label="')
        # Regions on one page need names that differ.
        self._add(slots.Wording("site.table"), f' {self._document.tables}"')
        self._add(self._anchor(anchor), ">")
        self._element(element)
        self._add("</div>\n")

    def _citation(self, element: Element) -> None:
        written = element.attrib["label"]
        label = written.lower()
        if label not in self._footnotes:
            message = f"There is no footnote '{written}'. Add a line: [^{written}]: its text"
            self._report(message, Severity.WARNING)
            self._text(f"[^{written}]")
            return
        self._add("<sup")
        if label not in self._numbers:
            self._cited.append(label)
            self._numbers[label] = len(self._cited)
            self._add(self._anchor(f"fnref:{label}"))
        link = self._reference("href", f"#fn:{label}", "footnote")
        self._add('><a class="footnote-ref"', link, f">{self._numbers[label]}</a></sup>")

    def _footnote_list(self, shows_uncited: bool) -> None:
        if not self._cited and not (shows_uncited and self._footnotes):
            return
        self._start_section(FOOTNOTES)
        self._add('<div class="footnote"><hr><ol>\n')
        for label in self._cited:  # A footnote may cite another, so this can grow on the way.
            self._footnote(label)
        uncited = [label for label in self._footnotes if label not in self._numbers]
        for label in uncited if shows_uncited else ():
            self._footnote(label)
        self._add("</ol></div>\n")

    def _footnote(self, label: str) -> None:
        note = self._footnotes[label]
        if len(note) == 1 and note[0].tag == "p":
            note[0].tag = "bare"
        self._add("<li", self._anchor(f"fn:{label}"), ">")
        self._content(note)
        if label in self._numbers:
            link = self._reference("href", f"#fnref:{label}", "footnote")
            self._add('&#160;<a class="footnote-backref"', link, ' aria-label="')
            self._add(slots.Wording("site.footnote_back"), '">↩&#xfe0e;</a>')
        self._add("</li>\n")


def _plain(element: Element) -> Iterator[str | Value]:
    yield Value(element.attrib["path"], 0) if element.tag == "value" else element.text or ""
    for child in element:
        yield from _plain(child)
        yield child.tail or ""
