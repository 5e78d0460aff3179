"""M.A.G.U.S. at the table: its fight and its characters."""

from rules.game import lazy
from rules.magus import forms, samples
from rules.magus.fight import harm, panel, prompts, rounds
from rules.magus.fight.state import Turn
from rules.magus.sheet import Fighter
from rules.magus.upgrade import upgraded, upgraded_hit
from rules.table.game import Characters, TableGame
from rules.table.spells import SEQUELS

TABLE = TableGame(
    fighter_type=Fighter,
    turn_type=Turn,
    forms=forms.FORMS,
    newcomer=samples.newcomer,
    samples=samples.samples,
    values=forms.sheet_values,
    edited=forms.edited_in_fight,
    begin_round=rounds.begin_round,
    settle=rounds.settle,
    default_action=prompts.default_action,
    prompt=prompts.prompt,
    row=panel.row,
    panel=panel.panel,
    upgraded=upgraded,
    sequels=SEQUELS | {f"magus.fight.log.{each}" for each in ("damage", "maimed", "spared")},
    harmed=harm.harmed_by_effect,
    adapted=rounds.adapted,
    is_routine=prompts.is_routine,
    tactics=prompts.TACTICS,
    characters=Characters(
        editor=lazy("rules.magus.editor", "EDITOR"),
        play=lazy("rules.magus.play", "Play"),
        slots=lazy("rules.magus.filling", "SLOTS"),
        summary=panel.summary,
        standing=panel.standing,
        recovered=harm.recovered,
        foes=samples.foes,
        made_up=samples.made_up,
        upgraded_hit=upgraded_hit,
    ),
)
