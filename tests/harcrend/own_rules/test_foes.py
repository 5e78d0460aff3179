"""A site's foes, from its files to the bestiary, the library and the forecast."""

import pytest
from bs4 import BeautifulSoup

from harcrend.own_tables.names import Vocabulary
from harcrend.own_tables.schema import tables_of
from rules.service import Service
from rules.service.games import bundled_games, find_game
from rules.setup import Setup
from rules.table import library
from rules.table.table import Band

OGRE_CSV = """Név;Név (en);Fp;Ép;KÉ;TÉ;VÉ;Fegyver;Páncél;Pajzs;Támadás;Támadás (en);Sebzés;Méret
Lápi ogre;Marsh ogre;60;20;10;55;80;Hosszúkard, dagger;Lánc ing;Kis pajzs;Ököl;Fist;2k6;Óriás
"""
OGRE_TOML = """[foes."Lápi ogre"]
name.en = "Marsh ogre"
fp = 60
"Ép" = 20
ke = 10
te = 55
ve = 80
weapons = ["Long sword", "tor"]
armour = "chain_shirt"
shield = "Small shield"
attack = { hu = "Ököl", en = "Fist" }
damage = "2d6"
size = "giant"
"""
MAGUS = "name;fp;ep;ke;te;ve;"


def table_of(service, game="magus", language="en"):
    """As the browser has it, where the setup comes as JSON."""
    return Service(Setup.from_json(service.setup.to_json())).table(game, language=language)


def site_foes(service, game="magus", language="en"):
    return {
        each.name: each for each in library.site_foes(table_of(service, game, language)).values()
    }


@pytest.mark.parametrize(
    "files", [{"tables/magus.foes.csv": OGRE_CSV}, {"tables/magus.toml": OGRE_TOML}]
)
def test_a_foe_takes_its_gear_by_id_or_label(house, files):
    service = house.service(files)
    [ogre] = site_foes(service).values()
    assert (ogre.name, ogre.max_fp, ogre.max_ep, ogre.te) == ("Marsh ogre", 60, 20, 55)
    assert [(each.title, each.dice, each.value) for each in ogre.weapons] == [
        ("long_sword", "2k6", 10),
        ("dagger", "1k10", 10),
        ("Fist", "2k6", 0),
    ]
    assert (ogre.sfe, ogre.shield_ve, ogre.target_size) == (2, 20, "giant")
    assert site_foes(service, language="hu")["Lápi ogre"].weapons[2].name == "Ököl"
    assert len(library.samples(table_of(service))) == 10

    row = find_game("magus").page_tables()["foes"](service.rules("magus")).rows[-1]
    sword = service.wording("hu").text(row[-1][0]).replace("\N{NO-BREAK SPACE}", " ")
    assert sword == f"Hosszú kard, KÉ {10 + 5}, TÉ {55 + 10}, VÉ {80 + 10 + 20}, 2k6"


def test_a_foe_may_carry_a_weapon_that_a_later_file_adds(house):
    service = house.service(
        {
            "tables/magus.foes.csv": f"{MAGUS}weapons\nElf;9;9;9;9;9;Moonblade és Kés",
            "tables/magus.melee_weapons.csv": "Név;Név (en);size;damage;ke;te;ve\n"
            "Holdpenge;Moonblade;3;3k6;7;16;12",
        }
    )
    assert [each.dice for each in site_foes(service)["Elf"].weapons] == ["3k6", "1k6"]


def test_a_weapons_name_may_hold_a_comma(house):
    csv = "Name;HP;Class;Level;Weapons;Armour;Shield bonus\n"
    csv += "Knight;30;Warrior;7;Bastard sword, two-handed, dagger;Chain mail;1"
    knight = site_foes(house.service({"tables/adnd.foes.csv": csv}), "adnd")["Knight"]
    assert [each.weapon for each in knight.weapons] == ["bastard_sword_two_handed", "dagger"]
    assert (knight.thac0, knight.ac, knight.warrior) == (14, 4, True)


def test_a_monster_needs_no_class_and_gets_no_warriors_attacks(house):
    csv = "Name,HP,Level,AC,THAC0,Attack,Damage\nWyrm,60,9,-1,11,Bite,2d8"
    wyrm = site_foes(house.service({"tables/adnd.foes.csv": csv}), "adnd")["Wyrm"]
    assert (wyrm.ac, wyrm.thac0, wyrm.warrior, wyrm.weapons[0].name) == (-1, 11, False, "Bite")


def test_a_changed_sample_is_the_sites_own_and_encounters_follow_it(house, service):
    planned = Band("sample-orc", library.foe(table_of(service), "sample-orc"), 2)
    changed = house.service({"tables/magus.foes.csv": "Név;Fp;Páncél\nOrk;31;-"})
    [orc] = site_foes(changed).values()
    assert (orc.name, orc.max_fp, orc.max_ep, orc.sfe) == ("Orc", 31, 10, 0)
    assert "sample-orc" not in library.samples(table_of(changed))
    assert library.member(table_of(changed), planned) == orc


def test_a_whole_namesake_takes_nothing_from_the_sample(house):
    service = house.service(
        {
            "tables/magus.foes.csv": f"{MAGUS}armour;weapons\nTroll;9;9;9;9;9;hauberk;mace",
            "tables/adnd.foes.csv": "name;hp;thac0;damage\nOrk;9;19;1d8\nGoblin;7;;",
        }
    )
    troll, adnd = site_foes(service)["Troll"], site_foes(service, "adnd")
    assert (troll.sfe, len(troll.weapons), troll.target_size) == (3, 1, "human")
    assert (adnd["Orc"].ac, len(adnd["Orc"].weapons)) == (10, 1)
    assert (adnd["Goblin"].full_hp, adnd["Goblin"].ac) == (7, 8)


@pytest.mark.parametrize(
    ("game", "csv", "message"),
    [
        ("magus", f"{MAGUS}Fegyverek\nX;9;9;9;9;9;Tőr, Hoszú kard", "mean 'Hosszú kard'?"),
        ("magus", f"{MAGUS}armour\nX;9;9;9;9;9;chainshrit", "mean 'chain_shirt'?"),
        ("magus", f"{MAGUS}weapons\nX;9;9;9;9;9;{'kés, ' * 9}", "at most 8 weapons"),
        ("magus", f"{MAGUS}weapons;damage\nX;9;9;9;9;9;kés;2k6", "has weapons and damage"),
        ("magus", f"{MAGUS}attack\nX;9;9;9;9;9;Bite", "also needs damage"),
        ("magus", f"{MAGUS}attack;damage\nX;9;9;9;9;9;2;1k6", "Write a name"),
        ("magus", f"{MAGUS}\nX;0;9;9;9;9", "from 1 to 1000"),
        ("magus", f"{MAGUS}\nÖsszesen;9;9;9;9;9", "a row of totals"),
        ("magus", "name;fp\nX;9", "also needs ep, ke, te, ve"),
        ("adnd", "name;hp;thac0\nX;9;19", "needs weapons, or the damage"),
        ("adnd", "name;hp;damage\nX;9;1d6", "needs a thac0"),
        ("adnd", "name;hp;damage;class;level\nX;9;1d6;pap;30", "no level 30"),
    ],
)
def test_a_mistake_gets_its_line_and_fix(house, game, csv, message):
    [error] = house.errors({f"tables/{game}.foes.csv": csv})
    assert f"tables/{game}.foes.csv:2" in error
    assert message in error


@pytest.mark.parametrize("game", bundled_games())
def test_any_allowed_foe_can_be_edited_in_the_fight(service, game):
    columns = tables_of(find_game(game), Vocabulary([service.wording()]))["foes"].columns
    figures = {cell: each for cell, each in columns.items() if {int, float} & {*each.types}}
    for end in (0, 1):
        cells = {cell: column.bounds[end] for cell, column in figures.items()}
        changed = Service(service.setup._replace(tables={game: {"foes": {"wolf": cells}}}))
        table = changed.table(game)
        wolf = library.foe(table, "sample-wolf")
        assert table.game.edited(wolf, table.game.values(wolf, table.rules), table.rules) == wolf


@pytest.mark.parametrize("figures", ['figures = { Damage = "1d4" }', ""])
def test_an_own_game_with_figures_has_the_bestiary(folder, figures):
    folder.write(
        {
            "site.toml": 'languages = ["en"]\n[games.bog.fight]\ninitiative = "0"\n'
            f'points = ["HP"]\n{figures}',
            "tables/bog.foes.csv": "id,Name,HP,Damage\nhag,<b>Hag</b>,6,1d8\nrat,Rat,1,",
            "pages/index.md": "# Foes\n\n::table bog.foes",
            "pages/fight.md": "# Fight\n\n::fight bog",
        }
    )
    assert folder.build() == []
    page = BeautifulSoup(folder.html(""), "html.parser")
    rows = [[cell.text for cell in row.select("th, td")][:3] for row in page.select("tbody tr")]
    assert rows == [["<b>Hag</b>", "6", "1d8"], ["Rat", "1", "1d4" if figures else "—"]]
    links = [(each["href"], each["aria-label"]) for each in page.select("[data-action=add-foe]")]
    expected = [
        ("./fight/#foe=hag", "To the fight: <b>Hag</b>"),
        ("./fight/#foe=rat", "To the fight: Rat"),
    ]
    assert links == (expected if figures else [])


def forecast(service, **fight):
    request = {"forecast": {"game": "magus", **fight}, "fights": 40, "seed": 1, "language": "en"}
    return service.answer(request)


def test_a_forecast_takes_foes_by_name(house):
    service = house.service({"tables/magus.foes.csv": OGRE_CSV})
    outputs = forecast(service, party={"black_knight": 2, "Marsh ogre": 1}, foes={"bandit": 1})[
        "outputs"
    ]
    names = [each["name"] for each in outputs["fighters"]]
    assert names == ["Black knight", "Black knight 2", "Marsh ogre", "Bandit"]
    assert outputs["win_chance"] == 1
    assert forecast(service, party={"bandit": 1}, foes={"troll": 4})["outputs"]["loss_chance"] == 1


@pytest.mark.parametrize(
    ("fight", "message"),
    [
        ({"party": {"bandt": 1}}, "The closest ids: bandit,"),
        ({"party": {"orc": 1.5}}, "whole number"),
        ({"party": ["orc"]}, "Give party as an object"),
        ({"party": {"orc": 40}, "foes": {"wolf": 40}}, "at most 60"),
        ({"party": {"orc": 1}, "foes": {"wolf": 0}}, "one foe"),
        ({"party": {"orc": 1}, "foe": {"wolf": 1}}, "and not foe"),
        ({"party": {"orc": 1}, "game": "chess"}, "no fight for the game"),
    ],
)
def test_a_forecast_says_what_is_wrong(service, fight, message):
    error = forecast(service, **fight)["error"]
    assert error["field"] == "forecast"
    assert message in error["message"]
