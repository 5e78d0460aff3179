"""The players' screen tells how the fight goes, and nothing that only the GM knows."""

import re

import pytest

from tests.device import text_of
from tests.fights import Table


def shown(table):
    return table.device.ask("fight", "players", recent=table.done[-12:])["html"]["players"]


def last_blow(table):
    return text_of(shown(table).partition('role="status">')[2])


@pytest.fixture
def duel(service):
    """Round 1 of an AD&D duel in which the foe strikes first."""
    table = Table(service, "adnd")
    table.create("Hero", full_hp=20)
    table.create("Orc", side="foe", full_hp=37)
    table.main()
    table.initiative({"Hero": 9, "Orc": 1})
    return table


def test_it_shows_the_round_the_order_and_the_partys_points_and_effects(duel):
    duel.on("Hero", "add_effect", effect="blessed")
    duel.on("Orc", "add_effect", effect="charmed")
    assert text_of(shown(duel)) == "Round 1 Now Orc unhurt Next Hero 20 /20 hp blessed"


def test_the_last_blow_has_the_partys_losses_and_a_foes_state(duel):
    duel.roll(20)
    assert last_blow(duel) == "Orc hits Hero."
    duel.roll(3)
    assert last_blow(duel) == "Orc hits Hero. Hero: −3 hp"
    duel.roll(20)
    duel.roll(4)
    duel.main()
    assert last_blow(duel) == "Hero hits Orc. Orc: hurt"
    duel.tap("new_fight")
    assert last_blow(duel) == ""


@pytest.mark.parametrize(("lost", "state"), [(18, "hurt"), (19, "badly hurt"), (37, "down")])
def test_a_foe_is_badly_hurt_at_half_of_their_points(duel, lost, state):
    duel.on("Orc", "change_hit_points", damage=lost)
    assert last_blow(duel) == f"Orc: {state}"


def test_a_hidden_foe_strikes_unnamed_and_its_copy_is_hidden_too(duel):
    duel.on("Orc", "toggle_hidden")
    duel.on("Orc", "clone")
    duel.roll(1)
    assert last_blow(duel) == "Someone misses Hero."
    assert "Orc" not in shown(duel)
    assert "Hidden from the players" in duel.text("fighters")


def test_no_figure_of_a_foe_and_no_hidden_name_shows_in_a_whole_fight(table):
    foes = [each.id for each in table.fight.fighters if each.side == "foe"]
    for foe, name in zip(foes, ("Lurker", "Orc", "Troll", "Wolf"), strict=True):
        table.tap(f"edit:{foe}", foe, name=name)
    table.on("Lurker", "toggle_hidden")
    for _ in range(60):
        table.main()
        html = shown(table)
        assert "Lurker" not in html
        rows = re.findall(r'<li[^>]*data-side="foe".*?</li>', html)
        told = re.findall(r"(?:Orc|Troll|Wolf): [^<]*", html)
        assert len(rows) == 3 or table.fight.round == 0
        assert not re.search(r"\d", text_of("".join(rows + told)))
        if table.prompt.main.id == "new_fight":
            break
