"""A form as its templates see it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rules.fields import Field


@dataclass(frozen=True)
class OptionView:
    value: str
    label: str
    hint: str
    fills: Mapping[str, object]
    group: str = ""

    def text(self, in_list: bool) -> str:
        hint = f"({self.hint})" if in_list else self.hint
        return f"{self.label} {hint}" if self.hint else self.label


@dataclass(frozen=True)
class FieldView:
    name: str
    control: str
    label: str
    help: str
    value: object
    shown_when: Mapping[str, tuple[str | bool, ...]]
    is_shown: bool
    declared: Field[object]
    # What it holds when it adds nothing, and the dice that a roll always takes.
    unset: str = ""
    dice: str = ""
    options: Sequence[OptionView] = ()
    # A group has one set of inputs. A list has one for each row, and a blank to copy.
    sets: Sequence["InputsView"] = ()
    blank: "InputsView | None" = None
    add_label: str = ""

    @property
    def groups(self) -> dict[str, list[OptionView]]:
        """The options by their headings. Those with none stand under the empty one."""
        groups: dict[str, list[OptionView]] = {}
        for option in self.options:
            groups.setdefault(option.group, []).append(option)
        return groups

    def words(self) -> list[str]:
        """What is set in it, as js/calculator/folds.js goes on to name it."""
        if not self.is_shown:
            return []
        if self.control in ("group", "rows"):
            return [word for each in self.sets for view in each.views for word in view.words()]
        if not self.value or self.value == self.unset:
            return []
        if self.control == "flag":
            return [self.label]
        texts = {each.value: each.text(self.control == "select") for each in self.options}
        if isinstance(self.value, list):
            return [text for value, text in texts.items() if value in self.value]
        if self.value not in texts:
            return [f"{self.label} {self.value}"]
        text = texts[self.value]
        if text.isdigit():
            return [f"{self.label} {text}"]
        speaks_for_itself = self.control == "preset" or self.label.lower() in text.lower()
        return [text if speaks_for_itself else f"{self.label} – {text}"]


@dataclass(frozen=True)
class FoldView:
    label: str
    fields: list[FieldView] = field(default_factory=list)

    @property
    def holds(self) -> str:
        return _holds(self.fields)


@dataclass(frozen=True)
class InputsView:
    common: Sequence[FieldView]
    folds: Sequence[FoldView]

    @property
    def views(self) -> list[FieldView]:
        return [*self.common, *(view for fold in self.folds for view in fold.fields)]

    @property
    def holds(self) -> str:
        return _holds(self.views)

    def values(self) -> dict[str, object]:
        """The inputs as a request would carry them."""
        return {view.name: view.value if view.is_shown else None for view in self.views}


def _holds(views: Sequence[FieldView]) -> str:
    return ", ".join(word for view in views for word in view.words())
