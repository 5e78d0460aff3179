"""The two sides of a comparison: what they are called, and which is ahead."""

from collections.abc import Sequence
from math import isclose
from typing import Literal

from rules.wording import Message, Phrase


def told_apart(weapons: Sequence[Phrase], tactics: Sequence[Phrase] = ()) -> dict[str, Phrase]:
    """By their weapons, and where those are alike by their tactics too, or else by a number."""
    names = weapons
    if weapons[0] == weapons[1]:
        marks = tactics if tactics and tactics[0] != tactics[1] else ("1", "2")
        names = [Message("filling.marked", name=weapons[0], mark=mark) for mark in marks]
    return {"first": names[0], "second": names[1]}


def greater(first: float, second: float) -> Literal["first", "second", "tie"]:
    if isclose(first, second):
        return "tie"
    return "first" if first > second else "second"
