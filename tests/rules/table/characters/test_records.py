"""Stored characters: released, damaged, foreign and cloned ones."""

import json

import pytest

from rules.service import Service
from tests.device import Device, RefusedError
from tests.playing import Player
from tests.rules.table.characters.forms import edit, fixture, released, summary, take_over, values

# By game: the wounds of a fighter of format 1, and the same of today's.
WOUNDS = {
    "magus": (
        lambda old: (old["fp"], old["ep"], len(old["maimings"]), old["dead"]),
        lambda new: (new.fp, new.ep, len(new.condition.maimings), new.condition.dead),
    ),
    "adnd": (lambda old: old["full_hp"] - old["wounds"], lambda new: new.hp),
}


def assert_same_figures(record, old, *, but=()):
    """Every plain figure that kept its name kept its value. Dice are now stored with a k."""
    shared = [name for name in old if hasattr(record, name) and name not in ("id", *but)]
    plain = [name for name in shared if isinstance(old[name], str | int | float)]
    assert len(plain) >= 6
    for name in plain:
        found = getattr(record, name)
        if "dice" in name:
            assert found.replace("d", "k") == old[name].replace("d", "k")
        elif not (name == "attacks" and (found, old[name]) == (None, 1)):
            assert found == old[name], name


def assert_same_sheet(sheet, old):
    assert_same_figures(sheet, old)
    for weapon, old_weapon in zip(sheet.weapons, old["weapons"], strict=True):
        assert_same_figures(weapon, old_weapon, but=["ke"])
        if "ke" in old_weapon:  # Format 1 had the skill's KÉ in each weapon's.
            assert weapon.ke + sheet.skill_ke == old_weapon["ke"]
    if "dex_bonus" in old:
        assert sheet.dex_adjustment == -old["dex_bonus"]


def test_version_1_opens_whole(device):
    records, (was, now) = fixture(f"characters-{device.game}-1"), WOUNDS[device.game]
    assert len(released(device)) == 3
    for record in records:
        old, new = record["fighter"], device.character(record["uid"])
        assert_same_sheet(new.sheet, old)
        assert (now(new), new.sheet.notes) == (was(old), record["notes"])
        counters = [(each.name, each.most, new.left_of(each)) for each in new.sheet.counters]
        assert counters == [(c["name"], c["most"], c["value"]) for c in old["counters"]]
        assert values(device, record["uid"])["name"] == old["name"]


@pytest.mark.parametrize(
    "change",
    [
        {"version": 2},
        {"version": "1"},
        {"game": "another"},
        {"uid": "a:b"},
        {"uid": 7},
        {"notes": ["a"]},
        {"notes": "x" * 4001},
        {"parts": {"unknown": 1}},
        {"fighter": None},
        {"fighter": {"side": "both"}},
        {"fighter": {"weapons": [{"dice": "much"}]}},
        {"fighter": {"weapons": [{"dice": ""}]}},
    ],
    ids=lambda change: str(change)[:40],
)
def test_a_damaged_or_newer_record_of_format_1_is_set_aside_alone(device, change):
    first, good, _ = fixture(f"characters-{device.game}-1")
    bad = first | change
    if isinstance(change.get("fighter"), dict):
        bad["fighter"] = first["fighter"] | change["fighter"]
    take_over(device, [bad, good])
    kept = [text for key, text in device.records.items() if key.startswith("unreadable:")]
    assert kept == [json.dumps(bad)]
    assert [key for key in device.records if key.startswith("sheet:")] == [f"sheet:{good['uid']}"]


@pytest.mark.parametrize(
    "change",
    [
        {"notes": ["a"]},
        {"notes": "x" * 4001},
        {"unknown": 1},
        {"side": "both"},
        {"weapons": [{"dice": "much"}]},
        {"weapons": [{"dice": ""}]},
    ],
    ids=lambda change: str(change)[:40],
)
def test_a_damaged_sheet_is_refused_alone(device, change):
    bad, good, *_ = device.enrol_samples().values()
    device.records[f"sheet:{bad}"] = device.records[f"sheet:{bad}"] | change
    with pytest.raises(RefusedError, match="damaged"):
        values(device, bad)
    answer = device.ask("list", "show", uids=[bad, good])
    assert ([*answer["summaries"]], answer["damaged"]) == ([good], [f"sheet:{bad}"])


@pytest.mark.parametrize("record", [None, [], "text", {}])
def test_what_is_no_sheet_is_refused(device, record):
    device.records["sheet:a"] = record
    with pytest.raises(RefusedError, match="damaged"):
        values(device, "a")


def test_a_character_opens_on_a_site_that_lacks_its_rows(device):
    """As one would that was made under other house tables."""
    record = fixture(f"characters-{device.game}-1")[0]
    text = json.dumps(record | {"uid": "stranger"}).replace('"long_sword"', '"moon_blade"')
    for row in ("scale", "chain_mail", "small", "human"):
        text = text.replace(f'"{row}"', '"lost"')
    take_over(device, [record, json.loads(text)])
    assert summary(device, "stranger")
    kept, usual = edit(device, "stranger"), edit(device, record["uid"])
    assert kept.weapons[0].name == "Moon blade"
    for after, before in ((kept, usual), (kept.weapons[0], usual.weapons[0])):
        numbers = {name: value for name, value in vars(before).items() if type(value) is int}
        assert vars(after).items() >= numbers.items()


def test_house_tables_change_no_stored_figure_until_their_offer_is_taken(service):
    tables = {"magus": {"numbers": {"attribute_threshold": 11}}}
    house = Device(Service(service.setup._replace(tables=tables)), "magus")
    uid, te = released(house)[0], fixture("characters-magus-1")[0]["fighter"]["te"]
    assert house.character(uid).sheet.te == te
    page = Player(house.service, "magus", device=house, uid=uid)
    page.tap(f"take_table_figures:{uid}")
    # Erő and Gyorsaság are above the threshold, and Ügyesség in armour is not.
    assert page.fighter.sheet.te == edit(house, uid).te == te - 2


def test_a_clone_is_unhurt_and_has_a_name_and_a_uid_of_its_own(device):
    uid = released(device)[0]
    model = device.character(uid)
    device.ask("list", "clone", uid=uid)
    twin = device.character(device.ask("list", "clone", uid=uid)["uid"])
    assert (twin.name, twin.sheet.notes) == (f"{model.name} 3", model.sheet.notes)
    assert twin.character != uid
    assert (model.healed() == model, twin.healed() == twin) == (False, True)


def test_a_released_roster_becomes_characters_whole(device):
    fight, (was, now) = fixture(f"fight-{device.game}-1"), WOUNDS[device.game]
    everyone = fight["state"]["fighters"] + fight["state"]["reserve"]
    take_over(device, fight=fight)
    uids = {name: u for side in ("party", "foe") for u, name in device.table.names(side).items()}
    assert len(uids) == len(everyone) > 4
    for old in everyone:
        new = device.character(uids[old["name"]])
        assert_same_sheet(new.sheet, old)
        assert now(new) == (was(old) if old["side"] == "party" else now(new.healed()))


def test_a_damaged_roster_is_set_aside(device):
    fight = fixture(f"fight-{device.game}-1")
    take_over(device, fight=fight | {"state": fight["state"] | {"fighters": 3}})
    assert [key.partition(":")[0] for key in device.records] == ["unreadable"]
