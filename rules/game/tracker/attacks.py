"""A game's attacks at the table: the roll that one waits for, its odds, and what it does."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple, TypeVar

from rules.dice.notation import Dice
from rules.dice.roller import MissingRoll, Roller
from rules.errors import BadValueError, InputError
from rules.fields import Inputs
from rules.game.tracker.points import Points
from rules.game.tracker.rounds import without_the_fallen
from rules.game.tracker.sheets import Sheets
from rules.game.tracker.state import Fight, Fighter, say
from rules.game_rules import GameRules
from rules.house import watchdog
from rules.house.answers import as_result, odds_result
from rules.house.attacks import Attack, Blow, declared_in, labels_of
from rules.house.figures import Person
from rules.result import Line, Result
from rules.screen.actions import Action, action
from rules.screen.boxes import Entry
from rules.screen.context import BareContext
from rules.screen.forms import Values
from rules.screen.reusing import reused
from rules.table.counters import pay, shortage
from rules.table.filling import Figures, Slot, Slots, under
from rules.table.person import Usable
from rules.wording import Message, Phrase

T = TypeVar("T")


class TableDice(Roller):
    """The rolls `made` on earlier taps, and then this tap's.

    After a real roll, the next is asked for. An empty box leaves all the rest to the phone.
    """

    def __init__(self, made: Sequence[str], context: BareContext | None = None) -> None:
        super().__init__()
        self._made, self._context = made, context
        self._rolls: list[tuple[Dice, Phrase, int]] = []

    @property
    def made(self) -> tuple[str, ...]:
        return tuple(f"{dice.written()}={total}" for dice, _, total in self._rolls)

    @property
    def totals(self) -> list[int]:
        return [total for _, _, total in self._rolls]

    def told(self) -> list[Message]:
        return [
            say("rolled_for" if label else "rolled", label=label, dice=dice.phrase(), total=total)
            for dice, label, total in self._rolls
        ]

    def _total(self, dice: Dice, label: Phrase) -> int:
        index, context = len(self._rolls), self._context
        earlier = self._made[index] if index < len(self._made) else ""
        written, _, shown = earlier.rpartition("=")
        # If figures were edited meanwhile, an earlier roll may have been of other dice.
        if written == dice.written():
            total = int(shown)
        elif context:
            entry = _entry(index, dice, label)
            self._made = ()
            if context.is_typed(entry):
                self._context = None
            total = context.roll(entry) + dice.bonus
        else:
            raise MissingRoll(index, dice, label)
        self._rolls.append((dice, label, total))
        return total


class Outlook(NamedTuple):
    """The roll that a blow waits for, and its odds from there."""

    entry: Entry | None
    lines: list[Line]


def losses(blow: Blow, dice: Roller) -> dict[str, int]:
    """Raises `MissingRoll`, or `InputError` if the site's code fails."""
    watchdog.renew()  # A forecast deals thousands of blows in one answer.
    return _guarded(blow.losses, dice)


def outlook_of(blow: Blow, made: Sequence[str]) -> Outlook:
    """A tap asks first for the one that is on the screen already."""
    return reused("outlook", (blow, made), lambda: _outlook(blow, made))


def _outlook(blow: Blow, made: Sequence[str]) -> Outlook:
    outputs = partial(_guarded, blow.outputs)
    dice, labels = TableDice(made), labels_of(blow.figures)
    try:
        result, entry = as_result(outputs(dice), labels), None
    except MissingRoll as roll:
        result = odds_result(outputs, dice.totals, labels) or Result()
        entry = _entry(roll.index, roll.dice, roll.label)
    except InputError as error:
        return Outlook(None, [Line(error.faults[0].message, tone="bad")])
    # A sure hit, and points that it cannot cost, go without saying.
    telling = [
        Line(line.text)
        for line in (*result.headline, *result.facts)
        if result.outputs[line.output or ""] != (1 if line.output == "hit_chance" else 0)
    ]
    return Outlook(entry, telling)


class Attacks:
    def __init__(self, modules: Sequence[str], sheets: Sheets, points: Points) -> None:
        declared = [each for module in modules for each in declared_in(module)]
        self.named = {each.name: each for each in declared if isinstance(each, Attack)}
        self._sheets, self._points = sheets, points

    def chosen_by(self, fighter: Fighter) -> Attack:
        return self.named.get(fighter.condition.attack) or next(iter(self.named.values()))

    def lacking(self, fighter: Fighter) -> Message | None:
        return shortage(fighter, use_of(self.chosen_by(fighter)))

    def fallback(self, fight: Fight, context: BareContext) -> Action | None:
        """In a forecast, one who has run out takes the first attack that they can pay for."""
        actor = fight.actor
        if not (actor.sheet.counters and self.lacking(actor)):
            return None
        names = (name for name, each in self.named.items() if not shortage(actor, use_of(each)))
        return next((action("", choose_attack, actor, name) for name in names), None)

    def chips(self, fighter: Fighter) -> list[Action]:
        return [
            action(each.title, choose_attack, fighter, name).on(each is self.chosen_by(fighter))
            for name, each in self.named.items()
        ]

    def blow(self, attacker: Fighter, target: Person, rules: GameRules) -> Blow:
        attack, sheets = self.chosen_by(attacker), self._sheets
        return Blow(attack, sheets.figures, rules, sheets.person(attacker), target)

    def attack(self, fight: Fight, context: BareContext) -> Fight:
        """Goes as far as the rolls allow."""
        actor, target = fight.actor, target_of(fight)
        assert target
        if actor.target != target.id:
            fight = aim_at(fight, context, target)
        blow = self.blow(actor, self._sheets.person(target), context.rules)
        dice = TableDice(fight.turn.rolls, context)
        told = {"name": actor.name, "target": target.name}
        try:
            lost = losses(blow, dice)
        except MissingRoll:
            context.log(say("log.rolling", **told, rolls=dice.told()[-1:]))
            return fight.with_turn(rolls=dice.made)
        if context.is_logged:
            outcome = "hit" if any(lost.values()) else "harmless" if lost else "miss"
            text = say(f"log.{outcome}", **told, rolls=dice.told() or blow.attack.title)
            context.log(text, actor.tone("good") if lost else "neutral")
        fight = pay(fight, context, fight.actor, use_of(blow.attack))
        # While it is still the attacker's turn, so that a target of the same moment keeps theirs.
        hurt = self._points.lost(target, lost, context)
        return without_the_fallen(fight.with_fighters(hurt)).after_turn()

    def slots(self) -> Slots:
        """Each attack is a calculator too, which characters can fill."""
        points = tuple(f"target.{self._sheets.figures.ids[kind]}" for kind in self._points.kinds)
        both = [
            Slot("attacker", partial(self._filling, "attacker")),
            Slot("defender", partial(self._filling, "target"), points=points, wound=self._wound),
        ]
        return {name.partition(".")[2]: both for name in self.named}

    def _filling(self, group: str, fighter: Fighter, rules: GameRules) -> Figures:
        return under(group, vars(self._sheets.person(fighter)))

    def _wound(
        self, fight: Fight, context: BareContext, target: Fighter, _: Inputs, outputs: Values
    ) -> Fight:
        ids = self._sheets.figures.ids
        lost = {kind: outputs.get(f"{ids[kind]}_lost", 0) for kind in self._points.kinds}
        return fight.with_fighters(self._points.lost(target, lost, context))


@cache
def use_of(attack: Attack) -> Usable:
    """It is free for a fighter who has no counter of that name."""
    return Usable(counter=attack.counter, cost=attack.cost)


def target_of(fight: Fight) -> Fighter | None:
    """An attack that has begun never passes to another."""
    actor = fight.actor
    picked = fight.find(actor.target)
    if fight.turn.is_begun or (picked and picked.side != actor.side and not picked.is_down):
        return picked
    return fight.default_target()


def aim_at(fight: Fight, context: BareContext, target: Fighter) -> Fight:
    return fight.with_fighters(fight.actor.with_round(target=target.id))


def choose_attack(fight: Fight, context: BareContext, fighter: Fighter, name: str) -> Fight:
    return fight.with_fighters(fighter.with_condition(attack=name))


def _entry(index: int, dice: Dice, label: Phrase) -> Entry:
    asked = label or Message("core.house.roll_now", dice=dice.phrase())
    return Entry(f"roll_{index}", asked, dice)


def _guarded(run: Callable[[Roller], T], dice: Roller) -> T:
    """A site's mistake spoils one attack, and the fight goes on."""
    try:
        return run(dice)
    except InputError:
        raise
    except BadValueError as error:
        raise InputError("table", say("error.failed", reason=error.message)) from error
    except (Exception, SystemExit) as error:
        reason = f"{type(error).__name__}: {error}"
        raise InputError("table", say("error.failed", reason=reason)) from error
