"""A caster's contest with each armed rival, which overrules the initiative between the two."""

from collections.abc import Sequence

from rules.magus import blow, gear
from rules.magus.fight import state
from rules.magus.fight.schedule import reranked, turn_count
from rules.magus.fight.state import Context, Fight, turns_taken
from rules.magus.initiative import SURPRISING, group_of
from rules.magus.magic import RaceOdds, race_odds, race_winner, time_bonuses
from rules.magus.refs import Rule, Ruled
from rules.magus.sheet import Fighter, Rank
from rules.magus.tables import Rules
from rules.magus.terms import Term, modifier, rulings_of, steps_of, sum_of, total
from rules.magus.words import say
from rules.result import Sum
from rules.wording import Message


def is_due(fight: Fight, caster: Fighter, rival: Fighter, rules: Rules) -> bool:
    """Both must have their first turn to come. A wound, a surprise or giving way settles it."""
    pair = caster, rival
    return (
        caster.round.plan == "spell"
        and blow.is_attacking(rival, rules)
        and rival.id not in caster.round.raced
        and caster.round.wounded == rival.round.wounded
        and bool(caster.round.rank) == bool(rival.round.rank)
        and all(each.round.yielding == "no" and not turns_taken(fight, each) for each in pair)
        and all(turn_count(fight, each, rules) for each in pair)
        and all(
            group_of(blow.entrant(each)._replace(wounded=False), rules) != SURPRISING
            for each in pair
        )
    )


def rivals_of(fight: Fight, caster: Fighter, rules: Rules) -> list[Fighter]:
    """Those who attack the caster, and the spell's own target."""
    return [
        each
        for each in fight.fighters
        if (each.target == caster.id or each.id == caster.target)
        and is_due(fight, caster, each, rules)
    ]


def odds(caster: Fighter, rival: Fighter, rules: Rules) -> RaceOdds:
    """Before the rolls."""
    own, theirs = _terms(caster, rival, rules)
    return race_odds(total(own), total(theirs), rules)


def contested(fight: Fight, context: Context, caster: Fighter) -> Fight:
    """Each side's k10 is the one rolled for the initiative."""
    rivals = rivals_of(fight, caster, context.rules)
    if not rivals:
        return fight
    outcomes = [(rival, _decide(caster, rival, context)) for rival in rivals]
    rank = _caster_rank(caster.round.rank, [(rival.round.rank, won) for rival, won in outcomes])
    raced = (*caster.round.raced, *(rival.id for rival in rivals))
    fight = reranked(fight, caster.with_round(rank=rank, raced=raced))
    for rival, winner in outcomes:
        if winner == "tie":
            fight = reranked(fight, rival.with_round(rank=rank))
        elif winner == "caster" and rival.round.rank <= rank:
            fight = reranked(fight, rival.with_round(rank=_beside(rank, +1, rival.round.rank)))
    return fight


def _caster_rank(own: Rank, outcomes: Sequence[tuple[Rank, str]]) -> Rank:
    """Their own place, moved no further than the contests demand."""
    beaten, tied, quicker = (
        [rank for rank, winner in outcomes if winner == wanted]
        for wanted in ("caster", "tie", "fighter")
    )
    rank = own
    if tied:
        rank = min(tied)
    elif beaten and min(beaten) <= own:
        rank = _beside(min(beaten), -1, own)
    return _beside(max(quicker), +1, own) if quicker and max(quicker) >= rank else rank


def _beside(other: Rank, side: int, own: Rank) -> Rank:
    """Just before or after another. Every rank ends in 0, to leave room on both sides."""
    return (*other[:-1], side, *own)


def _decide(caster: Fighter, rival: Fighter, context: Context) -> str:
    own, theirs = _terms(caster, rival, context.rules)
    time = _rival_time(rival, context.rules)
    winner = race_winner(total(own), total(theirs))
    text = say(
        "log.contest",
        caster=caster.name,
        rival=rival.name,
        own=total(own),
        theirs=total(theirs),
        outcome=Message(f"magus.spell_race.first_{winner}"),
    )
    sums = [
        sum_of("fighter_time", time),
        Sum(caster.name, steps_of(own)),
        Sum(rival.name, steps_of(theirs)),
    ]
    context.log(text, sums=sums, rulings=[Ruled.CONTEST, *rulings_of(time)])
    return winner


def _terms(caster: Fighter, rival: Fighter, rules: Rules) -> tuple[list[Term], list[Term]]:
    casting = caster.round.rested_at + caster.casting_segments - caster.round.cast_so_far
    own, theirs = time_bonuses(casting, total(_rival_time(rival, rules)))
    return (
        _side("term.magic_skill", caster.sheet.magic_skill, own, caster),
        _side("term.weapon_skill", rival.sheet.weapon_skill, theirs, rival),
    )


def _side(label: str, skill: int, bonus: int, fighter: Fighter) -> list[Term]:
    return [
        Term(label, skill, Rule.SPELL_RACE),
        *modifier("term.time_modifier", bonus, Rule.TIME_MODIFIER),
        *modifier("term.k10", fighter.round.roll or 0, Rule.SPELL_RACE),
    ]


def _rival_time(rival: Fighter, rules: Rules) -> list[Term]:
    weapon = gear.hands(rival, rules).leading
    attack = Term("term.attack_time", gear.attack_segments(weapon, rules), Rule.COMBAT_ACTION)
    if blow.is_shooting(rival, rules):
        return [attack, *modifier("stretch.reload", gear.loaded_at(rival, rules), Rule.RELOADING)]
    closing = state.closing_segments(rival, rules)
    return [attack, *modifier("term.closing", closing, Rule.TIME_MODIFIER, Ruled.DISTANCE_UNITS)]
