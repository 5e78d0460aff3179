"""A fighter's row in the list, and what a tap on it opens: declarations, conditions and wounds."""

from collections.abc import Iterable, Iterator

from rules.adnd import blow
from rules.adnd.fight import declarations, deeds, engagement, harm, rounds
from rules.adnd.forms import EFFECTS
from rules.adnd.sheet import ARMED, Deed, Fight, Fighter
from rules.adnd.tables import Rules
from rules.adnd.words import condition_badges, say, weapon_name
from rules.screen.actions import Action, Badge, Figure, Gauge, Picks, Row, action
from rules.table import counters
from rules.table.chips import fighter_chips, grouped, in_panel_order, row_chips
from rules.table.targets import opponents
from rules.wording import signed

_DEEDS: dict[str, tuple[Deed, ...]] = {
    "attacking": ("melee", "missile", "charge", "covering"),
    "acting": ("spell", "long_action", "magic_item", "other"),
    "moving": ("parry", "withdrawal", "move", "flight", "sprint"),
}


def row(fight: Fight, rules: Rules, fighter: Fighter) -> Row:
    summary, target = weapon_name(fighter.weapon, rules), fight.find(fighter.target)
    if target and fighter.plan.deed in ARMED and not (target.is_out or fighter.is_down):
        summary = say("summary.aimed", summary=summary, target=target.name)
    ac, entry = blow.own_ac(fighter, rules).total, None
    figures = [Figure("AC", ac), Figure("THAC0", fighter.sheet.thac0)]
    if fight.phase == "declare" and blow.can_act(fighter, rules):
        entry = rounds.initiative_entry(fighter, rules)
        figures.append(Figure(say("figure.initiative"), signed(blow.declaration(fighter).total)))
    badges = [*_round_badges(fighter, rules), *condition_badges(fighter, rules)]
    return Row(
        summary,
        [Gauge(say("hp"), fighter.hp, fighter.sheet.full_hp)],
        [Badge(say("badge.down"), "bad")] if fighter.is_down else badges,
        score=fighter.round.initiative,
        entry=entry,
        figures=[*figures, *counters.figures(fighter)],
        effects=EFFECTS.badges(fighter),
    )


def panel(fight: Fight, rules: Rules, fighter: Fighter) -> list[Picks]:
    wound = action(say("do.hit_points"), harm.change_hit_points, fighter.id)
    chips = situation_chips(fighter, rules.attack_modifiers)
    situations = Picks(say("picks.conditions"), chips, folded=True)
    return in_panel_order(
        fight,
        grouped("round", *_this_round(fight, fighter, rules)),
        *grouped("wounds", Picks("", [wound.asking("hit_points", {}).with_icon("wound")])),
        *counters.in_panel(fighter),
        *grouped("state", EFFECTS.picks(fighter), situations),
    )


def target_chips(fight: Fight, fighter: Fighter) -> list[Action]:
    targets = opponents(fight, fighter)
    return fighter_chips(targets, fighter.target, declarations.declare_target, fighter.id)


def situation_chips(fighter: Fighter, names: Iterable[str]) -> list[Action]:
    chosen = fighter.condition.situations
    return row_chips("adnd.attack_modifiers", names, chosen, harm.toggle_condition, fighter.id)


def release_chip(fighter: Fighter) -> Action:
    return action(say("do.release", name=fighter.name), deeds.release, fighter.id)


def weapon_chips(fighter: Fighter, rules: Rules) -> list[Action]:
    return [
        action(weapon_name(weapon, rules), declarations.wield, fighter.id, place).on(
            weapon is fighter.weapon
        )
        for place, weapon in enumerate(fighter.sheet.weapons)
    ]


def other_hand(fighter: Fighter, rules: Rules) -> list[Action]:
    """The weapons that can join the one in hand, and the shield."""
    chips = [
        action(weapon_name(weapon, rules), declarations.wield_second, fighter.id, place).on(
            weapon is fighter.second_weapon
        )
        for place, weapon in enumerate(fighter.sheet.weapons)
        if fighter.weapon.pairs_with(weapon)
    ]
    if fighter.sheet.shield_bonus:
        shield = action(say("do.shield_down"), declarations.toggle_shield, fighter.id)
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
        chips = row_chips("adnd.fight.pace", paces, [plan.pace], declarations.set_pace, fighter.id)
        lines.append(Picks(say("picks.pace"), chips))
    if len(weapons) > 1:
        lines.append(Picks(say("picks.weapon"), weapon_chips(fighter, rules)))
    return [*lines, Picks(say("picks.other_hand"), other_hand(fighter, rules))]


def deed_chip(fighter: Fighter, deed: Deed) -> Action:
    plan = fighter.plan
    chip = action(say(f"deed.{deed}"), declarations.declare, fighter.id, deed).on(deed == plan.deed)
    if deed == "spell":
        spell = {"casting_time": plan.casting_time, "spell_dice": fighter.spell_dice}
        return chip.asking("spell", spell | {"spell_cost": fighter.spell.cost})
    if deed == "long_action":
        left = {"rounds": plan.rounds_left} if plan.rounds_left else {"turns": 1}
        return chip.asking("long_action", left)
    return chip


def _reactions(fight: Fight, fighter: Fighter, rules: Rules) -> list[Picks]:
    is_spent = not engagement.has_free_action(fighter, rules)
    own = [release_chip(fighter)] if fighter.round.waiting == "holding" else []
    own.append(action(say("do.free_action"), deeds.use_free_action, fighter.id).on(is_spent))
    own.append(action(say("do.extra_attack"), deeds.extra_attack, fighter.id).with_icon("attack"))
    if fight.turns and fighter.round.initiative is not None:
        change = action(say("do.change_initiative"), rounds.change_initiative, fighter.id)
        own.append(change.asking("initiative", {"initiative": fighter.round.initiative}))
    shots = [
        action(each.name, deeds.shoot_from_cover, fighter.id, each.id)
        for each in engagement.covered(fight, fighter)
    ]
    blows = [
        action(each.name, deeds.interrupt, fighter.id, each.id)
        for each in engagement.interruptible(fight, fighter, rules)
    ]
    return [
        Picks(say("picks.out_of_turn"), own),
        Picks(say("picks.covered"), shots),
        Picks(say("picks.interrupting"), blows, folded=True),
    ]
