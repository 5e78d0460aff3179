"""What a person's figures come to. The filling, the play page, the fight and the forecast all ask
here, and hand the answers to the pure rules. A target is a `Defence`, its situations and its size.
"""

from collections.abc import Collection

from rules.adnd.attack import MELEE, TARGET_ACTIONS, Attack, Defence, armour_class
from rules.adnd.attack_rate import attacks_in_round, blows, class_attacks, loading_rounds, shots
from rules.adnd.damage import Blow, polearm_doubling
from rules.adnd.initiative import Declaration
from rules.adnd.movement import Pace, action_reach, reach
from rules.adnd.refs import Rule, Ruled
from rules.adnd.sheet import ARMED, SHOOTING, STRIKING, Cause, Deed, Fighter, Sheet, Weapon
from rules.adnd.tables import Rules
from rules.dice.notation import parse_dice
from rules.errors import InputError
from rules.result import Step, Sum
from rules.table.counters import shortage
from rules.table.effects import effect_steps
from rules.wording import Message

# Every other row of the attack modifiers describes the target.
ATTACKER_SITUATIONS = ("higher_ground",)

# The deeds that the table of actions lacks, and the rows that they move like.
_MOVES_LIKE = {"long_action": "spell", "other": "melee"}


def can_act(fighter: Fighter, rules: Rules) -> bool:
    """One who can be hit with no roll is asleep or held."""
    for name in fighter.condition.situations:
        if rules.attack_modifiers[name].automatic:
            return False
    return not fighter.is_down


def check_can_attack(fighter: Fighter, rules: Rules) -> None:
    if not can_act(fighter, rules):
        why = "play.error.down" if fighter.is_down else "adnd.play.held"
        raise InputError("play", Message(why, name=fighter.name))


def declaration(fighter: Fighter, roll: int | None = None, attacks: int = 1) -> Declaration:
    """Their initiative. With no roll, its total is what they add to one."""
    plan = fighter.plan
    casting_time = plan.casting_time if plan.deed == "spell" else 0
    return Declaration(
        roll=roll,
        speed=fighter.weapon.speed if plan.deed in ARMED else casting_time,
        modifier=fighter.sheet.initiative_modifier,
        attacks=attacks,
        long_action=plan.deed == "long_action",
        effects=effect_steps(fighter, "initiative"),
    )


def attack_of(
    fighter: Fighter,
    weapon: Weapon,
    rules: Rules,
    target_situations: Collection[str] = (),
    cause: Cause = "own",
) -> Attack:
    aim, own = fighter.round.aim, fighter.condition.situations
    situations = [
        name
        for name in (rules.attack_modifiers if own or target_situations else ())
        if name in (own if name in ATTACKER_SITUATIONS else target_situations)
    ]
    band = aim.range if is_shooting(fighter) and cause in ("own", "extra") else MELEE
    return Attack(
        thac0=fighter.sheet.thac0,
        modifier=weapon.modifier + fighter.condition.modifier + aim.modifier,
        range="short" if cause == "covering" else band,
        charging=fighter.plan.deed == "charge" and cause == "own",
        covering=cause == "covering",
        from_behind=aim.from_behind or cause == "fleeing",
        situations=tuple(situations),
        cover=aim.cover,
        only_concealed=aim.only_concealed,
        effects=effect_steps(fighter, "attack"),
    )


def is_shooting(fighter: Fighter) -> bool:
    return fighter.plan.deed in SHOOTING or not fighter.weapon.melee


def defence_of(fighter: Fighter) -> Defence:
    sheet, deed = fighter.sheet, fighter.plan.deed
    shield_bonus, changes = sheet.shield_bonus, effect_steps(fighter, "ac")
    if is_shield_unused(fighter):
        lost = Step(Message("adnd.step.lost_shield"), shield_bonus, Rule.ARMOUR)
        shield_bonus, changes = 0, (lost, *changes)
    return Defence(
        ac=sheet.ac,
        action=deed if deed in TARGET_ACTIONS else "none",
        level=sheet.level,
        warrior=sheet.warrior,
        dex_bonus=-sheet.dex_adjustment,
        shield_bonus=shield_bonus,
        effects=changes,
    )


def own_ac(fighter: Fighter, rules: Rules) -> Sum:
    """Against a melee attack from the front."""
    return armour_class(rules, Attack(thac0=0), defence_of(fighter))


def is_shield_unused(fighter: Fighter) -> bool:
    """Whether they have a shield that is put down, or no hand for it."""
    if not fighter.sheet.shield_bonus:
        return False
    return fighter.condition.shield_down or fighter.weapon.two_handed or bool(fighter.second_weapon)


def shield_rulings(fighter: Fighter) -> list[Ruled]:
    has_no_hand = is_shield_unused(fighter) and not fighter.condition.shield_down
    return [Ruled.SHIELD] if has_no_hand else []


def doubles(weapon: Weapon, attack: Attack, target_action: str = "none") -> bool:
    if not (weapon.polearm and attack.is_melee):
        return False
    return polearm_doubling(charging=attack.charging, target_action=target_action) != "none"


def blow_of(
    fighter: Fighter, weapon: Weapon, target_size: str = "small_medium", *, doubled: bool = False
) -> Blow:
    dice = (weapon.dice_large or weapon.dice) if target_size == "large" else weapon.dice
    bonus = weapon.bonus + fighter.condition.damage_modifier
    return Blow(parse_dice(dice), bonus, doubled, effect_steps(fighter, "damage"))


def wounded(fighter: Fighter, damage: int) -> Fighter:
    """Negative damage heals, up to the full total."""
    return fighter.with_condition(hp_lost=max(fighter.condition.hp_lost + damage, 0))


def melee_rate(sheet: Sheet, weapon: Weapon, rules: Rules) -> float:
    if weapon.attacks is not None:
        return weapon.attacks
    return class_attacks(rules.numbers, sheet.level, warrior=sheet.warrior)


def attack_rate(fighter: Fighter, rules: Rules) -> float:
    """With the weapon in hand, standing still."""
    weapon = fighter.weapon
    return weapon.rate_of_fire if is_shooting(fighter) else melee_rate(fighter.sheet, weapon, rules)


def attack_count(fighter: Fighter, round_number: int, rules: Rules) -> int:
    """What the declaration leaves in this round, with the weapon in hand."""
    plan, weapon = fighter.round.plan, fighter.weapon
    if weapon.counter and shortage(fighter, weapon):
        return 0
    if plan.deed in SHOOTING:
        rate = shots(rules, weapon.rate_of_fire, plan.pace)
        if loading_rounds(weapon.rate_of_fire):
            return int(rate > 0 and not fighter.condition.loading)
        return attacks_in_round(rate, round_number)
    if plan.deed in STRIKING:
        pace: Pace = "half" if plan.deed == "charge" else plan.pace
        return attacks_in_round(blows(melee_rate(fighter.sheet, weapon, rules), pace), round_number)
    return 0


def is_loading(fighter: Fighter) -> bool:
    """Whether this round goes on loading a slow weapon, which takes standing still."""
    is_slow = fighter.plan.deed in SHOOTING and loading_rounds(fighter.weapon.rate_of_fire) > 0
    return is_slow and fighter.condition.loading > 0 and fighter.plan.pace == "still"


def paces(deed: Deed, rules: Rules) -> list[Pace]:
    row = rules.actions[_MOVES_LIKE.get(deed, deed)]
    allowed: dict[Pace, bool] = {"still": row.still, "half": row.half, "full": row.full}
    return [pace for pace in allowed if allowed[pace]] or ["still"]


def feet(fighter: Fighter, rules: Rules) -> int:
    """How far the declaration lets a fighter go."""
    plan, limits = fighter.plan, reach(rules.numbers, fighter.sheet.move)
    if plan.pace == "half":
        return limits.half_charge if plan.deed == "charge" else limits.half
    if plan.pace == "still":
        return 0
    return action_reach(rules, limits, _MOVES_LIKE.get(plan.deed, plan.deed))
