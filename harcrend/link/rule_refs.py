"""Where the rules are that the core refers to as `<game>.<anchor>`."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from harcrend.link.pages import Page, PageTree, Target
from harcrend.problems import Severity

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

    def __init__(self, tree: PageTree, cited: Collection[str]) -> None:
        """Headings with no `{#anchor}` count only if `cited`, as every phone loads the list."""
        self.targets: dict[str, Target] = {}
        pages = list(tree.pages[""].walk())
        for page in pages:
            for embed in page.embeds("fight", "characters"):
                self.targets.setdefault(f"{embed.kind}:{embed.name}", Target(page.url))
        defined = [each for page in pages for each in _definitions(page)]
        self.explicit = {*self.targets, *(each.ref for each in defined if each.explicit)}
        self.automatic = {each.ref for each in defined} - self.explicit
        files: dict[str, str] = {}
        for ref, page, anchor, line, is_explicit in defined:
            if is_explicit or (ref in cited and ref in self.automatic):
                self.targets.setdefault(ref, Target(page.url, anchor))
                if files.setdefault(ref, page.file) != page.file:
                    message = (
                        f"'#{anchor}' is also in {files[ref]}, so links to '{ref}' from "
                        "calculators could mean either. Keep it in one page of the game."
                    )
                    page.report(message, line, Severity.WARNING)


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
