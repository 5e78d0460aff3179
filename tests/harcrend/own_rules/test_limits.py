"""Whatever a data file is allowed to say, the pages and calculators must still work."""

import pytest

from harcrend.embeds.forms import FormBuilder
from harcrend.own_tables.names import Vocabulary
from harcrend.own_tables.schema import tables_of
from rules.fields import Group, Rows
from rules.game import FOES, NUMBERS
from rules.game_rules import overridden
from rules.service import Service
from rules.service.games import bundled_games, find_game
from rules.view.table import sheet_html


def extremes(tables):
    """Each number, and each column of figures in all its rows, at both ends of its range."""
    for name, table in tables.items():
        for cell, column in table.columns.items():
            if {int, float} & set(column.types) and not column.is_fixed:
                for value in column.bounds:
                    rows = {row: {cell: value} for row in table.rows.ids}
                    yield {name: {cell: value} if name == NUMBERS else rows}


@pytest.mark.parametrize("game", bundled_games())
@pytest.mark.slow
def test_no_allowed_figure_breaks_a_table_or_a_calculator(service, game):
    tried = 0
    for changes in extremes(tables_of(find_game(game), Vocabulary([service.wording()]))):
        changed = Service(service.setup._replace(tables={game: changes}))
        rules = changed.rules(game)
        if any(find_game(game).limits().breaches(rules)):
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


def forms_of(game):
    pending = [calculator().inputs for calculator in game.calculators.values()]
    pending += game.table().forms.values()
    while pending:
        yield (form := pending.pop())
        pending += [each.inputs for each in form.fields.values() if isinstance(each, Group | Rows)]


@pytest.mark.parametrize("game", bundled_games().values(), ids=list(bundled_games()))
@pytest.mark.slow
def test_any_allowed_row_fits_every_form_that_it_fills(service, game):
    forms, tried = set(forms_of(game)), 0
    pickers = [
        (form, each) for form in forms for each in form.fields.values() if each.control == "preset"
    ]
    for changes in extremes(tables_of(game, Vocabulary([service.wording()]))):
        rules = overridden(game.rules(), changes)
        for form, picker in pickers if changes.keys().isdisjoint({NUMBERS, FOES}) else ():
            for filled in picker.presets(rules).values():
                for name in filled.keys() & form.fields.keys():
                    form.fields[name].read(filled[name], rules)  # Raises what it refuses.
                    tried += 1
    assert tried > 1000


@pytest.mark.parametrize("game", bundled_games())
def test_every_cell_of_text_has_a_check(service, game):
    for table in tables_of(find_game(game), Vocabulary([service.wording()])).values():
        for cell, column in table.columns.items():
            if str in column.types and not column.is_text and not column.is_fixed:
                assert column.words or column.reader, (table.name, cell)
