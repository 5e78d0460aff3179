"""Reads the files of a site's `tables` folder, and checks that the rules work with them."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from harcrend import bundled
from harcrend.own_tables.any_tables import AnyTables
from harcrend.own_tables.changes import Changes
from harcrend.own_tables.gathering import Files, GameTables
from harcrend.own_tables.names import Vocabulary
from harcrend.problems import Problem, Severity, suggestion
from harcrend.sources.catalogues import Catalogues
from harcrend.sources.files import SourceFile
from harcrend.sources.ids import slug
from harcrend.sources.own_files import DATA_SUFFIXES, TABLES
from harcrend.sources.own_games import OwnGame
from rules.service.games import bundled_games
from rules.wording import Catalogue


def read_tables(
    files: Sequence[SourceFile],
    wording: Sequence[SourceFile],
    catalogues: Catalogues,
    games: Sequence[OwnGame],
) -> tuple[Sequence[GameTables], list[Problem]]:
    own = {game.name: game for game in games if not game.is_bundled}
    by_game, problems = _by_game(files, [*own, *bundled_games()])
    if not by_game:
        return [], problems
    # A file may use the labels of either bundled language, whichever the site is in.
    if lacking := [each for each in bundled.LANGUAGES if each not in catalogues.entries]:
        catalogues = Catalogues(wording, [*catalogues.entries, *lacking])
    vocabulary = Vocabulary([Catalogue(*each) for each in catalogues.entries.items()])
    tables = [
        AnyTables(own[game], named, vocabulary)
        if game in own
        else Changes(bundled_games()[game], named, vocabulary)
        for game, named in by_game.items()
    ]
    return tables, problems + [problem for each in tables for problem in each.problems]


def _by_game(
    files: Sequence[SourceFile], known: Sequence[str]
) -> tuple[Mapping[str, Files], list[Problem]]:
    any_game = "|".join(sorted(known, key=len, reverse=True))
    pattern = re.compile(rf"{TABLES}/({any_game})(?:[./_ -]+(.*))?", re.IGNORECASE)
    stems = {file: str(PurePosixPath(file.name).with_suffix("")) for file in files}
    data = [file for file in files if file.name.lower().endswith(DATA_SUFFIXES)]
    games, problems = defaultdict(list), []
    for file, stem in stems.items():
        name = pattern.fullmatch(stem)
        if file in data and name:
            games[name[1].lower()].append((file, name[2] or ""))
        elif file in data:
            problems.append(Problem(file.name, None, _naming_advice(file.name, known)))
        elif name and stem not in map(stems.get, data) and not stem.endswith(DATA_SUFFIXES):
            message = "Left out: only .toml and .csv files are read. Save a copy as CSV."
            problems.append(Problem(file.name, None, message, Severity.WARNING))
    return games, problems


def _naming_advice(file: str, games: Sequence[str]) -> str:
    written = PurePosixPath(file).name.partition(".")[0]
    return (
        f"The name must begin with a game, as in GAME.toml or GAME.TABLE.csv. "
        f"{suggestion(written, games)} Rename the file, or declare its game in site.toml "
        f"under [games.{slug(written)}]."
    )
