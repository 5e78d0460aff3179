"""The dice of a site's own calculator. They are inputs, so the same request has the same answer."""

from collections import Counter
from collections.abc import Mapping
from typing import TypeAlias, Unpack

from rules.dice.faces import asked_for, one_die, read_faces, roll_faces
from rules.dice.notation import MOST_SIDES, Dice, parse_dice
from rules.dice.odds import odds_of
from rules.dice.roller import MissingRoll, Roller
from rules.dice.rolling import Generator
from rules.errors import BadValueError, InputError
from rules.fields import Field, Roll
from rules.fields.base import Looks
from rules.game_rules import GameRules
from rules.result import Awaited, RollBox, awaited_die
from rules.wording import Message, Phrase

# In the function's order, or by names such as "Attack 1d20" and "2d6 (2)". A name keeps a roll
# with its dice when another input changes what is rolled before it.
TypedRolls: TypeAlias = list[int | None] | dict[str, int | None]

# `read_faces` says what the dice can show, so this only keeps out the absurd.
_ANY_ROLL = Roll(lowest=-(10**7), highest=10**7)
_MOST_TYPED = 1000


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
    """The rolls behind a function's `dice`."""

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


class FormDice(Roller):
    """The real dice in a form's boxes. With a `phone`, it makes the rolls that they lack.

    It gathers what the form says of the rolls that it has met. `rolled` has them by path.
    """

    def __init__(self, typed: TypedRolls, phone: Generator | None = None) -> None:
        super().__init__()
        self._typed, self._phone = typed, phone
        self._names: Counter[str] = Counter()
        self.totals: list[int] = []
        self.rolled: dict[str, int] = {}
        self.awaits: list[Awaited] = []
        self.boxes: list[RollBox] = []
        self.captions: dict[str, Phrase] = {}

    def of_field(self, field: Roll, typed: int | None, rules: GameRules | None) -> int | None:
        """What the function gets for a roll that is a parameter of its own."""
        if isinstance(field, DiceRoll):
            return self._read(field.name, field.dice, typed)
        if self._phone and (sides := field.die(rules)):
            rerolls = None if field.explodes else 0
            typed = roll_faces(one_die(sides), self._phone, rerolls=rerolls, typed=typed)
            self.rolled[field.name] = typed
        return typed

    def _total(self, dice: Dice, label: Phrase) -> int:
        path, typed = self._box(dice, label)
        can_be_negative = any(pool.is_fate or pool.number < 0 for pool in dice.pools)
        self.boxes.append(RollBox(path, label or Message("core.house.roll"), can_be_negative))
        shown = self._read(path, dice, typed, label)
        if shown is not None:
            self.totals.append(shown + dice.bonus)
            return self.totals[-1]
        if typed is None:
            key = "core.house.roll_for" if label else "core.house.roll_now"
            text = Message(key, dice=dice.without_bonus().phrase(), label=label)
            self.awaits.append(Awaited(path, text))
        raise MissingRoll(len(self.totals), dice, label)

    def _box(self, dice: Dice, label: Phrase) -> tuple[str, int | None]:
        """The path of the next roll's box, and what it holds."""
        if isinstance(self._typed, list):
            index = len(self.totals)
            return f"dice.{index}", self._typed[index] if index < len(self._typed) else None
        if isinstance(label, Mapping):  # The name is the same in every language.
            label = next(iter(label.values()), "")
        words = label.key if isinstance(label, Message) else label
        name = f"{words} {dice.without_bonus().written('d')}".replace(".", " ").strip()
        self._names[name] += 1
        if self._names[name] > 1:
            name += f" ({self._names[name]})"
        return f"dice.{name}", self._typed.get(name)

    def _read(self, path: str, dice: Dice, typed: int | None, label: Phrase = "") -> int | None:
        """What the dice show, or None until the last of them is in."""
        self.captions[path] = asked_for(dice)
        if self._phone:
            typed = self.rolled[path] = roll_faces(dice, self._phone, typed=typed, path=path)
        if typed is None:
            return None
        reading = read_faces(typed, dice, path=path)
        self.awaits += awaited_die(reading, path, label)
        return None if reading.next_die else reading.total
