"""Sheets from the table of foes, and the made-up ones of a sample fight."""

from rules.adnd.attack import worn_ac
from rules.adnd.fields import class_thac0
from rules.adnd.foes import FOES, Foe
from rules.adnd.sheet import NO_ARMOUR, Sheet, Weapon, armour_acs
from rules.adnd.tables import Rules
from rules.dice.notation import parse_dice
from rules.records.copying import replace
from rules.table.person import with_ids
from rules.wording import Catalogue

_SOLDIER = Foe(8, "warrior", 1, ("long_sword",), "leather")
_PARTY = {
    "Brann": Foe(26, "warrior", 3, ("long_sword", "spear"), "chain_mail"),
    "Ilka": Foe(19, "priest", 3, ("footman_mace",), "scale_mail"),
    "Vesk": Foe(14, "rogue", 3, ("short_bow", "short_sword", "dagger"), "leather"),
    "Mira": Foe(9, "wizard", 3, ("quarterstaff", "dart")),
}


def newcomer(rules: Rules, wording: Catalogue) -> Sheet:
    return sheet_of(_SOLDIER, rules)


def samples(rules: Rules, wording: Catalogue) -> list[Sheet]:
    orc, goblin = wording.say("adnd.fight.sample.orc"), wording.say("adnd.fight.sample.goblin")
    return [
        *(replace(sheet_of(row, rules, name), side="party") for name, row in _PARTY.items()),
        sheet_of(FOES["orc"], rules, orc),
        sheet_of(FOES["orc"]._replace(weapons=("spear",)), rules, f"{orc} 2"),
        sheet_of(FOES["goblin"], rules, goblin),
        sheet_of(FOES["goblin"]._replace(weapons=("short_bow", "knife")), rules, f"{goblin} 2"),
    ]


def foes(rules: Rules, wording: Catalogue) -> dict[str, Sheet]:
    return {
        key: sheet_of(row, rules, wording.say(f"adnd.foes.{key}"), wording.text(row.attack or ""))
        for key, row in rules.foes.items()
    }


def made_up(rules: Rules) -> list[str]:
    return [key for key, row in FOES.items() if rules.foes[key] is row]


def sheet_of(row: Foe, rules: Rules, name: str = "", attack: str = "") -> Sheet:
    weapons = [Weapon(weapon=each, dice="").from_table(rules) for each in row.weapons]
    if row.damage:
        weapons.append(Weapon(name=attack, dice=parse_dice(row.damage).written(), speed=row.speed))
    weapons = [
        replace(each, attacks=row.attacks, bonus=row.bonus) if each.melee else each
        for each in weapons
    ]
    ac, thac0 = row.ac, row.thac0
    if ac is None:
        ac = worn_ac(armour_acs(rules)[row.armour or NO_ARMOUR], 0, row.shield_bonus)
    if thac0 is None:
        assert row.character_class, "the build refuses a foe with neither"
        thac0 = class_thac0(row.character_class, row.level, rules)
    return Sheet(
        name=name,
        full_hp=row.hp,
        ac=ac,
        shield_bonus=row.shield_bonus,
        thac0=thac0,
        level=row.level,
        warrior=row.character_class == "warrior",
        weapons=with_ids(weapons),
        move=row.move,
        size="large" if row.size == "large" else "small_medium",
        spell_dice=parse_dice(row.spell_dice).written() if row.spell_dice else "",
    )
