"""How far a character walks, runs and sprints, and how long a distance takes."""

from rules.calculator import Calculator
from rules.fields import Inputs, Number
from rules.magus import fields, movement
from rules.magus.refs import Rule, Ruled
from rules.magus.tables import Rules
from rules.magus.terms import Term, rulings_of, sum_of, total
from rules.result import Line, Note, Result
from rules.sheet import Cell, Sheet
from rules.wording import Message


class MovementInputs(Inputs):
    speed = fields.skill(start=14)
    stamina = fields.skill(start=13)
    distance = Number(0, fields.FARTHEST, step=5, role="circumstance")
    armour = fields.armour_preset("mgt", fold="armour")
    mgt = fields.skill(fold="armour")
    shield = fields.shield_preset("mgt", fold="armour")
    shield_mgt = fields.skill(fold="armour")


def calculate(inputs: MovementInputs, rules: Rules) -> Result:
    mgt = inputs.mgt + inputs.shield_mgt
    speed, stamina = (
        [Term(f"field.{name}", score, Rule.MOVEMENT), *movement.mgt_terms(score, mgt, rules)]
        for name, score in (("speed", inputs.speed), ("stamina", inputs.stamina))
    )
    paces = movement.paces(total(speed), rules)
    per_segment = movement.sprint_per_segment(total(speed), rules)
    lasts = movement.sprint_rounds(total(stamina), rules)
    outputs: dict[str, object] = {
        "speed": total(speed),
        "stamina": total(stamina),
        **paces,
        "sprint_per_segment": per_segment,
        "sprint_rounds": lasts,
    }
    headline = [
        Line(Message(f"magus.movement.{pace}", distance=paces[pace]), pace)
        for pace in ("run", "sprint", "walk")
    ]
    facts = [
        Line(Message("magus.movement.per_segment", distance=per_segment), "sprint_per_segment"),
        Line(Message("magus.movement.lasts", count=lasts), "sprint_rounds"),
    ]
    sums = [sum_of("speed", speed), sum_of("stamina", stamina)]
    result = Result(outputs, headline, facts, sums, rulings=rulings_of(speed + stamina))
    if not inputs.distance:
        return result
    rounds = {pace: movement.time_to_cover(inputs.distance, reach) for pace, reach in paces.items()}
    segments = movement.time_to_cover(inputs.distance, per_segment)
    is_too_far = (rounds["sprint"] or 0) > lasts
    return result._replace(
        outputs=outputs | {"rounds_needed": rounds, "sprint_segments": segments},
        notes=[Note(Message("magus.movement.too_far"), Rule.MOVEMENT)] if is_too_far else [],
        rulings=[*result.rulings, Ruled.DISTANCE_UNITS],
        pictures=[_times(rounds, segments, rules)],
    )


def _times(rounds: dict[str, int | None], segments: int | None, rules: Rules) -> Sheet:
    times: dict[str, Cell] = {
        pace: None if count is None else Message("magus.unit.rounds", count=count)
        for pace, count in rounds.items()
    }
    if segments is not None and segments <= rules.numbers.round_segments:
        times["sprint"] = Message("magus.unit.segments", count=segments)
    return Sheet(
        Message("magus.movement.times"),
        [Message("magus.column.pace"), Message("magus.column.duration")],
        [[Message(f"magus.pace.{pace}"), time] for pace, time in times.items()],
    )


CALCULATOR = Calculator("magus.movement", MovementInputs, calculate, refs=(Rule.MOVEMENT,))
