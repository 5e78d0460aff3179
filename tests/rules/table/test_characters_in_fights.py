"""A character exists once, whichever screen plays or edits them."""

import json
from functools import partial

import pytest

from tests.fights import RefusedError
from tests.playing import Player
from tests.rules.table.gm import Gm, effects, lost, points

ARROWS = {"name": "Arrows", "most": 12, "now": 10}
WOUNDS = ("take_blow", "lose", "regain")


def left(fighter):
    return [fighter.left_of(each) for each in fighter.sheet.counters]


def test_the_big_button_brings_in_the_party_with_its_wounds(gm, party):
    gm.wound_by_calculator(party[1], 3)
    gm.main()
    assert (gm.party, gm.lost(party[1])) == (party, 3)
    assert "join_party" not in gm.actions()


def test_one_history_takes_back_the_blows_of_every_screen_in_their_order(gm, hero):
    before = gm.state
    gm.wound(gm.name(hero), 5)
    gm.wound_by_calculator(hero, 3)
    gm.wound(gm.name(hero), 1)
    seen = []
    for step in (gm.undo, gm.undo, gm.undo, gm.redo, gm.redo, gm.redo):
        step()
        seen.append(gm.lost(hero))
    assert seen == [8, 5, 0, 5, 8, 9]
    gm.undo_to(gm.steps - 3)
    assert gm.state == before


def test_undo_on_a_play_page_says_whose_step_it_took_on_any_screen(gm, device, party, hero):
    player, other = (Player(gm.service, gm.game, device=device, uid=uid) for uid in party[:2])
    panel, name = gm[gm.name(party[1])].id, gm.name(party[1])
    own = gm.actions(panel).keys() - gm.actions().keys()
    plain = [each for each in sorted(own) if not gm.actions(panel)[each].form]
    taps = [
        *(
            ([name], partial(other.tap, each, 3 if each.startswith(WOUNDS) else None))
            for each in other.actions
        ),
        *(([name], partial(gm.tap, each, panel)) for each in plain),
        *(
            ([gm.fight.actor.name, *gm.foes], partial(gm.tap, each.id))
            for picks in gm.prompt.picks
            for each in picks.actions
            if not each.form
        ),
    ]
    told = []
    for whose, tap in taps:
        steps = len(device.done)
        tap()
        if len(device.done) > steps:
            player.undo()
            other.show()
            told.append((whose, player.answer.partition(". ")[0]))
    assert len(told) > 20
    assert [news for whose, news in told if not any(each in news for each in whose)] == []


def test_one_who_falls_on_another_screen_loses_their_turn(gm, hero):
    gm.wound_by_calculator(hero, points(gm.character(hero))[0])
    assert gm.name(hero) not in gm.order
    gm.undo()
    assert gm.name(hero) in gm.order


def test_a_counter_keeps_its_count_when_another_is_put_before_it(gm, device, hero):
    device.edit(hero, counters=[ARROWS])
    gm.on(gm.name(hero), "step_counter", 0, -1)
    assert left(gm.character(hero)) == [9]
    device.edit(hero, counters=[{"name": "Mp"}, ARROWS | {"now": 9}])
    gm.undo()
    assert left(gm.fighting(hero)) == [0, 10]


def test_new_figures_reach_the_fight_and_outlast_its_undo(gm, device, hero):
    name = gm.name(hero)
    gm.on(name, "wield", 1)
    held = gm.character(hero).sheet.weapons[1]
    gm.wound(name, 1)
    weapons = device.ask("editor", "values", uid=hero, form="figures")["values"]["weapons"]
    device.edit(hero, name="Renamed", weapons=weapons[::-1])
    gm.undo()
    fighter = gm.fighting(hero)
    assert (fighter.name, gm.lost(hero)) == ("Renamed", 0)
    assert (fighter.sheet.weapons[0], fighter.condition.wielded) == (held, held.id)


def test_the_fight_changes_a_characters_side_but_never_their_sheet(gm, hero):
    sheet, fighter = gm.character(hero).sheet, gm.fighting(hero)
    assert f"edit:{fighter.id}" not in gm.actions(fighter.id)
    gm.on(fighter.name, "change_sides")
    assert (gm.fighting(hero).side, gm.character(hero).sheet) == ("foe", sheet)


def test_a_clone_is_nobody(gm, hero):
    gm.on(gm.name(hero), "clone")
    gm.wound(gm.names[-1], 4)
    assert gm.lost(hero) == 0


def test_leaving_and_joining_cures_nothing_and_gives_no_new_attacks(gm, hero):
    name = gm.name(hero)
    gm.on(name, "add_effect", effect="Poison", rounds=3)
    if gm.game == "magus":
        gm.on(name, "set_points", ep=gm[name].ep - 1)
    else:
        gm.wound(name, 2)
    while name in gm.order:
        if place := gm.order.index(name):
            gm.tap(f"move_turn:{place}:0", gm[name].id)
        gm.main()
    before = gm[name]
    gm.on(name, "leave")
    gm.tap(f"join:{before.id}")
    assert gm[name].condition == before.condition
    assert effects(gm[name]) == ["Poison"]
    assert gm.order
    assert name not in gm.order


def test_one_who_left_has_the_rest_the_next_encounter_and_their_curse(gm, party):
    hero, raid = party[0], gm.plan("Raid", goblin=1)
    gm.tap(f"start_encounter:{raid}")
    gm.main()
    gm.main()
    gm.wound(gm.name(hero), 5)
    gm.on(gm.name(hero), "add_effect", effect="Curse")
    gm.on(gm.name(hero), "leave")
    gm.tap("end_round")
    gm.fell("foe")
    gm.rest(3)
    gm.tap(f"start_encounter:{raid}")
    assert (hero in gm.party, gm.lost(hero), effects(gm.fighting(hero))) == (True, 2, ["Curse"])


def test_one_who_left_comes_back_from_the_library_as_they_now_are(gm, hero):
    gm.wound(gm.name(hero), 5)
    gm.on(gm.name(hero), "add_effect", effect="Curse")
    gm.on(gm.name(hero), "leave")
    gm.wound_by_calculator(hero, 1)
    gm.bring_in(hero)
    assert gm.fight.reserve == ()
    gm.tap("new_fight")
    assert (gm.lost(hero), effects(gm.fighting(hero))) == (6, ["Curse"])


def test_a_foe_who_returns_shares_no_name_with_a_newcomer(gm, hero):
    gone = gm["Orc 2"].id
    gm.on("Orc 2", "leave")
    gm.take("sample-orc", 1)
    gm.tap(f"join:{gone}")
    assert gm.foes == ["Orc", "Orc 3", "Orc 2"]


def test_a_deleted_character_leaves_the_fight_by_name_and_comes_back_whole(gm, device, hero):
    name = gm.name(hero)
    gm.wound(name, 5)
    sheet, before = device.records[f"sheet:{hero}"], gm.character(hero)
    news = device.ask("list", "remove", uid=hero)["news"]
    assert (name in news, "fight" in news, name in gm.names) == (True, True, False)
    gm.main()
    device.ask("list", "bring_back", uid=hero, sheet=sheet)
    assert gm.character(hero) == before


@pytest.mark.parametrize("kind", ["condition", "fight"])
def test_a_damaged_record_is_set_aside_and_never_written_over(gm, device, hero, kind):
    key, damaged = "fight" if kind == "fight" else f"{kind}:{hero}", {"fighters": "none"}
    device.records[key] = damaged
    assert gm.ask("show")["damaged"] == [key]
    answer = gm.main() if kind == "fight" else gm.wound(gm.name(hero), 1)
    assert [device.records[each] for each in device.records if "unreadable" in each] == [damaged]
    assert answer["damaged"] == gm.ask("show")["damaged"] == []


@pytest.mark.parametrize("command", ["clear", "import"])
def test_a_damaged_fight_is_set_aside_when_another_takes_its_place(gm, device, hero, command):
    text = gm.exported
    device.records["fight"] = "cut sho"
    gm.ask(command, text=text)
    assert "cut sho" in device.records.values()


def test_a_damaged_sheet_stays_as_it_is_and_spoils_no_saved_fight(gm, device, hero):
    key = f"sheet:{hero}"
    device.records[key] = damaged = device.records[key] | {"weapons": "none"}
    other = Gm(gm.service, gm.game)
    other.load(gm.exported)
    assert other.names == gm.names
    assert (gm.main()["damaged"], device.records[key]) == ([key], damaged)


def test_a_fighter_becomes_a_character_and_undo_spares_a_newer_note(gm, device):
    gm.create("Ede")
    gm.wound("Ede", 2)
    gm.on("Ede", "keep")
    [uid] = device.table.names("party")
    assert gm.lost(uid) == 2
    gm.undo()
    assert (device.table.names("party"), lost(gm["Ede"])) == ({}, 2)
    gm.redo()
    device.write_notes(uid, "Written since")
    with pytest.raises(RefusedError, match="Ede is now a character"):
        gm.undo()
    assert gm.character(uid).sheet.notes == "Written since"


def test_loading_keeps_a_level_up_and_the_arrows_given_since(gm, device, hero):
    full = points(gm.character(hero))[1]
    text = gm.exported
    gm.level_up(hero, 10)
    device.edit(hero, counters=[ARROWS])
    gm.load(text)
    assert points(gm.fighting(hero)) == (full + 10, full + 10)
    assert left(gm.character(hero)) == [10]


def test_loading_brings_its_wounds_by_name_and_its_undo_spares_a_newer_note(gm, device, hero):
    gm.wound(gm.name(hero), 6)
    text = gm.exported
    gm.on(gm.name(hero), "heal")
    gm.take("sample-troll", 1)
    steps, before = gm.steps, gm.state
    gm.load(text)
    assert gm.lost(hero) == 6
    assert {"Taken off the list: Troll", f"As they were in the saved fight: {gm.name(hero)}"} <= {
        *gm.log
    }
    device.write_notes(hero, "From another tab")
    gm.undo_to(steps)
    key = f"sheet:{hero}"
    assert gm.state == before | {key: before[key] | {"notes": "From another tab"}}


def test_a_fight_from_another_device_brings_no_characters_notes_or_encounters(gm, device, hero):
    device.write_notes(hero, "Secret")
    gm.tap("new_fight")
    gm.plan("Secret", orc=1)
    assert "Secret" not in gm.exported
    other = Gm(gm.service, gm.game)
    other.load(gm.exported)
    other.undo_to(0)
    while other.undone:
        other.redo()
    assert (other.names, [*other.state]) == (gm.names, ["fight"])


def test_a_step_that_could_not_be_stored_leaves_no_trace(gm, device, hero):
    fighter, before = gm.fighting(hero), json.dumps(gm.ask("show"))
    event, blow = (
        ("set_points", {"fp": 1, "ep": 1})
        if gm.game == "magus"
        else ("change_hit_points", {"damage": 5})
    )
    request = {"action": f"{event}:{fighter.id}", "panel": fighter.id, "inputs": blow}
    assert f"condition:{hero}" in device.send("fight", "do", **request)["change"]["writes"]
    assert json.dumps(gm.ask("show", records={}, patches=[])) == before
