"""A fighter's points: damage, healing, rest, and going down."""

from collections.abc import Mapping

from rules.errors import InputError
from rules.fields import Flag, Inputs, OptionalInteger
from rules.game.tracker.state import Fight, Fighter, say
from rules.house.figures import LARGEST_FIGURE, Figures
from rules.screen.context import BareContext
from rules.table.effects import Effects
from rules.wording import Argument, Message


class Points:
    """A form's fields are numbered after the kinds of points."""

    def __init__(self, figures: Figures) -> None:
        self._figures = figures
        self.kinds = figures.kinds
        amounts = {
            f"amount_{at}": OptionalInteger(0, LARGEST_FIGURE, label=kind)
            for at, kind in enumerate(self.kinds)
        }
        restored = {
            f"restore_{at}": Flag(start=True, label=say("field.restore", kind=kind))
            for at, kind in enumerate(self.kinds)
        }
        self.effects = Effects(points={kind: kind for kind in self.kinds})
        self.amounts_form: type[Inputs] = type("AmountInputs", (Inputs,), amounts)
        self.rest_form: type[Inputs] = type("RestInputs", (Inputs,), restored)

    def hurt(self, fight: Fight, context: BareContext, fighter: Fighter) -> Fight:
        return fight.with_fighters(self.lost(fighter, self._amounts(fighter, context), context))

    def mend(self, fight: Fight, context: BareContext, fighter: Fighter) -> Fight:
        return fight.with_fighters(self.regained(fighter, self._amounts(fighter, context), context))

    def lost(self, fighter: Fighter, amounts: Mapping[str, int], context: BareContext) -> Fighter:
        """Points stop at 0. The log tells what went beyond, which some games carry on."""
        for kind in filter(amounts.get, amounts):
            beyond = amounts[kind] - fighter.left(kind)
            left = max(-beyond, 0)
            fighter = _with_left(fighter, kind, left)
            told: dict[str, Argument] = {"amount": amounts[kind], "kind": kind, "left": left}
            if beyond > 0:
                text = say("log.beyond", name=fighter.name, beyond=beyond, **told)
            else:
                text = say("log.hurt", name=fighter.name, **told)
            context.log(text, fighter.tone("bad"))
        falls = any(amounts.values()) and self._is_spent(fighter) and not fighter.is_down
        return _toggled(fighter, context) if falls else fighter

    def recovered(self, fighter: Fighter, context: BareContext) -> Fighter:
        form, lost = context.form(self.rest_form), fighter.condition.lost
        restored = [kind for at, kind in enumerate(self.kinds) if getattr(form, f"restore_{at}")]
        return self.regained(fighter, {k: lost[k] for k in restored if k in lost}, context)

    def regained(self, before: Fighter, gains: Mapping[str, int], context: BareContext) -> Fighter:
        """One whom the points had put down gets up."""
        fighter = before
        for kind, amount in gains.items():
            left = min(fighter.left(kind) + amount, fighter.sheet.points.get(kind, 0))
            gain = left - fighter.left(kind)
            fighter = _with_left(fighter, kind, left)
            text = say("log.mended", name=fighter.name, amount=gain, kind=kind, left=left)
            context.log(text, fighter.tone("good"))
        gets_up = before.is_down and self._is_spent(before) and not self._is_spent(fighter)
        return _toggled(fighter, context) if gets_up else fighter

    def _amounts(self, fighter: Fighter, context: BareContext) -> dict[str, int]:
        form, amounts = context.form(self.amounts_form), {}
        for at, kind in enumerate(self.kinds):
            if amount := getattr(form, f"amount_{at}"):
                if kind not in fighter.sheet.points:
                    lacking = say("error.no_points", name=fighter.name, kind=kind)
                    raise InputError(f"amount_{at}", lacking)
                amounts[kind] = amount
        if not amounts:
            raise InputError("amount_0", Message("core.error.missing_number"))
        return amounts

    def _is_spent(self, fighter: Fighter) -> bool:
        own = filter(fighter.sheet.points.get, self.kinds)
        return self._figures.is_spent({kind: fighter.left(kind) for kind in own})


def _with_left(fighter: Fighter, kind: str, left: int) -> Fighter:
    lost = {**fighter.condition.lost, kind: fighter.sheet.points.get(kind, 0) - left}
    return fighter.with_condition(lost={each: lost[each] for each in lost if lost[each]})


def toggle_down(fight: Fight, context: BareContext, fighter: Fighter) -> Fight:
    return fight.with_fighters(_toggled(fighter, context))


def _toggled(fighter: Fighter, context: BareContext) -> Fighter:
    if fighter.is_down:
        context.log(say("log.up", name=fighter.name), fighter.tone("good"))
    else:
        context.log(say("log.down", name=fighter.name), fighter.tone("bad"))
    return fighter.with_condition(down=not fighter.is_down)
