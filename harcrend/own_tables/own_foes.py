"""Checks that each row in the `foes` of a site's own game makes a sheet."""

from collections.abc import Iterator, Mapping

from harcrend.own_tables.entries import Cell
from harcrend.problems import Problem, Severity, closest
from rules.errors import BadValueError
from rules.game.own import Rows
from rules.house.figures import Figures
from rules.wording import Catalogue


def foe_problems(
    rows: Mapping[str, Mapping[str, Cell]], figures: Figures, english: Catalogue
) -> Iterator[Problem]:
    """`rows` has the cells by row and column, as the core gets them.

    Further columns are free, for the bestiary.
    """
    names = {column: name for name, column in figures.ids.items()}
    headings = {column: cell for cells in rows.values() for column, cell in cells.items()}
    for column in headings.keys() - names.keys():
        if meant := closest(column, names.keys() - headings.keys()):
            cell = headings[column]
            message = f"No foe gets its '{cell.heading}'. Did you mean '{names[meant]}'?"
            yield cell.place.problem(message, Severity.WARNING)
    for row, cells in rows.items():
        for column in cells.keys() & names.keys():
            try:
                figures.field(names[column]).read(cells[column].value, None)
            except BadValueError as error:
                cell = cells[column]
                yield cell.place.problem(f"{row}, {cell.heading}: {english.text(error.message)}")
        points = (cells.get(figures.ids[kind]) for kind in figures.kinds)
        if cells and figures.kinds and not any(cell and cell.value for cell in points):
            message = f"'{row}' has no points. Give it some under {' or '.join(figures.kinds)}."
            yield next(iter(cells.values())).place.problem(message)


def with_defaults(rows: Rows, figures: Figures) -> Rows:
    """So that the bestiary shows what the fight takes for an empty cell."""
    defaults = {figures.ids[name]: value for name, value in figures.defaults.items()}
    return {
        row: {
            column: defaults.get(column) if cell is None else cell for column, cell in cells.items()
        }
        for row, cells in rows.items()
    }
