import pytest

from rules.table.fight import MOST_FIGHTERS
from tests.fights import RefusedError, Table


def gauges(table, fighter):
    return [gauge.value for gauge in table.offers().row(fighter).gauges]


def fight_until_hurt(table, side):
    """Plays on until someone of that side is hurt, and gives their id."""
    fresh = {each.id: gauges(table, each) for each in table.fight.fighters}
    for _ in range(300):
        # The tracker rolls no attacks, so its blows are entered.
        blows = [each for each in table.actions().values() if each.form == "amounts"]
        if blows:
            table.tap(blows[0].id, amount_0=1)
        table.main()
        for each in table.fight.fighters:
            if each.side == side and gauges(table, each) != fresh[each.id]:
                return each.id
    pytest.fail("nobody was hurt")


def test_two_taps_start_a_fight_of_four_against_four(table):
    table.main()
    assert len(table.done) == 2
    assert (table.fight.round, table.fight.phase) == (1, "declare")
    assert [each.side for each in table.fight.fighters] == ["party"] * 4 + ["foe"] * 4


def test_samples_fill_only_the_empty_side(table):
    own = Table(table.service, table.game)
    own.create("Aldric")
    own.main()
    assert [each.side for each in own.fight.fighters] == ["party"] + ["foe"] * 4


def test_added_and_cloned_foes_are_numbered(table):
    table.tap("add")
    table.tap("add")
    table.tap(f"clone:{table['Foe'].id}")
    assert [each.name for each in table.fight.fighters[8:]] == ["Foe", "Foe 2", "Foe 3"]


def test_a_wound_stays_on_the_right_one_of_several_namesakes(table):
    for foe in table.fight.fighters[4:]:
        table.tap(f"edit:{foe.id}", foe.id, name="Ork")
    hurt = fight_until_hurt(table, "foe")
    before = {each.id: gauges(table, each) for each in table.fight.fighters}
    other = next(each.id for each in table.fight.fighters[4:] if each.id != hurt)
    table.tap(f"remove:{other}", other)
    del before[other]
    assert {each.id: gauges(table, each) for each in table.fight.fighters} == before


def test_a_clone_of_a_hurt_foe_is_unhurt(table):
    fresh = {each.id: gauges(table, each) for each in table.fight.fighters}
    hurt = fight_until_hurt(table, "foe")
    table.tap(f"clone:{hurt}", hurt)
    assert gauges(table, table.fight.fighters[-1]) == fresh[hurt]


def test_a_new_fight_keeps_the_party_with_its_wounds_and_can_be_undone(table):
    foe = table.fight.fighters[4]
    table.tap(f"edit:{foe.id}", foe.id, name="Typed in")
    table.tap(f"clone:{foe.id}")
    fight_until_hurt(table, "party")
    before = table.state
    party = [(each.id, gauges(table, each)) for each in table.fight.fighters[:4]]
    table.tap("new_fight")
    fight = table.fight
    assert (fight.round, fight.phase, fight.turns) == (0, "setup", ())
    assert [(each.id, gauges(table, each)) for each in fight.fighters] == party
    assert fight.reserve[0].id == foe.id
    assert 9 not in [each.id for each in fight.reserve], "a clone is not kept beside its model"
    table.undo()
    assert table.state == before


def test_one_who_leaves_comes_back_with_their_wounds(table):
    hurt = fight_until_hurt(table, "party")
    before = gauges(table, table.fight.fighter(hurt))
    table.tap(f"leave:{hurt}", hurt)
    assert table.fight.find(hurt) is None
    table.tap(f"join:{hurt}")
    assert gauges(table, table.fight.fighter(hurt)) == before


def test_saving_the_figures_unchanged_changes_no_figure(under_way):
    for fighter in under_way.fight.fighters:
        row = under_way.offers().row(fighter)
        under_way.tap(f"edit:{fighter.id}", fighter.id)
        assert under_way.offers().row(under_way.fight.fighter(fighter.id)) == row


def test_the_roster_has_a_limit(table):
    fight = table.state["fight"]
    model = fight["fighters"][0]
    crowd = [model | {"id": number} for number in range(1, MOST_FIGHTERS + 1)]
    fight |= {"fighters": crowd, "last_id": MOST_FIGHTERS}
    with pytest.raises(RefusedError, match="at most 200 fighters"):
        table.tap("add")


def test_a_name_stays_text(table):
    name = '<b>Ork</b> & "Tsa" {name}'
    table.tap("edit:5", 5, name=name)
    assert name in table.text("fighters")
    assert name in table.text("latest")
    assert name in table.text("panel")


def test_an_edit_that_fells_a_wounded_foe_says_so(service):
    table = Table(service, "adnd")
    table.create("Orc", "foe", full_hp=9)
    table.on("Orc", "change_hit_points", damage=5)
    table.on("Orc", "edit", full_hp=4)
    assert table.log[-1] == "Orc has lost 5 hp, so a maximum of 4 leaves none, and fells them."
