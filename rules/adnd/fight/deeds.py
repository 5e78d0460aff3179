"""The events of a turn that is no attack, such as a spell, and those that break into the order."""

from rules.adnd.attack_rate import attacks_in_round
from rules.adnd.blow import attack_count, is_loading, melee_rate
from rules.adnd.fight import harm
from rules.adnd.fight.engagement import first_action, has_free_action, has_outcome, lacking
from rules.adnd.forms import EFFECTS, HarmInputs, HealingInputs
from rules.adnd.refs import Rule, Ruled
from rules.adnd.sheet import Context, Fight, Fighter, Turn
from rules.adnd.words import say
from rules.records.copying import replace
from rules.result import Note, Sum
from rules.screen.context import required_amount
from rules.table.counters import pay
from rules.table.spells import affected, reached, rolled_damage
from rules.wording import Message


def finish_turn(fight: Fight, context: Context) -> Fight:
    if lacking(fight):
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


def release(fight: Fight, context: Context, fighter_id: int) -> Fight:
    _log(context, "released", Rule.HELD_ACTION, fight.fighter(fighter_id))
    return _end_waiting(fight, Turn(fighter=fighter_id))


def shoot_from_cover(fight: Fight, context: Context, fighter_id: int, target_id: int) -> Fight:
    shooter = fight.fighter(fighter_id).aiming_at(target_id)
    shooter = shooter.with_round(aim=replace(shooter.round.aim, range="short"), has_covered=True)
    shot = Turn(fighter=fighter_id, cause="covering", target=target_id)
    return _end_waiting(fight.with_fighters(shooter), shot)


def use_free_action(fight: Fight, context: Context, fighter_id: int) -> Fight:
    """With none left, the GM gives it back."""
    fighter = fight.fighter(fighter_id)
    is_used = has_free_action(fighter, context.rules)
    _log(context, "free_action" if is_used else "free_action_back", Rule.FREE_ACTION, fighter)
    used = fighter.round.free_actions_used + 1 if is_used else 0
    return fight.with_fighters(fighter.with_round(free_actions_used=used))


def interrupt(fight: Fight, context: Context, fighter_id: int, target_id: int) -> Fight:
    blow = Turn(fighter=fighter_id, cause="interrupting", target=target_id)
    return use_free_action(fight, context, fighter_id).interrupted_by(blow)


def pursue(fight: Fight, context: Context, fighter_id: int) -> Fight:
    """All of a round's attacks, at no cost to the pursuer's own turn or free action."""
    pursuer, runner = fight.fighter(fighter_id), fight.actor
    rate = melee_rate(pursuer.sheet, pursuer.weapon, context.rules)
    count = max(attacks_in_round(rate, fight.round), 1)
    text = say("log.pursuit", name=pursuer.name, target=runner.name, count=count)
    context.log(text, notes=[Note(say("note.pursuit"), Rule.FLIGHT)], rulings=[Ruled.FLEEING])
    fight = fight.with_turn(pursuers=(*fight.turn.pursuers, fighter_id))
    for number in range(count, 0, -1):
        blow = Turn(fighter=fighter_id, cause="fleeing", attack=number, target=runner.id)
        fight = fight.interrupted_by(blow)
    return fight


def receive_charge(fight: Fight, context: Context, fighter_id: int) -> Fight:
    """The receiver's own attack comes forward; it is not an extra one."""
    charger = fight.actor
    _log(context, "receiving", Rule.CHARGE, fight.fighter(fighter_id))
    fight = fight.with_fighters(charger.aiming_at(fighter_id))
    fight = fight.with_turn(picked=fighter_id)
    blow, waiting = Turn(fighter=fighter_id, target=charger.id), first_action(fight, fighter_id)
    if waiting is None:
        return _end_waiting(fight, blow)
    return fight.with_turns(t for t in fight.turns if t is not waiting).interrupted_by(blow)


def extra_attack(fight: Fight, context: Context, fighter_id: int) -> Fight:
    """The GM's own gift, for haste or anything else that the rules here do not know."""
    return fight.interrupted_by(Turn(fighter=fighter_id, cause="extra"))


def _carried_out(fight: Fight, context: Context) -> Fight:
    """The actor's deed, before their turn ends."""
    actor, plan = fight.actor, fight.actor.plan
    is_covering = plan.deed == "covering" and attack_count(actor, fight.round, context.rules) > 0
    if plan.deed == "long_action":
        key = "long_goes_on" if plan.rounds_left > 1 else "long_done"
        _log(context, key, Rule.LONG_ACTIONS, actor, count=plan.rounds_left - 1)
    elif is_loading(actor):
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
    if plan.deed == "spell" and has_outcome(fight):
        return pay(fight, context, actor.id, actor.spell)
    return fight.with_fighters(actor)


def _blast(fight: Fight, context: Context, damage: int, sums: list[Sum]) -> Fight:
    fight = _carried_out(fight, context)
    for portion in reached(fight, context):
        target, told = fight.fighter(portion.target), [*map(portion.explained, sums)]
        fight = harm.struck(fight, context, target, portion.of(damage), told, [Ruled.SPELL_DAMAGE])
    return fight.after_turn()


def _end_waiting(fight: Fight, turn: Turn) -> Fight:
    fighter = fight.fighter(turn.fighter).with_round(waiting=None, planned=1)
    return fight.with_fighters(fighter).interrupted_by(turn)


def _log(context: Context, key: str, rule: Rule, fighter: Fighter, **figures: int) -> None:
    note = Note(say(f"note.{key}"), rule)
    context.log(say(f"log.{key}", name=fighter.name, **figures), notes=[note])
