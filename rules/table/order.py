"""The order of a round: where a new turn falls in it, and the events by which the GM changes it."""

from collections.abc import Callable, Iterable

from rules.fields import Inputs, Integer
from rules.records.copying import replace
from rules.screen.context import BareContext
from rules.table.fight import BareFight, Fight, TurnT
from rules.table.person import FighterT
from rules.wording import Message


class RoundInputs(Inputs):
    round = Integer(1, 9999, required=True)


def place_of(fight: Fight[FighterT, TurnT], fighter_id: int) -> int | None:
    """Where a fighter's next turn stands, if they have one left."""
    return next((at for at, turn in enumerate(fight.turns) if turn.fighter == fighter_id), None)


def fitted(
    fight: Fight[FighterT, TurnT],
    new: Iterable[TurnT],
    rank: Callable[[TurnT], tuple[int, ...]],
    *,
    may_lead: bool = False,
) -> Fight[FighterT, TurnT]:
    """Puts each new turn before the first that ranks higher, and in one moment with its equals.

    The present moment has begun, so a turn goes before it only with `may_lead`.
    """
    turns, unused = list(fight.turns), fight.unused_moment()
    ranks = [*map(rank, turns)]
    later_moments = (at for at, each in enumerate(turns) if each.moment != turns[0].moment)
    first = 0 if may_lead else next(later_moments, len(turns))
    for moment, turn in enumerate(new, unused):
        own = rank(turn)
        at = next((at for at in range(first, len(turns)) if ranks[at] > own), len(turns))
        tied = (turns[before].moment for before in reversed(range(at)) if ranks[before] == own)
        turns.insert(at, replace(turn, moment=next(tied, moment)))
        ranks.insert(at, own)
    return fight.with_turns(turns)


def move_turn(fight: BareFight, context: BareContext, source: int, to: int) -> BareFight:
    """A turn that is moved is no longer simultaneous with any other."""
    turns = list(fight.turns)
    turn = replace(turns.pop(source), moment=fight.unused_moment())
    turns.insert(to, turn)
    context.log(Message("fight.log.moved", name=fight.fighter(turn.fighter).name, place=to + 1))
    return fight.with_turns(turns)


def skip(fight: Fight[FighterT, TurnT], context: BareContext, place: int) -> Fight[FighterT, TurnT]:
    context.log(Message("fight.log.skipped", name=fight.fighter(fight.turns[place].fighter).name))
    return fight.without_turn(place)


def end_round(fight: BareFight, context: BareContext) -> BareFight:
    context.log(Message("fight.log.round_ended", round=fight.round))
    return fight.with_turns(())


def renumber(fight: BareFight, context: BareContext) -> BareFight:
    number = context.form(RoundInputs).round
    context.log(Message("fight.log.round", round=number))
    return replace(fight, round=number)
