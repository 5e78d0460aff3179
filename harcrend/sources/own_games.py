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
    is_table,
    is_text,
    line_of,
    setting_faults,
)
from rules.dice.notation import is_dice
from rules.fields import Text
from rules.game import Basis
from rules.game.own import Declaration
from rules.house.figures import LARGEST_FIGURE
from rules.service.games import find_game
from rules.wording import readable

_ID = re.compile(r"[a-z][a-z\d_]{0,39}")
_OPTION = re.compile(r"[a-z\d_]{1,40}")
_COLOUR = re.compile(r"#(?:[\da-fA-F]{3}){1,2}")
# A game's name is also that of a folder of the site, and begins its keys in the catalogues.
_TAKEN_FOLDERS = ("assets", "calculators", "core", "runtime")
_TAKEN_KEYS = ("characters", "dice", "fight", "form", "other", "site")


@dataclass(frozen=True)
class OwnGame:
    name: str
    accent: str
    declared: Declaration = field(hash=False)  # All that the core needs but its tables.
    labels: Mapping[str, Words] = field(hash=False)  # Under the keys that a bundled game has.
    text_lines: Mapping[str, int | None] = field(hash=False)  # Of the rulings, by their names.

    @property
    def is_bundled(self) -> bool:
        """Then the site declares only rulings for it."""
        return find_game(self.name) is not None


def read_game(name: str, game: Mapping[str, Any], text: str) -> OwnGame:
    """Of settings that have no faults. `text` is the file's."""
    labels, rulings = {}, {}
    if not find_game(name):
        title = game.get("title") or readable(name)
        labels = {f"form.game.{name}": title, f"fight.game.{name}": title}
    for each, ruling in game.get("rulings", {}).items():
        key, options = f"{name}.ruling.{each}", ruling.get("options", {})
        rulings[each] = (_listed(ruling.get("basis", "ours")), list(options))
        labels[f"{key}.title"] = ruling.get("title") or readable(each)
        labels[f"{key}.text"] = ruling["text"]
        for option in options:
            labels[f"{key}.option.{option}"] = (
                options[option] if is_table(options) else readable(option)
            )
    declared = Declaration(rulings=rulings)
    if fight := game.get("fight"):
        points = [kind.strip() for kind in fight.get("points", ())]
        ids = {box: slug(box) or box for box in (*points, *fight.get("figures", ()))}
        declared["fight"] = {"first": "highest"} | fight | {"points": points, "ids": ids}
    lines = {each: line_of(f"games.{name}.rulings.{each}.text", text) for each in rulings}
    return OwnGame(name, game.get("accent", ""), declared, labels, lines)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _are_options(value: Any) -> bool:
    is_labelled = is_table(value) and all(map(are_words, value.values()))
    are_ids = (is_labelled or are_texts(value)) and all(map(_OPTION.fullmatch, value))
    return are_ids and 1 < len(value) == len(set(value))


def _are_points(value: Any) -> bool:
    names = {name.strip().casefold() for name in value} if are_texts(value) else {""}
    fit = all(0 < len(name) <= limits.POINTS_NAME for name in names)
    return fit and len(names) == len(value) <= limits.KINDS_OF_POINTS


_GAME = {
    "title": WORDS,
    "accent": Setting(
        lambda value: is_text(value) and _COLOUR.fullmatch(value), 'a colour such as "#8a4b12"'
    ),
    "rulings": Setting(is_table, "a table for each ruling: [games.GAME.rulings.NAME]"),
    "fight": Setting(is_table, "a table: [games.GAME.fight]"),
}
_RULING = {
    "title": WORDS,
    "text": WORDS,
    "basis": Setting(
        lambda value: value and all(each in get_args(Basis) for each in _listed(value)),
        '"text", "book" or "ours", or a list of them',
    ),
    "options": Setting(
        _are_options,
        "two or more ids in unaccented small letters, each with its label, as in "
        '{ once = "Only once", always = "Every time" }',
    ),
}
_FIGHT = {
    "initiative": Setting(is_dice, 'dice in quotes, such as "1d20"'),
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


def name_fault(name: str, what: str = "game") -> str | None:
    """Why a site's own game, or a ruling, cannot have this name."""
    if not _ID.fullmatch(name):
        fix = "Use unaccented small letters, digits and _, and begin with a letter."
        return f"'{name}' cannot be the name of a {what}. {fix}"
    if keyword.iskeyword(name):
        return f"'{name}' is a word of Python's own. Give the {what} another name."
    if what == "game" and name in (*_TAKEN_FOLDERS, *_TAKEN_KEYS, *NAMES):
        return f"A site uses the name '{name}' for something else. Give the game another."
    return None


def game_faults(games: Mapping[str, Any]) -> Iterator[Fault]:
    for name, game in games.items():
        key = f"games.{name}"
        if not is_table(game):
            yield key, f"'{name}' is not a game. Put it under a heading such as [games.my_game]."
        elif fault := name_fault(name):
            yield key, fault
        elif find_game(name) and game.keys() != {"rulings"}:
            fix = f"Change its figures in tables/{name}.toml, or give your game another name."
            yield key, f"'{name}' is a bundled game, so it takes only [{key}.rulings.NAME]. {fix}"
        else:
            yield from setting_faults(game, _GAME, f"{key}.")
            if is_table(fight := game.get("fight")):
                faults = [*setting_faults(fight, _FIGHT, f"{key}.fight.", ("initiative",))]
                yield from faults or _figure_faults(fight, f"{key}.fight")
            if is_table(rulings := game.get("rulings")):
                yield from _ruling_faults(rulings, name)


def _figure_faults(fight: Mapping[str, Any], key: str) -> Iterator[Fault]:
    points = [kind.strip() for kind in fight.get("points", ())]
    for kind in (each for each in fight.get("down", ()) if each not in points):
        yield f"{key}.down", f"There are no points called '{kind}'. {suggestion(kind, points)}"
    seen = {"", "id", "name", "fields"}  # A foe's other columns, and a name that forms use.
    for name in (*points, *fight["figures"]) if "figures" in fight else ():
        if slug(name) in seen or len(name) > limits.POINTS_NAME:
            message = (
                f"'{name}' cannot name a box. Give it up to {limits.POINTS_NAME} letters "
                "that differ from the other names by more than case and accents."
            )
            yield f"{key}.figures", message
        seen.add(slug(name))
    for name, default in fight.get("figures", {}).items():
        is_number = isinstance(default, int) and abs(default) <= LARGEST_FIGURE
        if not (is_number or (is_text(default) and len(default) <= Text.longest)):
            wanted = 'a whole number, true or false, or dice or a short text in quotes: "1d4"'
            yield f"{key}.figures.{name}", f"'{name}' must be {wanted}."


def _ruling_faults(rulings: Mapping[str, Any], game: str) -> Iterator[Fault]:
    bundled = find_game(game)
    for name, ruling in rulings.items():
        key = f"games.{game}.rulings.{name}"
        if not is_table(ruling):
            yield key, f"Give each ruling a heading of its own: [games.{game}.rulings.my_ruling]."
        elif fault := name_fault(name, "ruling"):
            yield key, fault
        elif bundled and name in bundled.rulings:
            fix = f"or reword that one with the label {game}.ruling.{name}.text."
            yield key, f"The game already has a ruling '{name}'. Give yours another name, {fix}"
        else:
            yield from setting_faults(ruling, _RULING, f"{key}.", ("text",))
