"""The dice roller, which belongs to neither game."""

from collections.abc import Iterator

from rules.calculator import Calculator
from rules.dice.faces import asked_for, check_total, one_die, read_faces, roll_faces
from rules.dice.notation import Dice, Pool, exploding
from rules.dice.odds import mean_of, odds_of
from rules.dice.rolling import Generator
from rules.errors import BadValueError, InputError
from rules.fields import DiceField, Flag, Inputs, OptionalInteger, Roll
from rules.pictures import Histogram
from rules.result import Awaited, Line, Note, Result, Step, Sum, awaited_die
from rules.wording import Message

_FARTHEST = 10_000_000
_DICE = ("expression", "explode")


class DiceInputs(Inputs):
    """`faces` is what the dice show, and `roll` a finished total in its place."""

    expression = DiceField(start="2k6+1")
    at_least = OptionalInteger(-_FARTHEST, _FARTHEST, start=8)
    explode = Flag()
    faces = Roll(lowest=-_FARTHEST, highest=_FARTHEST, belongs_to=(*_DICE, "roll"))
    roll = Roll(lowest=-_FARTHEST, highest=_FARTHEST, by_phone=False, belongs_to=(*_DICE, "faces"))


def calculate(inputs: DiceInputs, rules: None) -> Result:
    dice = _checked_dice(inputs)
    odds = odds_of(dice, explode=inputs.explode)
    mean = mean_of(dice, explode=inputs.explode)
    outputs: dict[str, object] = {"mean": mean, "lowest": odds.lowest}
    headline = [Line(Message("dice.mean", mean=mean), "mean")]
    if any(pool.explodes for pool in (exploding(dice) if inputs.explode else dice).pools):
        reach = Message("dice.open_range", lowest=odds.lowest)
    else:
        outputs["highest"] = odds.highest
        reach = Message("dice.range", lowest=odds.lowest, highest=odds.highest)
    if inputs.at_least is not None:
        outputs["chance"] = chance = odds.at_least(inputs.at_least)
        text = Message("dice.chance", target=inputs.at_least, chance=chance)
        headline.insert(0, Line(text, "chance"))
    total, awaits = _total(inputs, dice)
    if total is not None:
        outputs["roll"] = total
        headline.insert(0, _verdict(total, inputs.at_least))
    return Result(
        outputs,
        headline,
        facts=[Line(reach)],
        sums=[_mean_by_term(dice, inputs.explode)],
        notes=[Note(text) for pool in dice.pools for text in _readings(pool)],
        pictures=[Histogram(Message("dice.histogram"), odds.chances(), inputs.at_least)],
        awaits=awaits,
        dice={"faces": asked_for(dice, rerolls=_rerolls(inputs)), "roll": dice.phrase()},
    )


def roll(inputs: DiceInputs, rules: None, generator: Generator) -> dict[str, int]:
    dice, rerolls = _checked_dice(inputs), _rerolls(inputs)
    faces = roll_faces(dice, generator, rerolls=rerolls, typed=inputs.faces, path="faces")
    return {"faces": faces, "roll": read_faces(faces, dice, rerolls=rerolls).total + dice.bonus}


def _rerolls(inputs: DiceInputs) -> int | None:
    return None if inputs.explode else 0


def _total(inputs: DiceInputs, dice: Dice) -> tuple[int | None, list[Awaited]]:
    """The finished total if there is one, and the die that it awaits if not."""
    rerolls = _rerolls(inputs)
    if inputs.faces is not None:
        reading = read_faces(inputs.faces, dice, rerolls=rerolls, path="faces")
        total = None if reading.next_die else reading.total + dice.bonus
        return total, awaited_die(reading, "faces")
    if inputs.roll is None:
        return None, []
    check_total(inputs.roll, dice, rerolls=rerolls)
    return int(inputs.roll), []


def _checked_dice(inputs: DiceInputs) -> Dice:
    if inputs.expression is None:
        raise InputError("expression", Message("dice.error.missing"))
    if inputs.explode:
        try:
            exploding(inputs.expression)
        except BadValueError as error:
            raise InputError("expression", error.message) from error
    return inputs.expression


def _verdict(rolled: int, target: int | None) -> Line:
    if target is None:
        return Line(Message("dice.rolled", roll=rolled), "roll")
    if rolled >= target:
        return Line(Message("dice.reached", roll=rolled), "roll", "good")
    return Line(Message("dice.fell_short", roll=rolled), "roll", "bad")


def _readings(pool: Pool) -> Iterator[Message]:
    """Notes on notation that other tools and games read in another way."""
    if pool.sides in (66, 666):
        places = reversed(range(len(str(pool.sides))))
        digits = Dice(tuple(Pool(1, 6, times=10**place) for place in places)).phrase()
        die = one_die(pool.sides).phrase()
        yield Message("dice.reading.one_die", die=die, sides=pool.sides, digits=digits)
    if faces := pool.successes:
        counted = Dice((pool._replace(number=abs(pool.number), times=1),)).phrase()
        yield Message("dice.reading.successes", dice=counted, lowest=faces[0], highest=faces[-1])


def _mean_by_term(dice: Dice, explode: bool) -> Sum:
    terms = (Dice((pool,)) for pool in dice.pools)
    steps = [Step(term.phrase(), mean_of(term, explode=explode)) for term in terms]
    if dice.bonus or not steps:
        steps.append(Step(Message("dice.bonus"), dice.bonus))
    return Sum(Message("dice.mean_sum"), steps)


CALCULATOR = Calculator("dice", DiceInputs, calculate, roll=roll)
