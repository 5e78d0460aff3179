"""The tables that the pages show, made from the same figures as the calculations."""

from collections.abc import Callable, Mapping
from functools import partial

from rules.dice.notation import parse_dice
from rules.explain.tables import foe_table, headings, page_table, weapon_table
from rules.magus import blow, gear, tables
from rules.magus.combat_values import ATTRIBUTES, VALUES, attribute_part, parts_of
from rules.magus.equipment import Armour, MeleeWeapon, RangedWeapon, Shield
from rules.magus.foes import Foe
from rules.magus.hitting import MELEE
from rules.magus.outnumbered import outnumbered_modifier
from rules.magus.samples import sheet_of
from rules.magus.sheet import Fighter, Weapon
from rules.magus.situations import Column
from rules.magus.tables import HALF_RIDING, RIDING, Rules
from rules.magus.timing import attack_segments, reload_segments
from rules.magus.words import row_name, weapon_name
from rules.sheet import Cell, Sheet
from rules.wording import Argument, Message, Phrase, signed

# The tables of the rules that a page shows row for row, and their columns.
_COLUMNS = {
    "reload_times": "weapon reload",
    "size_categories": "weapon size time",
    "called_shots": "target ve",
    "behaviour": "target ve",
    "target_sizes": "target ve",
    "weather": "weather ve",
    "stances": "position ve",
    "maiming": "body_part margin paralysed severed",
    "room": "position attackers",
    "melee_weapons": "weapon damage ke te ve size segments cutting",
    "ranged_weapons": "weapon damage ke ce ve range reload cutting",
    "armour": "armour sfe mgt",
    "shields": "shield ve mgt",
}
_YES = Message("magus.cell.yes")

_table = partial(page_table, "magus")


def _row_for_row(table: str, rules: Rules) -> Sheet:
    columns, rows, footnotes = _COLUMNS[table], [], []
    for name, row in getattr(rules, table).items():
        is_equipment = isinstance(row, MeleeWeapon | RangedWeapon | Armour | Shield)
        unconfirmed = row.unconfirmed.split() if is_equipment else []
        cells = [row_name(table, name), *_cells(row, rules)]
        for index, column in enumerate(columns.split()):
            if column in unconfirmed and (figure := cells[index]) is not None:
                cells[index] = Message("magus.cell.unconfirmed", figure=figure)
                footnotes = [Message("magus.footnote.unconfirmed")]
        rows.append(cells)
    return _table(table, columns, rows, *footnotes)


def _cells(row: object, rules: Rules) -> list[Phrase | int | None]:
    match row:
        case tables.Modifier(ve) | tables.Weather(ve) | tables.CalledShot(ve):
            return [signed(ve)]
        case tables.Reload(str() as kind):
            return [Message("magus.cell.shared_time", kind=row_name("reload_times", kind))]
        case tables.Reload(int() as segments):
            return [_time(segments, rules)]
        case tables.SizeCategory(size, segments):
            return [size, _time(segments, rules)]
        case MeleeWeapon():
            dice, time = parse_dice(row.damage).phrase(), attack_segments(row, rules)
            return [dice, row.ke, row.te, row.ve, row.size, time, _YES if row.cutting else None]
        case RangedWeapon():
            dice, time = parse_dice(row.damage).phrase(), reload_segments(row.kind, rules)
            return [dice, row.ke, row.ce, row.ve, row.range, time, _YES if row.cutting else None]
        case tables.Maiming():
            return [row.margin, row.paralysed, row.severed]
        case tables.Room():
            return [row.attackers]
        case Armour(protection, mgt) | Shield(protection, mgt):
            return [protection, mgt]
    raise TypeError(row)


def _weapons(table: str, rules: Rules) -> Sheet:
    plain = _row_for_row(table, rules)
    footnotes = [Message("magus.footnote.segments"), *plain.footnotes]
    two_handed = [
        row_name(table, name) for name, row in rules.melee_weapons.items() if row.two_handed
    ]
    if table == "melee_weapons" and two_handed:
        footnotes.append(Message("magus.footnote.two_handed", weapons=two_handed))
    return weapon_table("magus", table, _COLUMNS[table], plain.rows, *footnotes)


def _time(segments: int, rules: Rules) -> Message:
    rounds, rest = divmod(segments, rules.numbers.round_segments)
    if rounds > 1 and not rest:
        return Message("magus.unit.rounds", count=rounds)
    return Message("magus.unit.segments", count=segments)


def _action_times(rules: Rules) -> Sheet:
    numbers = rules.numbers
    melee = [
        [Message("magus.cell.melee", size=row.size), _time(row.segments, rules)]
        for row in rules.size_categories.values()
    ]
    standing_up = Message("magus.cell.foes_action", time=_time(numbers.standing_up_segments, rules))
    others = [
        [Message("magus.cell.ranged"), _time(numbers.ranged_attack_segments, rules)],
        [Message("magus.cell.standing_up"), standing_up],
    ]
    return _table("action_times", "action time", melee + others)


def _parts(value: Column, rules: Rules) -> Sheet:
    rows: list[list[Cell]] = []
    for name, (low, high) in parts_of(value, rules).items():
        label = (
            attribute_part(name, rules) if name in ATTRIBUTES else row_name(f"{value}_parts", name)
        )
        key = "magus.cell.span_per_level" if name == "hm" else "magus.cell.span"
        if low is None or high is None:
            rows.append([label, Message("magus.cell.varies")])
        else:
            rows.append([label, Message(key, low=low, high=high)])
    if value == "ce":
        rows.append([Message("magus.term.archer_bonus"), rules.numbers.archer_bonus])
    return _table(f"{value}_parts", "part value", rows)


def _situations(rules: Rules) -> Sheet:
    """Its words are cut short, so that it fits a phone, and footnotes spell out those it uses."""
    bonuses = {name: stance.ve for name, stance in rules.stances.items()}
    figures: dict[str, Argument] = {
        "divisor": rules.numbers.riding_ve_divisor,
        "low": signed(min(bonuses.values())),
        "high": max(bonuses.values()),
        "stances": [
            Message("magus.short_cell.stance", name=row_name("stances", name), ve=signed(ve))
            for name, ve in bonuses.items()
        ],
    }
    footnotes: dict[str, Message] = {}

    def cell(value: int | str) -> Cell:
        if isinstance(value, int):
            return signed(value) if value else None
        note = RIDING if value == HALF_RIDING else value
        footnotes[note] = Message(f"magus.footnote.{note}", **figures)
        return Message(f"magus.short_cell.{value}", **figures)

    rows = [
        [row_name("situations", name), cell(row.ke), cell(row.te), cell(row.ve), cell(row.ce)]
        for name, row in rules.situations.items()
    ]
    ruled = Message("magus.footnote.ruling")
    return _table("situations", "situation ke te ve ce", rows, *footnotes.values(), ruled)


def _outnumbered(rules: Rules) -> Sheet:
    rows: list[list[Cell]] = []
    for opponents, experience in rules.outnumbered.values():
        one_weapon = outnumbered_modifier(opponents, False, 0, rules)
        two_weapons = outnumbered_modifier(opponents, True, 0, rules)
        rows.append([opponents, signed(one_weapon), signed(two_weapons), experience])
    return _table("outnumbered", "opponents one_weapon two_weapons battle_experience", rows)


def _foes(rules: Rules) -> Sheet:
    rows: dict[str, list[Cell]] = {}
    for name, foe in rules.foes.items():
        fighter = Fighter(sheet=sheet_of(foe, rules))
        worn = [row_name("armour", foe.armour)] if foe.armour else []
        if foe.shield:
            worn.append(row_name("shields", foe.shield))
        attacks = [_armed(foe, fighter, each, rules) for each in gear.weapons_of(fighter, rules)]
        if foe.spell_dice:
            attacks.append((Message("site.foes.spell"), parse_dice(foe.spell_dice).phrase()))
        armour = Message("site.data.figure", value=worn) if worn else None
        rows[name] = [foe.fp, foe.ep, fighter.sheet.sfe, armour, attacks]
    points = [Message("site.data.fp"), Message("site.data.ep")]
    return foe_table("magus", points + headings("magus", "sfe armour"), rows)


def _armed(foe: Foe, fighter: Fighter, weapon: Weapon, rules: Rules) -> tuple[Phrase, Phrase]:
    """The values that the fight uses while this weapon is in hand."""
    sheet = fighter.sheet
    name = foe.attack if foe.attack and not weapon.preset else weapon_name(weapon, rules)
    return name, Message(
        "site.foes.magus.melee" if weapon.kind == MELEE else "site.foes.magus.ranged",
        ke=sheet.ke + blow.armed_ke(sheet, weapon),
        value=blow.armed_value(sheet, weapon),
        ve=blow.armed_ve(fighter.with_condition(wielded=weapon.id), rules),
        dice=parse_dice(weapon.dice).phrase(),
    )


PAGE_TABLES: Mapping[str, Callable[[Rules], Sheet]] = {
    **{table: partial(_row_for_row, table) for table in _COLUMNS},
    **{f"{value}_parts": partial(_parts, value) for value in VALUES},
    "melee_weapons": partial(_weapons, "melee_weapons"),
    "ranged_weapons": partial(_weapons, "ranged_weapons"),
    "action_times": _action_times,
    "situations": _situations,
    "outnumbered": _outnumbered,
    "foes": _foes,
}
