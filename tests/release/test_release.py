"""What release 0.2.0 offered is still there. Its record was made by that release's own code."""

import json
import re
from pathlib import Path

import pytest

from tests.release import record

RELEASE = json.loads((Path(__file__).parents[1] / "fixtures/release-0.2.0.json").read_text("utf-8"))


@pytest.mark.parametrize("command", RELEASE["commands"])
def test_commands_keep_their_flags(command):
    assert set(RELEASE["commands"][command]) <= set(record.flags(command))


def test_pages_keep_their_addresses_and_anchors(built_site):
    lost = []
    for path, anchors in RELEASE["pages"].items():
        ids = set(re.findall(r'\sid="([^"]+)"', (built_site / path).read_text("utf-8")))
        lost += [f"{path}#{anchor}" for anchor in anchors.split() if anchor not in ids]
    assert lost == []


@pytest.mark.parametrize("name", RELEASE["inputs"])
def test_calculators_keep_their_inputs(service, name):
    calculator = service.calculator(name)
    now = record.inputs(calculator.inputs, service.rules(calculator.game))
    for path, old in RELEASE["inputs"][name].items():
        new = now[path]
        if isinstance(old, list):
            assert set(old) <= set(new), path
        elif new:  # Otherwise it has no fixed range any more, as the dice beside it decide.
            assert new["lowest"] <= old["lowest"], path
            assert new["highest"] >= old["highest"], path


@pytest.mark.parametrize("name", RELEASE["answers"])
def test_calculators_keep_their_outputs(service, name):
    for old in RELEASE["answers"][name]:
        answer = service.answer({"calculator": name, "inputs": old["inputs"]})
        outputs = json.loads(json.dumps(answer.get("outputs", answer)))
        assert {key: outputs.get(key, "lost") for key in old["outputs"]} == old["outputs"], answer
