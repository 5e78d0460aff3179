"""Answers the forecast on a page, a slice of work at a time, so that a tap never waits long."""

from random import Random
from time import perf_counter

from rules.errors import InputError
from rules.screen.context import Unwatched
from rules.screen.reusing import reused
from rules.service.exchange import Answer, Commands, Exchange
from rules.table.forecast.run import Run, has_both_sides
from rules.table.forecast.view import FEWEST_SHOWN, ForecastView, offered, refused
from rules.table.roster import start_encounter
from rules.table.table import Table

# The page's one worker does it, as a second would cost another Python's memory and start.
SLICE_SECONDS = 0.02
# A large fight takes long to play, so it is played less often.
_MOST_FIGHTS, _FEWEST_FIGHTS, _FIGHTS_TIMES_FIGHTERS = 400, 100, 4800
# Asked twice about one fight, the page gives one answer.
_SEED = 1


def work_on(exchange: Exchange) -> Answer:
    """Of the fight, or of the one that the `opened` encounter would start.

    With no `wish`, it runs while a fight is set up, or if the fighters are not those `followed`.
    `drawn` and `followed` are what the last answer gave. There is no `html` if that is still good.
    """
    table, request, wording = exchange.table, exchange.request, exchange.wording
    opened = request.get("opened", "")
    try:
        # This is what carries a run from one slice to the next.
        run = reused(
            ("forecast", opened), (table.rules, table.records), lambda: _run(table, opened)
        )
    except InputError as error:
        return {"phase": "idle", "html": refused(error.faults[0].message, wording)}
    if run is None:
        return {"phase": "none", "html": ""}
    ids, wish = [each.id for each in run.start.fighters], request.get("wish")
    is_due = run.start.phase == "setup" or request.get("followed") not in (None, ids)
    if not (wish or is_due):
        return {"phase": "idle", "html": offered(wording)}
    deadline = perf_counter() + SLICE_SECONDS
    try:
        while wish != "stop" and not run.is_done and perf_counter() < deadline:
            run.step()
    except InputError as error:  # A site's own attack has failed.
        return {"phase": "idle", "html": refused(error.faults[0].message, wording)}
    phase = "done" if run.is_done else "stopped" if wish == "stop" else "running"
    drawn = f"{phase} {run.played // FEWEST_SHOWN}"
    answer = {"phase": phase, "followed": ids, "drawn": drawn}
    if drawn == request.get("drawn"):
        return answer
    return answer | {"html": ForecastView(run, wording).html(is_running=wish != "stop")}


def _run(table: Table, opened: str) -> Run | None:
    """None where there is nothing to forecast."""
    if table.encounter(opened):
        table = start_encounter(table, Unwatched(table.rules, table.wording, Random(_SEED)), opened)
    if table.game.tactics is None or not has_both_sides(table.fight):
        return None
    fights = _FIGHTS_TIMES_FIGHTERS // len(table.fight.fighters)
    return Run(table, min(max(fights, _FEWEST_FIGHTS), _MOST_FIGHTS), Random(_SEED))


COMMANDS: Commands = {"slice": work_on}
