"""Whom a spell takes and what it does to them, in any game. Its timing is the game's own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar, Unpack

from rules.dice.notation import parse_dice
from rules.fields import DiceField
from rules.fields.base import Looks
from rules.records.copying import replace
from rules.result import Line, Step, Sum
from rules.screen.actions import Action, Picks
from rules.screen.boxes import Entry
from rules.screen.context import BareContext
from rules.table.chips import fighter_chips
from rules.table.effects import EFFECT_FORM
from rules.table.fight import Fight
from rules.table.person import Fighter
from rules.table.targets import AimedTurn, default_target
from rules.wording import Argument, Message, Phrase


@dataclass(frozen=True, kw_only=True)
class Caster(Fighter):
    @property
    def spell_dice(self) -> str:
        """The damage of their usual spell, if they have one."""
        return ""

    @property
    def aims_spell(self) -> bool:
        """Whether what they are about goes at their target, unless the GM picks another."""
        return True


@dataclass(frozen=True, kw_only=True)
class CastingTurn(AimedTurn):
    """`spell_targets` are those whom the GM has picked for this turn's spell."""

    spell_targets: tuple[int, ...] = ()


CasterT = TypeVar("CasterT", bound=Caster)
CastingTurnT = TypeVar("CastingTurnT", bound=CastingTurn)

# Each outcome's form, and its icon.
_OUTCOMES = {"harm": "wound", "healing": "heal", EFFECT_FORM: "effect"}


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
    target = fight.find(caster.target) or (default_target(fight) if caster.spell_dice else None)
    return [target] if target else []


def deals_dice(fight: Fight[CasterT, CastingTurnT]) -> bool:
    """A spell on friends alone is not the usual, harmful one."""
    caster = fight.actor
    return bool(caster.spell_dice) and any(each.side != caster.side for each in targets_of(fight))


def pick_for_spell(
    fight: Fight[CasterT, CastingTurnT], context: BareContext, target_id: int
) -> Fight[CasterT, CastingTurnT]:
    """The first pick takes the place of the default. A second tap takes a pick back."""
    picked = fight.turn.spell_targets
    others = tuple(each for each in picked if each != target_id)
    targets = others if target_id in picked else (*picked, target_id)
    return fight.with_turn(replace(fight.turn, spell_targets=targets))


def damage_entry(caster: Caster) -> Entry:
    return Entry("spell_damage", _say("entry"), parse_dice(caster.spell_dice).without_bonus())


def rolled_damage(caster: Caster, context: BareContext) -> Sum:
    """One roll serves all of a spell's targets."""
    dice, entry = parse_dice(caster.spell_dice), damage_entry(caster)
    rolled = [Step(entry.dice.phrase(), context.roll(entry))] if dice.pools else []
    bonus = [Step(_say("term.bonus"), dice.bonus)] if dice.bonus else []
    return Sum(_say("sum"), [*rolled, *bonus])


def damage_box(caster: Caster) -> Entry | None:
    entry = damage_entry(caster)
    return entry if entry.dice.pools else None


def title(fight: Fight[CasterT, CastingTurnT], aimless: Message) -> Message:
    names = [each.name for each in targets_of(fight)]
    return _say("title", name=fight.actor.name, target=names) if names else aimless


def advice(fight: Fight[CasterT, CastingTurnT], *, is_rolled: bool) -> Line:
    if is_rolled:
        return Line(_say("advice.dice", dice=parse_dice(fight.actor.spell_dice).phrase()))
    return Line(_say("advice.outcome" if targets_of(fight) else "advice.pick"))


def target_picks(fight: Fight[CasterT, CastingTurnT], possible: Sequence[CasterT]) -> Picks:
    """Opponents who stand come first, then the caster's own side, then fallen opponents."""
    side, picked = fight.actor.side, {each.id for each in targets_of(fight)}
    listed = [each for each in fight.fighters if each in possible or each.id in picked]
    listed.sort(key=lambda each: (each.side != side and each.is_out, each.side == side))
    chips = fighter_chips(listed, None, pick_for_spell)
    lit = [chip.on(each.id in picked) for chip, each in zip(chips, listed, strict=True)]
    return Picks(_say("picks.targets"), lit)


def outcome_picks(fight: Fight[CasterT, CastingTurnT], *events: Callable[..., object]) -> Picks:
    """`events` cast the spell for harm, for healing and for an effect."""
    actions = [
        Action(_say(f"do.{form}"), event, form=form, icon=icon)
        for (form, icon), event in zip(_OUTCOMES.items(), events, strict=True)
    ]
    return Picks("", actions if targets_of(fight) else [])


def about_spells(able: Sequence[Caster], declaring: Sequence[Caster]) -> list[Phrase]:
    """Who casts in the forecast, and who has declared a spell that it must leave out."""
    groups = {
        "casting": [each.name for each in able if each.spell_dice],
        "no_damage": [each.name for each in declaring if not each.spell_dice],
    }
    return [
        Message(f"forecast.assumes.{key}", names=names) for key, names in groups.items() if names
    ]
