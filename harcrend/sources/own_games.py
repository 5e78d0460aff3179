"""`[games]` in `site.toml`: a site's own games, and the rulings that it adds to bundled ones."""

import keyword
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, get_args

from harcrend import limits
from harcrend.problems import suggestion
from harcrend.sources.ids import slug
from harcrend.sources.languages import NAMES
from harcrend.sources.settings import (
    WORDS,
    Fault,
    Setting,
    Words,
    are_texts,
    are_words,
    in_language,
    is_table,
    is_text,
    line_of,
    setting_faults,
)
from rules.dice.notation import parse_dice
from rules.errors import BadValueError
from rules.fields import Text
from rules.game import Game
from rules.game.own import Declaration
from rules.game.rulings import Basis
from rules.house.figures import LARGEST_FIGURE, FightSettings
from rules.service.games import find_game
from rules.wording import readable

_ID = re.compile(r"[a-z][a-z\d_]{0,39}")
_OPTION = re.compile(r"[a-z\d_]{1,40}")
_ID_ADVICE = "Use unaccented small letters, digits and _, and begin with a letter."
# A game's name is also that of a folder of the site, and begins its keys in the catalogues.
_TAKEN = (
    "assets",
    "calculators",
    "characters",
    "core",
    "dice",
    "fight",
    "form",
    "other",
    "runtime",
    "site",
)


def _is_basis(value: object) -> bool:
    listed = value if isinstance(value, list) else [value]
    return bool(listed) and all(each in get_args(Basis) for each in listed)


def _are_options(value: Any) -> bool:
    is_labelled = is_table(value) and all(map(are_words, value.values()))
    if not is_labelled and not are_texts(value):
        return False
    return 1 < len(value) == len(set(value)) and all(map(_OPTION.fullmatch, value))


def _is_dice(value: object) -> bool:
    try:
        return isinstance(value, str) and bool(parse_dice(value))
    except BadValueError:
        return False


def _are_points(value: Any) -> bool:
    if not are_texts(value):
        return False
    names = {name.strip().casefold() for name in value}
    fit = all(0 < len(name) <= limits.POINTS_NAME for name in names)
    return fit and len(names) == len(value) <= limits.KINDS_OF_POINTS


_GAME = {
    "title": WORDS,
    "accent": Setting(
        lambda value: is_text(value) and re.fullmatch(r"#(?:[\da-fA-F]{3}){1,2}", value),
        'a colour such as "#8a4b12"',
    ),
    "rulings": Setting(is_table, "a table for each ruling: [games.GAME.rulings.NAME]"),
    "fight": Setting(is_table, "a table: [games.GAME.fight]"),
}
_RULING = {
    "title": WORDS,
    "text": WORDS,
    "basis": Setting(_is_basis, '"text", "book" or "ours", or a list of them'),
    "options": Setting(
        _are_options,
        "two or more ids in unaccented small letters, each with its label, as in "
        '{ once = "Only once", always = "Every time" }',
    ),
}
_FIGHT = {
    "initiative": Setting(_is_dice, 'dice in quotes, such as "1d20"'),
    "first": Setting(lambda value: value in ("highest", "lowest"), '"highest" or "lowest"'),
    "points": Setting(
        _are_points,
        f"a list of at most {limits.KINDS_OF_POINTS} different names of up to "
        f'{limits.POINTS_NAME} characters, such as ["HP", "STR"]',
    ),
    "down": Setting(are_texts, 'a list of some of the points, such as ["STR"]'),
    "turns": Setting(lambda value: value in ("fighter", "side"), '"fighter" or "side"'),
    "figures": Setting(
        lambda value: is_table(value) and len(value) <= limits.FIGURES,
        f'a table of at most {limits.FIGURES}, such as {{ Armour = 0, Damage = "1d4" }}',
    ),
}


@dataclass(frozen=True)
class OwnRuling:
    title: Words
    text: Words
    basis: tuple[Basis, ...]
    options: tuple[tuple[str, Words], ...]  # Each with its label. The first is the default.
    text_line: int | None


@dataclass(frozen=True)
class OwnGame:
    name: str
    title: Words = field(hash=False)
    accent: str
    rulings: Mapping[str, OwnRuling] = field(hash=False)
    fight: FightSettings | None = field(hash=False)

    @property
    def is_bundled(self) -> bool:
        """Then the site declares only rulings for it."""
        return find_game(self.name) is not None

    def declaration(self) -> Declaration:
        """All that the core needs but its tables."""
        rulings = {
            name: (ruling.basis, [option for option, _ in ruling.options])
            for name, ruling in self.rulings.items()
        }
        return {"rulings": rulings, "fight": self.fight} if self.fight else {"rulings": rulings}

    def wording(self, language: str) -> dict[str, str]:
        """Under the keys that a bundled game has in its catalogues."""
        scopes = () if self.is_bundled else ("form", "fight")
        entries = {f"{scope}.game.{self.name}": self.title for scope in scopes}
        for name, ruling in self.rulings.items():
            key = f"{self.name}.ruling.{name}"
            entries |= {f"{key}.title": ruling.title, f"{key}.text": ruling.text}
            entries |= {f"{key}.option.{option}": label for option, label in ruling.options}
        return {key: in_language(words, language) for key, words in entries.items()}


def name_fault(name: str) -> str | None:
    """Why a site's own game cannot have this name."""
    if not _ID.fullmatch(name):
        return f"'{name}' cannot be the name of a game. {_ID_ADVICE}"
    if name in _TAKEN or name in NAMES or keyword.iskeyword(name):
        return f"A site uses the name '{name}' for something else. Give the game another."
    return None


def game_faults(games: Mapping[str, Any]) -> Iterator[Fault]:
    for name, game in games.items():
        key = f"games.{name}"
        if not is_table(game):
            yield key, f"'{name}' is not a game. Put it under a heading such as [games.my_game]."
        elif fault := name_fault(name):
            yield key, fault
        elif bundled := find_game(name):
            yield from _bundled_faults(game, bundled)
        else:
            yield from setting_faults(game, _GAME, f"{key}.")
            if is_table(fight := game.get("fight")):
                faults = [*setting_faults(fight, _FIGHT, f"{key}.fight.", ("initiative",))]
                yield from faults or _figure_faults(fight, f"{key}.fight")
            if is_table(rulings := game.get("rulings")):
                yield from _ruling_faults(rulings, f"{key}.rulings")


def _figure_faults(fight: Mapping[str, Any], key: str) -> Iterator[Fault]:
    points = [kind.strip() for kind in fight.get("points", ())]
    for kind in (each for each in fight.get("down", ()) if each not in points):
        yield f"{key}.down", f"There are no points called '{kind}'. {suggestion(kind, points)}"
    if "figures" not in fight:
        return
    seen = {"id", "name", "fields"}  # A foe's other columns, and a name that forms use.
    for name in (*points, *fight["figures"]):
        if not slug(name) or slug(name) in seen or len(name) > limits.POINTS_NAME:
            message = (
                f"'{name}' cannot name a box. Give it up to {limits.POINTS_NAME} letters "
                "that differ from the other names by more than case and accents."
            )
            yield f"{key}.figures", message
        seen.add(slug(name))
    for name, default in fight["figures"].items():
        is_number = isinstance(default, int) and abs(default) <= LARGEST_FIGURE
        if not (is_number or (is_text(default) and len(default) <= Text.longest)):
            wanted = 'a whole number, true or false, or dice or a short text in quotes: "1d4"'
            yield f"{key}.figures.{name}", f"'{name}' must be {wanted}."


def _bundled_faults(settings: Mapping[str, object], game: Game) -> Iterator[Fault]:
    key, rulings = f"games.{game.name}", settings.get("rulings")
    if settings.keys() != {"rulings"} or not isinstance(rulings, dict):
        message = (
            f"'{game.name}' is a bundled game, so it takes only [{key}.rulings.NAME]. "
            f"Change its figures in tables/{game.name}.toml, or give your game another name."
        )
        yield key, message
        return
    yield from _ruling_faults(rulings, f"{key}.rulings")
    for name in rulings.keys() & game.rulings.keys():
        message = (
            f"The game already has a ruling '{name}'. Give yours another name, "
            f"or reword that one with the label {game.name}.ruling.{name}.text."
        )
        yield f"{key}.rulings.{name}", message


def _ruling_faults(rulings: Mapping[str, Any], table: str) -> Iterator[Fault]:
    for name, ruling in rulings.items():
        key = f"{table}.{name}"
        if not is_table(ruling):
            yield key, f"Give each ruling a heading of its own, such as [{table}.my_ruling]."
        elif not _ID.fullmatch(name):
            yield key, f"'{name}' cannot be the name of a ruling. {_ID_ADVICE}"
        elif keyword.iskeyword(name):
            yield key, f"'{name}' is a word of Python's own. Give the ruling another name."
        else:
            yield from setting_faults(ruling, _RULING, f"{key}.", ("text",))


def read_game(name: str, game: Mapping[str, Any], text: str) -> OwnGame:
    """Of settings that have no faults. `text` is the file's."""
    rulings = {
        each: _read_ruling(each, ruling, line_of(f"games.{name}.rulings.{each}.text", text))
        for each, ruling in game.get("rulings", {}).items()
    }
    fight = _read_fight(game["fight"]) if "fight" in game else None
    title = game.get("title") or readable(name)
    return OwnGame(name, title, game.get("accent", ""), rulings, fight)


def _read_fight(fight: Mapping[str, Any]) -> FightSettings:
    points = [kind.strip() for kind in fight.get("points", ())]
    settings = FightSettings(
        initiative=fight["initiative"],
        first=fight.get("first", "highest"),
        turns=fight.get("turns", "fighter"),
        points=points,
        down=fight.get("down", []),
        ids={name: slug(name) or name for name in (*points, *fight.get("figures", ()))},
    )
    if "figures" in fight:
        settings["figures"] = fight["figures"]
    return settings


def _read_ruling(name: str, ruling: Mapping[str, Any], text_line: int | None) -> OwnRuling:
    basis, options = ruling.get("basis", "ours"), ruling.get("options", {})
    labels = options if is_table(options) else {option: readable(option) for option in options}
    return OwnRuling(
        title=ruling.get("title") or readable(name),
        text=ruling["text"],
        basis=tuple(basis) if isinstance(basis, list) else (basis,),
        options=tuple(labels.items()),
        text_line=text_line,
    )
