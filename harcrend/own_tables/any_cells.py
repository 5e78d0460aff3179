"""One cell of a site's own game, where no declaration says what it must hold."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import isfinite

from harcrend.sources.ids import slug
from rules.dice.notation import parse_dice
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
_ROLL_HEADING = re.compile(r"(^|_)(rolls?|dobas|1?[dkw]1000?)($|_)")
_FAILED_FORMULA = re.compile(r"#[^\W\d_]+(/0)?[!?]|#N/A|#HIÁNYZIK")


def typed_cell(text: str) -> object:
    """A spreadsheet's text as a number if it is one. A dash is no value. Raises `BadValueError`."""
    if plain(text) == "-":
        return None
    if is_failed_formula(text):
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


def is_failed_formula(text: str) -> bool:
    return bool(_FAILED_FORMULA.fullmatch(text))


def as_written(typed: str, value: object) -> str | None:
    """A number's text with a proper minus. None for any other cell, and for a sheet's 5E-01."""
    if type(value) not in (int, float) or _EXPONENT.fullmatch(typed.upper()):
        return None
    return plain(typed).replace("-", MINUS).replace(" ", "\N{NO-BREAK SPACE}").replace("_", "")


def is_usual_form(written: str) -> bool:
    """Whether a page would show the number just so, but for its language's decimal mark."""
    return bool(_USUAL_FORM.fullmatch(written))


def are_rolls(heading: str, column: Sequence[object]) -> bool:
    """Whether a column holds rolls, judged by its heading or by counting up to its last cell."""
    if _ROLL_HEADING.search(slug(heading.replace("%", "100"))):
        return True
    earlier = [cell for cell in column[:-1] if type(cell) is int]
    counts_up = all(low < high for low, high in pairwise([0, *earlier, 100]))
    return bool(earlier) and column[-1] == 0 and counts_up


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
    if type(figure) in (int, float):
        return figure
    try:
        parse_dice(figure if isinstance(figure, str) else "")
    except BadValueError:
        advice = 'Write a number, or dice such as "1d6". Anything else belongs in a table.'
        raise BadValueError(f"It is '{quote(value)}'. {advice}") from None
    return figure


def is_word(cell: object) -> bool:
    """Text that is not dice."""
    if not isinstance(cell, str):
        return False
    try:
        parse_dice(cell)
    except BadValueError:
        return True
    return False


def are_flags(column: Iterable[object]) -> bool:
    """Whether all that a column holds is a yes or a no."""
    filled = [cell for cell in column if cell is not None]
    return bool(filled) and all(slug(str(cell)) in _YES + _NO for cell in filled)


def flag(cell: object) -> bool:
    return slug(str(cell)) in _YES
