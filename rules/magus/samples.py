"""Ready-made sheets. They are examples, and follow from no rule."""

from dataclasses import replace

from rules.magus.gear import preset_weapon
from rules.magus.sheet import Sheet, Weapon
from rules.magus.tables import Rules
from rules.table.person import with_ids
from rules.wording import Catalogue


def newcomer(rules: Rules, wording: Catalogue) -> Sheet:
    soldier = Sheet(max_fp=24, max_ep=10, ke=14, te=35, ve=85, ce=15, weapon_skill=8)
    return _equipped(soldier, ["long_sword"], "leather", rules)


def samples(rules: Rules, wording: Catalogue) -> list[Sheet]:
    def sample(name: str, figures: tuple[int, ...], weapons: list[str], armour: str) -> Sheet:
        return _sample(wording.say(f"magus.fight.sample.{name}"), figures, weapons, armour, rules)

    knight = sample("knight", (44, 14, 16, 52, 90, 10, 14), ["long_sword", "dagger"], "hauberk")
    knight = replace(knight, shield="small", shield_ve=rules.shields["small"].ve)
    wizard = sample("wizard", (22, 9, 12, 24, 84, 10, 4), ["short_staff"], "")
    orc = sample("orc", (24, 10, 14, 40, 82, 10, 8), ["battle_axe"], "leather")
    party = [
        replace(knight, shield_skill=True, battle_experience=9, riding=12),
        sample("thief", (30, 10, 24, 44, 98, 30, 12), ["ramiera", "throwing_dagger"], "leather"),
        sample("archer", (32, 11, 20, 40, 92, 46, 12), ["long_bow", "short_sword"], "leather"),
        replace(wizard, usually_casts=True, casting_segments=3, magic_skill=15),
    ]
    foes = [
        sample("chief", (36, 13, 17, 50, 90, 10, 12), ["bastard_sword"], "scale"),
        orc,
        replace(orc, name=f"{orc.name} 2"),
        sample("goblin", (14, 7, 18, 28, 86, 25, 6), ["hunting_crossbow", "knife"], ""),
    ]
    return [*(replace(each, side="party") for each in party), *foes]


def foes(rules: Rules, wording: Catalogue) -> dict[str, Sheet]:
    """The library's samples, the weakest first."""
    rows: dict[str, tuple[tuple[int, ...], list[str], str]] = {
        "goblin": ((14, 7, 18, 28, 86, 25, 6), ["hunting_crossbow", "knife"], ""),
        "wolf": ((16, 8, 28, 45, 92, 0, 6), [], ""),
        "bandit": ((20, 10, 14, 32, 82, 10, 6), ["short_sword"], "leather"),
        "poacher": ((18, 9, 16, 26, 82, 34, 7), ["short_bow", "knife"], ""),
        "orc": ((24, 10, 14, 40, 82, 10, 8), ["battle_axe"], "leather"),
        "guard": ((26, 11, 14, 38, 86, 10, 8), ["spear", "short_sword"], "chain_shirt"),
        "mercenary": ((34, 12, 16, 48, 92, 10, 11), ["long_sword"], "brigandine"),
        "bandit_chief": ((38, 12, 20, 54, 100, 20, 13), ["sabre", "dagger"], "chain_shirt"),
        "troll": ((70, 24, 8, 70, 95, 0, 8), [], ""),
        "black_knight": ((56, 15, 18, 68, 108, 0, 16), ["bastard_sword"], "half_plate"),
    }
    made = {key: _sample(wording.say(f"magus.foes.{key}"), *rows[key], rules) for key in rows}
    fangs = Weapon(name=wording.say("magus.foes.fangs"), dice="1k6", segments=10)
    trunk = Weapon(name=wording.say("magus.foes.trunk"), dice="3k6", size=5, segments=10)
    made["wolf"] = replace(made["wolf"], weapons=with_ids([fangs]), target_size="dog")
    made["troll"] = replace(made["troll"], weapons=with_ids([trunk]), target_size="giant", sfe=2)
    return made


def _sample(
    name: str, figures: tuple[int, ...], weapons: list[str], armour: str, rules: Rules
) -> Sheet:
    fp, ep, ke, te, ve, ce, skill = figures
    bare = Sheet(name=name, max_fp=fp, max_ep=ep, ke=ke, te=te, ve=ve, ce=ce, weapon_skill=skill)
    return _equipped(bare, weapons, armour, rules)


def _equipped(sheet: Sheet, weapons: list[str], armour: str, rules: Rules) -> Sheet:
    held = with_ids([preset_weapon(name, rules) for name in weapons])
    sfe = rules.armour[armour].sfe if armour else 0
    return replace(sheet, weapons=held, armour=armour, sfe=sfe)
