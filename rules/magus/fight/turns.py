"""The events of a turn: an attack with its damage and maiming, a spell or psi, and the rest."""

from rules.magus import blow, gear, melee, timing, wounds
from rules.magus.blow import ATTACK_ENTRY
from rules.magus.explain.attack import Attempt, aimed_part
from rules.magus.fight import harm, schedule, state
from rules.magus.fight.harm import Harm
from rules.magus.fight.ranking import met_by_charge
from rules.magus.fight.schedule import end_turn
from rules.magus.fight.state import Context, Fight, Hit, Turn, acting
from rules.magus.forms import EFFECTS, DamageInputs
from rules.magus.hitting import MELEE, Verdict, has_automatic_results, is_overstrike
from rules.magus.magic import calm_note
from rules.magus.refs import Rule, Ruled
from rules.magus.sheet import BodyPart, Fighter, Weapon
from rules.magus.tables import Rules
from rules.magus.words import say
from rules.records.copying import replace
from rules.result import Note, Sum
from rules.table.counters import pay
from rules.table.course import rolls_damage_too, skip
from rules.table.spells import affected, reached, rolled_damage, targets_of
from rules.wording import Message


def striking_weapon(fight: Fight, rules: Rules) -> Weapon:
    return schedule.weapon_in_wave(acting(fight), fight.turn.wave, rules)


def attempt_on(fight: Fight, weapon: Weapon, target: Fighter, rules: Rules) -> Attempt:
    """The present turn's attack, before its roll."""
    attacker = acting(fight)
    besetting = {attacker.id, *(each.id for each in state.melee_attackers(fight, target, rules))}
    aim, opponents = fight.turn.called_shot, len(besetting)
    return blow.attempt(attacker, weapon, target, rules, called_shot=aim, opponents=opponents)


def attack(fight: Fight, context: Context, target: Fighter) -> Fight:
    rules = context.rules
    weapon = striking_weapon(fight, rules)
    attempt = attempt_on(fight, weapon, target, rules)
    goes_on = rolls_damage_too(fight.actor, ATTACK_ENTRY, context)
    roll = context.roll(ATTACK_ENTRY)
    verdict = attempt.strike.verdict(roll, rules)
    if context.is_logged:
        _log_attack(fight.actor, target, attempt, roll, context)
    fight = _engaged(fight, target, rules)
    fight = pay(fight, context, fight.actor, weapon)
    if not verdict.hit:
        return end_turn(fight, rules)
    situations = fight.actor.condition.situations + target.condition.situations
    hit = Hit(
        target=target.id,
        dice=weapon.dice,
        margin=verdict.margin,
        roll_00=verdict.roll_00,
        kind=attempt.kind,
        cutting=weapon.cutting,
        charge=attempt.kind == MELEE and "charge" in situations,
    )
    fight = fight.with_turn(hit=hit)
    return deal_damage(fight, context) if goes_on else fight


def extra_attack(fight: Fight, context: Context, fighter: Fighter) -> Fight:
    text = say("log.extra_attack", name=fighter.name)
    context.log(text, rulings=[Ruled.EXTRA_ATTACK])
    return fight.interrupted_by(Turn(fighter=fighter.id, extra=True))


def deal_damage(fight: Fight, context: Context) -> Fight:
    rules, hit = context.rules, fight.turn.landed
    roll = context.roll(blow.damage_entry(hit.dice, hit.kind, rules))
    dealt = blow.damage_sum(fight.actor, hit.dice, roll)
    return _landed(fight, context, dealt.total, [dealt])


def deal_total(fight: Fight, context: Context) -> Fight:
    """The GM's own figure in place of the dice."""
    return _landed(fight, context, context.form(DamageInputs).total, [])


def maim(fight: Fight, context: Context, part: BodyPart) -> Fight:
    hit = fight.turn.landed
    maiming = next(each for each in hit.maimings if each.part == part)
    victim = harm.maimed(fight.fighter(hit.target), maiming, context)
    return end_turn(harm.with_hurt(fight, victim), context.rules)


def spare(fight: Fight, context: Context) -> Fight:
    """The blow could have maimed, but the GM finds that it landed elsewhere."""
    context.log(say("log.spared", name=fight.fighter(fight.turn.landed.target).name))
    return end_turn(fight, context.rules)


def finish_off(fight: Fight, context: Context, target: Fighter) -> Fight:
    note = Note(Message("magus.wound.finished"), Rule.MORAL_RULE)
    text = say("log.finished", name=fight.actor.name, target=target.name)
    context.log(text, target.tone("bad"), notes=[note])
    weapon = striking_weapon(fight, context.rules)
    fight = _engaged(fight, target, context.rules).with_fighters(target.with_condition(dead=True))
    fight = pay(fight, context, fight.actor, weapon)
    return end_turn(fight, context.rules)


def can_rise(fighter: Fighter) -> bool:
    return "prone" in fighter.condition.situations and not fighter.has_lost("leg")


def stand_up(fight: Fight, context: Context) -> Fight:
    rules, actor = context.rules, fight.actor
    foes = state.melee_attackers(fight, actor, rules)
    times = [gear.attack_segments(gear.hands(each, rules).leading, rules) for each in foes]
    segments = timing.standing_up_segments(max(times, default=0), rules)
    note = Note(say("note.stood_up", count=segments), Rule.STANDING_UP)
    context.log(say("log.stood_up", name=actor.name), notes=[note])
    now = actor.round
    standing = state.without_situations(actor, ["prone"]).with_round(
        stood_up=now.stood_up + 1, delay=now.delay + segments, free_at=now.free_at + segments
    )
    return end_turn(fight.with_fighters(standing), rules)


def finish_round(fight: Fight, context: Context) -> Fight:
    """The actor does no more in this round. To forgo an extra attack costs none of their own."""
    if fight.turn.extra:
        return skip(fight, context, 0)
    actor = fight.actor
    if actor.round.plan == "other":
        note = Note(say("note.other_action"), Rule.OTHER_ACTION)
        context.log(say("log.acted", name=actor.name), notes=[note])
    else:
        context.log(say("log.stopped", name=actor.name), rulings=[Ruled.ATTACKS_PER_ROUND])
    return end_turn(fight.with_fighters(actor.with_round(finished=True)), context.rules)


def verdict_of(hit: Hit, rules: Rules) -> Verdict:
    """As the switches now stand, which is how the damage will be reckoned."""
    overstrike = is_overstrike(hit.margin, hit.kind, rules)
    roll_00 = hit.roll_00 and has_automatic_results(hit.kind, rules)
    return Verdict(True, overstrike, hit.margin, roll_00)


def _log_attack(
    actor: Fighter, target: Fighter, attempt: Attempt, roll: int, context: Context
) -> None:
    rules = context.rules
    told, verdict = attempt.explained(roll, rules), attempt.strike.verdict(roll, rules)
    line = told.headline[0]
    text = say("log.attack", name=actor.name, target=target.name, roll=roll, what=line.text)
    # With the roll known, where a Túlütés begins matters only exactly there.
    is_on_edge = verdict.margin == rules.numbers.overstrike_margin
    rulings = [each for each in told.rulings if each != Ruled.OVERSTRIKE_MARGIN or is_on_edge]
    tone = actor.tone(line.tone) if verdict.hit else "neutral"
    context.log(text, tone, sums=told.sums, notes=told.notes, rulings=rulings)


def _landed(fight: Fight, context: Context, damage: int, sums: list[Sum]) -> Fight:
    rules, hit = context.rules, fight.turn.landed
    part = aimed_part(fight.turn.called_shot, rules)
    dealt = wounds.Blow(hit.margin, hit.roll_00, hit.kind, hit.cutting, part, hit.charge)
    victim, options = harm.struck(fight.fighter(hit.target), Harm(damage, sums, dealt), context)
    fight = harm.with_hurt(fight, victim)
    aim = rules.called_shots.get(fight.turn.called_shot)
    if aim and aim.any_limb:
        options = [each for each in options if not blow.is_vital(each.part, rules)]
    if not options:
        return end_turn(fight, rules)
    return fight.with_turn(hit=replace(hit, maimings=tuple(options)))


def _engaged(fight: Fight, target: Fighter, rules: Rules) -> Fight:
    """What an attack costs and earns, whether or not it hits."""
    attacker, armed = state.aiming_at(fight.actor, target), acting(fight)
    now = attacker.round
    if fight.turn.extra:
        return fight.with_fighters(attacker)
    if blow.is_shooting(armed, rules):
        rhythm = timing.shooting(gear.hands(armed, rules).main.kind, rules)
        free_at = max(gear.loaded_at(armed, rules), now.free_at) + rhythm.action
        attacker = gear.with_loaded_at(attacker, free_at + rhythm.pause, rules)
        return fight.with_fighters(attacker.with_round(free_at=free_at))
    if target.is_down:
        return fight.with_fighters(attacker)
    if not now.made:
        fight = met_by_charge(fight, attacker, rules)
    target = fight.fighter(target.id)
    # Each attack takes an equal share of the segments left: with two in a whole round, 5 each.
    left = max(rules.numbers.round_segments - now.delay, 0)
    share = left // max(1, *schedule.attack_sources(armed, rules).values())
    attacker = attacker.with_round(
        blows=now.blows + 1,
        free_at=max(now.free_at, now.delay) + share,
        earned_ke=max(now.earned_ke, _earned_ke(armed, target, rules)),
    )
    if (earned := _earned_ke(target, armed, rules)) > target.round.earned_ke:
        return fight.with_fighters(attacker, target.with_round(earned_ke=earned))
    return fight.with_fighters(attacker)


def _earned_ke(fighter: Fighter, opponent: Fighter, rules: Rules) -> int:
    """What `fighter` earns for the next initiative when the two exchange a blow."""
    sizes = blow.crossed_sizes(fighter, opponent, rules)
    return melee.size_ke_bonus(*sizes, rules) if sizes else 0


def spell_start(caster: Fighter) -> int:
    return max(caster.round.rested_at, caster.round.free_at)


def spell_end(caster: Fighter) -> int:
    """Past the round's end if the spell goes on in the next."""
    return spell_start(caster) + caster.casting_segments - caster.round.cast_so_far


def cast(fight: Fight, context: Context) -> Fight:
    """A spell whose outcome the screen does not track, or one more round of a long one."""
    rules, caster = context.rules, fight.actor
    beyond = spell_end(caster) - rules.numbers.round_segments
    if beyond <= 0:
        return end_turn(_completed(fight, context), rules)
    context.log(say("log.casting", name=caster.name, count=beyond))
    caster = caster.with_round(cast_so_far=caster.casting_segments - beyond, finished=True)
    return end_turn(fight.with_fighters(caster), rules)


def cast_dice(fight: Fight, context: Context) -> Fight:
    dealt = rolled_damage(fight.actor, context)
    return _blast(fight, context, Harm(dealt.total, [dealt]))


def cast_harm(fight: Fight, context: Context) -> Fight:
    return _blast(fight, context, harm.entered_harm(context))


def cast_healing(fight: Fight, context: Context) -> Fight:
    fp, ep = harm.entered_healing(context)
    fight = _completed(fight, context)
    for portion in reached(fight, context):
        fight = harm.mended(fight, context, portion.target, portion.of(fp), portion.of(ep))
    return end_turn(fight, context.rules)


def cast_effect(fight: Fight, context: Context) -> Fight:
    return end_turn(affected(_completed(fight, context), context, EFFECTS), context.rules)


def concentrate(fight: Fight, context: Context) -> Fight:
    """The GM lets a disturbed spell work. It is then cast as any other."""
    return fight.with_turn(concentrates=True)


def break_off(fight: Fight, context: Context) -> Fight:
    """A broken spell takes its rest and its cost too. It is taken to break at its last segment."""
    rules, caster = context.rules, fight.actor
    text, notes = say("log.broken", name=caster.name), [calm_note(rules), _rest_note(rules)]
    context.log(text, caster.tone("bad"), notes=notes, rulings=[Ruled.CALM])
    end = min(spell_end(caster), rules.numbers.round_segments)
    return end_turn(_spent(fight, context, end), rules)


def _blast(fight: Fight, context: Context, blast: Harm) -> Fight:
    fight = _completed(fight, context)
    for portion in reached(fight, context):
        dealt, told = portion.of(blast.damage), [*map(portion.explained, blast.sums)]
        fight = harm.harmed(fight, context, portion.target, blast._replace(damage=dealt, sums=told))
    return end_turn(fight, context.rules)


def _completed(fight: Fight, context: Context) -> Fight:
    """The spell is cast and paid for. What it does to its targets is still to come."""
    rules, caster = context.rules, fight.actor
    text = say("log.cast", name=caster.name, count=caster.casting_segments)
    rulings = [Ruled.SPELL_DAMAGE] if targets_of(fight) else []
    context.log(text, caster.tone("good"), notes=[_rest_note(rules)], rulings=rulings)
    return _spent(fight, context, spell_end(caster))


def _spent(fight: Fight, context: Context, end: int) -> Fight:
    """The caster pays and rests. A spell of several rounds is not begun again in this one."""
    caster, numbers = fight.actor, context.rules.numbers
    rested_at = end + numbers.spell_rest_segments
    is_long = caster.casting_segments > numbers.round_segments
    resting = caster.with_round(cast_so_far=0, rested_at=rested_at, free_at=end, finished=is_long)
    return pay(fight.with_fighters(resting), context, resting, caster.spell)


def _rest_note(rules: Rules) -> Note:
    return Note(say("note.rest", count=rules.numbers.spell_rest_segments), Rule.SPELL_COUNT)
