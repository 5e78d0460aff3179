"""The tracker, as the table takes it."""

from collections.abc import Sequence
from typing import Literal

from rules.dice.notation import Dice
from rules.game.tracker.points import PointKinds
from rules.game.tracker.rounds import InitiativeInputs, Rounds
from rules.game.tracker.screen import Screen
from rules.game.tracker.state import EFFECTS, Fighter, Sheet, Turn
from rules.game_rules import GameRules
from rules.records.codec import Record, decode
from rules.records.copying import replace
from rules.table.effects import EFFECT_FORM
from rules.table.game import SHEET_FORM, BareGame, TableGame
from rules.wording import Catalogue

# Of each kind, for a fighter whose own figures nobody has given.
_USUAL_POINTS = 10
_SAMPLE_PARTY = ("Ada", "Bors", "Cora", "Dan")


def tracker(
    initiative: Dice, first: Literal["highest", "lowest"], points: Sequence[str]
) -> BareGame:
    """`first` is the initiative that acts first, and `points` names the kinds that are tracked."""
    kinds, rounds = PointKinds(points), Rounds(initiative, first)
    screen = Screen(kinds, rounds)
    usual = Sheet(points=dict.fromkeys(points, _USUAL_POINTS))

    def samples(rules: GameRules, wording: Catalogue) -> list[Sheet]:
        party = [replace(usual, name=name, side="party") for name in _SAMPLE_PARTY]
        return party + [replace(usual, name=wording.say("fight.tracker.sample_foe")) for _ in party]

    return TableGame(
        fighter_type=Fighter,
        turn_type=Turn,
        forms={
            SHEET_FORM: kinds.sheet_form,
            "amounts": kinds.amounts_form,
            EFFECT_FORM: EFFECTS.form,
            "initiative": InitiativeInputs,
        },
        newcomer=lambda rules, wording: usual,
        samples=samples,
        values=kinds.values,
        edited=kinds.edited,
        begin_round=rounds.begin_round,
        enter=rounds.enter,
        settle=rounds.settle,
        default_action=screen.default_action,
        prompt=screen.prompt,
        row=screen.row,
        panel=screen.panel,
        upgraded=_upgraded,
    ).bare()


def _upgraded(flat: Record, parts: Record | None, scene: Record, rules: GameRules) -> Fighter:
    points = flat["points"]
    lost = {each["kind"]: each["full"] - each["left"] for each in points}
    sheet = {
        "points": {each["kind"]: each["full"] for each in points},
        "modifier": flat["modifier"],
    }
    condition = {"lost": {kind: lost[kind] for kind in lost if lost[kind]}, "down": flat["down"]}
    round_ = {name: flat[name] for name in ("initiative", "has_missed_turn")}
    return decode(Fighter, {"sheet": sheet, "condition": condition, "round": round_})
