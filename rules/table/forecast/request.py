"""A forecast as `calc` takes it: all at once, for an exported fight."""

import json
from collections.abc import Callable, Mapping

from rules.dice.rolling import Generator
from rules.errors import BadValueError, InputError, quote
from rules.fields import Integer
from rules.result import Result
from rules.table import files
from rules.table.forecast.result import result_of
from rules.table.forecast.run import MOST_FIGHTS, Run, refusal
from rules.table.table import Table

_FIGHTS = Integer(1, MOST_FIGHTS, default=1000)


def forecast(
    document: object, fights: object, table_of: Callable[[str], Table | None], generator: Generator
) -> Result:
    """Raises `InputError`."""
    try:
        count = _FIGHTS.read(fights, None)
    except BadValueError as error:
        raise InputError("fights", error.message) from error
    if not isinstance(document, Mapping) or document.get("format") != files.FILE.name:
        raise refusal("not_a_fight")
    name = document.get("game")
    if not (isinstance(name, str) and (table := table_of(name))):
        raise refusal("unknown_game", game=quote(name))
    try:
        saved = files.read(json.dumps(document, ensure_ascii=False, separators=(",", ":")), table)
    except InputError as error:
        raise InputError("forecast", error.faults[0].message) from error
    run = Run(table.holding(saved.records), count, generator)
    try:
        run.finish()
    except (ArithmeticError, LookupError, ValueError, InputError) as error:
        # Figures that no form would take and a bug both end here, and cannot be told apart.
        raise refusal("unplayable", error=repr(error)) from error
    return result_of(run)
