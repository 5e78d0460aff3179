"""Sheets from the table of foes, and the made-up ones of a sample fight."""

from rules.magus.foes import FOES, Foe
from rules.magus.gear import preset_weapon
from rules.magus.sheet import Sheet, Weapon
from rules.magus.tables import Rules
from rules.records.copying import replace
from rules.table.person import with_ids
from rules.wording import Catalogue

_SOLDIER = Foe(24, 10, 14, 35, 85, 15, 8, ("long_sword",), "leather")
_KNIGHT = Foe(44, 14, 16, 52, 90, 10, 14, ("long_sword", "dagger"), "hauberk", shield="small")
_WIZARD = Foe(22, 9, 12, 24, 84, 10, 4, ("short_staff",))
_PARTY = {
    "knight": _KNIGHT._replace(shield_skill=True, battle_experience=9, riding=12),
    "thief": Foe(30, 10, 24, 44, 98, 30, 12, ("ramiera", "throwing_dagger"), "leather"),
    "archer": Foe(32, 11, 20, 40, 92, 46, 12, ("long_bow", "short_sword"), "leather"),
    "wizard": _WIZARD._replace(usually_casts=True, casting_segments=3, magic_skill=15),
}
_CHIEF = Foe(36, 13, 17, 50, 90, 10, 12, ("bastard_sword",), "scale")


def newcomer(rules: Rules, wording: Catalogue) -> Sheet:
    return sheet_of(_SOLDIER, rules)


def samples(rules: Rules, wording: Catalogue) -> list[Sheet]:
    def sample(name: str, row: Foe) -> Sheet:
        return sheet_of(row, rules, wording.say(f"magus.fight.sample.{name}"))

    orc = sample("orc", FOES["orc"])
    return [
        *(replace(sample(name, row), side="party") for name, row in _PARTY.items()),
        sample("chief", _CHIEF),
        orc,
        replace(orc, name=f"{orc.name} 2"),
        sample("goblin", FOES["goblin"]),
    ]


def foes(rules: Rules, wording: Catalogue) -> dict[str, Sheet]:
    return {
        key: sheet_of(row, rules, wording.say(f"magus.foes.{key}"), wording.text(row.attack or ""))
        for key, row in rules.foes.items()
    }


def made_up(rules: Rules) -> list[str]:
    return [key for key, row in FOES.items() if rules.foes[key] is row]


def sheet_of(row: Foe, rules: Rules, name: str = "", attack: str = "") -> Sheet:
    weapons = [preset_weapon(each, rules) for each in row.weapons]
    if row.damage:
        own = Weapon(name=attack, dice=row.damage, size=row.attack_size, segments=row.segments)
        weapons.append(own)
    worn_sfe = rules.armour[row.armour].sfe if row.armour else 0
    return Sheet(
        name=name,
        max_fp=row.fp,
        max_ep=row.ep,
        ke=row.ke,
        te=row.te,
        ve=row.ve,
        ce=row.ce,
        weapons=with_ids(weapons),
        armour=row.armour or "",
        sfe=worn_sfe if row.sfe is None else row.sfe,
        shield=row.shield or "",
        shield_ve=rules.shields[row.shield].ve if row.shield else 0,
        weapon_skill=row.weapon_skill,
        magic_skill=row.magic_skill,
        spell_dice=row.spell_dice or "",
        casting_segments=row.casting_segments,
        usually_casts=row.usually_casts,
        battle_experience=row.battle_experience,
        riding=row.riding,
        skill_attacks=row.skill_attacks,
        two_weapon_skill=row.two_weapon_skill,
        shield_skill=row.shield_skill,
        speed=row.speed,
        target_size=row.size,
    )
