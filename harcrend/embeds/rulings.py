"""Rulings as templates see them."""

from typing import NamedTuple

from rules.service import Service


class RulingView(NamedTuple):
    id: str  # "<game>.<ruling>"
    anchor: str  # Beside its rule.
    title: str
    text: str
    origin: str  # What in the rules called for it; may be empty.
    basis: tuple[str, ...]
    options: dict[str, str]  # The label of each position of a switch; else empty.
    default: str  # The site's position.
    url: str | None  # Of its place beside the rule.


def ruling_anchor(ruling: str) -> str:
    return f"ruling-{ruling.partition('.')[2]}"


def ruling_view(ruling: str, service: Service, language: str, root: str) -> RulingView:
    game_name, _, name = ruling.partition(".")
    game, wording = service.games()[game_name], service.wording(language)
    declared, rules = game.rulings[name], service.rules_of(game)
    key = f"{game.name}.ruling.{name}"
    anchor = ruling_anchor(ruling)
    return RulingView(
        id=ruling,
        anchor=anchor,
        title=wording.say(f"{key}.title"),
        text=wording.say(f"{key}.text", **rules.numbers._asdict()),
        origin=wording.say(f"{key}.origin") if f"{key}.origin" in wording else "",
        basis=tuple(wording.say(f"form.basis.{basis}") for basis in declared.basis),
        options={option: wording.say(f"{key}.option.{option}") for option in declared.options},
        default=getattr(rules.rulings, name) if declared.options else "",
        url=service.links(language, root).url(f"{game.name}.{anchor}"),
    )


def switch_options(game: str, service: Service) -> dict[str, list[str]]:
    """The positions of each of a game's switches, the site's own first."""
    found = service.game(game)
    if found is None:
        return {}
    return {
        f"{game}.{name}": list(dict.fromkeys([position, *found.rulings[name].options]))
        for name, position in service.rules_of(found).rulings._asdict().items()
    }
