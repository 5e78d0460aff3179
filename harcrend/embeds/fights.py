"""What the template of a fight needs: its forms and the screen of an empty fight."""

from harcrend.embeds.forms import FormBuilder
from harcrend.embeds.rulings import switch_options
from rules.fields import Inputs, Text
from rules.service import Service
from rules.service.dispatch import answer_table
from rules.service.exchange import TableRequest
from rules.table.files import FILE
from rules.table.game import SHEET_FORM, BareGame
from rules.table.order import RoundInputs


def table_game(game: str, service: Service) -> BareGame:
    table = service.games()[game].table
    assert table, f"{game} has no fights"
    return table()


def screen_context(game: str, service: Service) -> dict[str, object]:
    """What both the fight and the characters need."""
    games = [name for name, each in service.games().items() if each.table]
    return {
        "game": game,
        "switches": switch_options(game, service),
        "limits": {"games": games, "largestFile": FILE.largest},
    }


def fight_context(game: str, service: Service, language: str, root: str) -> dict[str, object]:
    table = table_game(game, service)
    prefixes = [f"{game}.fight", "fight", game, "characters"]
    builder = FormBuilder(prefixes, service.rules(game), service.wording(language))
    forms: dict[str, type[Inputs]] = {"round": RoundInputs, **table.forms}
    request = TableRequest(kind="fight", game=game, command="show", language=language, root=root)
    return screen_context(game, service) | {
        "forms": {name: builder.view(inputs) for name, inputs in forms.items()},
        "has_characters": table.characters is not None,
        "longest_name": Text.longest,
        "fighter_form": SHEET_FORM,
        "parts": answer_table(service, request)["html"],
    }
