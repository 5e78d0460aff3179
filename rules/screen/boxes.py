"""The boxes on the screen that take real rolls, and whose roll each one holds."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeAlias

from rules.dice.faces import Reading, read_faces
from rules.dice.notation import HIGHEST_DICE_TOTAL, Dice
from rules.errors import BadValueError, Fault, InputError
from rules.fields import Roll
from rules.wording import Phrase

# What is typed, by the key of its box. Dice that were given one by one are joined: "6+3".
Typed: TypeAlias = Mapping[str, str]

_ANY_ROLL = Roll(lowest=-HIGHEST_DICE_TOTAL, highest=HIGHEST_DICE_TOTAL)


class Entry(NamedTuple):
    """A box for what real dice show, with no bonus. Left empty, the phone rolls.

    A top face is rolled again and added up to `rerolls` times; None is no limit.
    """

    name: str
    label: Phrase
    dice: Dice
    rerolls: int | None = 0


class Box(NamedTuple):
    """An entry on one occasion: a turn, or a fighter's row in a round. `owner` names a row's."""

    entry: Entry
    occasion: str
    owner: str | None = None

    @property
    def key(self) -> str:
        """No other roll of the fight has it, so what is typed never passes to another."""
        return f"{self.occasion}/{self.entry.name}:{self.entry.dice.without_bonus().written()}"

    def faces(self, text: str) -> int | None:
        """The dice in a text, or None if it is empty."""
        try:
            return _ANY_ROLL.read([text], None) if text.strip() else None
        except BadValueError as error:
            raise InputError(self.entry.name, error.message) from error

    def lacks_a_die(self, text: str) -> bool:
        faces = self.faces(text)
        return faces is not None and reading(self.entry, faces).next_die is not None

    def kept(self, typed: Typed) -> tuple[str, Reading] | None:
        """The dice that stand before the box while it asks for the next one, such as "6+"."""
        before, plus, _ = typed.get(self.key, "").rpartition("+")
        try:
            faces = self.faces(before) if self.lacks_a_die(before) else None
        except InputError:
            return None
        return None if faces is None else (before + plus, reading(self.entry, faces))


def reading(entry: Entry, faces: int) -> Reading:
    return read_faces(faces, entry.dice, rerolls=entry.rerolls, path=entry.name)


def occasion_of(key: str) -> str:
    return key.rpartition("/")[0]


def asked_on(boxes: Iterable[Box], typed: Typed) -> dict[str, str]:
    """The rolls whose last die calls for another, each with a place for it: "6" becomes "6+".

    A place that is left empty is the phone's to fill, as an empty box is.
    Raises for all that the dice cannot show.
    """
    unfinished: dict[str, str] = {}
    faults: list[Fault] = []
    for box in boxes:
        text = typed.get(box.key, "").strip()
        try:
            if box.lacks_a_die(text) and not text.endswith("+"):
                unfinished[box.key] = f"{text}+"
        except InputError as error:
            faults += error.faults
    if faults:
        raise InputError(*faults[0], others=faults[1:])
    return unfinished
