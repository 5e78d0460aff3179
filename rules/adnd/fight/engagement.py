"""Who is fighting whom: the present attack, and who may break into the order against whom."""

from typing import NamedTuple

from rules.adnd.attack import Attack, Defence
from rules.adnd.blow import attack_count, attack_of, can_act, defence_of
from rules.adnd.sheet import ARMED, Fight, Fighter, Turn, Weapon
from rules.adnd.tables import Rules
from rules.table.counters import shortage
from rules.wording import Message

# The deeds whose outcome the GM gives.
WITH_OUTCOME = ("spell", "long_action", "magic_item", "other")


class Attempt(NamedTuple):
    """`attacker` is the actor as they aim at the target."""

    attacker: Fighter
    target: Fighter
    weapon: Weapon
    attack: Attack
    defence: Defence


def present_attempt(fight: Fight, rules: Rules) -> Attempt:
    turn, target = fight.turn, target_of(fight)
    if target is None:
        raise LookupError("There is nobody to attack in this turn.")
    attacker = fight.actor.aiming_at(target.id)
    weapon = (turn.second_weapon and attacker.second_weapon) or attacker.weapon
    attack = attack_of(attacker, weapon, rules, target.condition.situations, turn.cause)
    return Attempt(attacker, target, weapon, attack, defence_of(target))


def lacking(fight: Fight) -> Message | None:
    """Why the actor cannot pay for the present turn's attack or spell."""
    turn, actor = fight.turn, fight.actor
    if turn.is_begun or not actor.sheet.counters:
        return None
    if turn.is_waiting and turn.attack == 1 and actor.plan.deed not in ARMED:
        return shortage(actor, actor.spell) if actor.plan.deed == "spell" else None
    return shortage(actor, (turn.second_weapon and actor.second_weapon) or actor.weapon)


def is_attack(fight: Fight, rules: Rules) -> bool:
    """Whether the present turn is one."""
    turn, actor = fight.turn, fight.actor
    if not turn.is_waiting or turn.attack > 1:
        return not lacking(fight)
    return actor.plan.deed != "covering" and attack_count(actor, fight.round, rules) > 0


def has_outcome(fight: Fight) -> bool:
    """Whether the present turn is a spell or the like, and takes effect now."""
    plan = fight.actor.plan
    is_unfinished = plan.deed == "long_action" and plan.rounds_left > 1
    is_due = fight.turn.is_waiting and plan.deed in WITH_OUTCOME
    return is_due and not (is_unfinished or lacking(fight))


def target_of(fight: Fight) -> Fighter | None:
    """Whom the actor would attack."""
    chosen = fight.turn.target or fight.turn.picked
    if chosen and (target := fight.find(chosen)):
        return target
    last = fight.find(fight.actor.target)
    return last if last and not last.is_out else fight.default_target()


def first_action(fight: Fight, fighter_id: int) -> Turn | None:
    """None once the fighter has acted in this round."""
    own = (turn for turn in fight.turns if turn.fighter == fighter_id and turn.is_waiting)
    return next((turn for turn in own if turn.attack == 1), None)


def can_hold(fight: Fight) -> bool:
    turn, plan = fight.turn, fight.actor.plan
    is_timed = plan.deed in ("melee", "missile", "spell", "magic_item", "other")
    return is_timed and turn.is_waiting and turn.attack == 1 and not turn.last_blow


def covered(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """Whom a fighter who covers a spot can shoot: only those who come later in the round."""
    if fighter.round.waiting != "covering" or fighter.plan.deed != "covering":
        return []
    own = fighter.round.initiative or 0

    def is_later(other: Fighter) -> bool:
        total = other.round.initiative
        return other.plan.deed == "long_action" or total is None or total > own

    return [*filter(is_later, fight.opponents(fighter))]


def has_free_action(fighter: Fighter, rules: Rules) -> bool:
    return fighter.round.free_actions_used < rules.numbers.free_actions


def interruptible(fight: Fight, fighter: Fighter, rules: Rules) -> list[Fighter]:
    """Those who withdraw or parry keep their guard up, and provoke no such attack."""
    if not (fighter.weapon.melee and has_free_action(fighter, rules)):
        return []
    return [e for e in fight.opponents(fighter) if e.plan.deed not in ("withdrawal", "parry")]


def pursuers(fight: Fight, rules: Rules) -> list[Fighter]:
    """Those who may still have their attacks on the actor, who flees."""
    if fight.actor.plan.deed != "flight" or fight.actor.is_out:
        return []
    return [
        each
        for each in fight.opponents(fight.actor)
        if each.weapon.melee and can_act(each, rules) and each.id not in fight.turn.pursuers
    ]


def receiver(fight: Fight, rules: Rules) -> Fighter | None:
    """The target of the present charge, if they have a melee attack left to meet it with."""
    is_charge = fight.actor.plan.deed == "charge" and fight.turn.cause == "own"
    target = target_of(fight) if is_charge else None
    if target is None or target.plan.deed != "melee" or not can_act(target, rules):
        return None
    return target if target.round.waiting == "holding" or first_action(fight, target.id) else None


def holders(fight: Fight, rules: Rules) -> list[Fighter]:
    return [e for e in fight.fighters if e.round.waiting == "holding" and can_act(e, rules)]


def shooters(fight: Fight, rules: Rules) -> list[Fighter]:
    """Those who cover the actor's way."""
    if not fight.turn.is_waiting:
        return []
    return [e for e in fight.fighters if fight.actor in covered(fight, e) and can_act(e, rules)]
