"""The game that a site declares, made of plain data that the build has checked."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from types import MappingProxyType, SimpleNamespace
from typing import TYPE_CHECKING, Any, NoReturn, Self, TypedDict

from rules.game import NUMBERS, RULINGS, Game
from rules.game.rulings import Basis, Ruling, switches_of
from rules.sheet import Cell, Sheet
from rules.wording import Message

if TYPE_CHECKING:
    from rules.house.figures import FightSettings
    from rules.table.game import BareGame

NAME = "name"  # Every row has this cell.
Rows = Mapping[str, Mapping[str, Any]]

# A shorter table is taken in at a glance.
_SORTABLE_ROWS = 10


class Declaration(TypedDict, total=False):
    """Each row of `tables` has every column.

    written: the numbers that are shown as typed, such as 00, by `table.row.column`.
    named_by: the column that names a table's rows, where it has none for the name.
    """

    numbers: Mapping[str, Any]
    tables: Mapping[str, Rows]
    written: Mapping[str, str]
    named_by: Mapping[str, str]
    rulings: Mapping[str, tuple[Sequence[Basis], Sequence[str]]]
    fight: "FightSettings"


class OwnRecord(SimpleNamespace):
    """Like a named tuple, but a field may have any name: `row.damage`, or `row["class"]`."""

    def __getitem__(self, name: str) -> Any:
        return vars(self)[name]

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"the rules are frozen, so `{name}` cannot be changed")

    def _asdict(self) -> dict[str, Any]:
        return dict(vars(self))

    def _replace(self, /, **changes: object) -> Self:
        return type(self)(**vars(self) | changes)


def own_game(
    name: str, declared: Declaration, modules: Sequence[str] = (), bundled: Game | None = None
) -> Game:
    """`modules` are its calculators. For a `bundled` game, a site declares only further rulings."""
    rulings = {each: Ruling(*parts) for each, parts in declared.get("rulings", {}).items()}
    if bundled:
        return _with_rulings(bundled, {**bundled.rulings, **rulings})
    tables = declared.get("tables", {})
    page_tables = {table: partial(_page_table, name, table, declared) for table in tables}
    if declared.get("numbers"):
        page_tables[NUMBERS] = partial(_page_numbers, name, declared)

    def rules() -> OwnRecord:
        return OwnRecord(
            numbers=OwnRecord(**declared.get("numbers", {})),
            rulings=switches_of(rulings)(),
            **{table: _frozen(rows) for table, rows in tables.items()},
        )

    @cache
    def table() -> "BareGame":
        # Imported here, as most pages have no fight.
        from rules.game.tracker.game import tracker

        return tracker(declared["fight"], modules)

    has_fight = "fight" in declared
    return Game(
        name, rules, lambda: page_tables, rulings=rulings, table=table if has_fight else None
    )


def _with_rulings(game: Game, rulings: Mapping[str, Ruling]) -> Game:
    rules = game.rules()._replace(**{RULINGS: switches_of(rulings)()})
    return game._replace(rules=lambda: rules, rulings=rulings)


def _frozen(rows: Rows) -> Mapping[str, OwnRecord]:
    return MappingProxyType({row: OwnRecord(**cells) for row, cells in rows.items()})


def _page_table(game: str, table: str, declared: Declaration, rules: OwnRecord) -> Sheet:
    rows: Mapping[str, OwnRecord] = rules[table]
    naming = (NAME, declared.get("named_by", {}).get(table))
    columns = [column for column in vars(next(iter(rows.values()))) if column not in naming]
    return Sheet(
        Message(f"{game}.sheet.{table}"),
        [Message(f"{game}.column.{table}.{column}") for column in (NAME, *columns)],
        [
            [
                Message(f"{game}.{table}.{name}"),
                *(_cell(row[each], f"{table}.{name}.{each}", declared) for each in columns),
            ]
            for name, row in rows.items()
        ],
        sortable=len(rows) >= _SORTABLE_ROWS and len(columns) > 1,
    )


def _page_numbers(game: str, declared: Declaration, rules: OwnRecord) -> Sheet:
    rows = [
        [Message(f"{game}.{NUMBERS}.{name}"), _cell(value, f"{NUMBERS}.{name}", declared)]
        for name, value in vars(rules.numbers).items()
    ]
    headings = [Message("site.data.name"), Message("site.data.value")]
    return Sheet(Message("site.data.numbers"), headings, rows)


def _cell(value: Any, path: str, declared: Declaration) -> Cell:
    if written := declared.get("written", {}).get(path):
        return written
    if isinstance(value, bool):
        return Message("core.house.yes" if value else "core.house.no")
    if isinstance(value, int | float | list | tuple):
        return Message("site.data.figure", value=value)
    return value or None
