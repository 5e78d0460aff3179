"""The play page of a character. Its scene is the target's points and figures."""

from typing import TypeAlias

from rules.dice.roller import MissingRoll
from rules.errors import BadValueError, InputError
from rules.fields import Field, Flag, Inputs, Integer, Text
from rules.game.tracker.attacks import Blow, Outlook, TableDice, use_of
from rules.game.tracker.points import toggle_down
from rules.game.tracker.screen import Screen
from rules.game.tracker.state import Fighter, Turn, say
from rules.game_rules import GameRules
from rules.result import Line, Result
from rules.screen.actions import Picks, action
from rules.screen.context import BareContext
from rules.screen.play_page import Group, Page, PlayPage, RollKey, Setting, WoundKey
from rules.table.counters import pay
from rules.table.effects import heal
from rules.table.person import Hit
from rules.table.play import state
from rules.table.play.events import amount_in, check_is_up, flag, from_fight, log_answer
from rules.wording import Message, signed

Play: TypeAlias = state.Play[Fighter, Turn, Inputs]


class Player:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._points, self._attacks, self._rounds = screen.points, screen.attacks, screen.rounds
        self._figures = figures = screen.sheets.figures
        boxes = {figures.ids[name]: self._box(name) for name in (*figures.kinds, *figures.defaults)}
        self.play_page = PlayPage(type("Scene", (Inputs,), boxes), self.page)

    def page(self, play: Play, rules: GameRules) -> Page:
        fighter = play.fighter
        row = self._screen.row(play.fight, rules, fighter)
        wound_keys = [
            WoundKey(
                action(say(f"do.{event.__name__}", kind=kind), event, at), event == self.regain
            )
            for event in (self.lose, self.regain)
            for at, kind in enumerate(self._points.kinds)
            if kind in fighter.sheet.points
        ]
        conditions = [
            action(say("down"), toggle_down, fighter.id).on(fighter.is_down),
            *self._points.effects.endings(fighter),
            action(Message("fight.do.heal"), heal, fighter.id),
        ]
        harm = [Picks("", [*map(from_fight, conditions)])]
        groups, keys = [], []
        if self._rounds.dice.pools:
            roll = action(Message("play.do.initiative"), self.initiative)
            bonus = self._rounds.dice.bonus + (
                0 if self._rounds.by_side else fighter.sheet.modifier
            )
            keys.append(RollKey(roll, self._rounds.entry(fighter), signed(bonus)))
        if self._attacks.named:
            outlook = self._outlook(play, rules)
            groups = [self._attack_group(play), self._target_group(play.scene, outlook)]
            if entry := outlook.entry:
                strike = action(self._attacks.chosen_by(fighter).title, self.attack)
                keys.append(RollKey(strike, entry, entry.label, is_next=True))
        return Page(
            row,
            wound_keys,
            Group("harm", Message("fight.group.state"), harm, folded=True),
            (),
            groups,
            keys,
            [*self._screen.sheets.shown(fighter.sheet)],
        )

    def lose(self, play: Play, context: BareContext, at: int) -> Play:
        return play.after(self._points.take, context, {self._points.kinds[at]: amount_in(context)})

    def regain(self, play: Play, context: BareContext, at: int) -> Play:
        return play.after(self._points.give, context, {self._points.kinds[at]: amount_in(context)})

    def initiative(self, play: Play, context: BareContext) -> Play:
        added = self._rounds.sum_for(play.fighter, context)
        answer = Result({}, [Line(Message("play.initiative", total=added.total))], sums=[added])
        dice = self._rounds.dice.without_bonus().phrase()
        log_answer(context, say("rolled", dice=dice, total=added.steps[0].value), answer)
        return play.with_attack(0, None)

    def attack(self, play: Play, context: BareContext) -> Play:
        check_is_up(play.fighter)
        blow, dice = self._blow(play, context.rules), TableDice(self._made(play), context)
        if reason := self._attacks.lacking(play.fighter):
            raise InputError("play", reason)
        waiting = None
        try:
            lost = blow.losses(dice)
        except MissingRoll as roll:
            waiting = Hit(weapon=blow.attack.name, marks=dice.made)
            key = "core.house.roll_for" if roll.label else "core.house.roll_now"
            lines = [Line(Message(key, label=roll.label, dice=roll.dice.phrase()))]
        else:
            taken = [Message("play.points.by", by=-n, label=k) for k, n in lost.items() if n]
            verdict = say("harmless" if lost else "miss")
            lines = [Line(say("taken", points=taken), tone="good") if taken else Line(verdict)]
        log_answer(context, Message("play.list", parts=dice.told()), Result({}, lines))
        if waiting is None:
            play = play.after(pay, context, use_of(blow.attack))
        return play.with_attack(0, waiting)

    def start_over(self, play: Play, context: BareContext) -> Play:
        return play.with_attack(0, None)

    def _box(self, name: str) -> Field[object]:
        """A scene keeps dice as text."""
        field = self._figures.field(name)
        return (
            field if isinstance(field, Integer | Flag) else Text(label=name, help=str(field.start))
        )

    def _made(self, play: Play) -> tuple[str, ...]:
        """The real rolls of an attack that has begun."""
        name = self._attacks.chosen_by(play.fighter).name
        return next((hit.marks for hit in play.hits if hit.weapon == name), ())

    def _blow(self, play: Play, rules: GameRules) -> Blow:
        try:
            return self._attacks.blow(play.fighter, self._figures.entered(play.scene), rules)
        except BadValueError as error:
            raise InputError("play", error.message) from error

    def _outlook(self, play: Play, rules: GameRules) -> Outlook:
        try:
            return self._blow(play, rules).outlook(self._made(play))
        except InputError as error:
            return Outlook(None, [Line(error.faults[0].message)])

    def _attack_group(self, play: Play) -> Group:
        chips = [*map(from_fight, self._attacks.chips(play.fighter))]
        actions = chips if chips[1:] else []
        if self._made(play):
            actions = [action(say("do.start_over"), self.start_over)]
        reason = self._attacks.lacking(play.fighter)
        return Group("attack", "", [Picks("", actions)], says=[Line(reason)] if reason else [])

    def _target_group(self, scene: Inputs, outlook: Outlook) -> Group:
        flags = [name for name, field in scene.fields.items() if isinstance(field, Flag)]
        controls: list[Picks | Setting] = [
            Setting(name) for name in scene.fields if name not in flags
        ]
        controls.append(Picks("", [flag(scene, name) for name in flags]))
        return Group("target", Message("core.house.target"), controls, says=outlook.lines)
