"""Collects the parts of a document, and the lists that the link stage works from."""

import html
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from harcrend.parse.document import Anchor, Document, Inclusion, Part, Prose, Reference, SectionEnd
from harcrend.problems import Problem, Severity
from harcrend.sources.tags import Tag, tags_in

# A drive letter is not a scheme: such a link is broken, and should be reported.
_EXTERNAL = re.compile(r"(?!file:)[a-z][a-z\d+.-]+:|//", re.IGNORECASE)
_NO_WORDS = re.compile(r"[+−-]\d+|\W+")
_URL_ATTRIBUTES = ("href", "src", "srcset", "poster")
_PROSE_ATTRIBUTES = ("alt", "title", "aria-label")
_NO_TERMS_IN = frozenset(
    {"a", "code", "pre", "kbd", "samp", "summary", "button", "label", "script", "style", "textarea"}
    | {f"h{level}" for level in range(1, 7)}
)


class Recorder:
    def __init__(self, file: str, document: Document) -> None:
        self.document = document
        self.line = 1
        self.section = ""
        self._file = file
        self._open_without_terms = 0
        self._html: list[str] = []  # Neighbouring pieces become one part.
        self.html = self._html.append

    def report(self, message: str, severity: Severity = Severity.ERROR) -> None:
        self.document.problems.append(Problem(self._file, self.line, message, severity))

    def add(self, *parts: Part) -> None:
        for part in parts:
            if isinstance(part, str):
                self.html(part)
            else:
                self._join_html()
                self.document.parts.append(part)

    def text(self, text: str) -> None:
        if self._open_without_terms or _NO_WORDS.fullmatch(text):
            self.html(html.escape(text, quote=False))
        else:
            self._join_html()
            self.document.parts.append(Prose(text))
        self.line += text.count("\n")

    @property
    def is_in_prose(self) -> bool:
        return not self._open_without_terms

    def enter(self, tag: str) -> None:
        self._open_without_terms += tag in _NO_TERMS_IN

    def leave(self, tag: str) -> None:
        if tag in _NO_TERMS_IN and self._open_without_terms:
            self._open_without_terms -= 1

    def start_section(self, anchor: str) -> None:
        self.add(SectionEnd(self.section, anchor))
        self.section = anchor

    def anchor(self, name: str, attribute: str = "id") -> None:
        self.document.anchors[name] = self.section
        self.add(Anchor(name, attribute))

    @contextmanager
    def extent(self, anchor: str) -> Iterator[None]:
        """Notes which parts are added meanwhile, so that another page can include them."""
        self._join_html()
        start = len(self.document.parts)
        yield
        self._join_html()
        self.document.extents[anchor] = slice(start, len(self.document.parts))

    def inclusion(self, target: str, text: str) -> None:
        reference = Reference("href", target, self.line, "wiki", self.section)
        self.document.references.append(reference)
        self.add(Inclusion(reference, text))

    def reference(
        self, attribute: str, target: str, syntax: Literal["markdown", "wiki", "html", "footnote"]
    ) -> None:
        if syntax != "wiki" and _EXTERNAL.match(target):
            self.add(f' {attribute}="{html.escape(target)}"')
            self.document.markup.append(f'"{target}"')
            return
        reference = Reference(attribute, target, self.line, syntax, self.section)
        self.document.references.append(reference)
        self.add(reference)

    def raw_html(self, source: str) -> None:
        """Passes the author's HTML through, but for its links, which move with the page."""
        position = 0
        for tag in tags_in(source):
            if tag.closes:
                self.leave(tag.name)
                continue
            self.enter(tag.name)
            if tag.name in ("script", "style"):
                self.document.markup.append(source[tag.end :].partition(f"</{tag.name}")[0])
            if tag.attributes:
                self.add(source[position : tag.start], f"<{tag.name}")
                self._raw_attributes(tag)
                self.add("/>" if source.endswith("/>", 0, tag.end) else ">")
                position = tag.end
        self.add(source[position:])
        self.line += source.count("\n")

    def _raw_attributes(self, tag: Tag) -> None:
        for key, value in tag.attributes.items():
            is_one_address = key in _URL_ATTRIBUTES and not (key == "srcset" and " " in value)
            if key == "id" or (key, tag.name) == ("name", "a"):
                self.anchor(value, key)
            elif is_one_address:
                self.reference(key, value, "html")
            else:
                self.add(f' {key}="{html.escape(value)}"')
                if "." in value and key not in _PROSE_ATTRIBUTES:
                    self.document.markup.append(f'"{value}"')

    def finish(self) -> None:
        self.start_section("")

    def _join_html(self) -> None:
        if self._html:
            # Pages have much of this in common, and equal strings can then be sent and kept once.
            self.document.parts.append(sys.intern("".join(self._html)))
            self._html.clear()
