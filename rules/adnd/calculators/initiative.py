"""Who acts when in a round."""

from collections.abc import Sequence

from rules.adnd.attack_rate import attacks_in_round
from rules.adnd.fields import Rate, modifier_field, weapon_preset
from rules.adnd.initiative import Declaration, Moment, first_chances, initiative_sum, order
from rules.adnd.refs import Rule, Ruled
from rules.adnd.tables import Rules
from rules.calculator import Calculator
from rules.dice.rolling import Generator, roll_die
from rules.explain import order as explain
from rules.fields import Flag, Inputs, Integer, Roll, Rows, Text
from rules.pictures import Contender, Picture, Ranking
from rules.result import Carry, Line, Note, Result
from rules.wording import Message, Phrase

_LAST_ROUND = 1000


class Combatant(Inputs):
    name = Text()
    roll = Roll(lambda rules: rules.numbers.initiative_die, role="round")
    speed = Integer(-100, 100)
    weapon = weapon_preset(lambda weapon: {"speed": weapon.speed}, fold="details")
    modifier = modifier_field(fold="details", role="circumstance")
    attacks = Rate(fold="details")
    long_action = Flag(fold="details", role="round")


class InitiativeInputs(Inputs):
    combatants = Rows(
        Combatant,
        start=[
            {"name": "Brann", "speed": 5, "attacks": 2},
            {"name": "Mira", "speed": 3},
            {"name": "Goblin", "speed": 6},
        ],
    )
    round = Integer(1, _LAST_ROUND, role="circumstance")


def calculate(inputs: InitiativeInputs, rules: Rules) -> Result:
    if not inputs.combatants:
        return Result({"order": []}, [Line(Message("adnd.initiative.nobody"))])
    names = explain.shown_names(row.name for row in inputs.combatants)
    declared = [_declaration(each, inputs.round) for each in inputs.combatants]
    moments = order(declared)
    places = [[names[actor] for actor in moment.actors] for moment in moments]
    waiting = [name for name, each in zip(names, declared, strict=True) if each.roll is None]
    outputs: dict[str, object] = {"order": places}
    pictures: list[Picture] = [_ranking(moments, names)] if moments else []
    if waiting:
        chances = first_chances(declared, rules.numbers.initiative_die)
        outputs |= {"waiting": waiting, "first_chances": chances}
        headline = explain.waiting_lines("adnd", names, chances, waiting)
        pictures.append(explain.chance_table("adnd", names, chances))
    else:
        headline = explain.order_lines("adnd", places)
    following = {"round": min(inputs.round + 1, _LAST_ROUND)}
    next_round = Carry(Message("adnd.initiative.next_round"), following, ends="round")
    return Result(
        outputs,
        [*headline, Line(Message("adnd.initiative.round", round=inputs.round))],
        sums=[
            initiative_sum(name, each)
            for name, each in zip(names, declared, strict=True)
            if each.roll is not None
        ],
        notes=_notes(inputs, names, declared),
        rulings=_rulings(inputs, moments),
        pictures=pictures,
        carries=[] if waiting else [next_round],
    )


def roll(inputs: InitiativeInputs, rules: Rules, generator: Generator) -> dict[str, int]:
    return {
        f"combatants.{index}.roll": roll_die(rules.numbers.initiative_die, generator)
        for index, row in enumerate(inputs.combatants)
        if row.roll is None
    }


def _declaration(each: Combatant, round_number: int) -> Declaration:
    attacks = attacks_in_round(each.attacks, round_number)
    return Declaration(each.roll, each.speed, each.modifier, attacks, each.long_action)


def _ranking(moments: Sequence[Moment], names: list[str]) -> Ranking:
    places = [
        [Contender(names[actor], moment.total, _remark(moment)) for actor in moment.actors]
        for moment in moments
    ]
    return Ranking(Message("adnd.initiative.order"), places)


def _remark(moment: Moment) -> Phrase:
    if moment.long_action:
        return Message("adnd.initiative.long_action")
    return Message("adnd.initiative.attack", number=moment.attack) if moment.attack > 1 else ""


def _notes(inputs: InitiativeInputs, names: list[str], declared: list[Declaration]) -> list[Note]:
    return [
        Note(
            Message("adnd.initiative.this_round", name=name, round=inputs.round, count=now.attacks),
            Rule.FURTHER_ATTACKS,
        )
        for name, each, now in zip(names, inputs.combatants, declared, strict=True)
        if _alternates(each)
    ]


def _alternates(each: Combatant) -> bool:
    return each.attacks % 1 != 0 and not each.long_action


def _rulings(inputs: InitiativeInputs, moments: Sequence[Moment]) -> list[Ruled]:
    rulings = [Ruled.TIES] if any(moment.actors[1:] for moment in moments) else []
    if any(moment.attack > 1 for moment in moments) or any(map(_alternates, inputs.combatants)):
        rulings.append(Ruled.FURTHER_ATTACKS)
    return rulings


CALCULATOR = Calculator(
    "adnd.initiative",
    InitiativeInputs,
    calculate,
    roll=roll,
    refs=(Rule.INITIATIVE_ROLL, Rule.FURTHER_ATTACKS, Rule.LONG_ACTIONS),
)
