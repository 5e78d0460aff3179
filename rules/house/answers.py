"""What a site's own function returns, or its odds, as a result that can be shown and sent."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import isfinite
from typing import SupportsFloat, TypeAlias

from rules.dice.notation import Dice
from rules.dice.roller import Roller, every_outcome
from rules.errors import InputError
from rules.result import Line, Result
from rules.wording import Argument, Message, Phrase, readable

Labels: TypeAlias = Mapping[str, Phrase]  # Of outputs, by their names.

OUTCOMES_WHILE_TYPING = 1000  # These are gone through again at every keystroke.
_HEADLINES = 3
_MOST_TEXTS, _LONGEST_TEXT = 6, 16  # Verdicts such as "Partial success", and no sentences.


def as_result(answer: object, labels: Labels) -> Result:
    """Where there is no headline, the first outputs make one and the others follow as facts."""
    outputs = _outputs(answer)
    result = answer if isinstance(answer, Result) else Result()
    result = result._replace(outputs={name: _plain(value) for name, value in outputs.items()})
    if result.headline:
        return result
    spoken = {line.output for line in result.facts}
    lines = [
        Line(_labelled(name, _shown(value), labels), name)
        for name, value in outputs.items()
        if value is not None and name not in spoken
    ]
    return result._replace(headline=lines[:_HEADLINES], facts=[*lines[_HEADLINES:], *result.facts])


def odds_result(
    run: Callable[[Roller], object],
    made: Sequence[int],
    labels: Labels,
    most: int = OUTCOMES_WHILE_TYPING,
) -> Result | None:
    """None where the dice can fall in too many ways. Empty if the function refuses one of them."""
    try:
        outcomes = every_outcome(lambda dice: _outputs(run(dice)), made, most)
    except InputError:
        return Result()
    if outcomes is None:
        return None
    outputs: dict[str, object] = {}
    lines = []
    for name in dict.fromkeys(name for each, _ in outcomes for name in each):
        if odds := _odds([(each.get(name), weight) for each, weight in outcomes]):
            kind, value, text = odds
            outputs[f"{name}_{kind}"] = value
            lines.append(Line(_labelled(name, text, labels), f"{name}_{kind}"))
    room = _HEADLINES - 1  # The first line asks for the roll.
    return Result(outputs, lines[:room], lines[room:])


def _odds(weighted: list[tuple[object, int]]) -> tuple[str, object, Argument] | None:
    """A yes or no has a chance, a number has a mean, and each of a few texts has a chance."""
    total = sum(weight for _, weight in weighted)
    given = [value for value, _ in weighted if value is not None]
    if given and all(isinstance(value, bool) for value in given):
        chance = sum(weight for value, weight in weighted if value) / total
        return "chance", chance, Message("core.percent", chance=chance)
    numbers = [(value, weight) for value, weight in weighted if isinstance(value, int | float)]
    if len(numbers) == len(weighted):
        if len(set(given)) == 1:
            return "mean", numbers[0][0], numbers[0][0]
        mean = round(sum(value * (weight / total) for value, weight in numbers), 12)
        return "mean", mean, Message("core.house.mean", mean=mean)
    texts: Counter[str] = Counter()
    for value, weight in weighted:
        if isinstance(value, str) and len(value) <= _LONGEST_TEXT:
            texts[value] += weight
        elif value is not None:
            return None
    chances = {text: weight / total for text, weight in texts.items()}
    shares = [Message("core.house.share", text=text, chance=chances[text]) for text in chances]
    return ("chances", chances, shares) if 0 < len(texts) <= _MOST_TEXTS else None


def _outputs(answer: object) -> dict[str, object]:
    if answer is None:
        raise TypeError('it returned nothing; end it with a line such as: return {"total": 5}')
    if isinstance(answer, Result):
        answer = answer.outputs
    if not isinstance(answer, Mapping):
        return {"result": answer}
    return {str(name): value for name, value in answer.items()}


def _labelled(name: str, value: Argument, labels: Labels) -> Message:
    usual = Message("core.house.result") if name == "result" else readable(name)
    return Message("core.house.output", label=labels.get(name) or usual, value=value)


def _plain(value: object) -> object:
    """As JSON can hold it. `percent(0.5)` and `signed(2)` give their numbers."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, Message):
        return _plain(next(iter(value.arguments.values()), value.key))
    if isinstance(value, Dice):
        return value.written("d")
    if isinstance(value, SupportsFloat):
        if not isfinite(value):
            raise ValueError(f"an output is {value}, which is not a number that can be shown")
        return float(value)
    if isinstance(value, Mapping):
        return {str(name): _plain(part) for name, part in value.items()}
    is_row = hasattr(value, "_fields")
    if isinstance(value, list | tuple | range) and not is_row:
        return [_plain(part) for part in value]
    raise TypeError(f"an output is a {type(value).__name__}; return a number, a text or a list")


def _shown(value: object) -> Argument:
    if isinstance(value, bool):
        return Message("core.house.yes" if value else "core.house.no")
    if isinstance(value, str | int | Message):
        return value
    if isinstance(value, Dice):
        return value.phrase()
    if isinstance(value, SupportsFloat):
        return float(value)
    if isinstance(value, Mapping):
        if not value or not all(isinstance(text, str) for text in value.values()):
            raise TypeError("a dictionary inside an answer must hold a text for each language")
        return value
    return [_shown(part) for part in value] if isinstance(value, Iterable) else ""
