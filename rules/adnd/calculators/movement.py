"""How far a character gets, and what they can still do after a given distance."""

from math import ceil

from rules.adnd.attack_rate import blows, halves_unevenly, shots
from rules.adnd.fields import Rate, weapon_preset
from rules.adnd.movement import Reach, action_reach, feet_per_move, pace, possible_actions, reach
from rules.adnd.notation import written_rate
from rules.adnd.refs import Rule, Ruled
from rules.adnd.tables import ACTIONS, Rules
from rules.calculator import Calculator
from rules.explain.tables import headings, page_table
from rules.fields import Flag, Inputs, Number
from rules.pictures import Tone
from rules.result import Line, Note, Result, Step, Sum
from rules.sheet import Cell, Sheet
from rules.wording import Message

_RULE_OF = {
    "half": Rule.HALF_MOVE,
    "half_charge": Rule.CHARGE,
    "full": Rule.FULL_MOVE,
    "full_charge": Rule.CHARGE,
    "sprint": Rule.SPRINT,
}
_TONES: dict[str, Tone] = {"still": "good", "half": "good", "too_far": "bad"}


class MovementInputs(Inputs):
    move = Number(0, 500, start=12)
    distance = Number(0, 10_000, step=10, start=50, role="circumstance")
    attacks = Rate(fold="weapons")
    two_weapons = Flag(fold="weapons")
    weapon = weapon_preset(
        lambda weapon: {"rate_of_fire": weapon.rate_of_fire} if weapon.rate_of_fire else None,
        fold="weapons",
    )
    rate_of_fire = Rate(default=0, start=2, fold="weapons")


def calculate(inputs: MovementInputs, rules: Rules) -> Result:
    limits = reach(rules.numbers, inputs.move)
    moving = pace(limits, inputs.distance)
    actions = list(possible_actions(rules, limits, inputs.distance))
    main_weapon = blows(inputs.attacks, moving) if "melee" in actions else 0
    attacks = main_weapon + 1 if main_weapon and inputs.two_weapons else main_weapon
    shooting = shots(rules, inputs.rate_of_fire, moving) if "missile" in actions else 0
    beyond_full = next((way for way in ("charge", "sprint") if way in actions), "too_far")
    verdict: str = moving or beyond_full
    notes = []
    if moving == "half" and inputs.rate_of_fire and not shooting:
        actions = [action for action in actions if action != "missile"]
        notes.append(Note(Message("adnd.movement.no_shot"), Rule.RATE_OF_FIRE))
    if verdict == "too_far" and limits.full and limits.sprint:
        full, sprint = ceil(inputs.distance / limits.full), ceil(inputs.distance / limits.sprint)
        text = Message("adnd.movement.rounds", moving=full, sprinting=sprint)
        notes.append(Note(text, Rule.SPRINT))
    applying = {
        Ruled.CHARGE: True,
        Ruled.HALF_RATE: halves_unevenly(rules, inputs.rate_of_fire, moving),
        Ruled.SECOND_WEAPON: inputs.two_weapons,
        Ruled.AC_DIRECTION: "sprint" in actions,
    }
    text = Message(f"adnd.movement.verdict.{verdict}")
    options = Result(
        {"pace": verdict, "actions": actions, "attacks": attacks, "shots": shooting},
        notes=notes,
        rulings=[ruling for ruling, applies in applying.items() if applies],
        pictures=[_action_table(limits, actions, attacks, shooting, rules)] if actions else [],
    )
    headline = Result(headline=[Line(text, "pace", _TONES.get(verdict, "neutral"))])
    # The first picture stands above the inputs, so it must not grow or shrink as they change.
    return headline.plus(_reaches(inputs.move, limits, rules)).plus(options)


def _reaches(move: float, limits: Reach, rules: Rules) -> Result:
    feet, lines, sums = limits._asdict(), [], []
    for way, each in feet_per_move(rules.numbers).items():
        name = Message(f"adnd.reach.{way}")
        label = Message("adnd.step.move_times", move=move, feet=each)
        sums.append(Sum(name, [Step(label, feet[way], _RULE_OF[way])]))
        if way in ("half", "full"):
            lines.append(Line(Message("adnd.movement.reach", way=name, feet=feet[way]), way))
    rows: list[list[Cell]] = [
        [Message("adnd.reach.half"), limits.half, limits.half_charge, None],
        [Message("adnd.reach.full"), limits.full, limits.full_charge, limits.sprint],
    ]
    table = page_table("adnd", "movement", "pace plain charge sprint", rows)
    return Result(feet, lines, sums=sums, pictures=[table])


def _action_table(
    limits: Reach, actions: list[str], attacks: float, shooting: float, rules: Rules
) -> Sheet:
    numbers = rules.numbers
    counts = {"melee": attacks, "missile": shooting}
    rows: list[list[Cell]] = []
    for action in actions:
        count = counts.get(action, 0)
        detail = Message(
            f"adnd.movement.detail.{action}",
            count=written_rate(count),
            feet=action_reach(rules, limits, action),
            bonus=numbers.charge_bonus if action == "charge" else numbers.covering_bonus,
            penalty=numbers.charge_ac_penalty if action == "charge" else numbers.sprint_ac_penalty,
        )
        # A site's own actions have no details, nor has shooting with no rate of fire given.
        is_worded = action in ACTIONS and (count or action not in counts)
        rows.append([Message(f"adnd.actions.{action}"), detail if is_worded else None])
    return Sheet(Message("adnd.movement.options"), headings("adnd", "action detail"), rows)


CALCULATOR = Calculator(
    "adnd.movement",
    MovementInputs,
    calculate,
    refs=(
        Rule.MOVEMENT,
        Rule.HALF_MOVE,
        Rule.FULL_MOVE,
        Rule.CHARGE,
        Rule.WITHDRAWAL,
        Rule.FLIGHT,
        Rule.SPRINT,
        Rule.RATE_OF_FIRE,
    ),
)
