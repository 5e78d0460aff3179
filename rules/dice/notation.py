"""Dice as values, and their one grammar: 2k6+1, 1d20−2, 4d6kh3, 4dF, 3w6!, 3d6×10, 5d10>=8."""

import re
from functools import lru_cache
from typing import NamedTuple

from rules.errors import BadValueError, quote
from rules.keyboard import plain
from rules.wording import MINUS, Message, Phrase

DICE_LETTERS = "kdw"  # For kocka, die and Würfel.

# Within these limits, a phone works out the exact odds at once.
LONGEST_NOTATION = 100
MOST_DICE = 100
MOST_SIDES = 1000
HIGHEST_DICE_TOTAL = 2000
LARGEST_BONUS = 10_000
LARGEST_FACTOR = 1000
MOST_KEPT_SIDES = 200
_MOST_PAIRS = 10_000  # Of totals, in adding the pools that are not simple sums to the others.
_TAIL_BITS = 44  # An exploding die's odds are followed until they are 2 to the minus this.

_TERM = re.compile(
    r"(?P<signs>[-+ ]*)(?:(?P<before>[0-9]+) ?[*×x] ?)?"
    rf"(?:(?P<number>[0-9]*) ?(?P<letter>[{DICE_LETTERS}]) ?(?P<sides>[0-9]*|%|f) ?(?P<open>!?) ?"
    r"(?:k(?P<end>[hl]) ?(?P<kept>[0-9]*))? ?(?:(?P<comparison>[<>]=?|[≤≥]) ?(?P<face>[0-9]+))?"
    r"|(?P<constant>[0-9]+))(?: ?[*×x] ?(?P<after>[0-9]+))? ?(?=[-+]|$)"
)
_NAMED_SIDES = {"f": 3, "%": 100}


class Pool(NamedTuple):
    """Some like dice, read in at most one special way. A negative number of them is subtracted."""

    number: int
    sides: int
    explodes: bool = False
    keeps: int = 0  # So many of the highest; of the lowest, where it is negative.
    successes: range | None = None  # The faces that count as 1, while the others count as 0.
    is_fate: bool = False
    times: int = 1

    @property
    def adds_faces(self) -> bool:
        return not (self.keeps or self.successes or self.is_fate)

    @property
    def is_sum(self) -> bool:
        """Whether its faces go into the total just as they are."""
        return self.adds_faces and self.times == 1

    @property
    def is_plain(self) -> bool:
        """Whether each die is rolled once, and its face is simply added or subtracted."""
        return self.is_sum and not self.explodes

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.is_fate else range(1, self.sides + 1)

    def value(self, faces: list[int]) -> int:
        """What the pool adds to the total when its dice show these, any explosions included."""
        if self.keeps:
            faces = sorted(faces, reverse=self.keeps > 0)[: abs(self.keeps)]
        if self.successes:
            faces = [face in self.successes for face in faces]
        return sum(faces) * self.times * (1 if self.number > 0 else -1)

    def written(self, letter: str) -> str:
        text = f"{self.number:+}{letter}{'F' if self.is_fate else self.sides}"
        if self.explodes:
            text += "!"
        if self.keeps:
            text += f"k{'h' if self.keeps > 0 else 'l'}{abs(self.keeps)}"
        if counted := self.successes:
            text += f">={counted[0]}" if counted[-1] == self.sides else f"<={counted[-1]}"
        return text if self.times == 1 else f"{text}×{self.times}"


class Dice(NamedTuple):
    pools: tuple[Pool, ...]
    bonus: int = 0

    @property
    def is_plain(self) -> bool:
        return all(pool.is_plain for pool in self.pools)

    def written(self, letter: str = "k") -> str:
        terms = [pool.written(letter) for pool in self.pools]
        if self.bonus or not terms:
            terms.append(f"{self.bonus:+}")
        return "".join(terms).removeprefix("+").replace("-", MINUS)

    def phrase(self) -> Phrase:
        """The notation with the dice letter of the reader's language."""
        return Message("dice.written", notation=self.written("d"))

    def without_bonus(self) -> "Dice":
        return Dice(self.pools)


# A fight reads the same few weapons' dice at every blow.
@lru_cache(maxsize=256)
def parse_dice(notation: str) -> Dice:
    """Like pools are joined, if they are plain. Raises `BadValueError`."""
    if len(notation) > LONGEST_NOTATION:
        raise BadValueError(Message("core.error.too_long", longest=LONGEST_NOTATION))
    text = plain(notation)
    pools: dict[object, Pool] = {}
    bonus = position = 0
    while position < len(text) or not position:
        term = _TERM.match(text, position)
        if not term:
            raise _refusal("unreadable", value=quote(notation.strip()))
        position = term.end()
        sign = -1 if term["signs"].count("-") % 2 else 1
        times = int(term["before"] or 1) * int(term["after"] or 1)
        if term["constant"]:
            bonus += sign * int(term["constant"]) * times
        elif (pool := _pool(term, sign, times)).is_plain:
            earlier = pools.get((sign, pool.sides), Pool(0, pool.sides))
            pools[sign, pool.sides] = Pool(earlier.number + pool.number, pool.sides)
        else:
            pools[position] = pool
    return _checked(Dice(tuple(pools.values()), bonus))


def is_dice(value: object) -> bool:
    try:
        return isinstance(value, str) and bool(parse_dice(value))
    except BadValueError:
        return False


@lru_cache(maxsize=32)
def exploding(dice: Dice) -> Dice:
    """With every added die exploding. Raises `BadValueError` if one cannot."""
    pools = (pool._replace(explodes=True) if pool.number > 0 else pool for pool in dice.pools)
    return _checked(Dice(tuple(pools), dice.bonus))


def _pool(term: re.Match[str], sign: int, times: int) -> Pool:
    if not term["sides"]:
        raise _refusal("no_sides", example=f"{term['number']}{term['letter']}6")
    number, is_fate = int(term["number"] or 1), term["sides"] == "f"
    sides = _NAMED_SIDES.get(term["sides"]) or int(term["sides"])
    if not 1 <= sides <= MOST_SIDES:
        raise _refusal("sides", most=MOST_SIDES)
    if not number:
        raise _refusal("no_dice")
    # Games disagree on what these would mean together.
    if sum(map(bool, (is_fate, term["open"], term["end"], term["comparison"]))) > 1:
        raise _refusal("two_ways")
    kept = int(term["kept"] or 1)
    if not 1 <= kept <= number:
        raise _refusal("kept", most=number)
    keeps = {"h": kept, "l": -kept}.get(term["end"], 0)
    successes = _successes(term["comparison"], int(term["face"]), sides) if term["face"] else None
    return Pool(sign * number, sides, bool(term["open"]), keeps, successes, is_fate, times)


def _successes(comparison: str, face: int, sides: int) -> range:
    if comparison[0] in ">≥":
        faces = range(max(face + (comparison == ">"), 1), sides + 1)
    else:
        faces = range(1, face + (comparison != "<"))
    # Most likely a total was meant: 2d6>=8, or 3d6<=12.
    if not faces or face > sides:
        raise _refusal("no_such_face", sides=sides)
    return faces


def _checked(dice: Dice) -> Dice:
    pools = dice.pools
    for cause, size, most in (
        ("too_many", sum(abs(pool.number) for pool in pools), MOST_DICE),
        ("too_high", sum(abs(pool.number) * pool.sides for pool in pools), HIGHEST_DICE_TOTAL),
        ("bonus", abs(dice.bonus), LARGEST_BONUS),
        ("too_many_kept", sum(abs(pool.keeps) * pool.sides for pool in pools), MOST_KEPT_SIDES),
    ):
        if size > most:
            raise _refusal(cause, most=most)
    for pool in pools:
        if not 1 <= pool.times <= LARGEST_FACTOR:
            raise _refusal("factor", most=LARGEST_FACTOR)
        if pool.explodes and (pool.number < 0 or not pool.adds_faces):
            raise _refusal("cannot_explode")
        if pool.explodes and pool.sides == 1:
            raise _refusal("endless")
    if _pairs_to_add(pools) > _MOST_PAIRS:
        raise _refusal("too_many_totals")
    return dice


def _pairs_to_add(pools: tuple[Pool, ...]) -> int:
    """The work of `odds_of`, which takes first the simple sums, and then the rest one by one."""
    totals = span = 1 + sum(_steps(pool) for pool in pools if pool.is_sum)
    pairs = 0
    for pool in (each for each in pools if not each.is_sum):
        pairs += totals * (_steps(pool) + 1)
        span += _steps(pool) * pool.times
        totals = min(totals * (_steps(pool) + 1), span)
    return pairs


def _steps(pool: Pool) -> int:
    """About how many totals a pool has above its lowest."""
    number = abs(pool.keeps or pool.number)
    if pool.explodes:
        return pool.sides * (2 * number + _TAIL_BITS // (pool.sides.bit_length() - 1))
    return number if pool.successes else number * (pool.sides - 1)


def _refusal(cause: str, **arguments: str | int) -> BadValueError:
    return BadValueError(Message(f"dice.error.{cause}", **arguments))
