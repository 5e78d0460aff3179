"""Ready-made sheets. They are examples, and follow from no rule."""

from rules.adnd.fields import class_thac0
from rules.adnd.sheet import NO_ARMOUR, Sheet, Weapon, armour_acs
from rules.adnd.tables import Rules
from rules.records.copying import replace
from rules.table.person import with_ids
from rules.wording import Catalogue

# Hit points, armour, class, level and weapons.
_Figures = tuple[int, str, str, int, list[str]]

_PARTY: dict[str, _Figures] = {
    "Brann": (26, "chain_mail", "warrior", 3, ["long_sword", "spear"]),
    "Ilka": (19, "scale_mail", "priest", 3, ["footman_mace"]),
    "Vesk": (14, "leather", "rogue", 3, ["short_bow", "short_sword", "dagger"]),
    "Mira": (9, NO_ARMOUR, "wizard", 3, ["quarterstaff", "dart"]),
}
_FOES: dict[str, _Figures] = {
    "goblin": (5, "leather", "warrior", 1, ["short_sword"]),
    "poacher": (5, "padded", "rogue", 1, ["short_bow", "knife"]),
    "bandit": (6, "leather", "warrior", 1, ["club", "dagger"]),
    "orc": (8, "scale_mail", "warrior", 2, ["battle_axe"]),
    "guard": (11, "ring_mail", "warrior", 2, ["spear", "short_sword"]),
    "wolf": (12, NO_ARMOUR, "warrior", 2, []),
    "mercenary": (18, "chain_mail", "warrior", 3, ["long_sword", "light_crossbow"]),
    "bandit_chief": (25, "studded_leather", "warrior", 4, ["scimitar", "dagger"]),
    "troll": (36, NO_ARMOUR, "warrior", 6, []),
    "black_knight": (44, "plate_mail", "warrior", 6, ["two_handed_sword"]),
}


def newcomer(rules: Rules, wording: Catalogue) -> Sheet:
    return _sheet("", (8, "leather", "warrior", 1, ["long_sword"]), rules)


def samples(rules: Rules, wording: Catalogue) -> list[Sheet]:
    orc, goblin = wording.say("adnd.fight.sample.orc"), wording.say("adnd.fight.sample.goblin")
    return [
        *(replace(_sheet(name, _PARTY[name], rules), side="party") for name in _PARTY),
        _sheet(orc, _FOES["orc"], rules),
        _sheet(f"{orc} 2", (8, "scale_mail", "warrior", 2, ["spear"]), rules),
        _sheet(goblin, _FOES["goblin"], rules),
        _sheet(f"{goblin} 2", (5, "leather", "warrior", 1, ["short_bow", "knife"]), rules),
    ]


def foes(rules: Rules, wording: Catalogue) -> dict[str, Sheet]:
    """The library's samples, the weakest first."""
    made = {key: _sheet(wording.say(f"adnd.foes.{key}"), _FOES[key], rules) for key in _FOES}
    fangs = Weapon(id="fangs", name=wording.say("adnd.foes.fangs"), dice="1k6", speed=3)
    trunk = Weapon(id="trunk", name=wording.say("adnd.foes.trunk"), dice="2k6", speed=9, bonus=2)
    made["wolf"] = replace(made["wolf"], weapons=(fangs,), ac=7, move=18)
    made["troll"] = replace(made["troll"], weapons=(trunk,), ac=5, size="large")
    return made


def _sheet(name: str, figures: _Figures, rules: Rules) -> Sheet:
    full_hp, armour, character_class, level, weapons = figures
    return Sheet(
        name=name,
        full_hp=full_hp,
        ac=armour_acs(rules)[armour],
        thac0=class_thac0(character_class, level, rules),
        level=level,
        warrior=character_class == "warrior",
        weapons=with_ids([Weapon(weapon=row, dice="").from_table(rules) for row in weapons]),
    )
