"""Each expected figure is worked out from the rules: a hit needs THAC0 − AC − bonuses."""

import pytest

from tests.fights import Table

SWORD = {"weapon": "long_sword"}  # speed 5, 1d8, 1d12 against large foes
DAGGER = {"weapon": "dagger"}  # speed 2, 1d4
SPEAR = {"weapon": "spear"}  # speed 6, 1d6, a polearm
BOW = {"weapon": "short_bow"}  # speed 7, 1d6, two shots


@pytest.fixture
def fight(service):
    """Starts round 1. Names in capitals are the party's; all have THAC0 20, AC 5 and 20 hp."""

    def start(rulings=None, **sheets):
        table = Table(service, "adnd", rulings=rulings)
        for name, sheet in sheets.items():
            usual = {"thac0": 20, "ac": 5, "full_hp": 20, "weapons": [SWORD]}
            figures = usual | sheet
            wounds = figures.pop("wounds", 0)
            table.create(name, "party" if name.isupper() else "foe", **figures)
            if wounds:
                table.on(name, "change_hit_points", damage=wounds)
        table.tap("next_round")
        return table

    return start


def needed(table):
    return table.prompt.result.headline[0].text.arguments["roll"]


def next_round(table):
    if table.fight.turns:
        table.tap("end_round")
    table.main()
