"""The game that a site declares, made of plain data that the build has checked."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from types import MappingProxyType, SimpleNamespace
from typing import TYPE_CHECKING, NoReturn, Self, TypedDict

from rules.game import NUMBERS, RULINGS, Basis, Game, Ruling, switches_of
from rules.game_rules import GameRules
from rules.sheet import Cell, Sheet
from rules.wording import Message

if TYPE_CHECKING:
    from rules.house.figures import FightSettings
    from rules.table.game import BareGame

NAME = "name"  # Every row has this cell.
VALUE = "value"  # The one other cell of each of the `numbers`.
Rows = Mapping[str, Mapping[str, object]]

# A shorter table is taken in at a glance.
_SORTABLE_ROWS = 10


class Declaration(TypedDict, total=False):
    """Each row of `tables` has every column.

    written: the numbers that are shown as typed, such as 00, by `cell_path`.
    named_by: the column that names a table's rows, where it has none for the name.
    """

    tables: Mapping[str, Rows]
    written: Mapping[str, str]
    named_by: Mapping[str, str]
    rulings: Mapping[str, tuple[Sequence[Basis], Sequence[str]]]
    fight: "FightSettings"


class OwnRecord(SimpleNamespace):
    """Like a named tuple, but a field may have any name: `row.damage`, or `row["class"]`."""

    def __getitem__(self, name: str) -> object:
        return vars(self)[name]

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"the rules are frozen, so `{name}` cannot be changed")

    def _asdict(self) -> dict[str, object]:
        return dict(vars(self))

    def _replace(self, /, **changes: object) -> Self:
        return type(self)(**vars(self) | changes)


def own_game(
    name: str, declared: Declaration, modules: Sequence[str] = (), bundled: Game | None = None
) -> Game:
    """`modules` are its calculators. For a `bundled` game, a site declares only further rulings."""
    rulings = {each: Ruling(*parts) for each, parts in declared.get("rulings", {}).items()}
    if bundled:
        rulings = {**bundled.rulings, **rulings}
        widened = bundled.rules()._replace(**{RULINGS: switches_of(rulings)()})
        return bundled._replace(rules=lambda: widened, rulings=rulings)
    tables = declared.get("tables", {})

    def rules() -> OwnRecord:
        numbers = {row: cells.get(VALUE) for row, cells in tables.get(NUMBERS, {}).items()}
        frozen = {table: _frozen(rows) for table, rows in tables.items() if table != NUMBERS}
        return OwnRecord(numbers=OwnRecord(**numbers), rulings=switches_of(rulings)(), **frozen)

    @cache
    def table() -> "BareGame":
        # Imported here, as most pages have no fight.
        from rules.game.tracker.game import tracker

        return tracker(declared["fight"], modules)

    page_tables = {each: partial(_page_table, name, each, declared) for each in tables}
    fight = table if "fight" in declared else None
    return Game(name, rules, lambda: page_tables, rulings=rulings, table=fight)


def cell_path(table: str, row: str, column: str) -> str:
    """As `:value[…]` names it after the game."""
    return f"{table}.{row}" if table == NUMBERS else f"{table}.{row}.{column}"


def _frozen(rows: Rows) -> Mapping[str, OwnRecord]:
    return MappingProxyType({row: OwnRecord(**cells) for row, cells in rows.items()})


def _page_table(game: str, table: str, declared: Declaration, rules: GameRules) -> Sheet:
    rows, written = declared["tables"][table], declared["written"]
    naming = (NAME, declared["named_by"].get(table))
    columns = [column for column in next(iter(rows.values())) if column not in naming]
    shown: list[list[Cell]] = []
    for name, row in rows.items():
        cells = (written.get(cell_path(table, name, each)) or _cell(row[each]) for each in columns)
        shown.append([Message(f"{game}.{table}.{name}"), *cells])
    headings = [Message(f"{game}.column.{table}.{column}") for column in (NAME, *columns)]
    is_sortable = len(rows) >= _SORTABLE_ROWS and len(columns) > 1
    return Sheet(Message(f"{game}.sheet.{table}"), headings, shown, sortable=is_sortable)


def _cell(value: object) -> Cell:
    if isinstance(value, bool):
        return Message("core.house.yes" if value else "core.house.no")
    if isinstance(value, int | float | list):
        return Message("site.data.figure", value=value)
    return value if value and isinstance(value, str | dict) else None
