import pytest

from tests.fights import RefusedError


def ids(table):
    return [turn.fighter for turn in table.fight.turns]


@pytest.mark.parametrize("event", ["remove", "leave"])
@pytest.mark.parametrize("who", ["active", "first", "last"])
def test_the_turn_passes_to_the_right_one(under_way, event, who):
    first = ids(under_way)[0]
    under_way.tap("skip:0", first)
    before = ids(under_way)
    gone = {"active": before[0], "first": first, "last": before[-1]}[who]
    under_way.tap(f"{event}:{gone}", gone)
    assert ids(under_way) == [each for each in before if each != gone]


def test_removing_the_only_one_left_to_act_ends_the_round(under_way):
    while len(set(ids(under_way))) > 1:
        under_way.tap("skip:0", ids(under_way)[0])
    last = ids(under_way)[0]
    under_way.tap(f"remove:{last}", last)
    assert under_way.prompt.main.id == "next_round"


def test_the_gm_reorders_turns(under_way):
    a, b, c, *rest = ids(under_way)
    under_way.tap("move_turn:2:0", c)
    assert ids(under_way) == [c, a, b, *rest]
    under_way.tap("move_turn:1:2", a)
    assert ids(under_way) == [c, b, a, *rest]
    under_way.tap(f"move_turn:0:{len(rest) + 2}", c)
    assert ids(under_way) == [b, a, *rest, c]


def test_one_who_joins_mid_round_acts_in_it_but_not_before_the_active_one(under_way):
    before = ids(under_way)
    under_way.tap("add")
    assert 9 in ids(under_way)[1:]
    assert [each for each in ids(under_way) if each != 9] == before


def test_the_round_can_be_ended_and_renumbered(under_way):
    under_way.tap("renumber", round=7)
    under_way.tap("end_round")
    under_way.main()
    assert under_way.fight.round == 8


def test_a_button_of_an_earlier_screen_is_refused(under_way):
    with pytest.raises(RefusedError, match="no longer possible"):
        under_way.tap("next_round")
