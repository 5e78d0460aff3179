"""What the GM is asked next, and what the big button then does."""

from collections.abc import Iterable

from rules.dice.notation import parse_dice
from rules.magus import blow, wounds
from rules.magus.explain.attack import roll_00_note, verdict_line
from rules.magus.fight import attacks, contest, panel, ranking, spells, state
from rules.magus.fight.schedule import turn_count
from rules.magus.fight.state import Fight, Hit, acting
from rules.magus.hitting import MELEE
from rules.magus.magic import calm_note
from rules.magus.refs import Rule, Ruled
from rules.magus.sheet import Fighter
from rules.magus.tables import Rules
from rules.magus.terms import steps_of
from rules.magus.words import maiming_name, say, weapon_name
from rules.result import Line, Note, Result, Step
from rules.screen.actions import Action, Picks, Prompt, action
from rules.table import spells as casting
from rules.table.counters import shortage
from rules.table.order import end_round, skip
from rules.table.spells import deals_dice, targets_of
from rules.table.targets import opponents
from rules.wording import Message

_ROUTINE = (attacks.attack, attacks.deal_damage, ranking.hold_contest, spells.cast_dice)


def default_action(fight: Fight, rules: Rules) -> Action:
    if fight.phase == "declare":
        return action(say("do.roll_initiative"), ranking.roll_initiative)
    if hit := fight.turn.hit:
        if hit.maimings:
            return action(say("do.spare"), attacks.spare)
        return action(Message("magus.damage.title"), attacks.deal_damage)
    actor = acting(fight)
    if actor.round.plan == "spell":
        return _spell_action(fight, actor, rules)
    if blow.is_attacking(actor, rules):
        if target := state.target_of(fight):
            return _attack_action(fight, actor, target, rules)
        if all(fight.fighter(turn.fighter).round.plan == "weapon" for turn in fight.turns):
            return action(Message("fight.do.end_round"), end_round)
    return action(say("do.done"), attacks.finish_round)


def _attack_action(fight: Fight, actor: Fighter, target: Fighter, rules: Rules) -> Action:
    if target.state == wounds.DYING:
        return action(say("do.finish_off"), attacks.finish_off, target.id)
    if not fight.turn.extra and contest.is_due(fight, target, fight.actor, rules):
        return action(say("do.contest"), ranking.hold_contest, target.id)
    label = say("do.attack" if blow.is_fencing(actor, rules) else "do.shoot")
    return action(label, attacks.attack, target.id)


def _spell_action(fight: Fight, caster: Fighter, rules: Rules) -> Action:
    if shortage(caster, caster.spell):
        return action(say("do.done"), attacks.finish_round)
    opposed = (each for each in targets_of(fight) if each.side != caster.side)
    rivals = contest.rivals_of(fight, fight.actor, rules) or [
        each for each in opposed if contest.is_due(fight, fight.actor, each, rules)
    ]
    if rivals:
        return action(say("do.contest"), ranking.hold_contest, rivals[0].id)
    if state.is_disturbed(fight, caster, rules) and not fight.turn.concentrates:
        return action(say("do.break_off"), spells.break_off)
    if spells.spell_end(caster) > rules.numbers.round_segments:
        return action(say("do.go_on"), spells.cast)
    return action(say("do.cast"), spells.cast_dice if deals_dice(fight) else spells.cast)


def prompt(fight: Fight, rules: Rules) -> Prompt:
    main = default_action(fight, rules)
    if fight.phase == "declare":
        return _declarations(fight, main, rules)
    if hit := fight.turn.hit:
        return _maiming(fight, main, hit) if hit.maimings else _damage(fight, main, hit, rules)
    actor = acting(fight)
    if actor.round.plan == "spell":
        if lacking := shortage(actor, actor.spell):
            why = Line(Message("fight.spell.cannot"), tone="bad")
            return _unable(fight, main, why, Note(lacking), rules, panel.spell_dice(actor))
        return _spell(fight, main, actor, rules)
    if actor.round.plan == "other":
        return _other_action(fight, main, actor, Result({}, [Line(say("plan.other"))]), rules)
    if obstacle := blow.obstacle(actor, rules):
        return _unable(fight, main, Line(say("line.cannot_attack"), tone="bad"), obstacle, rules)
    if target := state.target_of(fight):
        return _attack(fight, main, actor, target, rules)
    return Prompt(
        actor.name,
        main,
        Result({}, [Line(say("line.no_enemy"))]),
        picks=[*panel.targets(fight, actor, None), _instead(actor, rules)],
    )


def _declarations(fight: Fight, main: Action, rules: Rules) -> Prompt:
    casters = [each for each in fight.fighters if not each.is_down and each.round.plan == "spell"]
    facts, notes, rivals = [], [], []
    for caster in casters:
        for rival in contest.rivals_of(fight, caster, rules):
            chance = contest.odds(caster, rival, rules).caster
            facts.append(
                Line(say("line.race", caster=caster.name, rival=rival.name, chance=chance))
            )
        if state.is_disturbed(fight, caster, rules):
            notes.append(Note(say("note.disturbed", name=caster.name), Rule.PSI))
            rivals.append(Picks(caster.name, panel.situation_chips(caster, ["defensive"])))
        enemies = panel.target_chips(caster, opponents(fight, caster), caster.target)
        rivals.append(Picks(say("picks.spell_target", name=caster.name), enemies))
    if fight.round == 1:
        facts.insert(0, Line(say("line.how_to_declare")))
    return Prompt(
        Message("magus.initiative.title"),
        main,
        Result({}, facts=facts, notes=notes, rulings=[Ruled.DECLARATIONS]),
        picks=[*rivals, panel.shared_situations(fight, rules)],
    )


def _attack(fight: Fight, main: Action, actor: Fighter, target: Fighter, rules: Rules) -> Prompt:
    title = say("title.attack", name=actor.name, target=target.name)
    usual, unusual = panel.targets(fight, actor, target.id)
    forgo = Picks(say("picks.instead"), [action(Message("fight.do.skip"), skip, 0)], folded=True)
    rest = [unusual, forgo if fight.turn.extra else _instead(actor, rules)]
    if main.event is attacks.finish_off:
        told = Result({}, notes=[Note(Message("magus.wound.finished"), Rule.MORAL_RULE)])
        return Prompt(title, main, told, picks=[usual, *rest])
    if main.event is ranking.hold_contest:
        return Prompt(title, main, _contest_note(target), picks=[usual, *rest])
    weapon = attacks.striking_weapon(fight, rules)
    attempt = attacks.attempt_on(fight, weapon, target, rules)
    strike, is_melee = attempt.strike, attempt.kind == MELEE
    told = attempt.explained(None, rules)
    to_hit, chance, to_overstrike = told.headline
    nth = fight.turn.nth
    key = "line.blow" if is_melee else "line.shot"
    fact = say(
        f"{key}_extra" if fight.turn.extra else key,
        weapon=weapon_name(weapon, rules),
        nth=nth - actor.round.stood_up,
        of=max(turn_count(fight, actor, rules), nth) - actor.round.stood_up,
        value=strike.value,
        ve=strike.ve,
        chance=chance.text,
    )
    facts = [Line(fact), *_unseen(attempt)]
    if fight.turn.maimings_before is not None:
        facts.append(Line(say("line.same_moment")))
    aims = panel.called_shots(fight, rules) + (panel.directions(actor) if is_melee else [])
    aim = Picks(say("picks.aim"), aims, folded=True)
    shot = (
        [] if is_melee else [panel.distances(actor, target, rules), panel.behaviours(target, rules)]
    )
    return Prompt(
        title,
        main,
        told._replace(headline=[to_hit, to_overstrike], facts=facts),
        blow.ATTACK_ENTRY,
        [usual, Picks("", [] if fight.turn.extra else _standing_up(actor)), *shot, aim, *rest],
    )


def _unseen(attempt: blow.Attempt) -> list[Line]:
    """What a shot's form has set, for which the prompt has no chips."""
    terms = [term for term in attempt.ve if term.rule in (Rule.WEATHER, Rule.TARGET_SIZE)]
    return [Line(say("line.in_the_ve", parts=_signed(steps_of(terms))))] if terms else []


def _signed(steps: Iterable[Step]) -> list[Message]:
    return [say("term.signed", label=step.label, value=step.value) for step in steps]


def _damage(fight: Fight, main: Action, hit: Hit, rules: Rules) -> Prompt:
    target, entry = fight.fighter(hit.target), blow.damage_entry(hit.dice, hit.kind, rules)
    verdict = attacks.verdict_of(hit, rules)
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
    total = action(say("do.deal_total"), attacks.deal_total).asking("damage", {"total": ""})
    return Prompt(
        say("title.attack", name=fight.actor.name, target=target.name),
        main,
        Result({"hit": True}, [verdict_line(verdict)], [*map(Line, facts)], notes=notes),
        entry if dice.pools else None,
        [Picks("", [total])],
    )


def _maiming(fight: Fight, main: Action, hit: Hit) -> Prompt:
    parts = [action(maiming_name(each), attacks.maim, each.part) for each in hit.maimings]
    return Prompt(
        say("title.maiming", name=fight.fighter(hit.target).name),
        main,
        Result({}, notes=[Note(say("note.maiming"), Rule.MAIMING)]),
        picks=[Picks(Message("magus.damage.field.body_part"), parts)],
    )


def _spell(fight: Fight, main: Action, caster: Fighter, rules: Rules) -> Prompt:
    title = casting.title(fight, say("title.spell", name=caster.name))
    targets = casting.target_picks(
        fight, [each for each in fight.fighters if not each.condition.dead]
    )
    times = panel.spell_times(caster, rules)._replace(folded=True)
    stop = action(say("do.stop_casting"), attacks.finish_round)
    if main.event is spells.break_off:
        told = Result({}, [Line(say("line.disturbed"), tone="bad")], notes=[calm_note(rules)])
        anyway = action(say("do.anyway"), spells.concentrate)
        ways_out = Picks("", [*panel.situation_chips(caster, ["defensive"]), anyway, stop])
        return Prompt(title, main, told, picks=[ways_out, times, _instead(caster, rules)])
    is_rolled = main.event is spells.cast_dice
    others = [stop, action(say("do.break_off"), spells.break_off), panel.spell_dice(caster)]
    if is_rolled:
        others.append(action(say("do.cast_harmless"), spells.cast))
    folds = [times, _instead(caster, rules, *others)]
    if main.event is ranking.hold_contest:
        return Prompt(title, main, _contest_note(caster), picks=[targets, *folds])
    first, last = spells.spell_start(caster) + 1, spells.spell_end(caster)
    if (beyond := last - rules.numbers.round_segments) > 0:
        goes_on = Result({}, [Line(say("line.spell_goes_on", count=beyond))])
        return Prompt(title, main, goes_on, picks=folds)
    when = say("line.spell" if first < last else "line.quick_spell", first=first, last=last)
    facts = [casting.advice(fight, is_rolled=is_rolled), *casting.cost_lines(caster)]
    told = Result({}, [Line(when)], facts)
    events = spells.cast_harm, spells.cast_healing, spells.cast_effect
    lines = [targets, casting.share_picks(fight), casting.outcome_picks(fight, *events), *folds]
    return Prompt(title, main, told, casting.damage_box(caster) if is_rolled else None, lines)


def _contest_note(caster: Fighter) -> Result:
    return Result({}, notes=[Note(say("note.contest", name=caster.name), Rule.SPELL_RACE)])


def _unable(
    fight: Fight, main: Action, what: Line, why: Note, rules: Rules, *ways_out: Action
) -> Prompt:
    """What they could do instead is in view."""
    actor = acting(fight)
    prompt = _other_action(fight, main, actor, Result({}, [what], notes=[why]), rules)
    instead = _instead(actor, rules, *ways_out)._replace(folded=False)
    return prompt._replace(picks=[*prompt.picks[:-1], instead])


def _other_action(fight: Fight, main: Action, actor: Fighter, told: Result, rules: Rules) -> Prompt:
    return Prompt(
        actor.name,
        main,
        told,
        picks=[
            Picks("", _standing_up(actor)),
            Picks(say("picks.help"), panel.help_chips(fight.fighters)),
            _instead(actor, rules),
        ],
    )


def _standing_up(actor: Fighter) -> list[Action]:
    return [action(say("do.stand_up"), attacks.stand_up)] if attacks.can_rise(actor) else []


def _instead(actor: Fighter, rules: Rules, *more: Action) -> Picks:
    """Its chips are plain buttons here, so that the folded line stays short."""
    offered = [*panel.plan_chips(actor, rules), *panel.yielding_chips(actor), *more]
    if blow.is_attacking(actor, rules):
        offered.append(action(say("do.stop"), attacks.finish_round))
    changes = [each._replace(is_on=None) for each in offered if not each.is_on]
    return Picks(say("picks.instead"), changes, folded=True)


def is_routine(fight: Fight, step: Action, rules: Rules) -> bool:
    """The GM decides where a blow maims, whether to kill the dying, and any other action."""
    is_long_spell = (
        step.event is spells.cast and spells.spell_end(fight.actor) > rules.numbers.round_segments
    )
    return step.event in _ROUTINE or is_long_spell
