"""What the play page does alike in every game."""

import random
from dataclasses import replace
from unittest.mock import patch

import pytest

from rules.screen import reusing
from rules.table.person import Counter
from tests.playing import ROLLS, Player

AMOUNTS = ("take_blow", "heal:", "regain", "spend", "gain")
ARROWS, GOLD = Counter(id="a", name="Arrows", most=20), Counter(id="g", name="<b>Gold</b>")


@pytest.fixture
def party(device):
    table = device.table
    sheets = table.game.samples(table.rules, table.wording)
    fighters = (table.instance(replace(each, counters=(ARROWS, GOLD))) for each in sheets)
    return [each.with_left(ARROWS, 12).with_left(GOLD, 3) for each in fighters]


@pytest.fixture
def player(service, device, party):
    return Player(service, device.game, party[0])


def counted(player):
    return [player.fighter.left_of(counter) for counter in (ARROWS, GOLD)]


def test_a_counter_moves_by_one_or_by_the_typed_amount_within_its_limits(player):
    player.tap("spend:0")
    player.tap("spend:0", 7)
    player.tap("gain:1", 250)
    assert counted(player) == [12 - 1 - 7, 253]
    assert player.tap("spend:0", 5) == "Arrows: only 4 left."
    player.tap("gain:0", 99)
    assert counted(player) == [20, 253]
    player.tap("spend:0")
    player.tap("step_counter:0:20")
    assert counted(player) == [20, 253]
    assert not any(each.startswith("step_counter:1") for each in player.actions)


def test_names_and_notes_stay_text(player):
    player.device.write_notes(player.uid, '</textarea><i>"owes" 5')
    player.tap("spend:1")
    assert player.fighter.sheet.notes == '</textarea><i>"owes" 5'
    assert "<i>" not in "".join(player.html.values())
    assert "<b>Gold" not in player.html["counters"]


def test_only_the_phones_rolls_are_marked(player):
    player.tap("initiative", 4)
    assert "phone" not in player.answer
    player.tap("initiative")
    assert "phone" in player.answer


def test_a_roll_that_the_dice_cannot_show_is_refused_and_stays_typed(player):
    assert "101" not in player.tap("attack:0", 101)
    assert (player.steps, [*player.typed.values()]) == (0, ["101"])


def test_a_step_hands_back_only_the_roll_that_it_used(player):
    player.typed["hero/wounds"] = "3"
    player.tap("attack:0", 12)
    assert [*player.device.done[-1]["typed"].values()] == ["12"]
    assert player.typed == {"hero/wounds": "3"}


def test_damage_typed_for_one_weapon_does_not_wait_for_its_return(player):
    player.tap("damage", 99)
    player.tap("wield:1")
    player.tap("wield:0")
    assert player.typed == {}


def test_a_hit_does_not_stay_on_the_screen_beside_another_weapons_dice(player):
    player.tap("initiative", 4)
    initiative = player.answer
    player.tap("wield:1")
    assert player.answer == initiative
    player.tap("attack:0", 15)
    player.tap("wield:0")
    assert player.answer == "You changed weapons, so Damage now rolls for the new one."


def test_a_new_character_is_welcomed_and_another_screens_edit_replaces_an_answer(service, device):
    uid = next(iter(device.enrol_samples().values()))
    player = Player(service, device.game, device=device, uid=uid)
    assert player.answer.startswith("Type your roll")
    player.tap("initiative", 4)
    device.edit(uid, name="Renamed")
    player.show()
    assert "Renamed" in player.answer
    assert "Initiative" not in player.answer


def test_a_tap_that_changes_nothing_is_no_step(player):
    for action in ("wield:0", "end_fight", "keep"):
        player.tap(action)
    assert player.steps == 0


@pytest.mark.parametrize(
    "scene",
    [
        "text",
        {"values": {"hand": 1}},
        {"values": [], "hits": 7},
        {"values": {"situations": ["gone"], "who": 1}, "hits": []},
    ],
)
def test_a_scene_that_cannot_be_read_counts_as_empty(player, scene):
    player.device.records["scene:hero"] = scene
    assert player.ask("show")["html"] == player.html


@pytest.mark.parametrize("language", ["hu", "en"])
def test_any_evening_can_be_drawn_and_reopens_as_it_was_left(service, device, party, language):
    dice = random.Random(11)
    for fighter in party:
        player = Player(service, device.game, fighter, language=language)
        for seed in range(14):
            action = dice.choice(player.actions)
            is_typed = action.startswith((*ROLLS, *AMOUNTS))
            player.tap(action, dice.choice([None, 1, 4, 6, 10]) if is_typed else None, seed)
            with patch.dict(reusing._last, clear=True):
                assert player.ask("show")["html"] == player.html
            assert player.explained(f"0:{seed % 4}")
