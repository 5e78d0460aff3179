"""The play page of an AD&D character: what it offers, and its events."""

from collections.abc import Iterator
from typing import Self, cast

from rules.adnd import blow, explain, fields, words
from rules.adnd.attack import Attack, Defence, attack_bonus, attack_rulings, prospect
from rules.adnd.damage import Blow, damage_rulings, damage_sum, mean_damage_sum
from rules.adnd.fight import declarations, harm, panel, rounds, turns
from rules.adnd.forms import EFFECTS
from rules.adnd.initiative import initiative_sum
from rules.adnd.notation import written_rate
from rules.adnd.sheet import Cause, Context, Deed, Fighter, Plan, Turn, Weapon
from rules.adnd.tables import Rules
from rules.dice.faces import one_die
from rules.fields import Choice, Choices, Flag, Inputs, Integer
from rules.records.copying import replace
from rules.result import Line, Result
from rules.screen.actions import Figure, Picks, action
from rules.screen.boxes import Entry
from rules.table import counters, playing
from rules.table.person import Hit
from rules.table.playing import Arm, Group, Page, RollKey, Total, amount_in, from_fight
from rules.wording import Argument, Message, signed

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
    """The target, and the plan outside a fight."""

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


class Play(playing.Play[Fighter, Turn, Scene, Rules]):
    scene_type = Scene
    in_condition = ("modifier", "damage_modifier")

    def with_scene_plan(self) -> Self:
        plan = Plan(deed=cast(Deed, self.scene.deed), casting_time=self.scene.casting_time)
        return self.with_fighter(self.fighter.with_plan(plan))

    @property
    def held(self) -> tuple[str, ...]:
        return self.fighter.condition.wielded, self.fighter.condition.second

    def value_of(self, name: str) -> float | None:
        return self.fighter.plan.casting_time if name == "casting_time" else super().value_of(name)

    def with_setting(self, name: str, typed: object) -> Self:
        play = super().with_setting(name, typed)
        if name != "casting_time":
            return play
        plan = replace(self.fighter.plan, casting_time=play.scene.casting_time)
        return (self if self.is_in_fight else play).with_fighter(self.fighter.with_plan(plan))

    def initiative(self, context: Context) -> Self:
        roll = self.roll(context, "initiative")
        added = initiative_sum("", blow.declaration(self.fighter, roll))
        caption = _say("told.initiative", speed=added.total - roll, roll=roll)
        playing.log_initiative(context, caption, added, Line(_say("lowest_first")))
        return replace(self, hits=())

    def attack(self, context: Context, hand: int) -> Self:
        rules, fighter, weapon = self.rules, self.fighter, self._in_hands()[hand]
        blow.check_can_attack(fighter, rules)
        made, defence = self._attack_of(fighter, weapon), Defence(self.scene.target_ac or 0)
        odds = prospect(rules, made, defence)
        roll = None if odds.automatic else self.roll(context, f"attack-{hand}")
        name = words.weapon_name(weapon, rules)
        caption = name if roll is None else _say("told.attack", weapon=name, roll=roll)
        if roll is None or self.scene.target_ac is None:
            answer = explain.against_secret_ac(made, roll, rules)
        else:
            is_hit, sums = odds.hits(roll), explain.attack_sums(made, odds, rules)
            told = [explain.verdict_line(roll, is_hit), Line(_say("needed", roll=odds.needed_roll))]
            answer = Result({"hit": is_hit}, told, sums=sums)
            caption = playing.against(caption, Message("adnd.column.ac"), odds.target_ac.total)
        if roll is not None and "hit" in answer.outputs:
            # The calculator's verdict names the roll, which the caption has here.
            verdict, *rest = answer.headline
            plain = verdict._replace(text=_say("hit" if answer.outputs["hit"] else "miss"))
            answer = answer._replace(headline=[plain, *rest])
        playing.log_answer(context, caption, answer._replace(rulings=attack_rulings(made, defence)))
        # These are no refusals, as a foe may be struck out of turn.
        if fighter.plan.deed in _WITHOUT_ATTACK:
            context.log(_say("no_attack", deed=words.say(f"deed.{fighter.plan.deed}")), "bad")
        elif blow.is_loading(fighter):
            context.log(words.say("note.loading"), "bad")
        hit = self._hit_with(fighter, weapon, hand) if answer.outputs.get("hit", True) else None
        return self.after(counters.pay, context, weapon).with_attack(hand, hit)

    def damage(self, context: Context) -> Self:
        rules, hit = self.rules, self._next_hit()
        struck = self._blow_of(self.fighter, hit)
        roll = self.roll(context, "damage")
        dealt = damage_sum(rules, struck, roll)
        headline = [Line(Message("adnd.damage.dealt", damage=dealt.total))]
        if struck.doubled:
            headline.append(Line(_say("dealt.doubled")))
        if self.scene.large:
            headline.append(Line(_say("large")))
        name = words.weapon_name(self.fighter.sheet.weapon(hit.weapon), rules)
        answer = Result({}, headline, sums=[dealt], rulings=damage_rulings(rules, struck, roll))
        playing.log_answer(context, Message("play.told.damage", weapon=name, roll=roll), answer)
        return self.with_attack(hit.hand, None).with_scene(doubled=None)

    def take_blow(self, context: Context) -> Self:
        return self.after(harm.changed, context, -amount_in(context))

    def regain(self, context: Context) -> Self:
        return self.after(harm.changed, context, amount_in(context))

    def declare(self, context: Context, deed: Deed) -> Self:
        """A second tap takes it back."""
        fighter = self.fighter
        chosen = fighter.usual_plan.deed if deed == fighter.plan.deed else deed
        return self._replanned(context, declarations.declaring(fighter, chosen, self.rules))

    def wield(self, context: Context, place: int) -> Self:
        weapon = self.fighter.sheet.weapons[place]
        if weapon is self.fighter.weapon:
            return self
        cleared = self.with_scene(doubled=None, range=None)
        return cleared._replanned(context, self.fighter.wielding(weapon))

    def _replanned(self, context: Context, fighter: Fighter) -> Self:
        """Keeps the new plan, and clears the settings that the page no longer shows."""
        hidden = ("doubled",) if blow.is_shooting(fighter) else ("range", "cover", "only_concealed")
        is_kept_elsewhere = self.is_in_fight or fighter.plan.deed == fighter.usual_plan.deed
        deed = None if is_kept_elsewhere else fighter.plan.deed
        play = self.with_scene(deed=deed, **dict.fromkeys(hidden))
        return play.with_fight(rounds.replanned(self.fight, context, fighter))

    def new_page(self) -> Page:
        rules, fighter = self.rules, self.fighter
        rate = written_rate(blow.attack_rate(fighter, rules))
        figures = [
            Figure(_say("rate"), Message("adnd.number", value=rate)),
            Figure(Message("play.level"), fighter.sheet.level),
        ]
        wound_keys = [
            action(_say("do.damage"), Play.take_blow).destructive(),
            action(_say("do.healing"), Play.regain),
        ]
        own = from_fight(panel.situation_chips(fighter, blow.ATTACKER_SITUATIONS))
        targets = self.chips("situations", without=blow.ATTACKER_SITUATIONS).actions
        situations = Picks("", [self.flag("from_behind"), *own, *targets])
        hand = Picks("", from_fight(panel.other_hand(fighter, rules)))
        modifiers = [*map(self.setting, self.in_condition)]
        groups = [
            playing.casting(fighter),
            self._target(fighter),
            self._deed(fighter),
            Group("situations", words.say("picks.situation"), [situations]),
            Group("cover", Message("adnd.attack.field.cover"), self._cover(fighter), folded=True),
            Group("hand", words.say("picks.other_hand"), [hand], folded=True),
            Group("modifiers", _say("group.modifiers"), modifiers, folded=True),
        ]
        arms = [self._arm(fighter, *each) for each in enumerate(fighter.sheet.weapons)]
        return Page(figures, wound_keys, self._harm(fighter), arms, groups, [*self._roll_keys()])

    def _harm(self, fighter: Fighter) -> Group:
        suffered = [n for n in self.rules.attack_modifiers if n not in blow.ATTACKER_SITUATIONS]
        own = [*panel.situation_chips(fighter, suffered), *EFFECTS.endings(fighter)]
        lines = [Picks(_say("own_situations"), from_fight(own)), Picks("", [playing.RECOVER])]
        return Group("harm", _say("group.harm"), lines, folded=True)

    def _target(self, fighter: Fighter) -> Group:
        made, ac = self._attack_of(fighter, fighter.weapon), self.scene.target_ac
        kinds = ["large", "doubled"] if made.is_melee else ["large"]
        controls: list[Picks | playing.Setting]
        controls = [self.setting("target_ac"), Picks("", [*map(self.flag, kinds)])]
        if not (made.is_melee or made.covering):
            controls.append(self.chips("range"))
        if reason := counters.shortage(fighter, fighter.weapon):
            return Group("target", "", controls, says=[Line(reason)])
        if ac is None:
            return Group("target", "", controls, says=[Line(_say("secret_advice"))])
        odds = prospect(self.rules, made, Defence(ac))
        return Group("target", "", controls, says=explain.odds_lines(odds, self.rules))

    def _deed(self, fighter: Fighter) -> Group:
        deeds = [
            action(words.say(f"deed.{deed}"), Play.declare, deed).on(deed == fighter.plan.deed)
            for deed in _DEEDS
            if fighter.weapon.suits(deed)
        ]
        timing = [self.setting("casting_time")] if fighter.plan.deed == "spell" else []
        return Group("deed", _say("group.deed"), [Picks("", deeds), *timing])

    def _cover(self, fighter: Fighter) -> list[Picks]:
        if not blow.is_shooting(fighter):
            return []
        return [self.chips("cover", without=["none"]), Picks("", [self.flag("only_concealed")])]

    def _arm(self, fighter: Fighter, place: int, weapon: Weapon) -> Arm:
        """A weapon's totals are those that it would give if it were taken in hand."""
        rules, armed = self.rules, fighter.wielding(weapon)
        added = initiative_sum("", blow.declaration(armed))._replace(label=_say("speed_sum"))
        ac = blow.own_ac(armed, rules)._replace(label=_say("own_ac"))
        made, shield = self._attack_of(armed, weapon), blow.shield_rulings(armed)
        if armed is not fighter and not made.is_melee:
            made = made._replace(range="short")
        totals = [
            Total(_say("speed"), signed(added.total), lambda: Result(sums=[added])),
            _thac0_total(made, rules),
            Total(Message("adnd.column.ac"), ac.total, lambda: Result(sums=[ac], rulings=shield)),
            _damage_total(self._blow_of(armed, self._hit_with(armed, weapon, 0)), rules),
        ]
        wield = action(words.weapon_name(weapon, rules), Play.wield, place)
        return Arm(wield.on(armed is fighter), totals)

    def _roll_keys(self) -> Iterator[RollKey]:
        rules, fighter, is_hit = self.rules, self.fighter, bool(self.hits)
        added, die = signed(blow.declaration(fighter).total), one_die(rules.numbers.initiative_die)
        entry = Entry("initiative", Message("fight.initiative"), die)
        yield RollKey(action(Message("play.do.initiative"), Play.initiative), entry, added)

        for hand, weapon in enumerate(self._in_hands()):
            made = self._attack_of(fighter, weapon)
            label = _say("do.second" if hand else "do.attack" if made.is_melee else "do.shoot")
            spoken = label if hand else words.say("entry.attack")
            entry = Entry(f"attack-{hand}", spoken, one_die(rules.numbers.attack_die))
            thac0 = _thac0_total(made, rules).phrase
            yield RollKey(action(label, Play.attack, hand), entry, thac0, not (is_hit or hand))

        struck = self._blow_of(fighter, self._next_hit())
        entry, dice = turns.damage_entry(struck), _damage_total(struck, rules).value
        yield RollKey(action(Message("play.do.damage"), Play.damage), entry, dice, is_hit)

    def _in_hands(self) -> list[Weapon]:
        fighter = self.fighter
        second = fighter.second_weapon if fighter.plan.deed == "melee" else None
        return [fighter.weapon, second] if second else [fighter.weapon]

    def _attack_of(self, fighter: Fighter, weapon: Weapon) -> Attack:
        scene = self.scene
        aim = replace(
            fighter.round.aim,
            range=scene.range,
            cover=None if scene.cover == "none" else scene.cover,
            only_concealed=scene.only_concealed,
            from_behind=scene.from_behind,
        )
        cause: Cause = "covering" if fighter.plan.deed == "covering" else "own"
        aiming = fighter.with_round(aim=aim)
        return blow.attack_of(aiming, weapon, self.rules, scene.situations, cause)

    def _blow_of(self, fighter: Fighter, hit: Hit) -> Blow:
        doubled = _DOUBLED in hit.marks or (self.scene.doubled and not blow.is_shooting(fighter))
        size = "large" if self.scene.large else "small_medium"
        return blow.blow_of(fighter, fighter.sheet.weapon(hit.weapon), size, doubled=doubled)

    def _hit_with(self, fighter: Fighter, weapon: Weapon, hand: int) -> Hit:
        is_doubled = blow.doubles(weapon, blow.attack_of(fighter, weapon, self.rules))
        return Hit(weapon=weapon.id, hand=hand, marks=(_DOUBLED,) if is_doubled else ())

    def _next_hit(self) -> Hit:
        """What the Damage key rolls for: a hit that waits, or else the weapon in hand."""
        return self.hits[-1] if self.hits else self._hit_with(self.fighter, self.fighter.weapon, 0)


def _thac0_total(made: Attack, rules: Rules) -> Total:
    thac0 = explain.thac0_sum(made, rules)

    def explained() -> Result:
        bonus = attack_bonus(rules, made)
        sums = [bonus, thac0] if bonus.steps else [thac0]
        return Result(sums=sums, rulings=attack_rulings(made, Defence(0)))

    return Total(Message("adnd.field.thac0"), thac0.total, explained)


def _damage_total(struck: Blow, rules: Rules) -> Total:
    def explained() -> Result:
        sums = [mean_damage_sum(rules, struck)]
        return Result(sums=sums, rulings=damage_rulings(rules, struck))

    dice = struck.dice.without_bonus().phrase()
    shown = _say("with_bonus", dice=dice, bonus=struck.flat_bonus) if struck.flat_bonus else dice
    value = _say("twice", damage=shown) if struck.doubled else shown
    return Total(Message("play.do.damage"), value, explained)
