"""An AD&D person: the sheet, the condition and the round, and a fight made of them."""

from dataclasses import dataclass, field
from typing import Literal, Self, TypeAlias

from rules.adnd.attack import worn_ac
from rules.adnd.movement import Pace
from rules.adnd.tables import Rules
from rules.dice.notation import parse_dice
from rules.records.copying import Copyable, replace
from rules.screen import context
from rules.table import fight, person
from rules.table.person import DiceOrEmpty, DiceText
from rules.table.spells import Caster, CasterSheet, CastingTurn

Deed: TypeAlias = Literal[
    "melee",
    "missile",
    "charge",
    "parry",
    "covering",
    "spell",
    "long_action",
    "magic_item",
    "other",
    "withdrawal",
    "move",
    "flight",
    "sprint",
]
# Why a turn is had. All but "own" are single attacks that break into the order.
Cause: TypeAlias = Literal["own", "covering", "interrupting", "fleeing", "extra"]

SHOOTING = ("missile", "covering")
STRIKING = ("melee", "charge")
ARMED = (*STRIKING, *SHOOTING)
RUNNING = ("flight", "move", "sprint")
NO_ARMOUR = "none"


@dataclass(frozen=True, kw_only=True)
class Weapon(person.Usable):
    """`weapon` is the row that it was filled from. With no `attacks`, class and level decide."""

    weapon: str = ""
    speed: int = 0
    dice: DiceText
    dice_large: DiceOrEmpty = ""
    attacks: float | None = None
    rate_of_fire: float = 0
    modifier: int = 0
    bonus: int = 0
    melee: bool = True
    polearm: bool = False
    two_handed: bool = False

    @property
    def title(self) -> str:
        return self.name or self.weapon

    def suits(self, deed: Deed) -> bool:
        if deed in SHOOTING:
            return self.rate_of_fire > 0
        return self.melee or deed not in STRIKING

    def pairs_with(self, other: "Weapon") -> bool:
        is_free = not (self.two_handed or other.two_handed)
        return is_free and self.melee and other.melee and self.id != other.id

    def from_table(self, rules: Rules) -> Self:
        """With the figures of its row, if the site has that."""
        row = rules.weapons.get(self.weapon)
        if row is None:
            return self
        return replace(
            self,
            speed=row.speed,
            dice=parse_dice(row.damage_small_medium).written(),
            dice_large=parse_dice(row.damage_large).written(),
            rate_of_fire=row.rate_of_fire or 0,
            melee=row.melee,
            polearm=row.polearm,
            two_handed=row.two_handed,
        )


@dataclass(frozen=True, kw_only=True)
class Sheet(CasterSheet):
    """`thac0` includes no weapon. `ac` includes the shield and the Dexterity adjustment.

    That adjustment is signed as the books print it: −2 is the better one.
    """

    full_hp: int = 0
    thac0: int = 20
    ac: int = 10
    armour: str = ""
    dex_adjustment: int = 0
    shield_bonus: int = 0
    weapons: tuple[Weapon, ...] = ()
    character_class: str = ""
    level: int = 1
    warrior: bool = False
    move: float = 12
    size: Literal["small_medium", "large"] = "small_medium"
    initiative_modifier: int = 0

    def is_sound(self) -> bool:
        ids = {weapon.id for weapon in self.weapons}
        return self.full_hp > 0 and 0 < len(ids) == len(self.weapons)

    def weapon(self, weapon_id: str) -> Weapon:
        """The first one stands in for a weapon that is gone."""
        for each in self.weapons:
            if each.id == weapon_id:
                return each
        return self.weapons[0]

    def with_armour_ac(self, rules: Rules) -> Self:
        """A typed AC stays, and so does that of an armour which the site lacks."""
        bare = armour_acs(rules).get(self.armour)
        if bare is None:
            return self
        return replace(self, ac=worn_ac(bare, -self.dex_adjustment, self.shield_bonus))


@dataclass(frozen=True, kw_only=True)
class Condition(person.Condition):
    """`situations` are rows of the attack modifiers. `loading` counts the rounds to reload."""

    hp_lost: int = 0
    wielded: str = ""
    second: str = ""
    shield_down: bool = False
    loading: int = 0
    situations: tuple[str, ...] = ()
    modifier: int = 0
    damage_modifier: int = 0

    def healed(self) -> Self:
        return replace(super().healed(), hp_lost=0)

    def after_fight(self) -> Self:
        ended = super().after_fight()
        return replace(ended, loading=0, situations=(), modifier=0, damage_modifier=0)


@dataclass(frozen=True, kw_only=True)
class Plan(Copyable):
    """A declaration. Its spell overrides the sheet's, and `rounds_left` counts this round."""

    deed: Deed = "melee"
    pace: Pace = "still"
    casting_time: int = 1
    spell_dice: DiceOrEmpty | None = None
    spell_cost: int | None = None
    rounds_left: int = 0


@dataclass(frozen=True, kw_only=True)
class Aim(Copyable):
    """Whom a fighter attacks, and how things stand between the two."""

    target: int | None = None
    range: str = "short"
    cover: str | None = None
    only_concealed: bool = False
    from_behind: bool = False
    modifier: int = 0


@dataclass(frozen=True, kw_only=True)
class Round(person.Round):
    """`planned` counts the own turns that were handed out, and `taken` those that are used up."""

    plan: Plan = field(default_factory=Plan)
    aim: Aim = field(default_factory=Aim)
    has_fled: bool = False
    initiative: int | None = None
    planned: int | None = None
    taken: int = 0
    waiting: Literal["covering", "holding"] | None = None
    has_covered: bool = False
    free_actions_used: int = 0


@dataclass(frozen=True, kw_only=True)
class Fighter(Caster):
    sheet: Sheet = field(default_factory=Sheet)
    condition: Condition = field(default_factory=Condition)
    round: Round = field(default_factory=Round)

    @property
    def plan(self) -> Plan:
        return self.round.plan

    @property
    def weapon(self) -> Weapon:
        wielded = self.condition.wielded
        return self.sheet.weapon(wielded) if wielded else self.sheet.weapons[0]

    @property
    def second_weapon(self) -> Weapon | None:
        if not self.condition.second:
            return None
        second = self.sheet.weapon(self.condition.second)
        is_held = second.id == self.condition.second and self.weapon.pairs_with(second)
        return second if is_held else None

    @property
    def hp(self) -> int:
        return self.sheet.full_hp - self.condition.hp_lost

    @property
    def is_down(self) -> bool:
        return self.condition.hp_lost >= self.sheet.full_hp

    @property
    def is_out(self) -> bool:
        return self.round.has_fled or self.condition.hp_lost >= self.sheet.full_hp

    @property
    def target(self) -> int | None:
        return self.round.aim.target

    @property
    def spell_dice(self) -> str:
        declared = self.round.plan.spell_dice
        return self.sheet.spell_dice if declared is None else declared

    @property
    def spell(self) -> person.Usable:
        return self.sheet.spell(self.round.plan.spell_cost)

    @property
    def is_holding(self) -> bool:
        return self.round.waiting is not None

    @property
    def aims_spell(self) -> bool:
        """Only attacks declare a target, so it is no guide to a potion or a blessing."""
        return self.plan.deed == "spell" and bool(self.spell_dice)

    @property
    def usual_plan(self) -> Plan:
        """To stand and attack with the weapon in hand."""
        deed: Deed = "melee" if self.weapon.melee else "missile"
        return replace(self.plan, deed=deed, pace="still", rounds_left=0)

    def with_plan(self, plan: Plan) -> Self:
        """A deed that the weapon in hand does not allow gives way to the usual one."""
        planned = self.with_round(plan=plan)
        if self.weapon.suits(plan.deed):
            return planned
        return planned.with_round(plan=planned.usual_plan)

    def without_light_wounds(self) -> Self:
        return self if self.is_down else self.with_condition(hp_lost=0)

    def with_new_round(self) -> Self:
        return replace(self, round=Round()).with_plan(Plan())

    def entering_round(self) -> Self:
        now = self.round
        return self if now.initiative is None or now.waiting else self.with_round(planned=now.taken)

    def after_turn(self) -> Self:
        return replace(self, round=replace(self.round, taken=self.round.taken + 1))

    def wielding(self, weapon: Weapon) -> Self:
        """Switches weapon, and forgets the range, deed and second weapon that went with the old."""
        if weapon is self.weapon:
            return self
        armed = self.with_condition(wielded=weapon.id)
        armed = armed.with_round(aim=replace(self.round.aim, range=Aim.range))
        if armed.second_weapon is None:
            armed = armed.with_condition(second="")
        had_to_shoot = self.plan.deed == "missile" and not self.weapon.melee
        return armed.with_plan(armed.usual_plan if had_to_shoot and weapon.melee else self.plan)

    def aiming_at(self, target_id: int) -> Self:
        """Cover and the like belong to one target. The range is likely to hold for the next."""
        if self.target == target_id:
            return self
        return self.with_round(aim=Aim(target=target_id, range=self.round.aim.range))


@dataclass(frozen=True, kw_only=True)
class Turn(CastingTurn):
    """`target` is set where there is no choice, and `picked` where the GM has made one.

    `stage` is the roll that is awaited. `pursuers` have had their attacks on this runner.
    """

    cause: Cause = "own"
    attack: int = 1
    long_action: bool = False
    target: int | None = None
    picked: int | None = None
    stage: Literal["attack", "damage"] = "attack"
    second_weapon: bool = False
    doubled: bool = False
    last_blow: bool = False
    pursuers: tuple[int, ...] = ()

    @property
    def identity(self) -> str:
        at = self.target if self.cause not in ("own", "extra") else None
        return f"{self.cause}-{self.attack}-{int(self.second_weapon)}-{at or 0}"

    @property
    def nth(self) -> int:
        return self.attack

    @property
    def is_begun(self) -> bool:
        return self.stage == "damage"

    @property
    def is_counted(self) -> bool:
        return self.cause == "own"

    @property
    def is_waiting(self) -> bool:
        """Whether it is one of the fighter's own, and not yet begun."""
        return self.cause == "own" and self.target is None


Fight: TypeAlias = fight.Fight[Fighter, Turn]
Context: TypeAlias = context.Context[Rules]


def armour_acs(rules: Rules) -> dict[str, int]:
    worn = {name: row.ac for name, row in rules.armour.items()}
    return {NO_ARMOUR: rules.numbers.unarmoured_ac, **worn}
