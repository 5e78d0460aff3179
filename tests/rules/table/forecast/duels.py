"""Small fights, set up as on the screen, and their forecasts as `calc` gives them."""

import json

from tests.fights import Table

SHEETS = {
    "magus": {"ke": 20, "te": 50, "ve": 100, "ce": 40, "max_fp": 9, "max_ep": 6, "armour": ""}
    | {"sfe": 0, "weapons": [{"dice": "1k6", "size": 3}]},
    "adnd": {
        "thac0": 15,
        "ac": 5,
        "full_hp": 6,
        "armour": "",
        "weapons": [{"weapon": "long_sword"}],
    },
}


def duel(service, game, a=None, b=None, rulings=None):
    """A of the party against B, not yet begun."""
    table = Table(service, game, rulings=rulings)
    table.create("A", "party", **SHEETS.get(game, {}) | (a or {}))
    table.create("B", "foe", **SHEETS.get(game, {}) | (b or {}))
    return table


def answer(table, **request):
    usual = {"forecast": table.file, "fights": 40, "seed": 1, "language": "en"}
    line = json.dumps(usual | {"rulings": table.rulings} | request)
    return json.loads(table.service.answer_line(line))


def forecast(table, **request):
    """The outputs, with each fighter's under their name."""
    outputs = answer(table, **request)["outputs"]
    return outputs | {each["name"]: each for each in outputs["fighters"]}
