"""A fight left to run its course: what the big button does next, with no prompt built for it."""

from rules.game_rules import GameRules
from rules.records.copying import replace
from rules.screen.actions import Action, action
from rules.screen.boxes import Entry
from rules.screen.context import BareContext
from rules.table.effects import after_turn_of, as_round_begins
from rules.table.ending import winner
from rules.table.fight import BareFight
from rules.table.game import BareGame
from rules.table.person import Fighter
from rules.wording import Message


def rolls_damage_too(attacker: Fighter, attack: Entry, context: BareContext) -> bool:
    """Whether a hit goes straight on to its damage. Ask before the attack is rolled."""
    return attacker.side == "foe" and not context.is_typed(attack)


class Course:
    def __init__(self, game: BareGame, rules: GameRules) -> None:
        self._game = game
        self._rules = rules

    def default_action(self, fight: BareFight) -> Action:
        """It opens no form. While a fight is set up, it starts round 1."""
        if fight.phase == "setup":
            return action(Message("fight.do.start"), self.next_round)
        if fight.phase == "act" and not fight.turns:
            return action(Message("fight.do.next_round"), self.next_round)
        return self._game.default_action(fight, self._rules)

    def after(self, fight: BareFight, taken: Action, context: BareContext) -> BareFight:
        """The action's event, and all that follows from it."""
        game = self._game
        after = game.settle(taken.after(fight, context), context)
        if not fight.turns:
            return after
        counted = after_turn_of(after, fight.turn.fighter, game.harmed, context)
        return after if counted is after else game.settle(counted, context)

    def next_round(self, fight: BareFight, context: BareContext) -> BareFight:
        context.log(Message("fight.log.round", round=fight.round + 1))
        begun = replace(fight, round=fight.round + 1, phase="declare")
        counted = as_round_begins(begun, self._game.harmed, context)
        # Damage from effects may decide the fight, and then nobody rolls initiative.
        is_decided = counted is not begun and winner(counted.with_turns(())) and not winner(fight)
        begun = self._game.begin_round(counted, context)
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
        return step if self._game.is_routine(fight, step, self._rules) else None
