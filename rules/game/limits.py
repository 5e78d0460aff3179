"""What the cells of a game's tables may hold, beyond what their types say."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Generic, NamedTuple, Never, TypeVar

from rules.dice.notation import Dice, parse_dice
from rules.errors import BadValueError, quote
from rules.game_rules import RulesT
from rules.table.person import MOST_WEAPONS

T = TypeVar("T")

# Each is named as `table.cell`, where * stands for anything. The first pattern that fits counts.
Patterns = Mapping[str, T]
_NONE: Mapping[str, Never] = MappingProxyType({})


class Breach(NamedTuple):
    """Cells that are each valid, but not together. They are named as `table.row.cell`."""

    cells: Sequence[str]
    message: str


class Words(NamedTuple):
    """The ids that a cell may hold. Their labels are the catalogue's `<game>.<labels>.<id>`."""

    labels: str
    ids: tuple[str, ...] = ()  # If there are none, the rows of the tables that `labels` lists.


class Limits(NamedTuple, Generic[RulesT]):
    """closed: tables that take no new row, as the rules know each of theirs by name.
    fixed: cells that cannot be changed, for the same reason.
    numbered: tables whose rows are named by a number.
    views: tables of the pages that show a part of another, with what a row added to them has.
    borrowed: `numbers` that a page shows as rows of a table, with the keys of their labels.
    headings: the catalogue keys of a cell's heading, where it is not `<game>.column.<cell>`.
    readers: these check a text, and give it as the core writes it, or raise `BadValueError`.
    """

    closed: Collection[str] = ()
    fixed: Collection[str] = ()
    numbered: Collection[str] = ()
    views: Mapping[str, tuple[str, Mapping[str, object]]] = _NONE
    borrowed: Mapping[str, Mapping[str, str]] = _NONE
    headings: Patterns[str] = _NONE
    ranges: Patterns[tuple[float, float]] = _NONE
    words: Patterns[Words] = _NONE
    readers: Patterns[Callable[[str], str]] = _NONE
    breaches: Callable[[RulesT], Iterable[Breach]] = lambda rules: ()


def plain_dice(text: str) -> Dice:
    """For rules that re-roll or double dice, and so must know what each one shows."""
    dice = parse_dice(text)
    if not dice.is_plain:
        raise BadValueError(f"It is '{quote(text)}'. Write dice that just add up, such as 2d6+1.")
    return dice


def rising(place: str, row: object, *cells: str) -> Iterable[Breach]:
    """Those of these cells that have a value must not fall from one to the next."""
    values = [value for cell in cells if (value := getattr(row, cell)) is not None]
    if values != sorted(values):
        found = ", ".join(f"{cell} is {getattr(row, cell)}" for cell in cells)
        message = f"Each of these must be at least the one before it, but {found}."
        yield Breach([f"{place}.{cell}" for cell in cells], message)


def foe_attacks(
    name: str, weapons: Sequence[str], attack: object, damage: str | None
) -> Iterable[Breach]:
    """Beside weapons, a lone damage is more likely meant as theirs than as a further attack."""
    cells = [f"foes.{name}.{cell}" for cell in ("attack", "damage", "weapons")]
    if attack and not damage:
        yield Breach(cells, f"'{name}' has an attack of its own, so it also needs damage.")
    elif damage and weapons and not attack:
        message = "A weapon brings its damage from its table. For a further attack such as a bite,"
        yield Breach(cells, f"'{name}' has weapons and damage. {message} name it under attack.")
    elif len(weapons) + bool(damage) > MOST_WEAPONS:
        yield Breach(cells, f"'{name}' may have at most {MOST_WEAPONS} weapons and attacks.")
