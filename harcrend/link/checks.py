"""Checks pages against the rules core, against their translations, and for foreign syntax."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import permutations

from harcrend.embeds import KINDS, Embedder
from harcrend.link.pages import PAGE_CARDS, PAGE_LIST, Page, PageTree
from harcrend.parse.document import Embed
from harcrend.problems import Problem, Severity, suggestion


class EmbedChecker:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self._names = cache(lambda kind: [""] if kind == PAGE_CARDS else embedder.names(kind))

    def is_known(self, embed: Embed) -> bool:
        return embed.kind == PAGE_LIST or embed.name in self._names(embed.kind)

    def has_bestiary(self, page: Page) -> bool:
        return any(self._embedder.is_bestiary(e.kind, e.name) for e in page.document.embeds)

    def admit(self, page: Page) -> None:
        """Gives the page the anchors of its embeds, and reports what is wrong with them."""
        for embed in page.document.embeds:
            if not self.is_known(embed):
                page.report(self._unknown(embed), embed.line)
                continue
            for anchor in self._embedder.anchors(embed.kind, embed.name):
                if anchor in page.anchors:
                    message = f"This makes a second '#{anchor}' on the page. Keep one."
                    page.report(message, embed.line)
                page.anchors[anchor] = embed.section
        for value in page.document.values:
            try:
                self._embedder.value(value.path, page.language)
            except KeyError:
                advice = suggestion(value.path, self._embedder.value_paths())
                page.report(f"There is no value '{value.path}'. {advice}", value.line)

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


def compare_languages(trees: Sequence[PageTree]) -> None:
    """They must have the same pages, anchors, tables, calculators and rulings."""
    for tree, other in permutations(trees, 2):
        for page in (page for page in tree.pages.values() if page.file):
            twin = other.pages.get(page.route)
            if twin is None or not twin.file:
                advice = "Add it there, under the same name."
                page.report(f"This page is missing in '{other.language}'. {advice}")
            elif twin.document.readable:
                _compare(page, twin)


def _compare(page: Page, twin: Page) -> None:
    ours, theirs = page.document, twin.document
    advice = f"is missing in {twin.file}. Add it there, or remove it here."
    for heading in (ours.title, *ours.headings):
        if heading and heading.explicit and heading.anchor not in theirs.anchors:
            page.report(f"The anchor '#{heading.anchor}' {advice}", heading.line)
    unmatched = Counter((embed.kind, embed.name) for embed in theirs.embeds)
    for embed in ours.embeds:
        unmatched[embed.kind, embed.name] -= 1
        if unmatched[embed.kind, embed.name] < 0:
            page.report(f"'{embed}' {advice}", embed.line)
    if ours.tables > theirs.tables:
        page.report(f"One of its {ours.tables} tables {advice}")


def unrendered_kinds(pages: Iterable[Page]) -> Iterator[Problem]:
    """Names each kind of syntax that Harcrend does not render, once for the whole site."""
    places = defaultdict(list)
    for page in pages:
        for kind, outcome, line in page.document.unrendered:
            places[kind, outcome].append((page.file, line))
    for (kind, outcome), found in places.items():
        count = f"{len(found)} times, first here" if len(found) > 1 else "once, here"
        message = f"Harcrend does not render {kind}, which is used {count}. {outcome}"
        yield Problem(*min(found), message, Severity.WARNING)
