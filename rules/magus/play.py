"""The play page of a M.A.G.U.S. character: its events, and what it offers."""

from collections.abc import Iterator
from functools import partial
from typing import Self

from rules.dice.faces import one_die
from rules.dice.notation import Dice
from rules.dice.odds import odds_of
from rules.errors import InputError
from rules.fields import Flag, Inputs, Integer, Number, OptionalInteger
from rules.magus import aiming, blow, fields, gear, words, wounds
from rules.magus.explain.attack import Attempt, strike_lines, ve_line
from rules.magus.explain.damage import Unknowns
from rules.magus.fight import declarations, harm, panel
from rules.magus.fight.state import Context, Turn, melee_attackers
from rules.magus.forms import EFFECTS
from rules.magus.hitting import MELEE, has_automatic_results
from rules.magus.initiative import ORDINARY, group_of, order_rulings
from rules.magus.numbers import K10, K100
from rules.magus.refs import Rule, Ruled
from rules.magus.reroll import k10_rerolls
from rules.magus.sheet import Fighter, Weapon
from rules.magus.tables import Rules
from rules.magus.terms import Term, rulings_of, sum_of, total
from rules.records.copying import replace
from rules.result import Line, Result, Step, Sum
from rules.screen.actions import Action, Figure, Picks, action
from rules.screen.boxes import Entry
from rules.table import counters, playing
from rules.table.person import Hit
from rules.table.playing import Arm, Group, Page, RollKey, Total, amount_in, from_fight, labelled
from rules.wording import Argument, Message

_MOST_OPPONENTS = 12


def _say(key: str, /, **arguments: Argument) -> Message:
    return Message(f"magus.play.{key}", **arguments)


def _target_ve() -> OptionalInteger:
    return OptionalInteger(
        0, fields.HIGHEST_VALUE, step=5, start=100, label=_say("target_ve"), help=_say("secret")
    )


class Scene(Inputs):
    other_action = Flag(label=Message("magus.term.other_action"))
    opponents = Integer(1, _MOST_OPPONENTS, label=Message("magus.field.opponents"))
    ke_modifier = fields.own_modifier(label=_say("ke_modifier"))
    attack_modifier = fields.own_modifier(label=_say("attack_modifier"))
    ve_modifier = fields.own_modifier(label=_say("ve_modifier"))

    # A target's VÉ against a blow has nothing to do with its VÉ against a shot.
    target_ve = _target_ve()
    shot_ve = _target_ve()
    by_distance = Flag(label=_say("by_distance"))
    distance = Number(
        0, fields.FARTHEST, default=20, step=5, required=True, label=Message("magus.field.distance")
    )
    behaviour = fields.ve_choice("behaviour", default="erratic")
    size = fields.ve_choice("target_sizes", default="human", label=_say("size"))
    rain = fields.ve_choice("rain", label=_say("weather"))
    wind = fields.ve_choice("wind")
    fog = fields.ve_choice("fog")
    called_shot = fields.ve_choice("called_shots")

    # The next blow that the character takes.
    roll_00 = Flag(label=_say("roll_00"))
    past_armour = Flag(label=_say("past_armour"))
    charged = Flag(label=_say("charged"))


class Play(playing.Play[Fighter, Turn, Scene, Rules]):
    scene_type = Scene
    in_condition = ("ke_modifier", "attack_modifier", "ve_modifier")

    @property
    def held(self) -> tuple[str, ...]:
        return self.fighter.condition.wielded, self.fighter.condition.second

    @property
    def _entering(self) -> Fighter:
        return blow.at_next_initiative(self.fighter)

    def with_scene_plan(self) -> Self:
        plan = "other" if self.scene.other_action else "weapon"
        return self.with_fighter(self.fighter.with_round(plan=plan))

    def initiative(self, context: Context) -> Self:
        roll = self.roll(context, "initiative")
        rules, fighter = self.rules, self._entering.with_round(roll=roll)
        terms, entrant = blow.ke_terms(fighter, rules), blow.entrant(fighter)
        group = group_of(entrant, rules)
        remarks = [] if group == ORDINARY else [Line(_say(f"group.{group}"))]
        rulings = [*order_rulings([entrant], rules), *rulings_of(terms)]
        caption = _say("told.initiative", ke=total(terms) - roll, roll=roll)
        playing.log_initiative(context, caption, sum_of("ke", terms), *remarks, rulings=rulings)
        play = replace(self, hits=())
        # Going last is for one round. In a fight, the fight's own initiative ends it.
        if self.is_in_fight:
            return play
        return play.with_fighter(self.fighter.with_condition(last_next_round=False))

    def attack(self, context: Context, hand: int) -> Self:
        playing.check_is_up(self.fighter)
        if obstacle := blow.obstacle(self.fighter, self.rules):
            raise InputError("play", obstacle.text)
        weapon = self._in_hands()[hand]
        made, roll = self._attempt(weapon), self.roll(context, f"attack-{hand}")
        told = made.explained(roll, self.rules)
        caption = _say("told.attack", weapon=words.weapon_name(weapon, self.rules), roll=roll)
        if not made.is_secret:
            caption = playing.against(caption, Message("magus.term.ve"), made.strike.ve)
        playing.log_answer(context, caption, told)
        marks = ["overstrike"] if told.outputs.get("overstrike") else []
        if roll == K100 and has_automatic_results(made.kind, self.rules):
            marks.append("roll_00")
        # Against a secret VÉ, most rolls may have hit.
        may_have_hit = told.outputs.get("hit", True)
        hit = Hit(weapon=weapon.id, hand=hand, marks=tuple(marks)) if may_have_hit else None
        return self.after(counters.pay, context, weapon).with_attack(hand, hit)

    def damage(self, context: Context) -> Self:
        """The target's SFÉ and points are the GM's to reckon with."""
        rules, fighter = self.rules, self.fighter
        weapon, marks = self._damaging_weapon(), self.hits[-1].marks if self.hits else ()
        roll = self.roll(context, "damage")
        dealt = blow.damage_sum(fighter, weapon.dice, roll)
        headline = [Line(_say("dealt.damage", damage=dealt.total))]
        rulings = [] if weapon.kind == MELEE else [Ruled.ARCHER_RULE]
        if weapon.kind == MELEE and "charge" in fighter.condition.situations:
            rulings.append(Ruled.CHARGE_DAMAGE)
            charge = wounds.wound(dealt.total, wounds.Blow(charge=True), wounds.Victim(), rules)
            if charge.doubled:
                doubled = _say("dealt.doubled", damage=dealt.total + charge.doubled)
                headline.append(Line(doubled, tone="great"))
        if "overstrike" in marks:
            headline.append(Line(_say("dealt.overstrike"), tone="great"))
        if "roll_00" in marks:
            headline.append(Line(_say("dealt.roll_00", ep=rules.numbers.roll_00_ep), tone="great"))
        else:
            headline.append(Line(_say("dealt.before_sfe")))
        caption = Message("play.told.damage", weapon=words.weapon_name(weapon, rules), roll=roll)
        playing.log_answer(context, caption, Result({}, headline, sums=[dealt], rulings=rulings))
        return replace(self, hits=self.hits[:-1])

    def take_blow(self, context: Context, is_overstrike: bool, /) -> Self:
        """The player is told no margin or weapon, so a maiming is named with what it turns on."""
        scene, amount = self.scene, amount_in(context)
        is_special = scene.roll_00 or scene.past_armour or scene.charged
        play = self.with_scene(roll_00=None, past_armour=None, charged=None) if is_special else self
        if scene.past_armour:
            harmed = harm.Harm(amount, to_ep=is_overstrike, past_armour=True)
            return play.after(harm.harmed, context, harmed)
        taken = wounds.Blow(
            margin=self.rules.numbers.overstrike_margin if is_overstrike else 0,
            roll_00=scene.roll_00,
            charge=scene.charged or "charge" in self.fighter.condition.situations,
        )
        harmed = harm.Harm(amount, blow=taken, unknown=Unknowns(blade=True, margin=True))
        return play.with_fighter(harm.struck(self.fighter, harmed, context)[0])

    def heal(self, context: Context, points: str) -> Self:
        fp, ep = (amount_in(context), 0) if points == "fp" else (0, amount_in(context))
        return self.after(harm.mended, context, fp, ep)

    def mark_wounded(self, context: Context) -> Self:
        """Whether they go last at their next initiative."""
        fighter = self.fighter.with_condition(last_next_round=not self._entering.round.wounded)
        is_under_way = fighter.round.is_open
        return self.with_fighter(fighter if is_under_way else fighter.with_round(wounded=False))

    def new_page(self) -> Page:
        rules, fighter = self.rules, self.fighter
        figures = [Figure("SFÉ", fighter.sheet.sfe)]
        if fighter.sheet.level:
            figures.append(Figure(Message("play.level"), fighter.sheet.level))
        plain, grave = ("from_fp", "from_ep") if self.scene.past_armour else ("hit", "overstrike")
        wound_keys = [
            action(_say(f"do.{plain}"), Play.take_blow, False).destructive(),
            action(_say(f"do.{grave}"), Play.take_blow, True).destructive(),
            action(_say("do.heal_fp"), Play.heal, "fp"),
            action(_say("do.heal_ep"), Play.heal, "ep"),
        ]
        hand = [*panel.shield_chips(fighter, rules), *panel.second_weapon_chips(fighter, rules)]
        other = Group("hand", Message("magus.timeline.other_hand"), [Picks("", from_fight(hand))])
        modifiers = [*map(self.setting, ("opponents", *self.in_condition))]
        target, aim = self._target()
        groups = [
            playing.casting(fighter),
            target,
            self._situations(),
            aim,
            other._replace(folded=not fighter.has_lost("weapon_arm")),
            Group("modifiers", _say("group.modifiers"), modifiers, folded=True),
        ]
        arms = [self._arm(*each) for each in enumerate(gear.weapons_of(fighter, rules))]
        return Page(figures, wound_keys, self._harm(), arms, groups, [*self._roll_keys()])

    def _harm(self) -> Group:
        fighter = self.fighter
        kinds = ["past_armour"] if self.scene.past_armour else ["roll_00", "past_armour"]
        if self.rules.rulings.charge_damage == "double":
            kinds.append("charged")
        fates = from_fight([panel.dead_chip(fighter), *panel.own_help_chips(fighter)])
        lines = [
            Picks(_say("picks.next_blow"), [*map(self.flag, kinds)]),
            Picks(_say("picks.lamed"), from_fight(panel.paralysis_chips(fighter))),
            Picks("", [playing.RECOVER, *fates]),
        ]
        return Group("harm", _say("group.harm"), lines, folded=True)

    def _arm(self, place: int, weapon: Weapon) -> Arm:
        """The totals are those that the character has once this weapon is in the main hand."""
        rules, is_held = self.rules, gear.hands(self.fighter, self.rules).main == weapon
        fighter = self.fighter if is_held else self.fighter.with_condition(wielded=weapon.id)
        play = self.with_fighter(fighter)
        opponents = max(self.scene.opponents, len(melee_attackers(play.fight, fighter, rules)))
        dice = blow.damage_dice(fighter, weapon)
        totals = [
            _total("ke", blow.ke_terms(play._entering.with_round(plan="weapon"), rules)),
            play._attack_total(weapon),
            _total("ve", blow.defence_terms(fighter, rules, opponents)),
            Total(_say("sp"), dice.phrase(), partial(_mean_damage, dice, weapon, rules)),
        ]
        name = words.weapon_name(weapon, rules)
        return Arm(Action(name, playing.on_play(declarations.wield), (place,), is_held), totals)

    def _attack_total(self, weapon: Weapon) -> Total:
        name, rules, fighter = "te" if weapon.kind == MELEE else "ce", self.rules, self.fighter
        if weapon not in gear.hands(fighter, rules).striking:
            # The other hand may fight on, but not with this weapon.
            fighter = fighter.with_condition(second="")
        if obstacle := blow.obstacle(fighter, rules):
            return Total(Message(f"magus.term.{name}"), "–", lambda: Result(notes=[obstacle]))
        opponent = self.fight.find(fighter.target)
        return _total(name, blow.attack_terms(fighter, weapon, rules, opponent))

    def _target(self) -> tuple[Group, Group]:
        """Whom they attack, and, folded away, how they aim."""
        weapon = gear.hands(self.fighter, self.rules).leading
        aim = [self.chips("called_shot", without=["none"])]
        measuring = Picks("", [self.flag("by_distance")])
        controls: list[Picks | playing.Setting] = [self.setting("target_ve")]
        if weapon.kind != MELEE and self.scene.by_distance:
            controls = [self.setting("distance"), measuring, self.chips("behaviour")]
            aim += (self.chips(each, ["human", "none"]) for each in ("size", "rain", "wind", "fog"))
        elif weapon.kind != MELEE:
            controls = [self.setting("shot_ve"), measuring]
        aiming_label = _say("group.aim" if len(aim) == 1 else "group.shot")
        target = Group("target", "", controls, says=self._odds(weapon))
        return target, Group("aim", aiming_label, aim, folded=True)

    def _odds(self, weapon: Weapon) -> list[Line]:
        if obstacle := blow.obstacle(self.fighter, self.rules):
            return [Line(obstacle.text)]
        attempt = self._attempt(weapon)
        if attempt.is_secret:
            return [Line(_say("secret_advice"))]
        lines = strike_lines(attempt.strike, None, self.rules)
        # The whole VÉ is news only if it was added up.
        return [*lines, ve_line(attempt.strike)] if len(attempt.ve) > 1 else lines

    def _situations(self) -> Group:
        fighter, other_action = self.fighter, self.flag("other_action")
        offered = from_fight(panel.situation_chips(fighter, self.rules.situations))
        wounded = action(words.say("badge.lost_ep"), Play.mark_wounded)
        if self.is_in_fight:
            toggle = playing.on_play(declarations.toggle_other)
            other_action = Action(other_action.label, toggle, is_on=fighter.round.plan != "weapon")
        stances = panel.stances(fighter, self.rules)
        lines = [
            Picks("", [*offered, wounded.on(self._entering.round.wounded), other_action]),
            Picks(stances.label, from_fight(stances.actions)),
            Picks("", from_fight(EFFECTS.endings(fighter))),
        ]
        return Group("situations", Message("magus.field.situations"), lines)

    def _roll_keys(self) -> Iterator[RollKey]:
        rules, is_hit = self.rules, bool(self.hits)
        ke = labelled(Message("magus.term.ke"), total(blow.ke_terms(self._entering, rules)))
        entry = Entry("initiative", Message("fight.initiative"), one_die(K10), k10_rerolls(rules))
        yield RollKey(action(Message("play.do.initiative"), Play.initiative), entry, ke)

        for hand, weapon in enumerate(self._in_hands()):
            label = words.say("do.attack" if weapon.kind == MELEE else "do.shoot")
            attack = action(_say("do.second") if hand else label, Play.attack, hand)
            spoken = attack.label if hand else _say("entry.attack")
            entry = Entry(f"attack-{hand}", spoken, one_die(K100))
            yield RollKey(attack, entry, self._attack_total(weapon).phrase, not (is_hit or hand))

        weapon = self._damaging_weapon()
        entry = blow.damage_entry(weapon.dice, gear.attack_kind(weapon, rules), rules)
        dice = blow.damage_dice(self.fighter, weapon).phrase()
        yield RollKey(action(Message("play.do.damage"), Play.damage), entry, dice, is_hit)

    def _in_hands(self) -> tuple[Weapon, ...]:
        """The weapons that strike. One who cannot strike with any is shown the main one."""
        hands = gear.hands(self.fighter, self.rules)
        return hands.striking or (hands.main,)

    def _damaging_weapon(self) -> Weapon:
        """That of the hit which waits for its damage, or else the one in hand."""
        waiting = self.hits[-1].weapon if self.hits else None
        same = (each for each in self.fighter.sheet.weapons if each.id == waiting)
        return next(same, gear.hands(self.fighter, self.rules).leading)

    def _attempt(self, weapon: Weapon) -> Attempt:
        scene, opponent = self.scene, self.fight.find(self.fighter.target)
        target: blow.Target = scene.target_ve if weapon.kind == MELEE else scene.shot_ve
        if weapon.kind != MELEE and scene.by_distance:
            weather = scene.rain, scene.wind, scene.fog
            target = aiming.Target(scene.distance, scene.behaviour, scene.size, *weather)
        fighter, aim = self.fighter, scene.called_shot
        return blow.attempt(fighter, weapon, target, self.rules, called_shot=aim, opponent=opponent)


def _total(name: str, terms: list[Term]) -> Total:
    def explained() -> Result:
        return Result(sums=[sum_of(name, terms)], rulings=rulings_of(terms))

    return Total(Message(f"magus.term.{name}"), total(terms), explained)


def _mean_damage(dice: Dice, weapon: Weapon, rules: Rules) -> Result:
    explodes = wounds.explodes(gear.attack_kind(weapon, rules), rules)
    plain = odds_of(dice.without_bonus()).mean()
    rerolled = odds_of(dice.without_bonus(), explode=explodes).mean() - plain
    steps = [
        Step(Message("magus.term.mean_roll"), plain, Rule.DAMAGE),
        Step(Message("magus.term.archer_rule"), rerolled, Rule.ARCHER_RULE),
        Step(Message("magus.term.weapon_bonus"), dice.bonus, Rule.WEAPONS),
    ]
    mean = Sum(_say("mean_damage"), [step for step in steps if step.value])
    return Result(sums=[mean], rulings=[] if weapon.kind == MELEE else [Ruled.ARCHER_RULE])
