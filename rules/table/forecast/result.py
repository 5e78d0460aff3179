"""A finished forecast as a calculator's result, for `calc`."""

from rules.result import Line, Note, Result
from rules.table.forecast.run import MOST_ROUNDS, Run
from rules.wording import Message


def result_of(run: Run) -> Result:
    tally, win = run.tally, run.tally.of_endings("win")
    fighters = [
        {"name": each.name, "side": each.side}
        | {f"{fate}_chance": tally.of_fate(each.id, fate).chance for fate in run.fates}
        for each in run.start.fighters
    ]
    outputs = {
        "win_chance": win.chance,
        "loss_chance": tally.of_endings("loss").chance,
        "draw_chance": tally.of_endings("draw", "unfinished").chance,
        "unfinished_chance": tally.of_endings("unfinished").chance,
        "win_margin": round(win.margin, 4),
        "mean_rounds": tally.mean_rounds,
        "fights": tally.fights,
        "fighters": fighters,
    }
    return Result(outputs, [Line(summary(run))], notes=[*map(Note, run.assumptions())])


def summary(run: Run) -> Message:
    if run.is_stalemate:
        return Message("forecast.stalemate", fights=run.tally.fights, most=MOST_ROUNDS)
    win = run.tally.of_endings("win")
    return Message("forecast.summary", chance=rounded(win.chance), margin=rounded(win.margin))


def rounded(chance: float) -> float:
    """To a whole percent, but not to none or all: what has happened once can happen."""
    return min(max(round(chance, 2), 0.01), 0.99) if 0 < chance < 1 else chance
