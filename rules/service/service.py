"""Answers requests. The command line, the build and the browser all ask through this."""

import json
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from rules.calculator import BareCalculator, Calculator
from rules.errors import BadValueError, InputError, quote
from rules.game import RULINGS, Game, lazy
from rules.game_rules import GameRules, overridden
from rules.result import Result
from rules.service.games import bundled_games, find_game
from rules.service.report import Answer, report, report_faults, report_rolls
from rules.service.request import Request, check_keys, read_request, with_rolls
from rules.setup import Setup, own_name
from rules.view.answer import AnswerView
from rules.view.links import Links
from rules.wording import Catalogue, Message

if TYPE_CHECKING:
    from rules.table.table import Table

LONGEST_REQUEST = 1_000_000
# It holds an exported fight, history and all.
LONGEST_FORECAST_REQUEST = 20_000_000
_DICE_ROLLER: Callable[[], BareCalculator] = lazy("rules.service.dice_roller", "CALCULATOR")


class Service:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self._catalogues = {name: Catalogue(name, text) for name, text in setup.wording.items()}
        self._own_games = {name: _own_game(name, setup) for name in setup.games}
        self._site_rules: dict[str, GameRules] = {}
        self._own_modules = {own_name(module): module for module in setup.modules}

    def wording(self, language: object = None) -> Catalogue:
        """A language's catalogue, or that of the site's first where there is no such language."""
        known = isinstance(language, str) and language in self._catalogues
        return self._catalogues[str(language) if known else self.setup.language]

    def links(self, language: str, root: str) -> Links:
        return Links(self.setup.links.get(language, {}), root)

    def game(self, name: str) -> Game | None:
        """The site's own game of this name, or else the bundled one."""
        return self._own_games.get(name) or find_game(name)

    def games(self) -> dict[str, Game]:
        return {**bundled_games(), **self._own_games}

    def rules(self, game: str, switches: Mapping[str, str] | None = None) -> Any:
        """As `rules_of`, but by the game's name, and None if there is no such game."""
        found = self.game(game)
        return self.rules_of(found, switches) if found else None

    def rules_of(self, game: Game, switches: Mapping[str, str] | None = None) -> GameRules:
        """A game's rules as this site plays them, with a reader's switches. Raises `InputError`."""
        if game.name not in self._site_rules:
            changed = overridden(game.rules(), self.setup.tables.get(game.name, {}))
            self._site_rules[game.name] = _switched(game, changed, self.setup.rulings)
        self._check_switches(switches or {})
        return _switched(game, self._site_rules[game.name], switches or {})

    def table(
        self, game: str, switches: Mapping[str, str] | None = None, language: str | None = None
    ) -> "Table | None":
        """An empty table of the game, if it has a fight."""
        from rules.table.table import Table

        found = self.game(game)
        if found is None or found.table is None:
            return None
        return Table(
            game, found.table(), self.rules_of(found, switches), self.wording(language), {}
        )

    def calculator_names(self) -> list[str]:
        games = self.games().values()
        bundled = [f"{game.name}.{name}" for game in games for name in game.calculators]
        return list(dict.fromkeys([*bundled, "dice", *self._own_modules]))

    def calculator(self, name: str) -> BareCalculator:
        if name in self._own_modules:
            return self._own_calculator(name)
        if name == "dice":
            return _DICE_ROLLER()
        game_name, _, short_name = name.partition(".")
        if (game := self.game(game_name)) and short_name in game.calculators:
            return game.calculators[short_name]()
        known = self.calculator_names()
        message = Message("core.error.unknown_calculator", name=quote(name), known=known)
        raise InputError("calculator", message)

    def answer_line(self, line: str) -> str:
        """Answer one request in JSON with one line of JSON, whatever a calculator raises."""
        longest = LONGEST_FORECAST_REQUEST if '"forecast"' in line else LONGEST_REQUEST
        if len(line) > longest:
            answer = self._refuse(Message("core.error.request_too_long", longest=longest))
        else:
            try:
                request = json.loads(line)
            except (ValueError, RecursionError) as error:
                answer = self._refuse(Message("core.error.not_json", reason=str(error)))
            else:
                answer = self._guarded_answer(request)
        # JSON can carry half of a surrogate pair, which no terminal can print.
        return json.dumps(answer, ensure_ascii=False).encode(errors="replace").decode()

    def answer(self, raw: object) -> Answer:
        """What a site's own calculator raises spoils one answer, and comes as its `error`."""
        name = raw.get("calculator") if isinstance(raw, Mapping) else None
        is_own = isinstance(name, str) and name in self._own_modules
        return self._guarded_answer(raw) if is_own else self._answer(raw)

    def _own_calculator(self, name: str) -> BareCalculator:
        # Imported here, as most sites have none.
        from rules.house.attacks import declared_in

        [declared] = declared_in(self._own_modules[name])
        if isinstance(declared, Calculator):
            return declared
        return declared.calculator(self.setup.games.get(name.partition(".")[0], {}).get("fight"))

    def _guarded_answer(self, raw: Any) -> Answer:
        try:
            answer = self._answer(raw)
            json.dumps(answer, allow_nan=False)
        except (Exception, SystemExit) as error:
            message = Message("core.house.failed", reason=f"{type(error).__name__}: {error}")
            return report_faults(InputError("inputs", message), self.wording(raw.get("language")))
        return answer

    def _answer(self, raw: object) -> Answer:
        if not isinstance(raw, Mapping):
            return self._refuse(Message("core.error.not_an_object"))
        wording = self.wording(raw.get("language"))
        try:
            request = read_request(raw, list(self._catalogues))
            if "forecast" in request.remarks:
                return report(self._forecast(request, wording.language), wording)
            result, rolled = self._calculate(request)
        except InputError as error:
            return report_faults(error, wording)
        answer = report(result, wording)
        if request.roll:
            answer.update(report_rolls(rolled))
        if request.root is not None:
            view = AnswerView(wording, self.links(wording.language, request.root))
            answer["html"] = view.parts(result, self._positions(result, request.rulings))
        return answer

    def _forecast(self, request: Request, language: str) -> Result:
        # Imported here, so that a page of calculators never waits for it.
        from rules.service.forecast_request import forecast

        check_keys(request.remarks, ("forecast", "fights"))
        if request.calculator:
            raise InputError("forecast", Message("forecast.error.with_calculator"))
        fight, fights = request.remarks["forecast"], request.remarks.get("fights")
        table_of = partial(self.table, switches=request.rulings, language=language)
        return forecast(fight, fights, table_of, request.generator())

    def _calculate(self, request: Request) -> tuple[Result, Mapping[str, int]]:
        self._check_switches(request.rulings)
        calculator = self.calculator(request.calculator)
        request.check_remarks(calculator.inputs.fields)
        rules = self.rules(calculator.game, request.rulings)
        rolled: Mapping[str, int] = {}
        try:
            inputs = calculator.inputs(request.inputs, rules)
            if request.roll:
                if calculator.roll is None:
                    raise InputError("roll", Message("core.error.nothing_to_roll"))
                rolled = calculator.roll(inputs, rules, request.generator())
                inputs = calculator.inputs(with_rolls(request.inputs, rolled), rules)
            return calculator.calculate(inputs, rules), rolled
        except BadValueError as error:
            raise InputError("inputs", error.message) from error

    def _positions(self, result: Result, switches: Mapping[str, str]) -> dict[str, str]:
        """The position of each switch among the rulings that a result rests on."""
        positions = {}
        for ruling in result.rulings:
            game_name, _, name = ruling.partition(".")
            if (game := self.game(game_name)) and ruling in game.switches:
                positions[ruling] = getattr(self.rules_of(game, switches).rulings, name)
        return positions

    def _check_switches(self, switches: Mapping[str, object]) -> None:
        for name, position in switches.items():
            game = self.game(name.partition(".")[0])
            if not game or name not in game.switches:
                known = [switch for each in self.games().values() for switch in each.switches]
                message = Message("core.error.unknown_switch", name=quote(name), known=known)
                raise InputError("rulings", message)
            if position not in (options := game.switches[name].options):
                message = Message("core.error.unknown_option", value=quote(position), known=options)
                raise InputError("rulings", message)

    def _refuse(self, message: Message) -> Answer:
        return report_faults(InputError("request", message), self.wording())


def _own_game(name: str, setup: Setup) -> Game:
    # Imported here, as most sites have no game of their own.
    from rules.game.own import own_game

    modules = [each for each in setup.modules if own_name(each).startswith(f"{name}.")]
    return own_game(name, setup.games[name], modules, find_game(name))


def _switched(game: Game, rules: GameRules, switches: Mapping[str, str]) -> GameRules:
    prefix = f"{game.name}."
    own = {key.removeprefix(prefix): to for key, to in switches.items() if key.startswith(prefix)}
    return overridden(rules, {RULINGS: own}) if own else rules
