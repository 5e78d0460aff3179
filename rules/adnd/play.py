"""The play page of an AD&D character: what it offers, and its events."""

from typing import TypeAlias, cast

from rules.adnd import blow, explain, fields, words
from rules.adnd.attack import Attack, Defence, attack_bonus, attack_rulings, prospect
from rules.adnd.attack_rate import written_rate
from rules.adnd.damage import Blow, damage_rulings, damage_sum, mean_damage_sum
from rules.adnd.fight import attacks, declarations, harm, panel, rounds
from rules.adnd.forms import EFFECTS
from rules.adnd.initiative import initiative_sum
from rules.adnd.sheet import Cause, Context, Deed, Fight, Fighter, Plan, Turn, Weapon
from rules.adnd.tables import Rules
from rules.dice.faces import one_die
from rules.fields import Choice, Choices, Flag, Inputs, Integer
from rules.records.copying import replace
from rules.result import Line, Result
from rules.screen.actions import Figure, Picks, action
from rules.screen.boxes import Entry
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
from rules.table import counters, effects
from rules.table.person import Hit
from rules.table.play import state
from rules.table.play.events import against, amount_in, casting, chips, flag, from_fight, log_answer
from rules.wording import Argument, Message, Phrase, signed

# Those that change a character's own figures.
_DEEDS: tuple[Deed, ...] = (
    *("melee", "missile", "charge", "covering"),
    *("parry", "sprint", "spell", "other"),
)
_WITHOUT_ATTACK = ("parry", "sprint", "spell")
_DOUBLED = "doubled"


def _say(key: str, /, **arguments: Argument) -> Message:
    return Message(f"adnd.play.{key}", **arguments)


class Scene(Inputs):
    """The target, and the plan outside a fight. The two modifiers are kept in the condition."""

    deed = Choice(_DEEDS)
    casting_time = Integer(0, 100, default=1, required=True, label=words.say("field.casting_time"))
    modifier = fields.modifier_field(label=_say("modifier"))
    damage_modifier = fields.modifier_field(label=_say("damage_modifier"))

    target_ac = fields.optional_ac_field(
        start=10, label=Message("adnd.field.ac"), help=_say("secret")
    )
    large = Flag(label=_say("large"))
    situations = Choices(lambda rules: rules.attack_modifiers, labels="adnd.attack_modifiers")
    from_behind = Flag(label=Message("adnd.step.from_behind"))
    doubled = Flag(label=words.say("do.doubled"))
    range = Choice(
        lambda rules: rules.range, labels="adnd.range", label=Message("adnd.field.range")
    )
    cover = Choice(lambda rules: ["none", *rules.cover], labels=words.cover_name)
    only_concealed = Flag(label=Message("adnd.attack.field.only_concealed"))


Play: TypeAlias = state.Play[Fighter, Turn, Scene]


def _declared(play: Play) -> Fighter:
    """The character with their plan. A fight keeps it; outside one, the scene does."""
    if play.is_in_fight:
        return play.fighter
    plan = Plan(deed=cast(Deed, play.scene.deed), casting_time=play.scene.casting_time)
    return play.fighter.with_plan(plan)


def _attack_of(fighter: Fighter, weapon: Weapon, scene: Scene, rules: Rules) -> Attack:
    aim = replace(
        fighter.round.aim,
        range=scene.range,
        cover=None if scene.cover == "none" else scene.cover,
        only_concealed=scene.only_concealed,
        from_behind=scene.from_behind,
    )
    cause: Cause = "covering" if fighter.plan.deed == "covering" else "own"
    return blow.attack_of(fighter.with_round(aim=aim), weapon, rules, scene.situations, cause)


def _blow_of(fighter: Fighter, hit: Hit, scene: Scene) -> Blow:
    weapon = fighter.sheet.weapon(hit.weapon)
    doubled = _DOUBLED in hit.marks or (scene.doubled and not blow.is_shooting(fighter))
    size = "large" if scene.large else "small_medium"
    return blow.blow_of(fighter, weapon, size, doubled=doubled)


def _hit_with(fighter: Fighter, weapon: Weapon, hand: int, rules: Rules) -> Hit:
    is_doubled = blow.doubles(weapon, blow.attack_of(fighter, weapon, rules))
    return Hit(weapon=weapon.id, hand=hand, marks=(_DOUBLED,) if is_doubled else ())


def _next_hit(play: Play, rules: Rules) -> Hit:
    """What the Damage key rolls for: a hit that waits, or else the weapon in hand."""
    fighter = _declared(play)
    return play.hits[-1] if play.hits else _hit_with(fighter, fighter.weapon, 0, rules)


def _hands(fighter: Fighter) -> list[Weapon]:
    second = fighter.second_weapon
    return [fighter.weapon, second] if second and fighter.plan.deed == "melee" else [fighter.weapon]


def _initiative_entry(rules: Rules) -> Entry:
    return Entry("initiative", Message("fight.initiative"), one_die(rules.numbers.initiative_die))


def _attack_entry(hand: int, rules: Rules) -> Entry:
    entry = attacks.attack_entry(rules.numbers.attack_die)
    return entry._replace(name=f"attack-{hand}", label=_say("do.second") if hand else entry.label)


def initiative(play: Play, context: Context) -> Play:
    roll = context.roll(_initiative_entry(context.rules))
    declared = blow.declaration(_declared(play), roll)
    headline = [Line(Message("play.initiative", total=declared.total)), Line(_say("lowest_first"))]
    sums = [initiative_sum("", declared)._replace(label=Message("fight.initiative"))]
    caption = _say("told.initiative", speed=declared.total - roll, roll=roll)
    log_answer(context, caption, Result({}, headline, sums=sums))
    return replace(play, hits=())


def attack(play: Play, context: Context, hand: int) -> Play:
    rules, scene, fighter = context.rules, play.scene, _declared(play)
    blow.check_can_attack(fighter, rules)
    weapon = _hands(fighter)[hand]
    made, defence = _attack_of(fighter, weapon, scene, rules), Defence(scene.target_ac or 0)
    odds = prospect(rules, made, defence)
    roll = None if odds.automatic else context.roll(_attack_entry(hand, rules))
    name = words.weapon_name(weapon, rules)
    caption = name if roll is None else _say("told.attack", weapon=name, roll=roll)
    if roll is None or scene.target_ac is None:
        answer = explain.against_secret_ac(made, roll, rules)
    else:
        is_hit = odds.hits(roll)
        headline = [explain.verdict_line(roll, is_hit), Line(_say("needed", roll=odds.needed_roll))]
        answer = Result({"hit": is_hit}, headline, sums=explain.attack_sums(made, odds, rules))
        caption = against(caption, Message("adnd.column.ac"), odds.target_ac.total)
    if roll is not None and "hit" in answer.outputs:
        # The calculator's verdict names the roll, which the caption has here.
        verdict, *rest = answer.headline
        plain = verdict._replace(text=_say("hit" if answer.outputs["hit"] else "miss"))
        answer = answer._replace(headline=[plain, *rest])
    log_answer(context, caption, answer._replace(rulings=attack_rulings(made, defence)))
    # These are no refusals, as a foe may be struck out of turn.
    if fighter.plan.deed in _WITHOUT_ATTACK:
        context.log(_say("no_attack", deed=words.say(f"deed.{fighter.plan.deed}")), "bad")
    elif blow.is_loading(fighter):
        context.log(words.say("note.loading"), "bad")
    play = play.after(counters.pay, context, weapon)
    may_have_hit = answer.outputs.get("hit", True)
    return play.with_attack(hand, _hit_with(fighter, weapon, hand, rules) if may_have_hit else None)


def damage(play: Play, context: Context) -> Play:
    rules, fighter, hit = context.rules, _declared(play), _next_hit(play, context.rules)
    struck = _blow_of(fighter, hit, play.scene)
    roll = context.roll(attacks.damage_entry(struck))
    dealt = damage_sum(rules, struck, roll)
    headline = [Line(Message("adnd.damage.dealt", damage=dealt.total))]
    if struck.doubled:
        headline.append(Line(_say("dealt.doubled")))
    if play.scene.large:
        headline.append(Line(_say("large")))
    name = words.weapon_name(fighter.sheet.weapon(hit.weapon), rules)
    answer = Result({}, headline, sums=[dealt], rulings=damage_rulings(rules, struck, roll))
    log_answer(context, Message("play.told.damage", weapon=name, roll=roll), answer)
    return play.with_attack(hit.hand, None).with_scene(rules, doubled=None)


def take_blow(play: Play, context: Context) -> Play:
    return play.after(harm.changed, context, -amount_in(context))


def heal(play: Play, context: Context) -> Play:
    return play.after(harm.changed, context, amount_in(context))


def recover(play: Play, context: Context) -> Play:
    return play.after(effects.heal, context)


def choose(play: Play, context: Context, name: str, deed: Deed) -> Play:
    """Declares a deed. A second tap takes it back."""
    fighter = _declared(play)
    chosen = fighter.usual_plan.deed if deed == fighter.plan.deed else deed
    return _replanned(play, context, declarations.declaring(fighter, chosen, context.rules))


def wield(play: Play, context: Context, place: int) -> Play:
    fighter = _declared(play)
    armed = fighter.wielding(fighter.sheet.weapons[place])
    if armed is fighter:
        return play
    if play.hits:
        context.log(Message("play.rearmed"))
    cleared = replace(play, hits=()).with_scene(context.rules, doubled=None, range=None)
    return _replanned(cleared, context, armed)


def set_number(fight: Fight, context: Context, fighter_id: int, name: str, value: int) -> Fight:
    fighter = fight.fighter(fighter_id)
    if name == "casting_time":
        return fight.with_fighters(fighter.with_plan(replace(fighter.plan, casting_time=value)))
    return fight.with_fighters(fighter.with_condition(**{name: value}))


def _replanned(play: Play, context: Context, fighter: Fighter) -> Play:
    """Keeps the new plan, and clears the settings that the page no longer shows."""
    hidden = ("doubled",) if blow.is_shooting(fighter) else ("range", "cover", "only_concealed")
    is_kept_elsewhere = play.is_in_fight or fighter.plan.deed == fighter.usual_plan.deed
    deed = None if is_kept_elsewhere else fighter.plan.deed
    play = play.with_scene(context.rules, deed=deed, **dict.fromkeys(hidden))
    return replace(play, fight=rounds.replanned(play.fight, context, fighter))


def page(play: Play, rules: Rules) -> Page:
    fighter = _declared(play)
    modifiers = [
        Setting("modifier", set_number, fighter.condition.modifier),
        Setting("damage_modifier", set_number, fighter.condition.damage_modifier),
    ]
    hand = Picks("", [*map(from_fight, panel.other_hand(fighter, rules))])
    rate = written_rate(blow.attack_rate(fighter, rules))
    return Page(
        panel.row(play.fight, rules, fighter),
        [
            WoundKey(action(_say("do.damage"), take_blow)),
            WoundKey(action(_say("do.healing"), heal), heals=True),
        ],
        _harm(fighter, rules),
        [_arm(fighter, place, play.scene, rules) for place in range(len(fighter.sheet.weapons))],
        [
            casting(fighter),
            _target(fighter, play.scene, rules),
            _deed(play, rules),
            _situations(fighter, play.scene, rules),
            _cover(fighter, play.scene, rules),
            Group("hand", words.say("picks.other_hand"), [hand], folded=True),
            Group("modifiers", _say("group.modifiers"), modifiers, folded=True),
        ],
        _roll_keys(play, rules),
        [
            Figure(_say("rate"), Message("adnd.number", value=rate)),
            Figure(Message("play.level"), fighter.sheet.level),
        ],
    )


def _harm(fighter: Fighter, rules: Rules) -> Group:
    suffered = [name for name in rules.attack_modifiers if name not in blow.ATTACKER_SITUATIONS]
    own = [*panel.situation_chips(fighter, suffered), *EFFECTS.endings(fighter)]
    lines = [
        Picks(_say("own_situations"), [*map(from_fight, own)]),
        Picks("", [action(Message("fight.do.heal"), recover)]),
    ]
    return Group("harm", _say("group.harm"), lines, folded=True)


def _target(fighter: Fighter, scene: Scene, rules: Rules) -> Group:
    made = _attack_of(fighter, fighter.weapon, scene, rules)
    kinds = [flag(scene, "large")]
    if made.is_melee:
        kinds.append(flag(scene, "doubled"))
    controls: list[Picks | Setting] = [Setting("target_ac"), Picks("", kinds)]
    if not (made.is_melee or made.covering):
        controls.append(chips(scene, "range", rules))
    if reason := counters.shortage(fighter, fighter.weapon):
        return Group("target", "", controls, says=[Line(reason)])
    if scene.target_ac is None:
        return Group("target", "", controls, says=[Line(_say("secret_advice"))])
    odds = prospect(rules, made, Defence(scene.target_ac))
    return Group("target", "", controls, says=explain.odds_lines(odds, rules))


def _deed(play: Play, rules: Rules) -> Group:
    fighter = _declared(play)
    deeds = [
        action(words.say(f"deed.{deed}"), choose, "deed", deed).on(deed == fighter.plan.deed)
        for deed in _DEEDS
        if fighter.weapon.suits(deed)
    ]
    controls: list[Picks | Setting] = [Picks("", deeds)]
    if fighter.plan.deed == "spell":
        event = set_number if play.is_in_fight else None
        controls.append(Setting("casting_time", event, fighter.plan.casting_time))
    return Group("deed", _say("group.deed"), controls)


def _situations(fighter: Fighter, scene: Scene, rules: Rules) -> Group:
    own = map(from_fight, panel.situation_chips(fighter, blow.ATTACKER_SITUATIONS))
    targets = chips(scene, "situations", rules, without=blow.ATTACKER_SITUATIONS).actions
    line = Picks("", [flag(scene, "from_behind"), *own, *targets])
    return Group("situations", words.say("picks.situation"), [line])


def _cover(fighter: Fighter, scene: Scene, rules: Rules) -> Group:
    shares = chips(scene, "cover", rules, without=["none"])
    lines = [shares, Picks("", [flag(scene, "only_concealed")])]
    label = Message("adnd.attack.field.cover")
    return Group("cover", label, lines if blow.is_shooting(fighter) else [], folded=True)


def _arm(fighter: Fighter, place: int, scene: Scene, rules: Rules) -> Arm:
    """A weapon's totals are those that it would give if it were taken in hand."""
    weapon = fighter.sheet.weapons[place]
    armed = fighter.wielding(weapon)
    added = initiative_sum("", blow.declaration(armed))._replace(label=_say("speed_sum"))
    ac = blow.own_ac(armed, rules)._replace(label=_say("own_ac"))
    struck = _blow_of(armed, _hit_with(armed, weapon, 0, rules), scene)
    made = _attack_of(armed, weapon, scene, rules)
    if armed is not fighter and not made.is_melee:
        made = made._replace(range="short")
    totals = [
        summed(_say("speed"), added)._replace(value=signed(added.total)),
        _thac0_total(made, rules),
        summed(Message("adnd.column.ac"), ac, blow.shield_rulings(armed)),
        _damage_total(struck, rules),
    ]
    return Arm(action(words.weapon_name(weapon, rules), wield, place).on(armed is fighter), totals)


def _thac0_total(made: Attack, rules: Rules) -> Total:
    thac0, bonus = explain.thac0_sum(made, rules), attack_bonus(rules, made)
    sums = [bonus, thac0] if bonus.steps else [thac0]
    explained = Result({}, sums=sums, rulings=attack_rulings(made, Defence(0)))
    return Total(Message("adnd.field.thac0"), thac0.total, lambda: explained)


def _damage_total(struck: Blow, rules: Rules) -> Total:
    def explained() -> Result:
        sums = [mean_damage_sum(rules, struck)]
        return Result({}, sums=sums, rulings=damage_rulings(rules, struck))

    return Total(Message("play.do.damage"), _damage_phrase(struck), explained)


def _damage_phrase(struck: Blow) -> Phrase:
    dice = struck.dice.without_bonus().phrase()
    shown = _say("with_bonus", dice=dice, bonus=struck.flat_bonus) if struck.flat_bonus else dice
    return _say("twice", damage=shown) if struck.doubled else shown


def _roll_keys(play: Play, rules: Rules) -> list[RollKey]:
    fighter, has_hit = _declared(play), bool(play.hits)
    first = action(Message("play.do.initiative"), initiative)
    keys = [RollKey(first, _initiative_entry(rules), signed(blow.declaration(fighter).total))]
    for hand, weapon in enumerate(_hands(fighter)):
        made = _attack_of(fighter, weapon, play.scene, rules)
        label = _say("do.second" if hand else "do.attack" if made.is_melee else "do.shoot")
        thac0 = explain.thac0_sum(made, rules).total
        detail = Message("play.setting", label=Message("adnd.field.thac0"), value=thac0)
        entry, is_next = _attack_entry(hand, rules), not (has_hit or hand)
        keys.append(RollKey(action(label, attack, hand), entry, detail, is_next))
    struck = _blow_of(fighter, _next_hit(play, rules), play.scene)
    last = action(Message("play.do.damage"), damage)
    return [*keys, RollKey(last, attacks.damage_entry(struck), _damage_phrase(struck), has_hit)]


PLAY = PlayPage(Scene, page)
