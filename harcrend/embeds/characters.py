"""What the template of a game's characters needs."""

from harcrend.embeds.fights import screen_context, table_game
from harcrend.embeds.forms import FormBuilder
from rules.records.codec import LONGEST_TEXT
from rules.service import Service


def characters_context(game: str, service: Service, language: str) -> dict[str, object]:
    characters = table_game(game, service).characters
    assert characters, f"{game} has no characters"
    editor = characters.editor()
    own = [f"{game}.characters", "characters", f"{game}.fight", "fight"]
    borrowed = [f"{game}.{name}" for name in editor.worded_like]
    builder = FormBuilder([*own, *borrowed, game], service.rules(game), service.wording(language))
    forms = {"figures": editor.form, "level": editor.level_form}
    return screen_context(game, service) | {
        "forms": {name: builder.view(form) for name, form in forms.items() if form},
        "blank": editor.blank,
        "longest_notes": LONGEST_TEXT,
    }
