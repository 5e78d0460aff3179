"""Whatever a site's own calculator returns, as a result that can be shown and sent."""

from collections.abc import Iterable, Mapping
from math import isfinite
from typing import SupportsFloat

from rules.dice.notation import Dice
from rules.result import Line, Result
from rules.wording import Argument, Message, Phrase, readable

_HEADLINES = 3


def outputs_of(answer: object) -> Mapping[str, object]:
    if answer is None:
        raise TypeError('it returned nothing; end it with a line such as: return {"total": 5}')
    if isinstance(answer, Result):
        answer = answer.outputs
    if not isinstance(answer, Mapping):
        return {"result": answer}
    return {str(name): value for name, value in answer.items()}


def as_result(answer: object, labels: Mapping[str, Phrase]) -> Result:
    """Where there is no headline, the first outputs make one and the others follow as facts."""
    outputs = outputs_of(answer)
    if not isinstance(answer, Result):
        answer = Result(outputs)
    result = answer._replace(outputs={name: _plain(value) for name, value in outputs.items()})
    if result.headline:
        return result
    spoken = {line.output for line in result.facts}
    lines = [
        Line(Message("core.house.output", label=label_of(name, labels), value=_shown(value)), name)
        for name, value in outputs.items()
        if value is not None and name not in spoken
    ]
    return result._replace(headline=lines[:_HEADLINES], facts=[*lines[_HEADLINES:], *result.facts])


def label_of(name: str, labels: Mapping[str, Phrase]) -> Phrase:
    return labels.get(name) or (
        Message("core.house.result") if name == "result" else readable(name)
    )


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
