"""The events of a turn: an attack, a spell or another deed, and those that break into the order."""

from functools import cache

from rules.adnd import blow
from rules.adnd.attack import Prospect, attack_rulings, prospect
from rules.adnd.attack_rate import attacks_in_round, loading_rounds
from rules.adnd.damage import Blow, damage, damage_rulings, damage_sum
from rules.adnd.explain import attack_sums
from rules.adnd.fight import engagement, harm
from rules.adnd.fight.declarations import aim_at
from rules.adnd.fight.engagement import Attempt, present_attempt
from rules.adnd.forms import EFFECTS, DamageInputs, HarmInputs, HealingInputs
from rules.adnd.refs import Rule, Ruled
from rules.adnd.sheet import Context, Fight, Fighter, Turn
from rules.adnd.words import say
from rules.dice.faces import one_die
from rules.records.copying import replace
from rules.result import Note, Sum
from rules.screen.boxes import Entry
from rules.screen.context import required_amount
from rules.table.counters import pay, shortage
from rules.table.course import rolls_damage_too
from rules.table.spells import affected, reached, rolled_damage
from rules.wording import Message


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
    fight = pay(fight, context, fight.actor, attempt.weapon)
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
        fight = harm.struck(fight, context, attempt.target, dealt.total, [dealt], rulings)
    else:
        fight = harm.struck(fight, context, attempt.target, damage(rules, hit, rolled))
    return _after_blow(fight, context, attempt)


def deal_total(fight: Fight, context: Context) -> Fight:
    """The GM's own figure in place of the dice."""
    attempt, total = present_attempt(fight, context.rules), context.form(DamageInputs).total
    return _after_blow(harm.struck(fight, context, attempt.target, total), context, attempt)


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


def finish_turn(fight: Fight, context: Context) -> Fight:
    if engagement.lacking(fight):
        context.log(Message("fight.log.skipped", name=fight.actor.name))
        return fight.after_turn()
    return _carried_out(fight, context).after_turn()


def cast_dice(fight: Fight, context: Context) -> Fight:
    dealt = rolled_damage(fight.actor, context)
    return _blast(fight, context, dealt.total, [dealt])


def cast_harm(fight: Fight, context: Context) -> Fight:
    damage = required_amount(context.form(HarmInputs).harm, "harm", context)
    return _blast(fight, context, damage, [])


def cast_healing(fight: Fight, context: Context) -> Fight:
    healing = required_amount(context.form(HealingInputs).healed, "healed", context)
    fight = _carried_out(fight, context)
    for portion in reached(fight, context):
        fight = harm.changed(fight, context, portion.target, portion.of(healing))
    return fight.after_turn()


def cast_effect(fight: Fight, context: Context) -> Fight:
    return affected(_carried_out(fight, context), context, EFFECTS).after_turn()


def hold(fight: Fight, context: Context) -> Fight:
    """Further attacks wait with the first."""
    actor = fight.actor
    _log(context, "holding", Rule.HELD_ACTION, actor)
    holding = actor.with_round(waiting="holding", planned=1)
    return fight.with_fighters(holding).without_turns_of(actor.id)


def release(fight: Fight, context: Context, fighter: Fighter) -> Fight:
    _log(context, "released", Rule.HELD_ACTION, fighter)
    return _end_waiting(fight, Turn(fighter=fighter.id))


def shoot_from_cover(fight: Fight, context: Context, fighter: Fighter, target: Fighter) -> Fight:
    shooter = fighter.aiming_at(target.id)
    shooter = shooter.with_round(aim=replace(shooter.round.aim, range="short"), has_covered=True)
    shot = Turn(fighter=fighter.id, cause="covering", target=target.id)
    return _end_waiting(fight.with_fighters(shooter), shot)


def use_free_action(fight: Fight, context: Context, fighter: Fighter) -> Fight:
    """With none left, the GM gives it back."""
    is_used = engagement.has_free_action(fighter, context.rules)
    _log(context, "free_action" if is_used else "free_action_back", Rule.FREE_ACTION, fighter)
    used = fighter.round.free_actions_used + 1 if is_used else 0
    return fight.with_fighters(fighter.with_round(free_actions_used=used))


def interrupt(fight: Fight, context: Context, fighter: Fighter, target: Fighter) -> Fight:
    turn = Turn(fighter=fighter.id, cause="interrupting", target=target.id)
    return use_free_action(fight, context, fighter).interrupted_by(turn)


def pursue(fight: Fight, context: Context, pursuer: Fighter) -> Fight:
    """All of a round's attacks, at no cost to the pursuer's own turn or free action."""
    runner = fight.actor
    rate = blow.melee_rate(pursuer.sheet, pursuer.weapon, context.rules)
    count = max(attacks_in_round(rate, fight.round), 1)
    text = say("log.pursuit", name=pursuer.name, target=runner.name, count=count)
    context.log(text, notes=[Note(say("note.pursuit"), Rule.FLIGHT)], rulings=[Ruled.FLEEING])
    fight = fight.with_turn(pursuers=(*fight.turn.pursuers, pursuer.id))
    for number in range(count, 0, -1):
        turn = Turn(fighter=pursuer.id, cause="fleeing", attack=number, target=runner.id)
        fight = fight.interrupted_by(turn)
    return fight


def receive_charge(fight: Fight, context: Context, fighter: Fighter) -> Fight:
    """The receiver's own attack comes forward; it is not an extra one."""
    _log(context, "receiving", Rule.CHARGE, fighter)
    fight, turn = aim_at(fight, context, fighter), Turn(fighter=fighter.id, target=fight.actor.id)
    if (waiting := engagement.first_action(fight, fighter.id)) is None:
        return _end_waiting(fight, turn)
    return fight.with_turns(t for t in fight.turns if t is not waiting).interrupted_by(turn)


def extra_attack(fight: Fight, context: Context, fighter: Fighter) -> Fight:
    """The GM's own gift, for haste or anything else that the rules here do not know."""
    return fight.interrupted_by(Turn(fighter=fighter.id, cause="extra"))


def _carried_out(fight: Fight, context: Context) -> Fight:
    """The actor's deed, before their turn ends."""
    actor, plan, rules = fight.actor, fight.actor.plan, context.rules
    is_covering = plan.deed == "covering" and blow.attack_count(actor, fight.round, rules) > 0
    if plan.deed == "long_action":
        key = "long_goes_on" if plan.rounds_left > 1 else "long_done"
        _log(context, key, Rule.LONG_ACTIONS, actor, count=plan.rounds_left - 1)
    elif blow.is_loading(actor):
        _log(context, "loading", Rule.RATE_OF_FIRE, actor)
        actor = actor.with_condition(loading=actor.condition.loading - 1)
    elif is_covering and fight.turn.cause == "own" and not actor.round.has_covered:
        _log(context, "covering", Rule.COVERING, actor)
        actor = actor.with_round(waiting="covering")
    elif plan.deed == "flight" and fight.turn.is_waiting:
        context.log(say("log.fled", name=actor.name), rulings=[Ruled.FLED])
        actor = actor.with_round(has_fled=True)
    else:
        context.log(say("log.deed", name=actor.name, deed=say(f"deed.{plan.deed}")))
    if plan.deed == "spell" and engagement.has_outcome(fight):
        return pay(fight, context, actor, actor.spell)
    return fight.with_fighters(actor)


def _blast(fight: Fight, context: Context, damage: int, sums: list[Sum]) -> Fight:
    fight = _carried_out(fight, context)
    for portion in reached(fight, context):
        dealt, told = portion.of(damage), [*map(portion.explained, sums)]
        fight = harm.struck(fight, context, portion.target, dealt, told, [Ruled.SPELL_DAMAGE])
    return fight.after_turn()


def _end_waiting(fight: Fight, turn: Turn) -> Fight:
    fighter = fight.fighter(turn.fighter).with_round(waiting=None, planned=1)
    return fight.with_fighters(fighter).interrupted_by(turn)


def _log(context: Context, key: str, rule: Rule, fighter: Fighter, **figures: int) -> None:
    note = Note(say(f"note.{key}"), rule)
    context.log(say(f"log.{key}", name=fighter.name, **figures), notes=[note])
