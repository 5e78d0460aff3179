"""AD&D's fight and characters, as the table finds them."""

from rules.adnd import blow, forms, samples
from rules.adnd.fight import harm, panel, prompts, rounds
from rules.adnd.sheet import Aim, Context, Fighter, Turn
from rules.adnd.tables import Rules
from rules.adnd.upgrade import upgraded, upgraded_hit
from rules.game import lazy
from rules.records.copying import replace
from rules.table.game import Characters, TableGame
from rules.table.spells import SEQUELS


def _recovered(fighter: Fighter, context: Context) -> Fighter:
    rest = context.form(forms.RestInputs)
    return blow.wounded(fighter, -(fighter.condition.hp_lost if rest.in_full else rest.hp_regained))


def _adapted(fighter: Fighter, rules: Rules) -> Fighter:
    aim, situations = fighter.round.aim, fighter.condition.situations
    if aim.range not in rules.range or (aim.cover and aim.cover not in rules.cover):
        fighter = fighter.with_round(aim=replace(aim, range=Aim.range, cover=None))
    if not fighter.weapon.suits(fighter.plan.deed):  # The sheet was edited.
        fighter = fighter.with_plan(fighter.usual_plan)
    known = tuple(each for each in situations if each in rules.attack_modifiers)
    return fighter if known == situations else fighter.with_condition(situations=known)


TABLE = TableGame(
    fighter_type=Fighter,
    turn_type=Turn,
    forms=forms.FORMS,
    newcomer=samples.newcomer,
    samples=samples.samples,
    values=forms.sheet_values,
    edited=forms.edited_sheet,
    begin_round=rounds.begin_round,
    settle=rounds.settle,
    default_action=prompts.default_action,
    prompt=prompts.prompt,
    row=panel.row,
    panel=panel.panel,
    upgraded=upgraded,
    sequels=SEQUELS | {"adnd.fight.log.damage", "adnd.fight.log.felled"},
    harmed=harm.harmed,
    adapted=_adapted,
    is_routine=prompts.is_routine,
    tactics=prompts.TACTICS,
    characters=Characters(
        editor=lazy("rules.adnd.editor", "EDITOR"),
        play=lazy("rules.adnd.play", "Play"),
        slots=lazy("rules.adnd.filling", "SLOTS"),
        summary=panel.summary,
        standing=panel.standing,
        recovered=_recovered,
        foes=samples.foes,
        made_up=samples.made_up,
        upgraded_hit=upgraded_hit,
    ),
)
