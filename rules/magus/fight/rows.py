"""A fighter in a list: their values, and all that the table would otherwise have to remember."""

from collections.abc import Iterator

from rules.magus import blow, gear
from rules.magus.fight import state
from rules.magus.fight.ranking import initiative_entry
from rules.magus.fight.schedule import shot_starts
from rules.magus.fight.state import Fight
from rules.magus.forms import EFFECTS
from rules.magus.hitting import MELEE
from rules.magus.outnumbered import outnumbered_modifier
from rules.magus.sheet import (
    Condition,
    Fighter,
)
from rules.magus.tables import Rules
from rules.magus.terms import total
from rules.magus.words import maiming_name, row_name, say, weapon_name
from rules.magus.wounds import DYING
from rules.screen.actions import Badge, Figure, Gauge, Row
from rules.table import counters
from rules.wording import Argument, Message, Phrase


def row(fight: Fight, rules: Rules, fighter: Fighter) -> Row:
    is_rolling = fight.phase == "declare" and not fighter.is_down and fight.find(fighter.id)
    badges = list(_wounds(fighter, rules))
    if not fighter.is_down:
        badges += [*_circumstances(fight, fighter, rules), *_timers(fighter, rules)]
    return Row(
        _activity(fight, fighter, rules),
        [
            Gauge("Fp", fighter.fp, fighter.sheet.max_fp, "stamina"),
            Gauge("Ép", fighter.ep, fighter.sheet.max_ep),
        ],
        badges,
        score=fighter.round.score,
        entry=initiative_entry(fighter, rules) if is_rolling else None,
        figures=[]
        if fighter.condition.dead
        else [*_figures(fighter, rules), *counters.figures(fighter)],
        effects=[] if fighter.condition.dead else EFFECTS.badges(fighter),
    )


def summary(fighter: Fighter, rules: Rules) -> list[Phrase]:
    """For the list of characters: the points, and the values with what is in hand."""
    sheet, weapon = fighter.sheet, gear.hands(fighter, rules).leading
    points = {"fp": fighter.fp, "max_fp": sheet.max_fp, "ep": fighter.ep, "max_ep": sheet.max_ep}
    armed = Message(
        "magus.characters.armed_te" if weapon.kind == MELEE else "magus.characters.armed_ce",
        weapon=weapon_name(weapon, rules),
        ke=sheet.ke + blow.armed_ke(sheet, weapon),
        value=blow.armed_value(sheet, weapon),
        ve=blow.armed_ve(fighter, rules),
    )
    return [Message("magus.characters.points", **points), armed]


def standing(fighter: Fighter, rules: Rules) -> dict[str, Argument]:
    condition, hands = fighter.condition, gear.hands(fighter, rules)
    return {
        "fp": str(fighter.fp),
        "ep": str(fighter.ep),
        "maimings": [*map(maiming_name, condition.maimings)],
        "helped": condition.helped,
        "dead": condition.dead,
        "in_hand": [weapon_name(each, rules) for each in (hands.main, hands.second) if each],
        "shield_down": condition.shield_down,
        "situations": [row_name("situations", name) for name in condition.situations],
    }


def _activity(fight: Fight, fighter: Fighter, rules: Rules) -> Phrase:
    if fighter.is_down:
        return ""
    doing = say("plan.other")
    if fighter.round.plan == "weapon":
        names = [weapon_name(each, rules) for each in gear.hands(fighter, rules).striking]
        doing = say("summary.weapons", weapons=names) if names else say("line.cannot_attack")
    elif fighter.round.plan == "spell":
        doing = say("summary.spell", count=fighter.casting_segments)
    target = fight.find(fighter.target) if fighter.round.plan != "other" else None
    return say("summary.aimed", summary=doing, target=target.name) if target else doing


def _figures(fighter: Fighter, rules: Rules) -> Iterator[Figure]:
    """With what is in hand and what the GM has added, but no situation."""
    if not fighter.is_down:
        if fighter.round.plan == "weapon":
            weapon = gear.hands(fighter, rules).leading
            value = blow.armed_value(fighter.sheet, weapon) + total(
                blow.modifiers(fighter, "attack")
            )
            yield Figure("TÉ" if weapon.kind == MELEE else "CÉ", value)
        yield Figure("VÉ", blow.armed_ve(fighter, rules) + total(blow.modifiers(fighter, "ve")))
    yield Figure("SFÉ", fighter.sheet.sfe)


def _wounds(fighter: Fighter, rules: Rules) -> Iterator[Badge]:
    condition = fighter.condition
    if fighter.state == DYING and not condition.helped:
        left = condition.rounds_to_live
        left = rules.numbers.dying_rounds if left is None else left
        yield Badge(say("badge.dying", count=left) if left else say("badge.last_round"), "bad")
    elif fighter.is_down:
        yield Badge(say("badge.helped" if condition.helped else f"badge.{fighter.state}"), "bad")
    if not condition.dead:
        yield from (Badge(maiming_name(each), "bad") for each in dict.fromkeys(condition.maimings))


def _circumstances(fight: Fight, fighter: Fighter, rules: Rules) -> Iterator[Badge]:
    yield from (Badge(row_name("situations", name)) for name in fighter.condition.situations)
    if "defensive" in fighter.condition.situations and fighter.condition.stance != Condition.stance:
        yield Badge(row_name("stances", fighter.condition.stance))
    if fighter.condition.shield_down and gear.can_hold_shield(fighter, rules):
        yield Badge(say("badge.shield_down"))
    if unknown := gear.unknown_kind(gear.hands(fighter, rules).main, rules):
        yield Badge(unknown, "bad")
    opponents = len(state.melee_attackers(fight, fighter, rules))
    if opponents > 1:
        both_hands = gear.hands(fighter, rules).guards_with_both
        if penalty := outnumbered_modifier(
            opponents, both_hands, fighter.sheet.battle_experience, rules
        ):
            yield Badge(say("badge.outnumbered", ve=penalty), "bad")
    if fighter.round.yielding != "no":
        yield Badge(say(f"do.{fighter.round.yielding}"))
    if fighter.round.gap and not fighter.round.made:
        yield Badge(say("badge.gap", metres=fighter.round.gap))
    plain = {
        "ke": fighter.condition.ke_modifier,
        "te": fighter.condition.attack_modifier,
        "ve": fighter.condition.ve_modifier,
    }
    yield from (Badge(say(f"badge.{name}", by=by)) for name, by in plain.items() if by)


def _timers(fighter: Fighter, rules: Rules) -> Iterator[Badge]:
    now = fighter.round
    if now.wounded:
        yield Badge(say("badge.wounded"), "bad")
    if fighter.condition.last_next_round:
        yield Badge(say("badge.lost_ep"), "bad")
    if bonus := now.earned_ke if now.rank else now.size_bonus:
        yield Badge(say("badge.size_bonus", ke=bonus), "good")
    reload_left = gear.loaded_at(fighter, rules) - now.free_at
    is_waiting = blow.is_shooting(fighter, rules) and reload_left > 0
    if is_waiting and not (now.rank and shot_starts(fighter, rules)):
        yield Badge(say("badge.reloading", count=reload_left))
    if now.cast_so_far:
        yield Badge(say("badge.casting", count=fighter.casting_segments - now.cast_so_far))
    elif now.rested_at > now.free_at:
        yield Badge(say("badge.resting", count=now.rested_at - now.free_at))
