"""Words what a site's calculator raised, for its author: the cause, and the likely fix."""

import re
import sys
import traceback

from harcrend import limits
from harcrend.own_calculators.running import Overdue
from harcrend.problems import closest, suggestion
from rules import house
from rules.dice.roller import MOST_ROLLS, EndlessRollsError
from rules.errors import BadValueError
from rules.game.own import OwnRecord
from rules.house.figures import Person
from rules.wording import Catalogue

# Python names a base class here that the author has never seen.
_CONSTRUCTOR = re.compile(r"^\w+\.__init__\(\) ")


def explain(error: BaseException, english: Catalogue, *, is_for_some_values: bool) -> str:
    if isinstance(error, Overdue):
        return f"This is still running after {limits.CALCULATOR_SECONDS} seconds. Shorten the loop."
    if isinstance(error, EndlessRollsError):
        return (
            f"This is still rolling after {MOST_ROLLS} rolls. Give the loop an end that the dice "
            'can reach, or roll them together, as in "10d6" or the exploding "1d6!".'
        )
    if isinstance(error, BadValueError):
        return english.text(error.message)
    cause = _CONSTRUCTOR.sub("", str(error).rstrip("."))
    reason = f"{type(error).__name__}: {cause}." if cause else f"{type(error).__name__}."
    if isinstance(error, NameError | AttributeError | ImportError):
        return _unknown_name(error, reason)
    return f"{reason} Handle this value, or narrow the field." if is_for_some_values else reason


def _unknown_name(error: NameError | AttributeError | ImportError, reason: str) -> str:
    if isinstance(error, AttributeError) and isinstance(error.obj, OwnRecord) and error.name:
        advice = suggestion(error.name, vars(error.obj), "Add it in tables/.")
        return f"The rules have no '{error.name}' here. {advice}"
    if isinstance(error, AttributeError) and isinstance(error.obj, Person) and error.name:
        advice = suggestion(error.name, vars(error.obj))
        return (
            f"A fighter has no '{error.name}' among the points and figures in site.toml. {advice}"
        )
    if isinstance(error, NameError) and error.name == "rules":
        field = "In a field, write `lambda rules: rules.TABLE`."
        return f"{reason} Add `rules` to the function's parameters. {field}"
    if isinstance(error, NameError) and error.name == "dice":
        return f"{reason} Add `dice` to the function's parameters."
    if isinstance(error, NameError) and error.name in house.__all__:
        return f"{reason} Add it to the import: from rules.house import {error.name}"
    near = closest(_missing_name(error), _names_near(error))
    return f"{reason} Did you mean '{near}'?" if near else reason


def _missing_name(error: NameError | AttributeError | ImportError) -> str:
    quoted = str(error).split("'")
    return quoted[1] if isinstance(error, ImportError) and quoted[1:] else error.name or ""


def _names_near(error: BaseException) -> list[str]:
    if isinstance(error, AttributeError):
        return dir(error.obj)
    if isinstance(error, ImportError):
        return dir(sys.modules.get(error.name or ""))
    frame, _ = list(traceback.walk_tb(error.__traceback__))[-1]
    return [*frame.f_locals, *frame.f_globals, *frame.f_builtins, *house.__all__]
