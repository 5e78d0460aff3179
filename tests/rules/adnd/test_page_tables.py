import pytest

from rules.adnd.page_tables import PAGE_TABLES
from rules.adnd.tables import Rules
from rules.game_rules import overridden


@pytest.fixture
def rows(service):
    def read(name, language="en", changes=None):
        wording = service.wording(language)
        sheet = PAGE_TABLES[name](overridden(Rules(), changes or {}))
        return ["|".join(wording.text("" if c is None else c) for c in row) for row in sheet.rows]

    return read


@pytest.mark.parametrize(
    ("name", "count", "row"),
    [
        ("movement", 5, "Half-move charge|× 7.5|45|67|90"),
        ("actions", 12, "Shooting, throwing|yes|half rate|"),
        ("actions", 12, "Charge (roham)||yes|yes"),
        ("thac0", 20, "7|14|16|17|18"),
        ("range", 3, "Long|−5"),
        ("cover", 4, "75%|−7|−3"),
        ("attack_modifiers", 9, "Target asleep or held|automatic hit"),
        ("melee_weapons", 30, "Halberd|9|1d10|2d6|P/S|yes"),
        ("ranged_weapons", 19, "Heavy crossbow|10|1d4+1|1d6+1|1/2|80|160|240|P"),
        ("ranged_weapons", 19, "Long bow (sheaf arrow)|8|1d8|1d8|2|50|100|170*|P"),
        ("armour", 13, "Chain mail|5"),
    ],
)
def test_rows(rows, name, count, row):
    assert row in rows(name)
    assert len(rows(name)) == count


def test_hungarian_dice_are_written_with_k(rows):
    assert "Alabárd|9|1k10|2k6|P/S|igen" in rows("melee_weapons", "hu")


def test_a_thrown_weapon_changes_in_both_tables_at_once(rows):
    changes = {"weapons": {"dagger": {"speed": 1}}}
    assert "Dagger|1|1d4|1d3|P|" in rows("melee_weapons", changes=changes)
    assert "Dagger|1|1d4|1d3|2|10|20|30|P" in rows("ranged_weapons", changes=changes)
