"""A site's house rules as a whole: read, checked, and ready to give to the core."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from harcrend.link.rule_refs import RuleRefs
from harcrend.own_calculators.citations import citations, dead_ends
from harcrend.own_calculators.importing import file_of, offer
from harcrend.own_calculators.options import unknown_options
from harcrend.own_calculators.reading import OwnCalculators
from harcrend.own_calculators.trial import Trial
from harcrend.own_tables.reading import OwnTables
from harcrend.parse.document import Document, Embed
from harcrend.problems import BuildError, Problem, Severity, suggestion
from harcrend.sources.catalogues import Catalogues, games_setup, placeholders
from harcrend.sources.config import FILE
from harcrend.sources.files import SourceFile
from harcrend.sources.own_files import HouseFiles
from harcrend.sources.own_games import OwnGame
from rules.service import Service
from rules.service.games import bundled_games, find_game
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
        own = {game.name: game.fight for game in games if not game.is_bundled}
        self._tables = OwnTables(files.tables, wording, catalogues, own)
        self._calculators = OwnCalculators(files.calculators, [*bundled_games(), *own])
        self.sources = self._calculators.sources
        self.warnings = self._tables.problems + self._calculators.warnings
        problems = self.warnings + self._calculators.problems
        if _has_error(self._tables.problems):  # No calculator can run on such tables.
            raise BuildError(*problems)

        service = self.service(games_setup(games, catalogues))
        problems += (each for game in games for each in _unfilled_rulings(game, service))
        for module, source in self.sources.items():
            slips = list(unknown_options(source, file_of(module), service.games().values(), own))
            problems += slips
            self.warnings += (each for each in slips if each.severity is Severity.WARNING)
        trials = {
            module: Trial(module, self.sources[module], service, self._tables.stray_words)
            for module in self._calculators.runnable()
        }
        problems += (trial.failure for trial in trials.values() if trial.failure)
        if _has_error(problems):
            raise BuildError(*problems)
        self._attacks = {module for module, trial in trials.items() if trial.is_attack}
        self._citations = [
            each
            for module, source in self.sources.items()
            for each in citations(module, source, trials[module].refs if module in trials else ())
        ]

    def service(self, setup: Setup) -> Service:
        """The core of this setup, playing by the house rules."""
        offer(self.sources)
        return Service(self._tables.applied_to(setup)._replace(modules=self._calculators.modules))

    def link_citations(self, rule_refs: Mapping[str, RuleRefs]) -> Iterator[Problem]:
        """Finds, in each language, the headings that the site's calculators cite."""
        cited = {each.ref for each in self._citations}
        if not cited:
            return
        explicit = {ref for refs in rule_refs.values() for ref in refs.targets}
        automatic = {ref for refs in rule_refs.values() for ref in refs.automatic()}
        yield from dead_ends(self._citations, explicit | automatic)
        for language, refs in rule_refs.items():
            yield from refs.add_automatic(cited)
            for ref, file, line in self._citations:
                if ref in automatic and ref not in explicit and ref not in refs.targets:
                    message = (
                        f"No heading in '{language}' is '{ref}', so no link leads there. "
                        f"Add {{#{ref.partition('.')[2]}}} to it in every language."
                    )
                    yield Problem(file, line, message, Severity.WARNING)

    def unused(self, embedded: Collection[str]) -> Iterator[Problem]:
        """Warnings of the calculators that no reader can find. An attack serves the fight."""
        for module in self._calculators.modules:
            if (name := own_name(module)) not in embedded and module not in self._attacks:
                message = (
                    f"No page shows this calculator. Add the line '::calculator {name}' to one."
                )
                yield Problem(file_of(module), None, message, Severity.WARNING)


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
    for name, ruling in game.rulings.items():
        for wording in map(service.wording, service.setup.wording):
            key = f"{game.name}.ruling.{name}.text"
            for number in set(placeholders(wording.say(key))) - numbers.keys():
                advice = suggestion(number, numbers, f"Add it to tables/{game.name}.toml.")
                message = f"There is no number '{number}' to put in the text. {advice}"
                yield Problem(FILE, ruling.text_line, message)


def _has_error(problems: list[Problem]) -> bool:
    return any(problem.severity is Severity.ERROR for problem in problems)
