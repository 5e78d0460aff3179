"""Names each kind of syntax that the published pages use, and Harcrend does not render."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from harcrend.link.pages import Page
from harcrend.problems import Problem, Severity


def unrendered_kinds(pages: Iterable[Page]) -> Iterator[Problem]:
    places = defaultdict(list)
    for page in pages:
        for kind, outcome, line in page.document.unrendered:
            places[kind, outcome].append((page.file, line))
    for (kind, outcome), found in places.items():
        count = f"{len(found)} times, first here" if found[1:] else "once, here"
        message = f"Harcrend does not render {kind}, which is used {count}. {outcome}"
        yield Problem(*min(found), message, Severity.WARNING)
