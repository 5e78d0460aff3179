"""The order of a round: the initiative, each fighter's turns, and how they follow events."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from rules.adnd.blow import attack_count, can_act, declaration, paces
from rules.adnd.fight.engagement import first_action
from rules.adnd.forms import InitiativeInputs
from rules.adnd.initiative import Declaration, initiative_sum, order
from rules.adnd.refs import Ruled
from rules.adnd.sheet import RUNNING, Aim, Context, Fight, Fighter, Round, Turn
from rules.adnd.tables import Rules
from rules.adnd.words import say
from rules.dice.faces import one_die
from rules.records.copying import replace
from rules.screen.boxes import Entry
from rules.table.fight import MOST_FIGHTERS
from rules.table.person import per_fighter

# Copying these is several times faster than making new ones, which the forecast feels.
_NEW_ROUND, _NEW_TURN = Round(), Turn(fighter=0)


def begin_round(fight: Fight, context: Context) -> Fight:
    return fight.with_everyone(_in_next_round(each, context.rules) for each in fight.fighters)


def initiative_entry(fighter: Fighter, rules: Rules) -> Entry:
    return _entry(fighter.id, fighter.name, rules.numbers.initiative_die)


@lru_cache(maxsize=MOST_FIGHTERS)
def _entry(fighter_id: int, name: str, sides: int) -> Entry:
    return Entry(f"roll_{fighter_id}", say("entry.initiative", name=name), one_die(sides))


def roll_initiative(fight: Fight, context: Context) -> Fight:
    able = [each for each in fight.fighters if can_act(each, context.rules)]
    declared = [_rolled(fight, context, each) for each in able]
    turns = [
        replace(
            _NEW_TURN, fighter=able[at].id, moment=nth, attack=m.attack, long_action=m.long_action
        )
        for nth, m in enumerate(order(declared), 1)
        for at in m.actors
    ]
    if context.is_logged:
        _log_order(able, declared, turns, context)
    ranked = (
        fighter.with_round(initiative=each.total, planned=each.attacks)
        for fighter, each in zip(able, declared, strict=True)
    )
    return fight.with_fighters(*ranked).with_turns(turns)


def _rolled_late(fight: Fight, context: Context, fighter: Fighter) -> Fight:
    """One who joins or comes round in mid-round rolls at once."""
    declared = _rolled(fight, context, fighter)
    text = say("log.late_initiative", name=fighter.name, total=declared.total)
    context.log(text, sums=[initiative_sum(fighter.name, declared)])
    ranked = fighter.with_round(initiative=declared.total, planned=0)
    return _refitted(fight.with_fighters(ranked), context.rules)


def change_initiative(fight: Fight, context: Context, fighter: Fighter) -> Fight:
    total = context.form(InitiativeInputs).initiative
    fighter = fighter.with_round(initiative=total)
    context.log(say("log.late_initiative", name=fighter.name, total=total))
    moved = [turn for turn in fight.turns if turn.fighter == fighter.id and turn.is_waiting]
    return _reordered(fight.with_fighters(fighter), moved, moved)


def replanned(fight: Fight, context: Context, fighter: Fighter) -> Fight:
    """One who has yet to act gets the turns of the new plan, on the initiative already rolled."""
    before, first = fight.fighter(fighter.id), first_action(fight, fighter.id)
    if first and first.long_action != (fighter.plan.deed == "long_action"):
        moved = replace(first, long_action=not first.long_action)
        return _reordered(fight.with_fighters(fighter), [first], [moved])
    is_new_action = (before.plan.deed, before.weapon) != (fighter.plan.deed, fighter.weapon)
    planned, taken = fighter.round.planned, fighter.round.taken
    if planned and is_new_action and not (first or fighter.round.waiting):
        # The round's action is spent, so the turns that the new one would add count as taken.
        added = max(_turn_count(fighter, context.rules, fight.round) - planned, 0)
        fighter = fighter.with_round(planned=planned + added, taken=taken + added)
    return fight.with_fighters(fighter)


def settle(fight: Fight, context: Context) -> Fight:
    if fight.phase == "setup":  # Nothing is declared yet, so each plan follows the weapon in hand.
        return fight.with_everyone(each.with_new_round() for each in fight.fighters)
    fight = _without_lost_targets(fight)
    if not fight.turns:
        return fight
    turns = tuple([t if t.target is None else _if_target_stands(fight, t) for t in fight.turns])
    if turns != fight.turns:
        fight = fight.with_turns(filter(None, turns))
    fight = _refitted(fight, context.rules)
    for fighter in fight.fighters:
        if fighter.round.initiative is None and can_act(fighter, context.rules):
            fight = _rolled_late(fight, context, fighter)
    return fight.with_suggestion()


def _in_next_round(fighter: Fighter, rules: Rules) -> Fighter:
    """A declaration stands from round to round, but for those that nobody makes twice running."""
    plan, aim = fighter.plan, fighter.round.aim
    if plan.deed == "long_action" and plan.rounds_left > 1 and can_act(fighter, rules):
        plan = replace(plan, rounds_left=plan.rounds_left - 1)
    elif plan.deed in ("charge", "withdrawal", "long_action") or fighter.is_down:
        plan = fighter.usual_plan
    elif plan.deed == "flight":  # Only breaking away gives the foe free attacks.
        plan = replace(plan, deed="move")
    if plan.pace != (pace := paces(plan.deed, rules)[0]):
        plan = replace(plan, pace=pace)
    if aim.from_behind or aim.modifier:
        aim = replace(aim, from_behind=False, modifier=0)
    has_fled = fighter.round.has_fled and plan.deed in RUNNING
    return replace(fighter, round=replace(_NEW_ROUND, plan=plan, aim=aim, has_fled=has_fled))


def _rolled(fight: Fight, context: Context, fighter: Fighter) -> Declaration:
    roll = context.roll(initiative_entry(fighter, context.rules))
    return declaration(fighter, roll, _turn_count(fighter, context.rules, fight.round))


def _log_order(
    able: list[Fighter], declared: list[Declaration], turns: list[Turn], context: Context
) -> None:
    applies = {
        Ruled.TIES: len(turns) > len({turn.moment for turn in turns}),
        Ruled.FURTHER_ATTACKS: any(turn.attack > 1 or turn.long_action for turn in turns),
    }
    context.log(
        say("log.initiative"),
        sums=[*map(initiative_sum, (each.name for each in able), declared)],
        rulings=[ruling for ruling, holds in applies.items() if holds],
    )


def _without_lost_targets(fight: Fight) -> Fight:
    """Nobody goes on striking one who has fallen or fled, unless the GM picks them."""
    standing = {None, *[each.id for each in fight.fighters if not each.is_out]}
    for each in fight.fighters:
        aim = each.round.aim
        if aim.target in standing:
            continue
        is_picked = any((t.fighter, t.picked) == (each.id, aim.target) for t in fight.turns)
        if not (is_picked and fight.find(aim.target)):
            fight = fight.with_fighters(each.with_round(aim=Aim(range=aim.range)))
    return fight


def _if_target_stands(fight: Fight, turn: Turn) -> Turn | None:
    """An attack that is tied to one who is gone or down ends, or else is free to go elsewhere."""
    target = fight.find(turn.target)
    if target and (turn.is_begun or not target.is_down):
        return turn
    if turn.is_begun or turn.second_weapon or turn.cause == "fleeing":
        return None
    return replace(turn, target=None)


@per_fighter
def _turn_count(fighter: Fighter, rules: Rules, round_number: int) -> int:
    """The turns of the whole round. Further attacks wait until a held or covering one is made."""
    now = fighter.round
    if not can_act(fighter, rules):
        return 0
    if now.waiting or (now.plan.deed == "covering" and not now.has_covered):
        return 1
    return max(attack_count(fighter, round_number, rules), 1)


def _refitted(fight: Fight, rules: Rules) -> Fight:
    """Adds and drops turns to match what each fighter can now do. The rest keep their places."""
    counts, planned = {}, {}
    for each in fight.fighters:
        if each.round.planned is not None:
            planned[each.id] = each.round.planned
        elif each.round.initiative is not None:
            return _refitted(fight.with_fighters(_counted_from_turns(fight, each, rules)), rules)
        counts[each.id] = _turn_count(each, rules, fight.round)
    kept = []
    for turn in fight.turns:
        count = counts[turn.fighter]
        if _stands(fight, turn, count):
            kept.append(replace(turn, last_blow=False) if turn.last_blow and count else turn)
        elif turn.cause == "own" and not turn.second_weapon:
            planned[turn.fighter] = min(planned.get(turn.fighter, 0), turn.attack - 1)
    new = [
        Turn(fighter=who, attack=nth, long_action=fight.fighter(who).plan.deed == "long_action")
        for who, handed_out in planned.items()
        if handed_out < counts[who]
        for nth in range(handed_out + 1, counts[who] + 1)
    ]
    if not new and tuple(kept) == fight.turns:
        return fight
    planned |= {turn.fighter: turn.attack for turn in new}
    changed = (
        each.with_round(planned=planned[each.id])
        for each in fight.fighters
        if each.round.planned != planned.get(each.id)
    )
    fight = fight.with_fighters(*changed).with_turns(kept)
    return _reordered(fight, (), new) if new else fight


def _stands(fight: Fight, turn: Turn, count: int) -> bool:
    if turn.second_weapon and fight.fighter(turn.fighter).second_weapon is None:
        return False
    if count >= turn.attack or turn.is_begun or turn.last_blow:
        return True
    return count > 0 and not turn.is_waiting


def _reordered(fight: Fight, old: Sequence[Turn], new: Iterable[Turn]) -> Fight:
    """Places turns by the initiative. The actor keeps the turn, unless theirs is one that moves."""

    def rank(turn: Turn) -> tuple[int, ...]:
        if turn.cause != "own":
            return ()
        return turn.long_action, turn.attack, fight.fighter(turn.fighter).round.initiative or 0

    rest = fight.with_turns(turn for turn in fight.turns if turn not in old)
    return rest.fitted(new, rank, may_lead=bool(old) and fight.turn in old)


def _counted_from_turns(fight: Fight, fighter: Fighter, rules: Rules) -> Fighter:
    """For a fight that release 0.1.0 saved in mid-round, with no count of the turns handed out."""
    left = [turn.attack for turn in fight.turns if turn.fighter == fighter.id and turn.is_waiting]
    if min(left, default=1) > 1:
        fighter = fighter.with_round(has_covered=True)
    planned = max(left, default=max(_turn_count(fighter, rules, fight.round), 1))
    return fighter.with_round(planned=planned, taken=planned - len(left))
