"""Events that say what a fighter is about: deed, weapon, target and the like."""

from rules.adnd.blow import paces
from rules.adnd.fight.engagement import present_attempt
from rules.adnd.fight.rounds import replanned
from rules.adnd.forms import LongActionInputs, ModifierInputs, SpellInputs
from rules.adnd.movement import Pace
from rules.adnd.sheet import ARMED, RUNNING, Aim, Context, Deed, Fight, Fighter
from rules.adnd.tables import Rules
from rules.adnd.words import say
from rules.errors import InputError
from rules.records.copying import replace
from rules.table.counters import shortage
from rules.table.spells import spell_cost_override


def declaring(fighter: Fighter, deed: Deed, rules: Rules) -> Fighter:
    """Takes up a weapon that suits the deed, if the one in hand does not, or has run out."""
    suited = (each for each in (fighter.weapon, *fighter.sheet.weapons) if each.suits(deed))
    weapon = min(suited, key=lambda each: deed in ARMED and bool(shortage(fighter, each)))
    plan = replace(fighter.plan, deed=deed, pace=paces(deed, rules)[0], rounds_left=0)
    has_fled = fighter.round.has_fled and deed in RUNNING
    return fighter.wielding(weapon).with_round(plan=plan, has_fled=has_fled)


def declare(fight: Fight, context: Context, fighter: Fighter, deed: Deed) -> Fight:
    fighter = declaring(fighter, deed, context.rules)
    plan = fighter.plan
    if deed == "spell":
        spell = context.form(SpellInputs)
        dice = spell.spell_dice.written() if spell.spell_dice else ""
        override = None if dice == fighter.sheet.spell_dice else dice
        cost = spell_cost_override(fighter, spell.spell_cost)
        plan = replace(plan, casting_time=spell.casting_time, spell_dice=override, spell_cost=cost)
    elif deed == "long_action":
        plan = replace(plan, rounds_left=_duration(context))
    return replanned(fight, context, fighter.with_plan(plan))


def set_pace(fight: Fight, context: Context, fighter: Fighter, pace: Pace) -> Fight:
    return fight.with_fighters(fighter.with_plan(replace(fighter.plan, pace=pace)))


def wield(fight: Fight, context: Context, fighter: Fighter, place: int) -> Fight:
    return replanned(fight, context, fighter.wielding(fighter.sheet.weapons[place]))


def wield_second(fight: Fight, context: Context, fighter: Fighter, place: int) -> Fight:
    """A second tap puts it away."""
    weapon = fighter.sheet.weapons[place]
    second = "" if weapon is fighter.second_weapon else weapon.id
    return fight.with_fighters(fighter.with_condition(second=second))


def toggle_shield(fight: Fight, context: Context, fighter: Fighter) -> Fight:
    is_down = not fighter.condition.shield_down
    return fight.with_fighters(fighter.with_condition(shield_down=is_down))


def declare_target(fight: Fight, context: Context, fighter: Fighter, target: Fighter) -> Fight:
    turns = (replace(t, picked=None) if t.fighter == fighter.id else t for t in fight.turns)
    aimed = fighter.aiming_at(target.id)
    return replace(fight, turns=tuple(turns)).with_fighters(aimed)


def aim_at(fight: Fight, context: Context, target: Fighter) -> Fight:
    """For the present attack, which may then go at one who is down, too."""
    aimed = fight.with_fighters(fight.actor.aiming_at(target.id))
    return aimed.with_turn(picked=target.id)


def set_range(fight: Fight, context: Context, band: str) -> Fight:
    return _with_aim(fight, replace(_aim(fight, context), range=band))


def toggle_cover(fight: Fight, context: Context, share: str) -> Fight:
    aim = _aim(fight, context)
    return _with_aim(fight, replace(aim, cover=None if aim.cover == share else share))


def toggle_concealed(fight: Fight, context: Context) -> Fight:
    aim = _aim(fight, context)
    return _with_aim(fight, replace(aim, only_concealed=not aim.only_concealed))


def toggle_from_behind(fight: Fight, context: Context) -> Fight:
    aim = _aim(fight, context)
    return _with_aim(fight, replace(aim, from_behind=not aim.from_behind))


def set_modifier(fight: Fight, context: Context) -> Fight:
    modifier = context.form(ModifierInputs).aim_modifier
    return _with_aim(fight, replace(_aim(fight, context), modifier=modifier))


def _aim(fight: Fight, context: Context) -> Aim:
    return present_attempt(fight, context.rules).attacker.round.aim


def _with_aim(fight: Fight, aim: Aim) -> Fight:
    return fight.with_fighters(fight.actor.with_round(aim=aim))


def _duration(context: Context) -> int:
    given = context.form(LongActionInputs)
    rounds = given.turns * context.rules.numbers.rounds_per_turn + given.rounds
    if not rounds:
        raise InputError("rounds", say("error.no_duration"))
    return rounds
