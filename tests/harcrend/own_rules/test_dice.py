"""A calculator that takes `dice`."""

from itertools import product

import pytest

FILE = "calculators/hit.py"
STRIKE = """
    if dice.roll("1d20", {"en": "Attack", "hu": "Támadás"}) + bonus < 12:
        return {"hit": False, "damage": 0}
    return {"hit": True, "damage": dice.roll(weapon + "+1")}
"""


def declared(body=STRIKE, parameters='bonus=Integer(0, 5), weapon=Choice(["1d6", "2d4"])'):
    """The body begins on line 5."""
    head = f"from rules.house import *\n\n@calculator\ndef hit(dice, {parameters}):"
    return {FILE: f"{head}\n    {body.strip()}\n"}


def ask(service, dice=None, *, request=None, **inputs):
    inputs["dice"] = dice
    return service.answer(
        {"calculator": "hit", "language": "en", "inputs": inputs, **(request or {})}
    )


def test_each_roll_is_asked_for_in_turn_with_the_odds_of_the_rest(house):
    service = house.service(declared())
    answer = ask(service, bonus=2, weapon="2d4")
    damages = [
        a + b + 1 if attack + 2 >= 12 else 0
        for attack, a, b in product(range(1, 21), range(1, 5), range(1, 5))
    ]
    assert answer["outputs"] == {"hit_chance": 0.55, "damage_mean": sum(damages) / len(damages)}
    assert answer["summary"] == "Attack: roll 1d20 · Hit: 55% · Damage: 3.3 on average"

    answer = ask(service, [10], bonus=2, weapon="2d4")
    assert answer["outputs"] == {"hit_chance": 1, "damage_mean": 6}
    assert answer["awaits"] == [{"field": "dice", "path": "dice.1", "message": "Roll 2d4"}]
    assert [box["label"] for box in answer["boxes"]] == ["Attack", "Roll"]

    answer = ask(service, ["10", "3+4"], bonus=2, weapon="2d4")
    assert answer["outputs"] == {"hit": True, "damage": 8}
    assert "awaits" not in answer
    assert ask(service, [9, 4], bonus=2)["outputs"] == {"hit": False, "damage": 0}


def test_a_named_roll_stays_with_its_dice_in_every_language(house):
    service = house.service(declared())
    rolls = {"Attack 1d20": 15, "1d6": 4}
    assert ask(service, rolls, request={"language": "hu"})["outputs"]["damage"] == 5
    assert ask(service, rolls, weapon="2d4")["awaits"][0]["path"] == "dice.2d4"


@pytest.mark.parametrize(
    ("typed", "path"), [([21], "dice.0"), ([15, 7], "dice.1"), (["x"], "dice.0")]
)
def test_a_bad_roll_is_refused_in_its_box(house, typed, path):
    assert ask(house.service(declared()), typed)["error"]["path"] == path


@pytest.mark.parametrize("typed", [[20], {"Attack 1d20": 20}])
def test_one_tap_rolls_all_that_is_missing_and_keeps_what_was_typed(house, typed):
    service = house.service(declared())
    answers = [ask(service, typed, request={"roll": True, "seed": seed}) for seed in range(60)]
    assert {each["outputs"]["damage"] for each in answers} == {2, 3, 4, 5, 6, 7}
    for each in answers:
        assert list(each["rolled"].values()) == [20, each["outputs"]["damage"] - 1]


def test_a_roll_may_follow_from_a_roll_field(house):
    body = 'return {"total": dice.roll(f"{count}d1") if count else None}'
    service = house.service(declared(body, "count=Roll(4)"))
    rolled = ask(service, request={"roll": True, "seed": 1})
    assert rolled["outputs"]["total"] == rolled["rolled"]["count"]
    assert ask(service, count=3, request={"roll": True})["outputs"] == {"total": 3}


@pytest.mark.parametrize(
    ("body", "typed", "outputs"),
    [
        (
            'return ["Miss", "Hit"][dice.roll("2d6") > 9]',
            [],
            {"result_chances": {"Miss": 5 / 6, "Hit": 1 / 6}},
        ),
        ('return [dice.roll("3d6") for _ in range(6)]', [], {}),
        ('return dice.roll("1d6!")', [6], {}),
        ('return dice.roll("1d100")', ["00"], {"result": 100}),
        ('return dice.roll("4dF+1")', ["−3"], {"result": -2}),
        ('return dice.roll("4d6kh3")', [["1", "6", "5", "4"]], {"result": 15}),
    ],
)
def test_other_dice_and_answers(house, body, typed, outputs):
    assert ask(house.service(declared(body, "")), typed)["outputs"] == outputs


def test_a_field_may_still_be_called_dice(house):
    source = (
        'from rules.house import *\n@calculator\ndef hit(dice=DiceField(start="1d4")): return dice'
    )
    assert ask(house.service({FILE: source}), "2k6")["outputs"] == {"result": "2d6"}


@pytest.mark.parametrize(
    ("files", "line", "expected"),
    [
        (
            declared("return [a and b and a.reel]", "n=Integer(0, 9), a=Roll(6), b=Roll(6)"),
            5,
            "Did you mean 'real'?",
        ),
        (
            declared(
                "return (n > 6 and on and way == 'b') and totl",
                "n=Integer(0, 9), m=Integer(0, 9), on=Flag(), way=Choice('ab')",
            ),
            5,
            "on = True, way = 'b': NameError",
        ),
        (
            declared('return dice.roll("d100") == 100 and dice.roll("d100") == 1 and oops', ""),
            5,
            "'oops' is not defined",
        ),
        (declared('while dice.roll("1d6") < 7:\n        pass', ""), 5, "still rolling after 200"),
        (declared('return dice.roll("2d")', ""), 5, "2d6"),
        (declared('return dice.roll(f"{n}d6")', "n=Integer(0, 9, start=1)"), 5, "With n = 0: "),
        (declared('return dice.rol("2d6")', ""), 5, "Did you mean 'roll'?"),
        (declared("return dice.roll(None)", ""), 5, 'takes dice such as "2d6+1"'),
        (
            declared('try:\n        return dice.roll("d6")\n    except:\n        return 0', ""),
            7,
            "except Exception:",
        ),
        (
            {FILE: "from rules.house import *\n@calculator\ndef hit(): dice.roll(6)"},
            3,
            "Add `dice`",
        ),
    ],
)
def test_a_mistake_on_any_branch_stops_the_build(house, files, line, expected):
    [error] = house.errors(files)
    assert error.startswith(f"{FILE}:{line}: error: ")
    assert expected in error
    assert "m = " not in error


def test_a_field_that_is_not_shown_is_not_tried(house):
    parameters = 'on=Flag(), n=OptionalInteger(1, 9, shown_when={"on": (True,)})'
    service = house.service(declared("return 1 if on or n is None else oops", parameters))
    assert ask(service)["outputs"] == {"result": 1}


def test_a_loop_that_the_build_never_met_is_stopped_on_the_phone(house):
    body = 'while word == "more" and dice.roll("1d6"):\n        pass\n    return 1'
    service = house.service(declared(body, "word=Text()"))
    answer = ask(service, word="more", request={"roll": True})
    assert "at most 200 rolls" in answer["error"]["message"]
