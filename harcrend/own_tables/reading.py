"""Reads the files of a site's `tables` folder, and checks that the rules work with them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from harcrend import bundled
from harcrend.own_tables import csv_file, toml_file
from harcrend.own_tables.any_tables import AnyTables, StrayWord
from harcrend.own_tables.changes import Changes
from harcrend.own_tables.entries import Entry, Headings
from harcrend.own_tables.names import Names
from harcrend.own_tables.own_foes import foe_problems, with_defaults
from harcrend.own_tables.presets import unfit_presets
from harcrend.own_tables.schema import Schema
from harcrend.problems import Problem, Severity, SourceError, suggestion
from harcrend.sources.catalogues import Catalogues
from harcrend.sources.files import SourceFile
from harcrend.sources.ids import slug
from harcrend.sources.own_files import DATA_SUFFIXES, TABLES
from harcrend.sources.settings import Words
from rules.game import FOES, Game
from rules.game.own import Declaration
from rules.house.figures import FightSettings, Figures
from rules.service.games import bundled_games
from rules.wording import Catalogue


class OwnTables:
    """The files of a site's `tables` folder.

    For the bundled games, `changes` is for `Setup.tables`, and `wording` replaces names of rows.
    For the site's own, `declared` completes `Setup.games`, and its wording may reword `labels`.
    """

    def __init__(
        self,
        files: Sequence[SourceFile],
        wording: Sequence[SourceFile],
        catalogues: Catalogues,
        own_games: Mapping[str, FightSettings | None],
    ) -> None:
        self.changes: dict[str, dict[str, dict[str, object]]] = {}
        self.wording: dict[str, dict[str, str]] = {language: {} for language in catalogues.entries}
        self.declared: dict[str, Declaration] = {}
        self.labels: dict[str, Words] = {}
        self.stray_words: list[StrayWord] = []
        self.problems: list[Problem] = []
        if not files:
            return
        # A file may use the labels of either bundled language, whichever the site is in.
        if lacking := [each for each in bundled.LANGUAGES if each not in catalogues.entries]:
            catalogues = Catalogues(wording, [*catalogues.entries, *lacking])
        self._catalogues = {
            language: Catalogue(language, each) for language, each in catalogues.entries.items()
        }
        for name, named in self._by_game(files, [*own_games, *bundled_games()]).items():
            if name in own_games:
                self._add_own(name, named, own_games[name])
            else:
                self._add(bundled_games()[name], named)

    def _by_game(
        self, files: Sequence[SourceFile], known: Sequence[str]
    ) -> dict[str, list[tuple[SourceFile, str]]]:
        """Each file with what its name says after the game."""
        any_game = "|".join(sorted(known, key=len, reverse=True))
        pattern = re.compile(rf"{TABLES}/({any_game})(?:[./_ -]+(.*))?", re.IGNORECASE)
        stems = {file: str(PurePosixPath(file.name).with_suffix("")) for file in files}
        data = [file for file in files if file.name.lower().endswith(DATA_SUFFIXES)]
        games = defaultdict(list)
        for file, stem in stems.items():
            name = pattern.fullmatch(stem)
            if file in data and name:
                games[name[1].lower()].append((file, name[2] or ""))
            elif file in data:
                self.problems.append(Problem(file.name, None, _naming_advice(file.name, known)))
            elif name and stem not in map(stems.get, data) and not stem.endswith(DATA_SUFFIXES):
                message = "Left out: only .toml and .csv files are read. Save a copy as CSV."
                self.problems.append(Problem(file.name, None, message, Severity.WARNING))
        return games

    def _add(self, game: Game, files: Sequence[tuple[SourceFile, str]]) -> None:
        schema = Schema(game, list(self._catalogues.values()))
        read = [each for file, table in files for each in _read(file, table, game.name, schema)]
        english = self._catalogues["en"]
        changes = Changes(schema, [each for each in read if isinstance(each, Entry)], english)
        self.problems += [each for each in read if isinstance(each, Problem)] + changes.problems
        if changes.is_sound:
            self.problems += unfit_presets(game, changes, english)
        self.changes[schema.game] = dict(changes.tables)
        for key, names in changes.names.items():
            for language, entries in self.wording.items():
                if name := names.get(language) or names.get(""):
                    entries[key] = name

    def _add_own(
        self, game: str, files: Sequence[tuple[SourceFile, str]], fight: FightSettings | None
    ) -> None:
        tables = AnyTables(game, list(self._catalogues.values()))
        for file, table in files:
            for each in _read(file, table, game, tables.special_headings):
                if isinstance(each, Entry):
                    tables.add(each, is_typed=not _is_toml(file))
                elif isinstance(each, Headings):
                    tables.add_headings(each)
                else:
                    self.problems.append(each)
        self.declared[game] = tables.declaration()
        self.labels |= tables.labels
        self.stray_words += tables.stray_words()
        self.problems += tables.problems
        if fight and "figures" in fight:
            figures = Figures(fight)
            self.problems += foe_problems(tables.cells(FOES), figures, self._catalogues["en"])
            rows = self.declared[game]["tables"]
            if FOES in rows:
                self.declared[game]["tables"] = {**rows, FOES: with_defaults(rows[FOES], figures)}


def _read(
    file: SourceFile, table: str, game: str, known: Schema | Names
) -> Iterator[Headings | Entry | Problem]:
    """Of a site's own game, only the headings id, name and note are `known`."""
    try:
        if _is_toml(file):
            yield from toml_file.read_entries(
                file, game, known if isinstance(known, Schema) else None
            )
        elif isinstance(known, Schema):
            yield from csv_file.read_entries(file, table, known)
        elif table:
            yield from csv_file.read_any_columns(file, table, known)
        else:
            raise SourceError(f"The file's name must give its table too: {game}.TABLE.csv.")
    except SourceError as error:
        yield error.in_file(file.name)


def _is_toml(file: SourceFile) -> bool:
    return file.name.lower().endswith(".toml")


def _naming_advice(file: str, games: Sequence[str]) -> str:
    written = PurePosixPath(file).name.partition(".")[0]
    return (
        f"The name must begin with a game, as in GAME.toml or GAME.TABLE.csv. "
        f"{suggestion(written, games)} Rename the file, or declare its game in site.toml "
        f"under [games.{slug(written)}]."
    )
