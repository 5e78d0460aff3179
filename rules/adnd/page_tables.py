"""The tables that the pages show, made from the same figures as the calculations."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from rules.adnd import blow, sheet
from rules.adnd.equipment import Weapon
from rules.adnd.foes import Foe
from rules.adnd.movement import feet_per_move, reach
from rules.adnd.notation import written_rate
from rules.adnd.samples import sheet_of
from rules.adnd.tables import CLASSES, Rules
from rules.adnd.words import weapon_name
from rules.dice.notation import parse_dice
from rules.explain.tables import foe_table, headings, named_rows, page_table, weapon_table
from rules.sheet import Cell, Sheet
from rules.wording import Message, Phrase, signed

_SAMPLE_MOVES = (6, 9, 12)
_WEAPON_COLUMNS = "weapon speed damage_small_medium damage_large"


def _movement(rules: Rules) -> Sheet:
    reaches = [reach(rules.numbers, move)._asdict() for move in _SAMPLE_MOVES]
    rows = {
        way: [Message("adnd.sheet.times", factor=feet), *(limits[way] for limits in reaches)]
        for way, feet in feet_per_move(rules.numbers).items()
    }
    samples = [Message("adnd.column.move", move=move) for move in _SAMPLE_MOVES]
    columns = headings("adnd", "pace factor") + samples
    return Sheet(Message("adnd.sheet.movement"), columns, named_rows("adnd.reach", rows))


def _actions(rules: Rules) -> Sheet:
    limited = {"melee": "one_attack", "missile": "half_rate"}
    rows = {
        name: [_allowed(still), _allowed(half, limited.get(name, "yes")), _allowed(full)]
        for name, (still, half, full) in rules.actions.items()
    }
    return _table("actions", "action still half full", rows, *_footnotes("actions"))


def _thac0(rules: Rules) -> Sheet:
    rows: list[list[Cell]] = [[level, *row] for level, row in rules.thac0.items()]
    classes = [Message(f"adnd.classes.{name}") for name in CLASSES]
    return Sheet(Message("adnd.sheet.thac0"), headings("adnd", "level") + classes, rows)


def _range(rules: Rules) -> Sheet:
    rows = {name: [signed(row.attack)] for name, row in rules.range.items()}
    return _table("range", "range attack", rows)


def _cover(rules: Rules) -> Sheet:
    rows = {name: map(signed, row) for name, row in rules.cover.items()}
    return _table("cover", "hidden cover concealment", rows)


def _attack_modifiers(rules: Rules) -> Sheet:
    rows = [
        [Message("adnd.step.charge"), signed(rules.numbers.charge_bonus)],
        [Message("adnd.step.covering"), signed(rules.numbers.covering_bonus)],
        [Message("adnd.step.from_behind"), signed(rules.numbers.from_behind_bonus)],
    ]
    for name, row in rules.attack_modifiers.items():
        bonus = Message("adnd.sheet.automatic") if row.automatic else signed(row.attack)
        rows.append([Message(f"adnd.attack_modifiers.{name}"), bonus])
    return page_table("adnd", "attack_modifiers", "situation attack", rows)


def _melee_weapons(rules: Rules) -> Sheet:
    rows = [
        [*_weapon_cells(name, weapon), weapon.damage_type, _allowed(weapon.polearm)]
        for name, weapon in rules.weapons.items()
        if weapon.melee
    ]
    columns = f"{_WEAPON_COLUMNS} type polearm"
    footnotes = _footnotes("damage", "type") + _two_handed(rules, melee=True)
    return weapon_table("adnd", "melee_weapons", columns, rows, *footnotes)


def _ranged_weapons(rules: Rules) -> Sheet:
    rows = [
        [*_weapon_cells(name, row), written_rate(row.rate_of_fire), *_ranges(row), row.damage_type]
        for name, row in rules.weapons.items()
        if row.rate_of_fire is not None
    ]
    footnotes = _footnotes("damage", "rate", "type") + _two_handed(rules, melee=False)
    if any(weapon.unconfirmed for weapon in rules.weapons.values()):
        footnotes += _footnotes("unconfirmed")
    columns = f"{_WEAPON_COLUMNS} rate_of_fire short medium long type"
    return weapon_table("adnd", "ranged_weapons", columns, rows, *footnotes)


def _weapon_cells(name: str, weapon: Weapon) -> list[Cell]:
    small, large = parse_dice(weapon.damage_small_medium), parse_dice(weapon.damage_large)
    return [Message(f"adnd.weapons.{name}"), weapon.speed, small.phrase(), large.phrase()]


def _ranges(weapon: Weapon) -> Iterator[Cell]:
    for band, yards in (("short", weapon.short), ("medium", weapon.medium), ("long", weapon.long)):
        is_unsure = weapon.unconfirmed == band
        yield Message("adnd.sheet.unconfirmed", value=yards) if yards and is_unsure else yards


def _two_handed(rules: Rules, *, melee: bool) -> list[Message]:
    names = [
        Message(f"adnd.weapons.{name}")
        for name, weapon in rules.weapons.items()
        if weapon.two_handed and weapon.melee == melee
    ]
    return [Message("adnd.sheet.two_handed_note", weapons=names)] if names else []


def _armour(rules: Rules) -> Sheet:
    unarmoured: list[Cell] = [Message("adnd.sheet.unarmoured"), rules.numbers.unarmoured_ac]
    rows = [unarmoured, *named_rows("adnd.armour", rules.armour)]
    return page_table("adnd", "armour", "armour ac", rows)


def _table(name: str, columns: str, rows: Mapping[str, Iterable[Cell]], *notes: Phrase) -> Sheet:
    return page_table("adnd", name, columns, named_rows(f"adnd.{name}", rows), *notes)


def _footnotes(*names: str) -> list[Message]:
    return [Message(f"adnd.sheet.{name}_note") for name in names]


def _allowed(allowed: bool, how: str = "yes") -> Cell:
    return Message(f"adnd.sheet.{how}") if allowed else None


def _foes(rules: Rules) -> Sheet:
    rows: dict[str, list[Cell]] = {}
    for name, foe in rules.foes.items():
        own = sheet_of(foe, rules)
        armour = Message(f"adnd.armour.{foe.armour}") if foe.armour else None
        size = Message("adnd.sizes.large") if own.size == "large" else None
        attacks = [_armed(foe, own, each, rules) for each in own.weapons]
        if foe.spell_dice:
            attacks.append((Message("site.foes.spell"), parse_dice(foe.spell_dice).phrase()))
        rows[name] = [foe.hp, own.ac, own.thac0, foe.move, size, armour, attacks]
    columns = [Message(f"site.data.{each}") for each in ("hp", "ac", "thac0", "move", "size")]
    return foe_table("adnd", columns + headings("adnd", "armour"), rows)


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
