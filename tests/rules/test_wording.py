import pytest

from rules.wording import Catalogue, Message, sentences
from tests.doubling import doubled

HUNGARIAN = Catalogue(
    "hu",
    {
        "core.decimal_mark": ",",
        "hit": "{name}: {chance:%}",
        "foes.one": "one foe",
        "foes.other": "{count} foes",
    },
)


@pytest.mark.parametrize(
    ("value", "style", "text"),
    [
        (-5, "", "−5"),
        (5, "+", "+5"),
        (0, "+", "0"),
        (-0.001, "", "0"),
        (100, "", "100"),
        (4.25, "", "4,25"),
        (6.111, ".1", "6,1"),
        (13.825, "", "13,83"),
        (-0.125, "", "−0,13"),
        (1 / 16, "%", "6,3%"),
        (100, "02", "00"),
        (0.55, "%", "55%"),
        (1 / 3, "%", "33,3%"),
        (1e-9, "%", "<0,1%"),
        (0.99999, "%", ">99,9%"),
        (1, "%", "100%"),
    ],
)
def test_numbers(value, style, text):
    assert HUNGARIAN.text(value, style) == text


def test_a_name_that_looks_like_a_placeholder_stays_as_typed():
    assert HUNGARIAN.say("hit", name="{chance}", chance=0.5) == "{chance}: 50%"


def test_counts_and_lists():
    assert HUNGARIAN.text([Message("foes", count=1), Message("foes", count=2)]) == "one foe, 2 foes"


def test_a_phrase_in_several_languages_falls_back_on_its_first():
    assert HUNGARIAN.text({"en": "Fall", "hu": "Zuhanás"}) == "Zuhanás"
    assert HUNGARIAN.text({"en": "Fall"}) == "Fall"


@pytest.mark.parametrize(
    ("game", "sentence"),
    [("AD&D", "Of AD&D."), ("M.A.G.U.S.", "Of M.A.G.U.S."), ("Zap!", "Of Zap!")],
)
def test_a_sentence_ends_in_one_mark(game, sentence):
    wording = Catalogue("en", {"owner": "Of {game}. Load it there."})
    assert wording.say("owner", game=game) == f"{sentence} Load it there."
    assert sentences([f"Of {game}", "", "Next"]) == f"{sentence} Next."


def test_the_check_for_doubled_parts_finds_them():
    faulty = ["A → B, 00: 00: a sure hit!", "It belongs to M.A.G.U.S.. Load it.", "A hit!. Next"]
    assert doubled(*faulty, "A → B, 00: A sure hit!", "Wait...") == faulty
