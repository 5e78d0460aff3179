"""What a game shows and offers on the play page. `view` draws it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.fields import Inputs
from rules.result import Line, Result, Sum
from rules.screen.actions import Action, Figure, Picks, Row
from rules.screen.boxes import Entry
from rules.wording import Phrase


class Total(NamedTuple):
    """A figure of a weapon. `explain` is called only when it is tapped."""

    label: Phrase
    value: int | Phrase
    explain: Callable[[], Result]


def summed(label: Phrase, added: Sum, rulings: Sequence[str] = ()) -> Total:
    return Total(label, added.total, lambda: Result({}, sums=[added], rulings=rulings))


class Arm(NamedTuple):
    """A weapon: the chip that takes it in hand, and the totals that it then gives."""

    wield: Action
    totals: Sequence[Total]


class RollKey(NamedTuple):
    """A button with a box for real dice. `is_next` marks the one that is most likely wanted."""

    action: Action
    entry: Entry
    detail: Phrase
    is_next: bool = False


class WoundKey(NamedTuple):
    """A button that takes the number typed by the wounds. Its event reads it with `amount_in`."""

    action: Action
    heals: bool = False


class Setting(NamedTuple):
    """A box for the scene's value of this name. A number has steppers.

    With an `event` of the fight, the number is kept elsewhere, and `value` is what it is now. The
    event takes the fighter's id, the name and the new value, which the scene's field has checked.
    """

    name: str
    event: Callable[..., object] | None = None
    value: float | None = None


class Group(NamedTuple):
    """Controls under one heading. `says` is what follows from them."""

    name: str
    label: Phrase
    controls: Sequence[Picks | Setting]
    folded: bool = False
    says: Sequence[Line] = ()


class Page(NamedTuple):
    """`figures` and `harm` stand by the wounds. What is set in `groups` is named by the keys."""

    row: Row
    wound_keys: Sequence[WoundKey]
    harm: Group
    arms: Sequence[Arm]
    groups: Sequence[Group]
    roll_keys: Sequence[RollKey]
    figures: Sequence[Figure] = ()


class PlayPage(NamedTuple):
    """`page` takes the game's `Play` and its rules."""

    scene_type: type[Inputs]
    page: Callable[..., Page]
