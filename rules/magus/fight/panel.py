"""What a tap on a fighter opens. The prompts and the play page use its lines of chips too."""

from collections.abc import Iterable, Sequence

from rules.magus import blow, gear
from rules.magus.fight import attacks, harm, ranking, state
from rules.magus.fight import declarations as declare
from rules.magus.fight.schedule import spell_starts
from rules.magus.fight.state import Fight
from rules.magus.forms import EFFECTS, ShotInputs, points_values
from rules.magus.melee import DIRECTIONS
from rules.magus.sheet import BODY_PARTS, Fighter, Weather, Yielding
from rules.magus.tables import Rules
from rules.magus.words import row_name, say, weapon_name
from rules.magus.wounds import DYING
from rules.screen.actions import Action, Picks, action
from rules.screen.forms import values_of
from rules.table import counters
from rules.table.chips import fighter_chips, grouped, in_panel_order, row_chips
from rules.wording import Message

_USUAL_SPELL_TIMES = (1, 2, 3, 5)
_USUAL_DISTANCES = (5, 10, 20, 40)
_YIELDINGS: tuple[Yielding, ...] = ("gives_way", "free_action")


def panel(fight: Fight, rules: Rules, fighter: Fighter) -> list[Picks]:
    situations = situation_chips(fighter, rules.situations)
    declared = [] if fighter.is_down else _declarations(fight, fighter, rules)
    helpless = action(say("badge.helpless"), harm.mark_helpless, fighter.id)
    conditions = [
        *paralysis_chips(fighter),
        helpless.on(fighter.condition.helpless),
        dead_chip(fighter),
    ]
    return in_panel_order(
        fight,
        grouped(
            "round",
            *declared,
            Picks("", _extra_attack(fight, fighter, rules)),
            Picks(Message("magus.initiative.title"), _initiative(fight, fighter), folded=True),
        ),
        *grouped(
            "wounds",
            Picks("", _points(fighter, rules)),
            Picks(say("picks.condition"), conditions, folded=True),
        ),
        *counters.in_panel(fighter),
        *grouped(
            "state",
            EFFECTS.picks(fighter),
            Picks(Message("magus.field.situations"), situations, folded=True),
            stances(fighter, rules),
        ),
    )


def _declarations(fight: Fight, fighter: Fighter, rules: Rules) -> list[Picks]:
    other_hand = [*shield_chips(fighter, rules), *second_weapon_chips(fighter, rules)]
    lines = [
        Picks(say("picks.plan"), plan_chips(fighter, rules)),
        Picks(Message("magus.timeline.other_hand"), other_hand),
    ]
    if fighter.round.plan == "spell":
        lines += [spell_times(fighter, rules), Picks("", [spell_dice(fighter)])]
    if fighter.round.plan != "other":
        usual, _ = targets(fight, fighter, fighter.target)
        more = [action(say("do.nobody"), declare.disengage, fighter.id).on(fighter.target is None)]
        if blow.is_fencing(fighter, rules):
            gap = action(say("do.set_gap"), declare.set_gap, fighter.id)
            more.append(gap.asking("gap", {"gap": fighter.round.gap}))
        lines.append(usual._replace(actions=[*usual.actions, *more]))
    return lines


def second_weapon_chips(fighter: Fighter, rules: Rules) -> list[Action]:
    choices, held = gear.second_weapon_choices(fighter, rules), gear.hands(fighter, rules).second
    return [
        action(weapon_name(weapon, rules), declare.wield_second, fighter.id, place).on(
            weapon == held
        )
        for place, weapon in enumerate(fighter.sheet.weapons)
        if weapon in choices
    ]


def shield_chips(fighter: Fighter, rules: Rules) -> list[Action]:
    if not gear.can_hold_shield(fighter, rules):
        return []
    is_held = gear.hands(fighter, rules).has_shield
    return [action(say("do.shield"), declare.toggle_shield, fighter.id).on(is_held)]


def _points(fighter: Fighter, rules: Rules) -> list[Action]:
    edit = action(say("do.set_points"), harm.set_points, fighter.id)
    actions = [edit.asking("points", points_values(fighter, rules))]
    if not fighter.condition.dead:
        hurt = action(say("do.suffer"), harm.suffer, fighter.id).asking("harm", {})
        mend = action(say("do.mend"), harm.mend, fighter.id).asking("healing", {})
        actions = [hurt.with_icon("wound"), mend.with_icon("heal"), *actions]
    return [*own_help_chips(fighter), *actions]


def _extra_attack(fight: Fight, fighter: Fighter, rules: Rules) -> list[Action]:
    """Once the round is closed, there is no order to break into."""
    is_owed = any(turn.extra and turn.fighter == fighter.id for turn in fight.turns)
    if is_owed or not (fight.turns and state.can_attack(fighter, rules)):
        return []
    return [action(say("do.extra_attack"), attacks.extra_attack, fighter.id).with_icon("attack")]


def stances(fighter: Fighter, rules: Rules) -> Picks:
    condition = fighter.condition
    names = rules.stances if "defensive" in condition.situations else ()
    chips = row_chips("magus.stances", names, [condition.stance], declare.take_stance, fighter.id)
    return Picks(row_name("situations", "defensive"), chips)


def _initiative(fight: Fight, fighter: Fighter) -> list[Action]:
    actions = yielding_chips(fighter)
    if fight.turns and not fighter.is_down:
        change = action(say("do.change_roll"), ranking.change_roll, fighter.id)
        actions.append(change.asking("initiative", {"initiative_roll": fighter.round.roll}))
    return actions


def paralysis_chips(fighter: Fighter) -> list[Action]:
    lost = [each.part for each in fighter.condition.maimings]
    return row_chips("magus.fight.part", BODY_PARTS, lost, harm.mark_paralysed, fighter.id)


def dead_chip(fighter: Fighter) -> Action:
    return action(say("badge.dead"), harm.mark_dead, fighter.id).on(fighter.condition.dead)


def own_help_chips(fighter: Fighter) -> list[Action]:
    return [chip._replace(label=say("do.help")) for chip in help_chips([fighter])]


def plan_chips(fighter: Fighter, rules: Rules) -> list[Action]:
    plan = fighter.round.plan
    held = gear.hands(fighter, rules).main if plan == "weapon" else None
    return [
        *(
            action(weapon_name(weapon, rules), declare.wield, fighter.id, place).on(weapon == held)
            for place, weapon in enumerate(gear.weapons_of(fighter, rules))
        ),
        action(say("plan.other"), declare.do_other, fighter.id).on(plan == "other"),
        action(say("plan.spell"), declare.do_magic, fighter.id).on(plan == "spell"),
    ]


def target_chips(fighter: Fighter, targets: Iterable[Fighter], chosen: int | None) -> list[Action]:
    return fighter_chips(targets, chosen, declare.aim_at, fighter.id)


def targets(fight: Fight, fighter: Fighter, chosen: int | None) -> tuple[Picks, Picks]:
    """The enemies who stand, and, folded away, friends and the fallen."""
    living = [each for each in fight.fighters if each.id != fighter.id and not each.condition.dead]
    usual = {f.id for f in living if (f.side != fighter.side and not f.is_down) or f.id == chosen}
    first = target_chips(fighter, (each for each in living if each.id in usual), chosen)
    rest = target_chips(fighter, (each for each in living if each.id not in usual), chosen)
    return Picks(say("picks.target"), first), Picks(say("picks.other_target"), rest, folded=True)


def spell_times(caster: Fighter, rules: Rules) -> Picks:
    """Once the round has begun, only what still fits in it is offered."""
    times = sorted({*_USUAL_SPELL_TIMES, caster.casting_segments})
    chips = [
        action(say("segments", count=time), declare.time_spell, caster.id, time).on(
            time == caster.casting_segments
        )
        for time in times
        if not caster.round.rank or spell_starts(caster, time, rules)
    ]
    other = action(say("do.other_number"), declare.type_spell_time, caster.id)
    typed = other.asking("spell", {"casting_segments": caster.casting_segments})
    return Picks(say("picks.casting_time"), [*chips, typed])


def situation_chips(fighter: Fighter, names: Iterable[str]) -> list[Action]:
    event = declare.toggle_situation
    return row_chips("magus.situations", names, fighter.condition.situations, event, fighter.id)


def shared_situations(fight: Fight, rules: Rules) -> Picks:
    """An ambush or the light, for a whole side or for all in one tap."""
    sights = [("all", name) for name, row in rules.situations.items() if row.sight]
    chips = []
    for who, name in [("party", "surprise"), ("foe", "surprise"), *sights]:
        group = [each for each in fight.fighters if who in ("all", each.side)]
        label = say("pair", name=say(f"who.{who}"), what=row_name("situations", name))
        is_on = all(name in each.condition.situations for each in group)
        chips += [action(label, declare.toggle_for_all, who, name).on(is_on)] if group else []
    return Picks(say("picks.shared"), chips, folded=True)


def yielding_chips(fighter: Fighter) -> list[Action]:
    """A free action after the first attack costs nothing, so it needs no chip."""
    if fighter.round.made or fighter.is_down:
        return []
    return [
        action(say(f"do.{how}"), ranking.give_way, fighter.id, how).on(
            fighter.round.yielding == how
        )
        for how in _YIELDINGS
    ]


def called_shots(fight: Fight, rules: Rules) -> list[Action]:
    chosen = [fight.turn.called_shot]
    return row_chips("magus.called_shots", rules.called_shots, chosen, declare.call_shot)


def directions(attacker: Fighter) -> list[Action]:
    """From the front unless one of these is chosen."""
    chosen = attacker.round.direction
    front, *others = DIRECTIONS
    return [
        action(
            row_name("direction", name), declare.come_from, front if name == chosen else name
        ).on(name == chosen)
        for name in others
    ]


def distances(shooter: Fighter, target: Fighter, rules: Rules) -> Picks:
    chips = [
        action(say("metres", metres=metres), declare.shoot_from, metres).on(
            metres == shooter.round.distance
        )
        for metres in sorted({*_USUAL_DISTANCES, shooter.round.distance})
    ]
    values = values_of(shooter.round, ShotInputs)
    values |= values_of(shooter.round.weather or Weather(), ShotInputs)
    more = action(say("do.describe_shot"), declare.describe_shot, target.id)
    typed = more.asking("shot", values | {"target_size": blow.target_size(target, rules)})
    return Picks(say("picks.distance"), [*chips, typed], folded=True)


def behaviours(target: Fighter, rules: Rules) -> Picks:
    names = () if target.is_down else rules.behaviour
    chips = row_chips("magus.behaviour", names, [target.round.behaviour], declare.behave, target.id)
    return Picks(say("picks.behaviour"), chips, folded=True)


def spell_dice(caster: Fighter) -> Action:
    offered = action(say("do.spell_dice"), declare.set_spell_dice, caster.id)
    return offered.asking(
        "spell_dice", {"spell_dice": caster.spell_dice, "spell_cost": caster.spell.cost}
    )


def help_chips(fighters: Sequence[Fighter]) -> list[Action]:
    return [
        action(each.name, harm.mark_helped, each.id).on(each.condition.helped)
        for each in fighters
        if each.state == DYING
    ]
