"""A fight at one instant. Each game extends `Turn` with what it must remember."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, Literal, Self, TypeAlias, TypeVar

from rules.records.copying import Copyable, replace
from rules.table.person import Fighter, FighterT, Side

Phase: TypeAlias = Literal["setup", "declare", "act"]

MOST_FIGHTERS = 200


@dataclass(frozen=True, kw_only=True)
class Turn(Copyable):
    """One chance to act. Turns with the same `moment` are simultaneous.

    `suggested` is the default target as the turn came, so that no roll is turned on another.
    """

    fighter: int
    moment: int = 0
    suggested: int | None = None

    @property
    def identity(self) -> str:
        """Tells it from its fighter's other turns of the round, whatever happens around it."""
        return ""

    @property
    def nth(self) -> int:
        """Which of its fighter's attacks of the round it is."""
        return 1

    @property
    def is_begun(self) -> bool:
        """Whether its attack has landed, so that it is spent even if it goes no further."""
        return False

    @property
    def is_counted(self) -> bool:
        """Whether its fighter has one turn fewer in the round once it is over."""
        return True


TurnT = TypeVar("TurnT", bound=Turn)


@dataclass(frozen=True)
class Fight(Generic[FighterT, TurnT]):
    """`turns` are those still to come in this round, the present one first.

    `reserve` is those who have left, as they were, and foes who are kept nowhere else.
    `sitting_out` is the uids of the characters whom the GM has taken off the list.
    """

    round: int = 0
    phase: Phase = "setup"
    fighters: tuple[FighterT, ...] = ()
    turns: tuple[TurnT, ...] = ()
    reserve: tuple[FighterT, ...] = ()
    sitting_out: tuple[str, ...] = ()
    last_id: int = 0

    @property
    def everyone(self) -> tuple[FighterT, ...]:
        return self.fighters + self.reserve

    @property
    def turn(self) -> TurnT:
        return self.turns[0]

    @property
    def actor(self) -> FighterT:
        return self.fighter(self.turns[0].fighter)

    @property
    def winner(self) -> Side | Literal["nobody"] | None:
        """None while both sides can fight on, or a blow is still to fall.

        A side that has left the fight has lost it. One that was never there has not.
        """
        able = {each.side for each in self.fighters if not each.is_out}
        beaten = {each.side for each in self.everyone} - able
        if self.phase != "act" or not beaten:
            return None
        if any(turn.is_begun or self.fighter(turn.fighter).side in beaten for turn in self.turns):
            return None
        return able.pop() if able else "nobody"

    def find(self, fighter_id: int | None) -> FighterT | None:
        for each in self.fighters:
            if each.id == fighter_id:
                return each
        return None

    def fighter(self, fighter_id: int) -> FighterT:
        for each in self.fighters:
            if each.id == fighter_id:
                return each
        raise KeyError(fighter_id)

    def side(self, side: Side) -> list[FighterT]:
        return [each for each in self.fighters if each.side == side]

    def opponents(self, fighter: FighterT) -> list[FighterT]:
        """Those of the other side who stand, and have not fled."""
        return [each for each in self.fighters if each.side != fighter.side and not each.is_out]

    def default_target(self) -> FighterT | None:
        """An opponent who attacks the actor, or else the one who is least beset."""
        actor, suggested = self.actor, self.find(self.turn.suggested)
        if suggested and suggested.side != actor.side and not suggested.is_out:
            return suggested
        enemies = self.opponents(actor)
        choices = [each for each in enemies if each.target == actor.id] or enemies
        beset = [each.target for each in self.fighters if not each.is_down] if choices[1:] else []
        return min(choices, key=lambda each: beset.count(each.id), default=None)

    def with_suggestion(self) -> Self:
        """Fixes the default target of a present turn that needs one."""
        if not self.turns:
            return self
        picked = self.find(self.actor.target)
        target = self.default_target() if picked is None or picked.is_down else None
        if target is None or target.id == self.turn.suggested:
            return self
        return self.with_turn(suggested=target.id)

    def with_fighters(self, *changed: FighterT) -> Self:
        """Each takes the place of the fighter who has its id."""
        if not changed:
            return self
        by_id = {each.id: each for each in changed}
        return replace(self, fighters=tuple([by_id.get(each.id, each) for each in self.fighters]))

    def with_everyone(self, fighters: Iterable[FighterT]) -> Self:
        return replace(self, fighters=tuple(fighters))

    def with_turns(self, turns: Iterable[TurnT]) -> Self:
        """Sets the order, which ends the declarations."""
        return replace(self, phase="act", turns=tuple(turns))

    def with_turn(self, **changes: object) -> Self:
        """Changes the present turn."""
        return self.with_turns((replace(self.turn, **changes), *self.turns[1:]))  # type: ignore[arg-type]

    def fitted(
        self, new: Iterable[TurnT], rank: Callable[[TurnT], tuple[int, ...]], may_lead: bool = False
    ) -> Self:
        """Puts each new turn before the first that ranks higher, and in one moment with its equals.

        The present moment has begun, so a turn goes before it only with `may_lead`.
        """
        turns, ranks = list(self.turns), [*map(rank, self.turns)]
        later_moments = (at for at, each in enumerate(turns) if each.moment != turns[0].moment)
        first = 0 if may_lead else next(later_moments, len(turns))
        for moment, turn in enumerate(new, self.unused_moment()):
            own = rank(turn)
            at = next((at for at in range(first, len(turns)) if ranks[at] > own), len(turns))
            tied = (turns[before].moment for before in reversed(range(at)) if ranks[before] == own)
            turns.insert(at, replace(turn, moment=next(tied, moment)))
            ranks.insert(at, own)
        return self.with_turns(turns)

    def after_turn(self) -> Self:
        return self._spent(self.turn).with_turns(self.turns[1:])

    def without_turn(self, place: int) -> Self:
        """Drops a turn that will not be played out."""
        turn, rest = self.turns[place], self.turns[:place] + self.turns[place + 1 :]
        return (self._spent(turn) if turn.is_begun else self).with_turns(rest)

    def interrupted_by(self, turn: TurnT) -> Self:
        """Puts a turn before all the others, in a moment of its own."""
        return self.with_turns((replace(turn, moment=self.unused_moment()), *self.turns))

    def without_turns_of(self, fighter_id: int) -> Self:
        return self.with_turns(turn for turn in self.turns if turn.fighter != fighter_id)

    def occasion(self, turn: Turn) -> str:
        """Names a turn in the keys of its boxes, so that a typed roll never passes to another."""
        return f"{self.round}:{turn.fighter}:{turn.identity}"

    def unused_moment(self) -> int:
        return max((turn.moment for turn in self.turns), default=0) + 1

    def is_sound(self) -> bool:
        """Whether what the engine relies on holds."""
        ids = [each.id for each in self.everyone]
        return (
            len(set(ids)) == len(ids) <= MOST_FIGHTERS
            and all(0 < each <= self.last_id for each in ids)
            and {turn.fighter for turn in self.turns} <= {each.id for each in self.fighters}
            and (self.phase == "act" or not self.turns)
            and (self.round == 0 if self.phase == "setup" else self.round > 0)
        )

    def _spent(self, turn: TurnT) -> Self:
        before = self.fighter(turn.fighter)
        after = before.after_turn() if turn.is_counted else before
        return self if after is before else self.with_fighters(after)


# A fight as code sees it that knows no game.
BareFight: TypeAlias = Fight[Fighter, Turn]


def alone(fighter: FighterT) -> Fight[FighterT, TurnT]:
    """A fight with nobody else in it, so that its events serve a character who is in none."""
    return Fight(round=1, phase="declare", fighters=(fighter,))
