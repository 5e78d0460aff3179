"""A fighter's row in the list, and what a tap on it opens: declarations, conditions and wounds."""

from collections.abc import Iterable, Iterator

from rules.adnd import blow
from rules.adnd.explain import thac0_sum
from rules.adnd.fight import declarations, engagement, harm, rounds, turns
from rules.adnd.fight.declarations import declare, set_pace, wield, wield_second
from rules.adnd.forms import EFFECTS
from rules.adnd.sheet import ARMED, Deed, Fight, Fighter
from rules.adnd.tables import Rules
from rules.adnd.words import say, weapon_name
from rules.screen.actions import Action, Badge, Figure, Gauge, Picks, Row, action, chip, row_chips
from rules.table import counters
from rules.table.person import per_fighter
from rules.wording import Argument, Message, Phrase, signed

_DEEDS: dict[str, tuple[Deed, ...]] = {
    "attacking": ("melee", "missile", "charge", "covering"),
    "acting": ("spell", "long_action", "magic_item", "other"),
    "moving": ("parry", "withdrawal", "move", "flight", "sprint"),
}


def row(fight: Fight, rules: Rules, fighter: Fighter) -> Row:
    target = fight.find(fighter.target)
    aimed_at = target.name if target and not target.is_out else ""
    return _row(fighter, rules, fight.phase == "declare", aimed_at)


@per_fighter
def _row(fighter: Fighter, rules: Rules, is_declaring: bool, target: str) -> Row:
    summary = weapon_name(fighter.weapon, rules)
    if target and fighter.plan.deed in ARMED and not fighter.is_down:
        summary = say("summary.aimed", summary=summary, target=target)
    ac, entry = blow.own_ac(fighter, rules).total, None
    figures = [Figure("AC", ac), Figure("THAC0", fighter.sheet.thac0)]
    if is_declaring and blow.can_act(fighter, rules):
        entry = rounds.initiative_entry(fighter, rules)
        figures.append(Figure(say("figure.initiative"), signed(blow.declaration(fighter).total)))
    badges = [*_round_badges(fighter, rules), *_condition_badges(fighter, rules)]
    return Row(
        summary,
        [Gauge(say("hp"), fighter.hp, fighter.sheet.full_hp)],
        [Badge(say("badge.down"), "bad")] if fighter.is_down else badges,
        score=fighter.round.initiative,
        entry=entry,
        figures=[*figures, *counters.figures(fighter)],
        effects=EFFECTS.badges(fighter),
    )


def summary(fighter: Fighter, rules: Rules) -> list[Phrase]:
    ac, full_hp = blow.own_ac(fighter, rules).total, fighter.sheet.full_hp
    thac0 = thac0_sum(blow.attack_of(fighter, fighter.weapon, rules), rules).total
    return [
        Message("adnd.characters.points", hp=fighter.hp, full_hp=full_hp, ac=ac),
        Message("adnd.characters.armed", weapon=weapon_name(fighter.weapon, rules), thac0=thac0),
    ]


def standing(fighter: Fighter, rules: Rules) -> dict[str, Argument]:
    return {
        "wounds": fighter.condition.hp_lost,
        "in_hand": weapon_name(fighter.weapon, rules),
        "state": [badge.text for badge in _condition_badges(fighter, rules)],
    }


def _condition_badges(fighter: Fighter, rules: Rules) -> Iterator[Badge]:
    condition = fighter.condition
    if second := fighter.second_weapon:
        yield Badge(say("badge.second_weapon", weapon=weapon_name(second, rules)))
    if blow.is_shield_unused(fighter):
        yield Badge(say("badge.no_shield"))
    if condition.loading:
        yield Badge(say("badge.unloaded"))
    if modifier := condition.modifier + fighter.round.aim.modifier:
        yield Badge(say("badge.modifier", by=modifier))
    if condition.damage_modifier:
        yield Badge(say("badge.damage_modifier", by=condition.damage_modifier))
    yield from (Badge(Message(f"adnd.attack_modifiers.{name}")) for name in condition.situations)


def panel(fight: Fight, rules: Rules, fighter: Fighter) -> dict[str, list[Picks]]:
    wound = action(say("do.hit_points"), harm.change_hit_points, fighter)
    chips = situation_chips(fighter, rules.attack_modifiers)
    return {
        "round": _this_round(fight, fighter, rules),
        "wounds": [Picks("", [wound.asking("hit_points", {}).with_icon("wound")])],
        "state": [EFFECTS.picks(fighter), Picks(say("picks.conditions"), chips, folded=True)],
    }


def target_chips(fight: Fight, fighter: Fighter) -> list[Action]:
    event, enemies = declarations.declare_target, fight.opponents(fighter)
    return [chip(each.name, each.id == fighter.target, event, fighter, each) for each in enemies]


def situation_chips(fighter: Fighter, names: Iterable[str]) -> list[Action]:
    chosen = fighter.condition.situations
    return row_chips("adnd.attack_modifiers", names, chosen, harm.toggle_condition, fighter)


def release_chip(fighter: Fighter) -> Action:
    return action(say("do.release", name=fighter.name), turns.release, fighter)


def weapon_chips(fighter: Fighter, rules: Rules) -> list[Action]:
    return [
        chip(weapon_name(each, rules), each is fighter.weapon, wield, fighter, place)
        for place, each in enumerate(fighter.sheet.weapons)
    ]


def other_hand(fighter: Fighter, rules: Rules) -> list[Action]:
    """The weapons that can join the one in hand, and the shield."""
    held = fighter.second_weapon
    chips = [
        chip(weapon_name(each, rules), each is held, wield_second, fighter, place)
        for place, each in enumerate(fighter.sheet.weapons)
        if fighter.weapon.pairs_with(each)
    ]
    if fighter.sheet.shield_bonus:
        shield = action(say("do.shield_down"), declarations.toggle_shield, fighter)
        chips.append(shield.on(fighter.condition.shield_down))
    return chips


def _round_badges(fighter: Fighter, rules: Rules) -> Iterator[Badge]:
    plan = fighter.plan
    if fighter.round.has_fled:
        yield Badge(say("badge.fled"), "bad")
    elif plan.deed == "long_action":
        yield Badge(say("badge.long_action", count=plan.rounds_left), "great")
    elif plan.deed != fighter.usual_plan.deed:
        yield Badge(say(f"deed.{plan.deed}"), "great")
    if plan.pace != "still":
        yield Badge(say("badge.feet", feet=blow.feet(fighter, rules)))
    if fighter.round.waiting:
        yield Badge(say(f"badge.{fighter.round.waiting}"), "good")
    if not engagement.has_free_action(fighter, rules):
        yield Badge(say("badge.no_free_action"))


def _this_round(fight: Fight, fighter: Fighter, rules: Rules) -> list[Picks]:
    if fight.phase == "setup" or not blow.can_act(fighter, rules):
        return []
    if fight.phase == "declare":
        return _declarations(fight, fighter, rules)
    # Once the round is over, the next one's start would undo a new declaration.
    changes = _declarations(fight, fighter, rules) if fight.turns else []
    return [*_reactions(fight, fighter, rules), *(each._replace(folded=True) for each in changes)]


def _declarations(fight: Fight, fighter: Fighter, rules: Rules) -> list[Picks]:
    plan, weapons = fighter.plan, fighter.sheet.weapons
    lines = []
    for kind, of_kind in _DEEDS.items():
        possible = (deed for deed in of_kind if any(weapon.suits(deed) for weapon in weapons))
        lines.append(Picks(say(f"deeds.{kind}"), [deed_chip(fighter, deed) for deed in possible]))
    if plan.deed in ARMED:
        lines.append(Picks(say("picks.target"), target_chips(fight, fighter)))
    if len(paces := blow.paces(plan.deed, rules)) > 1:
        chips = row_chips("adnd.fight.pace", paces, [plan.pace], set_pace, fighter)
        lines.append(Picks(say("picks.pace"), chips))
    if len(weapons) > 1:
        lines.append(Picks(say("picks.weapon"), weapon_chips(fighter, rules)))
    return [*lines, Picks(say("picks.other_hand"), other_hand(fighter, rules))]


def deed_chip(fighter: Fighter, deed: Deed) -> Action:
    plan = fighter.plan
    plain = chip(say(f"deed.{deed}"), deed == plan.deed, declare, fighter, deed)
    if deed == "spell":
        spell = {"casting_time": plan.casting_time, "spell_dice": fighter.spell_dice}
        return plain.asking("spell", spell | {"spell_cost": fighter.spell.cost})
    if deed == "long_action":
        left = {"rounds": plan.rounds_left} if plan.rounds_left else {"turns": 1}
        return plain.asking("long_action", left)
    return plain


def _reactions(fight: Fight, fighter: Fighter, rules: Rules) -> list[Picks]:
    is_spent = not engagement.has_free_action(fighter, rules)
    own = [release_chip(fighter)] if fighter.round.waiting == "holding" else []
    own.append(action(say("do.free_action"), turns.use_free_action, fighter).on(is_spent))
    own.append(action(say("do.extra_attack"), turns.extra_attack, fighter).with_icon("attack"))
    if fight.turns and fighter.round.initiative is not None:
        change = action(say("do.change_initiative"), rounds.change_initiative, fighter)
        own.append(change.asking("initiative", {"initiative": fighter.round.initiative}))
    shots = [
        action(each.name, turns.shoot_from_cover, fighter, each)
        for each in engagement.covered(fight, fighter)
    ]
    blows = [
        action(each.name, turns.interrupt, fighter, each)
        for each in engagement.interruptible(fight, fighter, rules)
    ]
    return [
        Picks(say("picks.out_of_turn"), own),
        Picks(say("picks.covered"), shots),
        Picks(say("picks.interrupting"), blows, folded=True),
    ]
