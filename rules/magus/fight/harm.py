"""The events that wound, heal and rest a fighter, and the GM's own changes to their state."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.errors import InputError
from rules.magus import blow, gear, wounds
from rules.magus.explain import damage as explain
from rules.magus.explain.damage import Unknowns, proviso_lines
from rules.magus.fight.state import Context, Fight, Turn
from rules.magus.forms import HarmInputs, HealingInputs, PointsInputs, RestInputs
from rules.magus.hitting import MELEE
from rules.magus.refs import Rule, Ruled
from rules.magus.sheet import BodyPart, Fighter, Maiming
from rules.magus.words import maiming_name, say
from rules.magus.wounds import DEAD, Blow, Victim, Wound
from rules.records.copying import replace
from rules.result import Note, Step, Sum
from rules.screen.context import required_amount, rolled_amount
from rules.wording import Message


class Harm(NamedTuple):
    """Damage, and the `sums` that gave it. With no `blow` of a weapon, it cannot maim."""

    damage: int
    sums: Sequence[Sum] = ()
    blow: Blow = Blow()
    to_ep: bool = False
    past_armour: bool = False
    unknown: Unknowns = Unknowns()


def struck(
    fighter: Fighter, harm: Harm, context: Context, key: str = "damage", shown: Victim | None = None
) -> tuple[Fighter, list[Maiming]]:
    """The wounded fighter, and the maimings among which the GM may choose.

    `key` words it in the log. `shown` are a calculator's figures, in place of the fighter's own.
    """
    rules, dealt, victim = context.rules, harm.blow, shown or blow.victim_of(fighter)
    if harm.past_armour:
        victim = victim._replace(sfe=0)
    # What goes straight to Ép is reckoned as a Túlütés is, but is not called one.
    reckoned = Blow(rules.numbers.overstrike_margin) if harm.to_ep else dealt
    hurt = wounds.wound(harm.damage, reckoned, victim, rules)
    sums = explain.wound_sums(harm.damage, hurt, victim, rules) if context.is_logged else []
    if harm.to_ep:
        hurt, sums = hurt._replace(overstrike=False), [*map(_without_overstrike, sums)]
    if context.is_logged:
        _log_wound(fighter, harm._replace(sums=[*harm.sums, *sums]), hurt, victim, context, key)
    left = blow.wounded(fighter, hurt, dealt, victim, rules)
    if left.is_dead or dealt.body_part != "none":
        return left, []
    return left, blow.possible_maimings(hurt, dealt, victim, rules)


def maimed(fighter: Fighter, maiming: Maiming, context: Context) -> Fighter:
    is_fatal = maiming.severed and blow.is_vital(maiming.part, context.rules)
    if maiming.severed:
        outcome = Message("magus.wound.severed_vital") if is_fatal else say("note.severed")
    else:
        outcome = explain.paralysis_text(blow.maiming_row(maiming.part), context.rules)
    note = Note(outcome, Rule.MAIMING)
    text = say("log.maimed", name=fighter.name, what=maiming_name(maiming))
    context.log(text, fighter.tone("bad"), notes=[note], rulings=[Ruled.MAIMED_PART])
    was = fighter.condition
    return fighter.with_condition(maimings=(*was.maimings, maiming), dead=was.dead or is_fatal)


def with_hurt(fight: Fight, hurt: Fighter) -> Fight:
    """One who is hurt by the present actor still acts in this moment, as they were before it."""
    before = fight.fighter(hurt.id)
    maimings = len(before.condition.maimings)
    if before.is_down or not (hurt.is_down or len(hurt.condition.maimings) > maimings):
        return fight.with_fighters(hurt)

    def marked(turn: Turn) -> Turn:
        if turn.moment != fight.turn.moment or hurt.id in turn.hindered:
            return turn
        turn = replace(turn, hindered=(*turn.hindered, hurt.id))
        return replace(turn, maimings_before=maimings) if turn.fighter == hurt.id else turn

    return fight.with_turns((fight.turn, *map(marked, fight.turns[1:]))).with_fighters(hurt)


def suffer(fight: Fight, context: Context, fighter: Fighter) -> Fight:
    return harmed(fight, context, fighter, entered_harm(context), "suffered")


def entered_harm(context: Context) -> Harm:
    inputs = context.form(HarmInputs)
    damage = required_amount(inputs.harm, "harm", context)
    return Harm(damage, to_ep=inputs.to_ep, past_armour=inputs.past_armour)


def harmed(
    fight: Fight, context: Context, fighter: Fighter, harm: Harm, key: str = "damage"
) -> Fight:
    left, _ = struck(fighter, harm, context, key)
    if fight.phase == "setup":  # An old wound does not cost the first initiative.
        left = left.with_condition(last_next_round=fighter.condition.last_next_round)
    return _with_stricken(fight, left)


def harmed_by_effect(fighter: Fighter, damage: int, points: str, context: Context) -> Fighter:
    return struck(fighter, Harm(damage, to_ep=points == "ep", past_armour=True), context)[0]


def mend(fight: Fight, context: Context, fighter: Fighter) -> Fight:
    return mended(fight, context, fighter, *entered_healing(context))


def entered_healing(context: Context) -> tuple[int, int]:
    """The Fp and the Ép."""
    inputs = context.form(HealingInputs)
    if inputs.healed_fp is None and inputs.healed_ep is None:
        raise InputError("healed_fp", Message("fight.no_amount"))
    return rolled_amount(inputs.healed_fp, context), rolled_amount(inputs.healed_ep, context)


def mended(fight: Fight, context: Context, before: Fighter, fp: int, ep: int) -> Fight:
    """Each stops at its maximum. The dead gain nothing."""
    after = before if before.condition.dead else before.with_points(before.fp + fp, before.ep + ep)
    gained = {"fp": after.fp - before.fp, "ep": after.ep - before.ep}
    gains = [say(f"gain.{kind}", by=by) for kind, by in gained.items() if by]
    what = gains or say("gain.none")
    text = say("log.healed", name=after.name, what=what, fp=after.fp, ep=after.ep)
    context.log(text, after.tone("good") if gains else "neutral", rulings=[Ruled.HEALING])
    return fight.with_fighters(after)


def recovered(fighter: Fighter, context: Context) -> Fighter:
    """A rest. A paralysed limb mends with the last Ép. Death and other maimings need magic."""
    given = context.form(RestInputs)
    if fighter.condition.dead:
        return fighter
    if given.in_full:
        fighter = fighter.with_condition(fp_lost=0, ep_lost=0)
    fighter = fighter.with_points(fighter.fp + given.fp_regained, fighter.ep + given.ep_regained)
    if fighter.ep:
        fighter = fighter.with_condition(rounds_to_live=None, helped=False)
    lasting = tuple(
        each
        for each in fighter.condition.maimings
        if fighter.condition.ep_lost or each.severed or blow.is_vital(each.part, context.rules)
    )
    return fighter.with_condition(maimings=lasting, last_next_round=False)


def set_points(fight: Fight, context: Context, before: Fighter) -> Fight:
    inputs, sheet = context.form(PointsInputs), before.sheet
    for name, value, most in (("fp", inputs.fp, sheet.max_fp), ("ep", inputs.ep, sheet.max_ep)):
        if value > most:
            raise InputError(name, say("error.above_most", most=most))
    is_revived = before.ep == 0 and inputs.ep > 0
    after = before.with_points(inputs.fp, inputs.ep).with_condition(
        ke_modifier=inputs.ke_modifier,
        attack_modifier=inputs.attack_modifier,
        ve_modifier=inputs.ve_modifier,
        last_next_round=inputs.lost_ep,
        rounds_to_live=inputs.rounds_to_live,
        dead=before.condition.dead and not is_revived,
    )
    after = gear.with_loaded_at(after, inputs.loaded_at, context.rules).with_round(
        wounded=inputs.wounded, size_bonus=inputs.size_bonus, rested_at=inputs.rested_at
    )
    if after != before:
        context.log(say("log.points", name=after.name, fp=after.fp, ep=after.ep))
    return fight.with_fighters(after)


def mark_helped(fight: Fight, context: Context, fighter: Fighter) -> Fight:
    if not fighter.condition.helped:
        note = Note(say("note.helped"), Rule.MORAL_RULE)
        text = say("log.helped", name=fighter.name)
        context.log(text, fighter.tone("good"), notes=[note], rulings=[Ruled.ZERO_EP])
    return fight.with_fighters(fighter.with_condition(helped=not fighter.condition.helped))


def mark_dead(fight: Fight, context: Context, fighter: Fighter) -> Fight:
    context.log(say("log.revived" if fighter.condition.dead else "log.died", name=fighter.name))
    return fight.with_fighters(fighter.with_condition(dead=not fighter.condition.dead))


def mark_helpless(fight: Fight, context: Context, fighter: Fighter) -> Fight:
    return _with_stricken(fight, fighter.with_condition(helpless=not fighter.condition.helpless))


def mark_paralysed(fight: Fight, context: Context, fighter: Fighter, part: BodyPart) -> Fight:
    if not fighter.has_lost(part):
        return fight.with_fighters(maimed(fighter, Maiming(part=part), context))
    text = say("log.mended", name=fighter.name, part=say(f"part.{part}"))
    context.log(text, fighter.tone("good"))
    kept = tuple(each for each in fighter.condition.maimings if each.part != part)
    return fight.with_fighters(fighter.with_condition(maimings=kept))


def _with_stricken(fight: Fight, fighter: Fighter) -> Fight:
    """Harm that the GM enters during a spell's turn counts as done by that spell."""
    is_spell = fight.turns and fight.actor.round.plan == "spell"
    return with_hurt(fight, fighter) if is_spell else fight.with_fighters(fighter)


def _log_wound(
    fighter: Fighter, harm: Harm, hurt: Wound, victim: Victim, context: Context, key: str
) -> None:
    rules, dealt = context.rules, harm.blow
    loss, *outcomes = explain.wound_lines(hurt, dealt, victim, rules)
    notes = explain.blow_notes(hurt, dealt, rules) + explain.wound_notes(hurt, dealt, victim, rules)
    if wounds.state_after(hurt, dealt, victim, rules) != DEAD:
        provisos = proviso_lines(hurt, dealt, victim, harm.unknown, rules)
        notes += (Note(line.text, Rule.MAIMING) for line in provisos)
    elif dealt.body_part == "none":  # The GM is not asked where the dead were maimed.
        notes = [each for each in notes if each.rule != Rule.MAIMING]
    rulings = wounds.wound_rulings(hurt, dealt, victim, rules)
    if dealt.kind != MELEE:
        rulings.append(Ruled.ARCHER_RULE)
    what = [each.text for each in (loss, *outcomes)]
    text = say(f"log.{key}", name=fighter.name, damage=harm.damage, what=what)
    tone = fighter.tone("bad") if hurt.fp_lost or hurt.ep_lost or outcomes else "neutral"
    context.log(text, tone, sums=harm.sums, notes=notes, rulings=rulings)


def _without_overstrike(added: Sum) -> Sum:
    named = Message("magus.term.overstrike")
    steps = [
        Step(say("field.to_ep"), step.value, Rule.DAMAGE) if step.label == named else step
        for step in added.steps
    ]
    return Sum(added.label, steps)
