"""The places in a calculator that a character can fill."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from rules.wording import Phrase

# Inputs by their dotted paths. A preset stands before what it would fill.
Figures: TypeAlias = Mapping[str, object]


class Slot(NamedTuple):
    """A lead takes a character on to the slot of the same `name` in the next calculator."""

    name: str
    # Takes a fighter, the rules, and a weapon's id for each of the `choices`. It gives the same
    # inputs for everyone, so that nothing of the last character stays, or raises `InputError`.
    figures: Callable[..., Figures]
    # Takes a fighter and the rules. It names the weapons that suit by id, the one in hand first.
    arms: Callable[..., Mapping[str, Phrase]] | None = None
    choices: int = 1
    # The list in which each character is a row, if the slot takes many.
    rows: str | None = None
    # The figures that are only a start, and may be changed without the "edited" mark.
    loose: tuple[str, ...] = ()
    # Other inputs that are cleared when another character is picked.
    circumstances: tuple[str, ...] = ()
    # The figures that one hit leaves to the next.
    points: tuple[str, ...] = ()
    # If these were edited, the edits are passed to the next calculator. None is all of them.
    decisive: tuple[str, ...] | None = ("weapon",)
    # An event of the fight that deals the calculator's blow. After the fighter, it takes
    # the calculator's checked inputs and its outputs.
    wound: Callable[..., object] | None = None


# By a calculator's name within its game.
Slots: TypeAlias = Mapping[str, Sequence[Slot]]


def under(group: str, figures: Figures) -> Figures:
    return {f"{group}.{name}": value for name, value in figures.items()}
