"""Wounds and situations: what a blow leaves of a fighter, and the GM's own changes to that."""

from collections.abc import Sequence

from rules.adnd.blow import can_act, wounded
from rules.adnd.fight.engagement import WITH_OUTCOME
from rules.adnd.forms import HitPointInputs
from rules.adnd.refs import Rule, Ruled
from rules.adnd.sheet import Context, Fight, Fighter
from rules.adnd.tables import Rules
from rules.adnd.words import say
from rules.errors import InputError
from rules.records.copying import replace
from rules.result import Note, Sum
from rules.wording import Message


def struck(
    fight: Fight,
    context: Context,
    target: Fighter,
    damage: int,
    sums: Sequence[Sum] = (),
    rulings: Sequence[str] = (),
) -> Fight:
    """The fight after the actor's hit."""
    victim = wounded(target, damage)
    fight = _hurt_by_actor(fight, victim, context.rules)
    if not context.is_logged:
        return fight
    notes = []
    if any(turn.last_blow for turn in fight.turns if turn.fighter == victim.id):
        notes.append(Note(say("note.last_blow"), Rule.INITIATIVE_ROLL))
        rulings = [*rulings, Ruled.TIES]
    key = "log.felled" if victim.is_down else "log.damage"
    text = say(key, name=fight.actor.name, target=victim.name, damage=damage, hp=victim.hp)
    context.log(text, victim.tone("bad"), sums=sums, notes=notes, rulings=rulings)
    return fight


def change_hit_points(fight: Fight, context: Context, fighter: Fighter) -> Fight:
    """For potions, traps and falls."""
    given = context.form(HitPointInputs)
    if not (given.damage or given.healing):
        raise InputError("damage", Message("core.error.missing_number"))
    return changed(fight, context, fighter, given.healing - given.damage)


def changed(fight: Fight, context: Context, fighter: Fighter, gain: int) -> Fight:
    return _changed_by_gm(fight, harmed(fighter, -gain, "hp", context), context.rules)


def harmed(fighter: Fighter, damage: int, points: str, context: Context) -> Fighter:
    """By no attack. Negative damage heals."""
    after = wounded(fighter, damage)
    change = after.hp - fighter.hp
    text = say("log.hit_points", name=after.name, change=change, hp=after.hp)
    context.log(text, after.tone("bad" if change < 0 else "good"))
    return after


def toggle_condition(fight: Fight, context: Context, fighter: Fighter, name: str) -> Fight:
    situations = tuple(sorted({*fighter.condition.situations} ^ {name}))
    return _changed_by_gm(fight, fighter.with_condition(situations=situations), context.rules)


def _changed_by_gm(fight: Fight, fighter: Fighter, rules: Rules) -> Fight:
    """What the GM enters during a spell or the like is taken to be its doing."""
    is_spell = fight.turns and fight.turn.is_waiting and fight.actor.plan.deed in WITH_OUTCOME
    return _hurt_by_actor(fight, fighter, rules) if is_spell else fight.with_fighters(fighter)


def _hurt_by_actor(fight: Fight, hurt: Fighter, rules: Rules) -> Fight:
    """One who is struck down keeps a turn that falls in the same moment."""
    if can_act(hurt, rules) or hurt.id == fight.turn.fighter:
        return fight.with_fighters(hurt)
    return fight.with_fighters(hurt).with_turns(
        replace(turn, last_blow=True)
        if (turn.fighter, turn.moment) == (hurt.id, fight.turn.moment)
        else turn
        for turn in fight.turns
    )
