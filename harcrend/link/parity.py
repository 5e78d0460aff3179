"""The languages of a site must have the same pages, anchors, tables, calculators and rulings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations

from harcrend.link.pages import Page, PageTree
from harcrend.problems import Problem, Severity


def differences(trees: Sequence[PageTree]) -> Iterator[Problem]:
    for tree, other in permutations(trees, 2):
        for route, page in tree.pages.items():
            if page.file:
                for line, message in _lacking(page, other.pages.get(route), other.language):
                    yield Problem(page.file, line, message, Severity.LOOSE_END)


def _lacking(page: Page, twin: Page | None, language: str) -> Iterator[tuple[int | None, str]]:
    if twin is None or not twin.file:
        yield None, f"This page is missing in '{language}'. Add it there, under the same name."
        return
    ours, theirs = page.document, twin.document
    if not theirs.readable:
        return
    advice = f"is missing in {twin.file}. Add it there, or remove it here."
    for heading in (ours.title, *ours.headings):
        if heading and heading.explicit and heading.anchor not in theirs.anchors:
            yield heading.line, f"The anchor '#{heading.anchor}' {advice}"
    unmatched = Counter((embed.kind, embed.name) for embed in theirs.embeds)
    for embed in ours.embeds:
        unmatched[embed.kind, embed.name] -= 1
        if unmatched[embed.kind, embed.name] < 0:
            yield embed.line, f"'{embed}' {advice}"
    if ours.tables > theirs.tables:
        yield None, f"One of its {ours.tables} tables {advice}"
