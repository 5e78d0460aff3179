"""A M.A.G.U.S. person: the sheet, the condition and the round. Times are in segments."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, Self, TypeAlias, get_args

from rules.magus.hitting import MELEE
from rules.magus.wounds import DEAD, DYING, FAINTED, STANDING
from rules.records.copying import replace
from rules.table import person
from rules.table.person import DiceOrEmpty, DiceText
from rules.table.spells import Caster, CasterSheet

Plan: TypeAlias = Literal["weapon", "other", "spell"]
BodyPart: TypeAlias = Literal["leg", "weapon_arm", "shield_arm", "head", "torso"]
Yielding: TypeAlias = Literal["no", "gives_way", "free_action"]
# Lower acts sooner, and equal at once. Empty until the initiative is rolled.
Rank: TypeAlias = tuple[int, ...]

BODY_PARTS: tuple[BodyPart, ...] = get_args(BodyPart)
HELPLESS = "helpless"
LARGEST_SIZE = 5


@dataclass(frozen=True, kw_only=True)
class Weapon(person.Usable):
    """`kind` is melee or a row of the reload times, and `value` is the TÉ or the CÉ."""

    preset: str = ""
    kind: str = MELEE
    dice: DiceText = "1k6"
    ke: int = 0
    value: int = 0
    ve: int = 0
    size: int = 1
    segments: int | None = None
    cutting: bool = False
    two_handed: bool = False
    range: int | None = None

    @property
    def title(self) -> str:
        return self.name or self.preset


@dataclass(frozen=True, kw_only=True)
class Parts:
    """What the totals are made of. The attributes are without armour, and HM is of all levels."""

    strength: int = 0
    own_speed: int = 0
    dexterity: int = 0
    perception: int = 0
    base_ke: int = 0
    base_te: int = 0
    base_ve: int = 0
    base_ce: int = 0
    hm_ke: int = 0
    hm_te: int = 0
    hm_ve: int = 0
    hm_ce: int = 0
    skill_ke: int = 0
    skill_te: int = 0
    skill_ve: int = 0
    skill_ce: int = 0
    archer: bool = False
    mgt: int = 0
    shield_mgt: int = 0


@dataclass(frozen=True, kw_only=True)
class Sheet(CasterSheet):
    """KÉ, TÉ, VÉ and CÉ are without weapon and shield, however they were entered."""

    max_fp: int = 1
    max_ep: int = 1
    ke: int = 0
    te: int = 0
    ve: int = 0
    ce: int = 0
    weapons: tuple[Weapon, ...] = ()
    armour: str = ""
    sfe: int = 0
    shield: str = ""
    shield_ve: int = 0
    weapon_skill: int = 0
    magic_skill: int = 0
    casting_segments: int = 1
    usually_casts: bool = False
    battle_experience: int = 0
    riding: int = 0
    skill_attacks: int = 0
    two_weapon_skill: bool = False
    shield_skill: bool = False
    martial_artist: bool = False
    speed: int = 12
    target_size: str = "human"
    npc: bool = False

    level: int | None = None
    caster: bool = False
    with_shield: bool = False  # The VÉ that was typed with a weapon included the shield.
    parts: Parts | None = None  # Kept while another entry is chosen.

    @property
    def counted_parts(self) -> Parts | None:
        """The parts, if the totals were worked out from them."""
        return self.parts if self.entry == "parts" else None

    @property
    def skill_ke(self) -> int:
        """It is not in `ke`, as it counts only with a weapon."""
        return self.parts.skill_ke if self.parts and self.entry == "parts" else 0

    def is_sound(self) -> bool:
        has_points = self.max_fp > 0 and self.max_ep > 0
        return has_points and all(1 <= w.size <= LARGEST_SIZE for w in self.weapons)


@dataclass(frozen=True, kw_only=True)
class Maiming:
    part: BodyPart
    severed: bool = False


@dataclass(frozen=True, kw_only=True)
class Condition(person.Condition):
    fp_lost: int = 0
    ep_lost: int = 0
    maimings: tuple[Maiming, ...] = ()
    rounds_to_live: int | None = None
    helped: bool = False
    dead: bool = False

    # By the weapons' ids. An id that the sheet lacks means its first weapon, and no second one.
    wielded: str = ""
    second: str = ""
    shield_down: bool = False

    # These end with the fight.
    last_next_round: bool = False
    helpless: bool = False
    situations: tuple[str, ...] = ()
    stance: str = "retreating"
    loaded_at: Mapping[str, int] = field(default_factory=dict)  # The segment, by weapon id.
    ke_modifier: int = 0
    attack_modifier: int = 0
    ve_modifier: int = 0

    def healed(self) -> Self:
        return replace(
            super().healed(),
            fp_lost=0,
            ep_lost=0,
            maimings=(),
            rounds_to_live=None,
            helped=False,
            dead=False,
        )

    def after_fight(self) -> Self:
        return replace(
            super().after_fight(),
            last_next_round=False,
            helpless=False,
            situations=(),
            stance=Condition.stance,
            loaded_at={},
            ke_modifier=0,
            attack_modifier=0,
            ve_modifier=0,
        )


@dataclass(frozen=True, kw_only=True)
class Weather:
    rain: str = "none"
    wind: str = "none"
    fog: str = "none"


@dataclass(frozen=True, kw_only=True)
class Progress(person.Round):
    """All that is forgotten when a round ends."""

    is_open: bool = False  # From the initiative until the last turn, even for one who is down.
    wounded: bool = False  # Last in this round, for Ép lost before it.
    yielding: Yielding = "no"
    direction: str = "front"
    roll: int | None = None
    score: int | None = None
    group: int = 0  # Its place in `initiative.GROUPS`.
    rank: Rank = ()
    raced: tuple[int, ...] = ()  # A caster's rivals whose contest is decided.
    earned_ke: int = 0  # The size bonus for the next initiative.

    planned: int = 0  # Turns handed out, one in each wave.
    made: int = 0  # Turns taken.
    stood_up: int = 0  # Turns spent getting up.
    earlier: int = 0  # Other turns taken before a change of weapon or plan.
    blows: int = 0  # Melee attacks since that change, on those who could defend themselves.
    delay: int = 0  # Segments lost to getting up, earlier turns, or waiting for a charge.
    free_at: int = 0  # The segment in which the last action ended.
    charged: bool = False
    finished: bool = False


_NO_PROGRESS = vars(Progress())


@dataclass(frozen=True, kw_only=True)
class Round(Progress):
    """The round's progress, and the declarations and timers that pass to the next round."""

    plan: Plan = "weapon"
    target: int | None = None
    target_state: str = STANDING  # When the target was picked.
    gap: int = 0  # To run before a melee attack.
    distance: float = 20  # To shoot across.
    shot_modifier: int = 0
    behaviour: str = "erratic"
    weather: Weather | None = None
    size_bonus: int = 0
    rested_at: int = 0
    cast_so_far: int = 0

    # In this fight, in place of the sheet's.
    spell_dice: DiceOrEmpty | None = None
    spell_cost: int | None = None
    casting_segments: int | None = None
    target_size: str | None = None

    def ended(self) -> Self:
        return replace(self, size_bonus=self.earned_ke, **_NO_PROGRESS)


@dataclass(frozen=True, kw_only=True)
class Fighter(Caster):
    sheet: Sheet = field(default_factory=Sheet)
    condition: Condition = field(default_factory=Condition)
    round: Round = field(default_factory=Round)

    @property
    def fp(self) -> int:
        return max(self.sheet.max_fp - self.condition.fp_lost, 0)

    @property
    def ep(self) -> int:
        return max(self.sheet.max_ep - self.condition.ep_lost, 0)

    @property
    def state(self) -> str:
        """One of the states of `rules.magus.wounds`, or HELPLESS."""
        if not self.is_down:
            return STANDING
        if self.condition.dead:
            return DEAD
        if not self.ep:
            return DYING
        return HELPLESS if self.fp else FAINTED

    @property
    def is_down(self) -> bool:
        sheet, condition = self.sheet, self.condition
        if condition.fp_lost >= sheet.max_fp or condition.ep_lost >= sheet.max_ep:
            return True
        if condition.dead or condition.helpless:
            return True
        return self.has_lost("torso") if condition.maimings else False

    @property
    def is_dead(self) -> bool:
        return self.condition.dead

    # Nobody flees in this game. The alias saves the forecast a call.
    is_out = is_down

    @property
    def target(self) -> int | None:
        return self.round.target

    @property
    def spell_dice(self) -> str:
        return self.sheet.spell_dice if self.round.spell_dice is None else self.round.spell_dice

    @property
    def spell(self) -> person.Usable:
        return self.sheet.spell(self.round.spell_cost)

    @property
    def casting_segments(self) -> int:
        return self.round.casting_segments or self.sheet.casting_segments

    def has_lost(self, part: BodyPart) -> bool:
        maimings = self.condition.maimings
        return any(each.part == part for each in maimings) if maimings else False

    def with_points(self, fp: int, ep: int) -> Self:
        """Each is kept between 0 and its maximum."""
        max_fp, max_ep = self.sheet.max_fp, self.sheet.max_ep
        return self.with_condition(
            fp_lost=min(max(max_fp - fp, 0), max_fp), ep_lost=min(max(max_ep - ep, 0), max_ep)
        )

    def without_light_wounds(self) -> Self:
        return self if self.is_down else self.with_condition(fp_lost=0, ep_lost=0)

    def with_new_round(self) -> Self:
        return replace(self, round=Round(plan="spell" if self.sheet.usually_casts else "weapon"))

    def entering_round(self) -> Self:
        return self.with_round(planned=0)

    def after_turn(self) -> Self:
        return self.with_round(made=self.round.made + 1)
