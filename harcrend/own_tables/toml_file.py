"""A data file in TOML: any of one game's tables."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from tomllib import TOMLDecodeError

from harcrend.own_tables.entries import Cell, Entry, Place
from harcrend.own_tables.schema import Schema
from harcrend.problems import Problem, SourceError
from harcrend.sources.files import SourceFile
from harcrend.sources.settings import flattened, line_of, read_toml
from rules.game import NUMBERS, RULINGS

VERSION = 1
_SYNTAX_ADVICE = (
    " Dice need quotes, and so does a key with an accent or a space. Decimals take a point."
)
_NOT_OF_A_KEY = re.compile(r"""["'\s]""")


class _WrittenFloat(float):
    """Keeps its text, so that 1.10 is not shown as 1.1."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __str__(self) -> str:
        return self._text


def read_entries(file: SourceFile, game: str, schema: Schema | None) -> Iterator[Entry | Problem]:
    """With no schema, any table is taken. Raises `SourceError` if the file cannot be read."""
    try:
        tables, text = read_toml(Path(file.path), float if schema else _WrittenFloat)
    except SourceError as error:
        advice = _SYNTAX_ADVICE if isinstance(error.__cause__, TOMLDecodeError) else ""
        raise SourceError(f"{error}{advice}", error.line) from error

    def place(*keys: str) -> Place:
        return Place(file.name, line_of(_NOT_OF_A_KEY.sub("", ".".join(keys)), text))

    if str(version := tables.pop("version", VERSION)) != str(VERSION):
        message = f"'version' is {version!r}. Write {VERSION}, or update Harcrend to read the file."
        yield place("version").problem(message)
        return
    for written, rows in tables.items():
        if fault := _table_fault(written, rows, game, schema):
            yield place(written).problem(fault)
        else:
            table = (schema and schema.table_names.find(written)) or written
            for row, cells in rows.items():
                found = [
                    Cell(place(written, row, *filter(None, [key])), key, value)
                    for key, value in _cells(cells)
                ]
                yield Entry(place(written, row), table, row, found)


def _cells(cells: object) -> Iterator[tuple[str, object]]:
    """A lone value has no heading, and `name.hu` is one heading."""
    yield from flattened(cells) if isinstance(cells, Mapping) else [("", cells)]


def _table_fault(written: str, rows: object, game: str, schema: Schema | None) -> str | None:
    if written == game:
        return f"Leave out '{written}.', as the file's name already gives the game."
    if written == RULINGS:
        return f"Rulings are {'switched' if schema else 'declared'} in site.toml. Move this there."
    if schema and not schema.table_names.find(written):
        return _unknown_table(written, schema)
    if isinstance(rows, dict):
        return None
    if schema or isinstance(rows, list):
        return f"Give each row a heading of its own, in single brackets: [{written}.my_row]."
    return f"'{written}' is in no table. Put it under the heading [{NUMBERS}]."


def _unknown_table(written: str, schema: Schema) -> str:
    homes = [name for name, table in schema.tables.items() if table.rows.find(written)]
    if homes:
        return f"'{written}' is a row, not a table. Put it under the heading [{homes[0]}]."
    return f"There is no table '{written}'. {schema.table_names.advice(written)}"
