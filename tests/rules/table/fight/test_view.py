"""What the list and the log show."""

import json
import re
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest

from tests.fights import BUNDLED_FIGHTS, Table

FORMATS = Path(__file__).parents[3] / "fixtures" / "formats"


def parsed(html):
    return fromstring(f"<div>{re.sub(r'<input[^>]*>| hidden(?=[ >])', '', html)}</div>")


def log_of(table):
    """Each heading as its text, and each entry as the tone and text of its lines."""
    table.ask("log", recent=table.done)
    return [
        item.findtext("h3")
        or [
            (line.get("class").removeprefix("told "), line.text.strip())
            for line in item.iter("span")
            if line.get("class", "").startswith("told")
        ]
        for item in parsed(table.html["log"])
    ]


@pytest.fixture
def duel(service):
    """Round 1 of an AD&D duel in which the foe strikes first."""
    table = Table(service, "adnd")
    table.create("Hero", full_hp=20)
    table.create("Orc", side="foe", full_hp=20)
    table.main()
    table.initiative({"Hero": 9, "Orc": 1})
    return table


def test_the_list_is_the_order_of_acting_and_holds_everyone_once(under_way):
    table = under_way
    while table.order:
        fighters = parsed(table.html["fighters"])
        names = [row.findtext("button/b") for row in fighters.iter("li")]
        waiting = list(dict.fromkeys(table.order))
        assert names[: len(waiting)] == waiting
        assert len(fighters.findall("div/ol/li")) == len(waiting)
        assert sorted(names) == sorted(each.name for each in table.fight.fighters)
        assert fighters.findall(".//li[@aria-current]") == [fighters.find("div/ol/li")]
        table.main()


def test_a_hit_stands_with_its_damage_under_its_round_coloured_for_the_party(duel):
    for roll in (20, 3, 20, 2):
        duel.roll(roll)
    duel.main()
    second, first, ours, theirs, *_ = log_of(duel)
    assert (second, first) == ("Round 2", "Round 1")
    assert [tone for tone, _ in ours] == ["good", "good"]
    assert [tone for tone, _ in theirs] == ["bad", "bad"]
    assert theirs[0][1].startswith("Orc hits Hero")
    assert theirs[1][1] == "Orc deals 3 to Hero: 17 hp left"


def test_the_latest_result_keeps_the_hit_beside_its_damage(duel):
    duel.roll(20)
    duel.roll(3)
    assert re.fullmatch("Orc hits Hero.* Orc deals 3 to Hero: 17 hp left", duel.text("latest"))


def test_a_wound_given_by_hand_is_no_part_of_the_blow_before_it(service):
    table = Table(service, "magus")
    table.create("Hero", ke=90)
    table.create("Orc", side="foe", max_fp=90, max_ep=30)
    table.main()
    table.initiative({"Hero": 1, "Orc": 1})
    table.roll(1)
    table.on("Orc", "suffer", harm=9)
    _, wound, miss, *_ = log_of(table)
    assert (len(wound), len(miss)) == (1, 1)


@pytest.mark.parametrize("game", BUNDLED_FIGHTS)
def test_a_released_log_has_rounds_and_joined_blows_but_not_its_old_colours(service, game):
    table = Table(service, game)
    table.load((FORMATS / f"fight-{game}-1.json").read_text(encoding="utf-8"))
    log = log_of(table)
    entries = [each for each in log if isinstance(each, list)]
    assert "Round 1" in log
    assert any(len(entry) == 2 for entry in entries)
    assert {tone for entry in entries for tone, _ in entry} == {"neutral"}
    assert '"tone"' in json.dumps(table.done)


@pytest.mark.parametrize("game", BUNDLED_FIGHTS)
@pytest.mark.parametrize(("language", "letter"), [("hu", "k"), ("en", "d")])
def test_a_form_opens_with_the_readers_dice_letter(service, game, language, letter):
    table = Table(service, game, language)
    table.tap(table.prompt.main.id)
    panel = table.ask("show", panel=table.fight.fighters[0].id)["html"]["panel"]
    assert set(re.findall(r"\d([kd])\d", " ".join(re.findall('data-values="[^"]*"', panel)))) == {
        letter
    }
