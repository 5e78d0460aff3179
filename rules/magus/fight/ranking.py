"""The initiative, changes to one's place in it, and the casters' contests that overrule it."""

from collections.abc import Sequence
from itertools import groupby

from rules.dice.faces import one_die
from rules.errors import InputError
from rules.magus import blow, gear, initiative
from rules.magus.blow import entrant, ke_terms
from rules.magus.fight import state
from rules.magus.fight.schedule import refitted, reordered, reranked, turn_counts, with_time_left
from rules.magus.fight.state import Context, Fight, landed_hits, turns_taken
from rules.magus.forms import InitiativeInputs
from rules.magus.magic import RaceOdds, race_odds, race_terms, race_winner, time_bonuses
from rules.magus.numbers import K10
from rules.magus.refs import Rule, Ruled
from rules.magus.reroll import k10_rerolls, read_k10, roll_k10
from rules.magus.sheet import Fighter, Rank, Yielding
from rules.magus.tables import Rules
from rules.magus.terms import Term, modifier, rulings_of, steps_of, sum_of, total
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
            fight = _contested(fight, context, fight.fighter(fighter.id))
    for fighter in able:
        fight = met_by_charge(fight, fighter, rules)
    if able and context.is_logged:
        _log_order([fight.fighter(each.id) for each in able], context)
    return refitted(fight, rules)


def roll_late(fight: Fight, context: Context, fighter: Fighter) -> Fight:
    """One who joins or comes round in mid-round rolls at once, and has all their attacks."""
    roll = roll_k10(context.rules, context.generator)
    return _placed(fight, context, fighter.with_round(is_open=True), roll)


def change_roll(fight: Fight, context: Context, fighter: Fighter) -> Fight:
    roll = context.form(InitiativeInputs).initiative_roll
    if roll is None:
        roll = roll_k10(context.rules, context.generator)
    reading = read_k10(roll, context.rules, "initiative_roll")
    if reading.next_die:
        raise InputError("initiative_roll", say("error.reroll"))
    return _placed(fight, context, fighter, reading.total)


def give_way(fight: Fight, context: Context, fighter: Fighter, how: Yielding) -> Fight:
    """A second tap takes it back."""
    fighter = fighter.with_round(yielding="no" if fighter.round.yielding == how else how)
    if not fighter.round.rank:
        return fight.with_fighters(fighter)
    if fighter.round.yielding != "no":
        rule = Rule.FREE_ACTION if how == "free_action" else Rule.INITIATIVE_ROLL
        note = Note(say(f"note.{how}"), rule)
        context.log(say(f"log.{how}", name=fighter.name), notes=[note])
    moved = reranked(fight, _ranked(fighter, context.rules))
    return reordered(fight, moved, fighter.id, context.rules)


def replanned(fight: Fight, context: Context, fighter: Fighter) -> Fight:
    """Before their first turn, a new plan changes the KÉ, and drawing a weapon is a free action."""
    before, now = fight.fighter(fighter.id), fighter.round
    if now.roll is None or fighter == before:
        return fight.with_fighters(fighter)
    if turns_taken(fight, fighter):
        return fight.with_fighters(with_time_left(fight, fighter))
    if fighter.condition.wielded != before.condition.wielded and now.yielding == "no":
        return give_way(fight.with_fighters(fighter), context, fighter, "free_action")
    return _placed(fight, context, fighter, now.roll)


def corrected(fight: Fight, context: Context) -> Fight:
    """Until someone acts, a change of situation or of figures reorders the round."""
    if any(each.round.made for each in fight.fighters) or landed_hits(fight):
        return fight
    for fighter in fight.fighters:
        was, is_up = fighter.round, bool(fight.turns) and not fighter.is_down
        if is_up and was.roll and (was.score, was.group) != _standing(fighter, context.rules):
            fight = _placed(fight, context, fight.fighter(fighter.id), was.roll)
    return fight


def hold_contest(fight: Fight, context: Context, other: Fighter) -> Fight:
    """For an attacker and a caster of whom one turns on the other after the initiative."""
    actor = fight.actor
    # A caster who is set upon does not have to turn the spell on the attacker.
    is_set_upon = actor.round.plan == "spell" and other.target == actor.id
    aimed = fight if is_set_upon else fight.with_fighters(state.aiming_at(actor, other))
    caster = aimed.actor if actor.round.plan == "spell" else other
    return reordered(fight, _contested(aimed, context, caster), actor.id, context.rules)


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
            moved = _contested(moved.with_fighters(caster), context, caster)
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


def is_contest_due(fight: Fight, caster: Fighter, rival: Fighter, rules: Rules) -> bool:
    """Both must have their first turn to come. A wound, a surprise or giving way settles it."""

    def is_racing(each: Fighter) -> bool:
        if turns_taken(fight, each) or each.round.yielding != "no":
            return False
        group = initiative.group_of(entrant(each)._replace(wounded=False), rules)
        return group != initiative.SURPRISING and turn_counts(fight, [each], rules)[each.id] > 0

    return (
        caster.round.plan == "spell"
        and blow.is_attacking(rival, rules)
        and rival.id not in caster.round.raced
        and caster.round.wounded == rival.round.wounded
        and bool(caster.round.rank) == bool(rival.round.rank)
        and all(map(is_racing, (caster, rival)))
    )


def rivals_of(fight: Fight, caster: Fighter, rules: Rules) -> list[Fighter]:
    """Those who attack the caster, and the spell's own target."""
    facing = (f for f in fight.fighters if f.target == caster.id or f.id == caster.target)
    return [each for each in facing if is_contest_due(fight, caster, each, rules)]


def contest_odds(caster: Fighter, rival: Fighter, rules: Rules) -> RaceOdds:
    """Before the rolls."""
    own, theirs = _terms(caster, rival, rules)
    return race_odds(total(own), total(theirs), rules)


def _contested(fight: Fight, context: Context, caster: Fighter) -> Fight:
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
    time, winner = _rival_time(rival, context.rules), race_winner(total(own), total(theirs))
    names = {"caster": caster.name, "rival": rival.name}
    outcome = Message(f"magus.spell_race.first_{winner}")
    sides = Sum(caster.name, steps_of(own)), Sum(rival.name, steps_of(theirs))
    context.log(
        say("log.contest", **names, own=total(own), theirs=total(theirs), outcome=outcome),
        sums=[sum_of("fighter_time", time), *sides],
        rulings=[Ruled.CONTEST, *rulings_of(time)],
    )
    return winner


def _terms(caster: Fighter, rival: Fighter, rules: Rules) -> tuple[list[Term], list[Term]]:
    casting = caster.round.rested_at + caster.casting_segments - caster.round.cast_so_far
    own, theirs = time_bonuses(casting, total(_rival_time(rival, rules)))
    return (
        race_terms("magic_skill", caster.sheet.magic_skill, own, caster.round.roll),
        race_terms("weapon_skill", rival.sheet.weapon_skill, theirs, rival.round.roll),
    )


def _rival_time(rival: Fighter, rules: Rules) -> list[Term]:
    weapon = gear.hands(rival, rules).leading
    attack = Term("term.attack_time", gear.attack_segments(weapon, rules), Rule.COMBAT_ACTION)
    if blow.is_shooting(rival, rules):
        return [attack, *modifier("stretch.reload", gear.loaded_at(rival, rules), Rule.RELOADING)]
    closing = state.closing_segments(rival, rules)
    return [attack, *modifier("term.closing", closing, Rule.TIME_MODIFIER, Ruled.DISTANCE_UNITS)]
