"""Lines of chips that differ only in their event's last argument, and groups of lines."""

from collections.abc import Callable, Collection, Iterable
from typing import TypeVar

from rules.screen.actions import Action, Picks
from rules.table.fight import Fight, TurnT
from rules.table.person import Fighter, FighterT
from rules.wording import Message

FightT = TypeVar("FightT")


def row_chips(
    labels: str,
    rows: Iterable[str],
    chosen: Collection[str],
    event: Callable[..., FightT],
    *first: int,
) -> list[Action]:
    """One for each row of a table, labelled with the message `<labels>.<row>`."""
    return [Action(Message(f"{labels}.{row}"), event, (*first, row), row in chosen) for row in rows]


def fighter_chips(
    fighters: Iterable[Fighter], chosen: int | None, event: Callable[..., FightT], *first: int
) -> list[Action]:
    return [Action(each.name, event, (*first, each.id), each.id == chosen) for each in fighters]


def grouped(group: str, *lines: Picks) -> list[Picks]:
    """Lines that stand together in a panel, under the heading `fight.group.<group>`."""
    return [each._replace(group=Message(f"fight.group.{group}")) for each in lines]


def in_panel_order(
    fight: Fight[FighterT, TurnT], this_round: list[Picks], *rest: Picks
) -> list[Picks]:
    """Declarations come first while they are being made, and otherwise last."""
    return [*this_round, *rest] if fight.phase == "declare" else [*rest, *this_round]
