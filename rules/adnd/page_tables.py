"""The tables that the pages show, made from the same figures as the calculations."""

from collections.abc import Callable, Mapping
from functools import partial

from rules.adnd import blow, sheet
from rules.adnd.attack_rate import written_rate
from rules.adnd.equipment import Weapon
from rules.adnd.foes import Foe
from rules.adnd.movement import feet_per_move, reach
from rules.adnd.samples import sheet_of
from rules.adnd.tables import CLASSES, Rules
from rules.adnd.words import weapon_name
from rules.dice.notation import parse_dice
from rules.explain.tables import foe_table, headings, named_rows, page_table, weapon_table
from rules.sheet import Cell, Sheet
from rules.wording import Message, Phrase, signed

_SAMPLE_MOVES = (6, 9, 12)
_WEAPON_COLUMNS = "weapon speed damage_small_medium damage_large"

_table = partial(page_table, "adnd")


def _movement(rules: Rules) -> Sheet:
    reaches = [reach(rules.numbers, move) for move in _SAMPLE_MOVES]
    rows: list[list[Cell]] = [
        [
            Message(f"adnd.reach.{way}"),
            Message("adnd.sheet.times", factor=feet),
            *(getattr(limits, way) for limits in reaches),
        ]
        for way, feet in feet_per_move(rules.numbers).items()
    ]
    samples = [Message("adnd.column.move", move=move) for move in _SAMPLE_MOVES]
    return Sheet(Message("adnd.sheet.movement"), headings("adnd", "pace factor") + samples, rows)


def _actions(rules: Rules) -> Sheet:
    limited = {"melee": "one_attack", "missile": "half_rate"}
    rows: list[list[Cell]] = [
        [
            Message(f"adnd.actions.{name}"),
            _allowed(action.still),
            _allowed(action.half, limited.get(name, "yes")),
            _allowed(action.full),
        ]
        for name, action in rules.actions.items()
    ]
    return _table("actions", "action still half full", rows, *_footnotes("actions"))


def _thac0(rules: Rules) -> Sheet:
    rows: list[list[Cell]] = [
        [level, *(getattr(row, group) for group in CLASSES)] for level, row in rules.thac0.items()
    ]
    classes = [Message(f"adnd.classes.{group}") for group in CLASSES]
    return Sheet(Message("adnd.sheet.thac0"), headings("adnd", "level") + classes, rows)


def _range(rules: Rules) -> Sheet:
    rows = named_rows("adnd.range", rules.range, lambda row: [signed(row.attack)])
    return _table("range", "range attack", rows)


def _cover(rules: Rules) -> Sheet:
    rows = named_rows("adnd.cover", rules.cover, lambda row: map(signed, row))
    return _table("cover", "hidden cover concealment", rows)


def _attack_modifiers(rules: Rules) -> Sheet:
    numbers = rules.numbers
    bonuses = {
        "charge": numbers.charge_bonus,
        "covering": numbers.covering_bonus,
        "from_behind": numbers.from_behind_bonus,
    }
    rows = named_rows("adnd.step", bonuses, lambda bonus: [signed(bonus)])
    rows += named_rows(
        "adnd.attack_modifiers",
        rules.attack_modifiers,
        lambda row: [Message("adnd.sheet.automatic") if row.automatic else signed(row.attack)],
    )
    return _table("attack_modifiers", "situation attack", rows)


def _melee_weapons(rules: Rules) -> Sheet:
    rows = named_rows(
        "adnd.weapons",
        {name: weapon for name, weapon in rules.weapons.items() if weapon.melee},
        lambda weapon: [*_weapon_cells(weapon), weapon.damage_type, _allowed(weapon.polearm)],
    )
    columns = f"{_WEAPON_COLUMNS} type polearm"
    footnotes = _footnotes("damage", "type") + _two_handed(rules, melee=True)
    return weapon_table("adnd", "melee_weapons", columns, rows, *footnotes)


def _ranged_weapons(rules: Rules) -> Sheet:
    rows: list[list[Cell]] = [
        [
            Message(f"adnd.weapons.{name}"),
            *_weapon_cells(weapon),
            written_rate(weapon.rate_of_fire),
            *(_range_cell(weapon, band) for band in ("short", "medium", "long")),
            weapon.damage_type,
        ]
        for name, weapon in rules.weapons.items()
        if weapon.rate_of_fire is not None
    ]
    footnotes = _footnotes("damage", "rate", "type") + _two_handed(rules, melee=False)
    if any(weapon.unconfirmed for weapon in rules.weapons.values()):
        footnotes += _footnotes("unconfirmed")
    columns = f"{_WEAPON_COLUMNS} rate_of_fire short medium long type"
    return weapon_table("adnd", "ranged_weapons", columns, rows, *footnotes)


def _armour(rules: Rules) -> Sheet:
    unarmoured: list[Cell] = [Message("adnd.sheet.unarmoured"), rules.numbers.unarmoured_ac]
    rows = named_rows("adnd.armour", rules.armour, lambda row: [row.ac])
    return _table("armour", "armour ac", [unarmoured, *rows])


def _footnotes(*names: str) -> list[Message]:
    return [Message(f"adnd.sheet.{name}_note") for name in names]


def _two_handed(rules: Rules, *, melee: bool) -> list[Message]:
    names = [
        Message(f"adnd.weapons.{name}")
        for name, weapon in rules.weapons.items()
        if weapon.two_handed and weapon.melee == melee
    ]
    return [Message("adnd.sheet.two_handed_note", weapons=names)] if names else []


def _allowed(allowed: bool, how: str = "yes") -> Cell:
    return Message(f"adnd.sheet.{how}") if allowed else None


def _weapon_cells(weapon: Weapon) -> list[Cell]:
    damages = weapon.damage_small_medium, weapon.damage_large
    return [weapon.speed, *(parse_dice(damage).phrase() for damage in damages)]


def _range_cell(weapon: Weapon, band: str) -> Cell:
    yards: int | None = getattr(weapon, band)
    if yards is not None and weapon.unconfirmed == band:
        return Message("adnd.sheet.unconfirmed", value=yards)
    return yards


def _foes(rules: Rules) -> Sheet:
    def cells(foe: Foe) -> list[Cell]:
        own = sheet_of(foe, rules)
        armour = Message(f"adnd.armour.{foe.armour}") if foe.armour else None
        size = Message("adnd.sizes.large") if own.size == "large" else None
        attacks = [_armed(foe, own, each, rules) for each in own.weapons]
        if foe.spell_dice:
            attacks.append((Message("site.foes.spell"), parse_dice(foe.spell_dice).phrase()))
        return [foe.hp, own.ac, own.thac0, foe.move, size, armour, attacks]

    columns = [Message(f"site.data.{each}") for each in ("hp", "ac", "thac0", "move", "size")]
    columns += [Message("adnd.column.armour"), Message("site.data.weapons")]
    return foe_table("adnd", rules.foes, columns, cells, Message("site.foes.adnd.note"))


def _armed(foe: Foe, own: sheet.Sheet, weapon: sheet.Weapon, rules: Rules) -> tuple[Phrase, Phrase]:
    rate = blow.melee_rate(own, weapon, rules) if weapon.melee else weapon.rate_of_fire
    name = foe.attack if foe.attack and not weapon.weapon else weapon_name(weapon, rules)
    return name, Message(
        "site.foes.adnd.once" if rate == 1 else "site.foes.adnd.often",
        dice=parse_dice(f"{weapon.dice}{weapon.bonus:+}").phrase(),
        speed=weapon.speed,
        rate=written_rate(rate),
    )


PAGE_TABLES: Mapping[str, Callable[[Rules], Sheet]] = {
    "movement": _movement,
    "actions": _actions,
    "thac0": _thac0,
    "range": _range,
    "cover": _cover,
    "attack_modifiers": _attack_modifiers,
    "melee_weapons": _melee_weapons,
    "ranged_weapons": _ranged_weapons,
    "armour": _armour,
    "foes": _foes,
}
