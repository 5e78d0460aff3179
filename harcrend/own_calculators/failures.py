"""Words what a site's calculator raised, for its author: the cause, and the likely fix."""

import re
import sys
import traceback

from harcrend.problems import closest, suggestion
from rules import house
from rules.dice.roller import MOST_ROLLS, EndlessRollsError
from rules.errors import BadValueError
from rules.game.own import OwnRecord
from rules.house import watchdog
from rules.house.figures import Person
from rules.wording import Catalogue

# Python names a base class here that the author has never seen.
_CONSTRUCTOR = re.compile(r"^\w+\.__init__\(\) ")
_FOR_UNKNOWN_NAME = {
    "rules": "Add `rules` to the parameters. In a field, write `lambda rules: rules.TABLE`.",
    "dice": "Add `dice` to the parameters.",
    **{name: f"Add it to the import: from rules.house import {name}" for name in house.__all__},
}


def explain(error: BaseException, english: Catalogue, usual_fix: str) -> str:
    match error:
        case watchdog.OverdueError():
            return (
                f"This is still running after {watchdog.LONGEST_SECONDS} seconds. Shorten the loop."
            )
        case EndlessRollsError():
            return (
                f"This is still rolling after {MOST_ROLLS} rolls. Give the loop an end that the "
                'dice can reach, or roll them together, as in "10d6" or the exploding "1d6!".'
            )
        case BadValueError():
            return english.text(error.message)
        case AttributeError(obj=OwnRecord() as record, name=str(name)):
            advice = suggestion(name, vars(record), "Add it in tables/.")
            return f"The rules have no '{name}' here. {advice}"
        case AttributeError(obj=Person() as person, name=str(name)):
            advice = suggestion(name, vars(person))
            return f"A fighter has no '{name}' among the points and figures in site.toml. {advice}"
    cause = _CONSTRUCTOR.sub("", str(error).rstrip("."))
    reason = f"{type(error).__name__}: {cause}." if cause else f"{type(error).__name__}."
    return f"{reason} {_fix(error, usual_fix)}".strip()


def _fix(error: BaseException, usual_fix: str) -> str:
    match error:
        case NameError(name=str(name)) if name in _FOR_UNKNOWN_NAME:
            return _FOR_UNKNOWN_NAME[name]
        case NameError():
            frame, _ = list(traceback.walk_tb(error.__traceback__))[-1]
            known = [*frame.f_locals, *frame.f_globals, *frame.f_builtins, *house.__all__]
            near = closest(error.name or "", known)
        case AttributeError():
            near = closest(error.name or "", dir(error.obj))
        case ImportError(name=str(module)) if missing := re.search(r"'(.+?)'", str(error)):
            near = closest(missing[1], dir(sys.modules.get(module)))
        case _:
            return usual_fix
    return f"Did you mean '{near}'?" if near else ""
