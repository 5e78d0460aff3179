"""A weapon or armour must fit every form that it fills."""

from collections.abc import Collection, Iterator

from harcrend.own_tables.changes import Changes
from harcrend.problems import Problem
from rules.errors import BadValueError
from rules.fields import Group, Inputs, Preset, Rows
from rules.game import Game
from rules.game.overrides import overridden
from rules.game_rules import GameRules
from rules.wording import Catalogue, Message


def unfit_presets(game: Game, changes: Changes, english: Catalogue) -> Iterator[Problem]:
    rules = overridden(game.rules(), changes.tables)
    reported = set()
    for inputs in _forms(game):
        for path, field, value in _fills(inputs, rules, changes.places):
            if (path, value) not in reported:
                try:
                    inputs.fields[field].read(value, rules)
                except BadValueError as error:
                    reported.add((path, value))
                    yield changes.places[path].problem(
                        f"This row puts {value} in the field '{field}' of a form, which refuses "
                        f"it: {english.text(error.message)}"
                    )


def _forms(game: Game) -> Iterator[type[Inputs]]:
    pending = [calculator().inputs for calculator in game.calculators.values()]
    pending += game.table().forms.values() if game.table else ()
    while pending:
        yield (inputs := pending.pop())
        pending += [
            each.inputs for each in inputs.fields.values() if isinstance(each, Group | Rows)
        ]


def _fills(
    inputs: type[Inputs], rules: GameRules, changed: Collection[str]
) -> Iterator[tuple[str, str, object]]:
    """The `table.row` of each changed preset, with each field that it fills and the value."""
    for picker in inputs.fields.values():
        for option in picker.options(rules) if isinstance(picker, Preset) else ():
            path = option.label.key.partition(".")[2] if isinstance(option.label, Message) else ""
            filled = picker.fills(option.value, rules) if path in changed else {}
            yield from ((path, field, filled[field]) for field in filled if field in inputs.fields)
