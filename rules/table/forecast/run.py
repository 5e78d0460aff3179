"""A forecast as it is worked out, one action at a time, so that it can pause anywhere."""

from rules.dice.rolling import Generator
from rules.errors import InputError
from rules.records.copying import replace
from rules.screen.context import Unwatched
from rules.table.fight import BareFight
from rules.table.forecast.tally import Ending, Tally
from rules.table.person import Fighter
from rules.table.table import Table
from rules.wording import Message, Phrase

MOST_FIGHTS = 10_000
MOST_FIGHTERS = 60
MOST_ROUNDS = 100
# If the first so many fights all reach the last round, the rest would only take long to agree.
STALEMATES = 20

DOWN = "down"


def refusal(reason: str, **arguments: str | int) -> InputError:
    return InputError("forecast", Message(f"forecast.error.{reason}", **arguments))


def has_both_sides(fight: BareFight) -> bool:
    return len({each.side for each in fight.fighters}) > 1


class Run:
    def __init__(self, table: Table, fights: int, generator: Generator) -> None:
        """Raises `InputError` for a fight that has no forecast."""
        fight = table.fight
        if table.game.tactics is None:
            raise refusal("no_tactics", game=table.name)
        if not has_both_sides(fight):
            raise refusal("one_side")
        if len(fight.fighters) > MOST_FIGHTERS:
            raise refusal("too_many_fighters", most=MOST_FIGHTERS)
        self.start = replace(fight, reserve=())
        self.fights = fights
        self.tally = Tally()
        self._course, self._rules = table.course, table.rules
        self._tactics = table.game.tactics
        self._fates = {DOWN: _is_down, **self._tactics.fates}
        self._generator = generator
        self._context = Unwatched(table.rules, table.wording, generator)
        is_in_a_round = fight.phase == "declare" or bool(fight.turns)
        self._rounds_over = fight.round - is_in_a_round
        self._fight = self._begun()

    @property
    def fates(self) -> list[str]:
        return [*self._fates]

    @property
    def is_stalemate(self) -> bool:
        return self.tally.fights >= STALEMATES and self.tally.of_endings("unfinished").chance == 1

    @property
    def is_done(self) -> bool:
        return self.tally.fights >= self.fights

    def assumptions(self) -> list[Phrase]:
        return [
            Message("forecast.assumes.rules"),
            Message("forecast.assumes.targets"),
            *self._tactics.assumptions(self.start, self._rules),
            Message("forecast.assumes.left_out"),
            Message("forecast.assumes.draw", most=MOST_ROUNDS),
        ]

    def finish(self) -> None:
        while not self.is_done:
            self.step()

    def step(self) -> None:
        fight, context = self._fight, self._context
        if ending := self._ending(fight):
            self._count(fight, ending)
            self._fight = self._begun()
            return
        if fight.phase == "declare":
            fight = fight.with_everyone(
                each if each.is_out else self._tactics.declared(fight, self._rules, each)
                for each in fight.fighters
            )
        chosen = self._tactics.choice(fight, context) if fight.turns else None
        self._fight = self._course.after(
            fight, chosen or self._course.default_action(fight), context
        )

    def _begun(self) -> BareFight:
        """Of equal targets the first is attacked, so no one may always stand first."""
        shuffled = sorted(self.start.fighters, key=lambda _: self._generator.randint(0, 2**30))
        return self.start.with_everyone(shuffled)

    def _ending(self, fight: BareFight) -> Ending | None:
        standing = set()
        for each in fight.fighters:
            if each.side not in standing and not each.is_out:
                standing.add(each.side)
        if len(standing) > 1:
            is_last = fight.round - self._rounds_over >= MOST_ROUNDS
            return "unfinished" if is_last and fight.phase == "act" and not fight.turns else None
        # A blow that has landed is seen through, and one who fell in this moment still strikes.
        if any(turn.is_begun or fight.fighter(turn.fighter).is_down for turn in fight.turns):
            return None
        return "win" if "party" in standing else "loss" if standing else "draw"

    def _count(self, fight: BareFight, ending: Ending) -> None:
        fates = [
            (began.id, fate)
            for began in self.start.fighters
            for fate, befell in self._fates.items()
            if befell(began, fight.fighter(began.id))
        ]
        self.tally.add(ending, fight.round - self._rounds_over, fates)
        if self.is_stalemate:
            self.fights = self.tally.fights


def _is_down(began: Fighter, ended: Fighter) -> bool:
    return ended.is_down
