"""Where the rules are that the core refers to as `<game>.<anchor>`."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from harcrend.link.pages import Page, PageTree
from harcrend.link.targets import Target
from harcrend.problems import Problem, Severity

# These repeat the rules, and may repeat their anchors.
_NOT_RULES = ("glossary", "screen")


class _Definition(NamedTuple):
    ref: str
    anchor: str
    line: int


class RuleRefs:
    """For one language. A calculator's own page is `calculator:<name>`.

    A game's first page with its fight is `fight:<game>`, and so is `characters:<game>`.
    """

    def __init__(self, tree: PageTree) -> None:
        self.targets: dict[str, Target] = {}
        self.problems: list[Problem] = []
        self._files: dict[str, str] = {}
        self._pages = list(tree.pages[""].walk())
        for page in self._pages:
            for embed in page.document.embeds:
                if embed.kind in ("fight", "characters"):
                    self.targets.setdefault(f"{embed.kind}:{embed.name}", Target(page.url, ""))
            self.problems += self._add(page, _definitions(page))

    def add_automatic(self, cited: Collection[str]) -> list[Problem]:
        """Headings with no `{#anchor}` count only where cited, as every phone loads the list."""
        wanted = set(cited) - self.targets.keys()
        problems: list[Problem] = []
        for page in self._pages if wanted else ():
            headings = _headings(page, explicit=False)
            problems += self._add(page, (each for each in headings if each.ref in wanted))
        return problems

    def automatic(self) -> set[str]:
        return {each.ref for page in self._pages for each in _headings(page, explicit=False)}

    def _add(self, page: Page, definitions: Iterable[_Definition]) -> Iterator[Problem]:
        for ref, anchor, line in definitions:
            self.targets.setdefault(ref, Target(page.url, anchor))
            if self._files.setdefault(ref, page.file) != page.file:
                message = (
                    f"'#{anchor}' is also in {self._files[ref]}, so links to '{ref}' from "
                    "calculators could mean either. Keep it in one page of the game."
                )
                yield Problem(page.file, line, message, Severity.WARNING)


def _definitions(page: Page) -> Iterator[_Definition]:
    if page.kind == "calculator":
        yield _Definition(f"calculator:{page.document.embeds[0].name}", "", 0)
    elif page.kind not in _NOT_RULES:
        yield from _headings(page, explicit=True)
        for embed in page.document.embeds:
            game, _, name = embed.name.partition(".")
            if embed.kind == "ruling" and f"ruling-{name}" in page.anchors:
                yield _Definition(f"{game}.ruling-{name}", f"ruling-{name}", embed.line)


def _headings(page: Page, *, explicit: bool) -> Iterator[_Definition]:
    if page.game and page.kind not in ("calculator", *_NOT_RULES):
        for heading in (page.document.title, *page.document.headings):
            if heading and heading.explicit is explicit:
                yield _Definition(f"{page.game}.{heading.anchor}", heading.anchor, heading.line)
