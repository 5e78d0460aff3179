"""Encounters, the library of foes, and the end of a fight."""

import pytest

from rules.magus.sheet import Maiming
from rules.table import library
from rules.table.gm.offers import LIBRARY
from tests.device import text_of
from tests.fights import RefusedError
from tests.rules.table.gm import Gm, effects, lost, points

BANDITS = ["Bandit", "Bandit 2", "Bandit 3", "Bandit 4", "Bandit 5", "Bandit chief"]


@pytest.fixture
def ambush(gm, party):
    return gm.plan("Ambush", bandit=5, bandit_chief=1)


def forecast(gm, opened=""):
    answer = {"phase": "running"}
    while answer["phase"] == "running" and "%" not in answer.get("html", ""):
        answer = gm.device.ask("forecast", "slice", opened=opened)
    return answer


def test_an_encounter_is_set_up_against_the_party_and_is_not_used_up(gm, party, ambush):
    stored = gm.state[f"encounter:{ambush}"]
    assert "Ambush 5 × Bandit, 1 × Bandit chief" in gm.text("encounters")
    for _ in range(2):
        gm.tap(f"start_encounter:{ambush}")
        assert (gm.party, gm.foes, lost(gm["Bandit"])) == (party, BANDITS, 0)
        gm.main()
        gm.wound("Bandit", 2)
        gm.tap("new_fight")
    assert (gm.state[f"encounter:{ambush}"], gm.fight.reserve) == (stored, ())


def test_one_who_sits_out_stays_out_and_is_named(gm, party, ambush):
    gm.tap("join_party")
    gm.on(gm.name(party[0]), "remove")
    gm.tap(f"start_encounter:{ambush}")
    assert (gm.party, gm.log[-1]) == (party[1:], f"Sitting out: {gm.name(party[0])}")


def test_set_up_keeps_the_blessing_the_surprise_and_the_troll_just_added(gm, party, ambush):
    gm.tap("join_party")
    name = gm.name(party[0])
    gm.on(name, "add_effect", effect="Blessing", rounds=3)
    gm.take("sample-troll", 1)
    gm.on(
        name,
        *(
            ("toggle_situation", "surprise")
            if gm.game == "magus"
            else ("toggle_condition", "surprised")
        ),
    )
    condition = gm[name].condition
    gm.tap(f"start_encounter:{ambush}")
    assert (gm[name].condition, gm.foes) == (condition, ["Troll", *BANDITS])
    assert (effects(gm[name]), len(condition.situations)) == (["Blessing"], 1)


def test_set_up_and_its_forecast_take_a_real_character_in_place_of_the_samples(gm, device):
    gm.main()
    samples = gm.names
    [model, *_] = gm.fight.fighters
    device.enrol(device.table.instance(model.sheet), "real")
    device.edit("real", name="Ede")
    raid = gm.plan("Raid", goblin=1)
    foreseen = forecast(gm, raid)
    assert ("Ede" in foreseen["html"], model.name in foreseen["html"]) == (True, False)
    gm.tap(f"start_encounter:{raid}")
    assert gm.names == ["Ede", "Goblin"]
    assert gm.log[-1] == f"Taken off the list: {', '.join(samples)}"
    assert foreseen["followed"] == [each.id for each in gm.fight.fighters]


def test_with_no_characters_set_up_keeps_the_sample_party(gm):
    gm.main()
    party = [each.name for each in gm.fight.fighters if each.side == "party"]
    gm.tap(f"start_encounter:{gm.plan('Raid', goblin=1)}")
    assert gm.names == [*party, "Goblin"]


def test_every_change_to_an_encounter_can_be_undone_and_redone(gm, ambush):
    seen = [gm.state]
    for action, inputs in [
        ("rename_encounter", {"name": '<b>Ork</b> & "Tsa"'}),
        ("plan_foes:sample-bandit", {"number": 2}),
        ("count_foes:1:-1", {}),
        ("remove_encounter", {}),
    ]:
        gm.perform(action, **inputs)
        assert "<b>Ork" not in "".join(gm.html.values())
        seen.append(gm.state)
    assert [each["number"] for each in seen[-2][f"encounter:{ambush}"]["foes"]] == [7]
    assert (gm.device.table.encounters(), gm.opened) == ({}, "")
    for records in reversed(seen[:-1]):
        gm.undo()
        assert gm.state == records
    for records in seen[1:]:
        gm.redo()
        assert gm.state == records


def test_undo_leaves_an_encounter_that_a_backup_has_since_replaced(gm, device, ambush):
    text, key = device.back_up(), f"encounter:{ambush}"
    gm.perform("rename_encounter", name="Later")
    device.restore(text, {f"{gm.game}:{key}": "saved"})
    with pytest.raises(RefusedError, match="Encounter renamed to Later"):
        gm.undo()
    assert gm.state[key]["name"] == "Ambush"


def test_an_encounter_follows_an_own_foe_and_keeps_it_as_it_was_when_deleted(gm, device):
    gm.create("Ghoul", side="foe")
    gm.wound("Ghoul", 3)
    gm.on("Ghoul", "keep")
    gm.on("Ghoul", "remove")
    [ghoul] = device.table.names("foe")
    crypt = gm.plan("Crypt")
    gm.perform(f"plan_foes:{ghoul}", number=2)
    device.edit(ghoul, name="Ghast", **{"max_fp" if gm.game == "magus" else "full_hp": 77})
    gm.tap(f"start_encounter:{crypt}")
    gm.wound("Ghast", 1)
    assert (gm.foes, gm.lost(ghoul)) == (["Ghast", "Ghast 2"], 0)
    device.ask("list", "remove", uid=ghoul)
    gm.tap(f"start_encounter:{crypt}")
    assert (gm.foes, points(gm["Ghast"])) == (["Ghast", "Ghast 2"], (77, 77))


def test_a_name_that_ends_in_a_number_stays_whole(gm):
    gm.create("Guard of gate 7", side="foe")
    gm.on("Guard of gate 7", "clone")
    gm.tap("keep_encounter")
    for name in gm.foes:
        gm.on(name, "remove")
    gm.tap(f"start_encounter:{gm.opened}")
    assert gm.foes == ["Guard of gate 7", "Guard of gate 7 (2)"]


def test_the_foes_of_a_fight_become_an_encounter_with_their_numbers(gm):
    gm.take("sample-orc", 3)
    gm.tap("add")
    gm.wound("Orc 2", 1)
    gm.tap("keep_encounter")
    bands = gm.device.table.encounter(gm.opened).foes
    assert [(each.source, each.sheet.name, each.number) for each in bands] == [
        ("sample-orc", "Orc", 3),
        ("", "Foe", 1),
    ]


def test_foes_who_join_in_the_middle_of_a_round_get_turns(gm, hero):
    gm.take("sample-orc", 2)
    assert {"Orc 3", "Orc 4"} <= {*gm.order}
    gm.undo()
    assert gm.foes == ["Orc", "Orc 2"]


def test_a_new_fight_keeps_only_a_foe_who_is_stored_nowhere_else(gm, hero):
    gm.tap("add")
    gm.create("Ghoul", side="foe")
    gm.tap("new_fight")
    [ghoul] = gm.fight.reserve
    assert (ghoul.name, gm.log[-1]) == ("Ghoul", "Taken off the list: Orc, Orc 2, Foe")
    gm.tap(f"keep:{ghoul.id}")
    gm.main()
    gm.main()
    gm.tap("new_fight")
    assert gm.fight.reserve == ()


@pytest.mark.parametrize("language", ["hu", "en"])
def test_the_samples_are_marked_and_can_be_edited_and_fought(gm, language):
    gm.language = language
    gm.device.enrol_samples()
    gm.main()
    table = gm.device.table
    samples = library.samples(table)
    assert len({each.name for each in samples.values()}) == 10
    for source, foe in samples.items():
        gm.take(source, 1)
        assert "change" not in gm.on(foe.name, "edit")
    gm.opened = LIBRARY
    gm.ask("show")
    assert table.wording.say("encounters.about_samples") in gm.text("library")
    while gm.fight.round < 2:
        gm.main()


def test_limits_are_refused_with_their_numbers(gm, device, party, ambush):
    with pytest.raises(RefusedError, match="at most 100 foes"):
        gm.perform("plan_foes:sample-orc", number=95)
    device.records |= {f"encounter:e{n}": {"name": "", "foes": []} for n in range(99)}
    with pytest.raises(RefusedError, match="at most 100 encounters"):
        gm.tap("new_encounter")
    device.records |= {f"sheet:c{n}": device.records[f"sheet:{party[0]}"] for n in range(496)}
    with pytest.raises(RefusedError, match="at most 500 characters"):
        device.ask("list", "clone", uid=party[0])


@pytest.mark.parametrize(
    "change",
    [
        {"name": "x" * 101},
        {"foes": {}},
        {"foes": [{"source": "", "sheet": {"name": 1}, "number": 1}]},
    ],
)
def test_a_damaged_encounter_is_named_and_left_alone(gm, ambush, change):
    key = f"encounter:{ambush}"
    gm.state[key] = damaged = gm.state[key] | change
    assert (gm.tap("new_encounter")["damaged"], gm.state[key]) == ([key], damaged)


def test_the_last_blow_ends_the_fight_at_once(gm, party):
    gm.main()
    gm.take("sample-goblin", 1)
    while not gm["Goblin"].is_down:
        gm.main()
    assert gm.fight.turns == ()
    assert gm.text("prompt").startswith("The party has won In ")


def test_the_end_tells_the_wounds_and_leads_to_the_next_encounter(gm, party, ambush):
    gm.tap(f"start_encounter:{ambush}")
    for _ in range(2):
        gm.main()
    gm.wound_by_calculator(party[0], 4)
    gm.fell("foe")
    assert gm.prompt.second.label.key == "fight.do.finish"
    gm.tap(gm.prompt.second.id)
    wounds = {"magus": "Archer: 28/32 Fp", "adnd": "Brann: 22/26 hp"}[gm.game]
    assert gm.text("prompt").startswith(f"The party has won In one round {wounds} ")
    gm.tap(f"start_encounter:{ambush}")
    assert (gm.fight.phase, gm.foes, gm.lost(party[0])) == ("setup", BANDITS, 4)


def test_an_encounter_says_why_it_has_no_forecast(gm):
    raid = gm.plan("Raid", goblin=1)
    assert "Once there is a party" in gm.text("encounter")
    assert forecast(gm, raid)["phase"] == "none"
    gm.device.enrol_samples()
    gm.ask("show")
    assert "Once there is a party" not in gm.text("encounter")
    assert "%" in text_of(forecast(gm, raid)["html"])


def test_a_party_with_no_foes_is_offered_the_encounters(gm, party, ambush):
    gm.main()
    offered = [picks for picks in gm.prompt.picks if not picks.folded]
    assert [each.id for picks in offered for each in picks.actions] == [f"start_encounter:{ambush}"]


def test_between_rounds_the_prompt_counts_who_fights_on(gm, hero):
    gm.wound(gm.name(hero), points(gm.character(hero))[0])
    gm.tap("end_round")
    assert gm.text("prompt") == (
        "Round 1 is over Of the party, still fighting: 3 of 4 Of the foes: 2 of 2"
    )


@pytest.mark.parametrize(
    ("sides", "title"),
    [(["party"], "The party has lost"), (["party", "foe"], "Nobody is left standing")],
)
def test_a_fight_can_be_lost_and_played_on(gm, hero, sides, title):
    gm.tap("end_round")
    for side in sides:
        gm.fell(side)
    assert gm.text("prompt").startswith(title)
    gm.tap("next_round")
    assert gm.fight.round == 2


def test_foes_who_have_left_have_lost(gm, hero):
    for name in gm.foes:
        gm.on(name, "leave")
    gm.tap("end_round")
    assert gm.text("prompt").startswith("The party has won")


def test_rest_gives_back_what_the_gm_says_and_can_be_undone(gm, party, hero):
    gm.tap("end_round")
    gm.fell("foe")
    gm.wound(gm.name(party[0]), 5)
    gm.wound(gm.name(party[1]), 2)
    gm.rest(3)
    assert ([*map(gm.lost, party)], gm.fight.phase) == ([2, 0, 0, 0], "setup")
    gm.tap("rest", in_full=True)
    assert [*map(gm.lost, party)] == [0, 0, 0, 0]
    gm.undo()
    gm.undo()
    assert [*map(gm.lost, party)] == [5, 2, 0, 0]


def test_rest_raises_no_dead_and_mends_only_a_paralysed_limb(service):
    gm = Gm(service, "magus")
    maimed, dead, *_ = gm.device.enrol_samples().values()
    lasting = (Maiming(part="head"), Maiming(part="shield_arm", severed=True))
    hurt = gm.character(maimed).with_condition(ep_lost=8, maimings=(Maiming(part="leg"), *lasting))
    killed = gm.character(dead).with_points(0, 0).with_condition(dead=True)
    gm.device.enrol(hurt, maimed)
    gm.device.enrol(killed, dead)
    gm.main()
    gm.tap("rest", ep_regained=1)
    assert gm.character(maimed) == hurt.with_condition(ep_lost=7)
    gm.tap("rest", in_full=True)
    assert gm.character(maimed) == hurt.with_condition(ep_lost=0, maimings=lasting)
    assert gm.character(dead) == killed


def test_ep_lost_on_the_play_page_costs_the_next_initiative(service):
    gm = Gm(service, "magus")
    knight = gm.device.enrol_samples()["Knight"]
    gm.main()
    gm.take("sample-orc", 1)
    gm.main()
    gm.main()
    assert not gm["Knight"].condition.last_next_round
    gm.player(knight).tap("take_blow:True", 5)
    gm.tap("end_round")
    gm.main()
    gm.main()
    assert [*dict.fromkeys(gm.order)][-1] == "Knight"
    assert gm["Knight"].round.wounded
