"""What the templates of a fight and of a game's characters need."""

from harcrend.embeds.forms import FormBuilder
from harcrend.embeds.rulings import switch_options
from rules.fields import Inputs, Text
from rules.records.codec import LONGEST_TEXT
from rules.service import Service
from rules.service.dispatch import answer_table
from rules.service.exchange import TableRequest
from rules.table.course import RoundInputs
from rules.table.files import FILE
from rules.table.game import SHEET_FORM, BareGame


def _table_game(game: str, service: Service) -> BareGame:
    table = service.games()[game].table
    assert table, f"{game} has no fights"
    return table()


def _screen_context(game: str, service: Service) -> dict[str, object]:
    games = [name for name, each in service.games().items() if each.table]
    return {
        "game": game,
        "switches": switch_options(game, service),
        "limits": {"games": games, "largestFile": FILE.largest},
    }


def fight_context(game: str, service: Service, language: str, root: str) -> dict[str, object]:
    table = _table_game(game, service)
    prefixes = [f"{game}.fight", "fight", game, "characters"]
    builder = FormBuilder(prefixes, service.rules(game), service.wording(language))
    forms: dict[str, type[Inputs]] = {"round": RoundInputs, **table.forms}
    request = TableRequest(kind="fight", game=game, command="show", language=language, root=root)
    return _screen_context(game, service) | {
        "forms": {name: builder.view(inputs) for name, inputs in forms.items()},
        "has_characters": table.characters is not None,
        "longest_name": Text.longest,
        "fighter_form": SHEET_FORM,
        "parts": answer_table(service, request)["html"],
    }


def characters_context(game: str, service: Service, language: str) -> dict[str, object]:
    characters = _table_game(game, service).characters
    assert characters, f"{game} has no characters"
    editor = characters.editor()
    own = [f"{game}.characters", "characters", f"{game}.fight", "fight"]
    borrowed = [f"{game}.{name}" for name in editor.worded_like]
    builder = FormBuilder([*own, *borrowed, game], service.rules(game), service.wording(language))
    forms = {"figures": editor.form, "level": editor.level_form}
    return _screen_context(game, service) | {
        "forms": {name: builder.view(form) for name, form in forms.items() if form},
        "blank": editor.blank,
        "longest_notes": LONGEST_TEXT,
    }
