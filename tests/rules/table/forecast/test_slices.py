"""A forecast as a page asks for it. The clock ticks once for each action."""

from itertools import count

import pytest
from bs4 import BeautifulSoup

from rules.screen import reusing
from rules.service.forecast import SLICE_SECONDS
from tests.fights import TRACKER, Table
from tests.rules.table.forecast.duels import duel, forecast

ACTIONS_IN_A_SLICE = 50


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    ticks = count(step=SLICE_SECONDS / ACTIONS_IN_A_SLICE)
    monkeypatch.setattr("rules.service.forecast.perf_counter", lambda: next(ticks))
    monkeypatch.setattr(reusing, "_last", {})


@pytest.fixture
def table(service):
    return duel(service, "adnd", {"thac0": 12})


def ask(table, **request):
    return table.device.ask("forecast", "slice", **request)


def until_done(table, **request):
    answers = [ask(table, **request)]
    while answers[-1]["phase"] == "running":
        answers.append(ask(table, **request, drawn=answers[-1]["drawn"]))
    return answers


def page(answer):
    return BeautifulSoup(answer["html"], "html.parser")


def played(answer):
    return int(page(answer).select_one("[data-played]")["data-played"])


def test_slices_add_up_to_the_whole_forecast_and_draw_every_ten_fights(table):
    first, *_, last = answers = until_done(table)
    assert not page(first).select("[data-output]")
    assert len(answers) > 50
    assert sum("html" in each for each in answers) == 41
    whole = forecast(table, fights=400)
    shown = {e["data-output"]: float(e["data-value"]) for e in page(last).select("[data-output]")}
    assert shown == {
        **{name: whole[name] for name in ("win_chance", "draw_chance", "loss_chance")},
        "down_chance": whole["A"]["down_chance"],
    }
    assert not page(last).button
    for each in (page(answer) for answer in answers[1:] if "html" in answer):
        outcomes = each.select(":is(p, li) > [data-output]")
        assert sum(int(figure.text.removesuffix("%")) for figure in outcomes) == 100


def test_a_slice_ends_in_the_middle_of_an_endless_fight(service):
    wall = {"ac": -10, "full_hp": 999}
    answer = ask(duel(service, "adnd", wall, wall))
    assert (answer["phase"], played(answer)) == ("running", 0)


def test_it_stops_and_goes_on_from_there(table):
    so_far = played(ask(table))
    stopped = ask(table, wish="stop")
    assert (stopped["phase"], played(stopped)) == ("stopped", so_far)
    assert page(stopped).button["data-wish"] == "run"
    assert played(ask(table, wish="run")) > so_far > 0


def test_another_foe_or_ruling_starts_it_anew(table):
    until_done(table)
    assert ask(table)["phase"] == "done"
    assert ask(table, rulings={"adnd.parry": "warrior_bonus"})["phase"] == "running"
    table.tap("clone:2")
    assert played(ask(table)) < 20


def test_a_fight_under_way_waits_to_be_asked_but_follows_a_change_of_fighters(table):
    followed = ask(table)["followed"]
    table.main()
    idle = ask(table, followed=followed)
    assert (idle["phase"], page(idle).button.text) == ("idle", "Will they survive?")
    assert ask(table, wish="run")["phase"] == "running"
    table.tap("add")
    assert ask(table, followed=followed)["phase"] == "running"
    assert ask(table)["phase"] == "idle"


def test_there_is_nothing_to_show_without_both_sides_or_for_a_tracker(service, table):
    tracker = Table(service, TRACKER)
    tracker.tap("add_samples")
    table.on("B", "remove")
    for answer in (ask(table), ask(tracker), ask(table, records={"fight": {"round": "x"}})):
        assert (answer["phase"], answer["html"]) == ("none", "")


def test_a_name_stays_text(service):
    table = duel(service, "magus")
    table.on("A", "edit", name='<b>Ork</b> & "Tsa"')
    table.on('<b>Ork</b> & "Tsa"', "do_magic")
    shown = page(ask(table))
    assert shown.select_one("tbody th").text == '<b>Ork</b> & "Tsa"'
    assert '<b>Ork</b> & "Tsa"' in shown.details.text


def test_a_fight_that_is_too_large_says_so(table):
    state = table.state["fight"]
    state["fighters"] += [state["fighters"][1] | {"id": each} for each in range(3, 62)]
    state["last_id"] = 61
    shown = page(ask(table))
    assert (shown.p.text, shown.button) == ("A forecast takes at most 60 fighters.", None)
