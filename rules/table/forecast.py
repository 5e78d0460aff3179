"""Plays a fight to its end many times, one action at a time, so that it can pause anywhere."""

from collections import Counter
from math import ceil, sqrt
from typing import Literal, NamedTuple, TypeAlias

from rules.dice.rolling import Generator
from rules.errors import InputError
from rules.records.copying import replace
from rules.screen.context import Unwatched
from rules.table.fight import BareFight
from rules.table.table import Table
from rules.wording import Message, Phrase

MOST_FIGHTS = 10_000
MOST_FIGHTERS = 60
MOST_ROUNDS = 100
# If the first so many fights all reach the last round, the rest would only take long to agree.
STALEMATES = 20

_Z_95 = 1.96

# As the party sees it. `unfinished` is the kind of draw in which neither side falls.
Ending: TypeAlias = Literal["win", "draw", "unfinished", "loss"]


class Estimate(NamedTuple):
    """A share of the fights, and the range that holds the true chance 19 times in 20."""

    chance: float
    lowest: float
    highest: float

    @property
    def margin(self) -> float:
        return max(self.chance - self.lowest, self.highest - self.chance)


def estimate(count: int, fights: int) -> Estimate:
    """Wilson's interval, which does not take "never so far" for "never"."""
    chance, spread = count / fights, _Z_95**2 / fights
    middle = (chance + spread / 2) / (1 + spread)
    reach = sqrt(spread * chance * (1 - chance) + spread**2 / 4) / (1 + spread)
    return Estimate(chance, max(middle - reach, 0), min(middle + reach, 1))


def rounded(chance: float) -> float:
    """To a whole percent, but not to none or all: what has happened once can happen."""
    return min(max(round(chance, 2), 0.01), 0.99) if 0 < chance < 1 else chance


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
        self.fates = {"down": lambda began, ended: ended.is_down, **table.game.tactics.fates}
        # The rounds that each fight took.
        self.lengths: list[int] = []
        # Of endings, and of each fighter's id with a fate.
        self._counts: Counter[Ending | tuple[int, str]] = Counter()
        self._course, self._rules = table.course, table.rules
        self._tactics = table.game.tactics
        self._generator = generator
        self._context = Unwatched(table.rules, table.wording, generator)
        is_in_a_round = fight.phase == "declare" or bool(fight.turns)
        self._rounds_over = fight.round - is_in_a_round
        self._fight = self._begun()

    @property
    def played(self) -> int:
        return len(self.lengths)

    @property
    def is_stalemate(self) -> bool:
        return self._counts["unfinished"] == self.played >= STALEMATES

    @property
    def is_done(self) -> bool:
        return self.played >= self.fights

    @property
    def mean_rounds(self) -> float:
        return sum(self.lengths) / self.played

    def rounds_within(self, share: float) -> int:
        """The fewest rounds in which that share of the fights was over."""
        return sorted(self.lengths)[ceil(share * self.played) - 1]

    def chance_of(self, *outcomes: Ending | tuple[int, str]) -> Estimate:
        return estimate(sum(self._counts[each] for each in outcomes), self.played)

    def summary(self) -> Message:
        if self.is_stalemate:
            return Message("forecast.stalemate", fights=self.played, most=MOST_ROUNDS)
        win = self.chance_of("win")
        return Message("forecast.summary", chance=rounded(win.chance), margin=rounded(win.margin))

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
        self.lengths.append(fight.round - self._rounds_over)
        self._counts[ending] += 1
        for began in self.start.fighters:
            for fate, befell in self.fates.items():
                self._counts[began.id, fate] += befell(began, fight.fighter(began.id))
        if self.is_stalemate:
            self.fights = self.played
