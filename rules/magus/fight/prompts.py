"""What the GM is asked next, and what the big button or the forecast then does."""

from collections.abc import Iterable

from rules.dice.notation import parse_dice
from rules.magus import blow, gear, wounds
from rules.magus.explain.attack import roll_00_note, verdict_line
from rules.magus.fight import declarations as declare
from rules.magus.fight import panel, ranking, state, turns
from rules.magus.fight.schedule import turn_counts
from rules.magus.fight.state import Context, Fight, Hit, acting
from rules.magus.forms import ShotInputs
from rules.magus.hitting import MELEE
from rules.magus.magic import calm_note
from rules.magus.melee import DIRECTIONS
from rules.magus.refs import Rule, Ruled
from rules.magus.sheet import Fighter, Weather
from rules.magus.tables import Rules
from rules.magus.terms import steps_of
from rules.magus.words import maiming_name, row_name, say, weapon_name
from rules.magus.wounds import DEAD, DYING
from rules.result import Line, Note, Result, Step
from rules.screen.actions import Action, Picks, Prompt, action, chip, row_chips
from rules.screen.forms import values_of
from rules.table import spells
from rules.table.counters import shortage
from rules.table.course import end_round, skip
from rules.table.game import Tactics
from rules.wording import Message, Phrase

_USUAL_DISTANCES = (5, 10, 20, 40)
_ROUTINE = (turns.attack, turns.deal_damage, ranking.hold_contest, turns.cast_dice)


def default_action(fight: Fight, rules: Rules) -> Action:
    if fight.phase == "declare":
        return action(say("do.roll_initiative"), ranking.roll_initiative)
    if hit := fight.turn.hit:
        if hit.maimings:
            return action(say("do.spare"), turns.spare)
        return action(Message("magus.damage.title"), turns.deal_damage)
    actor = acting(fight)
    if actor.round.plan == "spell":
        return _spell_action(fight, actor, rules)
    if blow.is_attacking(actor, rules):
        if target := state.target_of(fight):
            return _attack_action(fight, actor, target, rules)
        if all(fight.fighter(turn.fighter).round.plan == "weapon" for turn in fight.turns):
            return action(Message("fight.do.end_round"), end_round)
    return action(say("do.done"), turns.finish_round)


def _attack_action(fight: Fight, actor: Fighter, target: Fighter, rules: Rules) -> Action:
    if target.state == DYING:
        return action(say("do.finish_off"), turns.finish_off, target)
    if not fight.turn.extra and ranking.is_contest_due(fight, target, fight.actor, rules):
        return action(say("do.contest"), ranking.hold_contest, target)
    label = say("do.attack" if blow.is_fencing(actor, rules) else "do.shoot")
    return action(label, turns.attack, target)


def _spell_action(fight: Fight, caster: Fighter, rules: Rules) -> Action:
    if shortage(caster, caster.spell):
        return action(say("do.done"), turns.finish_round)
    opposed = (each for each in spells.targets_of(fight) if each.side != caster.side)
    rivals = ranking.rivals_of(fight, fight.actor, rules) or [
        each for each in opposed if ranking.is_contest_due(fight, fight.actor, each, rules)
    ]
    if rivals:
        return action(say("do.contest"), ranking.hold_contest, rivals[0])
    if state.is_disturbed(fight, caster, rules) and not fight.turn.concentrates:
        return action(say("do.break_off"), turns.break_off)
    if turns.spell_end(caster) > rules.numbers.round_segments:
        return action(say("do.go_on"), turns.cast)
    return action(say("do.cast"), turns.cast_dice if spells.deals_dice(fight) else turns.cast)


def prompt(fight: Fight, rules: Rules) -> Prompt:
    main = default_action(fight, rules)
    if fight.phase == "declare":
        return _declarations(fight, main, rules)
    if hit := fight.turn.hit:
        return _maiming(fight, main, hit) if hit.maimings else _damage(fight, main, hit, rules)
    actor = acting(fight)
    if actor.round.plan == "spell":
        if lacking := shortage(actor, actor.spell):
            instead = _instead(actor, rules, panel.spell_dice(actor))
            return _no_attack(fight, main, instead, Message("fight.spell.cannot"), Note(lacking))
        return _spell(fight, main, actor, rules)
    instead = _instead(actor, rules)
    if actor.round.plan == "other":
        return _no_attack(fight, main, instead, say("plan.other"))
    if obstacle := blow.obstacle(actor, rules):
        return _no_attack(fight, main, instead, say("line.cannot_attack"), obstacle)
    if target := state.target_of(fight):
        return _attack(fight, main, target, instead, rules)
    told = Result({}, [Line(say("line.no_enemy"))])
    return Prompt(actor.name, main, told, picks=[*panel.targets(fight, actor, None), instead])


def _declarations(fight: Fight, main: Action, rules: Rules) -> Prompt:
    facts = [say("line.how_to_declare")] if fight.round == 1 else []
    notes, picks = [], []
    for caster in (f for f in fight.fighters if not f.is_down and f.round.plan == "spell"):
        for rival in ranking.rivals_of(fight, caster, rules):
            chance = ranking.contest_odds(caster, rival, rules).caster
            facts.append(say("line.race", caster=caster.name, rival=rival.name, chance=chance))
        if state.is_disturbed(fight, caster, rules):
            notes.append(Note(say("note.disturbed", name=caster.name), Rule.PSI))
            picks.append(Picks(caster.name, panel.situation_chips(caster, ["defensive"])))
        enemies = [panel.aim_chip(caster, each, caster.target) for each in fight.opponents(caster)]
        picks.append(Picks(say("picks.spell_target", name=caster.name), enemies))
    told = Result(facts=[*map(Line, facts)], notes=notes, rulings=[Ruled.DECLARATIONS])
    picks.append(_shared_situations(fight, rules))
    return Prompt(Message("magus.initiative.title"), main, told, picks=picks)


def _shared_situations(fight: Fight, rules: Rules) -> Picks:
    """An ambush or the light, for a whole side or for all in one tap."""
    sights = [("all", name) for name, row in rules.situations.items() if row.sight]
    chips = []
    for who, name in [("party", "surprise"), ("foe", "surprise"), *sights]:
        group = [each for each in fight.fighters if who in ("all", each.side)]
        label = say("pair", name=say(f"who.{who}"), what=row_name("situations", name))
        is_on = all(name in each.condition.situations for each in group)
        if group:
            chips.append(chip(label, is_on, declare.toggle_for_all, who, name))
    return Picks(say("picks.shared"), chips, folded=True)


def _attack(fight: Fight, main: Action, target: Fighter, instead: Picks, rules: Rules) -> Prompt:
    actor, turn = acting(fight), fight.turn
    title = say("title.attack", name=actor.name, target=target.name)
    usual, unusual = panel.targets(fight, actor, target.id)
    if turn.extra:
        instead = instead._replace(actions=[action(Message("fight.do.skip"), skip, 0)])
    if main.event is turns.finish_off:
        told = Result(notes=[Note(Message("magus.wound.finished"), Rule.MORAL_RULE)])
        return Prompt(title, main, told, picks=[usual, unusual, instead])
    if main.event is ranking.hold_contest:
        return Prompt(title, main, _contest_note(target), picks=[usual, unusual, instead])
    picks = [usual, Picks("", [] if turn.extra else _standing_up(actor))]
    called = [turn.called_shot]
    aims = row_chips("magus.called_shots", rules.called_shots, called, declare.call_shot)
    if blow.is_fencing(actor, rules):
        sides = [name for name in DIRECTIONS if name != "front"]
        aims += row_chips("magus.direction", sides, [actor.round.direction], declare.come_from)
    else:
        picks += _shot(actor, target, rules)
    picks += [Picks(say("picks.aim"), aims, folded=True), unusual, instead]
    return Prompt(title, main, _odds(fight, target, rules), blow.ATTACK_ENTRY, picks)


def _odds(fight: Fight, target: Fighter, rules: Rules) -> Result:
    actor, turn, weapon = acting(fight), fight.turn, turns.striking_weapon(fight, rules)
    attempt = turns.attempt_on(fight, weapon, target, rules)
    told = attempt.explained(None, rules)
    to_hit, chance, to_overstrike = told.headline
    key = "line.blow" if attempt.kind == MELEE else "line.shot"
    fact = say(
        f"{key}_extra" if turn.extra else key,
        weapon=weapon_name(weapon, rules),
        nth=turn.nth - actor.round.stood_up,
        of=max(turn_counts(fight, [actor], rules)[actor.id], turn.nth) - actor.round.stood_up,
        value=attempt.strike.value,
        ve=attempt.strike.ve,
        chance=chance.text,
    )
    facts = [Line(fact)]
    # What a shot's form has set, for which the prompt has no chips.
    if unseen := [term for term in attempt.ve if term.rule in (Rule.WEATHER, Rule.TARGET_SIZE)]:
        facts.append(Line(say("line.in_the_ve", parts=_signed(steps_of(unseen)))))
    if turn.maimings_before is not None:
        facts.append(Line(say("line.same_moment")))
    return told._replace(headline=[to_hit, to_overstrike], facts=facts)


def _shot(shooter: Fighter, target: Fighter, rules: Rules) -> list[Picks]:
    now = shooter.round
    distances = [
        chip(say("metres", metres=metres), metres == now.distance, declare.shoot_from, metres)
        for metres in sorted({*_USUAL_DISTANCES, now.distance})
    ]
    values = values_of(now, ShotInputs) | values_of(now.weather or Weather(), ShotInputs)
    more = action(say("do.describe_shot"), declare.describe_shot, target)
    distances.append(more.asking("shot", values | {"target_size": blow.target_size(target, rules)}))
    names = () if target.is_down else rules.behaviour
    ways = row_chips("magus.behaviour", names, [target.round.behaviour], declare.behave, target)
    return [
        Picks(say("picks.distance"), distances, folded=True),
        Picks(say("picks.behaviour"), ways, folded=True),
    ]


def _signed(steps: Iterable[Step]) -> list[Message]:
    return [say("term.signed", label=step.label, value=step.value) for step in steps]


def _damage(fight: Fight, main: Action, hit: Hit, rules: Rules) -> Prompt:
    target, entry = fight.fighter(hit.target), blow.damage_entry(hit.dice, hit.kind, rules)
    verdict = turns.verdict_of(hit, rules)
    notes = [roll_00_note(rules)] if verdict.roll_00 else []
    if wounds.explodes(hit.kind, rules):
        notes.append(Note(Message("magus.damage.archer_rule"), Rule.ARCHER_RULE))
    dice = parse_dice(hit.dice)
    facts = [
        say("line.damage", dice=dice.phrase(), sfe=target.sheet.sfe, fp=target.fp, ep=target.ep)
    ]
    if dice.bonus and dice.pools:
        facts.append(say("line.dice_alone", bonus=dice.bonus))
    if added := steps_of(blow.modifiers(fight.actor, "damage")):
        facts.append(say("line.also_added", parts=_signed(added)))
    total = action(say("do.deal_total"), turns.deal_total).asking("damage", {"total": ""})
    return Prompt(
        say("title.attack", name=fight.actor.name, target=target.name),
        main,
        Result({"hit": True}, [verdict_line(verdict)], [*map(Line, facts)], notes=notes),
        entry if dice.pools else None,
        [Picks("", [total])],
    )


def _maiming(fight: Fight, main: Action, hit: Hit) -> Prompt:
    title = say("title.maiming", name=fight.fighter(hit.target).name)
    told = Result(notes=[Note(say("note.maiming"), Rule.MAIMING)])
    parts = [action(maiming_name(each), turns.maim, each.part) for each in hit.maimings]
    return Prompt(title, main, told, picks=[Picks(Message("magus.damage.field.body_part"), parts)])


def _spell(fight: Fight, main: Action, caster: Fighter, rules: Rules) -> Prompt:
    title = spells.title(fight, say("title.spell", name=caster.name))
    times = panel.spell_times(caster, rules)._replace(folded=True)
    stop = action(say("do.stop_casting"), turns.finish_round)
    if main.event is turns.break_off:
        told = Result({}, [Line(say("line.disturbed"), tone="bad")], notes=[calm_note(rules)])
        anyway = action(say("do.anyway"), turns.concentrate)
        ways_out = Picks("", [*panel.situation_chips(caster, ["defensive"]), anyway, stop])
        return Prompt(title, main, told, picks=[ways_out, times, _instead(caster, rules)])
    is_rolled = main.event is turns.cast_dice
    others = [stop, action(say("do.break_off"), turns.break_off), panel.spell_dice(caster)]
    if is_rolled:
        others.append(action(say("do.cast_harmless"), turns.cast))
    folds = [times, _instead(caster, rules, *others)]
    if main.event is ranking.hold_contest:
        targets = spells.target_picks(fight)
        return Prompt(title, main, _contest_note(caster), picks=[targets, *folds])
    first, last = turns.spell_start(caster) + 1, turns.spell_end(caster)
    if (beyond := last - rules.numbers.round_segments) > 0:
        goes_on = Result({}, [Line(say("line.spell_goes_on", count=beyond))])
        return Prompt(title, main, goes_on, picks=folds)
    when = say("line.spell" if first < last else "line.quick_spell", first=first, last=last)
    own = Prompt(title, main, Result({}, [Line(when)], spells.cost_lines(caster)), picks=folds)
    events = turns.cast_harm, turns.cast_healing, turns.cast_effect
    return spells.outcome_prompt(fight, own, events, is_rolled=is_rolled)


def _contest_note(caster: Fighter) -> Result:
    return Result(notes=[Note(say("note.contest", name=caster.name), Rule.SPELL_RACE)])


def _no_attack(fight: Fight, main: Action, instead: Picks, what: Message, *why: Note) -> Prompt:
    """If there is a reason `why` they cannot act, what they could do `instead` is in view."""
    dying = [each for each in fight.fighters if each.state == DYING]
    picks = [
        Picks("", _standing_up(acting(fight))),
        Picks(say("picks.help"), [panel.help_chip(each.name, each) for each in dying]),
        instead._replace(folded=not why),
    ]
    told = Result({}, [Line(what, tone="bad" if why else "neutral")], notes=why)
    return Prompt(fight.actor.name, main, told, picks=picks)


def _standing_up(actor: Fighter) -> list[Action]:
    return [action(say("do.stand_up"), turns.stand_up)] if turns.can_rise(actor) else []


def _instead(actor: Fighter, rules: Rules, *more: Action) -> Picks:
    """Its chips are plain buttons here, so that the folded line stays short."""
    offered = [*panel.plan_chips(actor, rules), *panel.yielding_chips(actor), *more]
    if blow.is_attacking(actor, rules):
        offered.append(action(say("do.stop"), turns.finish_round))
    changes = [each._replace(is_on=None) for each in offered if not each.is_on]
    return Picks(say("picks.instead"), changes, folded=True)


def is_routine(fight: Fight, step: Action, rules: Rules) -> bool:
    """The GM decides where a blow maims, whether to kill the dying, and any other action."""
    goes_on = turns.spell_end(fight.actor) > rules.numbers.round_segments
    return step.event in _ROUTINE or (step.event is turns.cast and goes_on)


def _declared(fight: Fight, rules: Rules, fighter: Fighter) -> Fighter:
    """For the forecast. Keep its assumptions and their wording in step with this."""
    target = fight.find(fighter.target)
    if target and (target.is_down or target.side == fighter.side):
        fighter = state.disengaged(fighter)
    if fighter.spell_dice and not shortage(fighter, fighter.spell):
        casting = fighter.with_round(plan="spell")
        if not state.is_disturbed(fight, casting, rules):
            return casting
    if fighter.round.plan != "weapon" or "defensive" in fighter.condition.situations:
        fighter = state.without_situations(fighter, ["defensive"]).with_round(plan="weapon")
    if blow.is_fencing(fighter, rules) and blow.is_attacking(fighter, rules):
        return fighter
    return _armed(fighter, bool(state.melee_attackers(fight, fighter, rules)), rules)


def _choice(fight: Fight, context: Context) -> Action | None:
    if hit := fight.turn.hit:
        if not hit.maimings:
            return None
        maiming = hit.maimings[context.generator.randint(0, len(hit.maimings) - 1)]
        return action("", turns.maim, maiming.part)
    actor = fight.actor
    return action("", turns.stand_up) if turns.can_rise(actor) and not actor.is_down else None


def _assumptions(fight: Fight, rules: Rules) -> list[Phrase]:
    able = [each for each in fight.fighters if not each.is_down]
    about = spells.about_spells(able, [each for each in able if each.round.plan == "spell"])
    own = ("weapons", "situations", "maiming", "dying")
    return [*about, *(Message(f"magus.assumes.{key}") for key in own)]


def _armed(fighter: Fighter, is_beset: bool, rules: Rules) -> Fighter:
    """With the first weapons that let them attack. One who is beset tries melee weapons first."""
    weapons, held = fighter.sheet.weapons, gear.hands(fighter, rules).main.id
    melee = [each.id for each in weapons if is_beset and each.kind == MELEE]
    mains = [*melee, held, *(each.id for each in weapons), gear.BARE_HANDS]
    grips = [(main, fighter.condition.second) for main in mains]
    grips += [(held, each.id) for each in gear.second_weapon_choices(fighter, rules)]
    upright = state.without_situations(fighter, ["prone"]) if turns.can_rise(fighter) else fighter
    for wielded, second in grips:
        if blow.is_attacking(upright.with_condition(wielded=wielded, second=second), rules):
            return fighter.with_condition(wielded=wielded, second=second)
    return fighter


def _is_maimed(began: Fighter, ended: Fighter) -> bool:
    return len(ended.condition.maimings) > len(began.condition.maimings)


_FATES = {"dying": lambda began, ended: ended.state in (DYING, DEAD), "maimed": _is_maimed}
TACTICS = Tactics(_declared, _choice, _assumptions, _FATES)
