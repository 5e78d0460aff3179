"""A character's figures, from a paper sheet or from their class and level, and one more level."""

from contextlib import suppress

from rules.adnd import blow, fields
from rules.adnd.forms import SheetInputs, edited_sheet, sheet_values
from rules.adnd.notation import written_rate
from rules.adnd.sheet import Fighter, Sheet
from rules.adnd.tables import CLASSES, Rules
from rules.adnd.words import weapon_name
from rules.errors import InputError
from rules.fields import Choice, Flag, Inputs, Integer, Number
from rules.records.copying import replace
from rules.screen.forms import Values
from rules.table import editor
from rules.wording import Argument, Message, Phrase

_NO_CLASS = "none"


class _Leading(editor.EntryInputs):
    """Sets the order at the top of the form."""

    character_class = Choice(CLASSES, labels="adnd.classes", shown_when=editor.WHEN_PARTS)
    level = Integer(0, SheetInputs.level.highest, required=True, start=1)
    full_hp = SheetInputs.full_hp
    armed_thac0 = fields.thac0_field(required=True, shown_when=editor.WHEN_ARMED)


class CharacterInputs(editor.OwnInputs, SheetInputs, _Leading):
    level = _Leading.level
    thac0 = fields.thac0_field(required=True, shown_when=editor.WHEN_BARE)
    move = Number(0, SheetInputs.move.highest, start=12, fold="more")
    warrior = Flag(fold="more", shown_when=editor.WHEN_TOTALS)


class LevelInputs(Inputs):
    more_hp = Integer(0, SheetInputs.full_hp.highest)
    character_class = Choice((*CLASSES, _NO_CLASS), labels="adnd.classes")
    thac0 = fields.thac0_field(required=True, shown_when={"character_class": (_NO_CLASS,)})


def values(sheet: Sheet, rules: Rules) -> Values:
    return sheet_values(sheet, rules) | {
        "entry": sheet.entry,
        "character_class": sheet.character_class or CLASSES[0],
        "armed_thac0": _armed_thac0(sheet),
    }


def edited(before: Sheet | None, typed: Values, rules: Rules) -> Sheet:
    inputs = CharacterInputs(typed, rules)
    figures = {name: typed[name] for name in typed.keys() & SheetInputs.fields}
    sheet = edited_sheet(before or Sheet(), figures, rules)
    if inputs.entry == "parts":
        return _with_class(sheet, inputs.character_class, rules, "level")
    if inputs.entry == "bare":
        return replace(sheet, entry="bare")
    # A total that was not retyped is the old weapon's, so the THAC0 without a weapon stays.
    if before and inputs.armed_thac0 == _armed_thac0(before):
        return replace(sheet, entry="armed", thac0=before.thac0)
    return replace(sheet, entry="armed", thac0=inputs.armed_thac0 + sheet.weapons[0].modifier)


def remarks(sheet: Sheet, rules: Rules) -> list[Phrase]:
    name = weapon_name(sheet.weapons[0], rules)
    said: list[Phrase] = [
        _say("bare", level=sheet.level, thac0=sheet.thac0, ac=sheet.ac),
        _say("first_weapon", weapon=name, thac0=_armed_thac0(sheet), rate=_rate(sheet, rules)),
    ]
    two_handed = [weapon_name(each, rules) for each in sheet.weapons if each.two_handed]
    if two_handed and sheet.shield_bonus:
        said.append(_say("no_shield", weapons=two_handed, ac=sheet.ac + sheet.shield_bonus))
    return said


def from_tables(sheet: Sheet, rules: Rules) -> Sheet:
    is_listed = sheet.character_class in CLASSES and str(sheet.level) in rules.thac0
    if sheet.entry == "parts" and is_listed:
        sheet = replace(sheet, thac0=fields.class_thac0(sheet.character_class, sheet.level, rules))
    weapons = tuple(each.from_table(rules) for each in sheet.weapons)
    return replace(sheet, weapons=weapons).with_armour_ac(rules)


def level_values(sheet: Sheet, rules: Rules) -> Values:
    character_class = sheet.character_class if sheet.entry == "parts" else _NO_CLASS
    return {"character_class": character_class, "thac0": sheet.thac0}


def levelled(sheet: Sheet, typed: Values, rules: Rules) -> Sheet:
    inputs = LevelInputs(typed, rules)
    if sheet.level >= SheetInputs.level.highest:
        raise InputError("level", Message("characters.error.highest_level"))
    sheet = replace(sheet, level=sheet.level + 1, full_hp=sheet.full_hp + inputs.more_hp)
    if inputs.character_class != _NO_CLASS:
        return _with_class(sheet, inputs.character_class, rules, "character_class")
    return replace(sheet, thac0=inputs.thac0, entry="armed" if sheet.entry == "armed" else "bare")


def level_remarks(sheet: Sheet, typed: Values, rules: Rules) -> list[Phrase]:
    """All that a level can change, as it is now and as it would be."""
    versions = {"level_before": sheet}
    with suppress(InputError):
        versions["level_after"] = levelled(sheet, typed, rules)
    return [
        _say(key, level=each.level, hp=each.full_hp, thac0=each.thac0, rate=_rate(each, rules))
        for key, each in versions.items()
    ]


def _with_class(sheet: Sheet, name: str, rules: Rules, field: str) -> Sheet:
    thac0, is_warrior = fields.class_thac0(name, sheet.level, rules, field), name == "warrior"
    return replace(sheet, entry="parts", character_class=name, thac0=thac0, warrior=is_warrior)


def _armed_thac0(sheet: Sheet) -> int:
    return sheet.thac0 - sheet.weapons[0].modifier


def _rate(sheet: Sheet, rules: Rules) -> Argument:
    return written_rate(blow.attack_rate(Fighter(sheet=sheet), rules))


def _say(key: str, /, **arguments: Argument) -> Message:
    return Message(f"adnd.characters.{key}", **arguments)


EDITOR = editor.Editor(
    form=CharacterInputs,
    blank={"full_hp": "", "thac0": "", "armed_thac0": "", "ac": "", "weapons": [{"weapon": ""}]},
    values=values,
    edited=edited,
    remarks=remarks,
    from_tables=from_tables,
    level_form=LevelInputs,
    level_values=level_values,
    levelled=levelled,
    level_remarks=level_remarks,
)
