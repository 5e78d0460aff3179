"""Rolling dice with a generator that the caller supplies."""

from typing import Protocol

from rules.dice.notation import Dice, exploding


class Generator(Protocol):
    """The part of `random.Random` that the rules use."""

    def randint(self, a: int, b: int, /) -> int: ...


def roll_die(sides: int, generator: Generator, rerolls: int | None = 0) -> int:
    """One die. Its top face is rolled again and added up to `rerolls` times; None is no limit."""
    total = face = generator.randint(1, sides)
    done = 0
    while face == sides and done != rerolls:
        face = generator.randint(1, sides)
        total += face
        done += 1
    return total


def roll_dice(dice: Dice, generator: Generator, *, explode: bool = False) -> int:
    """With `explode`, each added die is open-ended on its own, and the bonus counts once."""
    total = dice.bonus
    for pool in (exploding(dice) if explode else dice).pools:
        rerolls, shift = None if pool.explodes else 0, pool.faces[0] - 1
        faces = [roll_die(pool.sides, generator, rerolls) + shift for _ in range(abs(pool.number))]
        total += pool.value(faces)
    return total
