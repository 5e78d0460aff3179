"""A character's form and level-up lose nothing, and say what they do."""

from dataclasses import replace

import pytest

from rules.errors import InputError
from rules.magus.editor import EDITOR, from_tables
from rules.magus.tables import RULES
from rules.magus.upgrade import upgraded

# The long sword gives KÉ 5, TÉ 10 and VÉ 10, the dagger 6, 10 and 4, and the small shield VÉ 20.
GEAR = {"max_fp": 30, "max_ep": 10, "weapons": [{"preset": "long_sword"}], "shield": "small"}
ARMED = {"entry": "armed", "armed_ke": 25, "armed_te": 60, "armed_ve": 120, "with_shield": True}
PARTS = {
    **{"entry": "parts", "level": 2, "strength": 10, "own_speed": 14, "dexterity": 10},
    **{"perception": 10, "base_ke": 9, "base_te": 20, "base_ve": 75, "base_ce": 5},
    **{"hm_ce": 6, "archer": True, "skill_ke": 2},
}


def made(values):
    return EDITOR.edited(None, GEAR | values, RULES)


def saved(sheet, **changes):
    """As the page sends the form: a hidden box is null."""
    values = {**EDITOR.values(sheet, RULES), **changes}
    for name, field in EDITOR.form.fields.items():
        if values["entry"] not in field.shown_when.get("entry", [values["entry"]]):
            values[name] = None
    return EDITOR.edited(sheet, values, RULES)


def bare(sheet):
    return sheet.ke, sheet.te, sheet.ve, sheet.ce


@pytest.fixture
def said(service):
    return lambda lines: " ".join(map(service.wording("en").text, lines))


def test_the_form_reopens_as_it_was_filled_in():
    sheet = made(ARMED)
    assert bare(sheet) == (20, 50, 90, 0)
    assert EDITOR.values(sheet, RULES).items() >= ARMED.items()
    assert saved(sheet, with_shield=True) == sheet


@pytest.mark.parametrize("first", [ARMED, {"entry": "bare", "ke": 20, "te": 50, "ve": 90}])
def test_another_weapon_or_shield_leaves_the_values_without_it(first):
    changes = {"weapons": [{"preset": "dagger"}], "shield": "large", "shield_ve": 50}
    assert bare(saved(made(first), entry="armed", with_shield=True, **changes)) == (20, 50, 90, 0)


def test_a_total_that_is_typed_anew_is_that_with_the_new_weapon():
    sheet = saved(made(ARMED), weapons=[{"preset": "dagger"}], armed_ve=120 + 1)
    assert bare(sheet) == (20, 50, 121 - 4 - 20, 0)
    assert saved(made(ARMED), with_shield=False).ve == 120 - 10


def test_the_parts_outlast_another_entry():
    sheet = made(PARTS)
    assert bare(sheet) == (9 + 4, 20 + 4, 75 + 4, 5 + 6 + 10)
    on_paper = saved(sheet, entry="bare")
    assert on_paper.ke == 9 + 4 + 2
    assert saved(on_paper, entry="parts") == sheet
    armoured = saved(saved(on_paper, armour="breastplate"), entry="parts")
    assert (armoured.speed, armoured.te) == (14 - 3, 20 + 1)


def test_armour_on_a_paper_character_is_remarked_on(said):
    assert "MGT" not in said(EDITOR.remarks(made(ARMED), RULES))
    plated = saved(made(ARMED), armour="full_plate")
    assert "(5) is not taken off" in said(EDITOR.remarks(plated, RULES))
    assert "MGT" not in said(EDITOR.remarks(made(PARTS | {"armour": "full_plate"}), RULES))


def test_the_tables_give_new_figures_only_to_what_came_from_them():
    weapons = [{"preset": "long_sword", "name": "Dawn"}, {"name": "Club", "dice": "1k6"}]
    sheet = made(PARTS | {"weapons": weapons, "armour": "leather"})
    assert from_tables(sheet, RULES) == sheet
    sword, leather = RULES.melee_weapons["long_sword"], RULES.armour["leather"]
    house = RULES._replace(
        melee_weapons={**RULES.melee_weapons, "long_sword": sword._replace(te=12)},
        armour={"leather": leather._replace(sfe=2, mgt=1)},
    )
    new = from_tables(sheet, house)
    assert new.weapons == (replace(sheet.weapons[0], value=12), sheet.weapons[1])
    assert (new.sfe, new.speed, new.ve) == (2, 13, 75 + 3)


def test_a_level_shows_its_limits_before_they_are_broken(said):
    sheet = made(PARTS)
    opening = said(EDITOR.level_remarks(sheet, EDITOR.level_values(sheet, RULES), RULES))
    assert all(text in opening for text in ("0 of this level’s 12", "KÉ 4", "TÉ 6", "is lost"))
    typed = said(EDITOR.level_remarks(sheet, {"hm_ce": 3, "hm_te": 7, "caster": True}, RULES))
    assert all(text in typed for text in ("10 of this level’s 9", "stays"))
    assert "level’s 12" in said(EDITOR.level_remarks(sheet, {"hm_ce": "x"}, RULES))
    with pytest.raises(InputError):
        EDITOR.levelled(sheet, {"hm_te": 7}, RULES)


@pytest.mark.parametrize(("hm", "ce"), [(3, 5 + 9 + 10), (2, 5 + 8)])
def test_the_archers_bonus_needs_its_hm_at_every_level(hm, ce):
    assert EDITOR.levelled(made(PARTS), {"hm_ce": hm}, RULES).ce == ce


def test_a_fighter_of_format_1_is_split_into_its_three_parts():
    old = {
        **{"name": "A", "side": "party", "max_fp": 30, "fp": 21, "max_ep": 10, "ep": 10},
        "weapons": [{"preset": "halberd", "ke": 12}, {"kind": "bow", "ke": 2, "loaded_at": 3}],
        **{"wielded": 1, "plan": "spell", "now": {"roll": 7, "rank": [1, -27, 0]}},
    }
    parts = {"level": 3, "makeup": {"skill_ke": 2}}
    new = upgraded(old, parts, {"situations": ["dim"], "wounded": True}, RULES)
    halberd, bow = new.sheet.weapons
    assert (halberd.ke, halberd.two_handed, new.sheet.skill_ke, new.sheet.level) == (10, True, 2, 3)
    condition = new.condition
    assert (condition.fp_lost, condition.wielded, condition.loaded_at) == (9, bow.id, {bow.id: 3})
    assert (condition.situations, condition.last_next_round) == (("dim",), True)
    assert (new.round.roll, new.with_new_round().round.plan) == (7, "spell")
