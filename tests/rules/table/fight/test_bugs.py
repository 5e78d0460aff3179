"""A bug in the code that draws a fight is never taken for damage to what was saved."""

import json

import pytest

from rules.table.gm.page import PageView
from rules.view.answer import AnswerView
from tests.fights import RefusedError


def break_for_fighters(monkeypatch):
    monkeypatch.setattr(PageView, "_row", lambda *_, **__: {}["a bug"])


@pytest.mark.parametrize("command", ["show", "undo"])
def test_it_is_raised_as_it_is(under_way, monkeypatch, command):
    break_for_fighters(monkeypatch)
    with pytest.raises(KeyError, match="a bug"):
        under_way.undo() if command == "undo" else under_way.ask(command)


def test_it_does_not_pass_for_an_unreadable_line_of_the_log(under_way, monkeypatch):
    monkeypatch.setattr(AnswerView, "parts", lambda *_: {}["a bug"])
    with pytest.raises(KeyError, match="a bug"):
        under_way.ask("log", root="/not-drawn-before/")


def test_a_sound_file_is_not_called_damaged(under_way, monkeypatch):
    break_for_fighters(monkeypatch)
    with pytest.raises(RefusedError, match="a bug in this site: KeyError"):
        under_way.load(json.dumps(under_way.file))


def test_starting_afresh_needs_no_drawing_of_the_fight_and_can_be_undone(under_way, monkeypatch):
    before = under_way.state
    break_for_fighters(monkeypatch)
    under_way.ask("clear")
    assert under_way.state == {}
    monkeypatch.undo()
    under_way.undo()
    assert under_way.state == before


def test_real_damage_is_still_called_so(under_way):
    under_way.state["fight"] = under_way.state["fight"] | {"round": "one"}
    assert under_way.ask("show")["damaged"] == ["fight"]
