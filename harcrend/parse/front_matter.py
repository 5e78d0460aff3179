"""What a page's metadata says to Harcrend. Other keys are ignored."""

import math

from harcrend.parse.document import FrontMatter
from harcrend.parse.metadata import Metadata
from harcrend.problems import SourceError
from harcrend.sources.comments import plain_without_comments
from harcrend.sources.secrecy import DATE, Entry, cascade_mark, says_published

_DAY_KEYS = ("publishdate", "pubdate", "published", "date")  # In Hugo's order.
_ORDER_KEYS = ("order", "nav_order", "sidebar_position")


def read_front_matter(metadata: Metadata, file: str) -> FrontMatter:
    entries = metadata.entries
    last = {entry.key: entry for entry in entries}
    redirects = [value for key, value, _ in entries if key == "redirect_to"]

    def shown(key: str) -> str:
        return _uncommented(last[key]) if key in last else ""

    orders = {key: _number(last[key].value) for key in _ORDER_KEYS if shown(key)}
    if metadata.is_fenced and orders.get("order", 0) is None:
        _, written, line = last["order"]
        raise SourceError(f"'order' must be a number, such as 30, not '{written}'.", line)
    return FrontMatter(
        title=shown("title"),
        nav=shown("nav") or shown("sidebar_label"),
        description=shown("description"),
        layout=shown("layout"),
        order=next((order for order in orders.values() if order is not None), None),
        aliases=tuple(
            filter(None, (_uncommented(each) for each in entries if each.key == "aliases"))
        ),
        entries=tuple(entries),
        redirect_to=next(iter(redirects), ""),
        redirect_from=tuple(value for key, value, _ in entries if key == "redirect_from" and value),
        cascade=cascade_mark(entries, file),
        day=next((day[0] for key in _DAY_KEYS if (day := DATE.match(shown(key)))), ""),
        published=says_published(entries),
        opts_in=says_published(entries, ["publish", "dgpublish"]),
    )


def _uncommented(entry: Entry) -> str:
    return " ".join(plain_without_comments(entry.value, entry.line).split())


def _number(written: str) -> float | None:
    try:
        number = float(written.replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return None if math.isnan(number) else number
