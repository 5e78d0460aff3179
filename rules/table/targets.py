"""Whom a fighter attacks when the GM has not said."""

from dataclasses import dataclass
from typing import TypeVar

from rules.records.copying import replace
from rules.table.fight import Fight, Turn, TurnT
from rules.table.person import FighterT


@dataclass(frozen=True, kw_only=True)
class AimedTurn(Turn):
    """`suggested` is the default target as the turn came, so that no roll is turned on another."""

    suggested: int | None = None


AimedTurnT = TypeVar("AimedTurnT", bound=AimedTurn)


def opponents(fight: Fight[FighterT, TurnT], fighter: FighterT) -> list[FighterT]:
    """Those of the other side who stand, and have not fled."""
    return [each for each in fight.fighters if each.side != fighter.side and not each.is_out]


def default_target(fight: Fight[FighterT, AimedTurnT]) -> FighterT | None:
    """An opponent who attacks the actor, or else the one who is least beset."""
    actor, suggested = fight.actor, fight.find(fight.turn.suggested)
    if suggested and suggested.side != actor.side and not suggested.is_out:
        return suggested
    beset = [each.target for each in fight.fighters if not each.is_down]
    return min(
        opponents(fight, actor),
        key=lambda each: (each.target != actor.id, beset.count(each.id)),
        default=None,
    )


def with_suggestion(fight: Fight[FighterT, AimedTurnT]) -> Fight[FighterT, AimedTurnT]:
    """Fixes the default target of a present turn that needs one."""
    if not fight.turns:
        return fight
    picked = fight.find(fight.actor.target)
    target = default_target(fight) if picked is None or picked.is_down else None
    if target is None or target.id == fight.turn.suggested:
        return fight
    return fight.with_turn(replace(fight.turn, suggested=target.id))
