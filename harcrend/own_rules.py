"""A site's house rules as a whole: read, checked, and ready to give to the core."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from harcrend.link.site import Site
from harcrend.own_calculators.citations import citation_problems
from harcrend.own_calculators.importing import offer
from harcrend.own_calculators.script import Script
from harcrend.own_calculators.trial import Trial
from harcrend.own_tables.any_tables import AnyTables
from harcrend.own_tables.reading import read_tables
from harcrend.parse.document import Document, Embed
from harcrend.problems import BuildError, Problem, Severity, SourceError, suggestion
from harcrend.runtime.core import unusable_imports
from harcrend.sources.catalogues import Catalogues, games_setup, placeholders
from harcrend.sources.config import FILE
from harcrend.sources.files import SourceFile
from harcrend.sources.own_files import HouseFiles
from harcrend.sources.own_games import OwnGame
from rules.service import Service
from rules.service.games import find_game
from rules.setup import Setup, own_name


class HouseRules:
    """Raises `BuildError` with every mistake. `sources` has the text of each own module."""

    def __init__(
        self,
        files: HouseFiles,
        wording: Sequence[SourceFile],
        catalogues: Catalogues,
        games: Sequence[OwnGame],
    ) -> None:
        self._tables, problems = read_tables(files.tables, wording, catalogues, games)
        are_tables_sound, setup = not _broken_files(problems), games_setup(games, catalogues)
        self._scripts: list[Script] = []
        for file in (each for each in files.calculators if not each.name.endswith("/__init__.py")):
            try:
                self._scripts.append(Script(file, Service(setup).games()))
            except SourceError as error:
                problems.append(error.in_file(file.name))
        self.sources = {script.module: script.source for script in self._scripts}
        problems += (problem for script in self._scripts for problem in script.problems)
        if self.sources and not _has_broken_helper(problems):
            problems += unusable_imports(self.sources)
        if are_tables_sound:  # Otherwise no calculator can run.
            service = self.service(setup)
            problems += (each for game in games for each in _unfilled_rulings(game, service))
            if not _has_broken_helper(problems):
                problems += self._try_scripts(service, _broken_files(problems))
        if _broken_files(problems):
            raise BuildError(*problems)
        self.warnings = problems
        self.cited = {ref for script in self._scripts for ref in script.refs}

    def service(self, setup: Setup) -> Service:
        """The core of this setup, playing by the house rules."""
        offer(self.sources)
        modules = tuple(script.module for script in self._scripts if not script.is_helper)
        for tables in self._tables:
            setup = tables.applied_to(setup)
        return Service(setup._replace(modules=modules))

    def problems_in(self, site: Site) -> Iterator[Problem]:
        """Citations that lead nowhere, and calculators that no reader can find."""
        yield from citation_problems(self._scripts, site.rule_refs)
        embedded = {page.calculator for page in site.pages}
        for script in self._scripts:
            name = own_name(script.module)
            # An attack serves the fight.
            if not (script.is_helper or script.is_attack or name in embedded):
                message = (
                    f"No page shows this calculator. Add the line '::calculator {name}' to one."
                )
                yield Problem(script.file, None, message, Severity.WARNING)

    def _try_scripts(self, service: Service, broken: Collection[str]) -> Iterator[Problem]:
        own_games = [tables for tables in self._tables if isinstance(tables, AnyTables)]
        words = [word for tables in own_games for word in tables.stray_words]
        for script in self._scripts:
            is_tried = not script.is_helper and script.file not in broken
            if is_tried and (failure := Trial(script, service, words).failure):
                yield failure


def lines_that_may_need_them(documents: Mapping[SourceFile, Document]) -> set[tuple[str, int]]:
    """Each by its file and number. While the house rules are broken, these cannot be judged."""
    return {
        (file.name, each.line)
        for file, document in documents.items()
        for parts in (
            document.values,
            [embed for embed in document.embeds if _may_be_own(embed)],
            [link for link in document.references if "calculator" in link.target],
        )
        for each in parts
    }


def _may_be_own(embed: Embed) -> bool:
    is_own_table = embed.kind == "table" and not find_game(embed.name.partition(".")[0])
    return is_own_table or embed.kind == "calculator"


def _unfilled_rulings(game: OwnGame, service: Service) -> Iterator[Problem]:
    """A ruling's text may quote the game's numbers, as `{name}`."""
    numbers = service.rules(game.name).numbers._asdict()
    for name, line in game.text_lines.items():
        for wording in map(service.wording, service.setup.wording):
            key = f"{game.name}.ruling.{name}.text"
            for number in set(placeholders(wording.say(key))) - numbers.keys():
                advice = suggestion(number, numbers, f"Add it to tables/{game.name}.toml.")
                message = f"There is no number '{number}' to put in the text. {advice}"
                yield Problem(FILE, line, message)


def _broken_files(problems: list[Problem]) -> set[str]:
    return {problem.file for problem in problems if problem.severity is Severity.ERROR}


def _has_broken_helper(problems: list[Problem]) -> bool:
    """Then whatever imports it would only fail a second time."""
    return any("/_" in file for file in _broken_files(problems))
