"""Checks the embeds and values of pages against what the rules core has."""

from collections.abc import Iterator
from functools import cache

from harcrend.embeds import KINDS, Embedder
from harcrend.link.pages import Page
from harcrend.parse.document import Embed
from harcrend.problems import Problem, Severity, suggestion

PAGE_CARDS = "pages"
PAGE_LIST = "list"


class EmbedChecker:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self._names = cache(lambda kind: [""] if kind == PAGE_CARDS else embedder.names(kind))

    def is_known(self, embed: Embed) -> bool:
        return embed.kind == PAGE_LIST or embed.name in self._names(embed.kind)

    def has_bestiary(self, page: Page) -> bool:
        return any(self._embedder.is_bestiary(e.kind, e.name) for e in page.document.embeds)

    def admit(self, page: Page) -> Iterator[Problem]:
        """Gives the page the anchors of its embeds, and yields what is wrong with them."""
        for embed in page.document.embeds:
            if not self.is_known(embed):
                yield Problem(page.file, embed.line, self._unknown(embed), Severity.LOOSE_END)
                continue
            for anchor in self._embedder.anchors(embed.kind, embed.name):
                if anchor in page.anchors:
                    message = f"This makes a second '#{anchor}' on the page. Keep one."
                    yield Problem(page.file, embed.line, message, Severity.LOOSE_END)
                page.anchors[anchor] = embed.section
        for value in page.document.values:
            try:
                self._embedder.value(value.path, page.language)
            except KeyError:
                advice = suggestion(value.path, self._embedder.value_paths())
                message = f"There is no value '{value.path}'. {advice}"
                yield Problem(page.file, value.line, message, Severity.LOOSE_END)

    def _unknown(self, embed: Embed) -> str:
        kinds = (*KINDS, PAGE_CARDS, PAGE_LIST)
        if embed.kind not in kinds:
            advice = suggestion(f"::{embed.kind}", (f"::{kind}" for kind in kinds))
            return f"There is no embed '::{embed.kind}'. {advice}"
        names = filter(None, self._names(embed.kind))
        advice = suggestion(embed.name, names, f"Write '::{embed.kind}' alone.")
        if not embed.name:
            return f"'::{embed.kind}' needs a name. {advice}"
        return f"There is no {embed.kind} '{embed.name}'. {advice}"
