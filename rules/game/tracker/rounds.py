"""The course of a round: the initiative, and who still has a turn."""

from collections.abc import Iterable
from functools import partial

from rules.dice.notation import parse_dice
from rules.fields import Inputs, Integer
from rules.game.tracker.state import Fight, Fighter, Turn, say
from rules.house.figures import FightSettings
from rules.records.copying import replace
from rules.result import Step, Sum
from rules.screen.boxes import Entry
from rules.screen.context import BareContext
from rules.table.person import Side
from rules.wording import Message, Phrase

_LARGEST_INITIATIVE = 100_000


class InitiativeInputs(Inputs):
    initiative = Integer(
        -_LARGEST_INITIATIVE, _LARGEST_INITIATIVE, required=True, label=say("field.initiative")
    )


class Rounds:
    """The initiative is rolled once, and stands until the GM has it rolled again.

    With turns `by_side`, one of each side rolls for all of it, and no modifier counts.
    """

    def __init__(self, settings: FightSettings) -> None:
        self.dice = parse_dice(settings["initiative"])
        self.first = settings["first"]
        self.by_side = settings.get("turns") == "side"

    def entry(self, fighter: Fighter) -> Entry:
        label = say("entry", name=self._roller(fighter))
        return Entry(f"initiative_{fighter.id}", label, self.dice)

    def rollers(self, fight: Fight) -> list[Fighter]:
        """Those who have yet to roll."""
        waiting = [f for f in fight.fighters if f.round.initiative is None and not f.is_down]
        if not self.by_side:
            return waiting
        firsts: dict[Side, Fighter] = {}
        for each in waiting:
            firsts.setdefault(each.side, each)
        return [each for side, each in firsts.items() if _score_of(fight, side) is None]

    def begin_round(self, fight: Fight, context: BareContext) -> Fight:
        return fight if self.rollers(fight) else self.roll_initiative(fight, context)

    def roll_initiative(self, fight: Fight, context: BareContext) -> Fight:
        return self._ordered(self._rolled(fight, context, self.rollers(fight)))

    def lead_with(self, fight: Fight, context: BareContext, side: Side) -> Fight:
        """For sides that roll nothing."""
        context.log(say(f"do.lead.{side}"))
        lead = 1 if self.first == "highest" else -1
        ranked = (f.with_round(initiative=lead if f.side == side else 0) for f in fight.fighters)
        return self._ordered(fight.with_everyone(ranked))

    def set_initiative(self, fight: Fight, context: BareContext, fighter: Fighter) -> Fight:
        """A turn that has not begun moves with it."""
        total = context.form(InitiativeInputs).initiative
        fighter = fighter.with_round(initiative=total)
        context.log(say("log.initiative_of", name=fighter.name, total=total))
        fight = fight.with_fighters(fighter)
        moved = [turn for turn in fight.turns[1:] if turn.fighter == fighter.id]
        if not moved:
            return fight
        return fight.without_turns_of(fighter.id).fitted(moved, partial(self._rank, fight))

    def settle(self, fight: Fight, context: BareContext) -> Fight:
        fight = without_the_fallen(fight)
        owed = [each for each in fight.fighters if each.round.has_missed_turn and not each.is_down]
        if not (owed and fight.turns):
            return fight
        fight = fight.with_fighters(*(each.with_round(has_missed_turn=False) for each in owed))
        fight = self._rolled(fight, context, self.rollers(fight))
        return fight.fitted((Turn(fighter=each.id) for each in owed), partial(self._rank, fight))

    def _roller(self, fighter: Fighter) -> Phrase:
        return Message(f"fight.sides.{fighter.side}") if self.by_side else fighter.name

    def _rolled(self, fight: Fight, context: BareContext, fighters: Iterable[Fighter]) -> Fight:
        sums = [(fighter, self.sum_for(fighter, context)) for fighter in fighters]
        rolled = [fighter.with_round(initiative=added.total) for fighter, added in sums]
        if rolled[1:]:
            context.log(say("log.initiative"), sums=[added for _, added in sums])
        elif rolled:
            [(_, added)] = sums
            text = say("log.initiative_of", name=added.label, total=added.total)
            context.log(text, sums=[added])
        fight = fight.with_fighters(*rolled)
        sharing = (f for f in fight.fighters if self.by_side and f.round.initiative is None)
        shared = (each.with_round(initiative=_score_of(fight, each.side)) for each in sharing)
        return fight.with_fighters(*shared)

    def sum_for(self, fighter: Fighter, context: BareContext) -> Sum:
        terms = []
        if self.dice.pools:
            terms.append(Step(say("term.roll"), context.roll(self.entry(fighter))))
        modifier = 0 if self.by_side else fighter.sheet.modifier
        extras = {"term.bonus": self.dice.bonus, "term.modifier": modifier}
        terms += (Step(say(key), value) for key, value in extras.items() if value)
        return Sum(self._roller(fighter), terms)

    def _ordered(self, fight: Fight) -> Fight:
        """Gives a turn to everyone who stands."""
        begun = (f.with_round(has_missed_turn=f.is_down, has_acted=False) for f in fight.fighters)
        fight = fight.with_everyone(begun)
        turns = (Turn(fighter=each.id) for each in fight.fighters if not each.is_down)
        return fight.with_turns(()).fitted(turns, partial(self._rank, fight), may_lead=True)

    def _rank(self, fight: Fight, turn: Turn) -> tuple[int]:
        total = fight.fighter(turn.fighter).round.initiative or 0
        return (-total if self.first == "highest" else total,)


def _score_of(fight: Fight, side: Side) -> int | None:
    scores = (each.round.initiative for each in fight.side(side))
    return next((score for score in scores if score is not None), None)


def act_now(fight: Fight, context: BareContext, place: int) -> Fight:
    """Those of one moment act in any order."""
    turns = list(fight.turns)
    return fight.with_turns([turns.pop(place), *turns])


def next_turn(fight: Fight, context: BareContext) -> Fight:
    return fight.after_turn()


def roll_again(fight: Fight, context: BareContext) -> Fight:
    unranked = (each.with_round(initiative=None) for each in fight.fighters)
    return replace(fight.with_fighters(*unranked), phase="declare", turns=())


def without_the_fallen(fight: Fight) -> Fight:
    """One who goes down during the turn of another of the same moment still acts in it."""
    down = {each.id for each in fight.fighters if each.is_down}
    if not any(turn.last_blow or turn.fighter in down for turn in fight.turns):
        return fight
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
