"""Counters, such as arrows or mana: what a weapon or a spell takes off them, and the GM's steps."""

from typing import Unpack

from rules.errors import InputError
from rules.fields import Inputs, Integer, OptionalInteger, Text
from rules.fields.base import Looks
from rules.screen.actions import Action, Figure, Picks, action
from rules.screen.context import BareContext
from rules.table.fight import BareFight, Fight, TurnT
from rules.table.person import Counter, Fighter, FighterT, Usable
from rules.wording import Argument, Message

SPENDING_FORM = "spending"
# In the log, it stands with the attack or the spell that was paid for.
PAID = "fight.counter.paid"

_MOST_SPENT = 1_000_000


def _say(key: str, /, **arguments: Argument) -> Message:
    return Message(f"fight.counter.{key}", **arguments)


class SpendingInputs(Inputs):
    amount = Integer(1, _MOST_SPENT, required=True, label=_say("field.spent"))


def counter_field(of: str, **looks: Unpack[Looks]) -> Text:
    """`of` is "weapon" or "spell"."""
    worded: Looks = {"label": _say(f"field.{of}"), "help": _say(f"help.{of}")}
    return Text(**worded | looks)


def cost_field(of: str, **looks: Unpack[Looks]) -> OptionalInteger:
    worded: Looks = {"label": _say(f"field.{of}_cost"), "help": _say("help.cost")}
    return OptionalInteger(0, _MOST_SPENT, **worded | looks)


def price(fighter: Fighter, used: Usable) -> tuple[Counter, int] | None:
    """What one use takes, unless it is free."""
    if not used.counter or used.cost == 0:
        return None
    counter = fighter.sheet.counter_named(used.counter)
    return (counter, used.cost or 1) if counter else None


def shortage(fighter: Fighter, used: Usable) -> Message | None:
    """Why they cannot pay for one more use."""
    if (due := price(fighter, used)) is None:
        return None
    counter, cost = due
    if (left := fighter.left_of(counter)) >= cost:
        return None
    return _say("short" if left else "empty", counter=counter.name, value=left, cost=cost)


def pay(
    fight: Fight[FighterT, TurnT], context: BareContext, fighter: FighterT, used: Usable
) -> Fight[FighterT, TurnT]:
    """For one use, on any screen. Refuses a use that they cannot pay for."""
    if (due := price(fighter, used)) is None:
        return fight
    if reason := shortage(fighter, used):
        raise InputError("play", reason)
    counter, cost = due
    left = fighter.left_of(counter) - cost
    context.log(Message(PAID, counter=counter.name, by=-cost, value=left))
    return fight.with_fighters(fighter.with_left(counter, left))


def step_counter(
    fight: BareFight, context: BareContext, fighter: Fighter, place: int, by: int
) -> BareFight:
    """It stops at 0, and at its full amount."""
    counter = fighter.sheet.counters[place]
    before = fighter.left_of(counter)
    left = max(before + by, 0)
    if counter.most is not None:
        left = min(left, max(counter.most, before))
    if left == before:
        return fight
    context.log(_say("log", name=fighter.name, counter=counter.name, by=left - before, value=left))
    return fight.with_fighters(fighter.with_left(counter, left))


def spend(fight: BareFight, context: BareContext, fighter: Fighter, place: int) -> BareFight:
    amount = context.form(SpendingInputs).amount
    counter = fighter.sheet.counters[place]
    if amount > (left := fighter.left_of(counter)):
        raise InputError("amount", _say("too_few", counter=counter.name, value=left))
    return step_counter(fight, context, fighter, place, -amount)


def gain(fight: BareFight, context: BareContext, fighter: Fighter, place: int) -> BareFight:
    return step_counter(fight, context, fighter, place, context.form(SpendingInputs).amount)


def figures(fighter: Fighter) -> list[Figure]:
    return [Figure(each.name, standing(fighter, each)) for each in fighter.sheet.counters]


def in_panel(fighter: Fighter) -> list[Picks]:
    return [
        Picks(
            _say("named", counter=each.name, value=standing(fighter, each)),
            [_step(fighter, place, -1), _step(fighter, place, 1), _spending(fighter, place)],
        )
        for place, each in enumerate(fighter.sheet.counters)
    ]


def in_prompt(actor: Fighter) -> Picks:
    """What the actor may use up on their turn."""
    actions = [
        offered
        for place in range(len(actor.sheet.counters))
        for offered in (_step(actor, place, -1), _spending(actor, place))
    ]
    return Picks(Message("fight.group.counters"), actions, folded=True)


def _step(fighter: Fighter, place: int, by: int) -> Action:
    label = _say("step", counter=fighter.sheet.counters[place].name, by=by)
    return action(label, step_counter, fighter, place, by).stepper()


def _spending(fighter: Fighter, place: int) -> Action:
    label = _say("spend", counter=fighter.sheet.counters[place].name)
    return action(label, spend, fighter, place).asking(SPENDING_FORM, {"amount": ""})


def standing(fighter: Fighter, counter: Counter) -> str:
    left = fighter.left_of(counter)
    return str(left) if counter.most is None else f"{left}/{counter.most}"
