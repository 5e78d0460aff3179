"""Nobody stands idle, and a forecast ends."""

import pytest

from tests.rules.table.forecast.duels import SHEETS, answer, duel, forecast

GAMES = list(SHEETS)
# One who all but always hits, fells with one blow, and is all but never hit.
CHAMPION = {
    "magus": {"ke": 99, "te": 300, "ce": 300, "ve": 400, "max_fp": 200, "max_ep": 90},
    "adnd": {"thac0": 1, "ac": -10, "full_hp": 200},
}
DEADLY = {"magus": {"dice": "200", "size": 3}, "adnd": {"weapon": "dagger", "bonus": 99}}
# One whom a weapon all but never hits, and who falls at the first wound.
WALL = {"magus": {"ve": 500, "max_fp": 1}, "adnd": {"ac": -15, "full_hp": 1}}
BOW = {"magus": {"kind": "bow", "dice": "1"}, "adnd": {"weapon": "short_bow"}}


@pytest.mark.parametrize(
    ("game", "declaration", "inputs"),
    [
        ("magus", ["do_magic"], {}),
        ("magus", ["do_other"], {}),
        ("magus", ["toggle_situation", "defensive"], {}),
        ("magus", ["mark_paralysed", "weapon_arm"], {}),
        ("adnd", ["declare", "spell"], {}),
        ("adnd", ["declare", "parry"], {}),
        ("adnd", ["declare", "long_action"], {"turns": 50}),
    ],
)
def test_whoever_does_something_else_takes_up_a_weapon(service, game, declaration, inputs):
    table = duel(service, game, CHAMPION[game])
    table.main()
    table.on("A", *declaration, **inputs)
    assert forecast(table)["win_chance"] == 1


@pytest.mark.parametrize(
    "trouble", [["toggle_situation", "prone"], ["mark_paralysed", "shield_arm"]]
)
def test_an_archer_who_cannot_shoot_gets_up_or_uses_their_fists(service, trouble):
    table = duel(service, "magus", CHAMPION["magus"] | {"weapons": [BOW["magus"]]})
    table.on("A", *trouble)
    assert forecast(table)["win_chance"] == 1


@pytest.mark.parametrize("game", GAMES)
def test_an_archer_shoots_until_attacked_and_then_draws_a_melee_weapon(service, game):
    tough = {"magus": {"max_fp": 60, "max_ep": 30}, "adnd": {"full_hp": 90}}[game]
    archer = CHAMPION[game] | {"weapons": [BOW[game], DEADLY[game]]}
    beset = forecast(duel(service, game, archer, tough))
    assert beset["mean_rounds"] == pytest.approx(2, abs=0.2)
    shot_at = forecast(duel(service, game, archer, tough | {"weapons": [BOW[game]]}), fights=10)
    assert shot_at["mean_rounds"] > 3


@pytest.mark.parametrize("game", GAMES)
def test_a_fallen_target_is_replaced(service, game):
    table = duel(service, game, CHAMPION[game])
    for _ in range(3):
        table.tap("clone:2")
    assert forecast(table)["win_chance"] == 1


@pytest.mark.parametrize("game", GAMES)
def test_no_character_is_attacked_more_for_standing_first_in_the_list(service, game):
    killer = CHAMPION[game] | {"weapons": [DEADLY[game]]}
    frail = {"magus": {"ve": 0, "max_fp": 1, "max_ep": 1}, "adnd": {"ac": 10, "full_hp": 1}}[game]
    table = duel(service, game, {"te": 99} if game == "magus" else {"thac0": 1}, killer | frail)
    table.tap("clone:1", 1)
    found = forecast(table, fights=300)
    chances = [found[name]["down_chance"] for name in ("A", "A 2")]
    assert min(chances) > 0.15
    assert chances[0] == pytest.approx(chances[1], abs=0.15)


@pytest.mark.parametrize("game", GAMES)
def test_a_spell_with_damage_is_cast_without_being_declared(service, game):
    told = answer(duel(service, game, CHAMPION[game] | {"spell_dice": "100"}, WALL[game]))
    assert (told["outputs"]["win_chance"], told["outputs"]["mean_rounds"]) == (1, 1)
    assert any(note.startswith("Casting") and "A." in note for note in told["notes"])


def test_a_caster_who_is_denied_calm_takes_up_a_weapon(service):
    table = duel(service, "magus", CHAMPION["magus"] | {"spell_dice": "1"}, {"max_fp": 99})
    table.on("A", "do_magic")
    table.on("A", "type_spell_time", casting_segments=8)
    found = forecast(table)
    assert found["win_chance"] == 1
    assert found["mean_rounds"] < 4


def test_a_blow_that_can_maim_does(service):
    """Every hit is a Túlütés of 4 Ép, which is enough for a limb, and only an 01 misses."""
    butcher = CHAMPION["magus"] | {"weapons": [{"dice": "4", "size": 3}]}
    found = forecast(duel(service, "magus", {"max_fp": 99, "max_ep": 8}, butcher))
    assert (found["A"]["maimed_chance"], found["A"]["dying_chance"]) == (1, 1)
    assert found["B"]["maimed_chance"] == 0


def test_an_old_maiming_is_not_counted(service):
    table = duel(service, "magus", CHAMPION["magus"])
    table.on("A", "mark_paralysed", "leg")
    assert forecast(table)["A"]["maimed_chance"] == 0


def test_a_held_action_is_taken_in_its_round(service):
    table = duel(service, "adnd", CHAMPION["adnd"], {"full_hp": 1})
    table.main()
    table.initiative({"A": 1, "B": 10})
    table.tap("hold")
    assert forecast(table)["mean_rounds"] < 1.3


def test_a_hit_that_waits_for_its_damage_is_seen_through(service):
    table = duel(service, "adnd", b=CHAMPION["adnd"] | {"full_hp": 1})
    table.main()
    table.initiative({"A": 1, "B": 10})
    table.roll(20)
    found = forecast(table)
    assert (found["win_chance"], found["mean_rounds"]) == (1, 1)


def test_a_fight_that_is_decided_takes_no_rounds(service):
    table = duel(service, "adnd")
    table.on("A", "change_hit_points", damage=99)
    found = forecast(table)
    assert (found["loss_chance"], found["mean_rounds"]) == (1, 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "wall"),
    [
        ("magus", {"te": 0, "ve": 500, "sfe": 500, "max_fp": 1000, "max_ep": 1000}),
        ("adnd", {"ac": -10, "full_hp": 999}),
    ],
)
def test_a_fight_that_nobody_can_win_is_a_draw_and_is_not_played_ten_thousand_times(
    service, game, wall
):
    told = answer(duel(service, game, wall, wall), fights=10_000)
    found = told["outputs"]
    assert (found["draw_chance"], found["unfinished_chance"], found["fights"]) == (1, 1, 20)
    assert found["mean_rounds"] == 100
    assert told["summary"].startswith("Nobody can win")
