"""An attack on a VÉ that the GM keeps secret: the total, and the highest VÉ that it beats."""

from collections.abc import Mapping, Sequence

from rules.magus.explain.attack import chance_series, leads_of_hit, roll_00_note
from rules.magus.hitting import (
    MELEE,
    Strike,
    Verdict,
    can_overstrike,
    has_automatic_results,
    highest_ve_beaten,
    turning_ves,
)
from rules.magus.numbers import K100
from rules.magus.refs import Rule, Ruled
from rules.magus.tables import Rules
from rules.magus.terms import Term, sum_of, total
from rules.pictures import Curve
from rules.result import Lead, Line, Note, Result, Sum
from rules.wording import Message


def against_secret_ve(
    te: Sequence[Term],
    ve_modifiers: Sequence[Term],
    roll: int | None,
    called_shot: str,
    for_damage: Mapping[str, object],
    rules: Rules,
) -> Result:
    """A melee attack as its calculator shows it, with the odds and the ways on."""
    value = total(te)
    if roll is None:
        headline = [
            Line(Message("magus.secret.before_roll", te=value), "total_te"),
            Line(Message("magus.secret.prompt")),
        ]
        sums = _sums("te", te, ve_modifiers)
        return Result({"total_te": value}, headline, sums=sums, pictures=[_by_ve(value, rules)])
    return _verdict(te, ve_modifiers, roll, MELEE, rules)._replace(
        pictures=[_by_ve(value, rules)], leads=_leads(roll, called_shot, for_damage, rules)
    )


def secret_verdict(
    terms: Sequence[Term], called_shot: Sequence[Term], roll: int, kind: str, rules: Rules
) -> Result:
    """For a player. The GM knows the target's own VÉ, so each VÉ is without the called shot."""
    told, modifier = _verdict(terms, called_shot, roll, kind, rules), total(called_shot)
    if not modifier:
        return told
    headline = _after_roll(total(terms), 0, roll, kind, rules, without=modifier).headline
    counted = Line(Message("magus.secret.counted", modifier=modifier))
    return told._replace(
        headline=headline, facts=[] if told.outputs.get("hit") is False else [counted]
    )


def _verdict(
    terms: Sequence[Term], ve_modifiers: Sequence[Term], roll: int, kind: str, rules: Rules
) -> Result:
    """A VÉ that is named counts the modifiers in; a fact gives the same without them."""
    value, is_melee = total(terms), kind == MELEE
    name = "te" if is_melee else "ce"
    rolled = [
        Term(f"sum.{name}", value, Rule.TE if is_melee else Rule.CE),
        Term("term.k100", roll, Rule.ATTACK_ROLL if is_melee else Rule.AIMING_ROLL),
    ]
    told = _after_roll(value, total(ve_modifiers), roll, kind, rules)
    for_shot = [Ruled.AIMED_OVERSTRIKE, *[Ruled.AIMED_AUTOMATIC] * (roll in (1, K100))]
    return told._replace(
        outputs={f"total_{name}": value, "total": value + roll, **told.outputs},
        sums=[*_sums(name, terms, ve_modifiers), sum_of("total", rolled)],
        rulings=[*told.rulings, *([] if is_melee else for_shot)],
    )


def _sums(name: str, terms: Sequence[Term], ve_modifiers: Sequence[Term]) -> list[Sum]:
    return [sum_of(name, terms), *([sum_of("ve_modifiers", ve_modifiers)] if ve_modifiers else [])]


def _after_roll(
    value: int, ve_modifier: int, roll: int, kind: str, rules: Rules, without: int = 0
) -> Result:
    """`without` is taken off each VÉ that is named."""
    is_automatic = has_automatic_results(kind, rules)
    if roll == 1 and is_automatic:
        return Result(
            {"hit": False, "highest_ve_hit": None, "highest_ve_overstruck": None},
            [Line(Message("magus.strike.missed"), "hit", "bad")],
            notes=[Note(Message("magus.strike.note_01"), Rule.AUTOMATIC_RESULTS)],
        )
    hit, overstruck = highest_ve_beaten(value - without, roll, rules)
    announced = Line(Message("magus.secret.total", total=value + roll), "total")
    overstrikes = Line(Message("magus.secret.overstrikes", ve=overstruck), "highest_ve_overstruck")
    if not can_overstrike(kind, rules):
        overstrikes = Line(Message("magus.strike.overstrike_never"))
    elif overstruck < min(ve_modifier, 0):
        overstrikes = overstrikes._replace(text=Message("magus.strike.overstrike_never"))
    if roll == K100 and is_automatic:
        return Result(
            {"hit": True, "highest_ve_hit": None, "highest_ve_overstruck": overstruck},
            [Line(Message("magus.strike.hit_00"), "hit", "great"), announced, overstrikes],
            notes=[roll_00_note(rules)],
            rulings=[Ruled.OVERSTRIKE_MARGIN, Ruled.ROLL_00],
        )
    unmodified = Message("magus.secret.unmodified", modifier=ve_modifier, ve=hit - ve_modifier)
    return Result(
        {"highest_ve_hit": hit, "highest_ve_overstruck": overstruck},
        [announced, Line(Message("magus.secret.hits", ve=hit), "highest_ve_hit"), overstrikes],
        facts=[Line(unmodified)] if ve_modifier else [],
        rulings=[Ruled.OVERSTRIKE_MARGIN],
    )


def _leads(
    roll: int, called_shot: str, for_damage: Mapping[str, object], rules: Rules
) -> list[Lead]:
    """Only the GM knows the margin, so each outcome leads on with the least that gives it."""
    if roll == 1:
        return []
    plain = Verdict(hit=True, overstrike=False, margin=1, roll_00=roll == K100)
    overstrike = plain._replace(overstrike=True, margin=rules.numbers.overstrike_margin)
    at_least = {**for_damage, "secret_margin": True}
    return [
        *leads_of_hit("if_hit", plain, called_shot, for_damage, rules),
        *leads_of_hit("if_overstrike", overstrike, called_shot, at_least, rules),
    ]


def _by_ve(value: int, rules: Rules) -> Curve:
    first, last = max(value, 0), max(value, 0) + K100
    ves = sorted({first, last, *turning_ves(value, rules)})
    strikes = {ve: Strike(value, ve) for ve in ves if first <= ve <= last}
    series = chance_series(strikes, rules)
    return Curve(Message("magus.secret.curve"), series, Message("magus.column.ve"))
