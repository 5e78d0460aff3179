"""What `parts/list.html` receives of a list."""

from collections import defaultdict
from math import inf
from typing import NamedTuple

from harcrend.link.lists import YES, Listing
from harcrend.parse.anchors import folded
from harcrend.reference.ranks import rank

_MOST_CHIPS = 40
_LONGEST_CHIP = 40
_SHORT_TEXT = 6  # A column of no more characters is set narrow.


class Chips(NamedTuple):
    column: int
    heading: str
    values: list[str]


def list_context(listing: Listing) -> dict[str, object]:
    short = {
        column + 1
        for column, heading in enumerate(listing.headings)
        if len(heading) <= _SHORT_TEXT
        and all(len(", ".join(row.facts[column].values)) <= _SHORT_TEXT for row in listing.rows)
    }
    return {"listing": listing, "chips": _chips(listing), "short": short, "rank": rank, "yes": YES}


def _chips(listing: Listing) -> list[Chips]:
    """For each column whose values are few and short enough to choose among."""
    groups = []
    for column, heading in enumerate(listing.headings):
        # "Wizard" and "wizard" are one chip.
        uses = defaultdict(list)
        for row in listing.rows:
            for value in row.facts[column].values:
                uses[value.lower()].append(value)
        values = [spellings[0] for spellings in uses.values()]
        tells_apart = any(len(spellings) < len(listing.rows) for spellings in uses.values())
        if tells_apart and len(values) <= _MOST_CHIPS and max(map(len, values)) <= _LONGEST_CHIP:
            values.sort(key=lambda value: (float(rank(value) or inf), folded(value)))
            groups.append(Chips(column + 1, heading, values))
    return groups
