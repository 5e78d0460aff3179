"""The tables that the pages show, made from the same figures as the calculations."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeAlias

from rules.dice.notation import parse_dice
from rules.explain.tables import foe_table, headings, named_rows, page_table, weapon_table
from rules.magus import blow, gear
from rules.magus.combat_values import ATTRIBUTES, VALUES, attribute_part, parts_of
from rules.magus.equipment import Armour, MeleeWeapon, RangedWeapon, Shield
from rules.magus.foes import Foe
from rules.magus.hitting import MELEE
from rules.magus.outnumbered import outnumbered_modifier
from rules.magus.samples import sheet_of
from rules.magus.sheet import Fighter, Weapon
from rules.magus.situations import Column
from rules.magus.tables import HALF_RIDING, RIDING, Part, Reload, Rules
from rules.magus.timing import attack_segments, reload_segments
from rules.magus.words import row_name, weapon_name
from rules.sheet import Cell, Sheet
from rules.wording import Argument, Message, Phrase, signed

_Item: TypeAlias = MeleeWeapon | RangedWeapon | Armour | Shield

_table = partial(page_table, "magus")


def _time(segments: int, rules: Rules) -> Message:
    rounds, rest = divmod(segments, rules.numbers.round_segments)
    if rounds > 1 and not rest:
        return Message("magus.unit.rounds", count=rounds)
    return Message("magus.unit.segments", count=segments)


def _ve_modifiers(table: str, heading: str, rules: Rules) -> Sheet:
    rows = named_rows(f"magus.{table}", getattr(rules, table), lambda row: [signed(row.ve)])
    return _table(table, f"{heading} ve", rows)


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


def _reload_times(rules: Rules) -> Sheet:
    def cells(row: Reload) -> list[Cell]:
        if isinstance(row.segments, str):
            return [Message("magus.cell.shared_time", kind=_kind(row.segments))]
        return [_time(row.segments, rules)]

    return _table(
        "reload_times", "weapon reload", named_rows("magus.reload_times", rules.reload_times, cells)
    )


def _kind(name: str) -> Message:
    return Message(f"magus.reload_times.{name}")


def _parts(value: Column, rules: Rules) -> Sheet:
    def span(name: str, part: Part) -> Message:
        if part.low is None or part.high is None:
            return Message("magus.cell.varies")
        key = "magus.cell.span_per_level" if name == "hm" else "magus.cell.span"
        return Message(key, low=part.low, high=part.high)

    def label(name: str) -> Message:
        if name in ATTRIBUTES:
            return attribute_part(name, rules)
        return Message(f"magus.{value}_parts.{name}")

    rows: list[list[Cell]] = [
        [label(name), span(name, part)] for name, part in parts_of(value, rules).items()
    ]
    if value == "ce":
        rows.append([Message("magus.term.archer_bonus"), rules.numbers.archer_bonus])
    return _table(f"{value}_parts", "part value", rows)


def _size_categories(rules: Rules) -> Sheet:
    rows = named_rows(
        "magus.size_categories",
        rules.size_categories,
        lambda row: [row.size, _time(row.segments, rules)],
    )
    return _table("size_categories", "weapon size time", rows)


def _situations(rules: Rules) -> Sheet:
    """Its words are cut short, so that it fits a phone, and footnotes spell out those it uses."""
    stances = [stance.ve for stance in rules.stances.values()]
    figures: dict[str, Argument] = {
        "divisor": rules.numbers.riding_ve_divisor,
        "low": signed(min(stances)),
        "high": max(stances),
        "stances": tuple(
            Message(
                "magus.short_cell.stance", name=Message(f"magus.stances.{name}"), ve=signed(row.ve)
            )
            for name, row in rules.stances.items()
        ),
    }
    footnotes: dict[str, Message] = {}

    def cell(value: int | str) -> Cell:
        if isinstance(value, int):
            return signed(value) if value else None
        note = RIDING if value == HALF_RIDING else value
        footnotes[note] = Message(f"magus.footnote.{note}", **figures)
        return Message(f"magus.short_cell.{value}", **figures)

    rows = named_rows(
        "magus.situations",
        rules.situations,
        lambda row: [cell(getattr(row, name)) for name in VALUES],
    )
    ruled = Message("magus.footnote.ruling")
    return _table("situations", "situation ke te ve ce", rows, *footnotes.values(), ruled)


def _maiming(rules: Rules) -> Sheet:
    rows = named_rows(
        "magus.maiming", rules.maiming, lambda row: [row.margin, row.paralysed, row.severed]
    )
    return _table("maiming", "body_part margin paralysed severed", rows)


def _outnumbered(rules: Rules) -> Sheet:
    rows: list[list[Cell]] = [
        [
            row.opponents,
            signed(outnumbered_modifier(row.opponents, False, 0, rules)),
            signed(outnumbered_modifier(row.opponents, True, 0, rules)),
            row.battle_experience,
        ]
        for row in rules.outnumbered.values()
    ]
    return _table("outnumbered", "opponents one_weapon two_weapons battle_experience", rows)


def _room(rules: Rules) -> Sheet:
    return _table(
        "room",
        "position attackers",
        named_rows("magus.room", rules.room, lambda row: [row.attackers]),
    )


def _equipment(table: str, heading: str, columns: str, rules: Rules) -> Sheet:
    items: Mapping[str, _Item] = getattr(rules, table)
    rows = named_rows(
        f"magus.{table}", items, lambda row: [_figure(row, name, rules) for name in columns.split()]
    )
    is_sure = not any(row.unconfirmed for row in items.values())
    footnotes = [] if is_sure else [Message("magus.footnote.unconfirmed")]
    return _table(table, f"{heading} {columns}", rows, *footnotes)


def _weapons(table: str, columns: str, rules: Rules) -> Sheet:
    plain = _equipment(table, "weapon", columns, rules)
    footnotes = [Message("magus.footnote.segments"), *plain.footnotes]
    two_handed = [name for name, row in rules.melee_weapons.items() if row.two_handed]
    if table == "melee_weapons" and two_handed:
        names = [Message(f"magus.melee_weapons.{name}") for name in two_handed]
        footnotes.append(Message("magus.footnote.two_handed", weapons=names))
    return weapon_table("magus", table, f"weapon {columns}", plain.rows, *footnotes)


def _figure(row: _Item, column: str, rules: Rules) -> Cell:
    figure: Phrase | int | None
    if column == "segments" and isinstance(row, MeleeWeapon):
        figure = attack_segments(row, rules)
    elif column == "reload" and isinstance(row, RangedWeapon):
        figure = reload_segments(row.kind, rules)
    elif column == "cutting":
        figure = Message("magus.cell.yes") if getattr(row, column) else None
    elif column == "damage":
        figure = parse_dice(getattr(row, column)).phrase()
    else:
        figure = getattr(row, column)
    if figure is not None and column in row.unconfirmed.split():
        return Message("magus.cell.unconfirmed", figure=figure)
    return figure


def _foes(rules: Rules) -> Sheet:
    def cells(foe: Foe) -> list[Cell]:
        fighter = Fighter(sheet=sheet_of(foe, rules))
        worn = [row_name("armour", foe.armour)] if foe.armour else []
        if foe.shield:
            worn.append(row_name("shields", foe.shield))
        attacks = [_armed(foe, fighter, each, rules) for each in gear.weapons_of(fighter, rules)]
        if foe.spell_dice:
            attacks.append((Message("site.foes.spell"), parse_dice(foe.spell_dice).phrase()))
        armour = Message("site.data.figure", value=worn) if worn else None
        return [foe.fp, foe.ep, fighter.sheet.sfe, armour, attacks]

    points = [Message("site.data.fp"), Message("site.data.ep")]
    columns = [*points, *headings("magus", "sfe armour"), Message("site.data.weapons")]
    return foe_table("magus", rules.foes, columns, cells, Message("site.foes.magus.note"))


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
    "action_times": _action_times,
    "reload_times": _reload_times,
    **{f"{value}_parts": partial(_parts, value) for value in VALUES},
    "size_categories": _size_categories,
    "called_shots": partial(_ve_modifiers, "called_shots", "target"),
    "behaviour": partial(_ve_modifiers, "behaviour", "target"),
    "target_sizes": partial(_ve_modifiers, "target_sizes", "target"),
    "weather": partial(_ve_modifiers, "weather", "weather"),
    "situations": _situations,
    "stances": partial(_ve_modifiers, "stances", "position"),
    "maiming": _maiming,
    "outnumbered": _outnumbered,
    "room": _room,
    "melee_weapons": partial(_weapons, "melee_weapons", "damage ke te ve size segments cutting"),
    "ranged_weapons": partial(_weapons, "ranged_weapons", "damage ke ce ve range reload cutting"),
    "armour": partial(_equipment, "armour", "armour", "sfe mgt"),
    "shields": partial(_equipment, "shields", "shield", "ve mgt"),
    "foes": _foes,
}
