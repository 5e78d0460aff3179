"""When a fight is over, who has won it, and what it has cost the party."""

from collections.abc import Iterable
from typing import Literal, TypeAlias, get_args

from rules.pictures import Tone
from rules.result import Line, Result
from rules.screen.actions import Row
from rules.screen.context import BareContext
from rules.table.effects import due_entry
from rules.table.fight import BareFight
from rules.table.person import Side
from rules.wording import Message, Phrase

Winner: TypeAlias = Side | Literal["nobody"]

_TONES: dict[Winner, Tone] = {"party": "good", "foe": "bad", "nobody": "neutral"}


def winner(fight: BareFight) -> Winner | None:
    """None while both sides can fight on, or a blow is still to fall.

    A side that has left the fight has lost it. One that was never there has not.
    """
    able = {each.side for each in fight.fighters if not each.is_out}
    beaten = {each.side for each in fight.everyone} - able
    if fight.phase != "act" or not beaten:
        return None
    if any(turn.is_begun or fight.fighter(turn.fighter).side in beaten for turn in fight.turns):
        return None
    return able.pop() if able else "nobody"


def finish(fight: BareFight, context: BareContext) -> BareFight:
    """The party has nobody left to spend the round's last turns on."""
    return fight.with_turns(())


def standing(fight: BareFight) -> Result:
    """Between two rounds: how many of each side fight on, and whose dice are due."""
    lines = []
    for side in get_args(Side):
        able = [not each.is_out for each in fight.fighters if each.side == side]
        told = Message(f"fight.standing.{side}", able=sum(able), of=len(able))
        if able:
            lines.append(Line(told))
    if due := [each.name for each in fight.fighters if due_entry(fight, each)]:
        lines.append(Line(Message("fight.effect.due", names=due)))
    return Result({}, facts=lines)


def summary(won: Winner, rounds: int, party: Iterable[tuple[str, Row]]) -> Result:
    length = Line(Message("fight.end.rounds", count=rounds), tone=_TONES[won])
    hurt = [
        Line(Message("fight.end.hurt", name=name, wounds=wounds))
        for name, row in party
        if (wounds := _wounds(row))
    ]
    if won == "party" and not hurt:
        return Result({}, [length], facts=[Line(Message("fight.end.unhurt"))])
    return Result({}, [length], facts=hurt)


def _wounds(row: Row) -> list[Phrase]:
    lost: list[Phrase] = [
        Message("fight.end.points", label=gauge.label, value=gauge.value, most=gauge.most)
        for gauge in row.gauges
        if gauge.value < gauge.most
    ]
    return [*lost, *(badge.text for badge in row.badges if badge.tone == "bad")]
