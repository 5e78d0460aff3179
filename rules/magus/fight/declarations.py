"""Events that say what a fighter is about: weapon, target, situations and the like."""

from rules.magus import gear
from rules.magus.fight.ranking import replanned
from rules.magus.fight.schedule import with_time_left
from rules.magus.fight.state import Context, Fight, aiming_at, disengaged
from rules.magus.forms import GapInputs, ShotInputs, SpellDiceInputs, SpellInputs
from rules.magus.sheet import Fighter, Weather
from rules.screen.forms import filled
from rules.table.spells import spell_cost_override


def wield(fight: Fight, context: Context, fighter: Fighter, place: int) -> Fight:
    weapon = gear.weapons_of(fighter, context.rules)[place]
    if weapon != gear.hands(fighter, context.rules).main:
        fighter = fighter.with_condition(wielded=weapon.id)
    return replanned(fight, context, fighter.with_round(plan="weapon"))


def wield_second(fight: Fight, context: Context, fighter: Fighter, place: int) -> Fight:
    """A second tap puts it away."""
    picked = fighter.sheet.weapons[place].id
    armed = fighter.with_condition(second="" if fighter.condition.second == picked else picked)
    return fight.with_fighters(with_time_left(fight, armed))


def toggle_shield(fight: Fight, context: Context, fighter: Fighter) -> Fight:
    """Taking the shield up puts a second weapon away."""
    hands = gear.hands(fighter, context.rules)
    fighter = fighter.with_condition(shield_down=hands.has_shield, second="")
    return fight.with_fighters(with_time_left(fight, fighter) if hands.second else fighter)


def do_other(fight: Fight, context: Context, fighter: Fighter) -> Fight:
    return replanned(fight, context, fighter.with_round(plan="other"))


def toggle_other(fight: Fight, context: Context, fighter: Fighter) -> Fight:
    """Between the weapon and any other plan."""
    plan = "other" if fighter.round.plan == "weapon" else "weapon"
    return replanned(fight, context, fighter.with_round(plan=plan))


def do_magic(fight: Fight, context: Context, fighter: Fighter) -> Fight:
    return replanned(fight, context, fighter.with_round(plan="spell"))


def time_spell(fight: Fight, context: Context, caster: Fighter, segments: int) -> Fight:
    if segments == caster.casting_segments:
        return fight
    caster = caster.with_round(casting_segments=segments, cast_so_far=0)
    # A contest that was held with the old casting time is held again.
    return replanned(fight, context, caster) if caster.round.raced else fight.with_fighters(caster)


def type_spell_time(fight: Fight, context: Context, fighter: Fighter) -> Fight:
    return time_spell(fight, context, fighter, context.form(SpellInputs).casting_segments)


def set_spell_dice(fight: Fight, context: Context, caster: Fighter) -> Fight:
    spell = context.form(SpellDiceInputs)
    written = spell.spell_dice.written() if spell.spell_dice else ""
    cost = spell_cost_override(caster, spell.spell_cost)
    return fight.with_fighters(caster.with_round(spell_dice=written, spell_cost=cost))


def aim_at(fight: Fight, context: Context, fighter: Fighter, target: Fighter) -> Fight:
    return fight.with_fighters(aiming_at(fighter, target))


def disengage(fight: Fight, context: Context, fighter: Fighter) -> Fight:
    return fight.with_fighters(disengaged(fighter))


def set_gap(fight: Fight, context: Context, fighter: Fighter) -> Fight:
    return fight.with_fighters(fighter.with_round(gap=context.form(GapInputs).gap))


def toggle_situation(fight: Fight, context: Context, fighter: Fighter, name: str) -> Fight:
    held = set(fighter.condition.situations) ^ {name}
    situations = tuple(each for each in context.rules.situations if each in held)
    return fight.with_fighters(fighter.with_condition(situations=situations))


def toggle_for_all(fight: Fight, context: Context, who: str, name: str) -> Fight:
    """`who` is a side, or `all`. If each of them is in the situation already, it ends."""
    group = [each for each in fight.fighters if who in ("all", each.side)]
    lacking = [each for each in group if name not in each.condition.situations]
    for fighter in lacking or group:
        fight = toggle_situation(fight, context, fighter, name)
    return fight


def take_stance(fight: Fight, context: Context, fighter: Fighter, stance: str) -> Fight:
    return fight.with_fighters(fighter.with_condition(stance=stance))


def behave(fight: Fight, context: Context, fighter: Fighter, behaviour: str) -> Fight:
    return fight.with_fighters(fighter.with_round(behaviour=behaviour))


def come_from(fight: Fight, context: Context, direction: str) -> Fight:
    """A second tap turns them to the front again."""
    is_on = fight.actor.round.direction == direction
    return fight.with_fighters(fight.actor.with_round(direction="front" if is_on else direction))


def call_shot(fight: Fight, context: Context, called_shot: str) -> Fight:
    is_on = fight.turn.called_shot == called_shot
    return fight.with_turn(called_shot="none" if is_on else called_shot)


def shoot_from(fight: Fight, context: Context, distance: float) -> Fight:
    return fight.with_fighters(fight.actor.with_round(distance=distance))


def describe_shot(fight: Fight, context: Context, target: Fighter) -> Fight:
    """The distance is the shooter's, the size the target's, and the weather everyone's."""
    inputs, shooter = context.form(ShotInputs), aiming_at(fight.actor, target)
    size = None if inputs.target_size == target.sheet.target_size else inputs.target_size
    fight = fight.with_fighters(
        shooter.with_round(distance=inputs.distance, shot_modifier=inputs.shot_modifier),
        target.with_round(target_size=size),
    )
    weather = filled(Weather(), inputs)
    return fight.with_everyone(each.with_round(weather=weather) for each in fight.fighters)
