"""Runs a site's calculator before any reader does, over many inputs and rolls."""

import json
import re
import traceback
from collections.abc import Mapping, Sequence

from harcrend.embeds.forms import FormBuilder
from harcrend.own_calculators.failures import explain
from harcrend.own_calculators.importing import time_limit
from harcrend.own_calculators.samples import Case, LoadedDice, cases
from harcrend.own_calculators.script import Script
from harcrend.own_tables.any_tables import StrayWord
from harcrend.problems import Problem, suggestion
from harcrend.sources.own_files import CALCULATORS
from rules.dice.roller import EndlessRollsError, Roller
from rules.errors import BadValueError, InputError, quote
from rules.fields import Text
from rules.fields.choices import Listed
from rules.fields.numbers import Ranged
from rules.house import watchdog
from rules.house.attacks import Attack, UnknownNameError, declared_in
from rules.result import Result
from rules.service import Service
from rules.service.report import report
from rules.service.request import with_rolls
from rules.setup import own_name
from rules.view.answer import AnswerView


class Trial:
    """`failure` is the first thing that went wrong. The script's `refs` gain what results cite."""

    def __init__(self, script: Script, service: Service, words: Sequence[StrayWord]) -> None:
        self._script, self._service, self._words = script, service, words
        self._shown: set[str] = set()
        try:
            self.failure = self._load() or self._try_all()
        except (Exception, SystemExit) as error:
            self.failure = self._problem(error, Case())

    def _load(self) -> Problem | None:
        script = self._script
        with time_limit():
            found = declared_in(script.module)
        if len(found) > 1:
            return script.at_function("Several calculators are here. Give each a file of its own.")
        if not found:
            return script.at_function(
                "The file has no calculator. Put @calculator or @attack above its function, "
                "or begin the file's name with _ if it only helps others."
            )
        script.is_attack = isinstance(found[0], Attack)
        self._calculator = self._service.calculator(own_name(script.module))
        self._rules = self._service.rules(self._calculator.game)
        script.refs.update(map(str, self._calculator.refs))
        for name, field in self._calculator.inputs.fields.items():
            if isinstance(field, Ranged) and field.lowest > field.highest:
                fault = f"runs from {field.lowest} to {field.highest}. Put the lowest first."
                return script.at_function(f"'{name}' {fault}", name)
            if isinstance(field, Listed) and not field.options(self._rules):
                fault = 'has nothing to choose from. List some, as in ["a", "b"].'
                return script.at_function(f"'{name}' {fault}", name)
        return None

    def _try_all(self) -> Problem | None:
        if refusal := self._try(Case()):
            path, message = refusal.faults[0]
            reason = self._service.wording("en").text(message)
            fault = f"The first value of '{path}' is refused: {reason} Give it another with start=."
            return self._script.at_function(fault, path)
        tried = set()
        game = self._service.game(self._calculator.game)
        # From here on, a refusal is an answer too.
        for case in cases(self._calculator, game, self._rules, self._script.is_attack):
            if repr(case) not in tried and (error := self._failure_of(case)):
                return self._problem(error, self._simplest(case, error))
            tried.add(repr(case))
        return None

    def _failure_of(self, case: Case) -> BaseException | None:
        try:
            self._try(case)
        except (Exception, SystemExit) as error:
            return error
        return None

    def _simplest(self, case: Case, error: BaseException) -> Case:
        """Without the changes that the failure does not need, so that the message names few."""
        if isinstance(error, watchdog.OverdueError):  # Each further try would take as long.
            return case

        def simpler(other: Case) -> Case:
            failure = self._failure_of(other)
            is_alike = failure and (_place(failure), str(failure)) == (_place(error), str(error))
            return other if is_alike else case

        case = simpler(case._replace(switches={}))
        for name in list(case.values):
            fewer = {other: value for other, value in case.values.items() if other != name}
            case = simpler(case._replace(values=fewer))
        return case

    def _try(self, case: Case) -> InputError | None:
        """Gives the refusal, if the values are refused. A failure is raised."""
        calculator = self._calculator
        rules = self._service.rules(calculator.game, case.switches)
        values = self._as_sent(case.values)
        try:
            with time_limit():
                if calculator.roll and case.seed is not None:
                    dice = LoadedDice(case.seed)
                    rolled = calculator.roll(calculator.inputs(values, rules), rules, dice)
                    values = with_rolls(values, rolled)
                result = calculator.calculate(calculator.inputs(values, rules), rules)
                watchdog.check()  # The `except` of a full `Calculator` may have swallowed the stop.
        except InputError as refusal:
            return refusal
        except BadValueError as refusal:
            if self._is_the_authors_fault(refusal):
                raise
            return InputError("inputs", refusal.message)
        if repr(result) not in self._shown:
            self._show(result)
            self._shown.add(repr(result))
        return None

    def _as_sent(self, change: Mapping[str, object]) -> dict[str, object]:
        """The form's values after a change. It sends nothing for a field that is not shown."""
        if self._script.is_attack:
            return with_rolls({"attacker": {}, "target": {}}, change)
        form = FormBuilder([self._calculator.name], self._rules, self._service.wording())
        views = form.view(self._calculator.inputs, change).views
        return {v.name: change.get(v.name, v.value) if v.is_shown else None for v in views}

    def _is_the_authors_fault(self, refusal: BadValueError) -> bool:
        """Endless loops are, and so are bad dice in `dice.roll`, unless a reader types those."""
        if isinstance(refusal, EndlessRollsError | watchdog.OverdueError):
            return True
        codes = [frame.f_code for frame, _ in traceback.walk_tb(refusal.__traceback__)]
        is_typed = any(isinstance(each, Text) for each in self._calculator.inputs.fields.values())
        return Roller.roll.__code__ in codes and not is_typed

    def _show(self, result: Result) -> None:
        service = self._service
        cited = [step.rule for added in result.sums for step in added.steps]
        cited += [note.rule for note in result.notes]
        self._script.refs.update(str(rule) for rule in cited if rule)
        games = service.games().values()
        known = [f"{game.name}.{name}" for game in games for name in game.rulings]
        for ruling in (str(each) for each in result.rulings if each not in known):
            raise UnknownNameError(f"There is no ruling '{ruling}'", ruling, known)
        for wording in map(service.wording, service.setup.wording):
            json.dumps(report(result, wording), allow_nan=False)
            AnswerView(wording, service.links(wording.language, "")).parts(result, {})

    def _problem(self, error: BaseException, case: Case) -> Problem:
        script, place, change = self._script, _place(error), {**case.values, **case.switches}
        if isinstance(error, UnknownNameError):
            return script.at_text(error.name, f"{error}. {suggestion(error.name, error.known)}")
        if isinstance(error, KeyError) and not place:  # Outside their code, only wording is sought.
            advice = 'For a table, write labels="GAME.TABLE".'
            return script.at_function(f"There is no wording {error}. {advice}")
        can_narrow = place and change and not script.is_attack
        fix = "Handle this value, or narrow the field." if can_narrow else ""
        message = explain(error, self._service.wording("en"), fix)
        if change:
            message = f"With {', '.join(f'{n} = {v!r}' for n, v in change.items())}: {message}"
        problem = Problem(*place, message) if place else script.at_function(message)
        is_about_a_value = isinstance(error, TypeError | ValueError)
        return self._at_cell(problem, str(error), case) if is_about_a_value else problem

    def _at_cell(self, failure: Problem, cause: str, case: Case) -> Problem:
        """Blames a word among numbers, if the code reads its column and fails on text."""
        suspects = [
            word
            for word in self._words
            if re.search(rf"""[."']{re.escape(word.column)}\b""", self._script.source)
            and (re.search(r"\bstr\b", cause) or repr(word.cell.value) in cause)
        ]
        if not suspects:
            return failure
        row, _, cell = max(suspects, key=lambda word: word.row in case.values.values())
        message = (
            f"{row}, {cell.heading}: '{quote(cell.value)}' is text in a column of numbers. Write a "
            f"number, or handle it in {failure.file}:{failure.line}, which fails: {cause}."
        )
        return Problem(*cell.place, message)


def _place(error: BaseException) -> tuple[str, int] | None:
    """The file and line of the author's that ran last, if the error came through any."""
    places = [(f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)]
    return next((each for each in reversed(places) if each[0].startswith(f"{CALCULATORS}/")), None)
