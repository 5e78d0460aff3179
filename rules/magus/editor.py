"""A character's form, from a paper sheet or from the parts, and one more level."""

from collections.abc import Mapping
from contextlib import suppress

from rules.errors import Fault, InputError
from rules.fields import Flag, Inputs, Integer, OptionalInteger
from rules.magus import combat_values, fields, forms, gear
from rules.magus.combat_values import ATTRIBUTES, VALUES, Training, hm_breaches
from rules.magus.fight.panel import summary
from rules.magus.forms import FiguresInputs
from rules.magus.hitting import MELEE
from rules.magus.movement import after_mgt
from rules.magus.sheet import Fighter, Parts, Sheet, Weapon
from rules.magus.situations import Column
from rules.magus.tables import Rules
from rules.magus.terms import total
from rules.records.copying import replace
from rules.screen.forms import Values, filled, values_of
from rules.table import editor
from rules.table.editor import WHEN_ARMED, WHEN_BARE, WHEN_PARTS, WHEN_TOTALS
from rules.wording import Argument, Message, Phrase

# The boxes that a new character's form leaves empty.
_TYPED = (
    *("max_fp", "max_ep", "strength", "own_speed", "dexterity", "perception"),
    *(f"{kind}{value}" for kind in ("", "armed_", "base_", "hm_") for value in VALUES),
)


def _say(key: str, /, **arguments: Argument) -> Message:
    return Message(f"magus.characters.{key}", **arguments)


class _Leading(editor.EntryInputs):
    """Sets the order at the top of the form."""

    max_fp = FiguresInputs.max_fp
    max_ep = FiguresInputs.max_ep
    armed_ke = fields.combat_value(required=True, shown_when=WHEN_ARMED)
    armed_te = fields.combat_value(required=True, shown_when=WHEN_ARMED)
    armed_ve = fields.combat_value(required=True, shown_when=WHEN_ARMED)
    armed_ce = fields.combat_value(shown_when=WHEN_ARMED)
    with_shield = Flag(shown_when=WHEN_ARMED)

    strength = fields.skill(required=True, shown_when=WHEN_PARTS)
    own_speed = fields.skill(required=True, shown_when=WHEN_PARTS)
    dexterity = fields.skill(required=True, shown_when=WHEN_PARTS)
    perception = fields.skill(required=True, shown_when=WHEN_PARTS)
    base_ke = fields.combat_value(required=True, shown_when=WHEN_PARTS)
    base_te = fields.combat_value(required=True, shown_when=WHEN_PARTS)
    base_ve = fields.combat_value(required=True, shown_when=WHEN_PARTS)
    base_ce = fields.combat_value(shown_when=WHEN_PARTS)
    hm_ke = fields.combat_value(shown_when=WHEN_PARTS)
    hm_te = fields.combat_value(shown_when=WHEN_PARTS)
    hm_ve = fields.combat_value(shown_when=WHEN_PARTS)
    hm_ce = fields.combat_value(shown_when=WHEN_PARTS)
    archer = Flag(shown_when=WHEN_PARTS)

    # A help that is found by its field's name would also stand at each weapon's KÉ and VÉ.
    ke = fields.combat_value(required=True, shown_when=WHEN_BARE, help=_say("unarmed"))
    te = fields.combat_value(required=True, shown_when=WHEN_BARE, help=_say("unarmed"))
    ve = fields.combat_value(required=True, shown_when=WHEN_BARE, help=_say("unguarded"))
    ce = fields.combat_value(shown_when=WHEN_BARE, help=_say("unarmed"))
    level = OptionalInteger(1, fields.HIGHEST_SKILL)
    caster = Flag()


class CharacterInputs(editor.OwnInputs, FiguresInputs, _Leading):
    ke, te, ve, ce = _Leading.ke, _Leading.te, _Leading.ve, _Leading.ce
    armour = fields.armour_preset("sfe", "mgt")
    shield = fields.shield_preset("ve", "mgt")
    mgt = fields.skill(shown_when=WHEN_PARTS)
    shield_mgt = fields.skill(shown_when=WHEN_PARTS)
    speed = fields.skill(required=True, start=12, fold="more", shown_when=WHEN_TOTALS)

    skill_ke = fields.skill(fold="skills", shown_when=WHEN_PARTS)
    skill_te = fields.skill(fold="skills", shown_when=WHEN_PARTS)
    skill_ve = fields.skill(fold="skills", shown_when=WHEN_PARTS)
    skill_ce = fields.skill(fold="skills", shown_when=WHEN_PARTS)


class LevelInputs(Inputs):
    """What this one level adds."""

    hm_ke = fields.combat_value()
    hm_te = fields.combat_value()
    hm_ve = fields.combat_value()
    hm_ce = fields.combat_value()
    more_fp = Integer(0, FiguresInputs.max_fp.highest)
    caster = Flag()


def values(sheet: Sheet, rules: Rules) -> Values:
    """The boxes of all three entries are filled, so that switching between them changes nothing."""
    return {
        **dict.fromkeys(_TYPED, ""),
        **values_of(sheet, CharacterInputs),
        **forms.sheet_values(sheet, rules),
        **{f"armed_{value}": armed for value, armed in _armed(sheet).items()},
        **(values_of(sheet.parts, CharacterInputs) if sheet.parts else _table_mgts(sheet, rules)),
        "with_shield": _includes_shield(sheet),
    }


def edited(before: Sheet | None, typed: Values, rules: Rules) -> Sheet:
    inputs = CharacterInputs(typed, rules)
    sheet = forms.with_figures(before or Sheet(), inputs, rules)
    if inputs.entry == "parts":
        if inputs.level is None:
            raise InputError("level", Message("core.error.missing_number"))
        return _worked_out(replace(sheet, parts=filled(Parts(), inputs)), rules)
    # Parts that are only being kept follow a change of armour.
    if before and before.parts and (before.armour, before.shield) != (sheet.armour, sheet.shield):
        sheet = replace(sheet, parts=replace(before.parts, **_table_mgts(sheet, rules)))
    return _disarmed(sheet, before, inputs) if inputs.entry == "armed" else sheet


def remarks(sheet: Sheet, rules: Rules) -> list[Phrase]:
    lines: list[Phrase] = [_say("level", level=sheet.level)] if sheet.level else []
    lines.append(_say("bare", ke=sheet.ke, te=sheet.te, ve=sheet.ve, ce=sheet.ce))
    lines.append(summary(Fighter(sheet=sheet), rules)[-1])
    lines += filter(None, (gear.unknown_kind(each, rules) for each in sheet.weapons))
    if sheet.entry == "armed":
        lines.append(_say("bare_stays"))
    if not (parts := sheet.counted_parts):
        if mgt := sum(_table_mgts(sheet, rules).values()):
            lines.append(_say("mgt_not_counted", mgt=mgt))
    elif sheet.level:
        lines += hm_breaches(_by_value(parts, "hm_"), sheet.level, sheet.caster, rules).values()
        if parts.archer and (
            archer := combat_values.archer_remark(True, parts.hm_ce, sheet.level, rules)
        ):
            lines.append(archer)
    return lines


def from_tables(sheet: Sheet, rules: Rules) -> Sheet:
    sheet = replace(sheet, weapons=tuple(_from_table(each, rules) for each in sheet.weapons))
    parts = sheet.counted_parts
    if armour := rules.armour.get(sheet.armour):
        sheet, parts = replace(sheet, sfe=armour.sfe), parts and replace(parts, mgt=armour.mgt)
    if shield := rules.shields.get(sheet.shield):
        sheet = replace(sheet, shield_ve=shield.ve)
        parts = parts and replace(parts, shield_mgt=shield.mgt)
    return _worked_out(replace(sheet, parts=parts or sheet.parts), rules)


def levelled(sheet: Sheet, typed: Values, rules: Rules) -> Sheet:
    """The caps hold for each level by itself. The Íjász bonusz goes if this one neglects CÉ."""
    inputs = LevelInputs(typed, rules)
    if sheet.level == CharacterInputs.level.highest:
        raise InputError("level", Message("characters.error.highest_level"))
    gains = _by_value(inputs, "hm_")
    breaches = hm_breaches(gains, 1, inputs.caster, rules).items()
    if faults := [Fault(f"hm_{value}" if value else "hm", text) for value, text in breaches]:
        raise InputError(*faults[0], others=faults[1:])
    if parts := sheet.parts:
        parts = replace(
            parts,
            hm_ke=parts.hm_ke + inputs.hm_ke,
            hm_te=parts.hm_te + inputs.hm_te,
            hm_ve=parts.hm_ve + inputs.hm_ve,
            hm_ce=parts.hm_ce + inputs.hm_ce,
            archer=_has_archer_bonus(sheet, rules)
            and inputs.hm_ce >= combat_values.archer_hm(1, rules),
        )
    raised = {value: bare + gains[value] for value, bare in _by_value(sheet).items()}
    sheet = replace(
        _with_values(sheet, raised),
        max_fp=sheet.max_fp + inputs.more_fp,
        level=sheet.level and sheet.level + 1,
        caster=inputs.caster,
        parts=parts,
    )
    return _worked_out(sheet, rules)


def level_remarks(sheet: Sheet, typed: Values, rules: Rules) -> list[Phrase]:
    inputs = LevelInputs({"caster": typed.get("caster")}, rules)
    with suppress(InputError):
        inputs = LevelInputs(typed, rules)
    spent = sum(_by_value(inputs, "hm_").values())
    budget = combat_values.hm_budget(1, inputs.caster, rules)
    lines: list[Phrase] = [_say("hm_budget", spent=spent, budget=budget)]
    caps = [
        Message("play.setting", label=Message(f"magus.column.{value}"), value=cap)
        for value in VALUES
        if (cap := combat_values.hm_cap(value, 1, rules)) is not None
    ]
    if caps:
        lines.append(_say("hm_caps", caps=caps))
    if sheet.counted_parts and _has_archer_bonus(sheet, rules):
        least, bonus = combat_values.archer_hm(1, rules), rules.numbers.archer_bonus
        key = "archer_kept" if inputs.hm_ce >= least else "archer_lost"
        lines.append(_say(key, least=least, bonus=bonus))
    return lines


def _from_table(weapon: Weapon, rules: Rules) -> Weapon:
    if not gear.is_in_tables(weapon, rules):
        return weapon
    fresh = gear.preset_weapon(weapon.preset, rules)
    return replace(fresh, id=weapon.id, name=weapon.name, counter=weapon.counter, cost=weapon.cost)


def _has_archer_bonus(sheet: Sheet, rules: Rules) -> bool:
    parts = sheet.parts
    return bool(
        parts and parts.archer and combat_values.archer_terms(parts.hm_ce, sheet.level or 1, rules)
    )


def _by_value(source: Sheet | Parts | Inputs, prefix: str = "") -> dict[Column, int]:
    """Four fields that differ only in their ends, such as `hm_ke` to `hm_ce`."""
    return {value: getattr(source, f"{prefix}{value}") for value in VALUES}


def _with_values(sheet: Sheet, bare: Mapping[Column, int]) -> Sheet:
    return replace(sheet, ke=bare["ke"], te=bare["te"], ve=bare["ve"], ce=bare["ce"])


def _worked_out(sheet: Sheet, rules: Rules) -> Sheet:
    """With the totals that follow from its parts, if it was entered so."""
    if not (parts := sheet.counted_parts):
        return sheet
    scores = parts.strength, parts.own_speed, parts.dexterity, parts.perception
    attributes, mgt = dict(zip(ATTRIBUTES, scores, strict=True)), parts.mgt + parts.shield_mgt
    base, hm, skill = (_by_value(parts, prefix) for prefix in ("base_", "hm_", "skill_"))
    skill["ke"] = 0  # It counts only with a weapon.
    bare = {}
    for value in VALUES:
        training = Training(base[value], hm[value], skill=skill[value])
        bare[value] = total(combat_values.value_terms(value, training, attributes, mgt, rules))
    if _has_archer_bonus(sheet, rules):
        bare["ce"] += rules.numbers.archer_bonus
    return replace(_with_values(sheet, bare), speed=after_mgt(parts.own_speed, mgt, rules))


def _table_mgts(sheet: Sheet, rules: Rules) -> Values:
    armour, shield = rules.armour.get(sheet.armour), rules.shields.get(sheet.shield)
    return {"mgt": armour.mgt if armour else 0, "shield_mgt": shield.mgt if shield else 0}


def _includes_shield(sheet: Sheet) -> bool:
    """Whether the form's VÉ with the weapon has the shield in it."""
    return sheet.with_shield if sheet.entry == "armed" else bool(sheet.shield_ve)


def _equipment(sheet: Sheet) -> dict[Column, int]:
    """What totals "with the weapon" hold: the first one, or for TÉ and CÉ the first that has it."""
    first = sheet.weapons[0] if sheet.weapons else Weapon()
    return {
        "ke": first.ke,
        "te": next((each.value for each in sheet.weapons if each.kind == MELEE), 0),
        "ve": first.ve + (sheet.shield_ve if _includes_shield(sheet) else 0),
        "ce": next((each.value for each in sheet.weapons if each.kind != MELEE), 0),
    }


def _armed(sheet: Sheet) -> dict[Column, int]:
    bare = _by_value(sheet) | {"ke": sheet.ke + sheet.skill_ke}
    return {value: bare[value] + added for value, added in _equipment(sheet).items()}


def _disarmed(sheet: Sheet, before: Sheet | None, inputs: CharacterInputs) -> Sheet:
    """A total that was left as it stood is that with the old weapon, so its base value stays."""
    if not sheet.weapons:
        raise InputError("weapons", Message("characters.error.no_weapon"))
    bare = {}
    for value, typed in _by_value(inputs, "armed_").items():
        added = _equipment(sheet)[value]
        is_redefined = before and value == "ve" and sheet.with_shield != _includes_shield(before)
        if before and typed == _armed(before)[value] and not is_redefined:
            added = _equipment(before)[value]
        elif typed < added:
            raise InputError(f"armed_{value}", _say("too_low", part=added))
        bare[value] = typed - added
    return _with_values(sheet, bare)


EDITOR = editor.Editor(
    form=CharacterInputs,
    blank={**dict.fromkeys(_TYPED, ""), "weapons": [{}]},
    values=values,
    edited=edited,
    remarks=remarks,
    from_tables=from_tables,
    level_form=LevelInputs,
    level_values=lambda sheet, rules: {"caster": sheet.caster},
    levelled=levelled,
    level_remarks=level_remarks,
    worded_like=["combat_values"],
)
