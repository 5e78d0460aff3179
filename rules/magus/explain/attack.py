"""An attack or a shot in table talk: the rolls that it needs, and the verdict on one."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import isclose
from typing import NamedTuple

from rules.magus import hitting
from rules.magus.hitting import MELEE, Strike, Verdict, chance_from
from rules.magus.numbers import K100
from rules.magus.refs import Rule, Ruled
from rules.magus.situations import marked
from rules.magus.tables import SOME_WEAPONS, Rules
from rules.magus.terms import Term, rulings_of, sum_of, total
from rules.pictures import Band, OutcomeBar, Series
from rules.result import Lead, Line, Note, Result
from rules.wording import Message, Phrase

_MISSED = Line(Message("magus.strike.missed"), "hit", "bad")
_HIT_00 = Line(Message("magus.strike.hit_00"), "hit", "great")
_NOTE_01 = Note(Message("magus.strike.note_01"), Rule.AUTOMATIC_RESULTS)


class Attempt(NamedTuple):
    """An attack before its roll. If the VÉ `is_secret`, `ve` is what is known to be added to it."""

    kind: str
    value: list[Term]
    ve: list[Term]
    is_secret: bool = False
    notes: Sequence[Note] = ()
    rulings: Sequence[Ruled] = ()

    @property
    def strike(self) -> Strike:
        return Strike(total(self.value), total(self.ve), self.kind)

    @property
    def column(self) -> str:
        return "te" if self.kind == MELEE else "ce"

    @property
    def rule(self) -> Rule:
        return Rule.ATTACK_ROLL if self.kind == MELEE else Rule.AIMING_ROLL

    def explained(self, roll: int | None, rules: Rules) -> Result:
        """The verdict, or with no roll the odds. A secret VÉ needs a roll."""
        if self.is_secret and roll is not None:
            # The GM knows the target's own VÉ, so each VÉ is named without the called shot.
            told = secret_verdict(self, roll, rules, taken_off=total(self.ve))
            return Result(rulings=rulings_of(self.value)).plus(told)
        strike = self.strike
        needed, overstriking = strike.needed_roll(rules), strike.overstrike_roll(rules)
        outputs = {
            "target_ve": strike.ve,
            "needed_roll": needed,
            "overstrike_roll": overstriking,
            "hit_chance": chance_from(needed),
            "overstrike_chance": chance_from(overstriking),
        }
        sums = [sum_of(self.column, self.value), sum_of("target_ve", self.ve)]
        notes: list[Note] = []
        if roll is not None:
            verdict = strike.verdict(roll, rules)
            outputs.update(hit=verdict.hit, overstrike=verdict.overstrike, margin=verdict.margin)
            margin = [
                Term(f"sum.{self.column}", strike.value, self.rule),
                Term("term.k100", roll, self.rule),
                Term("sum.target_ve", -strike.ve, self.rule),
            ]
            sums.append(sum_of("margin", margin))
            notes = _verdict_notes(verdict, rules)
        headline = strike_lines(strike, roll, rules)
        rulings = [*rulings_of(self.value + self.ve), *strike.rulings(roll, rules), *self.rulings]
        return Result(outputs, headline, sums=sums, notes=[*notes, *self.notes], rulings=rulings)


def in_full(
    attempt: Attempt, roll: int | None, called_shot: str, known: Mapping[str, object], rules: Rules
) -> Result:
    """As a calculator shows it: with its facts, its picture and the way on to damage."""
    strike, leads = attempt.strike, []
    if roll is not None and (verdict := strike.verdict(roll, rules)).hit:
        leads = damage_leads("damage", verdict, called_shot, known, rules)
    facts = [ve_line(strike)]  # A roll leaves these alone, so that nothing shifts.
    if overstriking := strike.overstrike_roll(rules):
        text = Message("magus.strike.overstrike_chance", chance=chance_from(overstriking))
        facts.append(Line(text, "overstrike_chance"))
    bar = outcome_bar(strike, roll, Message("magus.strike.bar"), rules)
    outputs = {f"total_{attempt.column}": strike.value}
    more = Result(outputs, facts=facts, pictures=[bar], leads=leads)
    return more.plus(attempt.explained(roll, rules))


def strike_lines(strike: Strike, roll: int | None, rules: Rules) -> list[Line]:
    needed, overstriking = strike.needed_roll(rules), strike.overstrike_roll(rules)
    to_hit = Line(_threshold("hit", needed), "needed_roll")
    to_overstrike = Line(_threshold("overstrike", overstriking), "overstrike_roll")
    if roll is None:
        odds = Line(Message("magus.strike.chance", chance=chance_from(needed)), "hit_chance")
        return [to_hit, odds, to_overstrike]
    return [verdict_line(strike.verdict(roll, rules)), to_hit, to_overstrike]


def ve_line(strike: Strike) -> Line:
    return Line(Message("magus.strike.target_ve", ve=strike.ve), "target_ve")


def _threshold(outcome: str, roll: int | None) -> Message:
    if roll is None:
        return Message(f"magus.strike.{outcome}_never")
    if roll == K100:
        return Message(f"magus.strike.{outcome}_only_00")
    return Message(f"magus.strike.{outcome}_from", roll=roll)


def verdict_line(verdict: Verdict) -> Line:
    if verdict.overstrike:
        return Line(Message("magus.strike.overstruck", margin=verdict.margin), "hit", "great")
    if verdict.roll_00:
        return _HIT_00
    if verdict.hit:
        return Line(Message("magus.strike.hit", margin=verdict.margin), "hit", "good")
    return _MISSED


def _verdict_notes(verdict: Verdict, rules: Rules) -> list[Note]:
    if verdict.roll_00:
        return [roll_00_note(rules)]
    if verdict.margin == 0:
        return [Note(Message("magus.strike.note_equal"), Rule.ATTACK_ROLL)]
    return [_NOTE_01] if verdict.margin > 0 and not verdict.hit else []


def roll_00_note(rules: Rules) -> Note:
    return Note(Message("magus.strike.note_00", ep=rules.numbers.roll_00_ep), Rule.RULE_00)


def prone_notes(situations: Sequence[str], weapon_kind: str | None, rules: Rules) -> list[Note]:
    """What may be shot lying down, and whether this kind of weapon may, if it is known."""
    if not marked("ce", SOME_WEAPONS, situations, rules):
        return []
    is_unfit = weapon_kind and not rules.reload_times[weapon_kind].shoots_prone
    key = "magus.aiming.prone_unfit" if is_unfit else "magus.aiming.prone"
    return [Note(Message(key), Rule.SITUATIONS)]


def secret_verdict(attempt: Attempt, roll: int | None, rules: Rules, taken_off: int = 0) -> Result:
    """The total, and the highest VÉs that it hits and overstrikes, each less `taken_off`."""
    (value, _, kind), column = attempt.strike, attempt.column
    sums = [sum_of(column, attempt.value)]
    if attempt.ve:
        sums.append(sum_of("ve_modifiers", attempt.ve))
    if roll is None:
        so_far = Line(Message("magus.secret.before_roll", te=value), "total_te")
        prompt = Line(Message("magus.secret.prompt"))
        return Result({"total_te": value}, [so_far, prompt], sums=sums)
    base = Term(f"sum.{column}", value, Rule[column.upper()])
    sums.append(sum_of("total", [base, Term("term.k100", roll, attempt.rule)]))
    rulings = [] if kind == MELEE else [Ruled.AIMED_OVERSTRIKE]
    if kind != MELEE and roll in (1, K100):
        rulings.append(Ruled.AIMED_AUTOMATIC)
    totals = Result({f"total_{column}": value, "total": value + roll}, sums=sums, rulings=rulings)
    return totals.plus(_ves_beaten(attempt.strike, roll, taken_off, rules))


def _ves_beaten(strike: Strike, roll: int, taken_off: int, rules: Rules) -> Result:
    """`strike.ve` is what is known to be added to the secret VÉ."""
    is_automatic = hitting.has_automatic_results(strike.kind, rules)
    if is_automatic and roll == 1:
        outputs = {"hit": False, "highest_ve_hit": None, "highest_ve_overstruck": None}
        return Result(outputs, [_MISSED], notes=[_NOTE_01])
    hit, overstruck = hitting.highest_ve_beaten(strike.value - taken_off, roll, rules)
    added = strike.ve - taken_off
    text = Message("magus.secret.overstrikes", ve=overstruck)
    if overstruck < min(added, 0) or not hitting.can_overstrike(strike.kind, rules):
        text = Message("magus.strike.overstrike_never")
    overstrikes = Line(text, "highest_ve_overstruck")
    announced = Line(Message("magus.secret.total", total=strike.value + roll), "total")
    facts = [Line(Message("magus.secret.counted", modifier=taken_off))] if taken_off else []
    if is_automatic and roll == K100:
        return Result(
            {"hit": True, "highest_ve_hit": None, "highest_ve_overstruck": overstruck},
            [_HIT_00, announced, overstrikes],
            facts,
            notes=[roll_00_note(rules)],
            rulings=[Ruled.OVERSTRIKE_MARGIN, Ruled.ROLL_00],
        )
    if added:
        facts.append(Line(Message("magus.secret.unmodified", modifier=added, ve=hit - added)))
    return Result(
        {"highest_ve_hit": hit, "highest_ve_overstruck": overstruck},
        [announced, Line(Message("magus.secret.hits", ve=hit), "highest_ve_hit"), overstrikes],
        facts,
        rulings=[Ruled.OVERSTRIKE_MARGIN],
    )


def outcome_bar(strike: Strike, roll: int | None, title: Phrase, rules: Rules) -> OutcomeBar:
    hit = strike.needed_roll(rules) or K100 + 1
    overstrike = strike.overstrike_roll(rules) or K100 + 1
    bands = [
        Band(Message("magus.band.miss"), 1, hit - 1, "bad"),
        Band(Message("magus.band.hit"), hit, overstrike - 1, "good"),
        Band(Message("magus.band.overstrike"), overstrike, K100, "great"),
    ]
    return OutcomeBar(title, bands, roll)


def chance_series(strikes: Mapping[int, Strike], rules: Rules) -> list[Series]:
    """The chances of a hit and of a Túlütés, as the attack changes with some quantity."""
    hits = [(x, chance_from(strike.needed_roll(rules))) for x, strike in strikes.items()]
    overs = [(x, chance_from(strike.overstrike_roll(rules))) for x, strike in strikes.items()]
    series = [Series(Message("magus.band.hit"), _corners(hits), "good")]
    if any(chance for _, chance in overs):
        series.append(Series(Message("magus.band.overstrike"), _corners(overs), "great"))
    return series


def _corners(points: Sequence[tuple[int, float]]) -> list[tuple[float, float]]:
    """The ends of a line through these points, and those of them at which it bends."""
    slopes = [(y2 - y1) / (x2 - x1) for (x1, y1), (x2, y2) in pairwise(points)]
    bends = [points[n] for n in range(1, len(slopes)) if not isclose(slopes[n - 1], slopes[n])]
    return [points[0], *bends, points[-1]]


def damage_leads(
    label: str, hit: Verdict, called_shot: str, known: Mapping[str, object], rules: Rules
) -> list[Lead]:
    """On to the damage calculator, which is also told what is `known`."""
    text = Message(f"magus.lead.{label}")
    labels = {aimed_part(called_shot, rules): text}
    aim = rules.called_shots.get(called_shot)
    # Only a Túlütés maims, so only then does an aim at a limb need a lead for each.
    limbs = [name for name, part in rules.maiming.items() if not part.vital]
    if hit.overstrike and aim and aim.any_limb and limbs:
        labels = {
            name: Message("magus.lead.at_part", lead=text, part=Message(f"magus.maiming.{name}"))
            for name in limbs
        }
    inputs = {"margin": hit.margin, "roll_00": hit.roll_00, **known}
    return [Lead(labels[part], "magus.damage", {**inputs, "body_part": part}) for part in labels]


def aimed_part(called_shot: str, rules: Rules) -> str:
    row = rules.called_shots.get(called_shot)
    return row.body_part if row and row.body_part else "none"
