"""The course of a round: the initiative, and who still has a turn."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Literal

from rules.dice.notation import Dice
from rules.fields import Inputs, Integer
from rules.game.tracker.state import Fight, Fighter, Turn, say
from rules.result import Step, Sum
from rules.screen.boxes import Entry
from rules.screen.context import BareContext
from rules.table.order import fitted

_LARGEST_INITIATIVE = 100_000


class InitiativeInputs(Inputs):
    initiative = Integer(
        -_LARGEST_INITIATIVE, _LARGEST_INITIATIVE, required=True, label=say("field.initiative")
    )


class Rounds:
    """The initiative is rolled once, and stands until the GM has it rolled again."""

    def __init__(self, dice: Dice, first: Literal["highest", "lowest"]) -> None:
        self.dice = dice
        self.first = first

    def entry(self, fighter: Fighter) -> Entry:
        return Entry(f"initiative_{fighter.id}", say("entry", name=fighter.name), self.dice)

    def begin_round(self, fight: Fight, context: BareContext) -> Fight:
        return fight if any(map(must_roll, fight.fighters)) else self._ordered(fight)

    def roll_initiative(self, fight: Fight, context: BareContext) -> Fight:
        return self._ordered(self._rolled(fight, context, filter(must_roll, fight.fighters)))

    def set_initiative(self, fight: Fight, context: BareContext, fighter_id: int) -> Fight:
        """A turn that has not begun moves with it."""
        total = context.form(InitiativeInputs).initiative
        fighter = fight.fighter(fighter_id).with_round(initiative=total)
        context.log(say("log.initiative_of", name=fighter.name, total=total))
        fight = fight.with_fighters(fighter)
        moved = [turn for turn in fight.turns[1:] if turn.fighter == fighter_id]
        if not moved:
            return fight
        return fitted(fight.without_turns_of(fighter_id), moved, partial(self._rank, fight))

    def enter(self, fight: Fight, context: BareContext, fighter_id: int) -> Fight:
        """`settle` gives them the turn once they stand, unless they had it before they left."""
        fighter = fight.fighter(fighter_id)
        return fight.with_fighters(fighter.with_round(has_missed_turn=not fighter.round.has_acted))

    def settle(self, fight: Fight, context: BareContext) -> Fight:
        fight = _without_the_fallen(fight)
        owed = [each for each in fight.fighters if each.round.has_missed_turn and not each.is_down]
        if not (owed and fight.turns):
            return fight
        fight = fight.with_fighters(*(each.with_round(has_missed_turn=False) for each in owed))
        fight = self._rolled(fight, context, (fight.fighter(f.id) for f in owed if must_roll(f)))
        return fitted(fight, (Turn(fighter=each.id) for each in owed), partial(self._rank, fight))

    def _rolled(self, fight: Fight, context: BareContext, fighters: Iterable[Fighter]) -> Fight:
        sums = [(fighter, self._sum(fighter, context)) for fighter in fighters]
        rolled = [fighter.with_round(initiative=added.total) for fighter, added in sums]
        if rolled[1:]:
            context.log(say("log.initiative"), sums=[added for _, added in sums])
        elif rolled:
            [(fighter, added)] = sums
            text = say("log.initiative_of", name=fighter.name, total=added.total)
            context.log(text, sums=[added])
        return fight.with_fighters(*rolled)

    def _sum(self, fighter: Fighter, context: BareContext) -> Sum:
        shown = context.roll(self.entry(fighter)) if self.dice.pools else 0
        extras = {"term.bonus": self.dice.bonus, "term.modifier": fighter.sheet.modifier}
        terms = [Step(say(key), value) for key, value in extras.items() if value]
        return Sum(fighter.name, [Step(say("term.roll"), shown), *terms])

    def _ordered(self, fight: Fight) -> Fight:
        """Gives a turn to everyone who stands."""
        begun = (f.with_round(has_missed_turn=f.is_down, has_acted=False) for f in fight.fighters)
        fight = fight.with_everyone(begun)
        turns = (Turn(fighter=each.id) for each in fight.fighters if not each.is_down)
        return fitted(fight.with_turns(()), turns, partial(self._rank, fight), may_lead=True)

    def _rank(self, fight: Fight, turn: Turn) -> tuple[int]:
        total = fight.fighter(turn.fighter).round.initiative or 0
        return (-total if self.first == "highest" else total,)


def must_roll(fighter: Fighter) -> bool:
    return fighter.round.initiative is None and not fighter.is_down


def next_turn(fight: Fight, context: BareContext) -> Fight:
    return fight.after_turn()


def roll_again(fight: Fight, context: BareContext) -> Fight:
    unranked = (each.with_round(initiative=None) for each in fight.fighters)
    return replace(fight.with_fighters(*unranked), phase="declare", turns=())


def _without_the_fallen(fight: Fight) -> Fight:
    """One who goes down during the turn of another of the same moment still acts in it."""
    turns: list[Turn] = []
    missing: list[Fighter] = []
    for turn in fight.turns:
        fighter = fight.fighter(turn.fighter)
        is_simultaneous = turn.moment == fight.turn.moment and turn is not fight.turn
        if not fighter.is_down or turn.last_blow or is_simultaneous:
            turns.append(replace(turn, last_blow=fighter.is_down))
        else:
            missing.append(fighter.with_round(has_missed_turn=True))
    return replace(fight.with_fighters(*missing), turns=tuple(turns))
