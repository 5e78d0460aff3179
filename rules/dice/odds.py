"""The odds of dice, computed and never sampled."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate
from math import comb, prod

from rules.dice.distribution import Distribution
from rules.dice.notation import Dice, Pool, exploding

_TAIL_ONE_IN = 10**13


@lru_cache(maxsize=8)
def odds_of(dice: Dice, *, explode: bool = False) -> Distribution:
    """With `explode`, each added die is open-ended on its own, and the bonus counts once."""
    pools = exploding(dice).pools if explode else dice.pools
    odds = _odds_of_sum((pool for pool in pools if pool.is_sum), dice.bonus)
    return sum((_odds_of_pool(pool) for pool in pools if not pool.is_sum), odds)


def odds_of_die(sides: int, rerolls: int | None = 0) -> Distribution:
    """One die whose top face is rolled again and added up to `rerolls` times; None is no limit."""
    if rerolls is None:
        return odds_of(Dice((Pool(1, sides, explodes=True),)))
    weights = {
        done * sides + face: sides ** (rerolls - done)
        for done in range(rerolls + 1)
        for face in range(1, sides)
    }
    return Distribution(weights | {(rerolls + 1) * sides: 1})


def mean_of(dice: Dice, *, explode: bool = False) -> float:
    terms = [_mean_as_fraction(pool) for pool in (exploding(dice) if explode else dice).pools]
    common = prod(denominator for _, denominator in terms)
    numerator = sum(top * common // bottom for top, bottom in terms)
    return (numerator + dice.bonus * common) / common


def _mean_as_fraction(pool: Pool) -> tuple[int, int]:
    if not pool.adds_faces:
        odds = _odds_of_pool(pool)
        return sum(total * weight for total, weight in odds.weights()), odds.total
    # An open die is rolled S / (S − 1) times on average.
    rolls, per = (pool.sides, pool.sides - 1) if pool.explodes else (1, 1)
    return pool.times * pool.number * (pool.sides + 1) * rolls, 2 * per


@lru_cache(maxsize=8)
def _odds_of_pool(pool: Pool) -> Distribution:
    number = abs(pool.number)
    if pool.keeps:
        odds = _odds_of_kept(number, pool.sides, pool.keeps)
    elif pool.successes:
        good, bad = len(pool.successes), pool.sides - len(pool.successes)
        odds = Distribution(
            {n: comb(number, n) * good**n * bad ** (number - n) for n in range(number + 1)}
        )
    else:
        odds = _odds_of_sum([pool._replace(number=number)], number * (pool.faces[0] - 1))
    factor = pool.times if pool.number > 0 else -pool.times
    return odds.map(lambda total: total * factor)


def _odds_of_sum(pools: Iterable[Pool], bonus: int) -> Distribution:
    """An exploding die is its top face some number of times, and then one of its other faces.

    So N such dice of S sides are N plain dice of S − 1 sides, plus S for each explosion.
    """
    lowest, weights = bonus, [1]
    for pool in pools:
        for _ in range(abs(pool.number)):
            weights = _add_die(weights, pool.sides - 1 if pool.explodes else pool.sides)
        lowest += pool.number if pool.number > 0 else pool.number * pool.sides
        if pool.explodes:
            weights = _add_explosions(weights, pool.number, pool.sides)
    return Distribution(dict(enumerate(weights, lowest)))


def _add_die(weights: list[int], sides: int) -> list[int]:
    """Each new weight is the sum of a window of old ones, taken from running totals."""
    totals = list(accumulate(weights + [0] * (sides - 1)))
    return [total - before for total, before in zip(totals, [0] * sides + totals, strict=False)]


def _add_explosions(weights: list[int], number: int, sides: int) -> list[int]:
    explosions = _explosion_weights(number, sides)
    summed = [0] * (len(weights) + (len(explosions) - 1) * sides)
    for count, factor in enumerate(explosions):
        for index, weight in enumerate(weights, count * sides):
            summed[index] += factor * weight
    return summed


def _explosion_weights(number: int, sides: int) -> list[int]:
    """The weight of 0, 1, 2… explosions in all, which is a negative binomial distribution.

    It is cut off where less than 1e-13 remains, and the remainder counts as one explosion more.
    A chance is exact below the cut, and off by less than 1e-11 above it.
    """
    total = remaining = sides**number
    ways: list[int] = []
    while True:
        ways.append(comb(number + len(ways) - 1, len(ways)) * (sides - 1) ** number)
        remaining -= ways[-1]
        if remaining * _TAIL_ONE_IN < total:
            break
        total *= sides
        remaining *= sides
    deepest = len(ways) - 1
    return [way * sides ** (deepest - count) for count, way in enumerate(ways)] + [remaining]


def _odds_of_kept(number: int, sides: int, keeps: int) -> Distribution:
    """The sum of the `keeps` highest dice, or of the lowest where that is negative.

    Rolls are sorted by the face of the last die kept, and by how many dice beat that face.
    Those are plain dice with the faces above it, and the other kept ones all show it.
    """
    if keeps < 0:
        return _odds_of_kept(number, sides, -keeps).map(lambda total: -keeps * (sides + 1) - total)
    weights = [0] * (keeps * sides + 1)
    for face in range(1, sides + 1):
        higher = [1]
        for beating in range(keeps if face < sides else 1):
            if beating:
                higher = _add_die(higher, sides - face)
            ways = comb(number, beating) * _ways_to_show(number - beating, face, keeps - beating)
            for total, weight in enumerate(higher, keeps * face + beating):
                weights[total] += ways * weight
    return Distribution(dict(enumerate(weights)))


def _ways_to_show(number: int, face: int, at_least: int) -> int:
    """Rolls of dice that go no higher than `face`, with at least so many of them on it."""
    too_few = sum(comb(number, n) * (face - 1) ** (number - n) for n in range(at_least))
    return int(face**number - too_few)
