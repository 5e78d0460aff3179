"""Reads the files of a site's `tables` folder, and checks that the rules work with them."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from harcrend import bundled
from harcrend.own_tables.any_tables import AnyTables, StrayWord
from harcrend.own_tables.changes import Changes
from harcrend.own_tables.names import Vocabulary
from harcrend.problems import Problem, Severity, suggestion
from harcrend.sources.catalogues import Catalogues
from harcrend.sources.files import SourceFile
from harcrend.sources.ids import slug
from harcrend.sources.own_files import DATA_SUFFIXES, TABLES
from harcrend.sources.settings import Words, in_language
from rules.game.own import Declaration
from rules.house.figures import FightSettings
from rules.service.games import bundled_games
from rules.setup import Setup
from rules.wording import Catalogue


class OwnTables:
    def __init__(
        self,
        files: Sequence[SourceFile],
        wording: Sequence[SourceFile],
        catalogues: Catalogues,
        own_games: Mapping[str, FightSettings | None],
    ) -> None:
        self._changes: dict[str, dict[str, dict[str, object]]] = {}
        self._names: dict[str, dict[str, str]] = {}
        self._declared: dict[str, Declaration] = {}
        self._labels: dict[str, Words] = {}
        self.stray_words: list[StrayWord] = []
        self.problems: list[Problem] = []
        if not files:
            return
        # A file may use the labels of either bundled language, whichever the site is in.
        if lacking := [each for each in bundled.LANGUAGES if each not in catalogues.entries]:
            catalogues = Catalogues(wording, [*catalogues.entries, *lacking])
        vocabulary = Vocabulary([Catalogue(*each) for each in catalogues.entries.items()])
        for game, named in self._by_game(files, [*own_games, *bundled_games()]).items():
            if game in own_games:
                own = AnyTables(game, named, vocabulary, own_games[game])
                self._declared[game] = own.declared
                self._labels |= own.labels
                self.stray_words += own.stray_words
                self.problems += own.report.problems
            else:
                changes = Changes(bundled_games()[game], named, vocabulary)
                self._changes[game] = dict(changes.tables)
                self._names |= changes.names
                self.problems += changes.report.problems

    def applied_to(self, setup: Setup) -> Setup:
        """The site's wording may reword its own game's tables, but not a renamed bundled row."""
        wording = {}
        for language, entries in setup.wording.items():
            labels = {key: in_language(label, language) for key, label in self._labels.items()}
            names = {key: each.get(language) or each.get("") for key, each in self._names.items()}
            wording[language] = {
                **labels,
                **entries,
                **{k: name for k, name in names.items() if name},
            }
        games = {name: each | self._declared.get(name, {}) for name, each in setup.games.items()}
        return setup._replace(wording=wording, tables=self._changes, games=games)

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


def _naming_advice(file: str, games: Sequence[str]) -> str:
    written = PurePosixPath(file).name.partition(".")[0]
    return (
        f"The name must begin with a game, as in GAME.toml or GAME.TABLE.csv. "
        f"{suggestion(written, games)} Rename the file, or declare its game in site.toml "
        f"under [games.{slug(written)}]."
    )
