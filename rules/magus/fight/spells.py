"""The events of a caster's turn. Psi follows the same rules."""

from collections.abc import Callable

from rules.magus.explain.round import calm_note
from rules.magus.fight import harm
from rules.magus.fight.schedule import end_turn
from rules.magus.fight.state import Context, Fight
from rules.magus.forms import EFFECTS
from rules.magus.refs import Rule, Ruled
from rules.magus.sheet import Fighter
from rules.magus.tables import Rules
from rules.magus.words import say
from rules.records.copying import replace
from rules.result import Note
from rules.table.spells import rolled_damage, targets_of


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
        return _completed(fight, context, lambda fight, target_id: fight)
    context.log(say("log.casting", name=caster.name, count=beyond))
    caster = caster.with_round(cast_so_far=caster.casting_segments - beyond, finished=True)
    return end_turn(fight.with_fighters(caster), rules)


def cast_dice(fight: Fight, context: Context) -> Fight:
    dealt = rolled_damage(fight.actor, context)
    blast = harm.Harm(max(dealt.total, 0), sums=(dealt,))
    return _completed(fight, context, lambda fight, at: harm.harmed(fight, context, at, blast))


def cast_harm(fight: Fight, context: Context) -> Fight:
    blast = harm.entered_harm(context)
    return _completed(fight, context, lambda fight, at: harm.harmed(fight, context, at, blast))


def cast_healing(fight: Fight, context: Context) -> Fight:
    fp, ep = harm.entered_healing(context)
    return _completed(fight, context, lambda fight, at: harm.mended(fight, context, at, fp, ep))


def cast_effect(fight: Fight, context: Context) -> Fight:
    return _completed(fight, context, lambda fight, at: EFFECTS.add_effect(fight, context, at))


def concentrate(fight: Fight, context: Context) -> Fight:
    """The GM lets a disturbed spell work. It is then cast as any other."""
    return fight.with_turn(replace(fight.turn, concentrates=True))


def break_off(fight: Fight, context: Context) -> Fight:
    """A broken spell takes its rest too. It is taken to break at its last segment."""
    rules, caster = context.rules, fight.actor
    notes = [calm_note(rules), _rest_note(rules)]
    context.log(
        say("log.broken", name=caster.name), caster.tone("bad"), notes=notes, rulings=[Ruled.CALM]
    )
    end = min(spell_end(caster), rules.numbers.round_segments)
    return end_turn(fight.with_fighters(_resting(caster, end, rules)), rules)


def _completed(fight: Fight, context: Context, outcome: Callable[[Fight, int], Fight]) -> Fight:
    """`outcome` is what the spell does to one of its targets."""
    rules, caster, targets = context.rules, fight.actor, targets_of(fight)
    text = say("log.cast", name=caster.name, count=caster.casting_segments)
    rulings = [Ruled.SPELL_DAMAGE] if targets else []
    context.log(text, caster.tone("good"), notes=[_rest_note(rules)], rulings=rulings)
    fight = fight.with_fighters(_resting(caster, spell_end(caster), rules))
    for target in targets:
        fight = outcome(fight, target.id)
    return end_turn(fight, rules)


def _resting(caster: Fighter, end: int, rules: Rules) -> Fighter:
    """A spell of several rounds is not begun again before the next declarations."""
    rested_at = end + rules.numbers.spell_rest_segments
    is_long = caster.casting_segments > rules.numbers.round_segments
    return caster.with_round(cast_so_far=0, rested_at=rested_at, free_at=end, finished=is_long)


def _rest_note(rules: Rules) -> Note:
    return Note(say("note.rest", count=rules.numbers.spell_rest_segments), Rule.SPELL_COUNT)
