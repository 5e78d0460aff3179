"""One tap plays the foes: as the big button would, and never with a player's dice."""

import random

import pytest

from rules.screen.context import Context
from tests.fights import BUNDLED_FIGHTS, Table

SURE_HIT = {"magus": 100, "adnd": 20}


def in_order(service, game, sides):
    """Round 1 of the sample, with one fighter of each of these sides moved to the front."""
    table = Table(service, game)
    table.tap("add_samples")
    table.main()
    table.main()
    ids = {side: iter([f.id for f in table.fight.fighters if f.side == side]) for side in sides}
    order = [next(ids[side]) for side in sides]
    for fighter in reversed(order):
        if at := [turn.fighter for turn in table.fight.turns].index(fighter):
            table.tap(f"move_turn:{at}:0", fighter)
    return table, order


@pytest.fixture(params=BUNDLED_FIGHTS)
def game(request):
    return request.param


def test_it_stops_at_the_next_player_and_is_one_step_to_undo(service, game):
    table, order = in_order(service, game, ["foe", "foe", "party", "foe"])
    before, steps = table.state, len(table.done)
    table.tap("play_foes")
    assert (table.fight.actor.id, table.fight.turn.is_begun) == (order[2], False)
    assert (len(table.done), table.by_phone) == (steps + 1, "Rolled by the phone")
    assert table.prompt.second is None
    table.undo()
    assert table.state == before


@pytest.mark.parametrize("seed", range(4))
def test_it_does_what_the_big_button_does_with_the_same_dice(service, game, seed):
    table, _ = in_order(service, game, ["foe", "foe", "foe", "party"])
    engine = table.device.table
    at_once, by_taps = (
        Context(engine.rules, engine.wording, random.Random(seed), {}, {}) for _ in range(2)
    )
    fight = table.fight
    while fight.actor.side == "foe" and engine.course.foes_shortcut(fight):
        fight = engine.course.after(fight, engine.course.default_action(fight), by_taps)
    assert engine.course.after(table.fight, table.prompt.second, at_once) == fight
    assert at_once.lines == by_taps.lines != []


def test_a_typed_roll_serves_its_own_foe_and_no_other(service, game):
    table, order = in_order(service, game, ["foe", "foe", "foe", "party"])
    table.tap("play_foes", roll=1)
    attacks = [line["text"] for line in table.done[-1]["log"] if "roll" in line["text"]]
    assert attacks[0]["roll"] == 1
    assert {each["roll"] for each in attacks[1:]} - {1}
    assert (table.by_phone, table.typed) == ("Partly rolled by the phone", {})
    table.undo()
    assert (table.fight.actor.id, table.in_boxes) == (order[0], {"roll": "1"})


def test_it_stops_at_a_foe_whose_roll_was_typed_before_their_turn_was_put_off(service, game):
    table, order = in_order(service, game, ["foe", "foe", "party"])
    table.type(roll=7)
    table.tap("move_turn:0:1", order[0])
    table.tap("play_foes", roll=1)
    assert (table.fight.actor.id, table.in_boxes) == (order[0], {"roll": "7"})


def test_a_foes_hit_by_the_phone_deals_its_damage_at_once_and_a_players_waits(service, game):
    for side in ("foe", "party"):
        table, _ = in_order(service, game, [side])
        hits = []
        for _ in range(12):
            table.main()
            keys = [line["text"]["$"].rpartition(".")[2] for line in table.done[-1]["log"]]
            awaits_damage = table.prompt.main.id == "deal_damage"
            hits.append((awaits_damage, bool({"damage", "felled"} & {*keys})))
            table.undo()
        assert set(hits) == {(False, False), (side == "party", side == "foe")}


def test_a_foes_typed_hit_waits_for_real_damage_dice(service, game):
    table, _ = in_order(service, game, ["foe"])
    table.roll(SURE_HIT[game])
    assert table.prompt.main.id == "deal_damage"
