"""The events of a caster's turn. Psi follows the same rules."""

from rules.magus.fight import harm
from rules.magus.fight.schedule import end_turn
from rules.magus.fight.state import Context, Fight
from rules.magus.forms import EFFECTS
from rules.magus.magic import calm_note
from rules.magus.refs import Rule, Ruled
from rules.magus.sheet import Fighter
from rules.magus.tables import Rules
from rules.magus.words import say
from rules.records.copying import replace
from rules.result import Note
from rules.table.counters import pay
from rules.table.spells import affected, portion, portion_sums, reached, rolled_damage, targets_of


def spell_start(caster: Fighter) -> int:
    return max(caster.round.rested_at, caster.round.free_at)


def spell_end(caster: Fighter) -> int:
    """Past the round's end if the spell goes on in the next."""
    return spell_start(caster) + caster.casting_segments - caster.round.cast_so_far


def cast(fight: Fight, context: Context) -> Fight:
    """A spell whose outcome the screen does not track, or one more round of a long one."""
    rules, caster = context.rules, fight.actor
    beyond = spell_end(caster) - rules.numbers.round_segments
    if beyond <= 0:
        return end_turn(_completed(fight, context), rules)
    context.log(say("log.casting", name=caster.name, count=beyond))
    caster = caster.with_round(cast_so_far=caster.casting_segments - beyond, finished=True)
    return end_turn(fight.with_fighters(caster), rules)


def cast_dice(fight: Fight, context: Context) -> Fight:
    dealt = rolled_damage(fight.actor, context)
    return _blast(fight, context, harm.Harm(dealt.total, sums=(dealt,)))


def cast_harm(fight: Fight, context: Context) -> Fight:
    return _blast(fight, context, harm.entered_harm(context))


def cast_healing(fight: Fight, context: Context) -> Fight:
    fp, ep = harm.entered_healing(context)
    fight = _completed(fight, context)
    for at, is_halved in reached(fight, context):
        fight = harm.mended(fight, context, at, portion(fp, is_halved), portion(ep, is_halved))
    return end_turn(fight, context.rules)


def cast_effect(fight: Fight, context: Context) -> Fight:
    return end_turn(affected(_completed(fight, context), context, EFFECTS), context.rules)


def concentrate(fight: Fight, context: Context) -> Fight:
    """The GM lets a disturbed spell work. It is then cast as any other."""
    return fight.with_turn(replace(fight.turn, concentrates=True))


def break_off(fight: Fight, context: Context) -> Fight:
    """A broken spell takes its rest and its cost too. It is taken to break at its last segment."""
    rules, caster = context.rules, fight.actor
    notes = [calm_note(rules), _rest_note(rules)]
    context.log(
        say("log.broken", name=caster.name), caster.tone("bad"), notes=notes, rulings=[Ruled.CALM]
    )
    end = min(spell_end(caster), rules.numbers.round_segments)
    fight = fight.with_fighters(_resting(caster, end, rules))
    return end_turn(pay(fight, context, caster.id, caster.spell), rules)


def _blast(fight: Fight, context: Context, blast: harm.Harm) -> Fight:
    fight = _completed(fight, context)
    for at, is_halved in reached(fight, context):
        damage, sums = portion(blast.damage, is_halved), portion_sums(blast.sums, is_halved)
        fight = harm.harmed(fight, context, at, blast._replace(damage=damage, sums=sums))
    return end_turn(fight, context.rules)


def _completed(fight: Fight, context: Context) -> Fight:
    """The spell is cast and paid for. What it does to its targets is still to come."""
    rules, caster = context.rules, fight.actor
    text = say("log.cast", name=caster.name, count=caster.casting_segments)
    rulings = [Ruled.SPELL_DAMAGE] if targets_of(fight) else []
    context.log(text, caster.tone("good"), notes=[_rest_note(rules)], rulings=rulings)
    fight = fight.with_fighters(_resting(caster, spell_end(caster), rules))
    return pay(fight, context, caster.id, caster.spell)


def _resting(caster: Fighter, end: int, rules: Rules) -> Fighter:
    """A spell of several rounds is not begun again before the next declarations."""
    rested_at = end + rules.numbers.spell_rest_segments
    is_long = caster.casting_segments > rules.numbers.round_segments
    return caster.with_round(cast_so_far=0, rested_at=rested_at, free_at=end, finished=is_long)


def _rest_note(rules: Rules) -> Note:
    return Note(say("note.rest", count=rules.numbers.spell_rest_segments), Rule.SPELL_COUNT)
