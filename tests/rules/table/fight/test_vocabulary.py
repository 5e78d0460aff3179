"""A renamed message or field would break saved fights. Add lines to the lists; change none."""

import pytest

from rules.screen.log import said
from tests.fights import FIGHTS
from tests.rules.table.fight.vocabulary import FIELDS, MESSAGES, fields_of


@pytest.mark.parametrize("language", ["hu", "en"])
@pytest.mark.parametrize("value", [1, 2])
def test_every_message_that_was_ever_saved_can_be_read(service, language, value):
    wording = service.wording(language)
    texts = {
        key: said({"$": key} | dict.fromkeys(names, value), wording)
        for key, names in MESSAGES.items()
    }
    unknown = wording.say("fight.log.unknown")
    assert [key for key, text in texts.items() if text == unknown or "{" in text] == []


def test_every_field_that_was_ever_saved_is_known_and_every_new_one_is_listed(service):
    current = set()
    for name in FIGHTS:
        game = service.game(name).table()
        current |= {*fields_of(game.fighter_type, f"{name}.fighter")}
        current |= {*fields_of(game.turn_type, f"{name}.turn")}
    assert FIELDS - current == set(), "saved fights hold these"
    assert current - FIELDS == set(), "give each a default, and add it to table-fields-2.txt"
