"""The dice of a site's own calculator. They are inputs, so the same request has the same answer."""

from collections.abc import Mapping
from typing import Unpack

from rules.dice.faces import asked_for, one_die, read_faces, roll_faces
from rules.dice.notation import MOST_SIDES, Dice, parse_dice
from rules.dice.odds import odds_of
from rules.dice.roller import MissingRoll, TypedRoller
from rules.dice.rolling import Generator
from rules.errors import BadValueError, InputError
from rules.fields import Field, Inputs, Roll
from rules.fields.base import Looks
from rules.game_rules import GameRules
from rules.result import Awaited, Result, RollBox, awaited_die
from rules.wording import Message, Phrase

# `read_faces` says what the dice can show, so this only keeps out the absurd.
_ANY_ROLL = Roll(lowest=-(10**7), highest=10**7)
_MOST_TYPED = 1000

TypedRolls = list[int | None] | dict[str, int | None]


class DiceRoll(Roll):
    """What some dice came to, or None: `DiceRoll("2d6")`."""

    def __init__(self, notation: str, **looks: Unpack[Looks]) -> None:
        self.dice = parse_dice(notation)
        if self.dice.bonus:
            raise ValueError("a DiceRoll is what the dice show; add the bonus in the function")
        self.odds = odds_of(self.dice)
        # Wide enough for any one face too. `read_faces` says what the dice can show.
        highest = max(self.odds.highest, MOST_SIDES)
        super().__init__(lowest=min(self.odds.lowest, 0), highest=highest, **looks)


class AskedRolls(Field[TypedRolls]):
    """The rolls behind a function's `dice`, in order or by name. See `TypedRoller`."""

    control = "rolls"
    role = "blow"

    def left_out(self, rules: GameRules | None) -> TypedRolls:
        return {}

    def parse(self, raw: object, rules: GameRules | None) -> TypedRolls:
        if not isinstance(raw, list | Mapping):
            raise BadValueError(Message("core.error.not_a_list"))
        if len(raw) > _MOST_TYPED:
            raise BadValueError(Message("core.error.too_many_rows", most=_MOST_TYPED))
        rolls: dict[str, int | None] = {}
        for name, typed in raw.items() if isinstance(raw, Mapping) else enumerate(raw):
            try:
                rolls[str(name)] = _ANY_ROLL.read(typed, rules)
            except BadValueError as error:
                raise InputError(str(name), error.message) from error
        return list(rolls.values()) if raw and isinstance(raw, list) else rolls


def asked_of(dice: TypedRoller, missing: MissingRoll | None) -> Result:
    """What the form says of the rolls that a function has reached."""
    boxes = [
        RollBox(path, label or Message("core.house.roll"), _can_be_negative(each))
        for path, each, label in dice.asked
    ]
    captions = {path: asked_for(each) for path, each, _ in dice.asked}
    awaits = []
    if missing and missing.begun:
        awaits = awaited_die(missing.begun, boxes[-1].path, missing.label)
    elif missing:
        key = "core.house.roll_for" if missing.label else "core.house.roll_now"
        text = Message(key, dice=missing.dice.without_bonus().phrase(), label=missing.label)
        awaits = [Awaited(boxes[-1].path, text)]
    return Result({}, awaits=awaits, dice=captions, boxes=boxes)


def _can_be_negative(dice: Dice) -> bool:
    return any(throw.is_fate or throw.number < 0 for throw in dice.throws())


def read_rolls(
    fields: Mapping[str, Field[object]], values: Mapping[str, object]
) -> tuple[dict[str, int | None], Result]:
    """Each `DiceRoll`'s total, None until its last die is in; and what the form says of them."""
    totals: dict[str, int | None] = {}
    awaits: list[Awaited] = []
    dice: dict[str, Phrase] = {}
    for name, field in fields.items():
        if isinstance(field, DiceRoll):
            dice[name] = asked_for(field.dice)
            if isinstance(typed := values[name], int):
                reading = read_faces(typed, field.dice, path=name)
                totals[name] = None if reading.next_die else reading.total
                awaits += awaited_die(reading, name)
    return totals, Result({}, awaits=awaits, dice=dice)


def can_roll(field: Field[object]) -> bool:
    is_one_die = isinstance(field, Roll) and bool(field.sides)
    return is_one_die or isinstance(field, DiceRoll | AskedRolls)


def roll_fields(inputs: Inputs, rules: GameRules | None, generator: Generator) -> dict[str, int]:
    """Each roll that is a field of its own. What was typed stays."""
    rolled: dict[str, int] = {}
    for name, field in inputs.fields.items():
        if isinstance(field, DiceRoll):
            typed = getattr(inputs, name)
            rolled[name] = roll_faces(field.dice, generator, typed=typed, path=name)
        elif isinstance(field, Roll) and (sides := field.die(rules)):
            rerolls = None if field.explodes else 0
            typed = getattr(inputs, name)
            rolled[name] = roll_faces(one_die(sides), generator, rerolls=rerolls, typed=typed)
    return rolled
