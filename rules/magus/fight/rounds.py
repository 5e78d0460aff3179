"""What happens by itself: timers run down, one-round situations end, and turns follow events."""

from rules.fight.copying import replace
from rules.fight.effects import counted_down
from rules.fight.targets import with_suggestion
from rules.magus import timing
from rules.magus.fight import engagement, gear
from rules.magus.fight.ranking import corrected, enter
from rules.magus.fight.schedule import refitted
from rules.magus.fight.state import Context, Fight, Fighter, Progress
from rules.magus.fight.words import say
from rules.magus.hitting import MELEE
from rules.magus.movement import sprint_per_segment
from rules.magus.refs import Rule, Ruled
from rules.magus.situations import ONE_ROUND_SITUATIONS
from rules.magus.tables import Rules
from rules.magus.wounds import DYING
from rules.result import Note


def begin_round(fight: Fight, context: Context) -> Fight:
    fight = counted_down(fight, context)
    aged = (_nearer_death(each, context) for each in fight.fighters)
    return fight.with_everyone(replace(f, wounded=f.lost_ep, lost_ep=False) for f in aged)


def settle(fight: Fight, context: Context) -> Fight:
    """A round is closed as its last turn ends, so what is set after that is for the next one."""
    rules = context.rules
    fight = engagement.without_lost_targets(fight)
    timed = [
        f
        for f in fight.fighters
        if f.cast_so_far or f.ep <= 0 or f.helped or f.rounds_to_live is not None
    ]
    fight = fight.with_fighters(*[_in_step_with_wounds(each, rules) for each in timed])
    if weathers := [each.weather for each in fight.fighters if each.weather]:
        lacking = (each for each in fight.fighters if each.weather != weathers[0])
        fight = fight.with_fighters(*(replace(each, weather=weathers[0]) for each in lacking))
    if fight.turns:
        fight = refitted(_without_lost_hits(fight), rules)
        for fighter in fight.fighters:
            if not fighter.now.rank and fight.turns and fighter.can_act:
                fight = enter(fight, context, fighter.id)
        fight = with_suggestion(corrected(fight, context))
    if not fight.turns and any(each.now.rank for each in fight.fighters):
        return fight.with_everyone(_after_round(each, rules) for each in fight.fighters)
    return fight


def _without_lost_hits(fight: Fight) -> Fight:
    """A hit on one who has left the fight was an attack all the same."""
    lost = [at for at, t in enumerate(fight.turns) if t.hit and not fight.find(t.hit.target)]
    for place in reversed(lost):
        fight = fight.without_turn(place)
    return fight


def _in_step_with_wounds(fighter: Fighter, rules: Rules) -> Fighter:
    if fighter.cast_so_far and not (fighter.can_act and fighter.plan == "spell"):
        fighter = replace(fighter, cast_so_far=0)
    if fighter.ep <= 0 and fighter.condition == DYING:
        if fighter.rounds_to_live is None:
            return replace(fighter, rounds_to_live=rules.numbers.dying_rounds)
    elif fighter.rounds_to_live is not None or fighter.helped:
        return replace(fighter, rounds_to_live=None, helped=False)
    return fighter


def _nearer_death(fighter: Fighter, context: Context) -> Fighter:
    if fighter.rounds_to_live is None or fighter.helped:
        return fighter
    if fighter.rounds_to_live > 0:
        return replace(fighter, rounds_to_live=fighter.rounds_to_live - 1)
    note = Note(say("note.no_help", count=context.rules.numbers.dying_rounds), Rule.MORAL_RULE)
    text, rulings = say("log.died", name=fighter.name), [Ruled.ZERO_EP, Ruled.DYING_ROUNDS]
    context.log(text, fighter.tone("bad"), notes=[note], rulings=rulings)
    return replace(fighter, dead=True)


def _after_round(fighter: Fighter, rules: Rules) -> Fighter:
    length = rules.numbers.round_segments
    fighter = _after_reloading(fighter, rules)
    is_running = engagement.closing_segments(fighter, rules) >= length
    gap = max(fighter.gap - sprint_per_segment(fighter.speed, rules) * length, 0)
    # A charge from afar goes on until it arrives.
    lasting = ("charge",) if is_running else ()
    return replace(
        fighter,
        situations=tuple(
            name
            for name in fighter.situations
            if name not in ONE_ROUND_SITUATIONS or name in lasting
        ),
        gap=gap,
        size_bonus=fighter.now.earned_ke,
        wounded=False,
        rested_at=max(fighter.rested_at - length, 0),
        now=Progress(),
    )


def _after_reloading(fighter: Fighter, rules: Rules) -> Fighter:
    """Only the weapon in hand is being reloaded. One that was put aside waits as it is."""
    if not any(weapon.loaded_at for weapon in fighter.weapons):
        return fighter
    is_free = fighter.can_act and "defensive" not in fighter.situations
    is_reloading = is_free and engagement.is_shooting(fighter, rules)
    left = gear.main_weapon(fighter, rules).loaded_at - rules.numbers.round_segments
    weapons = tuple(
        weapon
        if weapon.kind == MELEE
        else replace(
            weapon, loaded_at=min(weapon.loaded_at, timing.reload_segments(weapon.kind, rules))
        )
        for weapon in fighter.weapons
    )
    fighter = replace(fighter, weapons=weapons)
    return gear.with_main_loaded_at(fighter, max(left, 0)) if is_reloading else fighter
