"""The site's tables change after a character was entered."""

import pytest

from rules.service import Service
from tests.playing import Player

_TABLES = {
    "magus": {"melee_weapons": {"long_sword": {"damage": "3k6"}}},
    "adnd": {"weapons": {"long_sword": {"damage_small_medium": "3k6"}}},
}


@pytest.fixture
def swordsman(service, device):
    uids = device.enrol_samples()
    device.service = Service(service.setup._replace(tables={device.game: _TABLES[device.game]}))
    return Player(
        device.service, device.game, device=device, uid=uids.get("Knight") or uids["Brann"]
    )


def dice(player):
    return player.fighter.sheet.weapons[0].dice


def answer(player, event):
    return player.tap(f"{event}:{player.uid}")


def test_the_new_figures_are_shown_and_offered_and_never_taken_in_silence(device, swordsman):
    old = dice(swordsman)
    device.edit(swordsman.uid, name="Saved again")
    swordsman.show()
    assert dice(swordsman) == old
    assert "3d6" in swordsman.text("outdated")
    answer(swordsman, "take_table_figures")
    assert (dice(swordsman), swordsman.text("outdated")) == ("3k6", "")
    swordsman.undo()
    assert dice(swordsman) == old


def test_figures_that_the_owner_keeps_are_not_offered_again(device, swordsman):
    old = dice(swordsman)
    answer(swordsman, "keep_own_figures")
    device.edit(swordsman.uid, name="Saved again")
    swordsman.show()
    assert (dice(swordsman), swordsman.text("outdated")) == (old, "")


def test_a_weapon_whose_row_is_gone_keeps_its_figures(device, party):
    key, row = f"sheet:{party[0]}", "preset" if device.game == "magus" else "weapon"
    first = device.records[key]["weapons"][0]
    first |= {row: "moon_blade"}
    figures = {name: first[name] for name in first.keys() - {row, "name", "id"}}
    device.edit(party[0], name="Saved again")
    kept = device.records[key]["weapons"][0]
    assert (kept["name"], {name: kept[name] for name in figures}) == ("Moon blade", figures)
