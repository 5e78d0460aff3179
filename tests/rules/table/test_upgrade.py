"""What releases 0.1.0 and 0.2.0 stored opens whole. The figures are from the fixtures' README."""

import json

import pytest

from rules.records.patches import patched
from rules.service import Service
from rules.table.upgrade import upgraded_character
from tests.fights import BUNDLED_FIGHTS, RefusedError, with_tracker
from tests.rules.table.gm import Gm, effects, fixture, fixture_text, lost, points

OWN_GAME = "night_watch"
PARTY = {
    "magus": {"Árpád": (28, 44), "Bíborka": (24, 32), "Csongor": (29, 35)},
    "adnd": {"Dömötör": (14, 26), "Emőke": (22, 24), "Farkas": (14, 19)},
}
IN_LINKS = {"magus": [29, 26, 27], "adnd": [19, 20, 14]}


@pytest.fixture(scope="module")
def service(service):
    setup = with_tracker(service, points=("HP",)).setup
    return Service(setup._replace(games={**setup.games, OWN_GAME: setup.games["tracker"]}))


def stored(name):
    areas = fixture(name).values()
    return {key.removeprefix("harcrend:/repo/:"): area[key] for area in areas for key in area}


def take(gm, storage):
    return gm.device.ask("upgrade", "take", old=storage)["change"]


def by_name(gm, side="party"):
    return {name: gm.character(uid) for uid, name in gm.device.table.names(side).items()}


def unreadable(gm):
    return {gm.state[key] for key in gm.state if key.startswith("unreadable:")}


def old_outline(state):
    def outline(flat):
        left = flat["points"][0]["left"] if "points" in flat else flat.get("fp")
        left = flat["full_hp"] - flat["wounds"] if left is None else left
        timed = [(each["name"], each["rounds_left"]) for each in flat.get("effects", ())]
        return (
            flat["name"],
            flat["side"],
            left,
            timed,
            [c["value"] for c in flat.get("counters", ())],
        )

    everyone = [[*map(outline, state[group])] for group in ("fighters", "reserve")]
    return state["round"], state["phase"], everyone, [t["fighter"] for t in state["turns"][:1]]


def new_outline(gm):
    def outline(fighter):
        left = offers.row(fighter).gauges[0].value
        timed = [(each.name, each.rounds_left) for each in fighter.condition.effects]
        return (
            fighter.name,
            fighter.side,
            left,
            timed,
            [*map(fighter.left_of, fighter.sheet.counters)],
        )

    offers, fight = gm.offers(), gm.fight
    everyone = [[*map(outline, group)] for group in (fight.fighters, fight.reserve)]
    return fight.round, fight.phase, everyone, [each.fighter for each in fight.turns[:1]]


def distinct(outlines):
    return [each for at, each in enumerate(outlines) if outlines[at - 1 : at] != [each]]


def check_leads_through(gm, file):
    """Undo and redo lead through the fights that the release's own changes lead through."""
    state = file["state"]
    for revision in reversed(file["done"]):
        state = patched(state, revision["changes"], backwards=True)
    expected = [old_outline(state)]
    for revision in (*file["done"], *reversed(file["undone"])):
        expected.append(old_outline(state := patched(state, revision["changes"])))

    assert new_outline(gm) == expected[len(file["done"])]
    assert "cannot show" not in gm.ask("log", recent=gm.done)["html"]["log"]
    gm.undo_to(0)
    seen = [new_outline(gm)]
    while gm.undone:
        gm.redo()
        seen.append(new_outline(gm))
    assert distinct(seen) == distinct(expected)
    gm.main()


@pytest.mark.parametrize("source", ["storage", "backup"])
def test_an_evening_of_0_2_0_opens_whole_with_its_history(gm, source):
    if source == "storage":
        take(gm, stored("0.2.0/storage.json"))
    else:
        answer = gm.device.restore(fixture_text("0.2.0/backup.json"))
        assert answer["rulings"] == {"magus.reroll": "once"}
    party = by_name(gm)
    assert {name: points(each) for name, each in party.items()} == PARTY[gm.game]
    paper, blessed, of_parts = (party[name] for name in PARTY[gm.game])
    assert (bool(paper.sheet.notes), effects(blessed)) == (True, ["Áldás"])
    assert (of_parts.sheet.entry, of_parts.sheet.level) == ("parts", 4)
    assert [(name, lost(each)) for name, each in by_name(gm, "foe").items()] == [("Vén Ogár", 0)]
    [encounter] = gm.device.table.encounters().values()
    assert (encounter.name, encounter.size) == ("Rajtaütés a hídnál", 3)
    assert all(gm.player(each.character).actions for each in party.values())

    gm.undo_to(0)
    assert [points(by_name(gm)[name])[0] for name in PARTY[gm.game]] == IN_LINKS[gm.game]
    assert gm.device.table.encounters() == {}
    while len(gm.undone) > 2:
        gm.redo()
    assert by_name(gm) == party
    check_leads_through(gm, fixture(f"0.2.0/fight-{gm.game}.json"))


def test_the_tracker_of_an_own_game_opens_whole_with_its_history(service):
    gm = Gm(service, OWN_GAME)
    take(gm, stored("0.2.0/storage-own-game.json"))
    assert (gm.steps, len(gm.undone), gm.fight.actor.name) == (25, 2, "Hanga")
    check_leads_through(gm, fixture(f"0.2.0/fight-{OWN_GAME}.json"))


@pytest.mark.parametrize(
    "name",
    [
        *(f"0.2.0/fight-{game}.json" for game in (*BUNDLED_FIGHTS, OWN_GAME)),
        *(f"fight-{game}-1.json" for game in (*BUNDLED_FIGHTS, "tracker")),
    ],
)
def test_a_released_fight_file_opens_whole_and_is_forecast(service, name):
    file = fixture(name)
    gm = Gm(service, file["game"])
    gm.load(fixture_text(name))
    assert [*gm.state] == ["fight"]
    if gm.game in BUNDLED_FIGHTS:
        answer = service.answer({"forecast": file, "fights": 3, "seed": 1})
        assert answer["outputs"]["fights"] == 3
    check_leads_through(gm, file)


def test_the_roster_of_0_1_0_becomes_characters_through_its_old_history(gm):
    name = f"fight-{gm.game}-1.json"
    storage, state = {f"fight:{gm.game}": fixture_text(name)}, fixture(name)["state"]
    take(gm, storage)
    assert {*gm.party} == gm.device.table.names("party").keys()
    assert len(by_name(gm) | by_name(gm, "foe")) == len(state["fighters"] + state["reserve"])
    assert {*map(lost, by_name(gm, "foe").values())} == {0}
    assert take(gm, storage)["writes"] == {}
    check_leads_through(gm, fixture(name))


@pytest.mark.parametrize(("place", "entry"), [*enumerate(["bare", "armed", "parts"])])
def test_a_link_of_0_2_0_opens_and_is_that_character(gm, place, entry):
    text, name = fixture_text(f"0.2.0/link-{gm.game}-{entry}.txt"), [*PARTY[gm.game]][place]
    take(gm, stored("0.2.0/storage.json"))
    held = by_name(gm)[name]
    sent = gm.character(gm.device.ask("passing", "offer", text=text)["uid"])
    assert (sent.character, sent.sheet) == (held.character, held.sheet)
    assert points(sent)[0] == IN_LINKS[gm.game][place]


def test_the_first_characters_open_from_a_link_and_a_backup_with_every_figure(gm, device):
    records = fixture(f"characters-{gm.game}-1.json")
    uid = device.ask("passing", "offer", text=fixture_text(f"character-link-{gm.game}-1.txt"))[
        "uid"
    ]
    assert gm.character(uid) == upgraded_character(records[0], device.table)
    device.restore(fixture_text("backup-1.json"))
    assert (len(gm.names), len(device.table.encounters())) == (8, 1)
    for record in records:
        flat, sheet = record["fighter"], device.records[f"sheet:{record['uid']}"]
        same = flat.keys() & sheet.keys() - {"weapons", "counters"}
        assert len(same) > 10
        assert {name: sheet[name] for name in same} == {name: flat[name] for name in same}
        assert (len(sheet["weapons"]), sheet["notes"]) == (len(flat["weapons"]), record["notes"])


def test_the_first_stored_encounter_is_set_up(gm):
    saved = fixture(f"encounter-{gm.game}-1.json")
    take(gm, {f"encounter:{gm.game}:{saved['uid']}": json.dumps(saved)})
    gm.tap(f"start_encounter:{saved['uid']}")
    assert gm.foes == ["Útonálló", "Útonálló 2", "Útonálló 3", "Farkas"]


def test_a_play_page_keeps_its_last_answer_its_situations_and_its_undo(service):
    gm = Gm(service, "magus")
    take(gm, stored("characters-in-play-1.json"))
    player = gm.player(by_name(gm)["Knight"].character)
    assert player.answer.startswith("Rolled 68")
    assert (lost(player.fighter), player.fighter.condition.situations) == (7, ("charge",))
    player.undo()
    assert lost(player.fighter) == 0
    player.undo()
    assert gm.state == {}


def test_a_hit_that_waited_for_its_damage_still_waits(gm):
    storage = stored("0.2.0/storage.json")
    take(gm, storage)
    scenes = {k.split(":")[2]: text for k, text in storage.items() if f"-scene:{gm.game}:" in k}
    assert len(scenes) == 3
    for uid, text in scenes.items():
        key = "damage" if "may_have_hit" in text else "attack:0"
        assert f'class="button primary" data-do="{key}"' in gm.player(uid).html["keys"]


def with_two_hits(service, game, weapon, held, scene):
    """The play page of a stored character, who now holds this weapon and a dagger."""
    gm, storage = Gm(service, game), stored("0.2.0/storage.json")
    [name] = [k for k in storage if f"-scene:{game}:" in k and "may_have_hit" in storage[k]]
    uid = name.split(":")[2]
    record = json.loads(storage[f"character:{game}:{uid}"])
    weapons = [{"name": "Long", "dice": "1d10", **weapon}, {"name": "Dagger", "dice": "1d4"}]
    record["fighter"] |= {"weapons": weapons, **held}
    values = {"hand": 1, "may_have_hit": True, "other_may_have_hit": True, **scene}
    items = {f"character:{game}:{uid}": record, name: {"version": 1, "values": values}}
    take(gm, {key: json.dumps(item) for key, item in items.items()})
    return gm.player(uid)


def test_two_waiting_hits_keep_their_weapons_their_overstrike_and_their_00(service):
    held = {"wielded": 0, "second": 1, "two_weapon_skill": True}
    scene = {"has_rolled_00": True, "other_has_overstruck": True}
    player = with_two_hits(service, "magus", {}, held, scene)
    player.tap("damage", 3)
    assert player.answer == "Rolled 3 · Dagger 3 Sp 00: no SFÉ, and 3 more Ép"
    player.tap("damage", 9)
    assert player.answer.startswith("Rolled 9 · Long 9 Sp Overstrike")


def test_a_waiting_hit_of_a_charge_is_still_doubled(service):
    held = {"plan": {"weapon": 0, "second_weapon": 1}}
    player = with_two_hits(service, "adnd", {"polearm": True}, held, {"other_hit_deed": "charge"})
    player.tap("damage", 3)
    assert player.answer == "Rolled 3 · Dagger 3 damage"
    player.tap("damage", 9)
    assert player.answer.startswith("Rolled 9 · Long 18 damage")


def test_what_was_entered_outside_the_fight_outlasts_the_upgrade_and_undo(gm):
    storage = stored("0.2.0/storage.json")
    name, (left, _) = next(iter(PARTY[gm.game].items()))
    [key] = [k for k in storage if k.startswith(f"character:{gm.game}") and name in storage[k]]
    record = json.loads(storage[key])
    record["fighter"] |= {"fp": left - 3} if gm.game == "magus" else {"wounds": 26 - left + 3}
    take(gm, storage | {key: json.dumps(record)})
    assert points(gm[name])[0] == left - 3
    gm.undo_to(0)
    assert points(by_name(gm)[name])[0] == IN_LINKS[gm.game][0] - 3


def test_a_character_whose_name_ends_in_a_number_keeps_it(gm):
    first, second, _ = PARTY[gm.game]
    storage = stored("0.2.0/storage.json")
    take(gm, {key: text.replace(second, f"{first} 2") for key, text in storage.items()})
    assert gm.names[:2] == [first, f"{first} 2"]


@pytest.mark.parametrize("kind", ["character", "encounter", "fight"])
@pytest.mark.parametrize(
    "spoil", [lambda text: text[:-9], lambda text: text.replace('"version":1', '"version":7', 1)]
)
def test_an_unreadable_item_is_set_aside_and_the_rest_opens(gm, kind, spoil):
    storage = stored("0.2.0/storage.json")
    key = next(each for each in storage if each.startswith(f"{kind}:{gm.game}"))
    take(gm, storage | {key: spoil(storage[key])})
    bundles = {storage[each] for each in storage if each.startswith(f"{key}:")}
    assert unreadable(gm) == {spoil(storage[key]), *bundles}
    assert len(by_name(gm) | by_name(gm, "foe")) == 4 - (kind == "character")
    assert len(gm.names) == (0 if kind == "fight" else 5)


def test_a_damaged_history_is_set_aside_and_the_fight_opens(gm):
    storage, key = stored("0.2.0/storage.json"), f"fight:{gm.game}"
    damaged = json.dumps(json.loads(storage[key]) | {"undone": [7]})
    take(gm, storage | {key: damaged})
    assert (len(gm.names), damaged in unreadable(gm)) == (5, True)


def test_a_missing_bundle_costs_only_the_oldest_steps(gm):
    storage = stored("0.2.0/storage.json")
    take(gm, {key: storage[key] for key in storage if not key.startswith(f"fight:{gm.game}:")})
    assert gm.steps == len(json.loads(storage[f"fight:{gm.game}"])["done"])


def test_a_history_that_was_loaded_from_another_device_opens_without_its_encounters(gm):
    name = f"0.2.0/fight-{gm.game}.json"
    take(gm, {f"fight:{gm.game}": fixture_text(name)})
    check_leads_through(gm, fixture(name))


def test_what_an_old_tab_writes_later_is_kept_beside_the_newer(gm):
    storage, name = stored("0.2.0/storage.json"), next(iter(PARTY[gm.game]))
    take(gm, storage)
    gm.wound(name, 1)
    take(
        gm, {k: text for k, text in storage.items() if k.startswith("character:") and name in text}
    )
    assert by_name(gm).keys() == {*PARTY[gm.game], f"{name} (from backup)"}


@pytest.mark.parametrize(
    "change",
    [
        {"version": "1"},
        {"game": "another"},
        {"uid": "a:b"},
        {"notes": "x" * 4001},
        {"parts": {"unknown": 1}},
        {"fighter": None},
        {"fighter": {"weapons": [{"dice": "much"}]}},
    ],
)
def test_a_damaged_character_of_a_backup_is_refused(device, change):
    backup = fixture("backup-1.json")
    backup["games"][device.game]["characters"][0] |= change
    with pytest.raises(RefusedError, match="damaged"):
        device.restore(json.dumps(backup))
