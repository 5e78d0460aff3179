"""What the GM is asked next, and what the big button or the forecast then does."""

from rules.adnd.attack import prospect
from rules.adnd.blow import ATTACKER_SITUATIONS, attack_count, can_act, feet, is_loading
from rules.adnd.explain import attack_sums, odds_lines
from rules.adnd.fight import declarations, engagement, panel, rounds, turns
from rules.adnd.fight.engagement import Attempt
from rules.adnd.refs import Rule
from rules.adnd.sheet import ARMED, STRIKING, Aim, Context, Fight, Fighter
from rules.adnd.tables import Rules
from rules.adnd.words import cover_name, say, weapon_name
from rules.result import Line, Note, Result
from rules.screen.actions import Action, Picks, Prompt, action, chip, row_chips
from rules.table import spells
from rules.table.counters import shortage
from rules.table.course import end_round, skip
from rules.table.game import Tactics
from rules.wording import Message, Phrase

_RULE_OF_DEED = {
    "parry": Rule.PARRY,
    "covering": Rule.COVERING,
    "long_action": Rule.LONG_ACTIONS,
    "withdrawal": Rule.WITHDRAWAL,
    "move": Rule.FULL_MOVE,
    "flight": Rule.FLIGHT,
    "sprint": Rule.SPRINT,
}
_INITIATIVE = action(say("do.initiative"), rounds.roll_initiative)
_CAST = action(say("do.cast"), turns.cast_dice)
_DONE = action(say("do.done"), turns.finish_turn)
_ATTACK = action(say("do.attack"), turns.attack)
_SURE_HIT = action(say("do.hit"), turns.attack)
_DAMAGE = action(say("do.damage"), turns.deal_damage)


def default_action(fight: Fight, rules: Rules) -> Action:
    if fight.phase == "declare":
        return _INITIATIVE
    target = engagement.target_of(fight) if engagement.is_attack(fight, rules) else None
    if target is None:
        is_spell = fight.actor.plan.deed == "spell" and engagement.has_outcome(fight)
        return _CAST if is_spell and spells.deals_dice(fight) else _DONE
    if fight.turn.is_begun:
        return _DAMAGE
    if not target.condition.situations:
        return _ATTACK
    attempt = engagement.present_attempt(fight, rules)
    return _SURE_HIT if prospect(rules, attempt.attack, attempt.defence).automatic else _ATTACK


def is_routine(fight: Fight, step: Action, rules: Rules) -> bool:
    """Whoever could break in, and what a spell does, are for the table to say."""
    if step.event is turns.deal_damage:
        return True
    waiting = engagement.holders(fight, rules) or engagement.shooters(fight, rules)
    if waiting or engagement.receiver(fight, rules) or not fight.opponents(fight.actor):
        return False
    if step.event is turns.finish_turn:
        is_open = engagement.has_outcome(fight) or engagement.lacking(fight)
        return not (is_open or engagement.pursuers(fight, rules))
    return step.event is not turns.cast_dice


def prompt(fight: Fight, rules: Rules) -> Prompt:
    main = default_action(fight, rules)
    if fight.phase == "declare":
        return _declarations(fight, main, rules)
    if main.event is turns.attack:
        return _attack(fight, main, engagement.present_attempt(fight, rules), rules)
    if main.event is turns.deal_damage:
        return _damage(fight, main, engagement.present_attempt(fight, rules))
    if reason := engagement.lacking(fight):
        return _unpaid(fight, main, reason, rules)
    if engagement.has_outcome(fight):
        return _spell(fight, main, rules)
    return _other_action(fight, main, rules)


def _declarations(fight: Fight, main: Action, rules: Rules) -> Prompt:
    charges = [
        Picks(say("picks.charge_target", name=each.name), panel.target_chips(fight, each))
        for each in fight.fighters
        if each.plan.deed == "charge" and can_act(each, rules)
    ]
    advice = Result(facts=[Line(say("prompt.declare_advice"))])
    return Prompt(say("prompt.declare"), main, advice, picks=charges)


def _spell(fight: Fight, main: Action, rules: Rules) -> Prompt:
    """Also for an item, a potion, and the end of a long action."""
    actor, is_rolled = fight.actor, main.event is turns.cast_dice
    costs = spells.cost_lines(actor) if actor.plan.deed == "spell" else []
    harmless = [action(say("do.cast_harmless"), turns.finish_turn)] if is_rolled else []
    instead = Picks(say("picks.instead"), [*harmless, *_instead(fight)], folded=True)
    title = spells.title(fight, _deed_title(actor))
    told = Result(facts=[*_movement(actor, rules), *costs])
    own = Prompt(title, main, told, picks=[_interruptions(fight, rules), instead])
    events = turns.cast_harm, turns.cast_healing, turns.cast_effect
    return spells.outcome_prompt(fight, own, events, is_rolled=is_rolled)


def _unpaid(fight: Fight, main: Action, reason: Message, rules: Rules) -> Prompt:
    actor = fight.actor
    ways_out = [each for each in panel.weapon_chips(actor, rules) if not each.is_on]
    if actor.plan.deed == "spell" and fight.turn.is_waiting:
        another = panel.deed_chip(actor, "spell")._replace(label=Message("fight.spell.do.another"))
        ways_out = [panel.deed_chip(actor, actor.usual_plan.deed), another]
    instead = Picks(say("picks.instead"), [each._replace(is_on=None) for each in ways_out])
    return Prompt(_deed_title(actor), main, Result({}, [Line(reason, tone="bad")]), picks=[instead])


def _other_action(fight: Fight, main: Action, rules: Rules) -> Prompt:
    actor = fight.actor
    chase = [action(e.name, turns.pursue, e) for e in engagement.pursuers(fight, rules)]
    end = [] if fight.opponents(actor) else [action(Message("fight.do.end_round"), end_round)]
    return Prompt(
        say("log.loading", name=actor.name) if is_loading(actor) else _deed_title(actor),
        main,
        Result(facts=_movement(actor, rules), notes=[_deed_note(fight, rules)]),
        picks=[
            Picks(say("picks.pursuers"), chase),
            _interruptions(fight, rules),
            Picks("", [*_instead(fight), *end]),
        ],
    )


def _deed_title(actor: Fighter) -> Message:
    return say("prompt.deed", name=actor.name, deed=say(f"deed.{actor.plan.deed}"))


def _deed_note(fight: Fight, rules: Rules) -> Note:
    plan = fight.actor.plan
    if is_loading(fight.actor):
        return Note(say("note.loading"), Rule.RATE_OF_FIRE)
    if plan.deed in ARMED and not attack_count(fight.actor, fight.round, rules):
        return Note(say("advice.no_attack"), Rule.RATE_OF_FIRE)
    if plan.deed not in _RULE_OF_DEED or not fight.turn.is_waiting:
        return Note(say("advice.no_target"))
    return Note(say(f"advice.{plan.deed}", count=plan.rounds_left - 1), _RULE_OF_DEED[plan.deed])


def _attack(fight: Fight, main: Action, attempt: Attempt, rules: Rules) -> Prompt:
    attack, odds = attempt.attack, prospect(rules, attempt.attack, attempt.defence)
    sums, rulings = attack_sums(attack, odds, rules), turns.rulings_of(attempt)
    facts = [_occasion(fight, attempt, rules)]
    told = Result({}, odds_lines(odds, rules), facts, sums, rulings=rulings)
    usual, unusual = list[Action](), list[Action]()
    for each in fight.fighters:
        if fight.turn.target is None and each.id != fight.turn.fighter:
            aim = chip(each.name, each is attempt.target, declarations.aim_at, each)
            (unusual if each.side == attempt.attacker.side or each.is_out else usual).append(aim)
    bands = () if attack.is_melee or attack.covering else rules.range
    ranges = row_chips("adnd.range", bands, [attack.range], declarations.set_range)
    picks = [
        Picks(say("picks.target"), usual),
        Picks(Message("adnd.field.range"), ranges, folded=True),
        _interruptions(fight, rules),
        Picks(say("picks.situation"), _situations(fight, attempt, rules), folded=True),
        Picks(say("picks.instead"), [*_instead(fight), *unusual], folded=True),
    ]
    entry = None if odds.automatic else turns.attack_entry(rules.numbers.attack_die)
    return Prompt(_versus(attempt), main, told, entry, picks)


def _situations(fight: Fight, attempt: Attempt, rules: Rules) -> list[Action]:
    aim, chips = attempt.attacker.round.aim, []
    if fight.turn.cause != "fleeing":
        behind = action(Message("adnd.step.from_behind"), declarations.toggle_from_behind)
        chips.append(behind.on(aim.from_behind))
    for name in rules.attack_modifiers:
        whose = attempt.attacker if name in ATTACKER_SITUATIONS else attempt.target
        chips += panel.situation_chips(whose, [name])
    modifier = action(say("do.modifier", modifier=aim.modifier), declarations.set_modifier)
    chips.append(modifier.asking("modifier", {"aim_modifier": aim.modifier}).on(aim.modifier != 0))
    if not attempt.attack.is_melee:
        for share in rules.cover:
            cover = action(cover_name(share, rules), declarations.toggle_cover, share)
            chips.append(cover.on(aim.cover == share))
        label = Message("adnd.attack.field.only_concealed")
        chips.append(action(label, declarations.toggle_concealed).on(aim.only_concealed))
    return chips


def _interruptions(fight: Fight, rules: Rules) -> Picks:
    """For those who are waiting for a moment such as this one."""
    chips = [*map(panel.release_chip, engagement.holders(fight, rules))]
    for each in engagement.shooters(fight, rules):
        label = say("do.shoot", name=each.name)
        chips.append(action(label, turns.shoot_from_cover, each, fight.actor))
    if receiver := engagement.receiver(fight, rules):
        label = say("do.receive", name=receiver.name)
        chips.append(action(label, turns.receive_charge, receiver))
    return Picks(say("picks.interrupt"), chips)


def _damage(fight: Fight, main: Action, attempt: Attempt) -> Prompt:
    hit = turns.present_blow(fight, attempt)
    dice = hit.dice._replace(bonus=hit.flat_bonus).phrase()
    headline = Line(say("prompt.doubled" if hit.doubled else "prompt.damage", dice=dice))
    doubled = action(say("do.doubled"), turns.toggle_doubled).on(hit.doubled)
    total = action(say("do.deal_total"), turns.deal_total).asking("damage", {"total": ""})
    return Prompt(
        _versus(attempt),
        main,
        Result({}, [headline], [Line(say("prompt.damage_advice", hp=attempt.target.hp))]),
        turns.damage_entry(hit) if hit.dice.pools else None,
        [Picks("", [doubled, total])],
    )


def _versus(attempt: Attempt) -> Message:
    return say("prompt.versus", name=attempt.attacker.name, target=attempt.target.name)


def _occasion(fight: Fight, attempt: Attempt, rules: Rules) -> Line:
    turn = fight.turn
    applies = [
        (turn.cause != "own", say(f"cause.{turn.cause}")),
        (attempt.attack.charging, say("deed.charge")),
        (turn.attack > 1, Message("adnd.initiative.attack", number=turn.attack)),
        (turn.second_weapon, say("cause.second_weapon")),
        (turn.last_blow, say("cause.last_blow")),
    ]
    remarks = [remark for holds, remark in applies if holds]
    moves = _movement(attempt.attacker, rules) if turn.cause == "own" else []
    parts = [weapon_name(attempt.weapon, rules), *remarks, *(line.text for line in moves)]
    return Line(say("list", parts=parts))


def _movement(fighter: Fighter, rules: Rules) -> list[Line]:
    distance = feet(fighter, rules)
    return [Line(say("prompt.feet", feet=distance))] if distance else []


def _instead(fight: Fight) -> list[Action]:
    held = [action(say("do.hold"), turns.hold)] if engagement.can_hold(fight) else []
    return [*held, action(Message("fight.do.skip"), skip, 0)]


def _declared(fight: Fight, rules: Rules, fighter: Fighter) -> Fighter:
    """For the forecast. Keep its assumptions and their wording in step with this."""
    target = fight.find(fighter.target)
    if target and target.side == fighter.side:
        fighter = fighter.with_round(aim=Aim(range=fighter.round.aim.range))
    if fighter.spell_dice and not shortage(fighter, fighter.spell):
        is_casting = fighter.plan.deed == "spell"
        return fighter if is_casting else declarations.declaring(fighter, "spell", rules)
    if fighter.plan.deed not in (*STRIKING, "missile"):
        fighter = fighter.with_plan(fighter.usual_plan)
    usable = [each for each in fighter.sheet.weapons if not shortage(fighter, each)]
    if usable and shortage(fighter, fighter.weapon):
        fighter = fighter.wielding(usable[0])
    if fighter.plan.deed == "missile" and any(each.melee for each in usable):
        attackers = (f for f in fight.fighters if f.round.aim.target == fighter.id and not f.is_out)
        if any(each.plan.deed in STRIKING and each.side != fighter.side for each in attackers):
            return declarations.declaring(fighter, "melee", rules)
    return fighter


def _choice(fight: Fight, context: Context) -> Action | None:
    holders = engagement.holders(fight, context.rules)
    return action("", turns.release, holders[0]) if holders and not fight.turn.is_begun else None


def _assumptions(fight: Fight, rules: Rules) -> list[Phrase]:
    able = [each for each in fight.fighters if can_act(each, rules)]
    about = spells.about_spells(able, [each for each in able if each.plan.deed == "spell"])
    return [*about, *(Message(f"adnd.assumes.{key}") for key in ("weapons", "situations", "down"))]


TACTICS = Tactics(_declared, _choice, _assumptions)
