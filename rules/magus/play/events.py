"""What a player does on the play page: rolls, wounds and a change of hands."""

from typing import TypeAlias

from rules.dice.faces import one_die
from rules.errors import InputError
from rules.fields import Flag, Inputs, Integer, Number, OptionalInteger
from rules.magus import aiming, blow, fields, gear, wounds
from rules.magus.explain.damage import Unknowns
from rules.magus.fight import declarations, harm
from rules.magus.fight.state import Context, Turn
from rules.magus.hitting import MELEE, has_automatic_results
from rules.magus.initiative import ORDINARY, group_of, order_rulings
from rules.magus.numbers import K10, K100
from rules.magus.refs import Ruled
from rules.magus.reroll import k10_rerolls
from rules.magus.sheet import Fighter, Weapon
from rules.magus.tables import Rules
from rules.magus.terms import rulings_of, sum_of, total
from rules.magus.words import weapon_name
from rules.records.copying import replace
from rules.result import Line, Result
from rules.screen.boxes import Entry
from rules.table.counters import pay
from rules.table.person import Hit
from rules.table.play import state
from rules.table.play.events import against, amount_in, check_is_up, log_answer
from rules.wording import Argument, Message

_MOST_OPPONENTS = 12
_PLAIN_BLOW = dict.fromkeys(("roll_00", "past_armour", "charged"))


def say(key: str, /, **arguments: Argument) -> Message:
    return Message(f"magus.play.{key}", **arguments)


def _target_ve() -> OptionalInteger:
    return OptionalInteger(
        0, fields.HIGHEST_VALUE, step=5, start=100, label=say("target_ve"), help=say("secret")
    )


class Scene(Inputs):
    other_action = Flag(label=Message("magus.term.other_action"))
    opponents = Integer(1, _MOST_OPPONENTS, label=Message("magus.field.opponents"))
    # These three only check and label their boxes. The condition holds the values.
    ke_modifier = fields.own_modifier(label=say("ke_modifier"))
    attack_modifier = fields.own_modifier(label=say("attack_modifier"))
    ve_modifier = fields.own_modifier(label=say("ve_modifier"))

    # A target's VÉ against a blow has nothing to do with its VÉ against a shot.
    target_ve = _target_ve()
    shot_ve = _target_ve()
    by_distance = Flag(label=say("by_distance"))
    distance = Number(
        0, fields.FARTHEST, default=20, step=5, required=True, label=Message("magus.field.distance")
    )
    behaviour = fields.ve_choice("behaviour", default="erratic")
    size = fields.ve_choice("target_sizes", default="human", label=say("size"))
    rain = fields.weather_field("rain", label=say("weather"))
    wind = fields.weather_field("wind")
    fog = fields.weather_field("fog")
    called_shot = fields.called_shot_field()

    # The next blow that the character takes.
    roll_00 = Flag(label=say("roll_00"))
    past_armour = Flag(label=say("past_armour"))
    charged = Flag(label=say("charged"))


Play: TypeAlias = state.Play[Fighter, Turn, Scene]


def initiative_entry(rules: Rules) -> Entry:
    return Entry("initiative", Message("fight.initiative"), one_die(K10), k10_rerolls(rules))


def attack_entry(hand: int) -> Entry:
    label = say("do.second") if hand else say("entry.attack")
    return blow.ATTACK_ENTRY._replace(name=f"attack-{hand}", label=label)


def damage_entry(weapon: Weapon, rules: Rules) -> Entry:
    return blow.damage_entry(weapon.dice, gear.attack_kind(weapon, rules), rules)


def entering(play: Play) -> Fighter:
    """The character as they roll their next initiative."""
    fighter = blow.at_next_initiative(play.fighter)
    if play.is_in_fight:
        return fighter
    return fighter.with_round(plan="other" if play.scene.other_action else "weapon")


def in_hands(fighter: Fighter, rules: Rules) -> tuple[Weapon, ...]:
    """The weapons that strike. One who cannot strike with any is shown the main one."""
    hands = gear.hands(fighter, rules)
    return hands.striking or (hands.main,)


def damaging_weapon(play: Play, rules: Rules) -> Weapon:
    """That of the hit which waits for its damage, or else the one in hand."""
    waiting = play.hits[-1].weapon if play.hits else None
    same = (each for each in play.fighter.sheet.weapons if each.id == waiting)
    return next(same, gear.hands(play.fighter, rules).leading)


def attempt(play: Play, weapon: Weapon, rules: Rules) -> blow.Attempt:
    scene, fighter = play.scene, play.fighter
    target: blow.Target = scene.target_ve if weapon.kind == MELEE else scene.shot_ve
    if weapon.kind != MELEE and scene.by_distance:
        weather = scene.rain, scene.wind, scene.fog
        target = aiming.Target(scene.distance, scene.behaviour, scene.size, *weather)
    opponent = play.fight.find(fighter.target)
    return blow.attempt(
        fighter, weapon, target, rules, called_shot=scene.called_shot, opponent=opponent
    )


def initiative(play: Play, context: Context) -> Play:
    rules = context.rules
    roll = context.roll(initiative_entry(rules))
    fighter = entering(play).with_round(roll=roll)
    terms, entrant = blow.ke_terms(fighter, rules), blow.entrant(fighter)
    headline = [Line(Message("play.initiative", total=total(terms)))]
    if (group := group_of(entrant, rules)) != ORDINARY:
        headline.append(Line(say(f"group.{group}")))
    sums = [sum_of("ke", terms)._replace(label=Message("fight.initiative"))]
    rulings = [*order_rulings([entrant], rules), *rulings_of(terms)]
    caption = say("told.initiative", ke=total(terms) - roll, roll=roll)
    log_answer(context, caption, Result({}, headline, sums=sums, rulings=rulings))
    # Going last is for one round. In a fight, the fight's own initiative ends it.
    if not play.is_in_fight:
        play = play.with_fighter(play.fighter.with_condition(last_next_round=False))
    return replace(play, hits=())


def attack(play: Play, context: Context, hand: int) -> Play:
    rules, fighter = context.rules, play.fighter
    check_is_up(fighter)
    if obstacle := blow.obstacle(fighter, rules):
        raise InputError("play", obstacle.text)
    weapon = in_hands(fighter, rules)[hand]
    made, roll = attempt(play, weapon, rules), context.roll(attack_entry(hand))
    told = made.explained(roll, rules)
    caption = say("told.attack", weapon=weapon_name(weapon, rules), roll=roll)
    if not made.is_secret:
        caption = against(caption, Message("magus.term.ve"), made.strike.ve)
    log_answer(context, caption, told)
    play = play.after(pay, context, weapon)
    # Against a secret VÉ, most rolls may have hit.
    if not told.outputs.get("hit", True):
        return play.with_attack(hand, None)
    marks = ["overstrike"] if told.outputs.get("overstrike") else []
    if roll == K100 and has_automatic_results(made.kind, rules):
        marks.append("roll_00")
    return play.with_attack(hand, Hit(weapon=weapon.id, hand=hand, marks=tuple(marks)))


def damage(play: Play, context: Context) -> Play:
    """The target's SFÉ and points are the GM's to reckon with."""
    rules, fighter = context.rules, play.fighter
    weapon, marks = damaging_weapon(play, rules), play.hits[-1].marks if play.hits else ()
    roll = context.roll(damage_entry(weapon, rules))
    dealt = blow.damage_sum(fighter, weapon.dice, roll)
    headline = [Line(say("dealt.damage", damage=dealt.total))]
    rulings = [] if weapon.kind == MELEE else [Ruled.ARCHER_RULE]
    if weapon.kind == MELEE and "charge" in fighter.condition.situations:
        rulings.append(Ruled.CHARGE_DAMAGE)
        charge = wounds.wound(dealt.total, wounds.Blow(charge=True), wounds.Victim(), rules)
        if charge.doubled:
            doubled = say("dealt.doubled", damage=dealt.total + charge.doubled)
            headline.append(Line(doubled, tone="great"))
    if "overstrike" in marks:
        headline.append(Line(say("dealt.overstrike"), tone="great"))
    if "roll_00" in marks:
        headline.append(Line(say("dealt.roll_00", ep=rules.numbers.roll_00_ep), tone="great"))
    else:
        headline.append(Line(say("dealt.before_sfe")))
    caption = Message("play.told.damage", weapon=weapon_name(weapon, rules), roll=roll)
    log_answer(context, caption, Result({}, headline, sums=[dealt], rulings=rulings))
    return replace(play, hits=play.hits[:-1])


def wield(play: Play, context: Context, place: int) -> Play:
    return _without_old_hits(play, play.after(declarations.wield, context, place), context)


def wield_second(play: Play, context: Context, place: int) -> Play:
    return _without_old_hits(play, play.after(declarations.wield_second, context, place), context)


def _without_old_hits(before: Play, after: Play, context: Context) -> Play:
    """After a change of weapons, Damage rolls for the new one."""
    held = [in_hands(each.fighter, context.rules) for each in (before, after)]
    if not before.hits or held[0] == held[1]:
        return after
    context.log(Message("play.rearmed"))
    return replace(after, hits=())


def take_blow(play: Play, context: Context, is_overstrike: bool, /) -> Play:
    """The player is told no margin and no weapon, so a maiming is named with what it turns on."""
    rules, scene, fighter = context.rules, play.scene, play.fighter
    taken = wounds.Blow(
        margin=rules.numbers.overstrike_margin if is_overstrike else 0,
        roll_00=scene.roll_00,
        charge=scene.charged or "charge" in fighter.condition.situations,
    )
    unknown = Unknowns(blade=True, margin=True)
    struck, _ = harm.struck(fighter, amount_in(context), taken, [], context, unknown)
    return play.with_fighter(struck).with_scene(rules, **_PLAIN_BLOW)


def suffer(play: Play, context: Context, to_ep: bool, /) -> Play:
    """Damage that no armour stops."""
    taken = harm.Harm(amount_in(context), to_ep, past_armour=True)
    return play.after(harm.harmed, context, taken).with_scene(context.rules, **_PLAIN_BLOW)


def heal(play: Play, context: Context, points: str) -> Play:
    amount = amount_in(context)
    fp, ep = (amount, 0) if points == "fp" else (0, amount)
    return play.after(harm.mended, context, fp, ep)


def mark_wounded(play: Play, context: Context) -> Play:
    """Whether they go last at their next initiative."""
    fighter = play.fighter.with_condition(last_next_round=not entering(play).round.wounded)
    return play.with_fighter(
        fighter if fighter.round.is_open else fighter.with_round(wounded=False)
    )
