"""What happens by itself: timers run down, one-round situations end, and turns follow events."""

from rules.magus import blow, gear, timing
from rules.magus.fight import state
from rules.magus.fight.ranking import corrected, roll_late
from rules.magus.fight.schedule import refitted
from rules.magus.fight.state import Context, Fight
from rules.magus.movement import sprint_per_segment
from rules.magus.refs import Rule, Ruled
from rules.magus.sheet import Condition, Fighter, Round
from rules.magus.situations import ONE_ROUND_SITUATIONS
from rules.magus.tables import Rules
from rules.magus.words import say
from rules.records.copying import replace
from rules.result import Note


def begin_round(fight: Fight, context: Context) -> Fight:
    """Those who have left pay for lost Ép in this round too, should they return in it."""
    present = (blow.with_ep_penalty(_nearer_death(each, context)) for each in fight.fighters)
    away = map(blow.with_ep_penalty, fight.reserve)
    return replace(fight, fighters=tuple(present), reserve=tuple(away))


def settle(fight: Fight, context: Context) -> Fight:
    """A round is closed as its last turn ends, so what is set after that is for the next one."""
    rules = context.rules
    fight = state.without_lost_targets(fight)
    for fighter in fight.fighters:
        if (checked := _with_timers_checked(fighter, rules)) is not fighter:
            fight = fight.with_fighters(checked)
    if weathers := [each.round.weather for each in fight.fighters if each.round.weather]:
        lacking = (each for each in fight.fighters if each.round.weather != weathers[0])
        fight = fight.with_fighters(*(each.with_round(weather=weathers[0]) for each in lacking))
    if fight.turns:
        fight = refitted(_without_lost_hits(fight), rules)
        for fighter in fight.fighters:
            if not fighter.round.rank and not fighter.is_down and fight.turns:
                fight = roll_late(fight, context, fighter)
        fight = corrected(fight, context).with_suggestion()
    if fight.turns:
        return fight
    return fight.with_fighters(*(_closed(f, rules) for f in fight.fighters if f.round.is_open))


def adapted(fighter: Fighter, rules: Rules) -> Fighter:
    """A choice whose row the site's tables lack gives way to the default."""
    condition = fighter.condition
    lacking = [each for each in condition.situations if each not in rules.situations]
    fighter = state.without_situations(fighter, lacking)
    if condition.stance not in rules.stances:
        fighter = fighter.with_condition(stance=Condition.stance)
    if fighter.round.behaviour not in rules.behaviour:
        fighter = fighter.with_round(behaviour=Round.behaviour)
    return fighter


def _without_lost_hits(fight: Fight) -> Fight:
    """A hit on one who has left the fight is dropped, but counts as an attack made."""
    lost = [at for at, t in enumerate(fight.turns) if t.hit and not fight.find(t.hit.target)]
    for place in reversed(lost):
        fight = fight.without_turn(place)
    return fight


def _with_timers_checked(fighter: Fighter, rules: Rules) -> Fighter:
    """A long spell ends if its caster stops. Only the dying have rounds left to live."""
    condition = fighter.condition
    if fighter.round.cast_so_far and (fighter.is_down or fighter.round.plan != "spell"):
        fighter = fighter.with_round(cast_so_far=0)
    if condition.ep_lost >= fighter.sheet.max_ep and not condition.dead:
        if condition.rounds_to_live is None:
            return fighter.with_condition(rounds_to_live=rules.numbers.dying_rounds)
    elif condition.rounds_to_live is not None or condition.helped:
        return fighter.with_condition(rounds_to_live=None, helped=False)
    return fighter


def _nearer_death(fighter: Fighter, context: Context) -> Fighter:
    left = fighter.condition.rounds_to_live
    if left is None or fighter.condition.helped:
        return fighter
    if left > 0:
        return fighter.with_condition(rounds_to_live=left - 1)
    note = Note(say("note.no_help", count=context.rules.numbers.dying_rounds), Rule.MORAL_RULE)
    text, rulings = say("log.died", name=fighter.name), [Ruled.ZERO_EP, Ruled.DYING_ROUNDS]
    context.log(text, fighter.tone("bad"), notes=[note], rulings=rulings)
    return fighter.with_condition(dead=True)


def _closed(fighter: Fighter, rules: Rules) -> Fighter:
    """The fighter as a round leaves them."""
    length, now = rules.numbers.round_segments, fighter.round
    ending = set(ONE_ROUND_SITUATIONS)
    if state.closing_segments(fighter, rules) >= length:
        ending.remove("charge")  # A charge from afar goes on until it arrives.
    fighter = state.without_situations(_reloaded(fighter, rules), ending)
    gap = now.gap and max(now.gap - sprint_per_segment(fighter.sheet.speed, rules) * length, 0)
    rested_at = max(now.rested_at - length, 0)
    return replace(fighter, round=replace(now.ended(), gap=gap, rested_at=rested_at))


def _reloaded(fighter: Fighter, rules: Rules) -> Fighter:
    """Only the weapon in hand is being reloaded. One that was put aside waits as it is."""
    if not (times := fighter.condition.loaded_at):
        return fighter
    left = gear.loaded_at(fighter, rules) - rules.numbers.round_segments
    waiting = {
        each.id: min(times[each.id], timing.reload_segments(each.kind, rules))
        for each in fighter.sheet.weapons
        if each.id in times and each.kind in rules.reload_times
    }
    fighter = fighter.with_condition(loaded_at=waiting)
    is_busy = fighter.is_down or "defensive" in fighter.condition.situations
    if is_busy or not blow.is_shooting(fighter, rules):
        return fighter
    return gear.with_loaded_at(fighter, left, rules)
