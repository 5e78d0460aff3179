"""Runs a site's calculator before any reader does, over many inputs and rolls."""

import json
import re
import time
import traceback
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from harcrend import limits
from harcrend.embeds.forms import FormBuilder
from harcrend.own_calculators.citations import cited_by, line_with
from harcrend.own_calculators.failures import explain
from harcrend.own_calculators.fields import why_unusable
from harcrend.own_calculators.importing import file_of
from harcrend.own_calculators.reading import declaration_line
from harcrend.own_calculators.running import Overdue, own_place, time_limit
from harcrend.own_calculators.samples import (
    LoadedDice,
    Values,
    foe_changes,
    random_change,
    random_people,
    single_changes,
)
from harcrend.own_tables.any_tables import StrayWord
from harcrend.problems import Problem, suggestion
from rules.calculator import Calculator
from rules.dice.roller import EndlessRollsError, Roller
from rules.errors import BadValueError, InputError, quote
from rules.fields import Inputs, Text
from rules.game_rules import GameRules
from rules.house.attacks import Attack, UnknownPointsError, declared_in
from rules.result import Result
from rules.service import Service
from rules.service.report import report
from rules.service.request import with_rolls
from rules.setup import own_name
from rules.view.answer import AnswerView

_RANDOM_CASES = 200
_UNROLLED_ONE_IN = 10  # Such a case may go through a thousand rolls for its odds.
_FAILURES = (Exception, SystemExit, Overdue)


class _UnknownRulingError(Exception):
    """A result rests on a ruling that its game does not declare."""


class _Case(NamedTuple):
    """What differs from the form's first values. With a `seed`, the missing rolls are made."""

    values: Values
    switches: Mapping[str, str]
    seed: int | None = None


class Trial:
    """`failure` is the first thing that went wrong. `refs` has the rules that its results cited."""

    def __init__(
        self, module: str, source: str, service: Service, words: Sequence[StrayWord]
    ) -> None:
        self.refs: set[str] = set()
        self.is_attack = False
        self._module, self._source, self._service, self._words = module, source, service, words
        self._rulings = [
            f"{game.name}.{name}" for game in service.games().values() for name in game.rulings
        ]
        try:
            self.failure = self._load() or self._try_all()
        except _FAILURES as error:
            self.failure = self._problem(error, _Case({}, {}))

    def _load(self) -> Problem | None:
        name = own_name(self._module)
        with time_limit():
            found = declared_in(self._module)
        if len(found) > 1:
            return self._at_function(
                "The file has several calculators. Give each a file of its own."
            )
        if not found:
            return self._at_function(
                "The file has no calculator. Put @calculator or @attack above its function, "
                "or begin the file's name with _ if it only helps others."
            )
        self._calculator: Calculator[Inputs, GameRules | None] = self._service.calculator(name)
        self.is_attack = isinstance(found[0], Attack)
        self.refs.update(map(str, self._calculator.refs))
        rules = self._service.rules(self._calculator.game)
        for field in self._calculator.inputs.fields.values():
            if fault := why_unusable(field, rules):
                return self._at_function(fault, field.name)
        self._form = FormBuilder([name], rules, self._service.wording())
        return None

    def _try_all(self) -> Problem | None:
        if refusal := self._try(_Case({}, {})):
            return self._first_values_refused(refusal)
        tried = set()
        for case in self._cases():  # From here on, a refusal is an answer too.
            if repr(case) not in tried and (error := self._failure_of(case)):
                return self._problem(error, self._simplest(case, error))
            tried.add(repr(case))
        return None

    def _cases(self) -> Iterator[_Case]:
        calculator = self._calculator
        fields, rules = calculator.inputs.fields, self._service.rules(calculator.game)
        game = self._service.game(calculator.game)
        switches = [
            {name: option}
            for name, ruling in (game.switches.items() if game else ())
            for option in ruling.options[1:]
        ]
        if self.is_attack:
            yield from (_Case(change, {}, 0) for change in foe_changes(fields, rules))
        else:
            yield from (_Case(change, {}) for change in single_changes(fields, rules))
        yield from (_Case({}, switch) for switch in switches)
        deadline = time.thread_time() + limits.CALCULATOR_SECONDS
        positions = [{}, *switches]
        for seed in range(_RANDOM_CASES if fields else 0):
            if time.thread_time() > deadline:  # A slow calculator gets fewer.
                return
            change = (random_people if self.is_attack else random_change)(fields, rules, seed)
            is_rolled = calculator.roll is not None and seed % _UNROLLED_ONE_IN != 0
            yield _Case(change, positions[seed % len(positions)], seed if is_rolled else None)

    def _failure_of(self, case: _Case) -> BaseException | None:
        try:
            self._try(case)
        except _FAILURES as error:
            return error
        return None

    def _simplest(self, case: _Case, error: BaseException) -> _Case:
        """Without the changes that the failure does not need, so that the message names few."""
        if isinstance(error, Overdue):  # Each further try would take as long.
            return case

        def fails_alike(other: _Case) -> bool:
            failure = self._failure_of(other)
            return bool(
                failure and own_place(failure) == own_place(error) and str(failure) == str(error)
            )

        if case.switches and fails_alike(unswitched := case._replace(switches={})):
            case = unswitched
        for name in list(case.values):
            fewer = case._replace(values={n: v for n, v in case.values.items() if n != name})
            if fails_alike(fewer):
                case = fewer
        return case

    def _try(self, case: _Case) -> InputError | BadValueError | None:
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
        except (InputError, BadValueError) as refusal:
            if self._is_the_authors_fault(refusal):
                raise
            return refusal
        self._check(result)
        return None

    def _as_sent(self, change: Values) -> Values:
        """The form's values after a change. It sends nothing for a field that is not shown."""
        if self.is_attack:
            return with_rolls({"attacker": {}, "target": {}}, change)
        view = self._form.view(self._calculator.inputs, change)
        return {
            each.name: change.get(each.name, each.value) if each.is_shown else None
            for each in view.views
        }

    def _is_the_authors_fault(self, refusal: InputError | BadValueError) -> bool:
        """Endless rolls are, and so are bad dice in `dice.roll`, unless a reader types those."""
        if isinstance(refusal, InputError | EndlessRollsError):
            return isinstance(refusal, EndlessRollsError)
        codes = [frame.f_code for frame, _ in traceback.walk_tb(refusal.__traceback__)]
        is_typed = any(isinstance(each, Text) for each in self._calculator.inputs.fields.values())
        return Roller.roll.__code__ in codes and not is_typed

    def _check(self, result: Result) -> None:
        service = self._service
        self.refs |= cited_by(result)
        for ruling in (each for each in result.rulings if each not in self._rulings):
            raise _UnknownRulingError(str(ruling))
        for wording in map(service.wording, service.setup.wording):
            json.dumps(report(result, wording), allow_nan=False)
            AnswerView(wording, service.links(wording.language, "")).parts(result, {})

    def _first_values_refused(self, error: InputError | BadValueError) -> Problem:
        path, message = (
            error.faults[0] if isinstance(error, InputError) else ("inputs", error.message)
        )
        reason = self._service.wording("en").text(message)
        advice = "Give it another with start=."
        return self._at_function(f"The first value of '{path}' is refused: {reason} {advice}", path)

    def _problem(self, error: BaseException, case: _Case) -> Problem:
        if isinstance(error, _UnknownRulingError):
            [ruling] = error.args
            message = f"There is no ruling '{ruling}'. {suggestion(ruling, self._rulings)}"
            return Problem(file_of(self._module), line_with(ruling, self._source), message)
        if isinstance(error, UnknownPointsError):
            advice = suggestion(error.kind, error.known)
            message = f"There are no points called '{error.kind}'. {advice}"
            return Problem(file_of(self._module), line_with(error.kind, self._source), message)
        place, change = own_place(error), {**case.values, **case.switches}
        if isinstance(error, KeyError) and not place:  # Outside their code, only wording is sought.
            advice = 'For a table, write labels="GAME.TABLE".'
            return self._at_function(f"There is no wording {error}. {advice}")
        english = self._service.wording("en")
        message = explain(
            error, english, is_for_some_values=bool(place and change) and not self.is_attack
        )
        if change:
            message = f"With {', '.join(f'{n} = {v!r}' for n, v in change.items())}: {message}"
        problem = Problem(*place, message) if place else self._at_function(message)
        is_about_a_value = isinstance(error, TypeError | ValueError)
        return self._at_cell(problem, str(error), case) if is_about_a_value else problem

    def _at_cell(self, failure: Problem, cause: str, case: _Case) -> Problem:
        """Blames a word among numbers, if the code reads its column and fails on text."""
        suspects = [
            word
            for word in self._words
            if re.search(rf"""[."']{re.escape(word.column)}\b""", self._source)
            and (re.search(r"\bstr\b", cause) or repr(word.cell.value) in cause)
        ]
        if not suspects:
            return failure
        row, _, cell = max(suspects, key=lambda word: word.row in case.values.values())
        return Problem(
            *cell.place,
            f"{row}, {cell.heading}: '{quote(cell.value)}' is text in a column of numbers. Write a "
            f"number, or handle it in {failure.file}:{failure.line}, which fails: {cause}.",
        )

    def _at_function(self, message: str, field: str = "") -> Problem:
        return Problem(file_of(self._module), declaration_line(self._source, field), message)
