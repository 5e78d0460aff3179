"""A ruling's text takes its numbers from the rules that the site plays."""

import pytest

from harcrend.embeds.rulings import RulingView
from rules.service import Service


@pytest.mark.parametrize("language", ["hu", "en"])
@pytest.mark.parametrize(
    ("ruling", "number"),
    [
        ("magus.mgt", "mgt_floor"),
        ("adnd.attack_roll", "attack_die"),
        ("adnd.attack_roll", "automatic_hit"),
        ("adnd.attack_roll", "automatic_miss"),
        ("adnd.least_damage", "least_damage"),
        ("adnd.parry", "parry_warrior_bonus"),
    ],
)
def test_a_house_number_shows_in_the_ruling(service, language, ruling, number):
    game = ruling.partition(".")[0]
    house = Service(service.setup._replace(tables={game: {"numbers": {number: 7}}}))
    for table, is_shown in ((house, True), (service, False)):
        view = RulingView(ruling, table, language, "")
        assert ("7" in view.text) is is_shown
