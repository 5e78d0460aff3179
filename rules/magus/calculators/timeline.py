"""The segments of a round: how many attacks, shots or spells fit in it."""

from collections.abc import Iterator

from rules.calculator import Calculator
from rules.fields import Choice, Flag, Inputs, Integer
from rules.magus import fields, timing
from rules.magus.magic import calm_note, needs_calm
from rules.magus.refs import Rule, Ruled
from rules.magus.tables import Rules
from rules.magus.terms import Term, modifier, sum_of, total
from rules.pictures import Stretch, Timeline, Tone
from rules.result import Line, Note, Result
from rules.wording import Message

_ACTIVITIES = ("melee", "shooting", "casting", "charged", "helpless")
_IN_MELEE = ("melee", "charged", "helpless")
_FEWEST_ROUNDS_SHOWN = 3
_MOST_ROUNDS_SHOWN = 6
_SOURCE_RULES = {"weapon": Rule.COMBAT_ACTION, "helpless": Rule.HELPLESS}
_TITLE = Message("magus.timeline.picture")


def _during(*activities: str) -> dict[str, tuple[str, ...]]:
    return {"activity": activities}


class TimelineInputs(Inputs):
    activity = Choice(_ACTIVITIES, labels="magus.activity", role="circumstance")
    weapon = fields.weapon_preset(
        lambda row, rules: {"attack_segments": timing.attack_segments(row, rules)},
        shown_when=_during(*_IN_MELEE),
    )
    attack_segments = fields.segments(start=3, shown_when=_during(*_IN_MELEE))
    charge_segments = Integer(
        0, fields.LONGEST_ACTION, start=4, shown_when=_during("charged"), role="circumstance"
    )
    weapon_skill = fields.skill(start=16, shown_when=_during("helpless"))
    two_weapons = Flag(shown_when=_during(*_IN_MELEE))
    second_segments = fields.segments(
        start=3, shown_when={"activity": _IN_MELEE, "two_weapons": (True,)}
    )
    weapon_kind = Choice(
        lambda rules: rules.reload_times,
        labels="magus.reload_times",
        start="bow",
        shown_when=_during("shooting"),
    )
    unloaded = Flag(shown_when=_during("shooting"), role="circumstance")
    casting_segments = fields.segments(start=2, shown_when=_during("casting"))
    skill_attacks = fields.skill(fold="more", shown_when=_during(*_IN_MELEE))
    standing_up = Choice(
        ("no", "free", "in_melee"), labels="magus.standing_up", fold="more", role="circumstance"
    )
    foe_segments = fields.segments(
        start=5, fold="more", shown_when={"standing_up": ("in_melee",)}, role="circumstance"
    )


def calculate(inputs: TimelineInputs, rules: Rules) -> Result:
    left = [Term("term.round", rules.numbers.round_segments, Rule.ROUND)]
    opening, taken = [], 0
    for name, segments, rule in _delays(inputs, rules):
        left += modifier(f"stretch.{name}", -min(segments, total(left)), rule)
        opening.append(_stretch(name, taken, segments, "bad"))
        taken += segments
    act = _melee if inputs.activity in _IN_MELEE else _with_pauses
    time_left = Result({"segments_left": total(left)}, sums=[sum_of("segments_left", left)])
    return time_left.plus(act(inputs, opening, taken, rules))


def _delays(inputs: TimelineInputs, rules: Rules) -> Iterator[tuple[str, int, Rule]]:
    """What takes up the start of the round, in order: its name, its length and its rule."""
    if inputs.activity == "charged":
        yield "charge", inputs.charge_segments, Rule.CHARGE
    if inputs.standing_up != "no":
        foe = inputs.foe_segments if inputs.standing_up == "in_melee" else None
        yield "standing_up", timing.standing_up_segments(foe, rules), Rule.STANDING_UP
    if inputs.activity == "shooting" and inputs.unloaded:
        yield "reload", timing.reload_segments(inputs.weapon_kind, rules), Rule.RELOADING


def _melee(inputs: TimelineInputs, opening: list[Stretch], taken: int, rules: Rules) -> Result:
    sources = timing.attack_sources(
        inputs.attack_segments,
        rules,
        second_segments=inputs.second_segments if inputs.two_weapons else None,
        skill_attacks=inputs.skill_attacks,
        weapon_skill=inputs.weapon_skill if inputs.activity == "helpless" else None,
        taken=taken,
    )
    best = max(sources, key=sources.__getitem__)
    terms = [Term(f"source.{best}", sources[best], _SOURCE_RULES.get(best, Rule.ATTACK_COUNT))]
    notes, rulings = [], [Ruled.ATTACKS_PER_ROUND]
    if "helpless" in sources:
        rulings.append(Ruled.HELPLESS)
    if "helpless" in sources or "skill" in sources:
        counts = [
            Message("magus.timeline.source", source=Message(f"magus.source.{name}"), attacks=count)
            for name, count in sources.items()
        ]
        notes.append(Note(Message("magus.timeline.best_source", sources=counts), Rule.ATTACK_COUNT))
        if taken:
            rulings.append(Ruled.PART_ROUND)
    extra = timing.attacks_when_charged(sources[best], rules) - sources[best]
    if inputs.activity == "charged" and extra:
        terms.append(Term("source.charged", extra, Rule.CHARGE))
        notes.append(Note(Message("magus.timeline.strikes_back"), Rule.CHARGE))
    length = rules.numbers.round_segments
    lanes = [
        (name, _within_round(opening + attacks, 0, length))
        for name, attacks in _attack_lanes(inputs, best, sources[best], taken, length)
    ]
    return Result(
        {"actions": total(terms), "sources": sources},
        headline=[Line(Message("magus.timeline.attacks", count=total(terms)), "actions")],
        sums=[sum_of("attacks", terms)],
        notes=notes,
        rulings=rulings,
        pictures=[Timeline(_TITLE, length, lanes)],
    )


def _attack_lanes(
    inputs: TimelineInputs, source: str, attacks: int, taken: int, length: int
) -> Iterator[tuple[Message, list[Stretch]]]:
    def one_by_one(time: int) -> list[Stretch]:
        starts = range(taken, length - time + 1, time)
        return [_stretch("attack", start, time, "good") for start in starts]

    if source in ("weapon", "two_weapons"):
        yield Message("magus.timeline.weapon"), one_by_one(inputs.attack_segments)
    else:  # The rules give these attacks no times of their own.
        label = Message("magus.timeline.attacks", count=attacks)
        yield Message(f"magus.source.{source}"), [Stretch(label, taken, length - taken, "good")]
    if source == "two_weapons":
        yield Message("magus.timeline.other_hand"), one_by_one(inputs.second_segments)


def _with_pauses(
    inputs: TimelineInputs, opening: list[Stretch], taken: int, rules: Rules
) -> Result:
    """Shots with their reloads, or spells with their rests, over several rounds."""
    notes, rulings = [], []
    if inputs.activity == "shooting":
        rhythm, action, pause = timing.shooting(inputs.weapon_kind, rules), "shot", "reload"
        action_rule, pause_rule = Rule.COMBAT_ACTION, Rule.RELOADING
        rulings.append(Ruled.RELOADING)
    else:
        rhythm, action, pause = timing.casting(inputs.casting_segments, rules), "spell", "rest"
        action_rule = pause_rule = Rule.SPELL_COUNT
        if needs_calm(rhythm.action, rules):
            notes.append(calm_note(rules))
    if timing.overruns_round(rhythm, taken, rules):
        rulings.append(Ruled.ROUND_END)
    cycle = [
        Term(f"stretch.{action}", rhythm.action, action_rule),
        Term(f"stretch.{pause}", rhythm.pause, pause_rule),
    ]
    length = rules.numbers.round_segments
    rounds = min(max(total(cycle) // length + 1, _FEWEST_ROUNDS_SHOWN), _MOST_ROUNDS_SHOWN)
    stretches, ends = [*opening], []
    for start in timing.starts_over(rhythm, taken, rounds, rules):
        stretches.append(_stretch(action, start, rhythm.action, "good"))
        stretches.append(_stretch(pause, start + rhythm.action, rhythm.pause, "neutral"))
        ends.append(start + rhythm.action - 1)
    by_round = [sum(end // length == index for end in ends) for index in range(rounds)]
    average = timing.actions_per_round(rhythm, rules)
    in_round, segment = divmod(ends[0], length)
    lanes = [
        (Message("magus.timeline.round", number=index + 1), _within_round(stretches, index, length))
        for index in range(rounds)
    ]
    return Result(
        {"actions": by_round[0], "by_round": by_round, "per_round": average},
        headline=[
            Line(Message(f"magus.timeline.{action}s", count=by_round[0]), "actions"),
            Line(Message("magus.timeline.average", average=average), "per_round"),
        ],
        facts=[Line(Message("magus.timeline.first_done", round=in_round + 1, segment=segment + 1))],
        sums=[sum_of("cycle", cycle)],
        notes=notes,
        rulings=rulings,
        pictures=[Timeline(_TITLE, length, lanes)],
    )


def _stretch(label: str, start: int, length: int, tone: Tone) -> Stretch:
    return Stretch(Message(f"magus.stretch.{label}"), start, length, tone)


def _within_round(stretches: list[Stretch], index: int, length: int) -> list[Stretch]:
    """The parts that fall in one round, of stretches timed from the start of the first."""
    parts = []
    for whole in stretches:
        start = max(whole.start - index * length, 0)
        end = min(whole.start + whole.length - index * length, length)
        if start < end:
            parts.append(whole._replace(start=start, length=end - start))
    return parts


CALCULATOR = Calculator(
    "magus.timeline",
    TimelineInputs,
    calculate,
    refs=(Rule.COMBAT_ACTION, Rule.RELOADING, Rule.ATTACK_COUNT, Rule.SPELL_COUNT, Rule.HELPLESS),
)
