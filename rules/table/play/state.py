"""What the play page works on: a character in a fight, and the scene around them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, Self, TypeAlias, TypeVar, cast

from rules.errors import InputError
from rules.fields import Inputs
from rules.game_rules import GameRules
from rules.records.copying import replace
from rules.screen.context import BareContext
from rules.table.fight import Fight, Turn, TurnT
from rules.table.person import Fighter, FighterT, Hit

SceneT = TypeVar("SceneT", bound=Inputs)


@dataclass(frozen=True, kw_only=True)
class Play(Generic[FighterT, TurnT, SceneT]):
    """`fight` is the device's if that is under way with the character in it: `is_in_fight`.

    Otherwise they are `alone`, and their round is not stored. The scene is what only the player
    knows, such as their target's figures. The last of the `hits` is dealt first.
    """

    fight: Fight[FighterT, TurnT]
    fighter_id: int
    is_in_fight: bool
    scene: SceneT
    hits: tuple[Hit, ...] = ()

    @property
    def fighter(self) -> FighterT:
        return self.fight.fighter(self.fighter_id)

    def with_fighter(self, fighter: FighterT) -> Self:
        return replace(self, fight=self.fight.with_fighters(fighter))

    def after(self, event: Callable[..., object], context: BareContext, *more: object) -> Self:
        """After an event of the fight that takes a fighter's id, and then these arguments."""
        fight = event(self.fight, context, self.fighter_id, *more)
        return replace(self, fight=cast("Fight[FighterT, TurnT]", fight))

    def with_scene(self, rules: GameRules, **values: object) -> Self:
        """None takes a field back to its default. Raises `InputError`."""
        return replace(self, scene=type(self.scene)(set_values(self.scene, rules) | values, rules))

    def with_attack(self, hand: int, hit: Hit | None) -> Self:
        """A new attack replaces that hand's waiting hit. The other hand's stays."""
        others = tuple(each for each in self.hits if each.hand != hand)
        return replace(self, hits=(*others, hit) if hit else others)


BarePlay: TypeAlias = Play[Fighter, Turn, Inputs]


def set_values(scene: Inputs, rules: GameRules) -> dict[str, object]:
    """Those that differ from their defaults."""
    return {
        name: list(value) if isinstance(value, tuple) else value
        for name, field in scene.fields.items()
        if (value := getattr(scene, name)) != field.left_out(rules)
    }


def read_scene(kind: type[SceneT], values: Mapping[str, object], rules: GameRules) -> SceneT:
    """A value that the site's tables no longer allow gives way to the default."""
    try:
        return kind(values, rules)
    except InputError as error:
        faulty = {fault.path for fault in error.faults}
        sound = (values.keys() & kind.fields) - faulty
        return kind({name: values[name] for name in sound}, rules)
