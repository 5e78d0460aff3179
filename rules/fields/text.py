"""Fields that are typed with letters: names and dice."""

from typing import Unpack

from rules.dice.notation import Dice, parse_dice
from rules.errors import BadValueError
from rules.fields.base import Field, Looks
from rules.game_rules import GameRules
from rules.wording import Message


class Text(Field[str]):
    """A short text such as a name, kept as typed."""

    control = "text"
    default = ""
    longest = 100

    def parse(self, raw: object, rules: GameRules | None) -> str:
        text = _text(raw).strip()
        if len(text) > self.longest:
            raise BadValueError(Message("core.error.too_long", longest=self.longest))
        return text


class LongText(Text):
    """Several lines, such as notes."""

    control = "lines"

    def __init__(self, longest: int, **looks: Unpack[Looks]) -> None:
        super().__init__(**looks)
        self.longest = longest


class DiceField(Field[Dice | None]):
    """Dice notation such as 2k6+1, or None where it is left out.

    `plain` dice are only added up, as a weapon's are: none is kept, counted or multiplied.
    """

    control = "dice"
    default = None

    def __init__(self, *, plain: bool = False, **looks: Unpack[Looks]) -> None:
        super().__init__(**looks)
        self.plain = plain

    def parse(self, raw: object, rules: GameRules | None) -> Dice:
        dice = parse_dice(_text(raw))
        if self.plain and not dice.is_plain:
            raise BadValueError(Message("core.error.not_plain"))
        return dice


def _text(raw: object) -> str:
    if isinstance(raw, bool) or not isinstance(raw, str | int):
        raise BadValueError(Message("core.error.not_text"))
    return str(raw)
