"""Who acts when in a round."""

from collections.abc import Sequence

from rules.adnd.attack_rate import attacks_in_round
from rules.adnd.fields import Rate, modifier_field, weapon_preset
from rules.adnd.initiative import Declaration, Moment, first_chances, initiative_sum, order
from rules.adnd.refs import Rule, Ruled
from rules.adnd.tables import Rules
from rules.calculator import Calculator, roll_missing
from rules.explain import order as explain
from rules.fields import Flag, Inputs, Integer, Roll, Rows, Text
from rules.pictures import Contender, Ranking
from rules.result import Line, Note, Result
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
    declared, sums, waiting, notes = [], [], [], []
    for name, row in zip(names, inputs.combatants, strict=True):
        attacks = attacks_in_round(row.attacks, inputs.round)
        declared.append(Declaration(row.roll, row.speed, row.modifier, attacks, row.long_action))
        if row.roll is None:
            waiting.append(name)
        else:
            sums.append(initiative_sum(name, declared[-1]))
        if row.attacks % 1 and not row.long_action:
            text = Message(
                "adnd.initiative.this_round", name=name, round=inputs.round, count=attacks
            )
            notes.append(Note(text, Rule.FURTHER_ATTACKS))
    moments = order(declared)
    places = [[names[actor] for actor in moment.actors] for moment in moments]
    rulings = [Ruled.TIES] if any(len(place) > 1 for place in places) else []
    if notes or any(moment.attack > 1 for moment in moments):
        rulings.append(Ruled.FURTHER_ATTACKS)
    if waiting:
        chances = first_chances(declared, rules.numbers.initiative_die)
        verdict = explain.undecided("adnd", names, chances, waiting)
    else:
        verdict = explain.settled("adnd", places, {"round": min(inputs.round + 1, _LAST_ROUND)})
    pictures = [_ranking(moments, names)] if moments else []
    so_far = Result({"order": places}, sums=sums, notes=notes, rulings=rulings, pictures=pictures)
    this_round = Line(Message("adnd.initiative.round", round=inputs.round))
    return so_far.plus(verdict).plus(Result(headline=[this_round]))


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


CALCULATOR = Calculator(
    "adnd.initiative",
    InitiativeInputs,
    calculate,
    roll=roll_missing,
    refs=(Rule.INITIATIVE_ROLL, Rule.FURTHER_ATTACKS, Rule.LONG_ACTIONS),
)
