"""A game's tables as a data file may name them, read off the core's own declarations."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache, cached_property
from typing import NamedTuple, TypeVar, get_args, get_type_hints

from harcrend.own_tables.entries import ID, NOTE, VALUE, own_column
from harcrend.own_tables.names import Names
from rules.game import FOES, NUMBERS, RULINGS, Game
from rules.game.limits import Limits, Patterns
from rules.game.own import NAME
from rules.wording import Catalogue, Message

T = TypeVar("T")

UNCONFIRMED = "unconfirmed"


@dataclass(frozen=True)
class Column:
    types: tuple[object, ...]
    is_required: bool
    default: object

    @property
    def is_list(self) -> bool:
        return ... in self.types

    @property
    def is_text(self) -> bool:
        """Whether it holds the author's own words, perhaps in each language."""
        return Message in self.types


@dataclass(frozen=True)
class Table:
    name: str
    rows: Names
    cells: Names
    texts: Names  # Those of its cells that may be given by language.

    def cell_of(self, heading: str) -> tuple[str, str] | None:
        """The cell under a heading, and the heading's language if it gives one."""
        return (cell, "") if (cell := self.cells.find(heading)) else own_column(heading, self.texts)


def number_key(game: str, number: str) -> str:
    """The catalogue key of the label of one of a bundled game's numbers."""
    return f"site.number.{game}.{number}"


def fitting(patterns: Patterns[T], table: str, cell: str) -> T | None:
    fits = (value for each, value in patterns.items() if fnmatchcase(f"{table}.{cell}", each))
    return next(fits, None)


@cache
def _columns(row_type: type[NamedTuple]) -> dict[str, Column]:
    defaults = row_type._field_defaults
    return {
        name: Column(get_args(kind) or (kind,), name not in defaults, defaults.get(name))
        for name, kind in get_type_hints(row_type).items()
        if name != UNCONFIRMED
    }


class Schema:
    def __init__(self, game: Game, catalogues: Sequence[Catalogue]) -> None:
        self.game = game.name
        self.limits = game.limits() if game.limits else Limits()
        self.rules = game.rules()
        self._page_tables = game.page_tables
        self.languages = [each.language for each in catalogues]
        self._catalogues = catalogues
        names = [name for name in self.rules._asdict() if name != RULINGS]
        self.tables = {name: self._table(name) for name in names}
        self.table_names = Names(
            {
                name: self.labels(f"{self.game}.sheet.{name}", f"site.data.{name}")
                for name in (*names, *self.limits.views)
            }
        )

    def labels(self, *keys: str) -> list[str]:
        """What these keys say in every language that has them, and any second name of each."""
        keys += tuple(f"site.data.also.{key}" for key in keys)
        return [each.say(key) for key in keys for each in self._catalogues if key in each]

    def columns(self, table: str) -> dict[str, Column]:
        """For `numbers`, each number counts as a column."""
        part = getattr(self.rules, table)
        row_type: type = type(next(iter(part.values())) if isinstance(part, Mapping) else part)
        return _columns(row_type)

    def table(self, name: str) -> Table:
        """A table by its own id, or by that of a view of it."""
        return self.tables[self.limits.views[name][0] if name in self.limits.views else name]

    def view_cells(self, name: str) -> dict[str, object]:
        """What a row has for being added under this name."""
        return dict(self.limits.views[name][1]) if name in self.limits.views else {}

    def row(self, table: str, row: str) -> object:
        """The bundled row, or None. `numbers` is one row."""
        part = getattr(self.rules, table)
        return part.get(row) if isinstance(part, Mapping) else part

    @cached_property
    def id_heading(self) -> Names:
        return Names({ID: self.labels("site.data.id")})

    @cached_property
    def own_headings(self) -> Names:
        return Names({name: self.labels(f"site.data.{name}") for name in (NAME, NOTE)})

    def row_headings(self, table: str) -> Names:
        """What the pages call the first column of a table: "Fegyver", "Célpont" and so on."""
        sheets = self._page_tables()
        # A foe has a weapon, an armour and a level, but is named by none of them.
        alike = [name for name in sheets if (name == FOES) == (table == FOES)]
        firsts = [sheets[name](self.rules).columns[0] for name in alike]
        headings = [each.text(first) for first in firsts for each in self._catalogues]
        keys = [first.key for first in firsts if isinstance(first, Message)]
        return Names({ID: headings + self.labels(*keys)})

    def _table(self, name: str) -> Table:
        if name == NUMBERS:
            rows = Names(
                {each: self.labels(number_key(self.game, each)) for each in self.columns(name)}
            )
            return Table(name, rows, Names({VALUE: self.labels("site.data.value")}), Names({}))
        rows = Names(
            {row: self.labels(f"{self.game}.{name}.{row}") for row in getattr(self.rules, name)}
        )
        cells = {
            cell: self.labels(
                fitting(self.limits.headings, name, cell) or "",
                f"{self.game}.column.{cell}",
                f"site.data.{cell}",
            )
            for cell in self.columns(name)
        }
        texts = {cell: cells[cell] for cell, column in self.columns(name).items() if column.is_text}
        return Table(name, rows, Names(cells), Names(texts))
