"""Where the rules are that the core refers to as `<game>.<anchor>`."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from harcrend.link.pages import Page, PageTree, Target
from harcrend.problems import Problem, Severity

# These repeat the rules, and may repeat their anchors.
_NOT_RULES = ("glossary", "screen")


class _Definition(NamedTuple):
    ref: str
    page: Page
    anchor: str = ""
    line: int = 0
    explicit: bool = True  # A heading with no `{#anchor}` is not.


class RuleRefs:
    """For one language. A calculator's own page is `calculator:<name>`.

    A game's first page with its fight is `fight:<game>`, and so is `characters:<game>`.
    """

    def __init__(self, tree: PageTree) -> None:
        self.targets: dict[str, Target] = {}
        self._files: dict[str, str] = {}
        pages = list(tree.pages[""].walk())
        for page in pages:
            for embed in page.embeds("fight", "characters"):
                self.targets.setdefault(f"{embed.kind}:{embed.name}", Target(page.url))
        defined = [each for page in pages for each in _definitions(page)]
        self._automatic = [each for each in defined if not each.explicit]
        self.problems = list(self._add(each for each in defined if each.explicit))

    def add_automatic(self, cited: Collection[str]) -> list[Problem]:
        """Headings with no `{#anchor}` count only where cited, as every phone loads the list."""
        wanted = set(cited) - self.targets.keys()
        return list(self._add(each for each in self._automatic if each.ref in wanted))

    def automatic(self) -> set[str]:
        return {each.ref for each in self._automatic}

    def _add(self, definitions: Iterable[_Definition]) -> Iterator[Problem]:
        for ref, page, anchor, line, _ in definitions:
            self.targets.setdefault(ref, Target(page.url, anchor))
            if self._files.setdefault(ref, page.file) != page.file:
                message = (
                    f"'#{anchor}' is also in {self._files[ref]}, so links to '{ref}' from "
                    "calculators could mean either. Keep it in one page of the game."
                )
                yield Problem(page.file, line, message, Severity.WARNING)


def _definitions(page: Page) -> Iterator[_Definition]:
    if page.calculator:
        yield _Definition(f"calculator:{page.calculator}", page)
    if page.calculator or page.kind in _NOT_RULES:
        return
    for each in (page.document.title, *page.document.headings) if page.game else ():
        if each:
            ref = f"{page.game}.{each.anchor}"
            yield _Definition(ref, page, each.anchor, each.line, each.explicit)
    for embed in page.embeds("ruling"):
        game, _, name = embed.name.partition(".")
        if f"ruling-{name}" in page.anchors:
            yield _Definition(f"{game}.ruling-{name}", page, f"ruling-{name}", embed.line)
