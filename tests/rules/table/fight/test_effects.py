"""Effects, which every game keeps alike."""

import json
from functools import reduce
from operator import getitem

import pytest

from tests.fights import BUNDLED_FIGHTS, FIGHTS, RefusedError
from tests.rules.table.forecast.duels import duel


def first(table):
    return table.fight.fighters[0]


def shown(table):
    row = table.offers().row(first(table))
    return [table.device.table.wording.text(each.text) for each in row.effects]


def affect(table, **form):
    table.on(first(table).name, "add_effect", **form)


def next_round(table):
    if table.fight.phase == "declare":
        table.main()
    if table.fight.turns:
        table.tap("end_round")
    table.tap("next_round")


def test_an_effect_counts_the_round_under_way_and_ends_in_the_log(under_way):
    table = under_way
    affect(table, effect="poisoned", rounds=2)
    assert shown(table) == ["poisoned, 2 rounds"]
    next_round(table)
    assert shown(table) == ["poisoned, 1 round"]
    next_round(table)
    assert (shown(table), table.log[-1]) == ([], f"{first(table).name}: poisoned ends")
    table.undo()
    assert shown(table) == ["poisoned, 1 round"]


def test_an_effect_given_between_rounds_has_all_its_rounds(table):
    affect(table, effect="blessed", rounds=1)
    table.main()
    assert shown(table) == ["blessed, 1 round"]
    table.main()
    table.tap("end_round")
    affect(table, effect="hasted", rounds=1)
    table.tap("next_round")
    assert shown(table) == ["hasted, 1 round"]


def test_the_same_effect_again_starts_its_count_anew(under_way):
    affect(under_way, effect="poisoned", rounds=2)
    affect(under_way, effect="poisoned", rounds=5)
    assert shown(under_way) == ["poisoned, 5 rounds"]


def test_only_an_effect_with_no_count_outlasts_the_fight(under_way):
    affect(under_way, effect="poisoned", rounds=9)
    affect(under_way, effect="cursed")
    under_way.tap("new_fight")
    assert shown(under_way) == ["cursed"]
    assert f"{first(under_way).name}: poisoned ends" in under_way.log
    under_way.on(first(under_way).name, "heal")
    assert shown(under_way) == []


def test_an_effect_needs_a_name_and_there_is_a_limit(table):
    with pytest.raises(RefusedError, match="Name the effect"):
        affect(table, effect=" ")
    for number in range(20):
        affect(table, effect=f"effect {number}")
    with pytest.raises(RefusedError, match="20 effects"):
        affect(table, effect="one more")


@pytest.mark.parametrize("game", BUNDLED_FIGHTS)
def test_a_modifier_counts_only_with_something_to_modify(service, game):
    table = duel(service, game)
    affect(table, effect="dazed", modifier=-5)
    assert shown(table) == ["dazed"]
    with pytest.raises(RefusedError, match="Enter the modifier"):
        affect(table, effect="dazed", modifies="attack")


def play_turn_of(table, name):
    while name in table.order:
        table.tap("skip:0", table.fight.turn.fighter)


def test_an_effect_given_late_in_a_round_lasts_until_its_bearer_has_acted(under_way):
    table, name = under_way, under_way.order[0]
    play_turn_of(table, name)
    table.on(name, "add_effect", effect="blessed", rounds=1)
    next_round(table)
    assert len(table[name].condition.effects) == 1
    next_round(table)
    assert table[name].condition.effects == ()


@pytest.mark.parametrize(("game", "initiative"), [("magus", "ke"), ("adnd", "initiative")])
def test_an_effect_on_the_initiative_lasts_until_one_is_rolled(service, game, initiative):
    table = duel(service, game)
    table.main()
    table.main()
    affect(table, effect="hasted", rounds=1, modifies=initiative, modifier=2)
    next_round(table)
    assert len(shown(table)) == 1


def test_an_effect_can_count_down_after_its_bearers_turn(under_way):
    table, name = under_way, under_way.order[0]
    table.on(name, "add_effect", effect="dazed", rounds=2, counted_at="turn")
    play_turn_of(table, name)
    assert table[name].condition.effects[0].rounds_left == 1
    next_round(table)
    if table.fight.phase == "declare":
        table.main()
    assert table[name].condition.effects[0].rounds_left == 1
    play_turn_of(table, name)
    assert (table[name].condition.effects, table.log[-1]) == ((), f"{name}: dazed ends")


def test_a_held_action_is_a_turn_still_to_come(service):
    table = duel(service, "adnd")
    table.main()
    table.initiative({"A": 1, "B": 9})
    table.on("A", "add_effect", effect="blessed", rounds=1, counted_at="turn")
    table.tap("hold")
    assert shown(table) == ["blessed, until after their turn"]


def points(table, name):
    return [each.value for each in table.offers().row(table[name]).gauges]


@pytest.mark.parametrize("counted_at", ["round", "turn"])
@pytest.mark.parametrize("game", FIGHTS)
def test_an_effect_deals_its_damage_once_for_each_of_its_rounds(service, game, counted_at):
    table = duel(service, game)
    full, lost = points(table, "A")[0], []
    affect(table, effect="poison", rounds=2, each_round="2", counted_at=counted_at)
    for _ in range(3):
        table.tap("next_round")
        lost.append(full - points(table, "A")[0])
        if table.fight.phase == "declare":
            table.main()
        play_turn_of(table, "A")
        lost.append(full - points(table, "A")[0])
        play_turn_of(table, "B")
    assert lost == {"round": [0, 0, 2, 2, 4, 4], "turn": [0, 2, 2, 4, 4, 4]}[counted_at]


@pytest.mark.parametrize("game", BUNDLED_FIGHTS)
def test_an_effects_real_dice_are_typed_between_rounds_and_may_end_the_fight(service, game):
    table = duel(service, game)
    table.on("B", "add_effect", effect="fire", each_round="1d20+1")
    table.main()
    table.main()
    table.tap("end_round")
    assert "Its dice go in the row of: B." in table.text("prompt")
    table.main(effect_2=17)
    assert ("B: fire deals 18" in table.log, table.by_phone) == (True, "")
    assert table.prompt.main.id == "new_fight"


def test_a_poison_may_take_ep_through_any_armour(service):
    table = duel(service, "magus", {"sfe": 5})
    affect(table, effect="venom", each_round="2", harms="ep")
    table.main()
    next_round(table)
    assert (points(table, "A"), table["A"].round.wounded) == ([9 - 2 * 2, 6 - 2], True)


def test_a_lasting_effect_deals_nothing_as_the_next_fight_starts(service):
    table = duel(service, "adnd")
    affect(table, effect="curse", each_round="2")
    table.main()
    table.tap("new_fight")
    table.tap("next_round")
    assert (points(table, "A"), shown(table)) == ([6], ["curse, 2 hp a round"])


@pytest.mark.parametrize(
    ("game", "path"),
    [("magus", ["round"]), ("adnd", ["round", "plan"]), ("adnd", ["condition", "effects", 0])],
)
def test_a_file_whose_dice_are_no_dice_is_refused(service, game, path):
    table = duel(service, game)
    affect(table, effect="poison", each_round="1d4")
    file = table.file | {"done": []}
    table.load(json.dumps(file))
    record = reduce(getitem, path, file["records"]["fight"]["fighters"][0])
    record["damage" if "damage" in record else "spell_dice"] = "much"
    with pytest.raises(RefusedError, match="damaged"):
        table.load(json.dumps(file))
