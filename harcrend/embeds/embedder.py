"""Renders each kind of embed from the core's declarations and the theme's templates."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from jinja2 import Environment

from harcrend.embeds.forms import FormBuilder
from harcrend.embeds.rulings import RulingView, ruling_anchor, switch_options
from harcrend.embeds.tables import Table
from harcrend.embeds.values import values_by_path
from rules.game import FOES
from rules.service import Service
from rules.service.games import bundled_games
from rules.setup import own_name
from rules.table.filling import Slot
from rules.wording import Argument, Phrase

KINDS = ("table", "calculator", "calculators", "ruling", "rulings", "fight", "characters", "resume")


class EmbedError(Exception):
    """An embed has a valid name, but cannot be shown."""


@dataclass(frozen=True)
class Place:
    """Where an embed stands. A calculator is `standalone` on the page that is its own."""

    language: str
    root: str
    standalone: bool = False
    table_anchor: str = ""


class Embedder:
    def __init__(self, service: Service, templates: Environment) -> None:
        self._service = service
        self._templates = templates
        self._games = service.games()

    def names(self, kind: str) -> list[str]:
        """What may follow `::kind`. The empty name stands for nothing at all."""
        games = self._games.values()
        match kind:
            case "table":
                return [f"{game.name}.{name}" for game in games for name in game.page_tables()]
            case "calculator":
                return self._service.calculator_names()
            case "ruling":
                return [f"{game.name}.{name}" for game in games for name in game.rulings]
            case "rulings" | "calculators":
                return ["", *self._games]
            case "resume":
                return [""]
            case "fight":
                return [game.name for game in games if game.table]
            case "characters":
                return [game.name for game in games if game.table and game.table().characters]
        return []

    def anchors(self, kind: str, name: str) -> list[str]:
        """The ids in an embed that a link may point to."""
        match kind:
            case "calculator":
                return [_calculator_anchor(name)]
            case "ruling":
                return [ruling_anchor(name)]
        return []

    def render(self, kind: str, name: str, place: Place) -> str:
        match kind:
            case "table" if self.is_bestiary(kind, name):
                return self._bestiary(name.partition(".")[0], place)
            case "table":
                return self._template("table", place, table=self.table(name, place.language))
            case "calculator":
                return self._calculator(name, place)
            case "calculators":
                return self._calculator_index(name, place)
            case "ruling":
                ruling = RulingView(name, self._service, place.language, place.root)
                return self._template("ruling", place, ruling=ruling)
            case "rulings":
                return self._ruling_index(name, place)
            case "resume":
                url = self._service.links(place.language, place.root).url
                return self._template("resume", place, games=self._games, url=url)
            case "fight":
                # Imported here, as it loads the whole engine, and most sites have no fight.
                from harcrend.embeds.screens import fight_context

                context = fight_context(name, self._service, place.language, place.root)
                return self._template("fight", place, **context)
            case "characters":
                from harcrend.embeds.screens import characters_context

                context = characters_context(name, self._service, place.language)
                return self._template("characters", place, **context)
        raise EmbedError(f"there is no embed of the kind {kind!r}")

    def table(self, name: str, language: str) -> Table:
        game, _, table = name.partition(".")
        sheet = self._games[game].page_tables()[table](self._service.rules(game))
        # A bundled game's rules reroll some of the dice in its tables.
        has_plain_dice = game not in bundled_games()
        return Table(sheet, self._service.wording(language), has_plain_dice=has_plain_dice)

    def is_bestiary(self, kind: str, name: str) -> bool:
        """In a game with no characters, a table of foes is a table like any other."""
        game, _, table = name.partition(".")
        return (kind, table) == ("table", FOES) and game in self.names("characters")

    def value(self, path: str, language: str) -> str:
        """A number of the rules as text. `path:+` shows its sign. Raises KeyError."""
        path, _, style = path.partition(":")
        if style not in ("", "+"):
            raise KeyError(path)
        game, _, cell = path.partition(".")
        written: str = self._service.setup.games.get(game, {}).get("written", {}).get(cell, "")
        if written and not style and not written.startswith("+"):  # Only `:+` shows a plus.
            return written
        return self._service.wording(language).text(self._values[path], f"{style}.6")

    def value_paths(self) -> list[str]:
        return list(self._values)

    def title(self, calculator: str, language: str) -> str:
        declared = self._service.calculator(calculator).title
        return self._worded(declared, f"{calculator}.title", language) or calculator

    def summary(self, calculator: str, language: str) -> str:
        declared = self._service.calculator(calculator).summary
        return self._worded(declared, f"{calculator}.summary", language)

    @cached_property
    def _values(self) -> dict[str, Argument]:
        return {
            path: value
            for game in self._games
            for path, value in values_by_path(self._service.rules(game), game)
        }

    def _worded(self, declared: Phrase | None, key: str, language: str) -> str:
        wording = self._service.wording(language)
        return wording.text(declared or (wording.say(key) if key in wording else ""))

    def _bestiary(self, game: str, place: Place) -> str:
        table = self._service.table(game, language=place.language)
        assert table
        return self._template(
            "bestiary",
            place,
            table=self.table(f"{game}.{FOES}", place.language),
            keys=list(table.characters.foes(table.rules, table.wording)),
            made_up=table.characters.made_up(table.rules),
            fight_url=self._service.links(place.language, place.root).url(f"fight:{game}"),
        )

    def _calculator(self, name: str, place: Place) -> str:
        service = self._service
        calculator = service.calculator(name)
        wording = service.wording(place.language)
        builder = FormBuilder([name, calculator.game], service.rules(calculator.game), wording)
        inputs = builder.view(calculator.inputs)
        request = {"calculator": name, "language": place.language, "root": place.root}
        answer = service.answer(request | {"inputs": inputs.values()})
        if "error" in answer:
            fault = answer["error"]
            raise EmbedError(
                f"the calculator {name} refuses its own first value of "
                f"{fault['field']!r}: {fault['message']}"
            )
        return self._template(
            "calculator",
            place,
            name=name,
            game=calculator.game if calculator.game in self._games else "",
            anchor=_calculator_anchor(name),
            title=self.title(name, place.language),
            url=service.links(place.language, place.root).url(f"calculator:{name}"),
            inputs=inputs,
            slots=self._slots(name),
            can_roll=calculator.roll is not None,
            switches=switch_options(calculator.game, service),
            answer=answer,
            parts=answer["html"],
        )

    def _slots(self, calculator: str) -> Sequence[Slot]:
        """A site's own calculator may take a bundled one's name, with other inputs."""
        name, _, short_name = calculator.partition(".")
        game = self._games.get(name)
        is_own = name in bundled_games() and calculator in map(
            own_name, self._service.setup.modules
        )
        characters = game.table().characters if game and game.table and not is_own else None
        return characters.slots().get(short_name, ()) if characters else ()

    def _calculator_index(self, only_game: str, place: Place) -> str:
        links = self._service.links(place.language, place.root)
        groups: dict[str, list[dict[str, str]]] = {}
        for name in self._service.calculator_names():
            game = name.partition(".")[0]
            url = links.url(f"calculator:{name}")
            if url is not None and only_game in ("", game):
                title = self.title(name, place.language)
                card = {"url": url, "title": title, "summary": self.summary(name, place.language)}
                groups.setdefault(game if game in self._games else "", []).append(card)
        return self._template("calculators", place, groups=groups, has_headings=not only_game)

    def _ruling_index(self, only_game: str, place: Place) -> str:
        games: dict[str, list[RulingView]] = {}
        for ruling in self.names("ruling"):
            game = ruling.partition(".")[0]
            if only_game in ("", game):
                view = RulingView(ruling, self._service, place.language, place.root)
                games.setdefault(game, []).append(view)
        return self._template("rulings", place, games=games, has_headings=not only_game)

    def _template(self, template: str, place: Place, /, **context: object) -> str:
        say = self._service.wording(place.language).say
        page = self._templates.get_template(f"embeds/{template}.html")
        return page.render(t=say, place=place, **context).strip()


def _calculator_anchor(name: str) -> str:
    return "calculator-" + name.replace(".", "-")
