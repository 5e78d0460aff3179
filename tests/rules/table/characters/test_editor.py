"""The expected totals are added up by hand from the rules' tables."""

import pytest

from tests.device import RefusedError
from tests.playing import Player
from tests.rules.table.characters.forms import create, edit, level_up, shown, summary, values

SWORD, BOW = {"preset": "long_sword"}, {"preset": "long_bow"}  # 5/10/10, and KÉ 4, CÉ 4.
POINTS = {"name": "Arel", "side": "party", "max_fp": 40, "max_ep": 12}
PAPER = {**POINTS, "ke": 20, "te": 50, "ve": 100, "ce": 15, "weapons": [SWORD]}
PARTS = {
    **POINTS,
    **{"entry": "parts", "level": 3, "weapons": [SWORD, BOW], "armour": "scale", "archer": True},
    **{"strength": 15, "own_speed": 14, "dexterity": 11, "perception": 12},
    **{"base_ke": 9, "base_te": 20, "base_ve": 75, "base_ce": 5},
    **{"hm_ke": 3, "hm_te": 12, "hm_ve": 12, "hm_ce": 9},
    **{"skill_ke": 2, "skill_te": 5, "skill_ve": 4, "skill_ce": 1},
}
BRANN = {"name": "Brann", "side": "party", "full_hp": 20, "armour": "chain_mail"}
BRANN |= {"weapons": [{"weapon": "long_sword", "modifier": 2}], "shield_bonus": 1}


def created(device, **inputs):
    uid = create(device, **inputs)
    return device.character(uid).sheet


def figures(sheet, *names):
    return [getattr(sheet, name) for name in names or ("ke", "te", "ve", "ce")]


def refusal(act, *arguments, **inputs):
    with pytest.raises(RefusedError) as refused:
        act(*arguments, **inputs)
    return refused.value.field


def page_of(device, uid):
    return Player(device.service, device.game, device=device, uid=uid)


def wound(device, uid, **losses):
    device.enrol(device.character(uid).with_condition(**losses), uid)


def test_a_maximum_below_the_points_lost_is_remarked_on(device):
    uid = min(device.enrol_samples().values())
    lost, most = ("fp_lost", "max_fp") if device.game == "magus" else ("hp_lost", "full_hp")
    wound(device, uid, **{lost: 5})

    def first_remark(points):
        inputs = values(device, uid) | {most: points}
        inputs = {name: value for name, value in inputs.items() if value != ""}
        return device.ask("editor", "preview", uid=uid, form="figures", inputs=inputs)["remarks"][0]

    assert "so a maximum of 5 leaves none, and fells them." in first_remark(5)
    assert "leaves none" not in first_remark(6)


def test_totals_with_the_weapon_do_not_count_it_twice(magus):
    armed = {"armed_ke": 25, "armed_te": 60, "armed_ve": 130, "armed_ce": 19, "entry": "armed"}
    gear = {"weapons": [SWORD, BOW], "shield": "small"}
    uid = create(magus, **POINTS, **armed, **gear, with_shield=True)
    assert figures(magus.character(uid).sheet) == [20, 50, 100, 15]
    assert summary(magus, uid) == [
        "Fp 40/40 · Ép 12/12",
        "Long sword (Hosszú kard): KÉ\xa025 · TÉ\xa060 · VÉ\xa0130",
    ]
    assert created(magus, **POINTS, **armed, **gear).ve == 120
    assert figures(edit(magus, uid, entry="armed")) == [20, 50, 100, 15]
    assert refusal(create, magus, **POINTS, **armed) == "weapons"
    assert refusal(create, magus, **POINTS, **armed | {"armed_te": 9}, **gear) == "armed_te"


def test_parts_give_the_totals_with_mgt_as_the_calculator_does(magus, service):
    uid = create(magus, **PARTS)
    sheet = magus.character(uid).sheet
    # The scale's MGT of 2 leaves Gyorsaság 12 and Ügyesség 9.
    bare = [9 + 2 + 2 + 3, 20 + 5 + 2 + 12 + 5, 75 + 2 + 12 + 4, 5 + 2 + 9 + 1 + 10]
    assert figures(sheet) == bare
    assert (sheet.speed, sheet.sfe) == (12, 3)
    known = service.calculator("magus.combat_values").inputs.fields
    inputs = {name: PARTS[name] for name in known if name in PARTS}
    inputs |= {"speed": 14, "weapon": "long_sword"}
    outputs = service.answer({"calculator": "magus.combat_values", "inputs": inputs})["outputs"]
    assert outputs["unarmed_ke"] == bare[0]
    # The sword adds KÉ 5 and TÉ 10, and the skill's KÉ counts only with it.
    assert [outputs["ke"], outputs["te"]] == [bare[0] + 5 + 2, bare[1] + 10]
    assert f"KÉ\xa0{outputs['ke']} · TÉ\xa0{outputs['te']}" in summary(magus, uid)[-1]
    assert figures(edit(magus, uid, armour="", mgt=0), "ve", "speed") == [96, 14]
    assert refusal(create, magus, **PARTS | {"level": ""}) == "level"


def test_too_much_hm_is_said_but_may_be_saved(magus):
    inputs = PARTS | {"hm_te": 19}
    remarks = magus.ask("editor", "preview", form="figures", inputs=inputs)["remarks"]
    assert [any(figure in each for each in remarks[3:]) for figure in ("18", "36")] == [True, True]
    assert created(magus, **inputs).parts.hm_te == 19


def test_saving_an_untouched_form_changes_nothing(magus, adnd):
    own = {"counters": [{"name": "Mp", "most": 9, "now": 0}], "notes": "<b>one</b>\ntwo"}
    create(magus, **PARTS, **own)
    wound(magus, create(magus, **PAPER), fp_lost=40, ep_lost=3)
    brann = create(adnd, **BRANN, **own, entry="parts", level=4)
    for device in (magus, adnd):
        device.enrol_samples()
        records, steps = device.records, len(device.done)
        for uid in device.table.names("party"):
            edit(device, uid)
        assert (device.records, len(device.done)) == (records, steps)
    assert values(adnd, brann)["weapons"][0]["dice"] == "1d8"


def test_a_form_left_open_takes_back_no_wound_and_no_arrow(magus):
    uid = create(magus, **PAPER, counters=[{"name": "Arrows", "most": 20}])
    typed = shown(magus, values(magus, uid) | {"te": 55})
    wound(magus, uid, fp_lost=7)
    page_of(magus, uid).tap("spend:0")
    magus.ask("editor", "save", form="figures", uid=uid, inputs=typed, changed=["te"])
    saved = magus.character(uid)
    [arrows] = saved.sheet.counters
    assert (saved.sheet.te, saved.fp, arrows.most, saved.left_of(arrows)) == (55, 33, 20, 19)


def test_counters_and_notes_have_limits(magus):
    assert created(magus, **PAPER, counters=[{"name": " "}]).counters == ()
    assert refusal(create, magus, **PAPER, counters=[{"most": 3}]) == "counters.0.name"
    assert refusal(create, magus, **PAPER, notes="x" * 4001) == "notes"
    assert created(magus, **PAPER, notes="x" * 4000).notes == "x" * 4000


def test_a_level_adds_its_hm_within_the_caps(magus):
    uid = create(magus, **PAPER, level=3)
    wound(magus, uid, fp_lost=5)
    assert refusal(level_up, magus, uid, hm_ke=5) == "hm_ke"
    assert refusal(level_up, magus, uid, hm_te=7) == "hm_te"
    assert refusal(level_up, magus, uid, hm_te=6, hm_ve=6, hm_ce=1) == "hm"
    assert refusal(level_up, magus, uid, hm_te=5, hm_ve=5, caster=True) == "hm"
    after = level_up(magus, uid, hm_ke=1, hm_te=6, hm_ve=5, more_fp=8)
    assert figures(after, "ke", "te", "ve", "max_fp", "level") == [21, 56, 105, 48, 4]
    assert magus.character(uid).fp == 43


@pytest.mark.parametrize(("gain", "ce"), [(3, 27 + 3), (2, 27 + 2 - 10)])
def test_the_archers_bonus_needs_its_hm_at_every_level(magus, gain, ce):
    uid = create(magus, **PARTS)
    after = level_up(magus, uid, hm_ce=gain, hm_te=4)
    assert after.ce == ce
    assert edit(magus, uid) == after


def test_class_and_level_give_the_thac0(adnd):
    uid = create(adnd, **BRANN, entry="parts", character_class="priest", level=3)
    sheet = adnd.character(uid).sheet
    assert figures(sheet, "thac0", "ac", "warrior", "full_hp") == [20, 4, False, 20]
    after = level_up(adnd, uid, more_hp=5, character_class="priest")
    assert figures(after, "level", "thac0", "full_hp") == [4, 18, 25]
    assert refusal(create, adnd, **BRANN, entry="parts", level=99) == "level"


def test_a_thac0_with_the_weapon_does_not_count_it_twice(adnd):
    uid = create(adnd, **BRANN, entry="armed", armed_thac0=15, level=4)
    assert adnd.character(uid).sheet.thac0 == 17
    assert summary(adnd, uid)[-1] == "Long sword: THAC0\xa015"
    after = level_up(adnd, uid, character_class="none", thac0=16)
    assert figures(after, "level", "thac0") == [5, 16]
