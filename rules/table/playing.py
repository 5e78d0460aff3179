"""What a game gives the play page: a subclass of `Play`, with its events and its `page`."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, wraps
from typing import ClassVar, Generic, NamedTuple, Self, TypeAlias, TypeVar, cast

from rules.errors import InputError
from rules.fields import Field, Inputs, Integer
from rules.fields.choices import Listed
from rules.fields.numbers import Ranged
from rules.game_rules import GameRules, RulesT
from rules.records.copying import replace
from rules.result import Line, Note, Result, Sum
from rules.screen.actions import Action, Event, Figure, Picks
from rules.screen.boxes import Entry
from rules.screen.context import BareContext
from rules.screen.reusing import reused
from rules.table import counters, effects
from rules.table.fight import Fight, Turn, TurnT
from rules.table.person import Fighter, FighterT, Hit
from rules.table.spells import Caster, CasterT
from rules.wording import MINUS, Argument, Message, Phrase

SceneT = TypeVar("SceneT", bound=Inputs)


@dataclass(frozen=True)
class Total:
    """A figure of a weapon. `explain` is called only when it is tapped."""

    label: Phrase
    value: int | Phrase
    explain: Callable[[], Result] = field(compare=False)

    @property
    def phrase(self) -> Message:
        return labelled(self.label, self.value)


class Arm(NamedTuple):
    """A weapon: the chip that takes it in hand, and the totals that it then gives."""

    wield: Action
    totals: Sequence[Total]


class RollKey(NamedTuple):
    """A button with a box for real dice. `is_next` marks the one that is most likely wanted."""

    action: Action
    entry: Entry
    detail: int | Phrase
    is_next: bool = False


class Setting(NamedTuple):
    """A box for one of the scene's fields. A number has two `actions`, which step it."""

    field: Field[object]
    value: float | None
    actions: Sequence[Action]


class Group(NamedTuple):
    """Controls under one heading. `says` is what follows from them."""

    name: str
    label: Phrase
    controls: Sequence[Picks | Setting]
    folded: bool = False
    says: Sequence[Line] = ()


class Page(NamedTuple):
    """The first three stand by the points. The events of `wound_keys` read `amount_in`."""

    figures: Sequence[Figure]
    wound_keys: Sequence[Action]
    harm: Group
    arms: Sequence[Arm]
    groups: Sequence[Group]
    roll_keys: Sequence[RollKey]


@dataclass(frozen=True, kw_only=True)
class Play(Generic[FighterT, TurnT, SceneT, RulesT]):
    """A character in the fight that is under way, or else in a fight of one.

    The scene is what only the player knows, such as their target's figures.
    The last of the `hits` is dealt first.
    """

    scene_type: ClassVar[type[Inputs]]
    # The scene only checks and labels these fields. The condition holds their values.
    in_condition: ClassVar[Collection[str]] = ()

    rules: RulesT
    fight: Fight[FighterT, TurnT]
    fighter_id: int
    is_in_fight: bool
    scene: SceneT
    hits: tuple[Hit, ...]

    def new_page(self) -> Page:
        raise NotImplementedError

    @property
    def page(self) -> Page:
        """It is made anew only after a tap that changes more than the points."""
        play = self.with_fighter(self.fighter.without_light_wounds())
        return reused("page", play, play.new_page)

    def with_scene_plan(self) -> Self:
        """Outside a fight no round is stored, so the scene holds what the character plans."""
        return self

    @property
    def fighter(self) -> FighterT:
        return self.fight.fighter(self.fighter_id)

    @property
    def held(self) -> tuple[str, ...]:
        """The ids of the weapons in hand. When they change, the waiting hits are dropped."""
        return ()

    @property
    def scene_values(self) -> dict[str, object]:
        """Those that differ from their defaults."""
        return {
            name: list(value) if isinstance(value, tuple) else value
            for name, box in self.scene.fields.items()
            if (value := getattr(self.scene, name)) != box.left_out(self.rules)
        }

    def with_fight(self, fight: Fight[FighterT, TurnT]) -> Self:
        return replace(self, fight=fight)

    def with_fighter(self, fighter: FighterT) -> Self:
        return self.with_fight(self.fight.with_fighters(fighter))

    def after(self, event: Event, context: BareContext, *more: object) -> Self:
        """After an event of the fight that takes a fighter, and then these arguments."""
        fight = event(self.fight, context, self.fighter, *more)
        return self.with_fight(cast("Fight[FighterT, TurnT]", fight))

    def with_scene(self, **values: object) -> Self:
        """None takes a field back to its default. Raises `InputError`."""
        return replace(self, scene=type(self.scene)(self.scene_values | values, self.rules))

    def with_setting(self, name: str, typed: object) -> Self:
        checked = self.with_scene(**{name: typed})
        if name not in self.in_condition:
            return checked
        return self.with_fighter(self.fighter.with_condition(**{name: checked.in_scene(name)}))

    def with_attack(self, hand: int, hit: Hit | None) -> Self:
        """A new attack replaces that hand's waiting hit. The other hand's stays."""
        others = tuple(each for each in self.hits if each.hand != hand)
        return replace(self, hits=(*others, hit) if hit else others)

    def roll(self, context: BareContext, name: str) -> int:
        """The dice of the roll key whose entry has this name."""
        return context.roll(next(k.entry for k in self.page.roll_keys if k.entry.name == name))

    def in_scene(self, name: str) -> object:
        return getattr(self.scene, name)

    def value_of(self, name: str) -> float | None:
        holder = self.fighter.condition if name in self.in_condition else self.scene
        value: float | None = getattr(holder, name)
        return value

    def setting(self, name: str) -> Setting:
        box = self.scene.fields[name]
        steps = [
            Action(labelled(box.label or "", sign), Play.nudge, (name, way))
            for sign, way in ((MINUS, -1), ("+", 1))
        ]
        return Setting(box, self.value_of(name), steps if isinstance(box, Ranged) else [])

    def flag(self, name: str) -> Action:
        label = self.scene.fields[name].label or ""
        return Action(label, Play.switch, (name,), bool(self.in_scene(name)))

    def chips(self, name: str, without: Collection[str] = ()) -> Picks:
        """One for each option of the scene's field."""
        box, value = self.scene.fields[name], self.in_scene(name)
        assert isinstance(box, Listed)
        chosen = value if isinstance(value, tuple) else [value]
        actions = [
            Action(option.label, Play.choose, (name, option.value), option.value in chosen)
            for option in box.options(self.rules)
            if option.value not in without
        ]
        return Picks(box.label or "", actions)

    def nudge(self, context: BareContext, name: str, way: int) -> Self:
        """An empty box begins at its field's `start`."""
        box, value = self.scene.fields[name], self.value_of(name)
        assert isinstance(box, Ranged)
        if value is None:
            return self.with_setting(name, box.start)
        return self.with_setting(name, min(max(value + way * box.step, box.lowest), box.highest))

    def switch(self, context: BareContext, name: str) -> Self:
        return self.with_scene(**{name: not self.in_scene(name)})

    def choose(self, context: BareContext, name: str, option: str) -> Self:
        """A second tap takes it back."""
        value = self.in_scene(name)
        if isinstance(value, tuple):
            return self.with_scene(**{name: [*{*value} ^ {option}]})
        return self.with_scene(**{name: None if value == option else option})

    def keep(self, context: BareContext) -> Self:
        """Stores only what was typed into the settings, which every event takes first."""
        return self

    def end_fight(self, context: BareContext) -> Self:
        """Clears the scene, and what lasts for a fight. Only the GM ends one that is under way."""
        fighter = self.fighter if self.is_in_fight else self.fighter.after_fight()
        effects.log_ended(context, self.fighter, fighter)
        return replace(self.with_fighter(fighter), scene=type(self.scene)({}, self.rules), hits=())


BarePlay: TypeAlias = Play[Fighter, Turn, Inputs, GameRules]


class _AmountInputs(Inputs):
    amount = Integer(0, 9999, required=True)


def amount_in(context: BareContext) -> int:
    return context.form(_AmountInputs).amount


def labelled(label: Phrase, value: Argument) -> Message:
    return Message("play.setting", label=label, value=value)


def against(caption: Phrase, label: Phrase, value: float) -> Message:
    """Adds the target's figure to a caption, as the answer stays when the target changes."""
    return Message("play.list", parts=[caption, labelled(label, value)])


def log_answer(context: BareContext, caption: Phrase, result: Result) -> None:
    """An answer is its caption, which holds the explanation, and then its headline."""
    notes = [*(Note(fact.text) for fact in result.facts), *result.notes]
    context.log(caption, sums=result.sums, notes=notes, rulings=result.rulings)
    for line in result.headline:
        context.log(line.text, line.tone)


def log_initiative(
    context: BareContext, caption: Phrase, added: Sum, *remarks: Line, rulings: Sequence[str] = ()
) -> None:
    headline = [Line(Message("play.initiative", total=added.total)), *remarks]
    sums = [added._replace(label=Message("fight.initiative"))]
    log_answer(context, caption, Result({}, headline, sums=sums, rulings=rulings))


def check_is_up(fighter: Fighter) -> None:
    if fighter.is_down:
        raise InputError("play", Message("play.error.down", name=fighter.name))


def from_fight(actions: Iterable[Action]) -> list[Action]:
    """Actions of a fighter's panel, whose first argument is that fighter, for the play page."""
    return [Action(a.label, on_play(a.event), a.arguments[1:], a.is_on) for a in actions]


@cache
def on_play(event: Event) -> Callable[..., BarePlay]:
    """An event of the fight, for the character. Cached, so that equal actions compare equal."""

    @wraps(event)
    def done(play: BarePlay, context: BareContext, *given: object) -> BarePlay:
        return play.after(event, context, *given)

    return done


RECOVER = Action(Message("fight.do.heal"), on_play(effects.heal))


def casting(caster: Caster) -> Group:
    """For one whose spells cost something. What a spell does is told to the GM."""
    if (due := counters.price(caster, caster.spell)) is None:
        return Group("spell", "", [])
    label = Message("fight.spell.do.cast", counter=due[0].name, by=-due[1])
    return Group("spell", "", [Picks("", [Action(label, cast_spell, icon="effect")])])


def cast_spell(
    play: Play[CasterT, TurnT, SceneT, RulesT], context: BareContext
) -> Play[CasterT, TurnT, SceneT, RulesT]:
    check_is_up(play.fighter)
    context.log(Message("fight.spell.log.cast", name=play.fighter.name))
    return play.after(counters.pay, context, play.fighter.spell)
