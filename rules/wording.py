"""Messages as data, and the catalogue that puts them into one language."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

MINUS = "−"
# Python would show 6.25 as 6.2, and a float may lie just below the half that it stands for.
_HALF_UP = 1e-9
_PLACEHOLDER = re.compile(r"\{(\w+)(?::([^{}]*))?\}(\.?)")


class Message:
    """A catalogue key, with the values for its placeholders."""

    __slots__ = ("arguments", "key")

    def __init__(self, key: str, /, **arguments: "Argument") -> None:
        self.key = key
        self.arguments = arguments

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Message):
            return NotImplemented
        return (self.key, self.arguments) == (other.key, other.arguments)

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return f"Message({self.key!r}, **{self.arguments!r})"


# A plain string is shown as it is; a mapping holds a text for each language.
Phrase: TypeAlias = Message | str | Mapping[str, str]
# A sequence is shown as a list with commas.
Argument: TypeAlias = "Phrase | int | float | Sequence[Argument]"


def signed(value: int | float) -> Message:
    """A modifier as tables print it: +5, −10, 0."""
    return Message("core.signed", value=value)


def percent(chance: float) -> Message:
    return Message("core.percent", chance=chance)


def readable(name: str) -> str:
    """A name from code, as a label of last resort: `soft_ground` is "Soft ground"."""
    return name[:1].upper() + name[1:].replace("_", " ")


def sentences(texts: Iterable[str]) -> str:
    """Lines that are read out one after another."""
    return " ".join(_stopped(text) for text in texts if text)


def _stopped(text: str) -> str:
    """With a full stop, unless it ends in one already, as an abbreviation may."""
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."


class Catalogue:
    """The wording of one language.

    A placeholder may carry a format: `{n:+}` shows the sign, `{p:%}` shows a chance,
    `{x:.1}` rounds to so many decimals and `{n:02}` pads a roll such as 01 or 00.
    `{x:dice}` writes 2d6 with the language's own letter.
    With an argument named `count`, `key.one` or `key.other` is used where it exists.
    """

    def __init__(self, language: str, entries: Mapping[str, str]) -> None:
        self.language = language
        self._entries = entries
        self.dice_letter = entries.get("core.dice_letter", "d")
        self._decimal_mark = entries.get("core.decimal_mark", ".")

    def __contains__(self, key: str) -> bool:
        return key in self._entries

    def say(self, key: str, /, **arguments: Argument) -> str:
        template = self._template(key, arguments.get("count"))
        if not arguments:
            return template

        def filled(match: re.Match[str]) -> str:
            name, style, full_stop = match.groups("")
            text = self.text(arguments[name], style)
            return _stopped(text) if full_stop else text

        return _PLACEHOLDER.sub(filled, template)

    def text(self, value: Argument, style: str = "") -> str:
        if isinstance(value, str):
            return value.replace("d", self.dice_letter) if style == "dice" else value
        if isinstance(value, Message):
            return self.say(value.key, **value.arguments)
        if isinstance(value, int | float):
            return self._number(value, style)
        if isinstance(value, Mapping):
            return value.get(self.language) or next(iter(value.values()))
        return ", ".join(self.text(item, style) for item in value)

    def _template(self, key: str, count: object) -> str:
        if count is not None:
            counted = f"{key}.one" if count == 1 else f"{key}.other"
            if counted in self._entries:
                return self._entries[counted]
        return self._entries[key]

    def _number(self, value: int | float, style: str) -> str:
        if style == "%":
            return self._percent(value)
        if style == "02":
            return f"{int(value) % 100:02}"
        decimals = int(style.partition(".")[2] or 2)
        digits = f"{abs(value) + _HALF_UP:.{decimals}f}"
        if "." in digits:
            digits = digits.rstrip("0").rstrip(".").replace(".", self._decimal_mark)
        if digits == "0":
            return digits
        return (MINUS if value < 0 else "+" if style.startswith("+") else "") + digits

    def _percent(self, chance: float) -> str:
        # Rounding must not make a possible thing look impossible, or a likely one certain.
        if 0 < chance < 0.001:
            return f"<{self._number(0.1, '')}%"
        if 0.999 < chance < 1:
            return f">{self._number(99.9, '')}%"
        return self._number(chance * 100, ".1") + "%"
