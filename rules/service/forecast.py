"""Answers the forecast on a page, a slice of work at a time, so that a tap never waits long."""

from random import Random
from time import perf_counter

from rules.errors import InputError
from rules.screen.context import Unwatched
from rules.screen.reusing import reused
from rules.service.exchange import Answer, Commands, Exchange
from rules.table.forecast import Ending, Estimate, Run, has_both_sides, rounded
from rules.table.person import Fighter
from rules.table.roster import start_encounter
from rules.table.table import Table
from rules.view.html import Child, Html, drawing, fragment, share, tag
from rules.wording import Argument, Catalogue

# The page's one worker does it, as a second would cost another Python's memory and start.
SLICE_SECONDS = 0.02
# A large fight takes long to play, so it is played less often.
_MOST_FIGHTS, _FEWEST_FIGHTS, _FIGHTS_TIMES_FIGHTERS = 400, 100, 4800
# Asked twice about one fight, the page gives one answer.
_SEED = 1
# Fewer fights would give figures that leap about.
_FEWEST_SHOWN = 10


def work_on(exchange: Exchange) -> Answer:
    """Of the fight, or of the one that the `opened` encounter would start.

    With no `wish`, it runs while a fight is set up, or if the fighters are not those `followed`.
    `drawn` and `followed` are what the last answer gave. There is no `html` if that is still good.
    """
    try:
        return _slice(exchange)
    except InputError as error:  # The fight is too large, or a site's own attack has failed.
        reason = tag("p", exchange.wording.text(error.faults[0].message), class_="forecast-note")
        return {"phase": "idle", "html": fragment(_head(exchange.wording), reason)}


def _slice(exchange: Exchange) -> Answer:
    table, request = exchange.table, exchange.request
    opened, wish = request.get("opened", ""), request.get("wish")
    # This is what carries a run from one slice to the next.
    run = reused(("forecast", opened), (table.rules, table.records), lambda: _run(table, opened))
    if run is None:
        return {"phase": "none", "html": ""}
    ids = [each.id for each in run.start.fighters]
    if not (wish or run.start.phase == "setup" or request.get("followed") not in (None, ids)):
        return {"phase": "idle", "html": _head(table.wording, "start")}
    deadline = perf_counter() + SLICE_SECONDS
    while wish != "stop" and not run.is_done and perf_counter() < deadline:
        run.step()
    phase = "done" if run.is_done else "stopped" if wish == "stop" else "running"
    drawn = f"{phase} {run.played // _FEWEST_SHOWN}"
    answer: Answer = {"phase": phase, "followed": ids, "drawn": drawn}
    if drawn != request.get("drawn"):
        answer["html"] = _View(run, table.wording).html(is_running=wish != "stop")
    return answer


def _run(table: Table, opened: str) -> Run | None:
    """None where there is nothing to forecast."""
    if table.encounter(opened):
        table = start_encounter(table, Unwatched(table.rules, table.wording, Random(_SEED)), opened)
    if table.game.tactics is None or not has_both_sides(table.fight):
        return None
    fights = _FIGHTS_TIMES_FIGHTERS // len(table.fight.fighters)
    return Run(table, min(max(fights, _FEWEST_FIGHTS), _MOST_FIGHTS), Random(_SEED))


class _View:
    """It has its full height before it has figures, so that nothing jumps."""

    def __init__(self, run: Run, wording: Catalogue) -> None:
        self._run = run
        self._wording = wording
        self._has_figures = run.played >= _FEWEST_SHOWN

    def html(self, *, is_running: bool) -> Html:
        run = self._run
        command = None if run.is_done else "stop" if is_running else "go_on"
        played = self._say("played", fights=run.played, of=run.fights)
        assumed = (tag("li", self._wording.text(each)) for each in run.assumptions())
        spoken = run.is_done and self._wording.text(run.summary())
        return fragment(
            _head(self._wording, command),
            tag(
                "div",
                self._outcomes(),
                tag("p", self._length(), class_="forecast-length"),
                self._characters(),
                tag("p", played, class_="forecast-note", data_played=run.played),
                class_="forecast-figures",
            ),
            tag("details", tag("summary", self._say("assumed")), tag("ul", assumed), class_="fold"),
            tag("p", spoken, role="status", class_="visually-hidden"),
        )

    def _outcomes(self) -> Child:
        win, loss = self._chance_of("win"), self._chance_of("loss")
        draw = self._chance_of("draw", "unfinished")
        blocks, margin, rest = [], None, None
        if win and draw and loss:
            blocks = [
                _block(0, win.chance, "win"),
                _block(win.chance, draw.chance, "draw"),
                _block(win.chance + draw.chance, loss.chance, "loss"),
            ]
            margin = tag("small", self._say("margin", margin=rounded(win.margin)))
            rest = _rest(win.chance, draw.chance)
        legend = (
            tag("li", self._say(name), " ", self._figure(found, name, shown), class_=name)
            for name, found, shown in (("draw", draw, None), ("loss", loss, rest))
        )
        verdict = self._figure(win, "win"), " ", self._say("win"), " ", margin
        return (
            tag("p", verdict, class_="forecast-verdict"),
            drawing("forecast-bar", blocks, _whisker(win)),
            tag("ul", legend, class_="forecast-legend"),
        )

    def _length(self) -> str:
        run = self._run
        if not self._has_figures:
            return self._say("playing")
        if run.is_stalemate:
            return self._wording.text(run.summary())
        fewest, most = run.rounds_within(0.1), run.rounds_within(0.9)
        if not most:
            return self._say("decided")
        usual = self._say("span", fewest=fewest, most=most) if fewest < most else most
        key = "rounds_left" if self._run.start.round else "rounds"
        return self._say(key, mean=run.mean_rounds, usual=usual)

    def _characters(self) -> Html:
        fates = self._run.fates
        heads = (tag("th", self._say(f"fate.{fate}"), scope="col") for fate in fates)
        party = (each for each in self._run.start.fighters if each.side == "party")
        rows = (
            tag("tr", tag("th", each.name, scope="row"), (self._fate(each, fate) for fate in fates))
            for each in party
        )
        head = tag("tr", tag("th", self._wording.say("fight.name.party"), scope="col"), heads)
        return tag("table", tag("thead", head), tag("tbody", rows), class_="forecast-fates")

    def _fate(self, fighter: Fighter, fate: str) -> Html:
        found = self._chance_of((fighter.id, fate))
        bar = drawing("forecast-bar", found and _block(0, found.chance, "loss"), _whisker(found))
        return tag("td", self._figure(found, fate), bar)

    def _chance_of(self, *outcomes: Ending | tuple[int, str]) -> Estimate | None:
        return self._run.chance_of(*outcomes) if self._has_figures else None

    def _figure(self, found: Estimate | None, name: str, shown: float | None = None) -> Html:
        if found is None:
            return tag("b", "–")
        text = self._wording.text(shown or rounded(found.chance), "%")
        span = self._say("between", lowest=rounded(found.lowest), highest=rounded(found.highest))
        return tag(
            "b", text, title=span, data_output=f"{name}_chance", data_value=str(found.chance)
        )

    def _say(self, key: str, **arguments: Argument) -> str:
        return self._wording.say(f"forecast.{key}", **arguments)


def _head(wording: Catalogue, command: str | None = None) -> Html:
    button = command and tag(
        "button",
        wording.say(f"forecast.do.{command}"),
        type="button",
        class_="button",
        data_wish="stop" if command == "stop" else "run",
    )
    title = tag("h2", wording.say("forecast.title"), data_icon="forecast", tabindex=-1)
    return tag("div", title, button, class_="forecast-head")


def _rest(*chances: float) -> float | None:
    """What makes them 100% as they are shown, unless it is too little to take their rounding."""
    return round(1 - sum(map(rounded, chances)), 2) if 1 - sum(chances) > 0.02 else None


def _block(start: float, chance: float, kind: str) -> Html:
    return tag("rect", x=share(start, 1), width=share(chance, 1), height="100%", class_=kind)


def _whisker(found: Estimate | None) -> Child:
    """The margin of error, as a line with a tick at each end."""
    if found is None:
        return None
    low, high = share(found.lowest, 1), share(found.highest, 1)
    ticks = (tag("line", x1=x, x2=x, y1="10%", y2="90%") for x in (low, high))
    return tag("line", x1=low, x2=high, y1="50%", y2="50%"), ticks


COMMANDS: Commands = {"slice": work_on}
