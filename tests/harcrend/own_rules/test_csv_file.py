import pytest

from rules.adnd.equipment import Weapon
from rules.service.games import find_game

FILE = "tables/adnd.weapons.csv"
HEADINGS = "Fegyver;Gyorsaság;Típus;Sebzés K/K;Sebzés N;TGY;Rövid;Közepes;Hosszú;Szálfegyver"
ROW = "Ősi szigony;6;P;1k6+1;2k6;0,5;10;20;30;IGAZ"
SHEET = f"{HEADINGS}\r\n{ROW}\r\nTőr;3;;;;;;;;HAMIS\r\n"
IN_ENGLISH = (
    "Polearm,Name,Speed,Type,Damage S/M,Damage L,RoF,Short,Medium,Long,Note\n"
    'TRUE,Ősi szigony,6.0,p,1d6+1,2d6,1/2,10,20,30,"Barbed,\nand old"\n,dagger,3\n'
)
BY_ID = (
    "id,name,speed,damage_type,damage_small_medium,damage_large,rate_of_fire,short,medium,long,"
    'polearm\nosi_szigony,Ősi szigony,6,P,1d6+1,2d6,"0,5",10,20,30,1\ndagger,Tőr,3\n'
)

SAVED = {
    "Windows-1250": SHEET.encode("cp1250"),
    "UTF-8 with a BOM": SHEET.encode("utf-8-sig"),
    "Unicode text": SHEET.replace(";", "\t").encode("utf-16"),
    "a title, empty rows and columns": "Fegyvereink;;\n;;\n;" + SHEET.replace("\r\n", ";;\n\n;"),
    "columns of the author's own": f"#;Súly;{HEADINGS}\n1;2 kg;{ROW}\n2;;Tőr;3\n# Kés;;Kés;x",
    "a note of two lines": f'{HEADINGS};Megjegyzés\n{ROW};"Régi,\n{";" * 12}" \nTőr;3',
    "a hint for Excel": f"sep=;\n{SHEET}",
    "repeated headings": f"{SHEET}{HEADINGS}\n",
    "spaces and capitals": SHEET.replace(HEADINGS, HEADINGS.upper()).replace(";", " ;\xa0"),
    "a number with an exponent": SHEET.replace("0,5", "5,0E-01"),
    "English labels": IN_ENGLISH,
    "ids": BY_ID,
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_sheet_reads_the_same_however_it_is_saved(house, content):
    service = house.service({FILE: content})
    weapons = service.rules("adnd").weapons
    assert weapons["osi_szigony"] == Weapon(6, "P", "1d6+1", "2d6", 0.5, 10, 20, 30, polearm=True)
    assert weapons["dagger"] == Weapon(3, "P", "1d4", "1d3", 2, 10, 20, 30)
    assert service.wording("en").say("adnd.weapons.osi_szigony") == "Ősi szigony"
    assert service.wording("en").say("adnd.weapons.dagger") == "Dagger"


def test_numbers_names_by_language_and_the_pages_own_marks(house):
    files = {
        "tables/magus.számok.csv": "Név;Érték\noverstrike_margin;40",
        "tables/magus/Vértek.csv": "Vért;Név (en);SFÉ;MGT\nSárkánybőr;Dragonhide;5*;—",
        "tables/magus-situations.tsv": "Helyzet\tKÉ\tVÉ\nRoham\t+2\t−25",
    }
    service = house.service(files)
    rules = service.rules("magus")
    assert rules.numbers.overstrike_margin == 40
    assert (rules.armour["sarkanybor"].sfe, rules.armour["sarkanybor"].mgt) == (5, 0)
    assert (rules.situations["charge"].ke, rules.situations["charge"].ve) == (2, -25)
    names = [service.wording(each).say("magus.armour.sarkanybor") for each in ("hu", "en")]
    assert names == ["Sárkánybőr", "Dragonhide"]


@pytest.mark.parametrize(
    ("text", "line", "expected"),
    [
        ("Fegyver;Gyorsság;TGY\nTőr;1;1", 1, "no column 'Gyorsság'. Did you mean 'Gyorsaság'?"),
        ("Tőr;3", 1, "needs a first row of headings"),
        ("Gyorsaság;TGY\n3;1", 1, "No column names the rows"),
        ("Fegyver;TGY\n\nTőr;01.febr", 3, "turns 1/2 into a date"),
        ("Fegyver,TGY\nTőr,0,5", 2, "column 3, which has no heading"),
        ("Fegyver;TGY\n;2", 2, "This row has no name"),
        ("Fegyver;Hosszú\nTőr;1.000", 2, "Tőr, Hosszú: It is '1.000'"),
        ("Fegyver;TGY;RoF\nTőr;1;2", 2, "gives another value"),
        ('Fegyver;TGY;Megjegyzés\nTőr;1;"régi\nKés;1;új\n', 2, "never closed"),
        ('Fegyver;TGY;Megjegyzés\nTőr;1;"régi\nKés;1;"új"\n', 2, "never closed"),
        ('Fegyver;Megjegyzés;TGY\nTőr;";1\nKés;";2\n', 2, "never closed"),
        ("Fegyver;TGY\n#REF!;2", 2, "a formula has failed"),
    ],
)
def test_a_mistake_names_its_line_and_fix(house, text, line, expected):
    [error] = house.errors({FILE: text})
    assert error.startswith(f"{FILE}:{line}: error: ")
    assert expected in error


def test_a_row_of_the_page_that_is_one_of_the_numbers_changes_that_number(house):
    sheet = "Helyzet;Támadódobás;Biztos találat\nRoham;+3;HAMIS\nKödben;−1;HAMIS"
    rules = house.service({"tables/adnd.attack_modifiers.csv": sheet}).rules("adnd")
    assert rules.numbers.charge_bonus == 3
    assert list(rules.attack_modifiers)[-2:] == ["sleeping_or_held", "kodben"]


def test_a_row_is_skipped_by_a_name_in_any_column(house):
    sheet = "SFÉ;Vért;Név (en);MGT\n5;#Titok;;1\n6;Rejtett;# Hidden;1\n7;Új;;1"
    armour = house.service({"tables/magus.armour.csv": sheet}).rules("magus").armour
    assert [name for name in armour if name not in find_game("magus").rules().armour] == ["uj"]


def test_a_real_column_is_skipped_by_its_hash_too(house):
    service = house.service({FILE: "Fegyver;#Gyorsaság;TGY\nTőr;9;3"})
    dagger = service.rules("adnd").weapons["dagger"]
    assert (dagger.speed, dagger.rate_of_fire) == (2, 3)


def test_a_column_that_is_left_out_gets_a_warning(house):
    [warning] = house.warnings({FILE: "Fegyver;Súly;# Ár;TGY\nTőr;1;2;3"})
    assert warning.startswith(f"{FILE}:1: warning: Left out: There is no column 'Súly'.")


def test_the_file_is_named_for_its_table(house):
    [error] = house.errors({"tables/adnd.wepons.csv": SHEET})
    assert "Did you mean 'weapons'?" in error


def test_names_that_the_first_release_showed_still_find_their_rows(house):
    files = {
        "tables/magus.ranged_weapons.csv": "Fegyver;Lőtáv (láb)\nKönnyű nyílpuska;41",
        "tables/magus.room.csv": "Helyzet;Támadók\nNyílt terepen;5",
        "tables/magus.te_parts.csv": "Összetevő;Legfeljebb\nErő a küszöb felett;13",
        "tables/magus.ve_parts.csv": "Összetevő;Legfeljebb\nÜgyesség 10 feletti része;14",
    }
    rules = house.service(files).rules("magus")
    assert rules.ranged_weapons["light_crossbow"].range == 41
    assert rules.room["open"].attackers == 5
    assert (rules.te_parts["strength"].high, rules.ve_parts["dexterity"].high) == (13, 14)


@pytest.mark.parametrize("last", ["Összesen:;8;1k6", "TOTAL;8;", "Grand total;;"])
def test_a_row_of_totals_is_no_row_of_an_own_game(house, last):
    files = {
        "site.toml": "[games.cave]\ntitle = 'Cave'",
        "tables/cave.foes.csv": f"Név;HP;Damage\nRat;2;1k4\nGhoul;6;1k8\n{last}",
    }
    [error] = house.errors(files)
    assert error.startswith("tables/cave.foes.csv:4: error: This looks like a row of totals.")


def test_a_row_that_is_only_called_total_stays(house):
    service = house.service({"tables/adnd.cover.csv": "id;cover;concealment\ntotal;-12;-6"})
    assert service.rules("adnd").cover["total"].cover == -12
