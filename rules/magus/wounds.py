"""What a blow does: SFÉ, Túlütés, 00, Fp and Ép, Csonkolás and the Morális szabály."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.dice.notation import Dice
from rules.magus.hitting import BOW, MELEE, has_automatic_results, is_overstrike
from rules.magus.refs import Rule, Ruled
from rules.magus.tables import Rules
from rules.magus.terms import Term, modifier, total

STANDING, FAINTED, DYING, DEAD = STATES = ("standing", "fainted", "dying", "dead")
UNMAIMED, PARALYSED, SEVERED = MAIMINGS = ("none", "paralysed", "severed")


class Blow(NamedTuple):
    """A hit, apart from its damage. `charge` holds if either side is charging."""

    margin: int = 0
    roll_00: bool = False
    kind: str = MELEE
    cutting: bool = False
    body_part: str = "none"
    charge: bool = False


class Victim(NamedTuple):
    """Fp and Ép that are not known are taken to be plenty."""

    sfe: int = 0
    fp: int | None = None
    ep: int | None = None
    player_character: bool = False

    @property
    def is_dying(self) -> bool:
        return self.ep is not None and self.ep <= 0


class Wound(NamedTuple):
    """Each stage of the reckoning, in order, so that it can be explained."""

    overstrike: bool
    doubled: int  # Added by a charge.
    absorbed: int
    to_fp: int
    to_ep: int
    roll_00_ep: int
    spared_ep: int  # By the Morális szabály.
    ep_lost: int
    fp_lost: int

    @property
    def blow_ep(self) -> int:
        """The Ép that count for maiming."""
        return self.to_ep + self.roll_00_ep


def explodes(kind: str, rules: Rules) -> bool:
    """Whether the Íjász szabály covers the damage dice."""
    return kind == BOW or (kind != MELEE and rules.rulings.archer_rule == "all")


def damage_rerolls(kind: str, rules: Rules) -> int | None:
    """How often a damage die's top face is rolled again. None is no limit."""
    return None if explodes(kind, rules) else 0


def damage_terms(rolled: int, dice: Dice, added: Sequence[Term] = ()) -> list[Term]:
    """The finished Sp, before the SFÉ. `rolled` is what the dice show."""
    terms = [
        Term("term.dice", rolled, Rule.DAMAGE),
        *modifier("term.weapon_bonus", dice.bonus, Rule.WEAPONS),
        *added,
    ]
    return terms + modifier("term.least_damage", max(-total(terms), 0), Rule.DAMAGE)


def wound(damage: int, blow: Blow, victim: Victim, rules: Rules) -> Wound:
    """`damage` is the finished Sp: the dice, their re-rolls and the bonus."""
    damage = max(damage, 0)
    roll_00 = blow.roll_00 and has_automatic_results(blow.kind, rules)
    overstrike = is_overstrike(blow.margin, blow.kind, rules)
    doubled = damage if blow.charge and rules.rulings.charge_damage == "double" else 0
    absorbed = 0 if roll_00 else min(victim.sfe, damage + doubled)
    through = damage + doubled - absorbed
    to_ep = through if overstrike else _past_fp(through, victim.fp, rules)
    roll_00_ep = rules.numbers.roll_00_ep if roll_00 else 0
    spared = _spared(to_ep + roll_00_ep, victim)
    ep_lost = to_ep + roll_00_ep - spared
    to_fp = through - to_ep
    fp_due = to_fp + ep_lost * rules.numbers.fp_per_ep
    fp_lost = fp_due if victim.fp is None else min(fp_due, victim.fp)
    return Wound(overstrike, doubled, absorbed, to_fp, to_ep, roll_00_ep, spared, ep_lost, fp_lost)


def after(hurt: Wound, victim: Victim) -> Victim:
    fp = None if victim.fp is None else victim.fp - hurt.fp_lost
    ep = None if victim.ep is None else victim.ep - hurt.ep_lost
    return Victim(victim.sfe, fp, ep, victim.player_character)


def maiming(part: str, hurt: Wound, blow: Blow, victim: Victim, rules: Rules) -> str:
    """What the blow does to a body part, if that is where it lands."""
    if not hurt.overstrike or part not in rules.maiming:
        return UNMAIMED
    row = rules.maiming[part]
    if blow.margin < row.margin or hurt.blow_ep < row.paralysed:
        return UNMAIMED
    is_protected = row.vital and victim.player_character
    severs = blow.cutting and hurt.blow_ep >= row.severed and not is_protected
    return SEVERED if severs else PARALYSED


def maimable(hurt: Wound, blow: Blow, victim: Victim, rules: Rules) -> dict[str, str]:
    """The body parts that the blow is heavy enough to maim, and what it would do to each."""
    fates = {part: maiming(part, hurt, blow, victim, rules) for part in rules.maiming}
    return {part: fate for part, fate in fates.items() if fate != UNMAIMED}


def is_spared_severing(part: str, hurt: Wound, blow: Blow, victim: Victim, rules: Rules) -> bool:
    """Whether the part would be cut off anyone but a player character."""
    if not victim.player_character or maiming(part, hurt, blow, victim, rules) != PARALYSED:
        return False
    return maiming(part, hurt, blow, victim._replace(player_character=False), rules) == SEVERED


def state_after(hurt: Wound, blow: Blow, victim: Victim, rules: Rules) -> str | None:
    """None where it turns on Fp or Ép that are not known."""
    left = after(hurt, victim)
    is_severed = maiming(blow.body_part, hurt, blow, victim, rules) == SEVERED
    if victim.is_dying or (is_severed and rules.maiming[blow.body_part].vital):
        return DEAD
    if left.ep is not None and left.ep <= 0:
        return DYING if left.ep == 0 else DEAD
    if left.fp is None or (left.ep is None and hurt.ep_lost):
        return None
    return STANDING if left.fp > 0 else FAINTED


def wound_rulings(hurt: Wound, blow: Blow, victim: Victim, rules: Rules) -> list[Ruled]:
    """The rulings without which this wound could differ."""
    is_shot = blow.kind != MELEE
    threshold = rules.numbers.overstrike_margin
    left = after(hurt, victim)
    parts = maimable(hurt, blow, victim, rules) if hurt.overstrike else {}
    at_stake = [blow.body_part] if blow.body_part in rules.maiming else parts
    applying = {
        Ruled.AIMED_AUTOMATIC: is_shot and blow.roll_00,
        Ruled.AIMED_OVERSTRIKE: is_shot and blow.margin >= threshold,
        Ruled.OVERSTRIKE_MARGIN: hurt.overstrike and blow.margin == threshold,
        Ruled.CHARGE_DAMAGE: blow.charge,
        Ruled.ROLL_00: hurt.roll_00_ep > 0,
        Ruled.SFE: hurt.absorbed > 0 and (hurt.overstrike or hurt.absorbed < victim.sfe),
        Ruled.FP_RUNS_OUT: left.fp == 0,
        Ruled.MORAL_FP: hurt.spared_ep > 0,
        Ruled.ZERO_EP: left.is_dying and not victim.player_character,
        Ruled.MAIMED_PART: bool(parts),
        Ruled.PLAYER_SEVERED: any(
            is_spared_severing(part, hurt, blow, victim, rules) for part in at_stake
        ),
    }
    return [ruling for ruling, applies in applying.items() if applies]


def _past_fp(through: int, fp: int | None, rules: Rules) -> int:
    """How much of a plain hit comes off Ép for want of Fp."""
    if fp is None or (fp > 0 and rules.rulings.fp_runs_out == "lost"):
        return 0
    return max(through - fp, 0)


def _spared(blow_ep: int, victim: Victim) -> int:
    if not victim.player_character or victim.ep is None or victim.is_dying:
        return 0
    return max(blow_ep - victim.ep, 0)
