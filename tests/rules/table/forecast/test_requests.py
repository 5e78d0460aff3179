"""A forecast as `calc` takes it."""

import json
from pathlib import Path

import pytest

from rules.service import LONGEST_REQUEST
from tests.fights import BUNDLED_FIGHTS, TRACKER, Table
from tests.rules.table.forecast.duels import answer, duel, forecast

FORMATS = Path(__file__).parents[3] / "fixtures" / "formats"


@pytest.fixture
def table(service):
    return duel(service, "adnd")


@pytest.mark.parametrize("language", ["hu", "en"])
@pytest.mark.parametrize("game", BUNDLED_FIGHTS)
def test_a_fight_exported_by_the_first_release(table, game, language):
    file = json.loads((FORMATS / f"fight-{game}-1.json").read_text("utf-8"))
    told = answer(table, forecast=file, fights=5, language=language)
    found = told["outputs"]
    assert sum(found[f"{each}_chance"] for each in ("win", "loss", "draw")) == pytest.approx(1)
    names = [each["name"] for each in file["state"]["fighters"]]
    assert [each["name"] for each in found["fighters"]] == names
    assert not any("{" in text for text in (told["summary"], *told["notes"]))


def test_a_seed_gives_the_same_forecast_again(table):
    assert forecast(table, seed="x") == forecast(table, seed="x") != forecast(table, seed=2)


def test_a_thousand_fights_are_played_unless_it_says_otherwise(service):
    table = duel(service, "adnd", {"thac0": 1}, {"full_hp": 1})
    assert forecast(table, fights=None)["fights"] == 1000


def test_a_caster_is_named_among_what_is_left_out(service):
    table = duel(service, "magus")
    table.on("A", "do_magic")
    assert any("has no damage given: A." in note for note in answer(table, fights=1)["notes"])


def test_an_export_may_be_longer_than_other_requests(table):
    assert forecast(table, remark="x" * LONGEST_REQUEST)["fights"] == 40


@pytest.mark.parametrize(
    ("request_", "field", "words"),
    [
        ({"fights": 0}, "fights", "1"),
        ({"fights": 10_001}, "fights", "10"),
        ({"fights": 2.5}, "fights", "whole"),
        ({"fights": "many"}, "fights", "many"),
        ({"Fights": 5}, "Fights", "fights"),
        ({"seed": []}, "seed", ""),
        ({"rulings": {"adnd.nothing": "x"}}, "rulings", "adnd.nothing"),
        ({"calculator": "dice"}, "forecast", "not both"),
        ({"forecast": None}, "forecast", "not an exported fight"),
        ({"forecast": "fight.json"}, "forecast", "not an exported fight"),
        ({"forecast": {"round": 1}}, "forecast", "not an exported fight"),
    ],
)
def test_a_bad_request_is_refused(table, request_, field, words):
    error = answer(table, **request_)["error"]
    assert error["field"] == field
    assert words in error["message"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": 99}, "newer release"),
        ({"game": "chess"}, "no fight for the game chess"),
        ({"game": "magus"}, "damaged"),
        ({"records": {"fight": {"fighters": 3}}}, "damaged"),
        ({"records": {"fight": None}, "done": []}, "at least one fighter"),
    ],
)
def test_a_bad_fight_is_refused(table, change, words):
    error = answer(table, forecast=table.file | change)["error"]
    assert error["field"] == "forecast"
    assert words in error["message"]


def test_figures_that_no_form_would_take_are_refused(table):
    file = json.loads(json.dumps(table.file | {"done": []}))
    file["records"]["fight"]["fighters"][0]["sheet"]["weapons"] = []
    assert "damaged" in answer(table, forecast=file)["error"]["message"]


def test_too_many_fighters_are_refused(table):
    file = json.loads(json.dumps(table.file | {"done": []}))
    state = file["records"]["fight"]
    state["fighters"] += [state["fighters"][1] | {"id": each} for each in range(3, 62)]
    state["last_id"] = 61
    assert "at most 60 fighters" in answer(table, forecast=file)["error"]["message"]


def test_a_tracker_has_no_forecast(service):
    table = Table(service, TRACKER)
    table.tap("add_samples")
    assert "has no forecast" in answer(table)["error"]["message"]
