"""The tables of the rules, and the one frozen value that holds all of a game's figures.

A row's name is the catalogue entry `magus.<table>.<row id>`. Where a table is offered as a
choice, its first row is what counts when nothing is chosen, unless the field says otherwise.
"""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple, TypeVar

from rules.game_rules import Positions
from rules.magus.equipment import (
    ARMOUR,
    MELEE_WEAPONS,
    RANGED_WEAPONS,
    SHIELDS,
    Armour,
    MeleeWeapon,
    RangedWeapon,
    Shield,
)
from rules.magus.foes import FOES, Foe
from rules.magus.numbers import Numbers
from rules.magus.rulings import Switches as Switches

Row = TypeVar("Row")

# What a cell of the situations table may hold in place of a number.
FIRST = "first"
FORFEIT = "forfeit"
FORBIDDEN = "forbidden"
RIDING = "riding"
HALF_RIDING = "half_riding"
BY_STANCE = "by_stance"
SOME_WEAPONS = "some_weapons"


class SizeCategory(NamedTuple):
    """A size of melee weapon, and the time of one attack with it."""

    size: int
    segments: int


class Reload(NamedTuple):
    """How long a kind of ranged weapon takes to reload, and which rulings cover it."""

    segments: int | str  # Or the kind whose time it shares.
    bow: bool = False  # Bows and crossbows.
    shoots_prone: bool = False


class Part(NamedTuple):
    """The usual range of one part of a combat value; for HM, the range for each level."""

    low: int | None
    high: int | None


class Modifier(NamedTuple):
    """A row that only adds to the target's VÉ."""

    ve: int


class Weather(NamedTuple):
    """One grade of bad weather, with the rain, wind and fog that each reach it alone."""

    ve: int
    rain: str | None
    wind: str | None
    fog: str | None


class Situation(NamedTuple):
    """What a situation adds to each combat value, or one of the marks above."""

    ke: int | str
    te: int | str
    ve: int | str
    ce: int | str
    sight: bool = False  # Of these, only the worst counts.


class CalledShot(NamedTuple):
    """What aiming at a part of the body adds to the VÉ."""

    ve: int
    body_part: str | None = None  # The row of the maiming table, where it is beyond doubt.
    any_limb: bool = False  # It may mean any row of that table that is not vital.


class Maiming(NamedTuple):
    """The margin that a body part needs, and the Ép that paralyse and sever it."""

    margin: int
    paralysed: int
    severed: int
    vital: bool = False


class Outnumbered(NamedTuple):
    """The Harctéri gyakorlat that meets this many opponents with no penalty."""

    opponents: int
    battle_experience: int | None


class Room(NamedTuple):
    """How many attackers fit around a fighter."""

    attackers: int


def _table(**rows: Row) -> Mapping[str, Row]:
    return MappingProxyType(rows)


class Rules(NamedTuple):
    """Every figure and switch of the game."""

    numbers: Numbers = Numbers()
    rulings: Positions = Switches()

    size_categories: Mapping[str, SizeCategory] = _table(
        fist=SizeCategory(1, segments=3),
        dagger=SizeCategory(2, segments=3),
        one_handed=SizeCategory(3, segments=5),
        heavy=SizeCategory(4, segments=10),
        polearm=SizeCategory(5, segments=10),
    )
    reload_times: Mapping[str, Reload] = _table(
        blowpipe=Reload(1, shoots_prone=True),
        bow=Reload(3, bow=True),
        thrown=Reload(1),
        light_crossbow=Reload(3, bow=True, shoots_prone=True),
        hunting_crossbow=Reload(3, bow=True, shoots_prone=True),
        heavy_crossbow=Reload(20, bow=True, shoots_prone=True),
        shadonian_crossbow=Reload(40, bow=True, shoots_prone=True),
        sling=Reload("bow"),
    )

    ke_parts: Mapping[str, Part] = _table(
        base=Part(4, 10),
        speed=Part(0, 11),
        perception=Part(0, 11),
        hm=Part(0, 4),
        weapon=Part(None, None),
        skill=Part(0, 5),
    )
    te_parts: Mapping[str, Part] = _table(
        base=Part(14, 20),
        strength=Part(0, 12),
        speed=Part(0, 11),
        dexterity=Part(0, 11),
        hm=Part(0, 6),
        weapon=Part(None, None),
        skill=Part(0, 10),
    )
    ve_parts: Mapping[str, Part] = _table(
        base=Part(69, 75),
        speed=Part(0, 11),
        dexterity=Part(0, 11),
        hm=Part(0, 6),
        weapon=Part(None, None),
        skill=Part(0, 10),
    )
    ce_parts: Mapping[str, Part] = _table(
        base=Part(5, 15),
        perception=Part(0, 11),
        hm=Part(0, 6),
        weapon=Part(None, None),
        skill=Part(0, 10),
    )

    behaviour: Mapping[str, Modifier] = _table(
        still=Modifier(0),
        predictable=Modifier(20),
        erratic=Modifier(35),
        dodging=Modifier(50),
    )
    target_sizes: Mapping[str, Modifier] = _table(
        giant=Modifier(-30),
        horse=Modifier(-15),
        human=Modifier(0),
        dog=Modifier(20),
        melon=Modifier(35),
        apple=Modifier(50),
        coin=Modifier(65),
    )
    weather: Mapping[str, Weather] = _table(
        clear=Weather(0, rain="none", wind="none", fog="none"),
        slight=Weather(10, rain="drizzle", wind="breeze", fog=None),
        mild=Weather(30, rain="light", wind="light", fog=None),
        bad=Weather(50, rain="rain", wind="strong", fog="light"),
        severe=Weather(70, rain="storm", wind="gale", fog="dense"),
        extreme=Weather(100, rain="cloudburst", wind="hurricane", fog="thick"),
    )

    situations: Mapping[str, Situation] = _table(
        surprise=Situation(FIRST, 30, 0, 0),
        higher=Situation(2, 5, 5, 5),
        pinned=Situation(-20, -15, -5, 0),
        prone=Situation(-10, -20, -10, SOME_WEAPONS),
        mounted=Situation(5, RIDING, HALF_RIDING, -20),
        blind=Situation(FORFEIT, -60, -60, -150, sight=True),
        unseen_foe=Situation(FORFEIT, -30, -30, -75, sight=True),
        dim=Situation(-5, -15, -15, -35, sight=True),
        hatred=Situation(3, 10, -20, -20),
        charge=Situation(0, 20, -20, -20),
        capture=Situation(-5, -5, -15, FORBIDDEN),
        fear=Situation(FORFEIT, -20, 10, -20),
        defensive=Situation(FORFEIT, FORBIDDEN, BY_STANCE, FORBIDDEN),
        dazed=Situation(-10, -20, -10, -30),
    )
    stances: Mapping[str, Modifier] = _table(
        retreating=Modifier(40),
        cornered=Modifier(25),
        divided=Modifier(15),
    )
    called_shots: Mapping[str, CalledShot] = _table(
        limb=CalledShot(15, any_limb=True),
        head=CalledShot(20, body_part="head"),
        throat=CalledShot(25),
        eye=CalledShot(30),
    )
    maiming: Mapping[str, Maiming] = _table(
        leg=Maiming(50, paralysed=4, severed=8),
        arm=Maiming(50, paralysed=3, severed=6),
        head=Maiming(75, paralysed=5, severed=10, vital=True),
        torso=Maiming(100, paralysed=8, severed=12, vital=True),
    )

    outnumbered: Mapping[str, Outnumbered] = _table(
        two=Outnumbered(2, 9),
        three=Outnumbered(3, 12),
        four=Outnumbered(4, 15),
        five=Outnumbered(5, 18),
        six=Outnumbered(6, 21),
        seven=Outnumbered(7, 24),
        eight=Outnumbered(8, None),
    )
    room: Mapping[str, Room] = _table(
        open=Room(6),
        polearms=Room(8),
        wall=Room(4),
        back_to_back=Room(3),
    )

    melee_weapons: Mapping[str, MeleeWeapon] = _table(**MELEE_WEAPONS)
    ranged_weapons: Mapping[str, RangedWeapon] = _table(**RANGED_WEAPONS)
    armour: Mapping[str, Armour] = _table(**ARMOUR)
    shields: Mapping[str, Shield] = _table(**SHIELDS)
    foes: Mapping[str, Foe] = _table(**FOES)


RULES = Rules()
