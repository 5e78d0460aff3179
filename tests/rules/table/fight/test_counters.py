"""Counters, and the weapons and spells that spend them."""

import pytest

from tests.fights import BUNDLED_FIGHTS, RefusedError, Table
from tests.playing import Player
from tests.rules.table.forecast.duels import answer, duel

pytestmark = pytest.mark.parametrize("game", BUNDLED_FIGHTS)

ARROWS = {"counters": [{"name": "Arrows", "most": 3, "now": 2}]}
MANA = {"counters": [{"name": "Mana", "most": 7}], "spell_counter": "mana", "spell_cost": 4}


def archer(game, **bow):
    row = "preset" if game == "magus" else "weapon"
    return ARROWS | {"weapons": [{row: "short_bow", "counter": "arrows"} | bow, {row: "dagger"}]}


def left(fighter):
    return fighter.left_of(fighter.sheet.counters[0])


def to_turn_of(table, name):
    while table.order[:1] != [name]:
        if table.order:
            table.tap("skip:0", table.fight.turn.fighter)
        else:
            table.tap("next_round" if table.fight.phase != "declare" else table.prompt.main.id)


def declare_spell(table, **spell):
    if table.game == "adnd":
        table.on("A", "declare", "spell", **spell)
        return
    table.on("B", "do_other")
    table.on("A", "do_magic")
    table.on("A", "set_spell_dice", **spell)


def character(service, game, **figures):
    table = Table(service, game)
    uid = min(table.device.enrol_samples().values())
    table.device.edit(uid, **figures)
    return Player(service, game, device=table.device, uid=uid)


def test_a_counter_moves_by_a_tap_between_nothing_and_its_full_amount(service, game):
    table, values = duel(service, game, ARROWS), []
    for by in (1, 1, -1, -1, -1, -1):
        table.on("A", "step_counter", 0, by)
        values.append(left(table["A"]))
    assert values == [3, 3, 2, 1, 0, 0]
    assert table.log[-1].endswith("Arrows −1, now 0")


def test_no_more_is_spent_than_is_left(service, game):
    table = duel(service, game, ARROWS)
    with pytest.raises(RefusedError, match="only 2 left"):
        table.on("A", "spend", 0, amount=3)
    table.on("A", "spend", 0, amount=2)
    assert left(table["A"]) == 0


def test_a_foe_shoots_until_the_arrows_run_out_and_then_the_gm_is_asked(service, game):
    table = duel(service, game, b=archer(game))
    for arrows in (1, 0):
        to_turn_of(table, "B")
        table.roll(1)
        assert (left(table["B"]), table.log[-1]) == (arrows, f"Arrows −1, {arrows} left")
    to_turn_of(table, "B")
    assert "Arrows: none left." in table.text("prompt")
    assert not any(each.startswith(("attack", "play_foes")) for each in table.actions())
    table.tap("wield:2:1")
    to_turn_of(table, "B")
    table.roll(1)
    assert left(table["B"]) == 0


def test_the_last_arrow_still_deals_its_damage_and_undo_gives_it_back(service, game):
    table = duel(service, game, archer(game, cost=2), {"sfe": 0} if game == "magus" else {})
    to_turn_of(table, "A")
    before = table["B"].condition
    table.roll(20 if game == "adnd" else 60)
    table.roll(3)
    assert (left(table["A"]), table["B"].condition != before) == (0, True)
    table.undo()
    table.undo()
    assert left(table["A"]) == 2


def test_a_foes_counter_survives_an_edit_and_its_clone_has_a_full_one(service, game):
    table = duel(service, game, b=archer(game))
    table.on("B", "edit", name="Poacher")
    table.on("Poacher", "clone")
    assert [left(table["Poacher"]), left(table["Poacher 2"])] == [2, 3]


def test_a_counter_that_is_named_must_exist(service, game):
    with pytest.raises(RefusedError, match="No counter is called “Bolts”") as refused:
        duel(service, game, archer(game, counter="Bolts"))
    assert refused.value.field == "weapons.0.counter"
    table = duel(service, game)
    table.main()
    with pytest.raises(RefusedError, match="spend no counter"):
        declare_spell(table, spell_cost=2)


def test_a_spell_is_paid_for_and_a_cheaper_one_can_follow(service, game):
    table = duel(service, game, MANA)
    table.main()
    declare_spell(table, spell_dice="1")
    to_turn_of(table, "A")
    assert "Mana: it takes 4 of 7." in table.text("prompt")
    table.main()
    to_turn_of(table, "A")
    assert "Mana: it takes 4, with only 3 left." in table.text("prompt")
    assert not any(each.startswith("cast") for each in table.actions())
    table.tap("declare:1:spell" if game == "adnd" else "set_spell_dice:1", spell_cost=3)
    table.main()
    assert left(table["A"]) == 0


def test_each_target_takes_all_half_or_none_of_a_spell(service, game):
    def cast(action, **form):
        for target, taps in ((2, 0), (3, 1), (4, 2)):
            table.tap(f"pick_for_spell:{target}")
            for _ in range(taps):
                table.tap(f"next_share:{target}")
        table.tap(action, **form)
        to_turn_of(table, "A")
        return [table.offers().row(each).gauges[0].value for each in table.fight.fighters[1:]]

    table = duel(service, game, b={"max_fp": 30, "sfe": 1} if game == "magus" else {"full_hp": 30})
    table.on("B", "clone")
    table.on("B", "clone")
    table.main()
    for name in ("B 2", "B 3") if game == "magus" else ():
        table.on(name, "do_other")
    declare_spell(table, spell_dice="2d6+1")
    to_turn_of(table, "A")
    sfe = int(game == "magus")
    assert cast("cast_dice", spell_damage=8) == [21 + sfe, 26 + sfe, 30]
    assert {"B 2: only half", "B 3: unaffected"} < {*table.log}
    healing = {"healed_fp" if game == "magus" else "healed": "3"}
    assert cast("cast_healing", **healing) == [24 + sfe, 27 + sfe, 30]
    cast("cast_effect", effect="slowed", rounds=5)
    assert table.log.count("B: slowed, 5 rounds") == table.log.count("B 2: slowed, 3 rounds") == 1
    assert table["B 3"].condition.effects == ()


def test_the_play_page_spends_arrows_and_says_when_there_are_none(service, game):
    player = character(service, game, **archer(game, cost=2))
    player.tap("attack:0", 15)
    assert player.answer.endswith("Arrows −2, 0 left")
    assert "Arrows: none left." in player.text("scene")
    assert (player.tap("attack:0", 15), left(player.fighter)) == ("Arrows: none left.", 0)


def test_the_play_page_spends_mana(service, game):
    player = character(service, game, **MANA)
    assert (player.tap("cast_spell"), left(player.fighter)) == (None, 3)
    assert player.tap("cast_spell") == "Mana: it takes 4, with only 3 left."


def test_the_forecast_says_who_can_run_out(service, game):
    table = duel(service, game, MANA | {"spell_dice": "1d6"}, archer(game))
    said = str(answer(table))
    assert "as long as they can pay for it, then fighting with a weapon: A." in said
    assert "after it runs out: B." in said
    assert "never running out" not in said
