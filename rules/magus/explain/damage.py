"""A wound in table talk, with the sums behind it."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.magus import wounds
from rules.magus.hitting import MELEE
from rules.magus.refs import Rule
from rules.magus.tables import Rules
from rules.magus.terms import Term, modifier, sum_of
from rules.magus.wounds import SEVERED, STANDING, Blow, Victim, Wound, maiming
from rules.result import Line, Note, Sum
from rules.wording import Message


class Unknowns(NamedTuple):
    """Whether the weapon may be a cutting one, and the margin higher than the blow's."""

    blade: bool = False
    margin: bool = False


def wound_lines(hurt: Wound, blow: Blow, victim: Victim, rules: Rules) -> list[Line]:
    """The loss, then what it leads to."""
    lines = [_loss(hurt)]
    state = wounds.state_after(hurt, blow, victim, rules)
    if state and state != STANDING:
        lines.append(Line(Message(f"magus.state.{state}"), "state", "bad"))
    fate = maiming(blow.body_part, hurt, blow, victim, rules)
    if fate != wounds.UNMAIMED:
        lines.append(Line(_maimed(blow.body_part, fate), "maiming", "bad"))
    return lines


def proviso_lines(
    hurt: Wound, blow: Blow, victim: Victim, unknown: Unknowns, rules: Rules
) -> list[Line]:
    """The worse things that may befall the part that was hit, or any part if none is named."""
    lines, severable = [], []
    for part in [blow.body_part] if blow.body_part in rules.maiming else rules.maiming:
        needed = rules.maiming[part].margin
        best = blow._replace(margin=max(blow.margin, needed)) if unknown.margin else blow
        fate = maiming(part, hurt, best, victim, rules)
        if fate != maiming(part, hurt, blow, victim, rules):
            text = Message("magus.wound.if_margin", fate=_maimed(part, fate), margin=needed)
            lines.append(Line(text, tone="bad"))
        by_blade = maiming(part, hurt, best._replace(cutting=True), victim, rules)
        if unknown.blade and by_blade == SEVERED != fate:
            severable.append(Message(f"magus.maiming.{part}"))
    if severable:
        key = "if_blade" if blow.body_part in rules.maiming else "if_blade_parts"
        lines.append(Line(Message(f"magus.wound.{key}", parts=severable), tone="bad"))
    return lines


def wound_sums(damage: int, hurt: Wound, victim: Victim, rules: Rules) -> list[Sum]:
    through = [
        Term("term.damage", damage, Rule.DAMAGE),
        *modifier("term.charge_doubled", hurt.doubled, Rule.CHARGE),
        *modifier("term.sfe", -hurt.absorbed, Rule.SFE),
    ]
    if hurt.roll_00_ep and victim.sfe:
        through.append(Term("term.sfe_ignored", 0, Rule.RULE_00))
    ep = [
        *modifier("term.overstrike", hurt.to_ep if hurt.overstrike else 0, Rule.OVERSTRIKE),
        *modifier("term.past_fp", 0 if hurt.overstrike else hurt.to_ep, Rule.FAINTING),
        *modifier("term.roll_00", hurt.roll_00_ep, Rule.RULE_00),
        *modifier("term.moral_rule", -hurt.spared_ep, Rule.MORAL_RULE),
    ]
    for_ep = hurt.ep_lost * rules.numbers.fp_per_ep
    fp = [
        *modifier("term.plain_hit", hurt.to_fp, Rule.DAMAGE),
        *modifier("term.fp_for_ep", for_ep, Rule.OVERSTRIKE),
        *modifier("term.fp_floor", hurt.fp_lost - hurt.to_fp - for_ep, Rule.FAINTING),
    ]
    named = {"through": through, "ep_lost": ep, "fp_lost": fp}
    return [sum_of(name, terms) for name, terms in named.items() if terms]


def wound_notes(hurt: Wound, blow: Blow, victim: Victim, rules: Rules) -> list[Note]:
    notes = [Note(text, Rule.MAIMING) for text in _maiming_texts(hurt, blow, victim, rules)]
    state = wounds.state_after(hurt, blow, victim, rules)
    if victim.is_dying:
        notes.append(Note(Message("magus.wound.finished"), Rule.MORAL_RULE))
    elif state == wounds.DYING:
        text = Message("magus.wound.dying", count=rules.numbers.dying_rounds)
        notes.append(Note(text, Rule.MORAL_RULE))
    elif hurt.ep_lost and state in (None, STANDING):
        notes.append(Note(Message("magus.wound.goes_last"), Rule.WOUNDED_LAST))
    return notes


def blow_notes(hurt: Wound, blow: Blow, rules: Rules) -> list[Note]:
    """What a switch takes from a shot, whatever its damage."""
    if blow.kind == MELEE:
        return []
    notes = []
    if blow.roll_00 and not hurt.roll_00_ep:
        notes.append(Note(Message("magus.wound.plain_00"), Rule.RULE_00))
    if blow.margin >= rules.numbers.overstrike_margin and not hurt.overstrike:
        notes.append(Note(Message("magus.wound.melee_only"), Rule.OVERSTRIKE))
    return notes


def _maimed(part: str, fate: str) -> Message:
    return Message(f"magus.wound.{fate}", part=Message(f"magus.maiming.{part}"))


def paralysis_text(part: str, rules: Rules) -> Message:
    """What it means to have this part paralysed."""
    lasting = "vital" if rules.maiming[part].vital else "limb"
    return Message(f"magus.wound.paralysed_{'torso' if part == 'torso' else lasting}")


def _loss(hurt: Wound) -> Line:
    if hurt.ep_lost:
        key = "magus.wound.ep_and_fp" if hurt.fp_lost else "magus.wound.ep"
        return Line(Message(key, ep=-hurt.ep_lost, fp=-hurt.fp_lost), "ep_lost", "great")
    if hurt.fp_lost:
        return Line(Message("magus.wound.fp", fp=-hurt.fp_lost), "fp_lost", "good")
    return Line(Message("magus.wound.absorbed" if hurt.absorbed else "magus.wound.none"), "fp_lost")


def _maiming_texts(hurt: Wound, blow: Blow, victim: Victim, rules: Rules) -> Iterator[Message]:
    part = blow.body_part
    fate = maiming(part, hurt, blow, victim, rules)
    if part not in rules.maiming and (fates := wounds.maimable(hurt, blow, victim, rules)):
        yield Message("magus.wound.maimable", parts=[_maimed(*each) for each in fates.items()])
    if wounds.is_spared_severing(part, hurt, blow, victim, rules):
        yield Message("magus.wound.spared_severing")
    if fate == wounds.PARALYSED:
        yield paralysis_text(part, rules)
    if fate == SEVERED and rules.maiming[part].vital:
        yield Message("magus.wound.severed_vital")
