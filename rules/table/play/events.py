"""The events that every game's play page has, and the chips that set them off."""

from collections.abc import Callable, Collection
from functools import cache, wraps

from rules.errors import InputError
from rules.fields import Choices, Inputs, Integer
from rules.fields.choices import Listed
from rules.game_rules import GameRules
from rules.records.copying import replace
from rules.result import Note, Result
from rules.screen.actions import Action, Picks
from rules.screen.context import BareContext
from rules.screen.play_page import Group
from rules.table import counters
from rules.table.effects import log_ended
from rules.table.fight import BareFight, TurnT
from rules.table.person import Fighter
from rules.table.play.state import BarePlay, Play, SceneT
from rules.table.spells import Caster, CasterT
from rules.wording import Message, Phrase

_LARGEST_AMOUNT = 9999


class AmountInputs(Inputs):
    amount = Integer(0, _LARGEST_AMOUNT, required=True)


def amount_in(context: BareContext) -> int:
    return context.form(AmountInputs).amount


def check_is_up(fighter: Fighter) -> None:
    if fighter.is_down:
        raise InputError("play", Message("play.error.down", name=fighter.name))


def log_answer(context: BareContext, caption: Phrase, result: Result) -> None:
    """An answer is its caption, which holds the explanation, and then its headline."""
    notes = [*(Note(fact.text) for fact in result.facts), *result.notes]
    context.log(caption, sums=result.sums, notes=notes, rulings=result.rulings)
    for line in result.headline:
        context.log(line.text, line.tone)


def against(caption: Phrase, label: Phrase, value: float) -> Message:
    """Adds the target's figure to a caption, as the answer stays when the target changes."""
    return Message("play.list", parts=[caption, Message("play.setting", label=label, value=value)])


def from_fight(offered: Action) -> Action:
    """An action of a fighter's panel, whose first argument is their id, for the play page."""
    return offered._replace(event=_on_character(offered.event), arguments=offered.arguments[1:])


# Cached, so that equal actions have the same event.
@cache
def _on_character(event: Callable[..., BareFight]) -> Callable[..., BarePlay]:
    @wraps(event)
    def done(play: BarePlay, context: BareContext, *given: object) -> BarePlay:
        return play.after(event, context, *given)

    return done


def flag(scene: Inputs, name: str) -> Action:
    return Action(scene.fields[name].label or "", switch, (name,), getattr(scene, name))


def chips(scene: Inputs, name: str, rules: GameRules, without: Collection[str] = ()) -> Picks:
    """One for each option of the scene's field. A second tap takes a choice back to the default."""
    field, value = scene.fields[name], getattr(scene, name)
    assert isinstance(field, Listed)
    event, chosen = (toggle, value) if isinstance(field, Choices) else (choose, [value])
    actions = [
        Action(option.label, event, (name, option.value), option.value in chosen)
        for option in field.options(rules)
        if option.value not in without
    ]
    return Picks(field.label or "", actions)


def switch(play: BarePlay, context: BareContext, name: str) -> BarePlay:
    return play.with_scene(context.rules, **{name: not getattr(play.scene, name)})


def toggle(play: BarePlay, context: BareContext, name: str, option: str) -> BarePlay:
    return play.with_scene(context.rules, **{name: [*{*getattr(play.scene, name)} ^ {option}]})


def choose(play: BarePlay, context: BareContext, name: str, option: str) -> BarePlay:
    is_chosen = getattr(play.scene, name) == option
    return play.with_scene(context.rules, **{name: None if is_chosen else option})


def end_fight(play: BarePlay, context: BareContext) -> BarePlay:
    """Clears the scene, and whatever lasts for a fight. The GM ends a fight that is under way."""
    fighter = play.fighter if play.is_in_fight else play.fighter.after_fight()
    log_ended(context, play.fighter, fighter)
    return replace(play.with_fighter(fighter), scene=type(play.scene)({}, context.rules), hits=())


def keep(play: BarePlay, context: BareContext) -> BarePlay:
    """Stores only what was typed into the settings, which every event takes first."""
    return play


def casting(caster: Caster) -> Group:
    """For one whose spells cost something. What a spell does is told to the GM."""
    if (due := counters.price(caster, caster.spell)) is None:
        return Group("spell", "", [])
    label = Message("fight.spell.do.cast", counter=due[0].name, by=-due[1])
    return Group("spell", "", [Picks("", [Action(label, cast_spell, icon="effect")])])


def cast_spell(
    play: Play[CasterT, TurnT, SceneT], context: BareContext
) -> Play[CasterT, TurnT, SceneT]:
    check_is_up(play.fighter)
    context.log(Message("fight.spell.log.cast", name=play.fighter.name))
    return play.after(counters.pay, context, play.fighter.spell)


def spend(play: BarePlay, context: BareContext, place: int) -> BarePlay:
    return play.after(counters.spend_amount, context, place, amount_in(context), "amount")


def gain(play: BarePlay, context: BareContext, place: int) -> BarePlay:
    return play.after(counters.step_counter, context, place, amount_in(context))


def refill(play: BarePlay, context: BareContext, place: int) -> BarePlay:
    most = play.fighter.sheet.counters[place].most
    return play.after(counters.step_counter, context, place, most)
