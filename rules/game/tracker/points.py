"""A fighter's points: the forms that take them, and damage and healing."""

from collections.abc import Sequence

from rules.errors import InputError
from rules.fields import Inputs, Integer, OptionalInteger
from rules.game.tracker.state import Fight, Fighter, Sheet, say
from rules.game_rules import GameRules
from rules.records.copying import replace
from rules.screen.context import BareContext
from rules.screen.forms import Values, filled, values_of
from rules.table.editor import FighterInputs
from rules.wording import Argument, Message

_MOST_POINTS = 1_000_000
_LARGEST_MODIFIER = 1000


class _SheetInputs(FighterInputs):
    modifier = Integer(-_LARGEST_MODIFIER, _LARGEST_MODIFIER, label=say("field.modifier"))


class PointKinds:
    """The kinds of points that a site tracks. A form's fields are numbered after them."""

    def __init__(self, kinds: Sequence[str]) -> None:
        self.kinds = tuple(kinds)
        full = {
            f"full_{at}": OptionalInteger(1, _MOST_POINTS, label=say("field.full", kind=kind))
            for at, kind in enumerate(kinds)
        }
        amounts = {
            f"amount_{at}": OptionalInteger(0, _MOST_POINTS, label=kind)
            for at, kind in enumerate(kinds)
        }
        self.sheet_form: type[Inputs] = type("SheetInputs", (_SheetInputs,), full)
        self.amounts_form: type[Inputs] = type("AmountInputs", (Inputs,), amounts)

    def values(self, sheet: Sheet, rules: GameRules) -> Values:
        full = {f"full_{at}": sheet.points.get(kind) for at, kind in enumerate(self.kinds)}
        return values_of(sheet, self.sheet_form) | full

    def edited(self, sheet: Sheet, values: Values, rules: GameRules) -> Sheet:
        """A kind whose box is left empty is one that this fighter does not have."""
        form = self.sheet_form(values, rules)
        typed = {kind: getattr(form, f"full_{at}") for at, kind in enumerate(self.kinds)}
        points = {kind: full for kind, full in {**sheet.points, **typed}.items() if full}
        return replace(filled(sheet, form), points=points)

    def hurt(self, fight: Fight, context: BareContext, fighter_id: int) -> Fight:
        """Points stop at 0. The log tells what went beyond, which some games carry on."""
        fighter = fight.fighter(fighter_id)
        for kind, amount in self._amounts(fighter, context).items():
            beyond = amount - fighter.left(kind)
            fighter = self._with_left(fighter, kind, max(-beyond, 0))
            figures: dict[str, Argument] = {
                "amount": amount,
                "kind": kind,
                "left": fighter.left(kind),
            }
            if beyond > 0:
                text = say("log.beyond", name=fighter.name, beyond=beyond, **figures)
            else:
                text = say("log.hurt", name=fighter.name, **figures)
            context.log(text, fighter.tone("bad"))
        return _with_fighter(fight, context, fighter)

    def mend(self, fight: Fight, context: BareContext, fighter_id: int) -> Fight:
        fighter = fight.fighter(fighter_id)
        for kind, amount in self._amounts(fighter, context).items():
            gain = min(amount, max(fighter.sheet.points[kind] - fighter.left(kind), 0))
            left = fighter.left(kind) + gain
            fighter = self._with_left(fighter, kind, left)
            text = say("log.mended", name=fighter.name, amount=gain, kind=kind, left=left)
            context.log(text, fighter.tone("good"))
        return _with_fighter(fight, context, fighter)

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

    def _with_left(self, fighter: Fighter, kind: str, left: int) -> Fighter:
        """One who has no points left of any kind is down, and gets up with the first they gain."""
        lost = {**fighter.condition.lost, kind: fighter.sheet.points[kind] - left}
        after = fighter.with_condition(lost={each: lost[each] for each in lost if lost[each]})
        is_spent = self._is_spent(after)
        return after if is_spent == self._is_spent(fighter) else after.with_condition(down=is_spent)

    def _is_spent(self, fighter: Fighter) -> bool:
        return not any(map(fighter.left, self.kinds))


def toggle_down(fight: Fight, context: BareContext, fighter_id: int) -> Fight:
    fighter = fight.fighter(fighter_id)
    return _with_fighter(fight, context, fighter.with_condition(down=not fighter.is_down))


def _with_fighter(fight: Fight, context: BareContext, fighter: Fighter) -> Fight:
    if fighter.is_down != fight.fighter(fighter.id).is_down:
        key, tone = (
            ("log.down", fighter.tone("bad"))
            if fighter.is_down
            else ("log.up", fighter.tone("good"))
        )
        context.log(say(key, name=fighter.name), tone)
    return fight.with_fighters(fighter)
