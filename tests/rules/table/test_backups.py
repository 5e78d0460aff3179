"""Backing up and restoring. `test_upgrade.py` has the backups that the releases wrote."""

import json

import pytest

from tests.device import Device, RefusedError, text_of
from tests.rules.table.gm import Gm, fixture, fixture_text

BACKUP = fixture_text("backup-2.json")


def changed(change, name="backup-2.json"):
    document = fixture(name)
    change(document)
    return json.dumps(document)


def adnd(document):
    return document["games"]["adnd"]


def test_a_backup_is_restored_whole_with_its_history_and_only_once(gm, device):
    saved = json.loads(BACKUP)["games"][gm.game]
    answer = device.restore(BACKUP)
    assert answer["rulings"] == {"magus.reroll": "once"}
    assert [pin["link"] for pin in answer["pins"]] == ["dice/"]
    assert (device.records, device.done[1:], device.undone) == tuple(saved.values())
    assert (gm.names, gm.lost(gm.party[0])) == (["Győző", "Orc", "Orc 2"], 5)
    assert gm.game not in device.restore(BACKUP)["changes"]
    gm.redo()
    while device.done:
        device.travel("list", "undo")
    assert device.records == {}


def test_a_switch_that_was_moved_on_the_device_stays(device):
    device.rulings = {"magus.reroll": "never"}
    assert device.restore(BACKUP)["rulings"] == {}


@pytest.mark.parametrize(
    ("version", "losses"), [(None, [5]), ("mine", [5]), ("saved", [0]), ("both", [5, 0])]
)
def test_the_reader_chooses_between_two_versions_of_a_character(gm, device, party, version, losses):
    hero, raid = party[0], gm.plan("Raid", orc=1)
    name, text = gm.name(hero), device.back_up()
    gm.wound_by_calculator(hero, 5)
    choices = {f"{gm.game}:sheet:{hero}": version} if version else {}
    before, plan = gm.state, text_of(device.restore(text, choices)["html"]["plan"])
    assert name in plan
    assert (name in gm.log[-1]) == (version != "both")
    versions = {uid: each for uid, each in device.table.names("party").items() if name in each}
    assert [*versions.values()] == [name, f"{name} (from backup)"][: len(losses)]
    assert [*map(gm.lost, versions)] == losses
    assert device.restore(text, choices)["changes"] == {}
    gm.tap(f"start_encounter:{raid}")
    assert len(gm.party) == 3 + len(losses)
    for _ in range(1 + (version in ("saved", "both"))):
        device.travel("list", "undo")
    assert gm.state == before


def test_a_fight_gives_way_only_if_asked_to_and_undo_leads_back_to_it(gm, device, hero):
    gm.wound(gm.name(hero), 3)
    text = device.back_up()
    gm.wound(gm.name(hero), 5)
    gm.take("sample-troll", 1)
    before, steps = gm.state, gm.steps
    assert device.restore(text)["changes"] == {}
    device.restore(text, {f"{gm.game}:fight": "saved"})
    assert (gm.foes, gm.lost(hero)) == (["Orc", "Orc 2"], 8)
    gm.undo_to(steps)
    assert gm.state == before


def test_a_fight_is_restored_beside_other_characters(service, gm, device, hero):
    gm.wound(gm.name(hero), 3)
    other = Gm(service, gm.game)
    other.device.enrol_samples()
    other.device.restore(device.back_up())
    assert (other.fight, len(other.device.table.names("party"))) == (gm.fight, 8)
    other.undo()
    assert other.lost(hero) == 0


def test_what_is_damaged_on_the_device_does_not_spoil_its_backup(service, device, party):
    device.write_notes(party[0], "\ufffd")
    sound, key = dict(device.records), f"sheet:{party[1]}"
    damaged = {key: sound.pop(key) | {"weapons": "many"}, "fight": 1, "unreadable:a": "{cut"}
    device.records |= damaged
    held = {"rulings": {}, "games": {device.game: device.saved}}
    answer = device.ask("backup", "back_up", device=held)
    assert not answer["is_whole"]
    assert json.loads(answer["text"])["unreadable"] == [*damaged.values()]
    other = Device(service, device.game)
    other.restore(answer["text"])
    assert other.records == sound


def test_a_backup_mends_a_damaged_character_and_sets_the_damage_aside(device, party):
    text, before, key = device.back_up(), device.character(party[0]), f"sheet:{party[0]}"
    device.records[key] = "cut sho"
    device.restore(text)
    assert (device.character(party[0]), "cut sho" in device.records.values()) == (before, True)


def with_many_characters(document):
    records = adnd(document)["records"]
    sheet = next(each for key, each in records.items() if key.startswith("sheet:"))
    records |= {f"sheet:c{number}": sheet for number in range(500)}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "not a backup"),
        (fixture_text("fight-magus-2.json"), "not a backup"),
        (BACKUP[:5000], "cut short at line 1"),
        (" " * 16_000_001, "larger than 16 MB"),
        (changed(lambda it: it.update(version=3)), "newer release"),
        (changed(lambda it: it.update(games=[])), "damaged"),
        (changed(lambda it: adnd(it).update(records=3)), "damaged"),
        (changed(lambda it: adnd(it)["records"].update({"sheet:a": {"name": 1}})), "damaged"),
        (changed(lambda it: adnd(it)["records"].update({"sheet:a": None})), "damaged"),
        (changed(lambda it: adnd(it)["records"].update({"scene:<a>": {}})), "damaged"),
        (changed(lambda it: adnd(it)["done"].reverse()), "damaged"),
        (changed(with_many_characters), "500 characters"),
        (changed(lambda it: adnd(it).update(characters=3), "backup-1.json"), "damaged"),
        (changed(lambda it: adnd(it)["characters"].append(None), "backup-1.json"), "damaged"),
        (changed(lambda it: adnd(it)["fight"]["done"].reverse(), "backup-1.json"), "damaged"),
    ],
    ids=range(15),
)
def test_a_bad_file_is_refused_with_its_cause(service, text, reason):
    with pytest.raises(RefusedError, match=reason):
        Device(service, "magus").restore(text)
