"""All that a character holds, in words: to be read before it is accepted, or compared."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rules.dice.notation import parse_dice
from rules.fields import DiceField, Field, Inputs, Rows
from rules.fields.choices import Listed
from rules.records.codec import Json, encode
from rules.table import counters
from rules.table.person import Fighter
from rules.table.table import Table
from rules.view.html import Child, Html, tag
from rules.wording import readable

_NOTHING = "–"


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
        table, sheet = self._table, encode(fighter.sheet)
        # A record within the sheet has its boxes on the same form.
        inner = {k: v for part in sheet.values() if isinstance(part, dict) for k, v in part.items()}
        values = {**inner, **table.game.values(fighter.sheet, table.rules), **sheet, "counters": ()}
        standing = table.characters.standing(fighter, table.rules)
        effects = ", ".join(each.name for each in fighter.condition.effects)
        facts = [
            *(self._fact("standing", name, value) for name, value in standing.items()),
            Fact(("effects",), self._wording.say("passing.effects"), effects),
            *self._on_form(values, self._editor.form),
        ]
        for each in fighter.sheet.counters:
            facts.append(Fact(("counter", each.id), each.name, counters.standing(fighter, each)))
        return [each for each in facts if each.text]

    def differences(self, before: Fighter, after: Fighter) -> list[Difference]:
        old, new = ({each.key: each for each in self.of(version)} for version in (before, after))
        labels = {key: each.label for key, each in (new | old).items()}
        pairs = (
            Difference(label, *(side[key].text if key in side else "" for side in (old, new)))
            for key, label in labels.items()
        )
        return [each for each in pairs if each.before != each.after]

    def _on_form(self, values: Mapping[str, Json], form: type[Inputs]) -> Iterator[Fact]:
        for name, field in form.fields.items():
            if isinstance(field, Rows):
                yield from (self._row(name, row, field.inputs) for row in values.get(name, ()))
            elif name in values:
                yield self._fact("sheet", name, values[name], field)

    def _row(self, name: str, values: Mapping[str, Json], form: type[Inputs]) -> Fact:
        """A row goes by its name, or else by its preset."""
        facts = {each.key[-1]: each for each in self._on_form(values, form) if each.text}
        presets = [key for key, field in form.fields.items() if field.control == "preset"]
        titles = [facts.pop(key).text for key in ("name", *presets) if key in facts]
        figures = (
            each.label if values[key] is True else f"{each.label}: {each.text}"
            for key, each in facts.items()
        )
        return Fact((name, values["id"]), [*titles, self._label(name)][0], " · ".join(figures))

    def _fact(self, part: str, name: str, value: Json, field: Field[object] | None = None) -> Fact:
        label = (field and field.label) or self._label(name)
        return Fact((part, name), self._wording.text(label), self._shown(value, field))

    def _shown(self, value: Json, field: Field[object] | None) -> str:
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
