"""The inputs and rolls with which a site's calculator is tried. Every build makes the same ones."""

import time
from collections.abc import Iterator, Mapping
from random import Random
from typing import NamedTuple

from rules.calculator import BareCalculator
from rules.fields import Choices, Field, Flag, Group, Integer, OptionalInteger, Roll
from rules.fields.choices import Listed
from rules.fields.numbers import Ranged
from rules.game import FOES, Game
from rules.game_rules import GameRules
from rules.house import DiceRoll, watchdog

_MIXES = 200
_UNROLLED_ONE_IN = 10  # Such a case may go through a thousand rolls for its odds.
_ABOVE_DEFAULT = 10


class Case(NamedTuple):
    """What differs from the form's first values. With a `seed`, the missing rolls are made."""

    values: Mapping[str, object] = {}
    switches: Mapping[str, str] = {}
    seed: int | None = None


class LoadedDice:
    """Half of all dice show their lowest or highest face, where the rare branches are."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def randint(self, lowest: int, highest: int, /) -> int:
        fair = self._random.randint(lowest, highest)
        return self._random.choice((lowest, highest, fair, fair))


def cases(
    calculator: BareCalculator, game: Game | None, rules: GameRules | None, is_attack: bool
) -> Iterator[Case]:
    """Each field alone at its limits, or each foe on each end of an attack; then random mixes."""
    fields = calculator.inputs.fields
    if is_attack:
        fields = _boxes(fields)
        for foe in getattr(rules, FOES, {}).values():
            for who in ("attacker", "target"):
                paths = {f"{who}.{column}": value for column, value in vars(foe).items()}
                yield Case({path: paths[path] for path in fields if path in paths}, seed=0)
    else:
        for name, field in fields.items():
            yield from (Case({name: value}) for value in _limits(field, rules))
    switches: list[dict[str, str]] = [{}]
    for name, ruling in game.switches.items() if game else ():
        switches += [{name: option} for option in ruling.options[1:]]
    yield from (Case({}, switch) for switch in switches[1:])
    deadline = time.thread_time() + watchdog.LONGEST_SECONDS
    for seed in range(_MIXES if fields else 0):
        if time.thread_time() > deadline:  # A slow calculator gets fewer.
            return
        random = Random(seed)
        mix = {
            name: random.choice(_limits(field, rules) + _between(field, rules, random))
            for name, field in fields.items()
        }
        is_rolled = calculator.roll is not None and seed % _UNROLLED_ONE_IN != 0
        yield Case(mix, switches[seed % len(switches)], seed if is_rolled else None)


def _boxes(fields: Mapping[str, Field[object]]) -> dict[str, Field[object]]:
    """By paths such as `target.hp`. No author can narrow them, so numbers stay near the usual."""
    boxes: dict[str, Field[object]] = {}
    for who, person in fields.items():
        for name, box in person.inputs.fields.items() if isinstance(person, Group) else ():
            if isinstance(box, Integer):
                box = Integer(min(box.default, 1), box.default + _ABOVE_DEFAULT)
            boxes[f"{who}.{name}"] = box
    return boxes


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
