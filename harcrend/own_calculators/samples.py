"""The inputs and rolls with which a site's calculator is tried. Every build makes the same ones."""

from collections.abc import Iterator, Mapping
from random import Random

from rules.fields import Choices, Field, Flag, Group, Integer, OptionalInteger, Roll
from rules.fields.choices import Listed
from rules.fields.numbers import Ranged
from rules.game_rules import GameRules
from rules.house import DiceRoll

Fields = Mapping[str, Field[object]]
Values = dict[str, object]

_ABOVE_DEFAULT = 10


class LoadedDice:
    """Half of all dice show their lowest or highest face, where the rare branches are."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def randint(self, lowest: int, highest: int, /) -> int:
        fair = self._random.randint(lowest, highest)
        return self._random.choice((lowest, highest, fair, fair))


def single_changes(fields: Fields, rules: GameRules | None) -> Iterator[Values]:
    """Each field alone, at each of its limits and options."""
    for name, field in fields.items():
        yield from ({name: value} for value in _limits(field, rules))


def random_change(fields: Fields, rules: GameRules | None, seed: int) -> Values:
    """Every field at once, at a limit or anywhere between."""
    random = Random(seed)
    return {
        name: random.choice(_limits(field, rules) + _between(field, rules, random))
        for name, field in fields.items()
    }


def foe_changes(fields: Fields, rules: GameRules | None) -> Iterator[Values]:
    """For an attack: each of the game's foes on each end of it, by paths such as `target.hp`."""
    for row in getattr(rules, "foes", {}).values():
        for who, person in _people(fields).items():
            yield {f"{who}.{name}": vars(row)[name] for name in person if name in vars(row)}


def random_people(fields: Fields, rules: GameRules | None, seed: int) -> Values:
    """For an attack. Its author cannot narrow a box, so numbers stay near their defaults."""
    boxes = {
        f"{who}.{name}": Integer(min(field.default, 1), field.default + _ABOVE_DEFAULT)
        if isinstance(field, Integer)
        else field
        for who, person in _people(fields).items()
        for name, field in person.items()
    }
    return random_change(boxes, rules, seed)


def _people(fields: Fields) -> dict[str, Fields]:
    return {who: each.inputs.fields for who, each in fields.items() if isinstance(each, Group)}


def _limits(field: Field[object], rules: GameRules | None) -> list[object]:
    if isinstance(field, DiceRoll):
        return [field.odds.lowest, field.odds.highest, None]
    if isinstance(field, Ranged):
        limits: list[object] = [field.lowest, _highest(field, rules)]
        if field.lowest < 0 < field.highest:
            limits.append(0)
        if isinstance(field, OptionalInteger):
            limits.append(None)
        return limits
    if isinstance(field, Listed):
        options = [option.value for option in field.options(rules)]
        return [[], options] if isinstance(field, Choices) else [*options]
    return [False, True] if isinstance(field, Flag) else [None, field.start]


def _between(field: Field[object], rules: GameRules | None, random: Random) -> list[object]:
    if isinstance(field, DiceRoll):
        return [random.choice([total for total, _ in field.odds.weights()]) for _ in range(3)]
    if isinstance(field, Ranged):
        return [random.randint(field.lowest, _highest(field, rules)) for _ in range(3)]
    if isinstance(field, Choices):
        options = [option.value for option in field.options(rules)]
        return [[each for each in options if random.random() < 0.5] for _ in range(3)]
    return []


def _highest(field: Ranged[object], rules: GameRules | None) -> int:
    sides = field.die(rules) if isinstance(field, Roll) and not field.explodes else None
    return sides or field.highest
