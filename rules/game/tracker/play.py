"""The play page of a character. Its scene is the target's points and figures."""

from typing import ClassVar, Self

from rules.dice.roller import MissingRoll
from rules.errors import BadValueError, InputError
from rules.fields import DiceField, Flag, Inputs, Text
from rules.game.tracker.attacks import Outlook, TableDice, losses, outlook_of, use_of
from rules.game.tracker.points import toggle_down
from rules.game.tracker.screen import Screen
from rules.game.tracker.state import Fighter, Turn, say
from rules.game_rules import GameRules
from rules.house.attacks import Blow
from rules.result import Line, Result
from rules.screen.actions import Picks, action
from rules.screen.context import BareContext
from rules.table import counters, playing
from rules.table.person import Hit
from rules.table.playing import Group, Page, RollKey, amount_in, from_fight, log_answer
from rules.wording import Message, signed


class Play(playing.Play[Fighter, Turn, Inputs, GameRules]):
    """`play_of` gives a game its own subclass."""

    screen: ClassVar[Screen]

    def lose(self, context: BareContext, at: int) -> Self:
        points = self.screen.points
        amounts = {points.kinds[at]: amount_in(context)}
        return self.with_fighter(points.lost(self.fighter, amounts, context))

    def regain(self, context: BareContext, at: int) -> Self:
        points = self.screen.points
        amounts = {points.kinds[at]: amount_in(context)}
        return self.with_fighter(points.regained(self.fighter, amounts, context))

    def initiative(self, context: BareContext) -> Self:
        added = self.screen.rounds.sum_for(self.fighter, context)
        dice = self.screen.rounds.dice.without_bonus().phrase()
        caption = say("rolled", dice=dice, total=added.steps[0].value)
        playing.log_initiative(context, caption, added)
        return self.start_over(context)

    def attack(self, context: BareContext) -> Self:
        playing.check_is_up(self.fighter)
        blow, dice = self._blow(), TableDice(self._made(), context)
        if reason := self.screen.attacks.lacking(self.fighter):
            raise InputError("play", reason)
        try:
            lost = losses(blow, dice)
        except MissingRoll as roll:
            key = "core.house.roll_for" if roll.label else "core.house.roll_now"
            asked = Line(Message(key, label=roll.label, dice=roll.dice.phrase()))
            log_answer(context, Message("play.list", parts=dice.told()), Result({}, [asked]))
            return self.with_attack(0, Hit(weapon=blow.attack.name, marks=dice.made))
        verdict = Line(say("harmless" if lost else "miss"))
        if taken := [Message("play.points.by", by=-n, label=k) for k, n in lost.items() if n]:
            verdict = Line(say("taken", points=taken), tone="good")
        log_answer(context, Message("play.list", parts=dice.told()), Result({}, [verdict]))
        return self.after(counters.pay, context, use_of(blow.attack)).start_over(context)

    def start_over(self, context: BareContext) -> Self:
        return self.with_attack(0, None)

    def new_page(self) -> Page:
        screen, fighter, rounds = self.screen, self.fighter, self.screen.rounds
        own = [each for each in enumerate(screen.points.kinds) if each[1] in fighter.sheet.points]
        wound_keys = [
            *(action(say("do.lose", kind=kind), Play.lose, at).destructive() for at, kind in own),
            *(action(say("do.regain", kind=kind), Play.regain, at) for at, kind in own),
        ]
        down = action(say("down"), toggle_down, fighter).on(fighter.is_down)
        state = [*from_fight([down, *screen.points.effects.endings(fighter)]), playing.RECOVER]
        harm = Group("harm", Message("fight.group.state"), [Picks("", state)], folded=True)
        groups, keys = [], []
        if rounds.dice.pools:
            roll = action(Message("play.do.initiative"), Play.initiative)
            bonus = rounds.dice.bonus + (0 if rounds.by_side else fighter.sheet.modifier)
            keys.append(RollKey(roll, rounds.entry(fighter), signed(bonus)))
        if screen.attacks.named:
            entry, odds = self._outlook()
            groups = [self._attacks(), self._target(odds)]
            if entry:
                strike = action(screen.attacks.chosen_by(fighter).title, Play.attack)
                keys.append(RollKey(strike, entry, entry.label, is_next=True))
        return Page(screen.sheets.shown(fighter.sheet), wound_keys, harm, (), groups, keys)

    def _attacks(self) -> Group:
        chips = from_fight(self.screen.attacks.chips(self.fighter))
        actions = chips if len(chips) > 1 else []
        if self._made():
            actions = [action(say("do.start_over"), Play.start_over)]
        reason = self.screen.attacks.lacking(self.fighter)
        return Group("attack", "", [Picks("", actions)], says=[Line(reason)] if reason else [])

    def _target(self, odds: list[Line]) -> Group:
        flags = [name for name, field in self.scene.fields.items() if isinstance(field, Flag)]
        boxes = [self.setting(name) for name in self.scene.fields if name not in flags]
        chips = Picks("", [*map(self.flag, flags)])
        return Group("target", Message("core.house.target"), [*boxes, chips], says=odds)

    def _made(self) -> tuple[str, ...]:
        """The real rolls of an attack that has begun."""
        name = self.screen.attacks.chosen_by(self.fighter).name
        return next((hit.marks for hit in self.hits if hit.weapon == name), ())

    def _blow(self) -> Blow:
        """Raises `BadValueError` for the target's dice, and then no attack is offered."""
        target = self.screen.sheets.figures.entered(self.scene)
        return self.screen.attacks.blow(self.fighter, target, self.rules)

    def _outlook(self) -> Outlook:
        try:
            return outlook_of(self._blow(), self._made())
        except BadValueError as error:
            return Outlook(None, [Line(error.message)])


def play_of(screen: Screen) -> type[Play]:
    boxes = dict(screen.sheets.figures.form().fields)
    for name, box in boxes.items():
        if isinstance(box, DiceField | Text):  # A scene keeps dice as text.
            boxes[name] = Text(label=box.label or "", help=str(box.start))
    scene_type = type("Scene", (Inputs,), boxes)
    return type("Play", (Play,), {"screen": screen, "scene_type": scene_type})
