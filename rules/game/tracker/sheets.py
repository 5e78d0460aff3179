"""A game's sheets: their forms, the ready-made ones, and how a list or an attack sees one."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache

from rules.dice.notation import parse_dice
from rules.errors import BadValueError
from rules.fields import DiceField, Field, Inputs, Integer, OptionalInteger
from rules.game import FOES
from rules.game.tracker.state import Fighter, Sheet, say
from rules.game_rules import GameRules
from rules.house.figures import LARGEST_FIGURE, USUAL_POINTS, Figure, Figures, Person
from rules.records.copying import replace
from rules.screen import actions
from rules.screen.forms import Values, filled, values_of
from rules.table.editor import Editor, FighterInputs, OwnInputs
from rules.wording import Argument, Catalogue, Message, Phrase

_LARGEST_MODIFIER = 1000
_SAMPLE_PARTY = ("Ada", "Bors", "Cora", "Dan")


class Sheets:
    """The form's fields are numbered after the kinds of points and the figures."""

    def __init__(self, figures: Figures, *, has_modifier: bool) -> None:
        self.figures = figures
        self._full = {f"full_{at}": kind for at, kind in enumerate(figures.kinds)}
        self._boxes = {f"figure_{at}": name for at, name in enumerate(figures.defaults)}
        fields: dict[str, Field[object]] = {
            box: OptionalInteger(1, LARGEST_FIGURE, label=say("field.full", kind=kind))
            for box, kind in self._full.items()
        }
        fields |= {box: figures.field(name) for box, name in self._boxes.items()}
        if has_modifier:
            label = say("field.modifier")
            fields["modifier"] = Integer(-_LARGEST_MODIFIER, _LARGEST_MODIFIER, label=label)
        self.form: type[Inputs] = type("SheetInputs", (FighterInputs,), fields)
        self.usual = self._with(Sheet(), dict.fromkeys(figures.kinds, USUAL_POINTS))
        # Every blow of a forecast reads two sheets.
        self._read = lru_cache(maxsize=1024)(self._stored_figure)

    def editor(self) -> Editor[Sheet, GameRules]:
        form = type("CharacterInputs", (OwnInputs, self.form), {})
        blank = dict.fromkeys(self._full, USUAL_POINTS)
        return Editor(form=form, blank=blank, values=self.values, edited=self.edited)

    def values(self, sheet: Sheet, rules: GameRules) -> Values:
        full = {box: sheet.points.get(kind) for box, kind in self._full.items()}
        figures = self.figures_of(sheet)
        boxes = {box: figures[name] for box, name in self._boxes.items()}
        return values_of(sheet, self.form) | full | boxes

    def edited(self, sheet: Sheet | None, values: Values, rules: GameRules) -> Sheet:
        """A kind whose box is left empty is one that this fighter does not have."""
        form = self.form({name: values[name] for name in values if name in self.form.fields}, rules)
        full = {kind: getattr(form, box) for box, kind in self._full.items()}
        typed = {name: values.get(box) for box, name in self._boxes.items()}
        return self._with(filled(sheet or Sheet(), form), full | typed)

    def samples(self, rules: GameRules, wording: Catalogue) -> list[Sheet]:
        party = [replace(self.usual, name=name, side="party") for name in _SAMPLE_PARTY]
        foe = replace(self.usual, name=wording.say("fight.tracker.sample_foe"))
        return party + [foe] * len(party)

    def foes(self, rules: GameRules, wording: Catalogue) -> dict[str, Sheet]:
        """The rows of the game's table of that name, whose cells the build has checked."""
        sheets = {}
        for key, row in getattr(rules, FOES, {}).items():
            cells = {name: vars(row).get(column) for name, column in self.figures.ids.items()}
            sheets[key] = self._with(Sheet(name=wording.text(row.name)), cells)
        return sheets

    def figures_of(self, sheet: Sheet) -> dict[str, Figure]:
        return {name: self._read(name, sheet.figures.get(name)) for name in self.figures.defaults}

    def person(self, fighter: Fighter) -> Person:
        left = {kind: fighter.left(kind) for kind in self.figures.kinds}
        return self.figures.person(left | self.figures_of(fighter.sheet))

    def shown(self, sheet: Sheet) -> list[actions.Figure]:
        """A yes or no is named only where it holds."""
        figures = self.figures_of(sheet)
        return [
            actions.Figure(name, self._worded(box, figures[name]))
            for box, name in self._boxes.items()
            if figures[name] is not False
        ]

    def summary(self, fighter: Fighter, rules: GameRules) -> list[Phrase]:
        shown = self.shown(fighter.sheet)
        figures = [Message("play.setting", label=label, value=value) for label, value in shown]
        return [Message("play.list", parts=each) for each in (self._left(fighter), figures)]

    def standing(self, fighter: Fighter, rules: GameRules) -> dict[str, Argument]:
        left = self._left(fighter)
        return {"standing": [*left, say("down")] if fighter.is_down else left}

    def _left(self, fighter: Fighter) -> list[Message]:
        full = fighter.sheet.points
        return [
            Message("fight.end.points", label=kind, value=fighter.left(kind), most=full[kind])
            for kind in self.figures.kinds
            if kind in full
        ]

    def _worded(self, box: str, figure: Figure) -> int | Phrase:
        if isinstance(self.form.fields[box], DiceField):
            return parse_dice(str(figure)).phrase()
        return Message("core.house.yes") if figure is True else figure

    def _with(self, sheet: Sheet, typed: Mapping[str, object]) -> Sheet:
        """With these points and figures, by their names."""
        points = {**sheet.points, **{kind: typed[kind] for kind in self.figures.kinds}}
        figures = {name: self.figures.read(name, typed.get(name)) for name in self.figures.defaults}
        return replace(
            sheet,
            points={kind: full for kind, full in points.items() if full and isinstance(full, int)},
            figures={**sheet.figures, **{name: str(each) for name, each in figures.items()}},
        )

    def _stored_figure(self, name: str, text: str | None) -> Figure:
        """One that the site's box no longer takes gives way to the default."""
        with suppress(BadValueError):
            return self.figures.read(name, text)
        return self.figures.defaults[name]
