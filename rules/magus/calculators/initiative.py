"""The order of a round, for any number of fighters."""

from itertools import chain

from rules.calculator import Calculator
from rules.explain import order as explain
from rules.fields import Flag, Inputs, Roll, Rows, Text
from rules.magus import fields, initiative
from rules.magus.explain.reroll import awaited_k10s, finish_k10s
from rules.magus.initiative import Entrant
from rules.magus.numbers import K10
from rules.magus.refs import Rule
from rules.magus.situations import ONE_ROUND_SITUATIONS
from rules.magus.tables import Rules
from rules.magus.terms import rulings_of, steps_of
from rules.pictures import Contender, Ranking
from rules.result import Line, Note, Result, Sum
from rules.wording import Message


class Combatant(Inputs):
    name = Text()
    ke = fields.combat_value()
    roll = Roll(K10, explodes=True, role="round")
    wounded = Flag(role="round")
    other_action = Flag(fold="more", role="round")
    yields = Flag(fold="more", role="round")
    size_bonus = fields.skill(fold="more", role="round")
    ke_modifier = fields.own_modifier(fold="more", role="circumstance")
    situations = fields.situations_field("ke", fold="more", role="circumstance")


class InitiativeInputs(Inputs):
    combatants = Rows(
        Combatant,
        start=[{"name": "Alyr", "ke": 24}, {"name": "Morgen", "ke": 21}, {"name": "Ork", "ke": 22}],
    )


def calculate(inputs: InitiativeInputs, rules: Rules) -> Result:
    if not inputs.combatants:
        return Result({"order": [], "totals": []}, [Line(Message("magus.initiative.nobody"))])
    names = explain.shown_names(row.name for row in inputs.combatants)
    entrants = [_entrant(row) for row in inputs.combatants]
    terms = [initiative.initiative_terms(entrant, rules) for entrant in entrants]
    sums = [Sum(name, steps_of(own)) for name, own in zip(names, terms, strict=True)]
    places = initiative.acting_order(entrants, rules)
    order = [[names[index] for index in place] for place in places]
    rulings = initiative.order_rulings(entrants, rules) + rulings_of(chain(*terms))
    outputs = {"order": order, "totals": [added.total for added in sums]}
    awaits = awaited_k10s(inputs, names, rules)
    result = Result(outputs, sums=sums, rulings=rulings, awaits=awaits)
    waiting = [name for name, each in zip(names, entrants, strict=True) if each.roll is None]
    if waiting or awaits:
        chances = initiative.chances_to_lead(entrants, rules)
        return result.plus(explain.undecided("magus", names, chances, waiting))
    ranked = [
        [Contender(names[at], sums[at].total, _remark(entrants[at], rules)) for at in place]
        for place in places
    ]
    tie = Note(Message("magus.initiative.simultaneous"), Rule.SIMULTANEOUS)
    return result.plus(explain.settled("magus", order, _lasting(inputs)))._replace(
        notes=[tie] if len(places) < len(names) else [],
        pictures=[Ranking(Message("magus.initiative.ranking"), ranked)],
    )


def _lasting(inputs: InitiativeInputs) -> dict[str, list[str]]:
    """In the next round a surprise is over, but whoever is blind or mounted stays so."""
    return {
        f"combatants.{index}.situations": [
            name for name in row.situations if name not in ONE_ROUND_SITUATIONS
        ]
        for index, row in enumerate(inputs.combatants)
        if row.situations
    }


def _entrant(row: Combatant) -> Entrant:
    return Entrant(
        row.ke,
        row.roll,
        row.wounded,
        row.other_action,
        row.situations,
        row.size_bonus,
        row.yields,
        row.ke_modifier,
    )


def _remark(entrant: Entrant, rules: Rules) -> Message | str:
    group = initiative.group_of(entrant, rules)
    return "" if group == initiative.ORDINARY else Message(f"magus.initiative.group.{group}")


CALCULATOR = Calculator(
    "magus.initiative",
    InitiativeInputs,
    calculate,
    roll=finish_k10s,
    refs=(Rule.INITIATIVE_ROLL, Rule.OTHER_ACTION, Rule.SIMULTANEOUS, Rule.WOUNDED_LAST),
)
