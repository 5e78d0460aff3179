"""A forecast as `calc` takes it: all at once, for an exported fight or for foes by name."""

import json
from collections.abc import Callable, Mapping
from difflib import get_close_matches

from rules.dice.rolling import Generator
from rules.errors import BadValueError, InputError, quote
from rules.fields import Integer
from rules.records.copying import replace
from rules.result import Line, Note, Result
from rules.screen.context import Unwatched
from rules.table import files
from rules.table.forecast import MOST_FIGHTERS, MOST_FIGHTS, Run, refusal
from rules.table.person import Sheet, Side
from rules.table.roster import with_copies
from rules.table.table import Table

_FIGHTS = Integer(1, MOST_FIGHTS, default=1000)
_NUMBER = Integer(0, MOST_FIGHTERS, required=True)
_SIDES: dict[str, Side] = {"party": "party", "foes": "foe"}


def forecast(
    document: object, fights: object, table_of: Callable[[str], Table | None], generator: Generator
) -> Result:
    """Raises `InputError`."""
    try:
        count = _FIGHTS.read(fights, None)
    except BadValueError as error:
        raise InputError("fights", error.message) from error
    if not isinstance(document, Mapping):
        raise refusal("not_a_fight")
    is_exported = document.get("format") == files.FILE.name
    if not (is_exported or document.keys() & _SIDES):
        raise refusal("not_a_fight")
    name = document.get("game")
    if not (isinstance(name, str) and (table := table_of(name))):
        raise refusal("unknown_game", game=quote(name))
    try:
        if is_exported:
            text = json.dumps(document, ensure_ascii=False, separators=(",", ":"))
            table = table.holding(files.read(text, table).records)
        else:
            table = _lined_up(table, document, generator)
        run = Run(table, count, generator)
        run.finish()
    except InputError as error:
        raise InputError("forecast", error.faults[0].message) from error
    except (ArithmeticError, LookupError, ValueError) as error:
        # Figures that no form would take and a bug both end here, and cannot be told apart.
        raise refusal("unplayable", error=repr(error)) from error
    return _result_of(run)


def _result_of(run: Run) -> Result:
    fighters = [
        {"name": each.name, "side": each.side}
        | {f"{fate}_chance": run.chance_of((each.id, fate)).chance for fate in run.fates}
        for each in run.start.fighters
    ]
    outputs = {
        "win_chance": run.chance_of("win").chance,
        "loss_chance": run.chance_of("loss").chance,
        "draw_chance": run.chance_of("draw", "unfinished").chance,
        "unfinished_chance": run.chance_of("unfinished").chance,
        "win_margin": round(run.chance_of("win").margin, 4),
        "mean_rounds": run.mean_rounds,
        "fights": run.played,
        "fighters": fighters,
    }
    return Result(outputs, [Line(run.summary())], notes=[*map(Note, run.assumptions())])


def _lined_up(table: Table, document: Mapping[str, object], generator: Generator) -> Table:
    """Both sides name rows of the game's foes, each with how many there are."""
    if stray := next((key for key in document if key not in ("game", *_SIDES)), None):
        raise refusal("stray_key", name=quote(stray))
    characters = table.game.characters
    sheets = characters.foes(table.rules, table.wording) if characters else {}
    if not sheets:
        raise refusal("no_foes", game=table.name)
    fight, context = table.fight, Unwatched(table.rules, table.wording, generator)
    for key, side in _SIDES.items():
        bands = document.get(key, {})
        if not isinstance(bands, Mapping):
            raise refusal("not_bands", side=key)
        for name, typed in bands.items():
            sheet = _named(name, sheets)
            try:
                number = _NUMBER.read(typed, None)
            except BadValueError as error:
                raise refusal("bad_number", name=quote(name), most=MOST_FIGHTERS) from error
            if len(fight.fighters) + number > MOST_FIGHTERS:
                raise refusal("too_many_fighters", most=MOST_FIGHTERS)
            model = table.instance(replace(sheet, side=side))
            fight = with_copies(fight, model, number)
    return table.with_fight(fight, context)


def _named(name: str, sheets: Mapping[str, Sheet]) -> Sheet:
    """By its id, or by its name in the request's language."""
    known = {**{each.name.casefold(): each for each in sheets.values()}, **sheets}
    if sheet := known.get(name.strip().casefold()):
        return sheet
    closest = get_close_matches(quote(name).casefold(), sheets, n=3, cutoff=0)
    raise refusal("unknown_foe", name=quote(name), closest=", ".join(closest))
