"""What a game shows and offers, as words and figures. Other modules draw them."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Concatenate, Literal, NamedTuple, ParamSpec, TypeAlias, TypeVar

from rules.game_rules import RulesT
from rules.pictures import Tone
from rules.result import Result
from rules.screen.boxes import Entry
from rules.screen.context import BareContext, Context
from rules.wording import Message, Phrase

StateT = TypeVar("StateT")
Arguments = ParamSpec("Arguments")
Event: TypeAlias = Callable[..., object]


class Action(NamedTuple):
    """A button, and the event that it sets off. Only an action on the screen can happen."""

    label: Phrase
    event: Event
    arguments: tuple[object, ...] = ()
    is_on: bool | None = None
    form: str | None = None
    values: Mapping[str, object] = MappingProxyType({})
    icon: str | None = None
    is_destructive: bool = False
    is_stepper: bool = False
    takes_table: bool = False

    @property
    def id(self) -> str:
        """The event's name and arguments, such as `aim_at:3`. A fighter is named by their id."""
        arguments = [str(getattr(each, "id", each)) for each in self.arguments]
        return ":".join([self.event.__name__, *arguments])

    def after(self, state: StateT, context: BareContext) -> StateT:
        return self.event(state, context, *self.arguments)  # type: ignore[return-value]

    def on(self, is_on: bool) -> "Action":
        """As a chip that shows whether it is chosen."""
        return self._replace(is_on=is_on)

    def asking(self, form: str, values: Mapping[str, object]) -> "Action":
        """One of the game's forms opens first, filled with these values."""
        return self._replace(form=form, values=values)

    def with_icon(self, icon: str) -> "Action":
        """One of the theme's icons stands before the label."""
        return self._replace(icon=icon)

    def destructive(self) -> "Action":
        return self._replace(is_destructive=True)

    def stepper(self) -> "Action":
        """It is tapped several times in a row, so a double tap counts twice."""
        return self._replace(is_stepper=True)


def action(
    label: Phrase,
    event: Callable[Concatenate[StateT, Context[RulesT], Arguments], StateT],
    /,
    *arguments: Arguments.args,
    **_: Arguments.kwargs,
) -> Action:
    """An event takes a screen's state, the context and any arguments, and gives the next state."""
    return Action(label, event, arguments)


def chip(
    label: Phrase,
    is_on: bool,
    event: Callable[Concatenate[StateT, Context[RulesT], Arguments], StateT],
    /,
    *arguments: Arguments.args,
    **_: Arguments.kwargs,
) -> Action:
    """An action that shows whether it is chosen."""
    return Action(label, event, arguments, is_on)


def row_chips(
    labels: str, rows: Iterable[str], chosen: Collection[str], event: Event, *first: object
) -> list[Action]:
    """One for each row of a table, labelled with the message `<labels>.<row>`."""
    return [Action(Message(f"{labels}.{row}"), event, (*first, row), row in chosen) for row in rows]


class Picks(NamedTuple):
    """A labelled line of actions. Those that are rarely needed are `folded` away.

    In a panel, the lines that name one `group` stand together under that heading.
    """

    label: Phrase
    actions: Sequence[Action]
    folded: bool = False
    group: Phrase = ""


class Prompt(NamedTuple):
    """What the GM must do next. `main` is the big button, and `entry` stands beside it.

    `second` is a shortcut that stands by the big button. It can read the typed roll too.
    """

    title: Phrase
    main: Action
    result: Result = Result({})
    entry: Entry | None = None
    picks: Sequence[Picks] = ()
    second: Action | None = None


class Gauge(NamedTuple):
    """Points that keep a fighter alive, or points that only keep them on their feet."""

    label: Phrase
    value: int
    most: int
    kind: Literal["life", "stamina"] = "life"


class Figure(NamedTuple):
    """A value that the table asks for again and again, such as an armour class."""

    label: Phrase
    value: int | Phrase


class Badge(NamedTuple):
    text: Phrase
    tone: Tone = "neutral"


class Row(NamedTuple):
    """A fighter in the list. `score` is their initiative; `entry` takes their roll for it."""

    summary: Phrase
    gauges: Sequence[Gauge]
    badges: Sequence[Badge] = ()
    score: int | None = None
    entry: Entry | None = None
    figures: Sequence[Figure] = ()
    effects: Sequence[Badge] = ()
