"""All that a character holds, in words: to be read before it is accepted, or compared."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rules.dice.notation import parse_dice
from rules.fields import DiceField, Inputs, Rows
from rules.fields.choices import Listed
from rules.records.codec import Json, encode
from rules.table import counters
from rules.table.game import SHEET_FORM
from rules.table.person import Fighter
from rules.table.table import Table
from rules.view.html import Child, Html, tag
from rules.wording import readable

_NOTHING = "–"
# Told apart from the figures, or by boxes with other names, or of no interest to a reader.
_NO_FIGURES = ("counters", "notes", "points", "figures", "kept_figures")


class Fact(NamedTuple):
    """`key` is the same for the same figure in another version of the character."""

    key: tuple[str, ...]
    label: str
    text: str


class Difference(NamedTuple):
    """A side is empty where that version has no such thing."""

    label: str
    before: str
    after: str


class Facts:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._wording = table.wording
        self._editor = table.characters.editor()
        game, own = table.name, ("passing", "fight", "characters", *self._editor.worded_like)
        self._scopes = [*(f"{game}.{name}" for name in own), "characters", "fight", game]

    def of(self, fighter: Fighter) -> list[Fact]:
        """What is 0, off or empty is left out."""
        table, sheet, say = self._table, encode(fighter.sheet), self._wording.say
        form = table.game.forms[SHEET_FORM]
        beyond = {name: sheet[name] for name in sheet if name not in (*form.fields, *_NO_FIGURES)}
        if "entry" not in self._editor.form.fields:
            del beyond["entry"]
        typed = table.game.values(fighter.sheet, table.rules)
        effects = ", ".join(each.name for each in fighter.condition.effects)
        facts = [
            *self._plain(table.characters.standing(fighter, table.rules), "standing"),
            Fact(("effects",), say("passing.effects"), effects),
            *self._on_form({**typed, **sheet, "counters": ()}, form),
            *self._plain(beyond, "parts"),
            *(
                Fact(("counter", each.id), each.name, counters.standing(fighter, each))
                for each in fighter.sheet.counters
            ),
            Fact(("notes",), say("passing.notes"), fighter.sheet.notes),
        ]
        return [each for each in facts if each.text]

    def differences(self, before: Fighter, after: Fighter) -> list[Difference]:
        old, new = ({each.key: each for each in self.of(version)} for version in (before, after))
        labels = {key: each.label for key, each in (new | old).items()}
        pairs = (
            Difference(label, *(side[key].text if key in side else "" for side in (old, new)))
            for key, label in labels.items()
        )
        return [each for each in pairs if each.before != each.after]

    def _plain(self, values: Mapping[str, Json], group: str) -> Iterator[Fact]:
        for name, value in values.items():
            if isinstance(value, dict):
                yield from self._plain(value, f"{group}.{name}")
            else:
                yield Fact(
                    (group, name), self._label(name), self._shown(name, value, self._editor.form)
                )

    def _on_form(self, values: Mapping[str, Json], form: type[Inputs]) -> Iterator[Fact]:
        for name, field in form.fields.items():
            if isinstance(field, Rows):
                yield from (self._row(name, row, field.inputs) for row in values.get(name, ()))
            elif name in values:
                label = self._wording.text(field.label or self._label(name))
                yield Fact((name,), label, self._shown(name, values[name], form))

    def _row(self, name: str, values: Mapping[str, Json], form: type[Inputs]) -> Fact:
        """A row goes by its name, or else by its preset."""
        facts = {each.key[0]: each for each in self._on_form(values, form) if each.text}
        presets = [key for key, field in form.fields.items() if field.control == "preset"]
        titles = [facts.pop(key).text for key in ("name", *presets) if key in facts]
        figures = (
            each.label if values[key] is True else f"{each.label}: {each.text}"
            for key, each in facts.items()
        )
        return Fact((name, values["id"]), [*titles, self._label(name)][0], " · ".join(figures))

    def _shown(self, name: str, value: Json, form: type[Inputs]) -> str:
        field = form.fields.get(name)
        if not value:
            return ""
        if value is True:
            return self._wording.say("passing.yes")
        if isinstance(field, DiceField):
            return self._wording.text(parse_dice(value).phrase())
        if isinstance(field, Listed):
            options = field.options(self._table.rules)
            return self._wording.text(next((o.label for o in options if o.value == value), value))
        return self._wording.text(value)

    def _label(self, name: str) -> str:
        keys = (f"{scope}.field.{name}" for scope in self._scopes)
        return next((self._wording.say(k) for k in keys if k in self._wording), readable(name))


def facts_table(columns: Sequence[str], rows: Sequence[Sequence[str]]) -> Html:
    head: Child = columns and tag("thead", tag("tr", (tag("th", each) for each in columns)))
    body = (
        tag("tr", tag("th", label, scope="row"), (tag("td", each or _NOTHING) for each in cells))
        for label, *cells in rows
    )
    return tag("div", tag("table", head, tag("tbody", body)), class_="table-box figures")
