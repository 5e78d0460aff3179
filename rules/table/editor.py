"""The forms that enter, change and level up a character. Each game gives an `Editor`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, get_args

from rules.errors import InputError
from rules.fields import Choice, Inputs, LongText, OptionalInteger, Rows, Text
from rules.game_rules import RulesT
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


class CounterInputs(Inputs):
    name = Text()
    most = OptionalInteger(0, _HIGHEST_COUNT)
    now = OptionalInteger(0, _HIGHEST_COUNT)


class FighterInputs(Inputs):
    """The start of every form for a sheet. The table reads the counters, and a game the rest."""

    counters = Rows(CounterInputs, most=MOST_COUNTERS, fold="counters")
    name = Text()
    side = Choice(get_args(Side), labels="fight.side")


class EntryInputs(FighterInputs):
    """The start of a character's form: who it is, and how their figures are given."""

    entry = Choice(get_args(Entered), labels="characters.entry")


class OwnInputs(Inputs):
    """The end of a character's form: what no rule reads."""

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
    remarks: Callable[[SheetT, RulesT], Sequence[Phrase]] = lambda sheet, rules: ()
    # With the figures that the site's tables now give its weapons, armour and class.
    from_tables: Callable[[SheetT, RulesT], SheetT] = lambda sheet, rules: sheet

    level_form: type[Inputs] | None = None
    level_values: Callable[[SheetT, RulesT], Values] = lambda sheet, rules: {}
    levelled: Callable[[SheetT, Values, RulesT], SheetT] = lambda sheet, values, rules: sheet
    # What a level allows and would cost. Shown from the start, even beside a refusal.
    level_remarks: Callable[[SheetT, Values, RulesT], Sequence[Phrase]] = lambda *_: ()

    # The calculators whose labels the forms borrow.
    worded_like: Sequence[str] = ()


def counter_values(fighter: Fighter) -> Values:
    """What a sheet's form opens with. A full counter's box is empty, so it follows its maximum."""
    counters = [
        {
            "name": each.name,
            "most": each.most,
            "now": None if fighter.left_of(each) == each.most else fighter.left_of(each),
        }
        for each in fighter.sheet.counters
    ]
    return {"counters": counters}


def with_counters(before: Fighter, sheet: Sheet, values: Values) -> Fighter:
    """With the edited `sheet`, and the form's counters. An empty row is no counter."""
    inputs = FighterInputs({"counters": values.get("counters")})
    for place, row in enumerate(inputs.counters):
        if not row.name and (row.most, row.now) != (None, None):
            raise InputError(f"counters.{place}.name", Message("characters.error.no_name"))
    rows = [row for row in inputs.counters if row.name]
    typed = [Counter(name=row.name, most=row.most) for row in rows]
    sheet = replace(sheet, counters=with_ids(typed, before.sheet.counters))
    for path, used in sheet.usables().items():
        if used.counter and not sheet.counter_named(used.counter):
            raise InputError(path, Message("fight.counter.unknown", counter=used.counter))
    fighter = replace(before, sheet=sheet)
    for counter, row in zip(sheet.counters, rows, strict=True):
        fighter = fighter.with_left(counter, (row.most or 0) if row.now is None else row.now)
    return fighter
