"""Makes a form of declared inputs: worded, grouped and filled with their first values."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from harcrend.embeds.form_views import FieldView, FoldView, InputsView, OptionView
from rules.dice.faces import one_die
from rules.dice.notation import parse_dice
from rules.errors import BadValueError
from rules.fields import Choice, DiceField, Field, Group, Inputs, Preset, Roll, Rows
from rules.fields.choices import Listed
from rules.game_rules import GameRules
from rules.wording import Catalogue, Message, readable

# More options than this are quicker to find in a drop-down list than among chips.
_MOST_CHIPS = 7


class FormBuilder:
    """`scopes` are the catalogue prefixes to search for wording, the most specific first."""

    def __init__(self, scopes: Sequence[str], rules: GameRules | None, wording: Catalogue) -> None:
        self._scopes = scopes
        self._rules = rules
        self._wording = wording

    def view(self, inputs: type[Inputs], given: object = None, nested: bool = False) -> InputsView:
        starts = {
            name: declared.start
            for name, declared in inputs.fields.items()
            if declared.start is not None
        }
        values = self._first_values(inputs, starts)
        if isinstance(given, Mapping):
            values |= inputs.with_presets(given, self._rules)
        common: list[FieldView] = []
        folds: dict[str, FoldView] = {}
        for declared in inputs.fields.values():
            view = self._field(declared, inputs, values, nested)
            if declared.fold is None:
                common.append(view)
            else:
                label = self._say("fold", declared.fold) or declared.fold
                folds.setdefault(declared.fold, FoldView(label)).fields.append(view)
        return InputsView(common, list(folds.values()))

    def _first_values(self, inputs: type[Inputs], starts: dict[str, object]) -> dict[str, object]:
        values = dict(starts)
        for name, declared in inputs.fields.items():
            values |= declared.fills(starts.get(name), self._rules)
        for name, declared in inputs.fields.items():
            if isinstance(declared, Choice):
                values.setdefault(name, declared.left_out(self._rules))
        return values

    def _field(
        self,
        declared: Field[object],
        inputs: type[Inputs],
        values: Mapping[str, object],
        nested: bool,
    ) -> FieldView:
        name = declared.name
        view = FieldView(
            name=name,
            control=declared.control,
            label=self._wording.text(declared.label or self._say("field", name) or readable(name)),
            help=self._wording.text(declared.help or self._say("help", name)),
            value=self._value(declared, values.get(name)),
            shown_when=declared.shown_when,
            is_shown=all(
                _holds(values.get(other), wanted) for other, wanted in declared.shown_when.items()
            ),
            declared=declared,
            unset=self._unset(declared),
        )
        if isinstance(declared, Roll) and (sides := declared.die(self._rules)):
            die = self._wording.text(one_die(sides).phrase())
            is_named = die.removeprefix("1") in view.label
            return view if is_named else replace(view, dice=die)
        if isinstance(declared, Listed):
            return self._with_options(view, declared, inputs, nested)
        if isinstance(declared, Group):
            inner = self.view(declared.inputs, values.get(name), nested=True)
            return replace(view, sets=[inner], value=inner.values())
        if isinstance(declared, Rows):
            rows = [self.view(declared.inputs, row, nested=True) for row in _as_list(view.value)]
            return replace(
                view,
                sets=rows,
                value=[row.values() for row in rows],
                blank=self.view(declared.inputs, nested=True),
                add_label=self._say("add", name) or self._wording.say("form.add"),
            )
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
            return self._wording.text(value)
        return "" if value is None else str(value)

    def _with_options(
        self, view: FieldView, declared: Listed[object], inputs: type[Inputs], nested: bool
    ) -> FieldView:
        presets = declared.presets(self._rules) if isinstance(declared, Preset) else {}
        options = [
            OptionView(
                value=option.value,
                label=self._wording.text(option.label),
                hint=self._wording.text(option.hint or ""),
                fills=self._fills(presets.get(option.value, {}), inputs),
                group=self._wording.text(option.group or ""),
            )
            for option in declared.options(self._rules)
        ]
        # Radio buttons of one name would be one group across all the rows.
        is_list = view.control == "choice" and (nested or len(options) > _MOST_CHIPS)
        return replace(view, options=options, control="select" if is_list else view.control)

    def _fills(self, offered: Mapping[str, object], inputs: type[Inputs]) -> dict[str, object]:
        return {
            name: self._dice(value) if isinstance(inputs.fields.get(name), DiceField) else value
            for name, value in offered.items()
        }

    def _dice(self, notation: object) -> str:
        """Dice as the reader's language writes them, 2k6 or 2d6."""
        with suppress(BadValueError):
            return self._wording.text(parse_dice(str(notation)).phrase())
        return str(notation or "")

    def _unset(self, declared: Field[object]) -> str:
        """What a request that leaves the field out gets, where that is a number or an option."""
        value = None if isinstance(declared, Group | Rows) else declared.left_out(self._rules)
        return str(value) if type(value) in (str, int, float) else ""

    def _say(self, kind: str, name: str) -> str:
        keys = (f"{scope}.{kind}.{name}" for scope in self._scopes)
        return next((self._wording.say(key) for key in keys if key in self._wording), "")


def _holds(value: object, wanted: tuple[str | bool, ...]) -> bool:
    held = value if isinstance(value, list | tuple) else [value] if value else ["", False]
    return any(item in wanted for item in held)


def _as_list(value: object) -> list[object]:
    return list(value) if isinstance(value, Iterable) else []
