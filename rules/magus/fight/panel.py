"""A fighter's row, and what a tap on it opens. The prompts and the play page use its chips too."""

from collections.abc import Iterable, Iterator

from rules.magus import blow, gear
from rules.magus.fight import declarations as declare
from rules.magus.fight import harm, ranking, state, turns
from rules.magus.fight.schedule import shot_starts, spell_starts
from rules.magus.fight.state import Fight
from rules.magus.forms import EFFECTS, points_values
from rules.magus.hitting import MELEE
from rules.magus.outnumbered import outnumbered_modifier
from rules.magus.sheet import BODY_PARTS, Condition, Fighter
from rules.magus.tables import Rules
from rules.magus.terms import total
from rules.magus.words import maiming_name, row_name, say, weapon_name
from rules.magus.wounds import DYING
from rules.screen.actions import Action, Badge, Figure, Gauge, Picks, Row, action, chip, row_chips
from rules.table import counters
from rules.table.person import per_fighter
from rules.wording import Argument, Message, Phrase

_USUAL_SPELL_TIMES = (1, 2, 3, 5)


def row(fight: Fight, rules: Rules, fighter: Fighter) -> Row:
    is_rolling = fight.phase == "declare" and not fighter.is_down and fight.find(fighter.id)
    target, opponents = fight.find(fighter.target), state.melee_attackers(fight, fighter, rules)
    return _row(fighter, rules, bool(is_rolling), target.name if target else "", len(opponents))


@per_fighter
def _row(fighter: Fighter, rules: Rules, is_rolling: bool, target: str, opponents: int) -> Row:
    fp = Gauge("Fp", fighter.fp, fighter.sheet.max_fp, "stamina")
    badges, is_dead = list(_wounds(fighter, rules)), fighter.is_dead
    if not fighter.is_down:
        badges += [*_circumstances(fighter, opponents, rules), *_timers(fighter, rules)]
    return Row(
        "" if fighter.is_down else _activity(fighter, target, rules),
        [fp, Gauge("Ép", fighter.ep, fighter.sheet.max_ep)],
        badges,
        score=fighter.round.score,
        entry=ranking.initiative_entry(fighter, rules) if is_rolling else None,
        figures=[] if is_dead else [*_figures(fighter, rules), *counters.figures(fighter)],
        effects=[] if is_dead else EFFECTS.badges(fighter),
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


def _activity(fighter: Fighter, target: str, rules: Rules) -> Phrase:
    if fighter.round.plan == "other":
        return say("plan.other")
    doing = say("summary.spell", count=fighter.casting_segments)
    if fighter.round.plan == "weapon":
        names = [weapon_name(each, rules) for each in gear.hands(fighter, rules).striking]
        doing = say("summary.weapons", weapons=names) if names else say("line.cannot_attack")
    return say("summary.aimed", summary=doing, target=target) if target else doing


def _figures(fighter: Fighter, rules: Rules) -> Iterator[Figure]:
    """With what is in hand and what the GM has added, but no situation."""
    if not fighter.is_down:
        if fighter.round.plan == "weapon":
            weapon, added = gear.hands(fighter, rules).leading, blow.modifiers(fighter, "attack")
            value = blow.armed_value(fighter.sheet, weapon) + total(added)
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


def _circumstances(fighter: Fighter, opponents: int, rules: Rules) -> Iterator[Badge]:
    condition, now, hands = fighter.condition, fighter.round, gear.hands(fighter, rules)
    yield from (Badge(row_name("situations", name)) for name in condition.situations)
    if "defensive" in condition.situations and condition.stance != Condition.stance:
        yield Badge(row_name("stances", condition.stance))
    if condition.shield_down and gear.can_hold_shield(fighter, rules):
        yield Badge(say("badge.shield_down"))
    if unknown := gear.unknown_kind(hands.main, rules):
        yield Badge(unknown, "bad")
    experience = fighter.sheet.battle_experience
    if penalty := outnumbered_modifier(opponents, hands.guards_with_both, experience, rules):
        yield Badge(say("badge.outnumbered", ve=penalty), "bad")
    if now.yielding != "no":
        yield Badge(say(f"do.{now.yielding}"))
    if now.gap and not now.made:
        yield Badge(say("badge.gap", metres=now.gap))
    by = {"ke": condition.ke_modifier, "te": condition.attack_modifier, "ve": condition.ve_modifier}
    yield from (Badge(say(f"badge.{name}", by=by[name])) for name in by if by[name])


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


def panel(fight: Fight, rules: Rules, fighter: Fighter) -> dict[str, list[Picks]]:
    helpless = action(say("badge.helpless"), harm.mark_helpless, fighter)
    fates = [*paralysis_chips(fighter), helpless.on(fighter.condition.helpless), dead_chip(fighter)]
    situations = situation_chips(fighter, rules.situations)
    return {
        "round": [] if fighter.is_down else _this_round(fight, fighter, rules),
        "wounds": [_points(fighter, rules), Picks(say("picks.condition"), fates, folded=True)],
        "state": [
            EFFECTS.picks(fighter),
            Picks(Message("magus.field.situations"), situations, folded=True),
            stances(fighter, rules),
        ],
    }


def _this_round(fight: Fight, fighter: Fighter, rules: Rules) -> list[Picks]:
    other_hand = [*shield_chips(fighter, rules), *second_weapon_chips(fighter, rules)]
    lines = [
        Picks(say("picks.plan"), plan_chips(fighter, rules)),
        Picks(Message("magus.timeline.other_hand"), other_hand),
    ]
    if fighter.round.plan == "spell":
        lines += [spell_times(fighter, rules), Picks("", [spell_dice(fighter)])]
    if fighter.round.plan != "other":
        usual, _ = targets(fight, fighter, fighter.target)
        more = [action(say("do.nobody"), declare.disengage, fighter).on(fighter.target is None)]
        if blow.is_fencing(fighter, rules):
            gap = action(say("do.set_gap"), declare.set_gap, fighter)
            more.append(gap.asking("gap", {"gap": fighter.round.gap}))
        lines.append(usual._replace(actions=[*usual.actions, *more]))
    initiative = yielding_chips(fighter)
    if fight.turns:  # Once the round is closed, there is no order to break into.
        is_owed = any(turn.extra and turn.fighter == fighter.id for turn in fight.turns)
        if blow.is_attacking(fighter, rules) and not is_owed:
            extra = action(say("do.extra_attack"), turns.extra_attack, fighter)
            lines.append(Picks("", [extra.with_icon("attack")]))
        change = action(say("do.change_roll"), ranking.change_roll, fighter)
        initiative.append(change.asking("initiative", {"initiative_roll": fighter.round.roll}))
    return [*lines, Picks(Message("magus.initiative.title"), initiative, folded=True)]


def second_weapon_chips(fighter: Fighter, rules: Rules) -> list[Action]:
    choices, held = gear.second_weapon_choices(fighter, rules), gear.hands(fighter, rules).second
    return [
        chip(weapon_name(each, rules), each == held, declare.wield_second, fighter, place)
        for place, each in enumerate(fighter.sheet.weapons)
        if each in choices
    ]


def shield_chips(fighter: Fighter, rules: Rules) -> list[Action]:
    if not gear.can_hold_shield(fighter, rules):
        return []
    is_held = gear.hands(fighter, rules).has_shield
    return [action(say("do.shield"), declare.toggle_shield, fighter).on(is_held)]


def _points(fighter: Fighter, rules: Rules) -> Picks:
    edit = action(say("do.set_points"), harm.set_points, fighter)
    actions = [edit.asking("points", points_values(fighter, rules))]
    if not fighter.condition.dead:
        hurt = action(say("do.suffer"), harm.suffer, fighter).asking("harm", {})
        mend = action(say("do.mend"), harm.mend, fighter).asking("healing", {})
        actions = [hurt.with_icon("wound"), mend.with_icon("heal"), *actions]
    return Picks("", [*own_help_chips(fighter), *actions])


def stances(fighter: Fighter, rules: Rules) -> Picks:
    condition = fighter.condition
    names = rules.stances if "defensive" in condition.situations else ()
    chips = row_chips("magus.stances", names, [condition.stance], declare.take_stance, fighter)
    return Picks(row_name("situations", "defensive"), chips)


def paralysis_chips(fighter: Fighter) -> list[Action]:
    lost = [each.part for each in fighter.condition.maimings]
    return row_chips("magus.fight.part", BODY_PARTS, lost, harm.mark_paralysed, fighter)


def dead_chip(fighter: Fighter) -> Action:
    return action(say("badge.dead"), harm.mark_dead, fighter).on(fighter.condition.dead)


def own_help_chips(fighter: Fighter) -> list[Action]:
    return [help_chip(say("do.help"), fighter)] if fighter.state == DYING else []


def help_chip(label: Phrase, dying: Fighter) -> Action:
    return chip(label, dying.condition.helped, harm.mark_helped, dying)


def plan_chips(fighter: Fighter, rules: Rules) -> list[Action]:
    plan = fighter.round.plan
    held = gear.hands(fighter, rules).main if plan == "weapon" else None
    chips = [
        chip(weapon_name(each, rules), each == held, declare.wield, fighter, place)
        for place, each in enumerate(gear.weapons_of(fighter, rules))
    ]
    other = chip(say("plan.other"), plan == "other", declare.do_other, fighter)
    return [*chips, other, chip(say("plan.spell"), plan == "spell", declare.do_magic, fighter)]


def aim_chip(fighter: Fighter, target: Fighter, chosen: int | None) -> Action:
    return chip(target.name, target.id == chosen, declare.aim_at, fighter, target)


def targets(fight: Fight, fighter: Fighter, chosen: int | None) -> tuple[Picks, Picks]:
    """The enemies who stand, and, folded away, friends and the fallen."""
    usual, rest = list[Action](), list[Action]()
    for each in fight.fighters:
        is_usual = (each.side != fighter.side and not each.is_down) or each.id == chosen
        if each.id != fighter.id and not each.is_dead:
            (usual if is_usual else rest).append(aim_chip(fighter, each, chosen))
    return Picks(say("picks.target"), usual), Picks(say("picks.other_target"), rest, folded=True)


def spell_times(caster: Fighter, rules: Rules) -> Picks:
    """Once the round has begun, only what still fits in it is offered."""
    chosen = caster.casting_segments
    chips = [
        chip(say("segments", count=time), time == chosen, declare.time_spell, caster, time)
        for time in sorted({*_USUAL_SPELL_TIMES, chosen})
        if not caster.round.rank or spell_starts(caster, time, rules)
    ]
    other = action(say("do.other_number"), declare.type_spell_time, caster)
    chips.append(other.asking("spell", {"casting_segments": chosen}))
    return Picks(say("picks.casting_time"), chips)


def situation_chips(fighter: Fighter, names: Iterable[str]) -> list[Action]:
    event = declare.toggle_situation
    return row_chips("magus.situations", names, fighter.condition.situations, event, fighter)


def yielding_chips(fighter: Fighter) -> list[Action]:
    """A free action after the first attack costs nothing, so it needs no chip."""
    ways = () if fighter.round.made or fighter.is_down else ("gives_way", "free_action")
    return row_chips("magus.fight.do", ways, [fighter.round.yielding], ranking.give_way, fighter)


def spell_dice(caster: Fighter) -> Action:
    values = {"spell_dice": caster.spell_dice, "spell_cost": caster.spell.cost}
    offered = action(say("do.spell_dice"), declare.set_spell_dice, caster)
    return offered.asking("spell_dice", values)
