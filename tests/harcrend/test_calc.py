import json
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest

from harcrend.calc import answer_all

CALC = [sys.executable, "-m", "harcrend", "calc"]
CHECKOUT = Path(__file__).parents[2]
REQUEST = '{"calculator": "dice", "inputs": {"expression": "2k6+1"}}'


def answers(data, *arguments):
    run = subprocess.run([*CALC, *arguments], input=data, capture_output=True, cwd=CHECKOUT)
    assert (run.returncode, run.stderr) == (0, b"")
    return [json.loads(line) for line in run.stdout.splitlines()]


def fed(service, data):
    out = BytesIO()
    answer_all(service, BytesIO(data), out)
    return [json.loads(line) for line in out.getvalue().splitlines()]


def test_every_bad_line_gets_an_error_and_the_rest_are_answered():
    bad = [b"{", b"[]", b'{"calculator": "none"}', b"PK\0\0", b"[" * 100_000, b"x" * 5_000_000]
    *errors, last = answers(b"\n".join([*bad, b"", b"  ", REQUEST.encode()]))
    assert [set(each["error"]) >= {"field", "message"} for each in errors] == [True] * len(bad)
    assert "UTF-8" in errors[3]["error"]["message"]
    assert last["outputs"]["mean"] == 8


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_files_saved_on_windows(service, capsys, encoding):
    replies = fed(service, f"{REQUEST}\r\n{REQUEST}\r\n".encode(encoding))
    assert [each["outputs"]["mean"] for each in replies] == [8, 8]
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("name", "encoding"), [("Őrző", "cp1250"), ("Ċensu 上", "utf-16-le"), ("Ċensu 上", "utf-16-be")]
)
def test_names_come_back_as_they_were_typed(service, capsys, name, encoding):
    """In UTF-16, both Ċ and 上 have the byte of a line feed in them."""
    request = {
        "calculator": "adnd.initiative",
        "inputs": {"combatants": [{"name": name, "roll": 3}]},
    }
    mark = "" if encoding == "cp1250" else "\ufeff"
    data = f"{mark}\n{json.dumps(request, ensure_ascii=False)}".encode(encoding)
    assert [each["outputs"]["order"] for each in fed(service, data)] == [[[name]]]
    warning = capsys.readouterr().err
    assert ("2: warning" in warning and "Windows-1250" in warning) == (not mark)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_each_line_is_answered_before_the_next_is_sent(encoding):
    pipe = subprocess.PIPE
    with subprocess.Popen(CALC, stdin=pipe, stdout=pipe, cwd=CHECKOUT) as process:
        for mark in ("\ufeff", ""):
            process.stdin.write(f"{mark}{REQUEST}\n".encode(encoding))
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["outputs"]["mean"] == 8


def test_a_site_s_rulings_hold(folder):
    folder.write({"site.toml": 'rulings.magus.aimed_automatic = "plain"', "index.md": ""})
    request = b'{"calculator": "magus.aiming", "inputs": {"ce": 0, "distance": 500, "roll": 100}}'
    assert answers(request)[0]["outputs"]["hit"] is True
    assert answers(request, folder.source)[0]["outputs"]["hit"] is False
