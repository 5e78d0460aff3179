"""Weapons, armour and shields, from public transcriptions of the Új Törvénykönyv.

`unconfirmed` names, with spaces between them, the cells that have only one source or on which
the transcriptions disagree.
"""

from typing import NamedTuple


class MeleeWeapon(NamedTuple):
    """A preset for close combat."""

    size: int
    damage: str
    ke: int
    te: int
    ve: int
    cutting: bool = False
    segments: int | None = None  # Overrides the attack time of its size category.
    unconfirmed: str = ""
    two_handed: bool = False


class RangedWeapon(NamedTuple):
    """A preset that is shot or thrown."""

    kind: str  # A row of the reload times.
    damage: str
    ke: int
    ce: int
    range: int
    ve: int | None = None
    cutting: bool = False
    unconfirmed: str = ""


class Armour(NamedTuple):
    """A preset that absorbs damage."""

    sfe: int
    mgt: int
    unconfirmed: str = ""


class Shield(NamedTuple):
    """A preset that adds to the VÉ."""

    ve: int
    mgt: int
    unconfirmed: str = ""


MELEE_WEAPONS = {
    "bare_hands": MeleeWeapon(1, "1k3", 0, 0, 0, unconfirmed="damage ke te ve"),
    "knuckleduster": MeleeWeapon(1, "1k10", 0, 0, 0),
    "gut_ripper": MeleeWeapon(2, "1k10", 4, 9, 2),
    "jambiya": MeleeWeapon(2, "1k10", 6, 12, 2),
    "knife": MeleeWeapon(2, "1k6", 5, 8, 2),
    "ramiera": MeleeWeapon(2, "1k6+2", 6, 10, 5),
    "dagger": MeleeWeapon(2, "1k10", 6, 10, 4),
    "dzsenn_sabre": MeleeWeapon(3, "1k10+1", 6, 14, 14, cutting=True),
    "headhunter_sword": MeleeWeapon(3, "1k10", 6, 14, 10, cutting=True),
    "parrying_dagger": MeleeWeapon(3, "1k6+1", 5, 8, 20),
    "long_sword": MeleeWeapon(3, "2k6", 5, 10, 10, cutting=True),
    "yataghan": MeleeWeapon(3, "1k6+2", 9, 14, 8, cutting=True),
    "rapier": MeleeWeapon(3, "1k10", 7, 10, 13),
    "short_sword": MeleeWeapon(3, "1k10+1", 5, 10, 8, cutting=True),
    "sequor": MeleeWeapon(3, "1k6+2", 5, 13, 13, cutting=True),
    "slan_sword": MeleeWeapon(3, "1k10+2", 6, 18, 12, cutting=True),
    "slan_dagger": MeleeWeapon(3, "1k10", 8, 14, 8),
    "sabre": MeleeWeapon(3, "1k10+1", 6, 10, 12, cutting=True),
    "battle_axe": MeleeWeapon(3, "2k6+1", 3, 10, 5, cutting=True),
    "war_pick": MeleeWeapon(3, "2k6+3", 3, 11, 5),
    "war_hammer": MeleeWeapon(3, "2k6+1", 2, 11, 5),
    "mace": MeleeWeapon(3, "2k6", 5, 10, 5, unconfirmed="ve"),
    "shadlek_mace": MeleeWeapon(3, "2k6", 5, 13, 7),
    "cudgel": MeleeWeapon(3, "1k10", 5, 10, 10),
    "short_staff": MeleeWeapon(3, "1k6+2", 8, 12, 12),
    "knight_sword": MeleeWeapon(4, "3k6", 3, 12, 15, cutting=True),
    "bastard_sword": MeleeWeapon(4, "3k6", 4, 15, 11, cutting=True),
    "two_handed_sword": MeleeWeapon(4, "4k6+2", 2, 16, 8, cutting=True, two_handed=True),
    "two_handed_axe": MeleeWeapon(4, "5k6", 0, 15, 5, cutting=True, two_handed=True),
    "flail": MeleeWeapon(4, "2k6+1", 5, 18, 10),
    "long_staff": MeleeWeapon(4, "2k6", 9, 10, 16, two_handed=True),
    "halberd": MeleeWeapon(5, "5k6", 10, 15, 15, cutting=True, two_handed=True),
    "spear": MeleeWeapon(5, "2k6+2", 13, 15, 13),
    "lance": MeleeWeapon(5, "4k6", 15, 20, 1),
    "pike": MeleeWeapon(5, "3k6+2", 10, 14, 12, two_handed=True),
    "trident": MeleeWeapon(5, "3k6+1", 8, 14, 16),
}

RANGED_WEAPONS = {
    "throwing_dagger": RangedWeapon("thrown", "1k6", 10, 5, 20, ve=2),
    "throwing_axe": RangedWeapon("thrown", "1k6+2", 9, 6, 20, ve=4, cutting=True),
    "javelin": RangedWeapon("thrown", "2k6+1", 8, 13, 40, ve=5, unconfirmed="range"),
    "slan_star": RangedWeapon("thrown", "1k3", 10, 4, 10, ve=0, unconfirmed="range"),
    "short_bow": RangedWeapon("bow", "1k6", 5, 5, 50),
    "long_bow": RangedWeapon("bow", "2k6+1", 4, 4, 150),
    "recurve_bow": RangedWeapon("bow", "2k6+2", 3, 8, 150),
    "elven_bow": RangedWeapon("bow", "2k6+2", 6, 15, 150),
    "light_crossbow": RangedWeapon("light_crossbow", "1k6", 5, 5, 50, unconfirmed="range"),
    "hunting_crossbow": RangedWeapon("hunting_crossbow", "3k6", 5, 15, 150),
    "heavy_crossbow": RangedWeapon("heavy_crossbow", "6k6", 0, 15, 250),
    "shadonian_crossbow": RangedWeapon("shadonian_crossbow", "8k6", 0, 20, 400),
    "blowpipe": RangedWeapon("blowpipe", "1k3", 8, 7, 30, unconfirmed="range"),
    "sling": RangedWeapon("sling", "2k6", 4, 6, 100, unconfirmed="range"),
}

ARMOUR = {
    "gambeson": Armour(sfe=1, mgt=0),
    "leather": Armour(sfe=1, mgt=0),
    "hardened_leather": Armour(sfe=4, mgt=2),
    "ring_mail": Armour(sfe=1, mgt=1),
    "brigandine": Armour(sfe=3, mgt=2),
    "chain_shirt": Armour(sfe=2, mgt=1),
    "hauberk": Armour(sfe=3, mgt=1),
    "scale": Armour(sfe=3, mgt=2),
    "lamellar": Armour(sfe=2, mgt=2),
    "laminar": Armour(sfe=4, mgt=2),
    "breastplate": Armour(sfe=4, mgt=3),
    "half_plate": Armour(sfe=5, mgt=4),
    "full_plate": Armour(sfe=6, mgt=5),
}

SHIELDS = {
    "small": Shield(ve=20, mgt=0),
    "medium": Shield(ve=35, mgt=1),
    "large": Shield(ve=50, mgt=3),
    "bracer": Shield(ve=15, mgt=0),
}
