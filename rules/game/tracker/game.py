"""A site's own game, as the table takes it."""

from collections.abc import Sequence
from functools import cache, partial

from rules.game.tracker.attacks import Attacks
from rules.game.tracker.play import play_of
from rules.game.tracker.points import Points
from rules.game.tracker.rounds import InitiativeInputs, Rounds
from rules.game.tracker.screen import Screen
from rules.game.tracker.sheets import Sheets
from rules.game.tracker.state import Fight, Fighter, Sheet, Turn
from rules.game_rules import GameRules
from rules.house.figures import FightSettings, Figures
from rules.records.codec import Record, decode
from rules.screen.context import BareContext
from rules.table.counters import PAID, SPENDING_FORM, SpendingInputs
from rules.table.effects import EFFECT_FORM
from rules.table.game import REST_FORM, SHEET_FORM, BareGame, Characters, TableGame, Tactics
from rules.wording import Message

_SEQUELS = frozenset(f"fight.tracker.log.{key}" for key in ("hurt", "beyond", "down"))


def tracker(settings: FightSettings, modules: Sequence[str]) -> BareGame:
    """`modules` are the game's calculators, among which its attacks are."""
    figures, rounds = Figures(settings), Rounds(settings)
    sheets, points = Sheets(figures, has_modifier=not rounds.by_side), Points(figures)
    attacks = Attacks(modules, sheets, points)
    screen = Screen(sheets, points, rounds, attacks)
    has_characters = "figures" in settings
    characters: Characters[Sheet, Fighter, GameRules] = Characters(
        editor=cache(sheets.editor),
        play=cache(partial(play_of, screen)),
        slots=attacks.slots,
        summary=sheets.summary,
        standing=sheets.standing,
        recovered=points.recovered,
        foes=sheets.foes,
    )
    tactics: Tactics[Fighter, Turn, GameRules] = Tactics(
        declared=lambda fight, rules, fighter: fighter,
        choice=attacks.fallback,
        assumptions=lambda fight, rules: [Message("fight.tracker.assumes")],
    )

    def settle(fight: Fight, context: BareContext) -> Fight:
        settled = rounds.settle(fight, context)
        return settled.with_suggestion() if attacks.named else settled

    return TableGame(
        fighter_type=Fighter,
        turn_type=Turn,
        forms={
            SHEET_FORM: sheets.form,
            "amounts": points.amounts_form,
            EFFECT_FORM: points.effects.form,
            SPENDING_FORM: SpendingInputs,
            "initiative": InitiativeInputs,
            **({REST_FORM: points.rest_form} if has_characters else {}),
        },
        newcomer=lambda rules, wording: sheets.usual,
        samples=sheets.samples,
        values=sheets.values,
        edited=sheets.edited,
        begin_round=rounds.begin_round,
        settle=settle,
        default_action=screen.default_action,
        prompt=screen.prompt,
        row=screen.row,
        panel=screen.panel,
        upgraded=_upgraded,
        sequels=_SEQUELS | {PAID} if attacks.named else frozenset(),
        harmed=lambda fighter, damage, kind, context: points.lost(fighter, {kind: damage}, context),
        is_routine=lambda fight, step, rules: step.event == attacks.attack,
        tactics=tactics if attacks.named else None,
        characters=characters if has_characters else None,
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
