"""Reads a random table: which die it takes, and which totals each row stands for."""

import json
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from harcrend.reference.dice import dice_in, dice_json, read_dice
from rules.dice.notation import Dice, parse_dice
from rules.dice.odds import odds_of
from rules.keyboard import plain

# The ends of "3 or less" and "12+", which a roll with modifiers may reach.
_LEAST, _MOST = -9999, 9999
_NUMBER = r"([-+]?\d{1,6})\.?"
_RANGE = re.compile(rf"{_NUMBER}(?: ?(?:-+|to|\.\.+|…) ?{_NUMBER})?")
# With # for the number.
_OPEN_ENDED: dict[str, Callable[[int], tuple[int, int]]] = {
    r"(?:>=|≥) ?#|# ?(?:\+|-t[óő]l)": lambda n: (n, _MOST),
    r"# ?(?:or|and) (?:more|higher|above|up)|# ?vagy (?:több|nagyobb)": lambda n: (n, _MOST),
    r"(?:>|over|above) ?#|# (?:felett|fölött)": lambda n: (n + 1, _MOST),
    r"(?:<=|≤|up to) ?#|# ?(?:-|-ig)": lambda n: (_LEAST, n),
    r"# ?(?:or|and) (?:less|lower|below)|# ?vagy (?:kevesebb|kisebb)": lambda n: (_LEAST, n),
    r"(?:<|under|below) ?#|# alatt": lambda n: (_LEAST, n - 1),
}
_LISTED = re.compile(r" ?[,;/] ?| (?:or|vagy) (?=\d)")
_ROLL_HEADING = re.compile(
    r"(?:die |dice |% ?)?roll(?: result)?|die|dice|d?%"
    r"|kocka|dobott \w+|(?:kocka|% ?)?dobás(?: eredménye)?"
)
_USUAL_DICE = ("d4", "d6", "d8", "d10", "d12", "d20", "d100", "2d6", "3d6", "d66")

Totals = list[tuple[int, int]]  # Each is a lowest and a highest.
Place = tuple[int, int]  # A row and a column.


class RandomTable(NamedTuple):
    die: str  # As it is written.
    dice: str  # As JSON.
    totals: dict[Place, str]  # As JSON, for each cell that names some.
    faults: list[str]


def random_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> RandomTable | None:
    """None for any other table. One that is set in two halves repeats its first heading."""
    if len(headings) < 2 or len(rows) < 2:
        return None
    named = dice_in(headings[0])
    if len(named) > 1 or not (named or _ROLL_HEADING.fullmatch(plain(headings[0]))):
        return None
    written = {
        (row, column): cells[column]
        for row, cells in enumerate(rows)
        for column, heading in enumerate(headings[: len(cells)])
        if heading == headings[0] and cells[column]
    }
    read = {place: totals for place, text in written.items() if (totals := _totals(text))}
    if 2 * len(read) <= len(written):
        return None
    for die in named or _USUAL_DICE:
        if not (dice := _dice(die, read.values())):
            continue
        possible = _possible(dice)
        cells = _with_zero_as_top(read, possible)
        faults = list(_faults(die, dice, cells.values()))
        # A die that the heading does not name must fit exactly.
        if named or (not faults and _ends_within(possible, cells.values())):
            as_json = {place: json.dumps(each).replace(" ", "") for place, each in cells.items()}
            return RandomTable(die, dice_json(dice), as_json, faults)
    return None


def _totals(text: str) -> Totals:
    """Empty if the text is anything but numbers and ranges."""
    parts = _LISTED.split(plain(text).rstrip("*†%"))
    totals = list(filter(None, map(_range, parts)))
    return totals if len(totals) == len(parts) else []


def _range(text: str) -> tuple[int, int] | None:
    if found := _RANGE.fullmatch(text):
        return int(found[1]), int(found[2] or found[1])
    for wording, range_from in _OPEN_ENDED.items():
        if found := re.fullmatch(wording.replace("#", _NUMBER), text):
            return range_from(int(found[1] or found[2]))
    return None


def _dice(die: str, cells: Iterable[Totals]) -> Dice | None:
    """A d66 table that starts at 1 does mean 66 sides."""
    if plain(die)[-3:] in ("d66", "k66", "w66") and any(each[0][0] == 1 for each in cells):
        return parse_dice("d66")
    return read_dice(die)


@lru_cache(maxsize=64)
def _possible(dice: Dice) -> tuple[int, ...]:
    return tuple(sorted(total for total, _ in odds_of(dice).chances()))


def _with_zero_as_top(cells: dict[Place, Totals], possible: Sequence[int]) -> dict[Place, Totals]:
    """A d10 shows 10 as 0, and a d100 shows 100 as 00. A row with either stands for both."""
    top = possible[-1]
    if possible[0] != 1 or top not in (10, 100, 1000):
        return cells
    cells = {
        place: [(low, top if high == 0 < low else high) for low, high in totals]
        for place, totals in cells.items()
    }
    zero, highest = (
        [place for place, totals in cells.items() if any(a <= total <= b for a, b in totals)]
        for total in (0, top)
    )
    if zero and highest:  # The table tells them apart, as it allows for modifiers.
        return cells
    return cells | {place: [*cells[place], (0, 0), (top, top)] for place in zero + highest}


def _ends_within(possible: Sequence[int], cells: Iterable[Totals]) -> bool:
    """An open end fits many dice: "6-", "7-9" and "10+" are for 2d6, though a d10 has them too."""
    return {end for totals in cells for each in totals for end in each} <= {*possible, 0}


def _faults(die: str, dice: Dice, cells: Iterable[Totals]) -> Iterator[str]:
    possible = _possible(dice)
    rows = Counter[int]()
    for totals in cells:
        spans = (slice(bisect_left(possible, a), bisect_right(possible, b)) for a, b in totals)
        rows.update({total for span in spans for total in possible[span]})
    if any(pool.explodes for pool in dice.pools):  # No table can list all their totals.
        possible = tuple(total for total in possible if total <= max(rows, default=total))
    if gaps := [total for total in possible if not rows[total]]:
        yield f"This {die} table has a gap: no row is for {_in_runs(gaps)}."
    if overlaps := [total for total in possible if rows[total] > 1]:
        yield f"This {die} table's rows overlap: more than one is for {_in_runs(overlaps)}."


def _in_runs(totals: Sequence[int]) -> str:
    """Such as "1–3, 7"."""
    runs = groupby(enumerate(totals), lambda each: each[1] - each[0])
    ends = ([total for _, total in run] for _, run in runs)
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else f"{run[0]}" for run in ends)
