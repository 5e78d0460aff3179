"""What a fight remembers of a turn, and who is fighting whom."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import TypeAlias

from rules.magus import blow
from rules.magus.hitting import MELEE
from rules.magus.magic import needs_calm
from rules.magus.movement import sprint_per_segment, time_to_cover
from rules.magus.sheet import Fighter, Maiming
from rules.magus.tables import Rules
from rules.magus.wounds import STANDING
from rules.screen import context
from rules.table import fight as table
from rules.table.person import DiceText
from rules.table.spells import CastingTurn


@dataclass(frozen=True, kw_only=True)
class Hit:
    """An attack that has landed. It waits for its damage, then for one of `maimings`."""

    target: int
    dice: DiceText
    margin: int = 0
    roll_00: bool = False
    kind: str = MELEE
    cutting: bool = False
    charge: bool = False
    maimings: tuple[Maiming, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Turn(CastingTurn):
    """One who is hurt by a simultaneous blow still acts as if unhurt.

    For that, `maimings_before` is how many maimings they had when the moment began. `hindered`
    are all who were so hurt. They count as attackers until the moment is over.
    An `extra` attack is the GM's gift: it stands outside the waves, and takes none of the round.
    A caster `concentrates` if the GM lets this turn's spell work though it is disturbed.
    """

    wave: int = 0
    called_shot: str = "none"
    hit: Hit | None = None
    maimings_before: int | None = None
    hindered: tuple[int, ...] = ()
    extra: bool = False
    concentrates: bool = False

    @property
    def identity(self) -> str:
        return "extra" if self.extra else str(self.wave)

    @property
    def nth(self) -> int:
        return self.wave + 1

    @property
    def is_begun(self) -> bool:
        return self.hit is not None

    @property
    def landed(self) -> Hit:
        assert self.hit, "Only a turn with a hit offers what follows one."
        return self.hit

    @property
    def is_under_way(self) -> bool:
        return self.hit is not None or self.maimings_before is not None or self.extra

    @property
    def is_counted(self) -> bool:
        return not self.extra


Fight: TypeAlias = table.Fight[Fighter, Turn]
Context: TypeAlias = context.Context[Rules]


def landed_hits(fight: Fight) -> list[int]:
    """Whose attacks wait for their damage. Such an attack has been made."""
    return [turn.fighter for turn in fight.turns if turn.hit and not turn.extra]


def turns_taken(fight: Fight, fighter: Fighter) -> int:
    return fighter.round.made + landed_hits(fight).count(fighter.id)


def acting(fight: Fight) -> Fighter:
    """The present actor's limbs as they were when this moment began."""
    actor, before = fight.actor, fight.turn.maimings_before
    if before is None:
        return actor
    return actor.with_condition(maimings=actor.condition.maimings[:before])


def closing_segments(fighter: Fighter, rules: Rules) -> int:
    """The time to run up to the target. One who cannot run takes the whole round."""
    if not fighter.round.gap:
        return 0
    segments = time_to_cover(fighter.round.gap, sprint_per_segment(fighter.sheet.speed, rules))
    return rules.numbers.round_segments if segments is None else segments


def melee_attackers(fight: Fight, defender: Fighter, rules: Rules) -> list[Fighter]:
    """Those who have picked this target and have reached it."""
    return [
        each
        for each in fight.fighters
        if each.round.target == defender.id
        and (not each.is_down or _strikes_while_falling(fight, each))
        and (not each.round.gap or each.round.made)
        and blow.is_fencing(each, rules)
        and not blow.obstacle(each, rules)
    ]


def is_disturbed(fight: Fight, caster: Fighter, rules: Rules) -> bool:
    """Whether the spell needs calm or Védekező harc, and has neither."""
    return (
        caster.round.plan == "spell"
        and needs_calm(caster.casting_segments, rules)
        and "defensive" not in caster.condition.situations
        and bool(melee_attackers(fight, caster, rules))
    )


def target_of(fight: Fight) -> Fighter | None:
    """Whom the actor would attack."""
    return fight.find(fight.actor.target) or fight.default_target()


def aiming_at(fighter: Fighter, target: Fighter) -> Fighter:
    if (fighter.target, fighter.round.target_state) == (target.id, target.state):
        return fighter
    turned = fighter if fighter.target in (None, target.id) else disengaged(fighter)
    return turned.with_round(target=target.id, target_state=target.state)


def disengaged(fighter: Fighter) -> Fighter:
    """What held against one target does not pass to the next."""
    return fighter.with_round(
        target=None, target_state=STANDING, shot_modifier=0, direction="front"
    )


def without_situations(fighter: Fighter, ended: Collection[str]) -> Fighter:
    if not (held := fighter.condition.situations):
        return fighter
    kept = tuple(each for each in held if each not in ended)
    return fighter if kept == held else fighter.with_condition(situations=kept)


def without_lost_targets(fight: Fight) -> Fight:
    """Nobody goes on striking one who has fallen, unless the GM picked them as they now are."""
    standing = {None, *[each.id for each in fight.fighters if not each.is_down]}
    for each in [each for each in fight.fighters if each.round.target not in standing]:
        target = fight.find(each.target)
        if target is None or target.state != each.round.target_state:
            fight = fight.with_fighters(disengaged(each))
    return fight


def _strikes_while_falling(fight: Fight, fighter: Fighter) -> bool:
    is_due = any(turn.fighter == fighter.id and turn.is_under_way for turn in fight.turns)
    return is_due or (bool(fight.turns) and fighter.id in fight.turn.hindered)
