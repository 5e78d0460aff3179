"""One cell's value, from TOML or as a spreadsheet wrote it."""

import re
from collections.abc import Callable

from harcrend.own_tables.names import Names
from harcrend.own_tables.schema import Column, Schema, fitting
from harcrend.sources.ids import slug
from rules.errors import BadValueError, quote
from rules.fields import Text
from rules.fields.numbers import read_number
from rules.keyboard import plain

WIDEST = (-500, 500)
_YES = ("true", "igaz", "yes", "igen", "y", "i", "x", "1")
_NO = ("false", "hamis", "no", "nem", "n", "0")
_NOTHING = ("", "-", "none", "nincs")
_FRACTION = re.compile(r"(\d{1,3}) ?/ ?([1-9]\d{0,2})")
_DATE = re.compile(r"\d{1,4}[. -]+[^\W\d]{3,}.*|[^\W\d]{3,}[. -]+\d+|\d+[./-] ?\d+[./-] ?\d+.*")
_BETWEEN_NAMES = re.compile(r"((?:[,;/&\n]| (?:\+|és|and) )[\s,;]*)")
_LONGEST_LIST = 500
_UNREAD = 10**9


def read_value(
    raw: object, table: str, cell: str, schema: Schema, rows_of: Callable[[str], Names]
) -> object:
    """Raises `BadValueError`. A dash, as on the pages, is no value: nothing, 0 or false."""
    column = schema.columns(table)[cell]
    if isinstance(raw, str):
        raw = raw.strip().removesuffix("*")  # The pages' mark of an unconfirmed figure.
        if plain(raw).lower() in _NOTHING and (column.is_list or type(None) in column.types):
            return () if column.is_list else None
        if plain(raw) == "-" and str not in column.types[:1]:
            raw = 0
    if bool in column.types:
        return _flag(raw)
    if column.is_text:
        return _text(raw)
    if reader := fitting(schema.limits.readers, table, cell):
        return reader(str(raw))
    bounds = fitting(schema.limits.ranges, table, cell) or WIDEST
    if words := fitting(schema.limits.words, table, cell):
        labelled = {
            word: schema.labels(f"{schema.game}.{words.labels}.{word}") for word in words.ids
        }
        names = Names(labelled) if words.ids else rows_of(words.labels)
        return _listed(raw, names) if column.is_list else _word(raw, names, column, bounds)
    return _number(raw, column, bounds, "")


def _word(raw: object, names: Names, column: Column, bounds: tuple[float, float]) -> str | float:
    if word := names.find_however_spaced(str(raw)):
        return word
    if int not in column.types:
        raise _unknown(str(raw), names)
    return _number(raw, column, bounds, f", or one of {', '.join(names.ids)}")


def _unknown(name: str, names: Names) -> BadValueError:
    return BadValueError(f"There is no '{quote(name)}'. {names.advice(name)}")


def _listed(raw: object, names: Names) -> tuple[str, ...]:
    """A name may itself hold a separator, as "Sling, stone" does, so the longest one counts."""
    text = ", ".join(map(str, raw)) if isinstance(raw, list) else str(raw)
    if len(text) > _LONGEST_LIST:
        raise BadValueError(f"A list has at most {_LONGEST_LIST} characters.")
    pieces, found = _BETWEEN_NAMES.split(text), []
    while pieces:
        ends = range(len(pieces), 0, -2)
        end = next((each for each in ends if names.find("".join(pieces[:each]))), 1)
        if name := names.find_however_spaced("".join(pieces[:end])):
            found.append(name)
        elif pieces[0].strip():
            raise _unknown(pieces[0].strip(), names)
        del pieces[: end + 1]
    return tuple(found)


def _text(raw: object) -> str:
    if not isinstance(raw, str) or not any(map(str.isalpha, raw)) or len(raw) > Text.longest:
        raise BadValueError(f"It is '{quote(raw)}'. Write a name of up to {Text.longest} letters.")
    return raw


def _flag(raw: object) -> bool:
    word = slug(str(raw))
    if word not in _YES + _NO:
        raise BadValueError(f"It is '{quote(raw)}'. Write true or false, or IGAZ or HAMIS.")
    return word in _YES


def _number(raw: object, column: Column, bounds: tuple[float, float], also: str) -> float:
    is_whole = float not in column.types
    kind = "a whole number" if is_whole else "a number"
    advice = f"It is '{quote(raw)}'. Write {kind} from {bounds[0]} to {bounds[1]}{also}."
    try:
        fraction = _FRACTION.fullmatch(plain(str(raw)))
        number = (
            int(fraction[1]) / int(fraction[2]) if fraction else read_number(raw, -_UNREAD, _UNREAD)
        )
    except BadValueError:
        if not is_whole and _DATE.fullmatch(str(raw)):
            advice += " A spreadsheet turns 1/2 into a date, so type 0,5 or 0.5."
        raise BadValueError(advice) from None
    if not bounds[0] <= number <= bounds[1] or (is_whole and number % 1):
        raise BadValueError(advice)
    return number if number % 1 else int(number)
