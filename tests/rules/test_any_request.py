"""Whatever a calculator is given, it answers or names a field, in both languages."""

import json

import pytest
from hypothesis import given, settings

from tests.doubling import doubled
from tests.strategies import CALCULATOR_NAMES, RUBBISH, SEEDED, requests


@pytest.mark.parametrize("name", CALCULATOR_NAMES)
def test_any_inputs_give_a_result_or_a_field_error(service, name):
    @settings(SEEDED, max_examples=120)
    @given(requests(service, name))
    def check(request):
        answer = service.answer(request)
        json.dumps(answer, allow_nan=False)
        if "error" in answer:
            assert answer["error"]["field"] in service.calculator(name).inputs.fields
            assert answer["error"]["message"]
        else:
            assert answer["summary"]
            assert not doubled(answer["summary"], *answer["notes"])
            chances = [value for key, value in answer["outputs"].items() if key.endswith("chance")]
            assert all(0 <= chance <= 1 for chance in chances if chance is not None)

    check()


@pytest.mark.parametrize("key", ["calculator", "inputs", "rulings", "language", "seed", "roll"])
def test_any_envelope_gives_a_result_or_an_error(service, key):
    @settings(SEEDED, max_examples=40)
    @given(RUBBISH)
    def check(rubbish):
        request = {"calculator": "dice", "inputs": {"expression": "k6"}, "roll": True, key: rubbish}
        answer = json.loads(service.answer_line(json.dumps(request)))
        assert "error" in answer or answer["outputs"]["mean"] == 3.5

    check()
