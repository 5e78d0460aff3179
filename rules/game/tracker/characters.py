"""The characters of a game with figures: their form, their lines in a list, and their slots."""

from functools import partial

from rules.fields import Inputs
from rules.game.tracker.play import play_of
from rules.game.tracker.screen import Screen
from rules.game.tracker.state import Fight, Fighter, Sheet, say
from rules.game_rules import GameRules
from rules.house.figures import USUAL_POINTS
from rules.screen.context import BareContext
from rules.screen.forms import Values
from rules.table.editor import Editor, OwnInputs
from rules.table.filling import Figures, Slot, Slots, under
from rules.table.game import Characters
from rules.table.playing import labelled
from rules.wording import Argument, Message, Phrase


def characters(screen: Screen) -> Characters[Sheet, Fighter, GameRules]:
    sheets, points = screen.sheets, screen.points
    ids = sheets.figures.ids
    editor: Editor[Sheet, GameRules] = Editor(
        form=type("CharacterInputs", (OwnInputs, sheets.form), {}),
        blank={f"full_{at}": USUAL_POINTS for at in range(len(points.kinds))},
        values=sheets.values,
        edited=sheets.edited,
    )

    def left(fighter: Fighter) -> list[Message]:
        full = fighter.sheet.points
        return [
            Message("fight.end.points", label=kind, value=fighter.left(kind), most=full[kind])
            for kind in points.kinds
            if kind in full
        ]

    def summary(fighter: Fighter, rules: GameRules) -> list[Phrase]:
        figures = [labelled(label, value) for label, value in sheets.shown(fighter.sheet)]
        return [Message("play.list", parts=each) for each in (left(fighter), figures)]

    def standing(fighter: Fighter, rules: GameRules) -> dict[str, Argument]:
        return {"standing": [*left(fighter), say("down")] if fighter.is_down else left(fighter)}

    def filling(group: str, fighter: Fighter, rules: GameRules) -> Figures:
        return under(group, vars(sheets.person(fighter)))

    def wound(
        fight: Fight, context: BareContext, target: Fighter, _: Inputs, outputs: Values
    ) -> Fight:
        lost = {kind: outputs.get(f"{ids[kind]}_lost", 0) for kind in points.kinds}
        return fight.with_fighters(points.lost(target, lost, context))

    def slots() -> Slots:
        left_over = tuple(f"target.{ids[kind]}" for kind in points.kinds)
        both = [
            Slot("attacker", partial(filling, "attacker")),
            Slot("defender", partial(filling, "target"), points=left_over, wound=wound),
        ]
        return {name.partition(".")[2]: both for name in screen.attacks.named}

    play = play_of(screen)
    return Characters(
        editor=lambda: editor,
        play=lambda: play,
        slots=slots,
        summary=summary,
        standing=standing,
        recovered=points.recovered,
        foes=sheets.foes,
    )
