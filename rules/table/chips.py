"""Chips, which show whether they are chosen, and lines of them."""

from collections.abc import Callable, Collection, Iterable
from typing import TypeAlias

from rules.screen.actions import Action
from rules.table.person import Fighter
from rules.wording import Message, Phrase

Event: TypeAlias = Callable[..., object]


def chip(label: Phrase, is_on: bool, event: Event, *arguments: object) -> Action:
    return Action(label, event, arguments, is_on)


def row_chips(
    labels: str, rows: Iterable[str], chosen: Collection[str], event: Event, *first: int
) -> list[Action]:
    """One for each row of a table, labelled with the message `<labels>.<row>`."""
    return [chip(Message(f"{labels}.{row}"), row in chosen, event, *first, row) for row in rows]


def fighter_chips(
    fighters: Iterable[Fighter], chosen: int | None, event: Event, *first: int
) -> list[Action]:
    return [chip(each.name, each.id == chosen, event, *first, each.id) for each in fighters]
