"""The segments of a round: how many attacks, shots or spells fit in it."""

from rules.calculator import Calculator
from rules.fields import Choice, Flag, Inputs, Integer
from rules.magus import fields, timing
from rules.magus.explain.round import calm_note, stretch, timeline, within_round
from rules.magus.magic import needs_calm
from rules.magus.refs import Rule, Ruled
from rules.magus.tables import Rules
from rules.magus.terms import Term, modifier, rulings_of, sum_of, total
from rules.pictures import Stretch
from rules.result import Line, Note, Result
from rules.wording import Message, Phrase

_IN_MELEE = ("melee", "charged", "helpless")
_FEWEST_ROUNDS_SHOWN = 3
_MOST_ROUNDS_SHOWN = 6
_SOURCE_RULES = {"weapon": Rule.COMBAT_ACTION, "helpless": Rule.HELPLESS}


def _during(*activities: str) -> dict[str, tuple[str, ...]]:
    return {"activity": activities}


class TimelineInputs(Inputs):
    activity = Choice(
        ("melee", "shooting", "casting", "charged", "helpless"),
        labels="magus.activity",
        role="circumstance",
    )
    weapon = fields.weapon_preset(
        lambda row, rules: {"attack_segments": timing.attack_segments(row, rules)},
        shown_when=_during(*_IN_MELEE),
    )
    attack_segments = Integer(1, fields.LONGEST_ACTION, start=3, shown_when=_during(*_IN_MELEE))
    charge_segments = Integer(
        0, fields.LONGEST_ACTION, start=4, shown_when=_during("charged"), role="circumstance"
    )
    weapon_skill = fields.skill(start=16, shown_when=_during("helpless"))
    two_weapons = Flag(shown_when=_during(*_IN_MELEE))
    second_segments = Integer(
        1,
        fields.LONGEST_ACTION,
        start=3,
        shown_when={"activity": _IN_MELEE, "two_weapons": (True,)},
    )
    weapon_kind = Choice(
        lambda rules: rules.reload_times,
        labels="magus.reload_times",
        start="bow",
        shown_when=_during("shooting"),
    )
    unloaded = Flag(shown_when=_during("shooting"), role="circumstance")
    casting_segments = Integer(1, fields.LONGEST_ACTION, start=2, shown_when=_during("casting"))
    skill_attacks = fields.skill(fold="more", shown_when=_during(*_IN_MELEE))
    standing_up = Choice(
        ("no", "free", "in_melee"), labels="magus.standing_up", fold="more", role="circumstance"
    )
    foe_segments = Integer(
        1,
        fields.LONGEST_ACTION,
        start=5,
        fold="more",
        shown_when={"standing_up": ("in_melee",)},
        role="circumstance",
    )


def calculate(inputs: TimelineInputs, rules: Rules) -> Result:
    if inputs.activity in _IN_MELEE:
        return _melee(inputs, rules)
    return _with_pauses(inputs, rules)


def _opening(inputs: TimelineInputs, rules: Rules) -> list[tuple[str, int, Rule]]:
    """What takes up the start of the round, in order: its name, its length and its rule."""
    opening = []
    if inputs.activity == "charged":
        opening.append(("charge", inputs.charge_segments, Rule.CHARGE))
    if inputs.standing_up != "no":
        foe = inputs.foe_segments if inputs.standing_up == "in_melee" else None
        opening.append(("standing_up", timing.standing_up_segments(foe, rules), Rule.STANDING_UP))
    if inputs.activity == "shooting" and inputs.unloaded:
        opening.append(
            ("reload", timing.reload_segments(inputs.weapon_kind, rules), Rule.RELOADING)
        )
    return opening


def _opened(inputs: TimelineInputs, rules: Rules) -> tuple[int, list[Stretch], list[Term]]:
    """The segments that the opening takes, its stretches, and the sum of the time left."""
    length = rules.numbers.round_segments
    taken = 0
    stretches = []
    left = [Term("term.round", length, Rule.ROUND)]
    for name, segments, rule in _opening(inputs, rules):
        stretches.append(stretch(name, taken, segments, "bad"))
        left += modifier(f"stretch.{name}", -min(segments, total(left)), rule)
        taken += segments
    return taken, stretches, left


def _melee(inputs: TimelineInputs, rules: Rules) -> Result:
    taken, opening, left = _opened(inputs, rules)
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
    if inputs.activity == "charged":
        extra = timing.attacks_when_charged(sources[best], rules) - sources[best]
        terms += modifier("source.charged", extra, Rule.CHARGE)
    notes = []
    if len(sources) > 1 + inputs.two_weapons:
        counts = [
            Message("magus.timeline.source", source=Message(f"magus.source.{name}"), attacks=count)
            for name, count in sources.items()
        ]
        notes.append(Note(Message("magus.timeline.best_source", sources=counts), Rule.ATTACK_COUNT))
    if total(terms) > sources[best]:
        notes.append(Note(Message("magus.timeline.strikes_back"), Rule.CHARGE))
    lanes = [
        (name, within_round(opening + attacks, 0, rules))
        for name, attacks in _attack_lanes(inputs, best, sources[best], taken, rules)
    ]
    applying = {
        Ruled.ATTACKS_PER_ROUND: True,
        Ruled.HELPLESS: "helpless" in sources,
        Ruled.PART_ROUND: taken > 0 and not sources.keys().isdisjoint(("skill", "helpless")),
    }
    return Result(
        {"actions": total(terms), "segments_left": total(left), "sources": sources},
        headline=[Line(Message("magus.timeline.attacks", count=total(terms)), "actions")],
        sums=[sum_of("segments_left", left), sum_of("attacks", terms)],
        notes=notes,
        rulings=[ruling for ruling, applies in applying.items() if applies],
        pictures=[timeline(lanes, rules)],
    )


def _attack_lanes(
    inputs: TimelineInputs, source: str, attacks: int, taken: int, rules: Rules
) -> list[tuple[Phrase, list[Stretch]]]:
    left = max(rules.numbers.round_segments - taken, 0)
    if source not in ("weapon", "two_weapons"):
        # The rules give these attacks no times of their own.
        all_at_once = Stretch(Message("magus.timeline.attacks", count=attacks), taken, left, "good")
        return [(Message(f"magus.source.{source}"), [all_at_once])]
    hands = {"weapon": inputs.attack_segments}
    if source == "two_weapons":
        hands["other_hand"] = inputs.second_segments
    return [
        (
            Message(f"magus.timeline.{hand}"),
            [stretch("attack", taken + n * time, time, "good") for n in range(left // time)],
        )
        for hand, time in hands.items()
    ]


def _with_pauses(inputs: TimelineInputs, rules: Rules) -> Result:
    """Shots with their reloads, or spells with their rests, over several rounds."""
    if inputs.activity == "shooting":
        rhythm, action, pause = timing.shooting(inputs.weapon_kind, rules), "shot", "reload"
        cycle = [
            Term("stretch.shot", rhythm.action, Rule.COMBAT_ACTION),
            Term("stretch.reload", rhythm.pause, Rule.RELOADING, (Ruled.RELOADING,)),
        ]
    else:
        rhythm, action, pause = timing.casting(inputs.casting_segments, rules), "spell", "rest"
        cycle = [
            Term("stretch.spell", rhythm.action, Rule.SPELL_COUNT),
            Term("stretch.rest", rhythm.pause, Rule.SPELL_COUNT),
        ]
    length = rules.numbers.round_segments
    taken, stretches, left = _opened(inputs, rules)
    rounds = min(max(total(cycle) // length + 1, _FEWEST_ROUNDS_SHOWN), _MOST_ROUNDS_SHOWN)
    starts = timing.starts_over(rhythm, taken, rounds, rules)
    for start in starts:
        stretches.append(stretch(action, start, rhythm.action, "good"))
        stretches.append(stretch(pause, start + rhythm.action, rhythm.pause))
    ending = [(start + rhythm.action - 1) // length for start in starts]
    by_round = [ending.count(index) for index in range(rounds)]
    average = timing.actions_per_round(rhythm, rules)
    first_round, first_segment = divmod(starts[0] + rhythm.action - 1, length)
    first_done = Message(
        "magus.timeline.first_done", round=first_round + 1, segment=first_segment + 1
    )
    rulings = rulings_of(cycle)
    if timing.overruns_round(rhythm, taken, rules):
        rulings.append(Ruled.ROUND_END)
    is_demanding = action == "spell" and needs_calm(rhythm.action, rules)
    lanes = [
        (Message("magus.timeline.round", number=index + 1), within_round(stretches, index, rules))
        for index in range(rounds)
    ]
    return Result(
        {
            "actions": by_round[0],
            "segments_left": total(left),
            "by_round": by_round,
            "per_round": average,
        },
        headline=[
            Line(Message(f"magus.timeline.{action}s", count=by_round[0]), "actions"),
            Line(Message("magus.timeline.average", average=average), "per_round"),
        ],
        facts=[Line(first_done)],
        sums=[sum_of("segments_left", left), sum_of("cycle", cycle)],
        notes=[calm_note(rules)] if is_demanding else [],
        rulings=rulings,
        pictures=[timeline(lanes, rules)],
    )


CALCULATOR = Calculator(
    "magus.timeline",
    TimelineInputs,
    calculate,
    refs=(Rule.COMBAT_ACTION, Rule.RELOADING, Rule.ATTACK_COUNT, Rule.SPELL_COUNT, Rule.HELPLESS),
)
