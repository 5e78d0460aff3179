"""A box takes what the dice show. B has 30 Fp and SFÉ 2."""

import pytest

from tests.device import RefusedError


def a_hits(table, dice, kind="melee"):
    table.duel({"weapons": [table.weapon(kind=kind, dice=dice)]}, {"sfe": 2})
    table.initiative({"A": 9, "B": 1})
    table.roll(60)


def test_the_weapons_bonus_is_added_to_the_dice(table):
    a_hits(table, "1k6+2")
    assert 'placeholder="1d6"' in table.html["bar"]
    table.roll(1)
    assert table.points("B") == (29, 10)


@pytest.mark.parametrize(("dice", "typed"), [("1k6+2", 66), ("1k6+2", 7), ("1k6", 0), ("2k6", 1)])
def test_what_the_dice_cannot_show_is_refused(table, dice, typed):
    a_hits(table, dice)
    with pytest.raises(RefusedError) as refusal:
        table.roll(typed)
    assert refusal.value.field == "damage"


def test_a_bows_six_asks_for_the_archers_re_roll(table):
    a_hits(table, "1k6+1", "bow")
    table.roll(6)
    assert (table.points("B"), table.prompt.main.id) == ((30, 10), "deal_damage")
    table.roll(3)
    assert table.points("B") == (22, 10)


def test_a_thrown_six_stands_where_only_bows_explode(table):
    table.rulings = {"magus.archer_rule": "bows"}
    a_hits(table, "1k6+1", "thrown")
    table.roll(6)
    assert table.points("B") == (25, 10)


def test_the_gm_can_give_a_total(table):
    a_hits(table, "1k6+1", "bow")
    with pytest.raises(RefusedError, match="Enter a number"):
        table.tap("deal_total")
    table.tap("deal_total", total=12)
    assert table.points("B") == (20, 10)


def test_a_fixed_damage_needs_no_box(table):
    a_hits(table, "5")
    assert table.prompt.entry is None
    table.main()
    assert table.points("B") == (27, 10)


def test_a_ten_at_initiative_settles_no_order_until_it_is_rolled_again(table):
    table.duel()
    table.initiative({"A": 9, "B": 10})
    assert table.fight.phase == "declare"
    table.initiative({"A": 9, "B": "10+3"})
    assert table.log[-1] == "Initiative: B (33), A (29)"


def test_a_contest_counts_the_re_roll(table):
    table.duel({"magic_skill": 10})
    table.on("A", "do_magic")
    table.aim("B", "A")
    table.initiative({"A": 1, "B": "10+1"})
    assert table.log[-2].endswith(": A (15), B (21)")


@pytest.mark.parametrize(("reroll", "typed"), [("repeat", 10), ("once", 21), ("never", 11)])
def test_a_changed_roll_is_checked_too(table, reroll, typed):
    table.rulings = {"magus.reroll": reroll}
    table.duel()
    table.initiative({"A": 9, "B": 1})
    with pytest.raises(RefusedError) as refusal:
        table.on("B", "change_roll", initiative_roll=typed)
    assert refusal.value.field == "initiative_roll"


def test_what_the_shots_form_set_stays_in_view_and_with_its_target(table):
    table.fighter("C", "foe")
    table.duel({"weapons": [table.weapon(kind="bow")]})
    table.aim("A", "B")
    table.initiative({"A": 9, "B": 1, "C": 2})
    table.tap(f"describe_shot:{table['B'].id}", rain="light", shot_modifier=20)
    facts = " ".join(table.service.wording("en").text(f.text) for f in table.prompt.result.facts)
    assert "+30" in facts
    assert "+20" in facts
    table.aim("A", "C")
    assert table.totals == (40, 85 + 30)


def test_the_gms_modifiers_show_in_the_row(table):
    table.fighter("A")
    table.on("A", "set_points", ke_modifier=1, attack_modifier=-10, ve_modifier=5)
    assert table.badges("A") == ["+1 KÉ", "−10 TÉ and CÉ", "+5 VÉ"]
