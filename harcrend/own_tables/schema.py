"""A bundled game's tables as a data file may name and fill them, read off the core's own types."""

import re
from collections.abc import Mapping
from fnmatch import fnmatchcase
from functools import cache, cached_property
from typing import NamedTuple, TypeVar, get_args, get_type_hints

from harcrend.own_tables.gathering import number_in
from harcrend.own_tables.names import Names, Vocabulary
from harcrend.sources.ids import slug
from rules.errors import BadValueError, quote
from rules.fields import Text
from rules.game import NUMBERS, RULINGS, Game
from rules.game.limits import Limits, Patterns
from rules.game.own import VALUE
from rules.game_rules import GameRules
from rules.keyboard import plain
from rules.wording import Message

T = TypeVar("T")

UNCONFIRMED = "unconfirmed"
_USUAL_BOUNDS = (-500, 500)
_YES = ("true", "igaz", "yes", "igen", "y", "i", "x", "1")
_NO = ("false", "hamis", "no", "nem", "n", "0")
_NOTHING = ("", "-", "none", "nincs")
_FRACTION = re.compile(r"(\d{1,3}) ?/ ?([1-9]\d{0,2})")
_DATE = re.compile(r"\d{1,4}[. -]+[^\W\d]{3,}.*|[^\W\d]{3,}[. -]+\d+|\d+[./-] ?\d+[./-] ?\d+.*")
_BETWEEN_NAMES = re.compile(r"((?:[,;/&\n]| (?:\+|és|and) )[\s,;]*)")
_LONGEST_LIST = 500
_type_hints = cache(get_type_hints)


class Column:
    def __init__(
        self, table: str, name: str, row: type[NamedTuple], limits: Limits[GameRules]
    ) -> None:
        def limit(patterns: Patterns[T]) -> T | None:
            fits = (each for each in patterns if fnmatchcase(f"{table}.{name}", each))
            return patterns.get(next(fits, ""))

        kind = _type_hints(row)[name]
        self.types = get_args(kind) or (kind,)
        self.is_required = name not in row._field_defaults
        self.default = row._field_defaults.get(name)
        self.is_fixed = f"{table}.{name}" in limits.fixed
        self.is_text = Message in self.types  # The author's own words, perhaps in each language.
        self.bounds = limit(limits.ranges) or _USUAL_BOUNDS
        self.heading = limit(limits.headings) or ""
        self.words, self.reader = limit(limits.words), limit(limits.readers)

    def read(self, raw: object, words: Names | None) -> object:
        """`words` finds the ids that it may hold. A dash is no value: nothing, 0 or false."""
        is_list = ... in self.types
        if isinstance(raw, str):
            raw = raw.strip().removesuffix("*")  # The pages' mark of an unconfirmed figure.
            if plain(raw) in _NOTHING and (is_list or type(None) in self.types):
                return () if is_list else None
            if plain(raw) == "-" and self.types[0] is not str:
                raw = 0
        if bool in self.types:
            return _flag(raw)
        if self.is_text:
            return _text(raw)
        if self.reader:
            return self.reader(str(raw))
        if words is None:
            return self._number(raw, "")
        if is_list:
            return _listed(raw, words)
        if int in self.types and not words.find_however_spaced(str(raw)):
            return self._number(raw, f", or one of {', '.join(words.ids)}")
        return _word(str(raw), words)

    def _number(self, raw: object, also: str) -> float:
        is_whole, (lowest, highest) = float not in self.types, self.bounds
        kind = "a whole number" if is_whole else "a number"
        advice = f"It is '{quote(raw)}'. Write {kind} from {lowest} to {highest}{also}."
        if not is_whole and _DATE.fullmatch(str(raw)):
            advice += " A spreadsheet turns 1/2 into a date, so type 0,5 or 0.5."
        if fraction := _FRACTION.fullmatch(plain(str(raw))):
            raw = int(fraction[1]) / int(fraction[2])
        try:
            number = number_in(raw)
        except BadValueError:
            raise BadValueError(advice) from None
        if not lowest <= number <= highest or (is_whole and number % 1):
            raise BadValueError(advice)
        return number


class Table:
    """In a file, each of the `numbers` is a row with a `value`. In the rules it is a column."""

    def __init__(self, game: Game, name: str, vocabulary: Vocabulary) -> None:
        self.name, self._game, self._vocabulary = name, game, vocabulary
        part = getattr(game.rules(), name)
        self.bundled: Mapping[str, NamedTuple] = {} if name == NUMBERS else part
        self._row_type = type(part if name == NUMBERS else next(iter(part.values())))

    @cached_property
    def columns(self) -> dict[str, Column]:
        names = [name for name in self._row_type._fields if name != UNCONFIRMED]
        limits = limits_of(self._game)
        return {name: Column(self.name, name, self._row_type, limits) for name in names}

    @cached_property
    def rows(self) -> Names:
        if self.name == NUMBERS:
            return self._vocabulary.names(self.columns, f"site.number.{self._game.name}")
        return self._vocabulary.names(self.bundled, f"{self._game.name}.{self.name}")

    @cached_property
    def cells(self) -> Names:
        if self.name == NUMBERS:
            return self._vocabulary.names([VALUE], "site.data")
        labels, game = self._vocabulary.labels, self._game.name
        return Names(
            {
                name: labels(column.heading, f"{game}.column.{name}", f"site.data.{name}")
                for name, column in self.columns.items()
            }
        )

    def column_of(self, heading: str) -> tuple[str, str]:
        """Its id and language, or two empty texts. Only a text or a name has a language."""
        name, language = self.cells.find_heading(heading)
        if name and (not language or (name in self.columns and self.columns[name].is_text)):
            return name, language
        return self._vocabulary.common_headings.find_heading(heading)


def limits_of(game: Game) -> Limits[GameRules]:
    return game.limits() if game.limits else Limits()


def tables_of(game: Game, vocabulary: Vocabulary) -> dict[str, Table]:
    names = (name for name in game.rules()._asdict() if name != RULINGS)
    return {name: Table(game, name, vocabulary) for name in names}


def _word(typed: str, words: Names) -> str:
    if word := words.find_however_spaced(typed):
        return word
    raise BadValueError(f"There is no '{quote(typed)}'. {words.advice(typed)}")


def _listed(raw: object, words: Names) -> tuple[str, ...]:
    """A name may itself hold a separator, as "Sling, stone" does, so the longest one counts."""
    text = ", ".join(map(str, raw)) if isinstance(raw, list) else str(raw)
    if len(text) > _LONGEST_LIST:
        raise BadValueError(f"A list has at most {_LONGEST_LIST} characters.")
    pieces, found = _BETWEEN_NAMES.split(text), []
    while pieces:
        ends = range(len(pieces), 0, -2)
        end = next((each for each in ends if words.find("".join(pieces[:each]))), 1)
        if name := "".join(pieces[:end]).strip():
            found.append(_word(name, words))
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
