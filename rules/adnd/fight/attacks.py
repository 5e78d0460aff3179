"""The events of an attack: the roll to hit, and the damage."""

from functools import cache

from rules.adnd import blow
from rules.adnd.attack import Prospect, attack_rulings, prospect
from rules.adnd.attack_rate import loading_rounds
from rules.adnd.damage import Blow, damage, damage_rulings, damage_sum
from rules.adnd.explain import attack_sums
from rules.adnd.fight.engagement import Attempt, present_attempt
from rules.adnd.fight.harm import struck
from rules.adnd.forms import DamageInputs
from rules.adnd.refs import Ruled
from rules.adnd.sheet import Context, Fight
from rules.adnd.words import say
from rules.dice.faces import one_die
from rules.screen.boxes import Entry
from rules.table.counters import pay, shortage
from rules.table.course import rolls_damage_too


@cache
def attack_entry(sides: int) -> Entry:
    return Entry("roll", say("entry.attack"), one_die(sides))


def damage_entry(hit: Blow) -> Entry:
    return Entry("damage", say("entry.damage"), hit.dice.without_bonus())


def present_blow(fight: Fight, attempt: Attempt) -> Blow:
    size = attempt.target.sheet.size
    return blow.blow_of(attempt.attacker, attempt.weapon, size, doubled=fight.turn.doubled)


def rulings_of(attempt: Attempt) -> list[Ruled]:
    return attack_rulings(attempt.attack, attempt.defence) + blow.shield_rulings(attempt.target)


def attack(fight: Fight, context: Context) -> Fight:
    rules, attempt, cause = context.rules, present_attempt(fight, context.rules), fight.turn.cause
    odds = prospect(rules, attempt.attack, attempt.defence)
    entry = attack_entry(rules.numbers.attack_die)
    goes_on = not odds.automatic and rolls_damage_too(attempt.attacker, entry, context)
    roll = rules.numbers.attack_die if odds.automatic else context.roll(entry)
    if context.is_logged:
        _log_attack(attempt, odds, roll, context)
    if cause in ("own", "extra") and attempt.attacker is not fight.actor:
        fight = fight.with_fighters(attempt.attacker)
    needs_loading = not attempt.attack.is_melee and cause != "extra"
    if needs_loading and (rounds := loading_rounds(attempt.weapon.rate_of_fire)):
        fight = fight.with_fighters(fight.actor.with_condition(loading=rounds))
    fight = pay(fight, context, attempt.attacker.id, attempt.weapon)
    if not odds.hits(roll):
        return _after_blow(fight, context, attempt)
    target, doubled = attempt.target.id, _doubles(fight, attempt)
    fight = fight.with_turn(target=target, stage="damage", doubled=doubled)
    return _deal(fight, context, attempt) if goes_on else fight


def toggle_doubled(fight: Fight, context: Context) -> Fight:
    return fight.with_turn(doubled=not fight.turn.doubled)


def deal_damage(fight: Fight, context: Context) -> Fight:
    return _deal(fight, context, present_attempt(fight, context.rules))


def _deal(fight: Fight, context: Context, attempt: Attempt) -> Fight:
    rules, hit = context.rules, present_blow(fight, attempt)
    rolled = context.roll(damage_entry(hit))
    if context.is_logged:
        dealt, rulings = damage_sum(rules, hit, rolled), damage_rulings(rules, hit, rolled)
        fight = struck(fight, context, attempt.target, dealt.total, [dealt], rulings)
    else:
        fight = struck(fight, context, attempt.target, damage(rules, hit, rolled))
    return _after_blow(fight, context, attempt)


def deal_total(fight: Fight, context: Context) -> Fight:
    """The GM's own figure in place of the dice."""
    attempt, total = present_attempt(fight, context.rules), context.form(DamageInputs).total
    return _after_blow(struck(fight, context, attempt.target, total), context, attempt)


def _doubles(fight: Fight, attempt: Attempt) -> bool:
    """A charge is received only by the one whom it is aimed at, with their first attack."""
    target_action = attempt.defence.action
    is_received = attempt.target.target == attempt.attacker.id and fight.turn.attack == 1
    if target_action == "charge" and not is_received:
        target_action = "none"
    return blow.doubles(attempt.weapon, attempt.attack, target_action)


def _log_attack(attempt: Attempt, odds: Prospect, roll: int, context: Context) -> None:
    is_hit = odds.hits(roll)
    outcome = "automatic" if odds.automatic else "hit" if is_hit else "miss"
    names = {"name": attempt.attacker.name, "target": attempt.target.name}
    context.log(
        say(f"log.{outcome}", **names, roll=roll, needed=odds.needed_roll),
        attempt.attacker.tone("good") if is_hit else "neutral",
        sums=attack_sums(attempt.attack, odds, context.rules),
        rulings=rulings_of(attempt),
    )


def _after_blow(fight: Fight, context: Context, attempt: Attempt) -> Fight:
    """A second weapon strikes together with the first attack, at the same target."""
    turn, actor = fight.turn, attempt.attacker
    if actor.second_weapon and turn.attack == 1 and not turn.second_weapon:
        is_own_melee = turn.cause == "own" and actor.plan.deed == "melee"
        is_paid_for = not shortage(fight.actor, actor.second_weapon)
        if is_paid_for and (is_own_melee or turn.cause == "fleeing"):
            target = attempt.target.id
            return fight.with_turn(target=target, second_weapon=True, stage="attack", doubled=False)
    # Turns are counted for one who leaves and returns, which nobody does in a forecast.
    return fight.after_turn() if context.is_logged else fight.with_turns(fight.turns[1:])
