"""The course of a fight: what the big button does next, and the GM's changes to the order."""

from typing import NamedTuple

from rules.fields import Inputs, Integer
from rules.game_rules import GameRules
from rules.records.copying import replace
from rules.screen.actions import Action, action
from rules.screen.boxes import Entry
from rules.screen.context import BareContext
from rules.table.effects import after_turn_of, as_round_begins
from rules.table.fight import BareFight, Fight, TurnT
from rules.table.game import BareGame
from rules.table.person import Fighter, FighterT
from rules.wording import Message


class Course(NamedTuple):
    game: BareGame
    rules: GameRules

    def default_action(self, fight: BareFight) -> Action:
        """It opens no form. While a fight is set up, it starts round 1."""
        if fight.turns or fight.phase == "declare":
            return self.game.default_action(fight, self.rules)
        label = Message("fight.do.next_round" if fight.round else "fight.do.start")
        return action(label, self.next_round)

    def after(self, fight: BareFight, taken: Action, context: BareContext) -> BareFight:
        """The action's event, and all that follows from it."""
        after = self.game.settle(taken.after(fight, context), context)
        if not fight.turns:
            return after
        counted = after_turn_of(after, fight.turn.fighter, self.game.harmed, context)
        return after if counted is after else self.game.settle(counted, context)

    def next_round(self, fight: BareFight, context: BareContext) -> BareFight:
        context.log(Message("fight.log.round", round=fight.round + 1))
        begun = replace(fight, round=fight.round + 1, phase="declare")
        counted = as_round_begins(begun, self.game.harmed, context)
        # Damage from effects may decide the fight, and then nobody rolls initiative.
        is_decided = counted is not begun and counted.with_turns(()).winner and not fight.winner
        begun = self.game.begin_round(counted, context)
        return begun.with_turns(()) if is_decided and fight.round else begun

    def foes_shortcut(self, fight: BareFight) -> Action | None:
        return self._routine(fight) and action(Message("fight.play_foes"), self.play_foes)

    def play_foes(self, fight: BareFight, context: BareContext) -> BareFight:
        """The roll in the box serves the first step. It stops at a turn that has its own typed."""
        while step := self._routine(fight):
            fight = self.after(fight, step, context)
            if fight.turns and fight.occasion(fight.turn) in context.typed_ahead:
                break
        return fight

    def _routine(self, fight: BareFight) -> Action | None:
        """A foe's next action, if it leaves the GM nothing to decide."""
        if not fight.turns or fight.actor.side != "foe":
            return None
        step = self.default_action(fight)
        return step if self.game.is_routine(fight, step, self.rules) else None


def rolls_damage_too(attacker: Fighter, attack: Entry, context: BareContext) -> bool:
    """Whether a hit goes straight on to its damage, as all do in a forecast. Ask it first."""
    return not context.is_logged or (attacker.side == "foe" and not context.is_typed(attack))


class RoundInputs(Inputs):
    round = Integer(1, 9999, required=True)


def move_turn(fight: BareFight, context: BareContext, source: int, to: int) -> BareFight:
    """A turn that is moved is no longer simultaneous with any other."""
    turns = list(fight.turns)
    turn = replace(turns.pop(source), moment=fight.unused_moment())
    turns.insert(to, turn)
    context.log(Message("fight.log.moved", name=fight.fighter(turn.fighter).name, place=to + 1))
    return fight.with_turns(turns)


def skip(fight: Fight[FighterT, TurnT], context: BareContext, place: int) -> Fight[FighterT, TurnT]:
    context.log(Message("fight.log.skipped", name=fight.fighter(fight.turns[place].fighter).name))
    return fight.without_turn(place)


def end_round(fight: BareFight, context: BareContext) -> BareFight:
    context.log(Message("fight.log.round_ended", round=fight.round))
    return fight.with_turns(())


def renumber(fight: BareFight, context: BareContext) -> BareFight:
    number = context.form(RoundInputs).round
    context.log(Message("fight.log.round", round=number))
    return replace(fight, round=number)
