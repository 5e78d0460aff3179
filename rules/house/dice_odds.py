"""What a calculator that takes `dice` answers while a roll is missing: the odds of its outputs."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rules.dice.roller import Outcomes, Roller, every_outcome
from rules.errors import InputError
from rules.house.answers import label_of, outputs_of
from rules.result import Line, Result
from rules.wording import Argument, Message, Phrase

# Fewer than `every_outcome` allows, as this is done again at every keystroke.
MOST_OUTCOMES = 1000
_MOST_TEXTS, _LONGEST_TEXT = 6, 16  # Verdicts such as "Partial success", and no sentences.
_HEADLINES = 2  # The first of the three asks for the roll.

_Outputs = Mapping[str, object]


class _Figure(NamedTuple):
    output: str
    value: object
    text: Argument


def odds_result(
    run: Callable[[Roller], object],
    made: Sequence[int],
    labels: Mapping[str, Phrase],
    most: int = MOST_OUTCOMES,
) -> Result | None:
    """None where the dice can fall in too many ways. Empty if the function refuses one of them."""
    try:
        outcomes = every_outcome(lambda dice: outputs_of(run(dice)), made, most)
    except InputError:
        return Result({})
    if outcomes is None:
        return None
    outputs: dict[str, object] = {}
    lines = []
    for name in dict.fromkeys(name for each, _ in outcomes.weighted for name in each):
        for output, value, text in _summary(name, outcomes):
            outputs[output] = value
            line = Message("core.house.output", label=label_of(name, labels), value=text)
            lines.append(Line(line, output))
    return Result(outputs, lines[:_HEADLINES], lines[_HEADLINES:])


def _summary(name: str, outcomes: Outcomes[_Outputs]) -> Iterator[_Figure]:
    """A yes or no has a chance, a number has a mean, and each of a few texts has a chance."""
    values = [each.get(name) for each, _ in outcomes.weighted]
    given = [value for value in values if value is not None]
    if given and all(isinstance(value, bool) for value in given):
        chance = outcomes.chance(lambda each: each.get(name))
        yield _Figure(f"{name}_chance", chance, Message("core.percent", chance=chance))
    elif len(numbers := [each for each in values if isinstance(each, int | float)]) == len(values):
        weights = (weight for _, weight in outcomes.weighted)
        mean = sum(n * (w / outcomes.total) for n, w in zip(numbers, weights, strict=True))
        is_certain = min(numbers) == max(numbers)
        mean = numbers[0] if is_certain else round(mean, 12)
        text = mean if is_certain else Message("core.house.mean", mean=mean)
        yield _Figure(f"{name}_mean", mean, text)
    elif given and all(isinstance(each, str) and len(each) <= _LONGEST_TEXT for each in given):
        texts = list(dict.fromkeys(map(str, given)))
        if len(texts) <= _MOST_TEXTS:
            chances = {text: _chance_of(text, name, outcomes) for text in texts}
            shares = [Message("core.house.share", text=t, chance=c) for t, c in chances.items()]
            yield _Figure(f"{name}_chances", chances, shares)


def _chance_of(text: str, name: str, outcomes: Outcomes[_Outputs]) -> float:
    return outcomes.chance(lambda each: each.get(name) == text)
