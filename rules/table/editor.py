"""The forms that enter, change and level up a character. Each game gives an `Editor`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, get_args

from rules.errors import InputError
from rules.fields import Choice, Inputs, LongText, OptionalInteger, Rows, Text
from rules.game_rules import GameRules, RulesT
from rules.records.codec import LONGEST_TEXT
from rules.records.copying import replace
from rules.screen.forms import Values
from rules.table.person import Counter, Entered, Fighter, Sheet, SheetT, Side, with_ids
from rules.wording import Message, Phrase

WHEN_BARE = {"entry": ("bare",)}
WHEN_ARMED = {"entry": ("armed",)}
WHEN_TOTALS = {"entry": ("bare", "armed")}
WHEN_PARTS = {"entry": ("parts",)}

MOST_COUNTERS = 12
_HIGHEST_COUNT = 999_999


class FighterInputs(Inputs):
    """The start of every form for a sheet."""

    name = Text()
    side = Choice(get_args(Side), labels="fight.side")


class EntryInputs(FighterInputs):
    """The start of a character's form: who it is, and how their figures are given."""

    entry = Choice(get_args(Entered), labels="characters.entry")


class CounterInputs(Inputs):
    name = Text()
    most = OptionalInteger(0, _HIGHEST_COUNT)
    now = OptionalInteger(0, _HIGHEST_COUNT)


class OwnInputs(Inputs):
    """The end of a character's form: what no rule reads."""

    counters = Rows(CounterInputs, most=MOST_COUNTERS, fold="counters")
    notes = LongText(LONGEST_TEXT, fold="notes")


@dataclass(frozen=True, kw_only=True)
class Editor(Generic[SheetT, RulesT]):
    """The functions that take a form's values get them as typed, and raise `InputError`."""

    form: type[OwnInputs]
    # What the form opens with: for a new character, and for a sheet.
    blank: Values
    values: Callable[[SheetT, RulesT], Values]
    # The first sheet is None for a new character. Counters and notes are not the game's job.
    edited: Callable[[SheetT | None, Values, RulesT], SheetT]
    # What the form says of its outcome while it is filled in.
    remarks: Callable[[SheetT, RulesT], Sequence[Phrase]]

    level_form: type[Inputs] | None = None
    level_values: Callable[[SheetT, RulesT], Values] = lambda sheet, rules: {}
    levelled: Callable[[SheetT, Values, RulesT], SheetT] = lambda sheet, values, rules: sheet
    # What a level allows and would cost. Shown from the start, even beside a refusal.
    level_remarks: Callable[[SheetT, Values, RulesT], Sequence[Phrase]] = lambda *_: ()

    # The calculators whose labels the forms borrow.
    worded_like: Sequence[str] = ()


def own_values(fighter: Fighter) -> Values:
    """What `OwnInputs` opens with. A full counter's box is empty, so it follows its maximum."""
    counters = [
        {
            "name": each.name,
            "most": each.most,
            "now": None if fighter.left_of(each) == each.most else fighter.left_of(each),
        }
        for each in fighter.sheet.counters
    ]
    return {"counters": counters, "notes": fighter.sheet.notes}


def with_own_values(fighter: Fighter, sheet: Sheet, values: Values, rules: GameRules) -> Fighter:
    """With the edited `sheet`, and the form's counters and notes. An empty row is no counter."""
    inputs = OwnInputs({name: values.get(name) for name in OwnInputs.fields}, rules)
    for place, row in enumerate(inputs.counters):
        if not row.name and (row.most, row.now) != (None, None):
            raise InputError(f"counters.{place}.name", Message("characters.error.no_name"))
    rows = [row for row in inputs.counters if row.name]
    typed = [Counter(name=row.name, most=row.most) for row in rows]
    counters = with_ids(typed, fighter.sheet.counters)
    fighter = replace(fighter, sheet=replace(sheet, counters=counters, notes=inputs.notes))
    for counter, row in zip(counters, rows, strict=True):
        fighter = fighter.with_left(counter, (row.most or 0) if row.now is None else row.now)
    return fighter
