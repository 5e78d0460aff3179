"""The cells of a site's own game, where no declaration says what they must hold."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import isfinite

from harcrend.own_tables.spreadsheet import FAILED_FORMULA
from harcrend.sources.ids import slug
from rules.dice.notation import is_dice
from rules.errors import BadValueError, quote
from rules.fields.numbers import read_number
from rules.keyboard import plain
from rules.wording import MINUS

_LARGEST = 10**12
_YES = ("true", "igaz", "yes", "igen", "x")
_NO = ("false", "hamis", "no", "nem")
# A thousand and more in one country, and a little over one in another.
_AMBIGUOUS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_EXPONENT = re.compile(r"[+-]?\d([.,]\d+)?E[+-]\d\d")
_USUAL_FORM = re.compile(rf"{MINUS}?(0|[1-9]\d*)([.,]\d{{0,5}}[1-9])?")
_TOP_ROLLS = {"00": 100, "000": 1000}
_ROLL_HEADING = re.compile(r"(^|_)(rolls?|dobas|1?[dkw]1000?)($|_)")


def typed_cell(text: str) -> object:
    """A spreadsheet's text as a number if it is one. A dash is no value. Raises `BadValueError`."""
    if plain(text) == "-":
        return None
    if FAILED_FORMULA.fullmatch(text):
        raise BadValueError(f"It is {text}, so a formula has failed. Mend it in the spreadsheet.")
    if _AMBIGUOUS.fullmatch(plain(text)):
        raise BadValueError(
            f"'{text}' can be read in two ways. Write thousands with no separator, "
            "or add a 0 to the decimals."
        )
    try:
        typed = float(text.replace(",", ".")) if _EXPONENT.fullmatch(text) else text
        number = read_number(typed, -_LARGEST, _LARGEST)
    except BadValueError:
        return text
    return number if number % 1 else int(number)


def toml_cell(value: object) -> object:
    """Raises `BadValueError` for what the browser could not be given."""
    for part in value if isinstance(value, list) else [value]:
        if not isinstance(part, str | int | float):
            raise BadValueError("Write a number, true or false, text in quotes, or a list of them.")
        if not isinstance(part, str) and not (isfinite(part) and abs(part) <= _LARGEST):
            raise BadValueError(f"Write a number from {-_LARGEST} to {_LARGEST}.")
    return float(value) if isinstance(value, float) else value


def number_cell(value: object) -> object:
    """One of the `numbers`, which may also be dice. Raises `BadValueError`."""
    figure = typed_cell(value) if isinstance(value, str) else toml_cell(value)
    if type(figure) in (int, float) or is_dice(figure):
        return figure
    advice = 'Write a number, or dice such as "1d6". Anything else belongs in a table.'
    raise BadValueError(f"It is '{quote(value)}'. {advice}")


def as_written(typed: object, value: object) -> str:
    """A number's text with a proper minus. Empty for any other cell, and for a sheet's 5E-01."""
    if type(value) not in (int, float) or _EXPONENT.fullmatch(str(typed).upper()):
        return ""
    return plain(str(typed)).replace("-", MINUS).replace(" ", "\N{NO-BREAK SPACE}").replace("_", "")


def is_unusual(written: str) -> bool:
    """Whether a page would show the number otherwise, beyond its language's decimal mark."""
    return bool(written) and not _USUAL_FORM.fullmatch(written)


def read_column(heading: str, values: Sequence[object], written: Sequence[str]) -> Sequence[object]:
    """Only a whole column tells whether `x` is a yes, or `00` is 100."""
    words = {slug(str(value)) for value in values if value is not None}
    if words and words <= {*_YES, *_NO}:
        return [slug(str(value)) in _YES for value in values]
    earlier = [value for value in values[:-1] if type(value) is int]
    counts_up = all(low < high for low, high in pairwise([0, *earlier, 100]))
    is_headed_as_rolls = _ROLL_HEADING.search(slug(heading.replace("%", "100")))
    if is_headed_as_rolls or (earlier and counts_up and values[-1] == 0):
        return [_TOP_ROLLS.get(text, value) for value, text in zip(values, written, strict=True)]
    return values
