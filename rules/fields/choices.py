"""Fields that pick from a list."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, TypeAlias, TypeVar, Unpack

from rules.errors import BadValueError, quote
from rules.fields.base import Field, GameData, Looks
from rules.game_rules import GameRules
from rules.keyboard import plain
from rules.wording import Message, Phrase, signed

T = TypeVar("T")

# The ids themselves, or a function that finds them in a game's rules: `lambda rules: rules.fog`.
Source: TypeAlias = Iterable[str] | Callable[[GameData], Iterable[str]]
Labels: TypeAlias = str | Mapping[str, Phrase] | Callable[[str, GameData], Phrase]

_YES = ("true", "yes", "igen", "on", "1")
_NO = ("false", "no", "nem", "off", "0")


class Option(NamedTuple):
    value: str
    label: Phrase
    hint: Phrase | None = None
    group: Phrase | None = None


class Flag(Field[bool]):
    control = "flag"
    default = False

    def parse(self, raw: object, rules: GameRules | None) -> bool:
        word = plain(quote(raw))
        if word not in _YES + _NO:
            raise BadValueError(Message("core.error.not_a_flag", value=quote(raw)))
        return word in _YES


class Listed(Field[T]):
    """An option's label is the catalogue entry `<labels>.<id>`, or else the id itself.
    Where there is no catalogue, `labels` may hold the labels themselves, by id.
    It may also be a function of an id and the rules.

    Where the source is a table, `hint` picks the modifier to show beside a row's label.
    """

    def __init__(
        self,
        source: Source,
        *,
        labels: Labels | None = None,
        hint: Callable[[GameData], int | None] | None = None,
        **looks: Unpack[Looks],
    ) -> None:
        super().__init__(**looks)
        self._source = source if callable(source) else tuple(map(str, source))
        self._labels = labels
        self._hint = hint

    def options(self, rules: GameRules | None) -> list[Option]:
        rows = self._rows(rules)
        return [
            Option(value, self._label(value, rules), self._row_hint(rows, value)) for value in rows
        ]

    def _rows(self, rules: GameRules | None) -> Iterable[str]:
        return self._source(rules) if callable(self._source) else self._source

    def _label(self, value: str, rules: GameRules | None) -> Phrase:
        if callable(self._labels):
            return self._labels(value, rules)
        if isinstance(self._labels, Mapping):
            return self._labels.get(value, value)
        return Message(f"{self._labels}.{value}") if self._labels else value

    def _row_hint(self, rows: Iterable[str], value: str) -> Phrase | None:
        modifier = self._hint(rows[value]) if self._hint and isinstance(rows, Mapping) else None
        return signed(modifier) if modifier else None

    def _pick(self, raw: object, rules: GameRules | None) -> str:
        values = list(self._rows(rules))
        if isinstance(raw, str | int):
            if raw in values:
                return str(raw)
            typed = plain(str(raw))
            for value in values:
                if plain(value) == typed:
                    return value
        raise BadValueError(Message("core.error.unknown_option", value=quote(raw), known=values))


class Choice(Listed[str]):
    """One of a list. Left out, it is `default`, or the first listed."""

    control = "choice"

    def __init__(
        self,
        source: Source,
        *,
        labels: Labels | None = None,
        hint: Callable[[GameData], int | None] | None = None,
        default: str | None = None,
        **looks: Unpack[Looks],
    ) -> None:
        super().__init__(source, labels=labels, hint=hint, **looks)
        self.default = default or ""

    def left_out(self, rules: GameRules | None) -> str:
        return self.default or next(iter(self._rows(rules)))

    def parse(self, raw: object, rules: GameRules | None) -> str:
        return self._pick(raw, rules)


class Choices(Listed[tuple[str, ...]]):
    """Any of a list, each at most once, in the list's order."""

    control = "choices"
    default = ()

    def parse(self, raw: object, rules: GameRules | None) -> tuple[str, ...]:
        items = raw if isinstance(raw, list | tuple) else [raw]
        picked = {self._pick(item, rules) for item in items}
        return tuple(value for value in self._rows(rules) if value in picked)


class Preset(Listed[str | None]):
    """A picker that fills the fields beside it, which stay editable.
    In a form, another pick, or none, first takes back what the last one filled.

    `source` gives each preset's values: `lambda rules: {"dagger": {"dice": "1k10"}, ...}`.
    `groups` gives the heading that an id stands under. A picker with them can also be searched.
    """

    control = "preset"
    default = None

    def __init__(
        self,
        source: Callable[[GameData], Mapping[str, Mapping[str, object]]],
        *,
        labels: Labels | None = None,
        groups: Callable[[str, GameData], Phrase] | None = None,
        **looks: Unpack[Looks],
    ) -> None:
        super().__init__(source, labels=labels, **looks)
        self.presets = source
        self._groups = groups

    def options(self, rules: GameRules | None) -> list[Option]:
        options, groups = super().options(rules), self._groups
        return [o._replace(group=groups(o.value, rules)) for o in options] if groups else options

    def parse(self, raw: object, rules: GameRules | None) -> str:
        return self._pick(raw, rules)

    def fills(self, raw: object, rules: GameRules | None) -> Mapping[str, object]:
        try:
            picked = self.read(raw, rules)
        except BadValueError:
            return {}  # Reported when the field itself is read.
        return {} if picked is None else self.presets(rules)[picked]
