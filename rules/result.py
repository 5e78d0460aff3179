"""What a calculator answers: outputs for programs, and an explanation for people."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Literal, NamedTuple, cast

from rules.dice.faces import Reading, one_die
from rules.pictures import Picture, Tone
from rules.wording import Message, Phrase


class Step(NamedTuple):
    """A term of a sum. `rule` is a reference: `<game>.<anchor>`."""

    label: Phrase
    value: int | float
    rule: str | None = None


class Sum(NamedTuple):
    """Terms that add up. Write a doubling or a cap as the amount that it adds or takes."""

    label: Phrase
    steps: Sequence[Step]

    @property
    def total(self) -> int:
        # Typed for the core, which asks this only where the terms are whole.
        return cast(int, sum(step.value for step in self.steps))


class Line(NamedTuple):
    """A few words of table talk, and the output that they show, if any."""

    text: Phrase
    output: str | None = None
    tone: Tone = "neutral"


class Note(NamedTuple):
    text: Phrase
    rule: str | None = None


class Lead(NamedTuple):
    """A way on to another calculator, with some of its inputs filled in."""

    label: Phrase
    calculator: str
    inputs: Mapping[str, object]


class Carry(NamedTuple):
    """A way on within the same calculator, such as to the next hit or the next round.

    The form clears the fields of the blow or round that it `ends`, and sets `inputs` by their
    paths. A blow also ends when the next one arrives, but a round only by this button.
    """

    label: Phrase
    inputs: Mapping[str, object]
    ends: Literal["blow", "round"] = "blow"


class Awaited(NamedTuple):
    """An input without which the answer is not final. `die` is the sides of a die to be rolled."""

    path: str
    text: Phrase
    die: int | None = None


def awaited_die(reading: Reading, path: str = "roll", who: Phrase = "") -> list[Awaited]:
    """The die that a roll still lacks, if any. `who` names its roller, where there are several."""
    if reading.next_die is None:
        return []
    key = "core.roll.again" if reading.is_reroll else "core.roll.next"
    text = Message(key, die=one_die(reading.next_die).phrase())
    named = Message("core.roll.whose", who=who, text=text) if who else text
    return [Awaited(path, named, reading.next_die)]


class RollBox(NamedTuple):
    """A box that the form adds for a roll. `is_signed` gives it a key for the minus."""

    path: str
    label: Phrase
    is_signed: bool


class Result(NamedTuple):
    """`headline` stays in view: up to three short lines, the first of them largest.

    Under it come `facts` and the first of `pictures`; histograms and the rest follow the inputs.
    `rulings` names those that this very result rests on, each as `<game>.<ruling>`.
    A result that `awaits` anything is not final, and says so above its headline.
    `dice` says which dice a roll's box takes, by its path, where other inputs decide that.
    `boxes` are the rolls that a function has asked its `dice` for.
    """

    outputs: Mapping[str, object] = MappingProxyType({})
    headline: Sequence[Line] = ()
    facts: Sequence[Line] = ()
    sums: Sequence[Sum] = ()
    notes: Sequence[Note] = ()
    rulings: Sequence[str] = ()
    pictures: Sequence[Picture] = ()
    leads: Sequence[Lead] = ()
    carries: Sequence[Carry] = ()
    awaits: Sequence[Awaited] = ()
    dice: Mapping[str, Phrase] = MappingProxyType({})
    boxes: Sequence[RollBox] = ()

    def plus(self, more: "Result") -> "Result":
        """Two parts of an answer as one. In each place, what `more` says comes second."""
        return Result(
            {**self.outputs, **more.outputs},
            [*self.headline, *more.headline],
            [*self.facts, *more.facts],
            [*self.sums, *more.sums],
            [*self.notes, *more.notes],
            [*self.rulings, *more.rulings],
            [*self.pictures, *more.pictures],
            [*self.leads, *more.leads],
            [*self.carries, *more.carries],
            [*self.awaits, *more.awaits],
            {**self.dice, **more.dice},
            [*self.boxes, *more.boxes],
        )
