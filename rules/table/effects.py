"""Effects in the GM's own words, which may count down, modify a sum and deal damage."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, TypeAlias, cast

from rules.dice.notation import parse_dice
from rules.errors import InputError
from rules.fields import Choice, DiceField, Field, Inputs, Integer, OptionalInteger, Text
from rules.records.copying import replace
from rules.result import Step
from rules.screen.actions import Action, Badge, Picks, action
from rules.screen.boxes import Entry
from rules.screen.context import BareContext
from rules.table.fight import BareFight, Fight, TurnT
from rules.table.person import Effect, Fighter, FighterT
from rules.wording import Argument, Message, Phrase

EFFECT_FORM = "effect"

# A fighter after so much damage to that kind of points.
Harming: TypeAlias = Callable[[Fighter, int, str, BareContext], Fighter]

_MOST_EFFECTS = 20
_MOST_ROUNDS = 9999
_LARGEST_MODIFIER = 1000
_NOTHING = "nothing"
_INITIATIVE_SUMS = ("initiative", "ke")


def _say(key: str, /, **arguments: Argument) -> Message:
    return Message(f"fight.effect.{key}", **arguments)


class _EffectInputs(Inputs):
    effect = Text(label=_say("field.effect"), help=_say("help.effect"))
    rounds = OptionalInteger(1, _MOST_ROUNDS, label=_say("field.rounds"), help=_say("help.rounds"))
    counted_at = Choice(
        ("round", "turn"), labels="fight.effect.counted_at", label=_say("field.counted_at")
    )


class Effects:
    """`sums` are those that an effect can modify, each worded under `<labels>.<sum>`.

    `points` are the kinds that it can harm, with their labels.
    """

    def __init__(
        self, sums: Sequence[str] = (), labels: str = "", points: Mapping[str, Phrase] | None = None
    ) -> None:
        self._labels = labels
        self._points = points = points or {}
        fields: dict[str, Field[object]] = {}
        if sums:
            names = {_NOTHING: _say(_NOTHING)} | {s: Message(f"{labels}.{s}") for s in sums}
            fields["modifies"] = Choice(names, labels=names, label=_say("field.modifies"))
            fields["modifier"] = Integer(
                -_LARGEST_MODIFIER,
                _LARGEST_MODIFIER,
                label=_say("field.modifier"),
                shown_when={"modifies": tuple(sums)},
            )
        if points:
            fields["each_round"] = DiceField(
                plain=True, label=_say("field.each_round"), help=_say("help.each_round")
            )
        if len(points) > 1:
            fields["harms"] = Choice(points, labels=points, label=_say("field.harms"))
        self.form = cast(type[_EffectInputs], type("EffectInputs", (_EffectInputs,), fields))

    def add_effect(self, fight: BareFight, context: BareContext, fighter: Fighter) -> BareFight:
        effect = self.entered(context)
        effect = replace(effect, has_begun=is_in_time(effect, fight, fighter.id))
        return fight.with_fighters(self.given(fighter, effect, context))

    def given(self, fighter: FighterT, effect: Effect, context: BareContext) -> FighterT:
        """It takes the place of one with the same name that modifies the same sum."""
        others = [each for each in fighter.condition.effects if not _is_same(each, effect)]
        if len(others) >= _MOST_EFFECTS:
            full = _say("error.too_many", name=fighter.name, most=_MOST_EFFECTS)
            raise InputError("effect", full)
        context.log(_say("log.begun", name=fighter.name, effect=self.worded(effect)))
        return fighter.with_condition(effects=(*others, effect))

    def entered(self, context: BareContext) -> Effect:
        form = context.form(self.form)
        if not form.effect:
            raise InputError("effect", _say("error.no_name"))
        counted_at = cast(Literal["round", "turn"], form.counted_at)
        effect = Effect(name=form.effect, rounds_left=form.rounds, counted_at=counted_at)
        if dice := getattr(form, "each_round", None):
            harms = getattr(form, "harms", next(iter(self._points)))
            effect = replace(effect, damage=dice.written(), harms=harms)
        modifies = getattr(form, "modifies", _NOTHING)
        if modifies == _NOTHING:
            return effect
        if not (modifier := getattr(form, "modifier", 0)):
            raise InputError("modifier", _say("error.no_modifier"))
        return replace(effect, modifies=modifies, modifier=modifier)

    def worded(self, effect: Effect) -> Phrase:
        text: Phrase = effect.name
        if effect.modifier:
            what = Message(f"{self._labels}.{effect.modifies}")
            text = _say("modifying", effect=text, what=what, by=effect.modifier)
        if effect.damage:
            points = self._points.get(effect.harms, effect.harms)
            dice = parse_dice(effect.damage).phrase()
            text = _say("harming", effect=text, dice=dice, points=points)
        if effect.rounds_left is None:
            return text
        key = "timed" if effect.counted_at == "round" else "timed_by_turn"
        return _say(key, effect=text, count=effect.rounds_left)

    def badges(self, fighter: Fighter) -> list[Badge]:
        return [Badge(self.worded(each)) for each in fighter.condition.effects]

    def endings(self, fighter: Fighter) -> list[Action]:
        """A chip for each effect. A tap ends it."""
        return [
            action(_say("do.end", effect=self.worded(each)), end_effect, fighter, place).on(True)
            for place, each in enumerate(fighter.condition.effects)
        ]

    def picks(self, fighter: Fighter) -> Picks:
        add = action(_say("do.add"), self.add_effect, fighter).asking(EFFECT_FORM, {})
        return Picks("", [*self.endings(fighter), add.with_icon("effect")])


def is_in_time(effect: Effect, fight: Fight[FighterT, TurnT], fighter_id: int) -> bool:
    """The round under way counts only if a new effect can still serve in it, so none is wasted."""
    if fight.phase == "declare":
        return True
    return effect.modifies not in _INITIATIVE_SUMS and any(
        turn.fighter == fighter_id and turn.nth == 1 and turn.is_counted and not turn.is_begun
        for turn in fight.turns
    )


def heal(fight: BareFight, context: BareContext, fighter: Fighter) -> BareFight:
    context.log(Message("fight.log.healed", name=fighter.name), fighter.tone("good"))
    log_ended(context, fighter, fighter.healed())
    return fight.with_fighters(fighter.healed())


def log_ended(context: BareContext, before: Fighter, after: Fighter) -> None:
    """Names each effect that a fighter has lost."""
    for effect in before.condition.effects:
        if not any(_is_same(effect, each) for each in after.condition.effects):
            _log_end(context, before, effect)


def end_effect(fight: BareFight, context: BareContext, fighter: Fighter, place: int) -> BareFight:
    effects = list(fighter.condition.effects)
    _log_end(context, fighter, effects.pop(place))
    return fight.with_fighters(fighter.with_condition(effects=tuple(effects)))


def due_entry(fight: BareFight, fighter: Fighter) -> Entry | None:
    """Between two rounds: the box for the damage that an effect is about to deal."""
    if fight.phase != "act" or fight.turns:
        return None
    entries = (_entry(fighter, each) for each in fighter.condition.effects if each.has_begun)
    return next(filter(None, entries), None)


def as_round_begins(fight: BareFight, harmed: Harming, context: BareContext) -> BareFight:
    """Counts off the round before. Time passes for those who have left the fight, too."""

    def a_round_on(fighter: Fighter) -> Fighter:
        fighter = _counted_off(fighter, ("round", "turn"), harmed, context)
        begun = (replace(each, has_begun=True) for each in fighter.condition.effects)
        return fighter.with_condition(effects=tuple(begun))

    fight = fight.with_fighters(*(a_round_on(f) for f in fight.fighters if f.condition.effects))
    if not fight.reserve:
        return fight
    return replace(fight, reserve=tuple(a_round_on(f).with_new_round() for f in fight.reserve))


def after_turn_of(
    fight: BareFight, fighter_id: int, harmed: Harming, context: BareContext
) -> BareFight:
    """Once they have no turn left in the round, it is over for the effects that go by turns."""
    fighter = fight.find(fighter_id)
    if not (fighter and fighter.condition.effects and fight.phase == "act"):
        return fight
    if not any(each.has_begun and each.counted_at == "turn" for each in fighter.condition.effects):
        return fight
    if fighter.is_holding or any(turn.fighter == fighter_id for turn in fight.turns):
        return fight
    return fight.with_fighters(_counted_off(fighter, ("turn",), harmed, context))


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


def _counted_off(
    fighter: Fighter, moments: Sequence[str], harmed: Harming, context: BareContext
) -> Fighter:
    """Each effect that is due deals its damage, loses a round, and waits for the next to begin."""
    effects: list[Effect] = []
    for effect in fighter.condition.effects:
        if not (effect.has_begun and effect.counted_at in moments):
            effects.append(effect)
            continue
        if effect.damage and not fighter.is_dead:
            entry = _entry(fighter, effect)
            amount = max(parse_dice(effect.damage).bonus + (context.roll(entry) if entry else 0), 0)
            context.log(_say("log.harms", name=fighter.name, effect=effect.name, amount=amount))
            fighter = harmed(fighter, amount, effect.harms, context)
        left = effect.rounds_left
        if left is None or left > 1:
            effects.append(replace(effect, rounds_left=left and left - 1, has_begun=False))
        else:
            _log_end(context, fighter, effect)
    return fighter.with_condition(effects=tuple(effects))


def _entry(fighter: Fighter, effect: Effect) -> Entry | None:
    dice = parse_dice(effect.damage).without_bonus() if effect.damage else None
    if dice is None or not dice.pools or fighter.is_dead:
        return None
    label = _say("entry", name=fighter.name, effect=effect.name)
    return Entry(f"effect_{fighter.id}", label, dice)


def _is_same(one: Effect, other: Effect) -> bool:
    return (one.name, one.modifies) == (other.name, other.modifies)


def _log_end(context: BareContext, fighter: Fighter, effect: Effect) -> None:
    context.log(_say("log.ended", name=fighter.name, effect=effect.name))
