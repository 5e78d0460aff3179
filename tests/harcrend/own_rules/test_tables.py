from itertools import product
from pathlib import Path

import pytest

from harcrend import limits
from harcrend.own_tables.names import Vocabulary
from harcrend.own_tables.schema import tables_of
from rules.magus.equipment import MeleeWeapon
from rules.magus.tables import Situation
from rules.service.games import bundled_games, find_game

VERSION_1 = (Path(__file__).parents[2] / "fixtures/formats/tables-1.toml").read_bytes()
MAGUS, ADND = "tables/magus.toml", "tables/adnd.toml"
SWORD = 'size = 3, damage = "1k6", ke = 1, te = 2, ve = 3'
KATANA = 'speed = 4, damage_type = "S", damage_small_medium = "1d10", damage_large = "1d12"'


def test_the_calculation_follows_a_file_of_version_1(house):
    service = house.service({MAGUS: VERSION_1})
    inputs = {"ce": 100, "distance": 40, "behaviour": "erratic"}
    outputs = service.answer({"calculator": "magus.aiming", "inputs": inputs})["outputs"]
    assert outputs["target_ve"] == 30 + 40 + 45
    # 100 + 55 is 40 above 115, so 55 to 100 overstrike.
    assert outputs["overstrike_chance"] == pytest.approx(0.46)
    rules = service.rules("magus")
    assert rules.situations["charge"] == Situation(0, 25, -20, -20)
    assert rules.situations["dim"] == Situation("forfeit", -15, -15, -35)
    assert rules.melee_weapons["moonblade"] == MeleeWeapon(3, "2k6+2", -2, 16, 12, cutting=True)
    names = [service.wording(each).say("magus.melee_weapons.moonblade") for each in ("hu", "en")]
    assert names == ["Holdpenge", "Moonblade"]


def test_the_fight_offers_an_added_weapon(house):
    rules = house.service({ADND: f"weapons.Katana = {{ {KATANA} }}"}).rules("adnd")
    pickers = [
        field
        for form in find_game("adnd").table().forms.values()
        for holder in (form, *(getattr(each, "inputs", form) for each in form.fields.values()))
        for field in holder.fields.values()
        if field.control == "preset"
    ]
    assert any("1d10" in picker.fills("katana", rules).values() for picker in pickers)


def test_tables_rows_cells_and_words_may_be_named_as_the_pages_name_them(house):
    text = """
    ["Harci helyzetek"]
    "Kábultan" = { "KÉ" = "elveszíti", "te" = "No attack" }
    ["közelharci fegyverek"."HOSSZU KARD"]
    Damage = "2D6 + 1"
    [ranged_weapons."Hajítócsillag"]
    Fajta = "Dobófegyver"
    damage = "k3"
    ke = 1
    ce = 2
    "Lőtáv" = 15
    """
    rules = house.service({MAGUS: text}).rules("magus")
    assert rules.situations["dazed"] == Situation("forfeit", "forbidden", -10, -30)
    assert rules.melee_weapons["long_sword"].damage == "2k6+1"
    star = rules.ranged_weapons["hajitocsillag"]
    assert (star.kind, star.range) == ("thrown", 15)


def test_a_number_may_be_named_by_its_label_in_either_language(house):
    text = '[numbers]\n"túlütés" = 40\n"Dying (rounds)" = 4\n"FUTAS" = 2'
    numbers = house.service({MAGUS: text}).rules("magus").numbers
    assert (numbers.overstrike_margin, numbers.dying_rounds, numbers.run_factor) == (40, 4, 2)


@pytest.mark.parametrize("game", bundled_games())
def test_every_number_has_a_label_that_finds_it_without_its_brackets(service, game):
    catalogues = [service.wording(each) for each in ("hu", "en")]
    numbers = tables_of(find_game(game), Vocabulary(catalogues))["numbers"].rows
    for number, wording in product(numbers.ids, catalogues):
        label = wording.say(f"site.number.{game}.{number}")
        assert numbers.find(label.partition(" (")[0]) == number


def test_a_cell_may_name_a_row_that_a_later_file_adds(house):
    files = {
        "tables/magus.a.toml": 'ranged_weapons.sling.kind = "Lassú parittya"',
        "tables/magus.b.toml": 'reload_times."Lassú parittya".segments = 7',
    }
    rules = house.service(files).rules("magus")
    assert rules.reload_times[rules.ranged_weapons["sling"].kind].segments == 7


def test_an_empty_name_leaves_a_row_its_own(house):
    text = f"[melee_weapons]\nknife.name = ''\nFang = {{ name = ' ', {SWORD} }}"
    say = house.service({MAGUS: text}).wording("en").say
    assert say("magus.melee_weapons.knife") == "Knife (Kés)"
    assert say("magus.melee_weapons.fang") == "Fang"


def test_a_changed_figure_is_no_longer_marked_as_unconfirmed(house):
    rules = house.service({MAGUS: "melee_weapons.bare_hands = { te = 4, ve = 0 }"}).rules("magus")
    assert rules.melee_weapons["bare_hands"].unconfirmed == "damage ke ve"


@pytest.mark.parametrize(
    ("file", "text", "line", "expected"),
    [
        (MAGUS, "[numbers]\n\noverstrike_margn = 4", 3, "Did you mean 'overstrike_margin'?"),
        (MAGUS, '[numbers]\n"túlütés (VÉ)" = 4', 2, "Did you mean 'Túlütés'?"),
        (MAGUS, '[numbers]\n"szorzója" = 4', 2, "'Futás (a Gyorsaság szorzója)'"),
        (MAGUS, "overstrike_margin = 4", 1, "Put it under the heading [numbers]"),
        (MAGUS, "[magus.numbers]\nrun_factor = 4", 1, "Leave out 'magus.'"),
        (MAGUS, "[rulings]\nreroll = 'once'", 1, "site.toml"),
        (MAGUS, "\n[melee_wepons]\nknife.te = 1", 2, "Did you mean 'melee_weapons'?"),
        (MAGUS, "[[armour]]\nsfe = 1", 1, "single brackets"),
        (MAGUS, "[numbers]\nriding_ve_divisor = 0", 2, "whole number from 1 to 100"),
        (MAGUS, "[numbers]\nrun_factor = 2.5", 2, "It is '2.5'. Write a whole number"),
        (MAGUS, "[numbers]\nrun_factor = true", 2, "Write a whole number"),
        (MAGUS, "[numbers]\nrun_factor = nan", 2, "Write a whole number"),
        (MAGUS, "[numbers]\nrun_factor = 2,5", 2, "not valid TOML"),
        (MAGUS, "[armour.leather]\nsfe = 1\nmtg = 2", 3, "Did you mean 'mgt'?"),
        (MAGUS, "[armour.leather]\nSFÉ = 2", 2, "so does a key with an accent"),
        (MAGUS, "[armour]\nleather = 2", 2, "Say which cell this is"),
        (MAGUS, "[melee_weapons]\nknife.damage = '2k'", 2, "2k6"),
        (MAGUS, "[melee_weapons]\nknife.damage = '1k1'", 2, "knife, damage: "),
        (MAGUS, "[melee_weapons]\nknife.size = 6", 2, "from 1 to 5"),
        (MAGUS, "[melee_weapons]\nknife.cutting = 'talán'", 2, "IGAZ or HAMIS"),
        (MAGUS, "[melee_weapons]\nlong_swrod.te = 9", 2, "Or did you mean 'long_sword'?"),
        (MAGUS, f"[melee_weapons]\nsling = {{ {SWORD} }}", 2, "in both melee_weapons and ranged"),
        (MAGUS, "[ranged_weapons]\nsling.kind = 'throwm'", 2, "Did you mean 'thrown'?"),
        (MAGUS, "[reload_times]\nbow.segments = 'sling'", 2, "in a circle: bow, sling"),
        (MAGUS, "[situations]\ncharge.ke = 'forbidden'", 2, "or one of first, forfeit"),
        (MAGUS, "[maiming]\nleg.severed = 3", 2, "paralysed is 4, severed is 3"),
        (MAGUS, "[weather]\nhail.ve = 3", 2, "takes no new rows"),
        (MAGUS, "[size_categories]\nfist.size = 2", 2, "cannot be changed"),
        (MAGUS, "[called_shots]\nnone.ve = 2", 2, "Give the row another name"),
        (MAGUS, "[armour]\nleather.sfe = 2\n'Leather'.sfe = 3", 3, ".toml:2 gives another value"),
        (MAGUS, "[armour]\nleather.name = ['a']", 2, "name: Write text in quotes"),
        (MAGUS, "[armour]\nleather.name.eng = 'Hide'", 2, "Choose from: en, hu"),
        (MAGUS, "version = 2", 1, "update Harcrend"),
        (ADND, "[numbers]\nattack_die = 12", 2, "at most attack_die (12)"),
        (ADND, "[weapons]\ndagger.medium = 5", 2, "short is 10, medium is 5"),
        (ADND, "[weapons]\nsickle.short = 5", 2, "also needs rate_of_fire, medium, long"),
        (ADND, f"[ranged_weapons]\nBola = {{ {KATANA} }}", 2, "also needs rate_of_fire, short"),
        (ADND, "[weapons]\nclub.damage_large = '1d8-1d4'", 2, "but not a die"),
        (MAGUS, "[shields]\nsmall.ve = -1", 2, "from 0 to 500"),
        (ADND, "[weapons]\nclub.damage_type = 'X'", 2, "Write S, P or B"),
        (ADND, "[thac0]\nepic.warrior = 0", 2, "named by a number"),
    ],
)
def test_a_mistake_names_its_file_line_and_fix(house, file, text, line, expected):
    [error] = house.errors({file: text})
    assert error.startswith(f"{file}:{line}: error: ")
    assert expected in error


def test_all_mistakes_are_reported_at_once(house):
    files = {MAGUS: "numbers.run_factor = -1\nroom.wall = 0", ADND: "[", "tables/maugs.toml": ""}
    places = [error.partition(": ")[0] for error in house.errors(files)]
    assert places == [ADND, f"{MAGUS}:1", f"{MAGUS}:2", "tables/maugs.toml"]


def test_a_new_row_that_looks_like_a_slip_gets_a_warning(house):
    assert house.warnings({MAGUS: "behaviour.erattic = 40\nbehaviour.erratc = 40"})[-1] == (
        f"{MAGUS}:2: warning: 'erratc' is added as a new row. Did you mean 'erratic'?"
    )


def test_names_stay_text(house):
    name = '<b>Ork</b> & "Tsa" {x} *y*'
    files = {
        MAGUS: f"melee_weapons.'{name}' = {{ {SWORD} }}",
        "pages/index.md": "# Ház\n\n::table magus.melee_weapons",
    }
    house.folder.build(files)
    assert "&lt;b&gt;Ork&lt;/b&gt; &amp; " in house.folder.body()
    assert "{x} *y*</th>" in house.folder.body()


def test_limits(house):
    rows = "".join(f"room.r{number} = 1\n" for number in range(limits.TABLE_ROWS))
    assert "r499" in house.service({MAGUS: rows}).rules("magus").room
    [error] = house.errors({MAGUS: rows + "room.last = 1"})
    assert f"at most {limits.TABLE_ROWS} rows" in error
    assert "over the limit of 256 KB" in house.errors({MAGUS: "#" * 300_000})[0]
    many = {f"tables/magus.{number}.toml": "" for number in range(limits.HOUSE_FILES + 1)}
    assert "at most 100 files" in house.errors(many)[0]
