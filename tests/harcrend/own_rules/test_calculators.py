import json
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest

from harcrend.calc import answer_all
from rules.house import watchdog

FILE = "calculators/fall.py"
HEAD = "from rules.house import *\n\n@calculator\n"


def declared(body, parameters="metres=Integer(0, 100, start=6)", before=""):
    """The body begins on line 5, and below what comes before."""
    return {FILE: f"{before}{HEAD}def fall({parameters}):\n    {body}\n"}


def ask(service, name="fall", language="en", **inputs):
    return service.answer({"calculator": name, "inputs": inputs, "language": language})


def test_the_smallest_calculator_shows_its_answer(house):
    service = house.service(declared("return metres / 4"))
    assert ask(service, metres="10")["outputs"] == {"result": 2.5}
    assert ask(service, metres=10, language="hu")["summary"] == "Eredmény: 2,5"
    assert ask(service, metres=101)["error"]["field"] == "metres"


def test_outputs_of_every_kind(house):
    body = (
        "return {'hit_chance': percent(0.25), 'dice': parse_dice('2k6'), 'Fp lost': Fraction(7, 2),"
        " 'dead': False, 'rolls': (1, 2), 'bonus': signed(3), 'unknown': None}"
    )
    service = house.service(declared(body, before="from fractions import Fraction\n"))
    answer = service.answer({"calculator": "fall", "language": "en", "root": ""})
    assert (
        json.dumps(list(answer["outputs"].values())) == '[0.25, "2d6", 3.5, false, [1, 2], 3, null]'
    )
    assert answer["summary"] == "Hit chance: 25% · Dice: 2d6 · Fp lost: 3.5"
    for fact in ("Dead: no", "Rolls: 1, 2", "Bonus: +3"):
        assert fact in answer["html"]["picture"]


def test_a_games_calculator_gets_its_rules_with_the_house_rules_in_them(house):
    files = {
        "tables/magus.toml": "numbers.overstrike_margin = 40",
        "calculators/_shared.py": "BONUS = 2",
        "calculators/magus/crush.py": "from calculators._shared import BONUS\n"
        f"{HEAD}def crush(rules, die=Choice([4, 6]), roll=Roll(20)):\n"
        "    return rules.numbers.overstrike_margin + int(die) + BONUS",
    }
    service = house.service(files)
    assert ask(service, "magus.crush", die=6)["outputs"] == {"result": 48}
    assert 1 <= service.answer({"calculator": "magus.crush", "roll": True})["rolled"]["roll"] <= 20


def test_a_bundled_ruling_is_compared_only_with_its_options(house):
    source = declared("return rules.rulings.reroll == 'onse'", "rules")[FILE]
    [error] = house.errors({"calculators/magus/fall.py": source})
    assert error.endswith("has no option 'onse'. Did you mean 'once'?")


def test_it_can_take_the_place_of_a_bundled_one(house):
    service = house.service({"calculators/magus/damage.py": declared("return 7")[FILE]})
    assert ask(service, "magus.damage")["outputs"] == {"result": 7}
    assert service.calculator_names().count("magus.damage") == 1


def test_it_can_refuse_a_value_and_an_untried_failure_spoils_one_answer(house):
    body = (
        "if metres == 0: raise InputError('metres', 'Jump first.')\n    return 1 / (metres - 0.5)"
    )
    service = house.service(declared(body, "metres=Number(0, 100, start=6)"))
    assert ask(service, metres=0)["error"] == {"field": "metres", "message": "Jump first."}
    assert "ZeroDivisionError" in ask(service, metres=0.5)["error"]["message"]
    assert ask(service, metres=2.5)["outputs"] == {"result": 0.5}


@pytest.mark.parametrize(
    ("files", "line", "expected"),
    [
        (declared("return (1"), 5, "not valid Python"),
        (declared("return „sok”"), 5, "Use straight quotes"),
        (declared("return metre"), 5, "Did you mean 'metres'?"),
        (declared("return 6 / metres"), 5, "With metres = 0: ZeroDivisionError"),
        (declared("return 1 + roll", "roll=Roll(6)"), 5, "TypeError"),
        (declared("return 1 / ('b' != way)", "way=Choice('ab')"), 5, "With way = 'b'"),
        (declared("return 1 / ([*ways] != ['b'])", "ways=Choices('ab')"), 5, "With ways = ['b']"),
        (declared("raise SystemExit(0)"), 5, "SystemExit"),
        (declared("metres + 1"), 4, "it returned nothing"),
        (declared("return {1, 2}"), 4, "an output is a set"),
        (declared("from rules.magus.tables import Room; return Room(6)"), 4, "an output is a Room"),
        (declared("return 1e999"), 4, "an output is inf"),
        (declared("return 1", "metres=6"), 3, "metres=Integer(0, 100)"),
        (declared("return 1", "rules"), 3, "move it to calculators/GAME/"),
        (declared("return 1", "\n  n=Integer(0, 5, start=9)"), 5, "first value of 'n' is refused"),
        (declared("return 1", "n=Integer(5, 0)"), 4, "Put the lowest first"),
        (declared("return 1", "n=Integer()"), 4, "TypeError: missing 2 required"),
        (declared("return 1", "n=Choice([])"), 4, "nothing to choose from"),
        (declared("return 1", "n=Flag(lable='N')"), 4, "Did you mean 'label'?"),
        (declared("return input()"), 5, "cannot ask with input()"),
        (declared("return open('x')"), 5, "Put the data in the code"),
        (declared("import socket"), 5, "cannot work in the browser: a calculator has no network"),
        (declared("return 1", before="import numpy\n"), 1, "only the standard library"),
        (declared("return 1", before="import yaml\n"), 1, "only the standard library"),
        (declared("return 1", before="from rules.house import Integr\n"), 1, "mean 'Integer'?"),
        ({FILE: "@calculator\ndef fall(): ..."}, 1, "from rules.house import calculator"),
        (declared("return 1\n@calculator\ndef other(): return 2"), 7, "a file of its own"),
        ({FILE: "def fall(): ..."}, 1, "Put @calculator or @attack above"),
    ],
)
def test_a_mistake_names_its_file_line_and_reason(house, files, line, expected):
    [error] = house.errors(files)
    assert error.startswith(f"{FILE}:{line}: error: ")
    assert expected in error


@pytest.mark.parametrize(
    "endless",
    [
        "while True:\n        continue",
        "for _ in iter(int, 1):\n        pass",
        "[n for n in iter(int, 1) if n]",
        "sum(n for n in iter(int, 1))",
        "def f():\n        while True: yield 1\n    sum(f())",
        "while True:\n        try:\n            while True: pass\n        except: pass",
        "sum(map(lambda n: n, iter(int, 1)))",
        "def f(n):\n        'Forks.'\n        return n and f(n - 1) + f(n - 1)\n    f(99)",
        "try:\n        while True: pass\n    except Exception:\n        return 2",
    ],
)
def test_an_endless_loop_is_stopped(house, monkeypatch, endless):
    monkeypatch.setattr(watchdog, "LONGEST_SECONDS", 0.02)
    [error] = house.errors(declared(f"if metres < 50:\n        return 1\n    {endless}"))
    assert "With metres = 100: This is still running" in error


def test_the_time_checks_change_no_answer_and_no_line(house):
    body = """'''How far.'''
    def halves(n):
        'Down to 1.'
        while n:
            yield n
            n //= 2
    class Ladder:
        rungs = [n for n in halves(metres) if n % 2]
    depth = lambda n: n and 1 + depth(n - 1)
    return [halves.__doc__, Ladder.rungs, depth(metres), (lambda: None)() is None]"""
    service = house.service(declared(body))
    assert ask(service, metres=6)["outputs"] == {"result": ["Down to 1.", [3, 1], 6, True]}
    assert service.calculator("fall").summary == "How far."
    [error] = house.errors(declared("return [\n (lambda:\n 1 / n)()\n for n in (1, 0)]"))
    assert error.startswith(f"{FILE}:7: error: ZeroDivisionError")


@pytest.mark.parametrize(
    "loop",
    [
        "while metres == 14.5: pass",
        "try:\n        while metres == 14.5: pass\n    except ValueError: pass",
    ],
)
def test_calc_stops_a_loop_that_the_build_did_not_reach_and_goes_on(house, monkeypatch, loop):
    service = house.service(declared(f"{loop}\n    return metres", "metres=Number(0, 100)"))
    monkeypatch.setattr(watchdog, "LONGEST_SECONDS", 0.1)
    lines = [json.dumps({"calculator": "fall", "inputs": {"metres": n}}) for n in (14.5, 3)]
    answers = BytesIO()
    answer_all(service, BytesIO("\n".join(lines).encode()), answers)
    stopped, sound = map(json.loads, answers.getvalue().splitlines())
    assert "0,1" in stopped["error"]["message"]
    assert [*sound["outputs"].values()] == [3]


def test_a_file_name_that_cannot_be_a_calculators_gets_a_suggestion(house):
    [error] = house.errors({"calculators/Nagy esés.py": declared("return 1")[FILE]})
    assert "as in nagy_eses.py" in error


@pytest.mark.slow
def test_an_import_that_only_the_browser_lacks_fails_the_build(house):
    page = {"pages/index.md": "::calculator fall"}
    [error] = house.folder.errors(page | declared("return 1", before="import ensurepip\n"))
    assert error.startswith(f"{FILE}:1: error: `ensurepip` is not in the standard library")


@pytest.mark.slow
def test_the_next_build_follows_an_edit_and_leaves_nothing_behind(house):
    folder = house.folder
    for factor in (7, 8):
        folder.build(
            {"pages/index.md": "::calculator fall"} | declared(f"return metres * {factor}")
        )
        assert f"Eredmény: {6 * factor}<" in folder.body()
    assert [path.name for path in (folder.source / "calculators").iterdir()] == ["fall.py"]


@pytest.mark.slow
def test_what_it_prints_stays_out_of_the_answers_of_calc(house):
    house.folder.write(declared("print('checking')\n    return metres"))
    run = subprocess.run(
        [sys.executable, "-m", "harcrend", "calc", house.folder.source],
        input=b'{"calculator": "fall", "inputs": {"metres": 9}}',
        capture_output=True,
        cwd=Path(__file__).parents[3],
    )
    assert json.loads(run.stdout)["outputs"] == {"result": 9}
    assert b"checking" in run.stderr


def test_the_pages_mistakes_are_listed_beside_those_of_the_house_rules(house):
    page = "::calculator fall\n\n[a](calculators/fall/)\n\n[b](gone.md)\n\n::table magus.armor"
    errors = house.folder.errors({"pages/index.md": page} | declared("return (1"))
    places = [error.partition(": ")[0] for error in errors]
    assert places == [f"{FILE}:5", "pages/index.md:5", "pages/index.md:7"]


def test_one_calculators_mistake_does_not_hide_anothers(house):
    texts = {"a": "import numpy", "b": "x = (", "c": "nothing"}
    errors = house.errors({f"calculators/{name}.py": text for name, text in texts.items()})
    assert [error.partition(": ")[0] for error in errors] == [
        f"calculators/{n}.py:1" for n in texts
    ]


def test_a_helpers_mistake_is_reported_once(house):
    files = declared("return 1", before="from calculators._shared import x\n")
    [error] = house.errors(files | {"calculators/_shared.py": "x = ("})
    assert error.startswith("calculators/_shared.py:1: ")


FULL_FORM = """
from rules.calculator import Calculator
from rules.fields import Inputs, Number
from rules.result import Line, Result
from rules.wording import Message

class Asked(Inputs):
    n = Number(0, 100, start=1)  # The build tries only whole ones.

def calculate(inputs, rules):
    n = inputs.n - 0.5
    odd = {14: {1, 2}, 15: float("nan")}.get(n, 1 / (n - 13))
    return Result({"odd": odd}, [Line(Message("no.such.key") if n == 16 else "Odd")])

CALCULATOR = Calculator("odd", Asked, calculate, title="Odd")
"""


@pytest.mark.parametrize(
    ("n", "cause"),
    [(13, "ZeroDivisionError"), (14, "TypeError"), (15, "ValueError"), (16, "KeyError")],
)
def test_a_failure_in_the_full_form_spoils_one_answer_too(house, n, cause):
    service = house.service({"calculators/odd.py": FULL_FORM})
    request = {"calculator": "odd", "inputs": {"n": n + 0.5}}
    assert cause in service.answer(request)["error"]["message"]
    assert cause in service.answer_line(json.dumps(request))
    assert service.answer(request | {"inputs": {"n": 17.5}})["outputs"] == {"odd": 0.25}
