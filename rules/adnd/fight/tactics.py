"""What happens if the GM changes nothing: the big button, the foes' shortcut and the forecast."""

from rules.adnd.attack import prospect
from rules.adnd.blow import can_act
from rules.adnd.fight import attacks, deeds, engagement, rounds
from rules.adnd.fight.declarations import declaring
from rules.adnd.sheet import STRIKING, Aim, Context, Fight, Fighter
from rules.adnd.tables import Rules
from rules.adnd.words import say
from rules.screen.actions import Action, action
from rules.table.counters import shortage
from rules.table.game import Tactics
from rules.table.spells import about_spells, deals_dice
from rules.wording import Message, Phrase

_INITIATIVE = action(say("do.initiative"), rounds.roll_initiative)
_CAST = action(say("do.cast"), deeds.cast_dice)
_DONE = action(say("do.done"), deeds.finish_turn)
_ATTACK = action(say("do.attack"), attacks.attack)
_SURE_HIT = action(say("do.hit"), attacks.attack)
_DAMAGE = action(say("do.damage"), attacks.deal_damage)


def default_action(fight: Fight, rules: Rules) -> Action:
    if fight.phase == "declare":
        return _INITIATIVE
    target = engagement.target_of(fight) if engagement.is_attack(fight, rules) else None
    if target is None:
        is_spell = fight.actor.plan.deed == "spell" and engagement.has_outcome(fight)
        return _CAST if is_spell and deals_dice(fight) else _DONE
    if fight.turn.is_begun:
        return _DAMAGE
    if not target.condition.situations:
        return _ATTACK
    attempt = engagement.present_attempt(fight, rules)
    return _SURE_HIT if prospect(rules, attempt.attack, attempt.defence).automatic else _ATTACK


def is_routine(fight: Fight, step: Action, rules: Rules) -> bool:
    """Whoever could break in, and what a spell does, are for the table to say."""
    if step.event is attacks.deal_damage:
        return True
    waiting = engagement.holders(fight, rules) or engagement.shooters(fight, rules)
    if waiting or engagement.receiver(fight, rules) or not fight.opponents(fight.actor):
        return False
    if step.event is deeds.finish_turn:
        is_open = engagement.has_outcome(fight) or engagement.lacking(fight)
        return not (is_open or engagement.pursuers(fight, rules))
    return step.event is not deeds.cast_dice


def _declared(fight: Fight, rules: Rules, fighter: Fighter) -> Fighter:
    """Keep `_assumptions` and its wording in step with this."""
    target = fight.find(fighter.target)
    if target and target.side == fighter.side:
        fighter = fighter.with_round(aim=Aim(range=fighter.round.aim.range))
    if fighter.spell_dice and not shortage(fighter, fighter.spell):
        return declaring(fighter, "spell", rules)
    if fighter.plan.deed not in (*STRIKING, "missile"):
        fighter = fighter.with_plan(fighter.usual_plan)
    usable = [each for each in fighter.sheet.weapons if not shortage(fighter, each)]
    if usable and shortage(fighter, fighter.weapon):
        fighter = fighter.wielding(usable[0])
    if fighter.plan.deed == "missile" and any(each.melee for each in usable):
        attackers = (each for each in fight.opponents(fighter) if each.target == fighter.id)
        if any(each.plan.deed in STRIKING for each in attackers):
            return declaring(fighter, "melee", rules)
    return fighter


def _choice(fight: Fight, context: Context) -> Action | None:
    holders = engagement.holders(fight, context.rules)
    return action("", deeds.release, holders[0].id) if holders and not fight.turn.is_begun else None


def _assumptions(fight: Fight, rules: Rules) -> list[Phrase]:
    able = [each for each in fight.fighters if can_act(each, rules)]
    spells = about_spells(able, [each for each in able if each.plan.deed == "spell"])
    return [*spells, *(Message(f"adnd.assumes.{key}") for key in ("weapons", "situations", "down"))]


TACTICS = Tactics(_declared, _choice, _assumptions)
