"""A character's KÉ, TÉ, VÉ and CÉ, from attributes, HM, weapon and skill."""

from collections.abc import Iterator

from rules.calculator import Calculator
from rules.fields import Flag, Inputs, Integer
from rules.magus import combat_values, fields
from rules.magus.combat_values import ATTRIBUTES, VALUES, Training
from rules.magus.equipment import MeleeWeapon, RangedWeapon
from rules.magus.refs import Rule
from rules.magus.situations import Column
from rules.magus.tables import Rules
from rules.magus.terms import Term, modifier, rulings_of, sum_of, total
from rules.result import Lead, Line, Note, Result
from rules.wording import Message


def _weapon_values(weapon: MeleeWeapon | RangedWeapon, rules: Rules) -> dict[str, object]:
    te, ce = (weapon.te, 0) if isinstance(weapon, MeleeWeapon) else (0, weapon.ce)
    return {"weapon_ke": weapon.ke, "weapon_te": te, "weapon_ve": weapon.ve or 0, "weapon_ce": ce}


class CombatValuesInputs(Inputs):
    level = Integer(1, fields.HIGHEST_SKILL, start=3)
    strength = fields.skill(start=15)
    speed = fields.skill(start=14)
    dexterity = fields.skill(start=14)
    perception = fields.skill(start=12)
    weapon = fields.weapon_preset(_weapon_values, _weapon_values, start="long_sword")

    hm_ke = fields.combat_value(start=4, fold="hm")
    hm_te = fields.combat_value(start=16, fold="hm")
    hm_ve = fields.combat_value(start=16, fold="hm")
    hm_ce = fields.combat_value(fold="hm")
    caster = Flag(fold="hm")
    archer = Flag(fold="hm")

    base_ke = fields.combat_value(start=9, fold="base")
    base_te = fields.combat_value(start=20, fold="base")
    base_ve = fields.combat_value(start=75, fold="base")
    base_ce = fields.combat_value(start=5, fold="base")

    weapon_ke = fields.weapon_bonus(fold="weapon")
    weapon_te = fields.weapon_bonus(fold="weapon")
    weapon_ve = fields.weapon_bonus(fold="weapon")
    weapon_ce = fields.weapon_bonus(fold="weapon")

    skill_ke = fields.skill(fold="skill")
    skill_te = fields.skill(fold="skill")
    skill_ve = fields.skill(fold="skill")
    skill_ce = fields.skill(fold="skill")

    armour = fields.armour_preset("mgt", fold="armour")
    mgt = fields.skill(fold="armour")
    shield = fields.shield_preset("ve", "mgt", fold="armour")
    shield_ve = fields.combat_value(fold="armour")
    shield_mgt = fields.skill(fold="armour")


def calculate(inputs: CombatValuesInputs, rules: Rules) -> Result:
    trainings: dict[Column, Training] = {
        "ke": Training(inputs.base_ke, inputs.hm_ke, inputs.weapon_ke, inputs.skill_ke),
        "te": Training(inputs.base_te, inputs.hm_te, inputs.weapon_te, inputs.skill_te),
        "ve": Training(inputs.base_ve, inputs.hm_ve, inputs.weapon_ve, inputs.skill_ve),
        "ce": Training(inputs.base_ce, inputs.hm_ce, inputs.weapon_ce, inputs.skill_ce),
    }
    terms = {value: _terms(value, trainings[value], inputs, rules) for value in VALUES}
    totals = {value: total(own) for value, own in terms.items()}
    hm = {value: training.hm for value, training in trainings.items()}
    spent, budget = sum(hm.values()), combat_values.hm_budget(inputs.level, inputs.caster, rules)
    breaches = combat_values.hm_breaches(hm, inputs.level, inputs.caster, rules).values()
    archer = combat_values.archer_remark(inputs.archer, inputs.hm_ce, inputs.level, rules)
    unarmed_ke = total(_terms("ke", trainings["ke"]._replace(weapon=0, skill=0), inputs, rules))
    other_action = unarmed_ke + rules.numbers.other_action_bonus
    headline = [
        Line(Message("magus.combat_values.te_ve", te=totals["te"], ve=totals["ve"])),
        Line(Message("magus.combat_values.ke_ce", ke=totals["ke"], ce=totals["ce"])),
    ]
    notes = [Note(text, Rule.HM) for text in breaches]
    if breaches:
        headline.append(Line(Message("magus.combat_values.over"), "hm_allowed", "bad"))
    if archer:
        notes.append(Note(archer, Rule.ARCHER_BONUS))
    return Result(
        {
            **{str(value): figure for value, figure in totals.items()},
            "unarmed_ke": unarmed_ke,
            "hm_spent": spent,
            "hm_budget": budget,
            "hm_allowed": not breaches,
        },
        headline,
        facts=[
            Line(Message("magus.combat_values.hm", spent=spent, budget=budget), "hm_spent"),
            Line(Message("magus.combat_values.unarmed", ke=unarmed_ke, other=other_action)),
        ],
        sums=[sum_of(value, own) for value, own in terms.items()],
        notes=[*notes, *_unusual_parts(trainings, rules)],
        rulings=[ruling for own in terms.values() for ruling in rulings_of(own)],
        leads=_leads(inputs, totals, rules),
    )


def _terms(
    value: Column, training: Training, inputs: CombatValuesInputs, rules: Rules
) -> list[Term]:
    scores = inputs.strength, inputs.speed, inputs.dexterity, inputs.perception
    attributes, mgt = dict(zip(ATTRIBUTES, scores, strict=True)), inputs.mgt + inputs.shield_mgt
    terms = combat_values.value_terms(value, training, attributes, mgt, rules)
    if value == "ve":
        terms += modifier("term.shield", inputs.shield_ve, Rule.ARMOUR)
    if value == "ce" and inputs.archer:
        terms += combat_values.archer_terms(inputs.hm_ce, inputs.level, rules)
    return terms


def _unusual_parts(trainings: dict[Column, Training], rules: Rules) -> Iterator[Note]:
    for value, training in trainings.items():
        for name, figure in (("base", training.base), ("skill", training.skill)):
            part = combat_values.parts_of(value, rules)[name]
            if part.low is None or part.high is None or part.low <= figure <= part.high:
                continue
            label = Message(f"magus.combat_values.field.{name}_{value}")
            text = Message("magus.combat_values.unusual", part=label, low=part.low, high=part.high)
            yield Note(text, Rule[value.upper()])


def _leads(inputs: CombatValuesInputs, totals: dict[Column, int], rules: Rules) -> list[Lead]:
    weapon = inputs.weapon or ""
    if ranged := rules.ranged_weapons.get(weapon):
        name, value = "aiming", totals["ce"]
        filled = {"ce": value, "weapon": weapon, "range": ranged.range}
    else:
        name, value = "attack", totals["te"]
        filled = {"te": value, "weapon": weapon}
        if weapon:
            filled["attacker_size"] = str(rules.melee_weapons[weapon].size)
    lead = Lead(Message(f"magus.lead.{name}"), f"magus.{name}", filled)
    return [lead] if 0 <= value <= fields.HIGHEST_VALUE else []


CALCULATOR = Calculator(
    "magus.combat_values",
    CombatValuesInputs,
    calculate,
    refs=(Rule.COMBAT_VALUES, Rule.HM, Rule.KE, Rule.TE, Rule.VE, Rule.CE, Rule.ARCHER_BONUS),
)
