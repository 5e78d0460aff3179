"""Whom a spell takes and what it does to them, in any game. Its timing is the game's own."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple, TypeAlias, TypeVar, Unpack

from rules.dice.notation import parse_dice
from rules.errors import InputError
from rules.fields import DiceField
from rules.fields.base import Looks
from rules.records.copying import replace
from rules.result import Line, Step, Sum
from rules.screen.actions import Action, Event, Picks, Prompt, chip
from rules.screen.boxes import Entry
from rules.screen.context import BareContext
from rules.table import counters
from rules.table.effects import EFFECT_FORM, Effects, is_in_time
from rules.table.fight import Fight, Turn
from rules.table.person import DiceOrEmpty, Fighter, Sheet, Usable
from rules.wording import Argument, Message, Phrase

# How much of a spell reaches one of its targets, as after a saving throw.
Share: TypeAlias = Literal["full", "half", "none"]

# In the log, these stand with the attack or the spell before them.
SEQUELS = frozenset({counters.PAID, "fight.spell.log.half", "fight.spell.log.none"})


@dataclass(frozen=True, kw_only=True)
class CasterSheet(Sheet):
    """With weapons, and a usual spell. Any spell is paid from `spell_counter`."""

    weapons: tuple[Usable, ...] = ()
    spell_dice: DiceOrEmpty = ""
    spell_counter: str = ""
    spell_cost: int | None = None

    def spell(self, cost: int | None = None) -> Usable:
        return Usable(counter=self.spell_counter, cost=self.spell_cost if cost is None else cost)

    def usables(self) -> Mapping[str, Usable]:
        weapons = {f"weapons.{place}.counter": each for place, each in enumerate(self.weapons)}
        return weapons | {"spell_counter": self.spell()}


@dataclass(frozen=True, kw_only=True)
class Caster(Fighter):
    sheet: CasterSheet = field(default_factory=CasterSheet)

    @property
    def spell(self) -> Usable:
        """What their next spell costs."""
        return self.sheet.spell()

    @property
    def spell_dice(self) -> str:
        """The damage of their usual spell, if they have one."""
        return ""

    @property
    def aims_spell(self) -> bool:
        """Whether what they are about goes at their target, unless the GM picks another."""
        return True


@dataclass(frozen=True, kw_only=True)
class CastingTurn(Turn):
    """`spell_targets` are those whom the GM has picked for this turn's spell."""

    spell_targets: tuple[int, ...] = ()
    halved: tuple[int, ...] = ()
    unaffected: tuple[int, ...] = ()

    def share_of(self, target_id: int) -> Share:
        if target_id in self.unaffected:
            return "none"
        return "half" if target_id in self.halved else "full"


CasterT = TypeVar("CasterT", bound=Caster)
CastingTurnT = TypeVar("CastingTurnT", bound=CastingTurn)

Casting: TypeAlias = Fight[Caster, CastingTurn]

# Each outcome's form, and its icon.
_OUTCOMES = {"harm": "wound", "healing": "heal", EFFECT_FORM: "effect"}


class Portion(NamedTuple, Generic[CasterT]):
    """A target whom a spell affects, wholly or by half."""

    target: CasterT
    is_halved: bool

    def of(self, amount: int) -> int:
        return max(amount, 0) // 2 if self.is_halved else max(amount, 0)

    def explained(self, rolled: Sum) -> Sum:
        half = Step(_say("term.half"), rolled.total // 2 - rolled.total)
        return Sum(rolled.label, [*rolled.steps, half]) if self.is_halved else rolled


def _say(key: str, /, **arguments: Argument) -> Message:
    return Message(f"fight.spell.{key}", **arguments)


def dice_field(**looks: Unpack[Looks]) -> DiceField:
    worded: Looks = {"label": _say("field.dice"), "help": _say("help.dice")}
    return DiceField(plain=True, **worded | looks)


def targets_of(fight: Fight[CasterT, CastingTurnT]) -> list[CasterT]:
    """Until the GM picks, the caster's own target; or for damage dice, the usual opponent."""
    if picked := [*filter(None, map(fight.find, fight.turn.spell_targets))]:
        return picked
    caster = fight.actor
    if not caster.aims_spell:
        return []
    target = fight.find(caster.target) or (fight.default_target() if caster.spell_dice else None)
    return [target] if target else []


def deals_dice(fight: Fight[CasterT, CastingTurnT]) -> bool:
    """A spell on friends alone is not the usual, harmful one."""
    caster = fight.actor
    return bool(caster.spell_dice) and any(each.side != caster.side for each in targets_of(fight))


def pick_for_spell(fight: Casting, context: BareContext, target_id: int) -> Casting:
    """The first pick takes the place of the default. A second tap takes a pick back."""
    picked = fight.turn.spell_targets
    others = tuple(each for each in picked if each != target_id)
    return fight.with_turn(spell_targets=others if target_id in picked else (*picked, target_id))


def next_share(fight: Casting, context: BareContext, target_id: int) -> Casting:
    """From full to half, to none, and to full again."""
    turn, share = fight.turn, fight.turn.share_of(target_id)
    halved, unaffected = {*turn.halved} - {target_id}, {*turn.unaffected} - {target_id}
    if share == "full":
        halved.add(target_id)
    elif share == "half":
        unaffected.add(target_id)
    return fight.with_turn(halved=tuple(sorted(halved)), unaffected=tuple(sorted(unaffected)))


def reached(
    fight: Fight[CasterT, CastingTurnT], context: BareContext
) -> Iterator[Portion[CasterT]]:
    for target in targets_of(fight):
        share = fight.turn.share_of(target.id)
        if share != "full":
            context.log(_say(f"log.{share}", name=target.name))
        if share != "none":
            yield Portion(target, share == "half")


def affected(
    fight: Fight[CasterT, CastingTurnT], context: BareContext, effects: Effects
) -> Fight[CasterT, CastingTurnT]:
    """With the form's effect on the targets. Half of one lasts half as long, rounded up."""
    whole = effects.entered(context)
    half = replace(whole, rounds_left=whole.rounds_left and (whole.rounds_left + 1) // 2)
    for target, is_halved in reached(fight, context):
        # The caster's own turn is spent on the spell.
        has_begun = target.id != fight.turn.fighter and is_in_time(whole, fight, target.id)
        effect = replace(half if is_halved else whole, has_begun=has_begun)
        fight = fight.with_fighters(effects.given(target, effect, context))
    return fight


def spell_cost_override(caster: Caster, typed: int | None) -> int | None:
    """What to keep of a cost that is typed for a spell: nothing, if it is the usual one."""
    if typed and not caster.sheet.spell_counter:
        raise InputError("spell_cost", _say("error.no_counter", name=caster.name))
    return None if typed == caster.sheet.spell_cost else typed


def _damage_entry(caster: Caster) -> Entry | None:
    dice = parse_dice(caster.spell_dice).without_bonus()
    return Entry("spell_damage", _say("entry"), dice) if dice.pools else None


def rolled_damage(caster: Caster, context: BareContext) -> Sum:
    """One roll serves all of a spell's targets."""
    entry, bonus = _damage_entry(caster), parse_dice(caster.spell_dice).bonus
    steps = [Step(entry.dice.phrase(), context.roll(entry))] if entry else []
    if bonus:
        steps.append(Step(_say("term.bonus"), bonus))
    return Sum(_say("sum"), steps)


def title(fight: Fight[CasterT, CastingTurnT], aimless: Message) -> Message:
    names = [each.name for each in targets_of(fight)]
    return _say("title", name=fight.actor.name, target=names) if names else aimless


def target_picks(fight: Fight[CasterT, CastingTurnT]) -> Picks:
    """Opponents who stand come first, then the caster's own side, then fallen opponents."""
    side, picked = fight.actor.side, {each.id for each in targets_of(fight)}
    listed = [each for each in fight.fighters if not each.is_dead or each.id in picked]
    listed.sort(key=lambda each: (each.side != side and each.is_out, each.side == side))
    chips = [chip(each.name, each.id in picked, pick_for_spell, each.id) for each in listed]
    return Picks(_say("picks.targets"), chips)


def outcome_prompt(
    fight: Fight[CasterT, CastingTurnT], own: Prompt, events: Sequence[Event], *, is_rolled: bool
) -> Prompt:
    """Adds the targets, their shares and the outcomes to what a game says of a spell.

    `events` cast it for harm, for healing and for an effect.
    """
    caster, targets, shares = fight.actor, targets_of(fight), []
    for each in targets:
        share = fight.turn.share_of(each.id)
        label = _say(f"share.{share}", name=each.name)
        shares.append(chip(label, share != "full", next_share, each.id).stepper())
    outcomes = [
        Action(_say(f"do.{form}"), event, form=form, icon=icon)
        for (form, icon), event in zip(_OUTCOMES.items(), events, strict=True)
    ]
    advice = _say("advice.outcome" if targets else "advice.pick")
    if is_rolled:
        advice = _say("advice.dice", dice=parse_dice(caster.spell_dice).phrase())
    picks = [Picks(_say("picks.shares"), shares), Picks("", outcomes)] if targets else []
    return own._replace(
        result=own.result._replace(facts=[Line(advice), *own.result.facts]),
        entry=_damage_entry(caster) if is_rolled else None,
        picks=[target_picks(fight), *picks, *own.picks],
    )


def cost_lines(caster: Caster) -> list[Line]:
    if (due := counters.price(caster, caster.spell)) is None:
        return []
    return [Line(_say("cost", counter=due[0].name, cost=due[1], value=caster.left_of(due[0])))]


def about_spells(able: Sequence[Caster], declaring: Sequence[Caster]) -> list[Phrase]:
    """Who casts in the forecast, who can run out, and whose spell it must leave out."""
    casters = [each for each in able if each.spell_dice]
    paying = [each for each in casters if counters.price(each, each.spell)]
    counting = (f for f in able if any(counters.price(f, each) for each in f.sheet.weapons))
    groups = {
        "casting": [each.name for each in casters if each not in paying],
        "paying": [each.name for each in paying],
        "counting": [each.name for each in counting],
        "no_damage": [each.name for each in declaring if not each.spell_dice],
    }
    return [
        Message(f"forecast.assumes.{key}", names=names) for key, names in groups.items() if names
    ]
