"""The points and figures of a site's own game: as boxes, and as an attack sees them."""

from collections.abc import Mapping, Sequence
from types import SimpleNamespace
from typing import Literal, NoReturn, NotRequired, TypeAlias, TypedDict, Unpack

from rules.dice.notation import Dice, is_dice
from rules.fields import DiceField, Field, Flag, Inputs, Integer, Text
from rules.fields.base import Looks

Figure: TypeAlias = bool | int | str

LARGEST_FIGURE = 1_000_000
# Of each kind, for a fighter whose own figures nobody has given.
USUAL_POINTS = 10


class FightSettings(TypedDict):
    """`[games.GAME.fight]`. `ids` has the name in Python of each kind of points and each figure."""

    initiative: str
    first: Literal["highest", "lowest"]
    points: Sequence[str]
    ids: Mapping[str, str]
    turns: NotRequired[Literal["fighter", "side"]]
    down: NotRequired[Sequence[str]]
    figures: NotRequired[Mapping[str, Figure]]


class Person(SimpleNamespace):
    """An attack's `attacker` or `target`: the points that are left, and the figures."""

    def __getitem__(self, name: str) -> Figure:
        figure: Figure = getattr(self, name)
        return figure

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise TypeError(f"`{name}` cannot be changed; return the points that the target loses")


class Figures:
    """Points and figures go by their declared names, and a form's fields by their `ids`."""

    def __init__(self, settings: FightSettings) -> None:
        self.kinds = tuple(settings["points"])
        self.defaults = settings.get("figures", {})
        self.ids = settings["ids"]
        self._vital = settings.get("down", ())
        self._readers = {name: self.field(name) for name in self.ids}

    def is_spent(self, left: Mapping[str, int]) -> bool:
        """Whether these points put a fighter down. `left` has only the kinds that they have."""
        vital = [left[kind] for kind in self._vital if kind in left]
        return not all(vital) if vital else not any(left.values())

    def field(self, name: str, **more: Unpack[Looks]) -> Field[object]:
        default = self.defaults.get(name, USUAL_POINTS)
        looks: Looks = {"label": name, "start": default, **more}
        if isinstance(default, bool):
            flag = Flag(**looks)
            flag.default = default
            return flag
        if isinstance(default, int):
            lowest = 0 if name in self.kinds else -LARGEST_FIGURE
            return Integer(lowest, LARGEST_FIGURE, default=default, **looks)
        return DiceField(**looks) if is_dice(default) else Text(**looks)

    def read(self, name: str, typed: object) -> Figure:
        """An empty box stands for the default. Raises `BadValueError`."""
        value = self._readers[name].read(typed, None)
        if isinstance(value, Dice):
            return value.written("d")
        is_given = typed is not None and value != ""
        return value if is_given and isinstance(value, Figure) else self.defaults[name]

    def form(self, **looks_of_points: Unpack[Looks]) -> type[Inputs]:
        """Of one person."""
        points = {self.ids[kind]: self.field(kind, **looks_of_points) for kind in self.kinds}
        figures = {self.ids[name]: self.field(name) for name in self.defaults}
        return type("PersonInputs", (Inputs,), points | figures)

    def person(self, values: Mapping[str, Figure]) -> Person:
        return Person(**{self.ids[name]: value for name, value in values.items()})

    def entered(self, form: Inputs) -> Person:
        """The person in a form whose fields go by the ids."""
        typed = {name: getattr(form, self.ids[name]) for name in (*self.kinds, *self.defaults)}
        for name in self.defaults:
            value = typed[name]
            typed[name] = self.read(name, value.written() if isinstance(value, Dice) else value)
        return self.person(typed)
