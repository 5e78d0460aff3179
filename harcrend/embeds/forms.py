"""Declared inputs as the templates see them: worded, grouped and filled with their first values."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.dice.faces import one_die
from rules.dice.notation import parse_dice
from rules.errors import BadValueError
from rules.fields import Choice, DiceField, Field, Group, Inputs, Preset, Roll, Rows
from rules.fields.choices import Listed
from rules.game_rules import GameRules
from rules.wording import Catalogue, Message, readable

# More options than this are quicker to find in a drop-down list than among chips.
_MOST_CHIPS = 7


class OptionView(NamedTuple):
    value: str
    label: str
    hint: str
    fills: Mapping[str, object]

    def text(self, in_list: bool) -> str:
        hint = f"({self.hint})" if in_list else self.hint
        return f"{self.label} {hint}" if self.hint else self.label


@dataclass
class FieldView:
    declared: Field[object]
    name: str
    control: str
    label: str
    help: str
    value: object
    is_shown: bool
    unset: str = ""  # What it holds when it adds nothing.
    dice: str = ""  # What a roll always takes.
    # The options by their headings. Those with none stand under the empty one.
    groups: dict[str, list[OptionView]] = field(default_factory=dict)
    # A group has one set of inputs. A list has one for each row, and a blank to copy.
    sets: Sequence["InputsView"] = ()
    blank: "InputsView | None" = None
    add_label: str = ""

    def words(self) -> list[str]:
        """What is set in it, as js/form/refresh.js goes on to name it."""
        if not self.is_shown or not self.value or self.value == self.unset:
            return []
        if self.sets:
            return [each.holds for each in self.sets if each.holds]
        if self.control == "flag":
            return [self.label]
        options = (option for group in self.groups.values() for option in group)
        texts = {option.value: option.text(self.control == "select") for option in options}
        if isinstance(self.value, list):
            return [text for value, text in texts.items() if value in self.value]
        text = texts.get(str(self.value))
        if not text or text.isdigit():
            return [f"{self.label} {text or self.value}"]
        speaks_for_itself = self.control == "preset" or self.label.lower() in text.lower()
        return [text if speaks_for_itself else f"{self.label} – {text}"]


@dataclass
class InputsView:
    """A set of inputs, or with a `label` one of its folds."""

    label: str = ""
    common: list[FieldView] = field(default_factory=list)
    folds: dict[str, "InputsView"] = field(default_factory=dict)

    @property
    def views(self) -> list[FieldView]:
        return [*self.common, *(view for fold in self.folds.values() for view in fold.common)]

    @property
    def holds(self) -> str:
        return ", ".join(word for view in self.views for word in view.words())

    def values(self) -> dict[str, object]:
        """The inputs as a request would carry them."""
        return {view.name: view.value if view.is_shown else None for view in self.views}


@dataclass
class FormBuilder:
    scopes: Sequence[str]  # The prefixes of its wording keys, the most specific first.
    rules: GameRules | None
    wording: Catalogue

    def view(self, inputs: type[Inputs], given: object = None, nested: bool = False) -> InputsView:
        values = self._first_values(inputs)
        if isinstance(given, Mapping):
            values |= inputs.with_presets(given, self.rules)
        view = InputsView()
        for declared in inputs.fields.values():
            section = view
            if declared.fold is not None:
                label = self._say("fold", declared.fold) or declared.fold
                section = view.folds.setdefault(declared.fold, InputsView(label))
            section.common.append(self._field(declared, inputs, values, nested))
        return view

    def _first_values(self, inputs: type[Inputs]) -> dict[str, object]:
        fields = inputs.fields
        values = {name: each.start for name, each in fields.items() if each.start is not None}
        for name, declared in fields.items():
            values |= declared.fills(declared.start, self.rules)
            if isinstance(declared, Choice):
                values.setdefault(name, declared.left_out(self.rules))
        return values

    def _field(
        self, declared: Field[object], inputs: type[Inputs], values: dict[str, object], nested: bool
    ) -> FieldView:
        name, text = declared.name, self.wording.text
        conditions = declared.shown_when.items()
        view = FieldView(
            declared,
            name,
            declared.control,
            label=text(declared.label or self._say("field", name) or readable(name)),
            help=text(declared.help or self._say("help", name)),
            value=self._value(declared, values.get(name)),
            is_shown=all(_holds(values.get(other), wanted) for other, wanted in conditions),
        )
        if isinstance(declared, Group):
            view.sets = [self.view(declared.inputs, values.get(name), nested=True)]
            view.value = view.sets[0].values()
        elif isinstance(declared, Rows):
            view.sets = [self.view(declared.inputs, row, True) for row in _as_list(view.value)]
            view.value = [row.values() for row in view.sets]
            view.blank = self.view(declared.inputs, nested=True)
            view.add_label = self._say("add", name) or self.wording.say("form.add")
        elif type(unset := declared.left_out(self.rules)) in (str, int, float):
            view.unset = str(unset)
        if isinstance(declared, Roll) and (sides := declared.die(self.rules)):
            die = text(one_die(sides).phrase())
            view.dice = "" if die.removeprefix("1") in view.label else die
        if isinstance(declared, Listed):
            view.groups = self._options(declared, inputs)
        # Radio buttons of one name would be one group across all the rows.
        if view.control == "choice" and (nested or len(view.groups.get("", ())) > _MOST_CHIPS):
            view.control = "select"
        return view

    def _value(self, declared: Field[object], value: object) -> object:
        """A first value in the shape in which the form will send it."""
        if declared.control == "flag":
            return bool(value)
        if declared.control == "dice":
            return self._dice(value)
        if declared.control in ("choices", "rows"):
            return _as_list(value)
        if isinstance(value, Message):
            return self.wording.text(value)
        return "" if value is None else str(value)

    def _options(self, listed: Listed[object], inputs: type[Inputs]) -> dict[str, list[OptionView]]:
        text = self.wording.text
        presets = listed.presets(self.rules) if isinstance(listed, Preset) else {}
        groups: dict[str, list[OptionView]] = {}
        for value, label, hint, group in listed.options(self.rules):
            fills = {
                name: self._dice(fill) if isinstance(inputs.fields.get(name), DiceField) else fill
                for name, fill in presets.get(value, {}).items()
            }
            option = OptionView(value, text(label), text(hint or ""), fills)
            groups.setdefault(text(group or ""), []).append(option)
        return groups

    def _dice(self, notation: object) -> str:
        """Dice as the reader's language writes them, 2k6 or 2d6."""
        with suppress(BadValueError):
            return self.wording.text(parse_dice(str(notation)).phrase())
        return str(notation or "")

    def _say(self, kind: str, name: str) -> str:
        keys = (f"{scope}.{kind}.{name}" for scope in self.scopes)
        return next((self.wording.say(key) for key in keys if key in self.wording), "")


def _holds(value: object, wanted: tuple[str | bool, ...]) -> bool:
    """Whether it is one of the wanted values. An empty one counts as "" and as False."""
    held = value if isinstance(value, list | tuple) else [value] if value else ["", False]
    return any(item in wanted for item in held)


def _as_list(value: object) -> list[object]:
    return list(value) if isinstance(value, Iterable) else []
