"""A form's k10s and their rádobás: which are not final, and how the phone finishes them."""

from collections.abc import Sequence

from rules.calculator import rolls_in
from rules.dice.faces import one_die, roll_faces
from rules.dice.rolling import Generator
from rules.fields import Inputs
from rules.magus.numbers import K10
from rules.magus.reroll import k10_rerolls, read_k10
from rules.magus.tables import Rules
from rules.result import Awaited, awaited_die
from rules.wording import Phrase


def finish_k10s(inputs: Inputs, rules: Rules, generator: Generator) -> dict[str, int]:
    """The `roll` of a calculator with k10s: those that are missing or end on a ten, to the end."""
    rerolls = k10_rerolls(rules)
    return {
        path: roll_faces(one_die(K10), generator, rerolls=rerolls, typed=typed, path=path)
        for path, _, typed in rolls_in(inputs)
        if typed is None or read_k10(typed, rules, path).next_die
    }


def awaited_k10s(inputs: Inputs, names: Sequence[Phrase], rules: Rules) -> list[Awaited]:
    """The rádobás that the typed k10s still lack. `names` are their rollers'."""
    awaits = []
    for name, (path, _, typed) in zip(names, rolls_in(inputs), strict=True):
        if typed is not None:
            awaits += awaited_die(read_k10(typed, rules, path), path, name)
    return awaits
