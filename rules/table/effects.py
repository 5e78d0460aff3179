"""Effects in the GM's own words, which may count down and may modify one of the game's sums."""

from collections.abc import Iterable, Sequence
from typing import cast

from rules.errors import InputError
from rules.fields import Choice, Inputs, Integer, OptionalInteger, Text
from rules.records.copying import replace
from rules.result import Step
from rules.screen.actions import Action, Badge, Picks, action
from rules.screen.context import BareContext
from rules.table.fight import Fight, TurnT
from rules.table.person import Effect, Fighter, FighterT
from rules.wording import Argument, Message, Phrase

EFFECT_FORM = "effect"

_MOST_EFFECTS = 20
_MOST_ROUNDS = 9999
_LARGEST_MODIFIER = 1000
_NOTHING = "nothing"


def _say(key: str, /, **arguments: Argument) -> Message:
    return Message(f"fight.effect.{key}", **arguments)


class _EffectInputs(Inputs):
    effect = Text(label=_say("field.effect"), help=_say("help.effect"))
    rounds = OptionalInteger(1, _MOST_ROUNDS, label=_say("field.rounds"), help=_say("help.rounds"))


class Effects:
    """`sums` are those that an effect can modify, each worded under `<labels>.<sum>`."""

    def __init__(self, sums: Sequence[str] = (), labels: str = "") -> None:
        self._labels = labels
        names = {_NOTHING: _say(_NOTHING)} | {each: Message(f"{labels}.{each}") for each in sums}
        fields = {
            "modifies": Choice(names, labels=names, label=_say("field.modifies")),
            "modifier": Integer(
                -_LARGEST_MODIFIER,
                _LARGEST_MODIFIER,
                label=_say("field.modifier"),
                shown_when={"modifies": tuple(sums)},
            ),
        }
        made = type("EffectInputs", (_EffectInputs,), fields if sums else {})
        self.form = cast(type[_EffectInputs], made)

    def add_effect(
        self, fight: Fight[FighterT, TurnT], context: BareContext, fighter_id: int
    ) -> Fight[FighterT, TurnT]:
        """It takes the place of one with the same name that modifies the same sum."""
        fighter, effect = fight.fighter(fighter_id), self._entered(fight, context)
        same = effect.name, effect.modifies
        others = [each for each in fighter.condition.effects if (each.name, each.modifies) != same]
        if len(others) >= _MOST_EFFECTS:
            full = _say("error.too_many", name=fighter.name, most=_MOST_EFFECTS)
            raise InputError("effect", full)
        context.log(_say("log.begun", name=fighter.name, effect=self.worded(effect)))
        return fight.with_fighters(fighter.with_condition(effects=(*others, effect)))

    def worded(self, effect: Effect) -> Phrase:
        text: Phrase = effect.name
        if effect.modifier:
            what = Message(f"{self._labels}.{effect.modifies}")
            text = _say("modifying", effect=text, what=what, by=effect.modifier)
        if effect.rounds_left is None:
            return text
        return _say("timed", effect=text, count=effect.rounds_left)

    def badges(self, fighter: Fighter) -> list[Badge]:
        return [Badge(self.worded(each)) for each in fighter.condition.effects]

    def endings(self, fighter: Fighter) -> list[Action]:
        """A chip for each effect. A tap ends it."""
        return [
            action(_say("do.end", effect=self.worded(each)), end_effect, fighter.id, place).on(True)
            for place, each in enumerate(fighter.condition.effects)
        ]

    def picks(self, fighter: Fighter) -> Picks:
        add = action(_say("do.add"), self.add_effect, fighter.id).asking(EFFECT_FORM, {})
        return Picks(
            "",
            [*self.endings(fighter), add.with_icon("effect")],
            group=Message("fight.group.state"),
        )

    def _entered(self, fight: Fight[FighterT, TurnT], context: BareContext) -> Effect:
        form = context.form(self.form)
        if not form.effect:
            raise InputError("effect", _say("error.no_name"))
        is_mid_round = fight.phase == "declare" or bool(fight.turns)
        effect = Effect(name=form.effect, rounds_left=form.rounds, has_begun=is_mid_round)
        modifies = getattr(form, "modifies", _NOTHING)
        if modifies == _NOTHING:
            return effect
        if not (modifier := getattr(form, "modifier", 0)):
            raise InputError("modifier", _say("error.no_modifier"))
        return replace(effect, modifies=modifies, modifier=modifier)


def heal(
    fight: Fight[FighterT, TurnT], context: BareContext, fighter_id: int
) -> Fight[FighterT, TurnT]:
    fighter = fight.fighter(fighter_id)
    context.log(Message("fight.log.healed", name=fighter.name), fighter.tone("good"))
    log_ended(context, fighter, fighter.healed())
    return fight.with_fighters(fighter.healed())


def log_ended(context: BareContext, before: Fighter, after: Fighter) -> None:
    """Names each effect that a fighter has lost."""
    for effect in before.condition.effects:
        if effect not in after.condition.effects:
            _log_end(context, before, effect)


def end_effect(
    fight: Fight[FighterT, TurnT], context: BareContext, fighter_id: int, place: int
) -> Fight[FighterT, TurnT]:
    fighter = fight.fighter(fighter_id)
    effects = list(fighter.condition.effects)
    _log_end(context, fighter, effects.pop(place))
    return fight.with_fighters(fighter.with_condition(effects=tuple(effects)))


def counted_down(fight: Fight[FighterT, TurnT], context: BareContext) -> Fight[FighterT, TurnT]:
    """The fight as a new round begins. Time passes for those who have left it, too."""
    affected = (each for each in fight.fighters if each.condition.effects)
    fight = fight.with_fighters(*(_a_round_on(each, context) for each in affected))
    if not fight.reserve:
        return fight
    away = (_a_round_on(each, context).with_new_round() for each in fight.reserve)
    return replace(fight, reserve=tuple(away))


def effect_steps(fighter: Fighter, modified: str) -> tuple[Step, ...]:
    """What a fighter's effects add to one of the sums, each by its name."""
    if not fighter.condition.effects:
        return ()
    return tuple(
        Step(each.name, each.modifier)
        for each in fighter.condition.effects
        if each.modifies == modified
    )


def added_by(steps: Iterable[Step]) -> int:
    return sum(int(step.value) for step in steps)


def _a_round_on(fighter: FighterT, context: BareContext) -> FighterT:
    effects: list[Effect] = []
    for effect in fighter.condition.effects:
        if effect.rounds_left is None or not effect.has_begun:
            effects.append(replace(effect, has_begun=True))
        elif effect.rounds_left > 1:
            effects.append(replace(effect, rounds_left=effect.rounds_left - 1))
        else:
            _log_end(context, fighter, effect)
    return fighter.with_condition(effects=tuple(effects))


def _log_end(context: BareContext, fighter: Fighter, effect: Effect) -> None:
    context.log(_say("log.ended", name=fighter.name, effect=effect.name))
