"""Turns a tap on any screen into one revision."""

from collections.abc import Iterable, Sequence
from typing import Protocol, Self, TypeVar

from rules.dice.rolling import Generator
from rules.errors import InputError
from rules.screen.actions import Action
from rules.screen.boxes import Box, Typed, asked_on, occasion_of
from rules.screen.context import BareContext, Context
from rules.screen.forms import Values
from rules.screen.log import Revision, saved_phrase
from rules.table.history import record_changes, saved_lines
from rules.table.table import Table
from rules.wording import Message, Phrase


class Screen(Protocol):
    """What can be done next on the GM's screen or a player's."""

    table: Table
    typed: Typed

    def actions(self) -> Iterable[Action]:
        """Only these can happen, so an event need not check its arguments."""

    def boxes_for(self, action: Action) -> Sequence[Box]:
        """The boxes whose real rolls the action may use."""

    def after(self, action: Action, context: BareContext) -> Self: ...

    def lasting(self, action: Action, after: Self) -> set[str]:
        """The keys of the typed texts that the action leaves in place."""

    def signed(self, revision: Revision, action: Action, after: Self) -> Revision | None:
        """With what this screen adds to a revision, or None if it is not worth keeping."""


ScreenT = TypeVar("ScreenT", bound=Screen)


def perform(
    before: ScreenT, action_id: str, inputs: Values, generator: Generator
) -> tuple[ScreenT, Revision | None, dict[str, str]]:
    """Gives the next screen, the step to store, and each box whose text changes."""
    table, typed = before.table, before.typed
    action = next((each for each in before.actions() if each.id == action_id), None)
    if action is None:
        raise InputError("table", Message("fight.error.not_now"))
    boxes = before.boxes_for(action) if typed else []
    if unfinished := asked_on(boxes, typed):
        return before, None, unfinished

    faces = {box.entry.name: box.faces(typed.get(box.key, "")) for box in boxes}
    ahead = {*map(occasion_of, typed.keys() - {box.key for box in boxes})}
    context = Context(table.rules, table.wording, generator, inputs, faces, ahead)
    after = before.after(action, context)

    revision: Revision = {
        "label": saved_phrase(action.label),
        "changes": record_changes(table.records, after.table.records),
        "log": saved_lines(table, context.lines),
    }
    lasting = before.lasting(action, after) if typed else set()
    if used := {key: text for key, text in typed.items() if key not in lasting}:
        revision["typed"] = used
    if mark := _phone_mark(context, boxes, any(each is not None for each in faces.values())):
        revision["by_phone"] = saved_phrase(mark)
    if (kept := before.signed(revision, action, after)) is None:
        return before, None, {}
    return after, kept, dict.fromkeys(used, "")


def _phone_mark(context: BareContext, boxes: Sequence[Box], is_any_real: bool) -> Message | None:
    if not (context.left_to_phone or context.generator.is_used):
        return None
    if not is_any_real:
        return Message("fight.by_phone.all")
    names: list[Phrase] = [
        box.owner for box in boxes if box.owner and box.entry.name in context.left_to_phone
    ]
    if not names:
        return Message("fight.by_phone.rest")
    if context.generator.is_used:
        names.append(Message("fight.by_phone.others"))
    return Message("fight.by_phone.some", names=names)
