"""What the play page shows and offers."""

from functools import partial

from rules.dice.notation import Dice
from rules.dice.odds import odds_of
from rules.magus import blow, gear, words, wounds
from rules.magus.explain.attack import strike_lines
from rules.magus.fight import declarations, panel
from rules.magus.fight.rows import row
from rules.magus.fight.state import melee_attackers
from rules.magus.forms import EFFECTS
from rules.magus.hitting import MELEE
from rules.magus.play import events
from rules.magus.play.events import Play, Scene, say
from rules.magus.refs import Rule, Ruled
from rules.magus.sheet import Weapon
from rules.magus.tables import Rules
from rules.magus.terms import Term, rulings_of, sum_of, total
from rules.result import Line, Result, Step, Sum
from rules.screen.actions import Action, Figure, Picks, action
from rules.screen.play_page import (
    Arm,
    Group,
    Page,
    PlayPage,
    RollKey,
    Setting,
    Total,
    WoundKey,
    summed,
)
from rules.table import effects
from rules.table.play.events import casting, chips, flag, from_fight
from rules.wording import Message


def page(play: Play, rules: Rules) -> Page:
    target, aim = _target(play, rules)
    weapons, sheet = gear.weapons_of(play.fighter, rules), play.fighter.sheet
    figures = [Figure("SFÉ", sheet.sfe)]
    if sheet.level:
        figures.append(Figure(Message("play.level"), sheet.level))
    return Page(
        row(play.fight, rules, play.fighter),
        _wound_keys(play),
        _harm(play, rules),
        [_arm(play, place, weapon, rules) for place, weapon in enumerate(weapons)],
        [
            casting(play.fighter),
            target,
            _situations(play, rules),
            aim,
            _other_hand(play, rules),
            _modifiers(play),
        ],
        _roll_keys(play, rules),
        figures,
    )


def _arm(play: Play, place: int, weapon: Weapon, rules: Rules) -> Arm:
    """The totals are those that the character has once this weapon is in the main hand."""
    is_held = gear.hands(play.fighter, rules).main == weapon
    if not is_held:
        play = play.with_fighter(play.fighter.with_condition(wielded=weapon.id))
    fighter = play.fighter
    opponents = max(play.scene.opponents, len(melee_attackers(play.fight, fighter, rules)))
    dice = blow.damage_dice(fighter, weapon)
    totals = [
        _total("ke", blow.ke_terms(events.entering(play).with_round(plan="weapon"), rules)),
        _attack_total(play, weapon, rules),
        _total("ve", blow.defence_terms(fighter, rules, opponents)),
        Total(say("sp"), dice.phrase(), partial(_mean_damage, dice, weapon, rules)),
    ]
    return Arm(action(words.weapon_name(weapon, rules), events.wield, place).on(is_held), totals)


def _attack_total(play: Play, weapon: Weapon, rules: Rules) -> Total:
    name, fighter = "te" if weapon.kind == MELEE else "ce", play.fighter
    if weapon not in gear.hands(fighter, rules).striking:
        # The other hand may fight on, but not with this weapon.
        fighter = fighter.with_condition(second="")
    if obstacle := blow.obstacle(fighter, rules):
        return Total(Message(f"magus.term.{name}"), "–", lambda: Result({}, notes=[obstacle]))
    return _total(name, blow.attack_terms(fighter, weapon, rules, play.fight.find(fighter.target)))


def _total(name: str, terms: list[Term]) -> Total:
    return summed(Message(f"magus.term.{name}"), sum_of(name, terms), rulings_of(terms))


def _mean_damage(dice: Dice, weapon: Weapon, rules: Rules) -> Result:
    explodes = wounds.explodes(gear.attack_kind(weapon, rules), rules)
    plain = odds_of(dice.without_bonus()).mean()
    rerolled = odds_of(dice.without_bonus(), explode=explodes).mean() - plain
    steps = [
        Step(Message("magus.term.mean_roll"), plain, Rule.DAMAGE),
        Step(Message("magus.term.archer_rule"), rerolled, Rule.ARCHER_RULE),
        Step(Message("magus.term.weapon_bonus"), dice.bonus, Rule.WEAPONS),
    ]
    mean = Sum(say("mean_damage"), [step for step in steps if step.value])
    return Result({}, sums=[mean], rulings=[] if weapon.kind == MELEE else [Ruled.ARCHER_RULE])


def _roll_keys(play: Play, rules: Rules) -> list[RollKey]:
    is_hit, ke = bool(play.hits), total(blow.ke_terms(events.entering(play), rules))
    initiative = action(Message("play.do.initiative"), events.initiative)
    detail = Message("play.setting", label=Message("magus.term.ke"), value=ke)
    keys = [RollKey(initiative, events.initiative_entry(rules), detail)]
    for hand, weapon in enumerate(events.in_hands(play.fighter, rules)):
        label = words.say("do.attack" if weapon.kind == MELEE else "do.shoot")
        attack = action(say("do.second") if hand else label, events.attack, hand)
        value = _attack_total(play, weapon, rules)
        detail = Message("play.setting", label=value.label, value=value.value)
        keys.append(RollKey(attack, events.attack_entry(hand), detail, not (is_hit or hand)))
    weapon = events.damaging_weapon(play, rules)
    damage = action(Message("play.do.damage"), events.damage)
    dice = blow.damage_dice(play.fighter, weapon)
    return [*keys, RollKey(damage, events.damage_entry(weapon, rules), dice.phrase(), is_hit)]


def _wound_keys(play: Play) -> list[WoundKey]:
    event, labels = events.take_blow, ("hit", "overstrike")
    if play.scene.past_armour:
        event, labels = events.suffer, ("from_fp", "from_ep")
    return [
        WoundKey(action(say(f"do.{labels[0]}"), event, False)),
        WoundKey(action(say(f"do.{labels[1]}"), event, True)),
        WoundKey(action(say("do.heal_fp"), events.heal, "fp"), heals=True),
        WoundKey(action(say("do.heal_ep"), events.heal, "ep"), heals=True),
    ]


def _harm(play: Play, rules: Rules) -> Group:
    fighter = play.fighter
    kinds = ["past_armour"] if play.scene.past_armour else ["roll_00", "past_armour"]
    if rules.rulings.charge_damage == "double":
        kinds.append("charged")
    recover = Action(Message("fight.do.heal"), effects.heal, (fighter.id,))
    fates = [recover, panel.dead_chip(fighter), *panel.own_help_chips(fighter)]
    lines = [
        Picks(say("picks.next_blow"), [flag(play.scene, name) for name in kinds]),
        Picks(say("picks.lamed"), [*map(from_fight, panel.paralysis_chips(fighter))]),
        Picks("", [*map(from_fight, fates)]),
    ]
    return Group("harm", say("group.harm"), lines, folded=True)


def _situations(play: Play, rules: Rules) -> Group:
    fighter, label = play.fighter, Message("magus.field.situations")
    offered = [*map(from_fight, panel.situation_chips(fighter, rules.situations))]
    wounded = action(words.say("badge.lost_ep"), events.mark_wounded)
    other_action = flag(play.scene, "other_action")
    if play.is_in_fight:
        is_on = fighter.round.plan != "weapon"
        toggle = action(other_action.label, declarations.toggle_other, fighter.id).on(is_on)
        other_action = from_fight(toggle)
    stances = panel.stances(fighter, rules)
    lines = [
        Picks("", [*offered, wounded.on(events.entering(play).round.wounded), other_action]),
        Picks(stances.label, [*map(from_fight, stances.actions)]),
        Picks("", [*map(from_fight, EFFECTS.endings(fighter))]),
    ]
    return Group("situations", label, lines)


def _other_hand(play: Play, rules: Rules) -> Group:
    fighter = play.fighter
    second = [
        chip._replace(event=events.wield_second, arguments=chip.arguments[1:])
        for chip in panel.second_weapon_chips(fighter, rules)
    ]
    line = Picks("", [*map(from_fight, panel.shield_chips(fighter, rules)), *second])
    is_needed = fighter.has_lost("weapon_arm")
    return Group("hand", Message("magus.timeline.other_hand"), [line], folded=not is_needed)


def _modifiers(play: Play) -> Group:
    condition, event = play.fighter.condition, declarations.set_modifier
    settings = [
        Setting("opponents"),
        Setting("ke_modifier", event, condition.ke_modifier),
        Setting("attack_modifier", event, condition.attack_modifier),
        Setting("ve_modifier", event, condition.ve_modifier),
    ]
    return Group("modifiers", say("group.modifiers"), settings, folded=True)


def _target(play: Play, rules: Rules) -> list[Group]:
    scene, weapon = play.scene, gear.hands(play.fighter, rules).leading
    aim = [chips(scene, "called_shot", rules, without=["none"])]
    measuring = Picks("", [flag(scene, "by_distance")])
    controls: list[Picks | Setting]
    if weapon.kind == MELEE:
        controls = [Setting("target_ve")]
    elif not scene.by_distance:
        controls = [Setting("shot_ve"), measuring]
    else:
        controls = [Setting("distance"), measuring, chips(scene, "behaviour", rules)]
        aim.append(chips(scene, "size", rules, without=["human"]))
        aim += (chips(scene, each, rules, without=["none"]) for each in ("rain", "wind", "fog"))
    return [
        Group("target", "", controls, says=_odds(play, weapon, rules)),
        Group("aim", say("group.aim" if len(aim) == 1 else "group.shot"), aim, folded=True),
    ]


def _odds(play: Play, weapon: Weapon, rules: Rules) -> list[Line]:
    if obstacle := blow.obstacle(play.fighter, rules):
        return [Line(obstacle.text)]
    attempt = events.attempt(play, weapon, rules)
    if attempt.is_secret:
        return [Line(say("secret_advice"))]
    headline, facts = strike_lines(attempt.strike, None, rules)
    # The first fact is the whole VÉ, which is news only if it was added up.
    return [*headline, facts[0]] if len(attempt.ve) > 1 else [*headline]


PLAY = PlayPage(Scene, page)
