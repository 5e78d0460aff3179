"""Weapon and armour presets, from public transcriptions of the Player's Handbook."""

from functools import partial
from typing import NamedTuple


class Weapon(NamedTuple):
    """A weapon; one that is shot or thrown also has a rate of fire and three ranges in yards."""

    speed: int
    damage_type: str  # Slashing, Piercing or Bludgeoning, by initial
    damage_small_medium: str
    damage_large: str
    rate_of_fire: float | None = None
    short: int | None = None
    medium: int | None = None
    long: int | None = None
    melee: bool = True
    polearm: bool = False
    unconfirmed: str = ""  # the cell on which the transcriptions disagree
    two_handed: bool = False


class Armour(NamedTuple):
    """A preset that sets the AC."""

    ac: int


_bow = partial(Weapon, melee=False, two_handed=True)

WEAPONS = {
    "battle_axe": Weapon(7, "S", "1d8", "1d8"),
    "club": Weapon(4, "B", "1d6", "1d3", 1, 10, 20, 30),
    "dagger": Weapon(2, "P", "1d4", "1d3", 2, 10, 20, 30),
    "knife": Weapon(2, "P/S", "1d3", "1d2", 2, 10, 20, 30),
    "dart": Weapon(2, "P", "1d3", "1d2", 3, 10, 20, 40, melee=False),
    "hand_axe": Weapon(4, "S", "1d6", "1d4", 1, 10, 20, 30),
    "javelin": Weapon(4, "P", "1d6", "1d6", 1, 20, 40, 60),
    "spear": Weapon(6, "P", "1d6", "1d8", 1, 10, 20, 30, polearm=True),
    "warhammer": Weapon(4, "B", "1d4+1", "1d4", 1, 10, 20, 30),
    "footman_flail": Weapon(7, "B", "1d6+1", "2d4"),
    "footman_mace": Weapon(7, "B", "1d6+1", "1d6"),
    "footman_pick": Weapon(7, "P", "1d6+1", "2d4"),
    "horseman_flail": Weapon(6, "B", "1d4+1", "1d4+1"),
    "horseman_mace": Weapon(6, "B", "1d6", "1d4"),
    "morning_star": Weapon(7, "P/B", "2d4", "1d6+1"),
    "quarterstaff": Weapon(4, "B", "1d6", "1d6", two_handed=True),
    "sickle": Weapon(4, "S", "1d4+1", "1d4"),
    "short_sword": Weapon(3, "P", "1d6", "1d8"),
    "long_sword": Weapon(5, "S", "1d8", "1d12"),
    "broad_sword": Weapon(5, "S", "2d4", "1d6+1"),
    "scimitar": Weapon(5, "S", "1d8", "1d8"),
    "bastard_sword_one_handed": Weapon(6, "S", "1d8", "1d12"),
    "bastard_sword_two_handed": Weapon(8, "S", "2d4", "2d8", two_handed=True),
    "two_handed_sword": Weapon(10, "S", "1d10", "3d6", two_handed=True),
    "trident": Weapon(7, "P", "1d6+1", "3d4", polearm=True, two_handed=True),
    "halberd": Weapon(9, "P/S", "1d10", "2d6", polearm=True, two_handed=True),
    "awl_pike": Weapon(13, "P", "1d6", "1d12", polearm=True, two_handed=True),
    "bardiche": Weapon(9, "S", "2d4", "2d6", polearm=True, two_handed=True),
    "glaive": Weapon(8, "S", "1d6", "1d10", polearm=True, two_handed=True),
    "light_horse_lance": Weapon(6, "P", "1d6", "1d8", polearm=True),
    "heavy_horse_lance": Weapon(8, "P", "1d8+1", "3d6", polearm=True),
    "short_bow": _bow(7, "P", "1d6", "1d6", 2, 50, 100, 150),
    "long_bow_flight": _bow(8, "P", "1d6", "1d6", 2, 70, 140, 210),
    "long_bow_sheaf": _bow(8, "P", "1d8", "1d8", 2, 50, 100, 170, unconfirmed="long"),
    "composite_short_bow": _bow(6, "P", "1d6", "1d6", 2, 50, 100, 180),
    "composite_long_bow_flight": _bow(7, "P", "1d6", "1d6", 2, 60, 120, 210),
    "composite_long_bow_sheaf": _bow(7, "P", "1d8", "1d8", 2, 40, 80, 170),
    "hand_crossbow": Weapon(5, "P", "1d3", "1d2", 1, 20, 40, 60, melee=False),
    "light_crossbow": _bow(7, "P", "1d4", "1d4", 1, 60, 120, 180),
    "heavy_crossbow": _bow(10, "P", "1d4+1", "1d6+1", 0.5, 80, 160, 240),
    "sling_bullet": Weapon(6, "B", "1d4+1", "1d6+1", 1, 50, 100, 200, melee=False),
    "sling_stone": Weapon(6, "B", "1d4", "1d4", 1, 40, 80, 160, melee=False),
}

ARMOUR = {
    "padded": Armour(8),
    "leather": Armour(8),
    "studded_leather": Armour(7),
    "ring_mail": Armour(7),
    "scale_mail": Armour(6),
    "chain_mail": Armour(5),
    "splint_mail": Armour(4),
    "banded_mail": Armour(4),
    "bronze_plate_mail": Armour(4),
    "plate_mail": Armour(3),
    "field_plate": Armour(2),
    "full_plate": Armour(1),
}
