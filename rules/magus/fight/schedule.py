"""How many turns each fighter has in a round, and where they fall among the waves."""

from collections.abc import Iterable

from rules.magus import blow, gear, timing
from rules.magus.fight import state
from rules.magus.fight.state import Fight, Turn, landed_hits, turns_taken
from rules.magus.sheet import Fighter, Weapon
from rules.magus.tables import Rules
from rules.records.copying import replace
from rules.table.counters import shortage
from rules.table.person import per_condition, per_fighter


def turn_counts(fight: Fight, fighters: Iterable[Fighter], rules: Rules) -> dict[int, int]:
    """By id, their turns of the whole round, those taken included. All others have none."""
    down, landed = {each.id for each in fight.fighters if each.is_down}, landed_hits(fight)
    counts = {each.id: 0 for each in fight.fighters}
    for each in fighters:
        if each.id not in down:
            taken = each.round.made + landed.count(each.id)
            counts[each.id] = _turn_count(each, rules, taken, each.round.target in down)
    return counts


@per_fighter
def _turn_count(fighter: Fighter, rules: Rules, taken: int, is_target_down: bool) -> int:
    now = fighter.round
    if now.finished:
        return 0
    if now.plan == "spell":
        spells = len(spell_starts(fighter, fighter.casting_segments, rules))
        return taken + (min(spells, 1) if shortage(fighter, fighter.spell) else spells)
    if now.plan == "other" or blow.obstacle(fighter, rules):
        is_defending = now.plan == "weapon" and "defensive" in fighter.condition.situations
        # Any other action takes one turn: their first, or that of their next attack.
        return 0 if is_defending else min(taken + 1, max(now.planned, now.stood_up + 1))
    if blow.is_shooting(fighter, rules):
        return taken + len(shot_starts(fighter, rules))
    return now.stood_up + _melee_attacks(fighter, rules, is_target_down)


def shot_starts(fighter: Fighter, rules: Rules) -> tuple[int, ...]:
    rhythm = timing.shooting(gear.hands(fighter, rules).main.kind, rules)
    taken = max(gear.loaded_at(fighter, rules), fighter.round.free_at)
    return timing.play_round(rhythm, taken, rules).starts


def spell_starts(fighter: Fighter, segments: int, rules: Rules) -> tuple[int, ...]:
    taken = max(fighter.round.rested_at, fighter.round.free_at)
    return timing.play_round(timing.casting(segments, rules), taken, rules).starts


def attack_sources(fighter: Fighter, rules: Rules) -> dict[str, int]:
    """The melee attacks that each source allows, in what is left after any delay."""
    taken = fighter.round.delay + state.closing_segments(fighter, rules)
    return _attack_sources(fighter, rules, taken)


@per_condition
def _attack_sources(fighter: Fighter, rules: Rules, taken: int) -> dict[str, int]:
    striking = gear.hands(fighter, rules).striking
    return timing.attack_sources(
        gear.attack_segments(striking[0], rules),
        rules,
        second_segments=gear.attack_segments(striking[1], rules) if striking[1:] else None,
        skill_attacks=fighter.sheet.skill_attacks,
        taken=taken,
    )


def weapon_in_wave(fighter: Fighter, wave: int, rules: Rules) -> Weapon:
    """Two weapons strike by turns, for as long as each has an attack left."""
    weapons = gear.hands(fighter, rules).striking
    if len(weapons) == 1:
        return weapons[0]
    sources = attack_sources(fighter, rules)
    counts = sources["weapon"], sources["two_weapons"] - sources["weapon"]
    by_turns = [hand for nth in range(max(counts)) for hand in (0, 1) if nth < counts[hand]]
    nth = wave - fighter.round.stood_up - fighter.round.earlier
    return weapons[by_turns[nth] if 0 <= nth < len(by_turns) else 0]


def refitted(fight: Fight, rules: Rules, *, may_lead: bool = False) -> Fight:
    """Adds and drops turns to match what each fighter can now do. The rest keep their places."""
    counts = turn_counts(fight, [each for each in fight.fighters if each.round.rank], rules)
    kept = [each for each in fight.turns if _is_still_due(fight, each, counts[each.fighter], rules)]
    changed = [each for each in fight.fighters if each.round.planned != counts[each.id]]
    if not changed:
        is_same = len(kept) == len(fight.turns) and fight.phase == "act"
        return fight if is_same else fight.with_turns(kept)
    ranks = {each.id: each.round.rank for each in fight.fighters}
    held = {(turn.fighter, turn.wave) for turn in kept if not turn.extra}
    new = [
        Turn(fighter=each.id, wave=wave)
        # Within a moment a spell comes first, so that a blow which ties with it cannot disturb it.
        for each in sorted(changed, key=lambda each: each.round.plan != "spell")
        for wave in range(max(each.round.planned, each.round.made), counts[each.id])
        if (each.id, wave) not in held
    ]
    may_lead = may_lead or not kept or kept[0] is not fight.turn
    fight = fight.with_fighters(*(each.with_round(planned=counts[each.id]) for each in changed))
    return fight.with_turns(kept).fitted(new, lambda t: (t.wave, *ranks[t.fighter]), may_lead)


def reordered(before: Fight, after: Fight, mover: int, rules: Rules) -> Fight:
    """Places those who were `reranked`. The actor keeps the turn, unless they are the `mover`."""
    present = before.turn
    if mover != present.fighter or present.is_under_way:
        rest = (turn for turn in after.turns if turn is not present)
        return refitted(after.with_turns((present, *rest)), rules)
    after = refitted(after, rules, may_lead=True)
    return after.with_turns(
        replace(present, moment=turn.moment, hindered=turn.hindered)
        if (turn.fighter, turn.identity) == (mover, present.identity)
        else turn
        for turn in after.turns
    )


def reranked(fight: Fight, fighter: Fighter) -> Fight:
    """Takes back the turns of one whose rank has changed, for `refitted` to place anew."""
    if fighter.round.rank == fight.fighter(fighter.id).round.rank:
        return fight.with_fighters(fighter)
    kept = tuple(turn for turn in fight.turns if turn.fighter != fighter.id or turn.is_under_way)
    return replace(fight, turns=kept).with_fighters(fighter.with_round(planned=0))


def with_time_left(fight: Fight, fighter: Fighter) -> Fighter:
    """A weapon or a plan that is taken up in mid-round has only the segments that are left."""
    now = fighter.round
    earlier = turns_taken(fight, fighter) - now.stood_up
    if not earlier:
        return fighter
    arrived = fighter.with_round(gap=0) if now.blows else fighter
    return arrived.with_round(earlier=earlier, blows=0, delay=max(now.delay, now.free_at))


def end_turn(fight: Fight, rules: Rules) -> Fight:
    done = fight.after_turn()
    if done.turns:
        return done
    # The last turn may have earned another, as by felling a foe. Add it before the round closes.
    return refitted(state.without_lost_targets(done), rules)


def _is_still_due(fight: Fight, turn: Turn, count: int, rules: Rules) -> bool:
    if turn.extra and not turn.hit:
        fighter = fight.fighter(turn.fighter)
        return not fighter.is_down and blow.is_attacking(fighter, rules)
    return turn.wave < count or turn.is_under_way


def _melee_attacks(fighter: Fighter, rules: Rules, is_target_down: bool) -> int:
    now = fighter.round
    closing = state.closing_segments(fighter, rules)
    attacks = max(_attack_sources(fighter, rules, now.delay + closing).values())
    if is_target_down:
        skill, taken = fighter.sheet.weapon_skill, max(now.free_at, closing)
        sources = timing.attack_sources(1, rules, weapon_skill=skill, taken=taken)
        attacks = max(attacks, now.blows + sources["helpless"])
    attacks += now.earlier
    if now.charged:
        return timing.attacks_when_charged(attacks, rules)
    # A charge that arrives always ends in a blow, however slow the weapon.
    arrives = "charge" in fighter.condition.situations and closing < rules.numbers.round_segments
    return max(attacks, 1) if arrives else attacks
