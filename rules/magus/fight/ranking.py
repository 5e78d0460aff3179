"""Events that roll the initiative, or change someone's place in it."""

from collections.abc import Sequence
from itertools import groupby

from rules.dice.faces import one_die
from rules.errors import InputError
from rules.magus import blow, initiative
from rules.magus.blow import entrant, ke_terms
from rules.magus.fight import contest, state
from rules.magus.fight.schedule import refitted, reordered, reranked, with_time_left
from rules.magus.fight.state import Context, Fight, landed_hits, turns_taken
from rules.magus.forms import InitiativeInputs
from rules.magus.numbers import K10
from rules.magus.refs import Rule
from rules.magus.reroll import k10_rerolls, read_k10, roll_k10
from rules.magus.sheet import Fighter, Yielding
from rules.magus.tables import Rules
from rules.magus.terms import rulings_of, steps_of, total
from rules.magus.words import say
from rules.result import Note, Sum
from rules.screen.boxes import Entry
from rules.wording import Message

_MOST_NAMED = 2
_GROUP_RULES = {
    initiative.SURPRISING: Rule.SITUATIONS,
    initiative.FORFEITING: Rule.INITIATIVE_ROLL,
    initiative.WOUNDED: Rule.WOUNDED_LAST,
}


def initiative_entry(fighter: Fighter, rules: Rules) -> Entry:
    label = say("entry.initiative", name=fighter.name)
    return Entry(f"roll_{fighter.id}", label, one_die(K10), k10_rerolls(rules))


def roll_initiative(fight: Fight, context: Context) -> Fight:
    rules = context.rules
    able = [each for each in fight.fighters if not each.is_down]
    rolls = {each.id: context.roll(initiative_entry(each, rules)) for each in able}
    # Ép that is entered during the declarations was lost before this initiative too.
    penalised = map(blow.with_ep_penalty, fight.fighters)
    opened = (each.with_round(is_open=True, roll=rolls.get(each.id)) for each in penalised)
    fight = fight.with_everyone(f if f.is_down else _ranked(f, rules) for f in opened)
    for fighter in able:
        if fighter.round.plan == "spell":
            fight = contest.contested(fight, context, fight.fighter(fighter.id))
    for fighter in able:
        fight = met_by_charge(fight, fighter, rules)
    if able and context.is_logged:
        _log_order([fight.fighter(each.id) for each in able], context)
    return refitted(fight, rules)


def enter(fight: Fight, context: Context, fighter_id: int) -> Fight:
    """One who joins or comes round mid-round rolls at once, and has all their attacks.

    One who returns within the round keeps their roll, and has the attacks that they had left.
    """
    fighter = fight.fighter(fighter_id)
    if fighter.is_down or not fight.turns:
        return fight
    if fighter.round.rank:
        return refitted(fight.with_fighters(fighter.with_round(planned=0)), context.rules)
    roll = roll_k10(context.rules, context.generator)
    return _placed(fight, context, fighter.with_round(is_open=True), roll)


def change_roll(fight: Fight, context: Context, fighter_id: int) -> Fight:
    roll = context.form(InitiativeInputs).initiative_roll
    if roll is None:
        roll = roll_k10(context.rules, context.generator)
    reading = read_k10(roll, context.rules, "initiative_roll")
    if reading.next_die:
        raise InputError("initiative_roll", say("error.reroll"))
    return _placed(fight, context, fight.fighter(fighter_id), reading.total)


def give_way(fight: Fight, context: Context, fighter_id: int, how: Yielding) -> Fight:
    """A second tap takes it back."""
    fighter = fight.fighter(fighter_id)
    fighter = fighter.with_round(yielding="no" if fighter.round.yielding == how else how)
    if not fighter.round.rank:
        return fight.with_fighters(fighter)
    if fighter.round.yielding != "no":
        rule = Rule.FREE_ACTION if how == "free_action" else Rule.INITIATIVE_ROLL
        note = Note(say(f"note.{how}"), rule)
        context.log(say(f"log.{how}", name=fighter.name), notes=[note])
    moved = reranked(fight, _ranked(fighter, context.rules))
    return reordered(fight, moved, fighter_id, context.rules)


def replanned(fight: Fight, context: Context, fighter: Fighter) -> Fight:
    """Before their first turn, a new plan changes the KÉ, and drawing a weapon is a free action."""
    before = fight.fighter(fighter.id)
    now = fighter.round
    if now.roll is None or fighter == before:
        return fight.with_fighters(fighter)
    if turns_taken(fight, fighter):
        return fight.with_fighters(with_time_left(fight, fighter))
    if fighter.condition.wielded != before.condition.wielded and now.yielding == "no":
        return give_way(fight.with_fighters(fighter), context, fighter.id, "free_action")
    return _placed(fight, context, fighter, now.roll)


def corrected(fight: Fight, context: Context) -> Fight:
    """Until someone acts, a change of situation or of figures reorders the round."""
    if any(each.round.made for each in fight.fighters) or landed_hits(fight):
        return fight
    for fighter_id in [each.id for each in fight.fighters if not each.is_down]:
        fighter = fight.fighter(fighter_id)
        was, standing = fighter.round, _standing(fighter, context.rules)
        if fight.turns and was.roll is not None and (was.score, was.group) != standing:
            fight = _placed(fight, context, fighter, was.roll)
    return fight


def hold_contest(fight: Fight, context: Context, other_id: int) -> Fight:
    """For an attacker and a caster of whom one turns on the other after the initiative."""
    actor, other = fight.actor, fight.fighter(other_id)
    # A caster who is set upon does not have to turn the spell on the attacker.
    is_set_upon = actor.round.plan == "spell" and other.target == actor.id
    aimed = fight if is_set_upon else fight.with_fighters(state.aiming_at(actor, other))
    caster = aimed.actor if actor.round.plan == "spell" else other
    return reordered(fight, contest.contested(aimed, context, caster), actor.id, context.rules)


def met_by_charge(fight: Fight, charger: Fighter, rules: Rules) -> Fight:
    """A defender with nobody else to fight waits for the charge, and loses those segments."""
    defender = fight.find(charger.target)
    if not defender or "charge" not in charger.condition.situations or defender.round.made:
        return fight
    others = {each.id for each in state.melee_attackers(fight, defender, rules)}
    if (others | {defender.target}) - {charger.id, None}:
        return fight
    wait = state.closing_segments(charger, rules)
    if wait >= rules.numbers.round_segments or defender.round.gap:
        return fight
    return fight.with_fighters(defender.with_round(delay=wait, charged=True))


def _placed(fight: Fight, context: Context, fighter: Fighter, roll: int) -> Fight:
    fighter = _ranked(fighter.with_round(roll=roll, raced=()), context.rules)
    _log_order([fighter], context)
    moved = reranked(fight, fighter)
    for other in moved.fighters:
        raced = tuple(each for each in other.round.raced if each != fighter.id)
        if other.id == fighter.id or raced != other.round.raced:
            caster = moved.fighter(other.id).with_round(raced=raced)
            moved = contest.contested(moved.with_fighters(caster), context, caster)
    return reordered(fight, moved, fighter.id, context.rules)


def _standing(fighter: Fighter, rules: Rules) -> tuple[int, int]:
    """Their score, and the place of their group."""
    group = initiative.group_of(entrant(fighter), rules)
    return total(ke_terms(fighter, rules)), initiative.GROUPS.index(group)


def _ranked(fighter: Fighter, rules: Rules) -> Fighter:
    score, group = _standing(fighter, rules)
    return fighter.with_round(score=score, group=group, rank=(group, -score, 0))


def _log_order(fighters: Sequence[Fighter], context: Context) -> None:
    rules = context.rules
    ordered = sorted(fighters, key=lambda each: each.round.rank)
    terms = [ke_terms(each, rules) for each in ordered]
    notes = []
    for fighter in ordered:
        group = initiative.group_of(entrant(fighter), rules)
        if group in _GROUP_RULES:
            text = say("pair", name=fighter.name, what=Message(f"magus.initiative.group.{group}"))
            notes.append(Note(text, _GROUP_RULES[group]))
    for _, together in groupby(ordered, key=lambda each: each.round.rank):
        if len(names := [each.name for each in together]) > 1:
            notes.append(Note(say("note.at_once", names=names), Rule.SIMULTANEOUS))
    scores = [say("scored", name=each.name, score=each.round.score or 0) for each in ordered]
    more = ["…"] if len(scores) > _MOST_NAMED else []
    context.log(
        say("log.initiative", scores=[*scores[:_MOST_NAMED], *more]),
        sums=[Sum(each.name, steps_of(own)) for each, own in zip(ordered, terms, strict=True)],
        notes=notes,
        rulings=[
            *initiative.order_rulings([entrant(each) for each in ordered], rules),
            *(ruling for own in terms for ruling in rulings_of(own)),
        ],
    )
