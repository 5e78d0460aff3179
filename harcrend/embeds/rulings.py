"""Rulings as templates see them."""

from rules.service import Service


def ruling_anchor(ruling: str) -> str:
    return f"ruling-{ruling.partition('.')[2]}"


class RulingView:
    def __init__(self, ruling: str, service: Service, language: str, root: str) -> None:
        game_name, _, name = ruling.partition(".")
        game, wording = service.games()[game_name], service.wording(language)
        declared, rules = game.rulings[name], service.rules_of(game)
        key = f"{game.name}.ruling.{name}"
        self.id = ruling
        self.anchor = ruling_anchor(ruling)  # Beside its rule, which is also where `url` leads.
        self.url = service.links(language, root).url(f"{game.name}.{self.anchor}")
        self.title = wording.say(f"{key}.title")
        self.text = wording.say(f"{key}.text", **rules.numbers._asdict())
        # What in the rules called for it.
        self.origin = wording.say(f"{key}.origin") if f"{key}.origin" in wording else ""
        self.basis = [wording.say(f"form.basis.{basis}") for basis in declared.basis]
        # Only a switch has these: the label of each position, and the site's own position.
        self.options = {each: wording.say(f"{key}.option.{each}") for each in declared.options}
        self.default: str = getattr(rules.rulings, name) if declared.options else ""


def switch_options(game: str, service: Service) -> dict[str, list[str]]:
    """The positions of each of a game's switches, the site's own first."""
    found = service.game(game)
    if found is None:
        return {}
    return {
        f"{game}.{name}": list(dict.fromkeys([position, *found.rulings[name].options]))
        for name, position in service.rules_of(found).rulings._asdict().items()
    }
