"""Whatever a data file is allowed to say, the pages and calculators must still work."""

import pytest

from harcrend.embeds.forms import FormBuilder
from harcrend.own_tables.schema import Schema, fitting
from harcrend.own_tables.values import WIDEST
from rules.game import NUMBERS
from rules.service import Service
from rules.service.games import bundled_games, find_game
from rules.view.table import sheet_html


def extremes(schema):
    """Each number, and each column of figures in all its rows, at both ends of its range."""
    for table in schema.tables:
        for cell, column in schema.columns(table).items():
            if {int, float} & set(column.types) and f"{table}.{cell}" not in schema.limits.fixed:
                for value in fitting(schema.limits.ranges, table, cell) or WIDEST:
                    rows = {row: {cell: value} for row in schema.tables[table].rows.ids}
                    yield {table: {cell: value} if table == NUMBERS else rows}


@pytest.mark.parametrize("game", bundled_games())
@pytest.mark.slow
def test_no_allowed_figure_breaks_a_table_or_a_calculator(service, game):
    schema, tried = Schema(find_game(game), [service.wording()]), 0
    for changes in extremes(schema):
        changed = Service(service.setup._replace(tables={game: changes}))
        rules = changed.rules(game)
        if any(schema.limits.breaches(rules)):
            continue
        tried += 1
        for sheet in find_game(game).page_tables().values():
            assert "<td" in sheet_html(sheet(rules), changed.wording()), changes
        for name in (f"{game}.{each}" for each in find_game(game).calculators):
            calculator = changed.calculator(name)
            inputs = FormBuilder([name], rules, changed.wording()).view(calculator.inputs).values()
            for roll in {False, calculator.roll is not None}:
                request = {
                    "calculator": name,
                    "inputs": inputs,
                    "root": "",
                    "roll": roll,
                    "seed": 1,
                }
                assert changed.answer(request).keys() & {"html", "error"}, (changes, name)
    assert tried > 50


@pytest.mark.parametrize("game", bundled_games())
def test_every_cell_of_text_has_a_check(service, game):
    schema = Schema(find_game(game), [service.wording()])
    limits = schema.limits
    for table in schema.tables:
        for cell, column in schema.columns(table).items():
            if str in column.types and not column.is_text and f"{table}.{cell}" not in limits.fixed:
                assert fitting(limits.words, table, cell) or fitting(limits.readers, table, cell)
