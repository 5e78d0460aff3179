"""A person in three parts: the sheet, the condition and the round. Each game extends all three."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import wraps
from itertools import count
from typing import Annotated, Literal, Self, TypeAlias, TypeVar, TypeVarTuple
from unicodedata import normalize

from rules.dice.notation import parse_dice
from rules.errors import BadValueError
from rules.game_rules import RulesT
from rules.pictures import Tone
from rules.records.copying import Copyable, replace

Side: TypeAlias = Literal["party", "foe"]
# How the figures were typed: as totals without the weapon, as totals with it, or as their parts.
Entered: TypeAlias = Literal["bare", "armed", "parts"]

MOST_WEAPONS = 8

_FOR_THE_OTHER_SIDE: dict[Tone, Tone] = {"good": "bad", "great": "bad", "bad": "good"}


def _is_plain_dice(text: str) -> bool:
    try:
        return parse_dice(text).is_plain
    except BadValueError:
        return False


# Dice notation, which is checked whenever it is read from storage, a file or a link.
DiceText: TypeAlias = Annotated[str, _is_plain_dice]
DiceOrEmpty: TypeAlias = Annotated[str, lambda text: not text or _is_plain_dice(text)]


@dataclass(frozen=True, kw_only=True)
class Item(Copyable):
    """A weapon or a counter. A condition refers to it by `id`, which survives edits."""

    id: str = ""
    name: str = ""

    @property
    def title(self) -> str:
        """What tells it from the sheet's other items, in any language."""
        return self.name


@dataclass(frozen=True, kw_only=True)
class Counter(Item):
    """Something that a player keeps count of, such as arrows. With no `most` it starts at 0."""

    most: int | None = None


@dataclass(frozen=True, kw_only=True)
class Usable(Item):
    """A weapon or a spell. Each use takes `cost`, or else 1, off the counter that it names."""

    counter: str = ""
    cost: int | None = None


@dataclass(frozen=True, kw_only=True)
class Effect:
    """`modifies` is the game's name for what `modifier` is added to. With no rounds it lasts.

    `rounds_left` counts the round under way, or the next one until the effect `has_begun`.
    Each round is counted off at its end, or after the bearer's turn in it. That is also when
    `damage` is dealt, to the kind of points that it `harms`.
    """

    name: str = ""
    rounds_left: int | None = None
    modifies: str = ""
    modifier: int = 0
    damage: DiceOrEmpty = ""
    harms: str = ""
    counted_at: Literal["round", "turn"] = "round"
    has_begun: bool = False


@dataclass(frozen=True, kw_only=True)
class Hit:
    """A play page's attack that waits for its damage. `marks` are the game's words for it."""

    weapon: str
    hand: int = 0
    marks: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Sheet(Copyable):
    """What is on paper. Only an edit changes it.

    `kept_figures` marks the differences from the site's tables that the owner has chosen.
    """

    name: str = ""
    side: Side = "foe"
    counters: tuple[Counter, ...] = ()
    notes: str = ""
    entry: Entered = "bare"
    kept_figures: tuple[str, ...] = ()

    def is_sound(self) -> bool:
        """Whether what the rules rely on holds, for one that came from storage or a link."""
        return True

    def usables(self) -> Mapping[str, Usable]:
        """By the path of the form's box in which each names its counter."""
        return {}

    def counter_named(self, name: str) -> Counter | None:
        wanted = normalize("NFC", name).casefold()
        for each in self.counters:
            if normalize("NFC", each.name).casefold() == wanted:
                return each
        return None


@dataclass(frozen=True, kw_only=True)
class Condition(Copyable):
    """What play does to a person, on any screen. It holds losses, so it fits an edited sheet.

    `spent` is by the counters' ids, and is negative where one has gained.
    """

    spent: Mapping[str, int] = field(default_factory=dict)
    effects: tuple[Effect, ...] = ()

    def healed(self) -> Self:
        return replace(self, effects=())

    def after_fight(self) -> Self:
        """Whatever is counted in rounds ends with the fight."""
        lasting = (each for each in self.effects if each.rounds_left is None)
        return replace(self, effects=tuple(replace(each, has_begun=False) for each in lasting))


@dataclass(frozen=True, kw_only=True)
class Round(Copyable):
    """Initiative, plan, target and turns taken. Only the fight knows them."""


@dataclass(frozen=True, kw_only=True)
class Fighter(Copyable):
    """A person as the rules see them. Only `id` tells two in a fight apart.

    With a `character`, the sheet and the condition are that character's own, and are not stored
    with the fight. `number` tells copies of one sheet apart. `origin` marks those who were added
    as samples or by an encounter, and give way when the next encounter is set up.
    """

    id: int = 0
    side: Side = "foe"
    character: str = ""
    number: int = 1
    origin: Literal["", "sample", "encounter"] = ""
    is_hidden: bool = False  # From the players' screen.
    # Factories, since Python reads a field more slowly if its class holds a record by that name.
    sheet: Sheet = field(default_factory=Sheet)
    condition: Condition = field(default_factory=Condition)
    round: Round = field(default_factory=Round)

    @property
    def name(self) -> str:
        name = self.sheet.name
        if self.number == 1:
            return name
        return f"{name} ({self.number})" if name[-1:].isdigit() else f"{name} {self.number}"

    @property
    def is_down(self) -> bool:
        return False

    @property
    def is_dead(self) -> bool:
        """Whether nothing can harm them any more."""
        return False

    @property
    def is_out(self) -> bool:
        """Whether they are down or have fled, and so nobody's opponent."""
        return self.is_down

    @property
    def target(self) -> int | None:
        """Whom they have picked to attack."""
        return None

    @property
    def is_holding(self) -> bool:
        """Whether they have put off their turn, and may still take it in this round."""
        return False

    def named_apart_from(self, taken: Collection[str]) -> Self:
        numbered = (replace(self, number=number) for number in count(self.number))
        return next(each for each in numbered if each.name not in taken)

    def left_of(self, counter: Counter) -> int:
        return max((counter.most or 0) - self.condition.spent.get(counter.id, 0), 0)

    def with_left(self, counter: Counter, left: int) -> Self:
        spent = {**self.condition.spent, counter.id: (counter.most or 0) - left}
        return self.with_condition(spent={key: spent[key] for key in spent if spent[key]})

    def with_condition(self, **changes: object) -> Self:
        return replace(self, condition=replace(self.condition, **changes))  # type: ignore[arg-type]

    def with_round(self, **changes: object) -> Self:
        return replace(self, round=replace(self.round, **changes))

    def with_new_round(self) -> Self:
        """As they enter a fight: nothing is rolled, and the plan is their usual one."""
        return replace(self, round=type(self.round)())

    def healed(self) -> Self:
        return replace(self, condition=self.condition.healed())

    def without_light_wounds(self) -> Self:
        """Without the lost points that change none of their totals and choices."""
        return self

    def after_fight(self) -> Self:
        return replace(self, condition=self.condition.after_fight()).with_new_round()

    def entering_round(self) -> Self:
        """As they join or return in mid-round: `settle` then gives them the turns that are left."""
        return self

    def after_turn(self) -> Self:
        return self

    def tone(self, own: Tone) -> Tone:
        """What is good or bad for this fighter, as the party sees it."""
        return own if self.side == "party" else _FOR_THE_OTHER_SIDE.get(own, own)


ItemT = TypeVar("ItemT", bound=Item)
SheetT = TypeVar("SheetT", bound=Sheet)
FighterT = TypeVar("FighterT", bound=Fighter)
AnswerT = TypeVar("AnswerT")
Others = TypeVarTuple("Others")


def with_ids(items: Sequence[ItemT], before: Sequence[ItemT] = ()) -> tuple[ItemT, ...]:
    """Gives a form's rows the ids that they had before the edit, and new rows new ones."""
    matches: list[Callable[[int, ItemT], bool]] = [
        lambda place, old: replace(items[place], id=old.id) == old,
        lambda place, old: items[place].title == old.title,
        lambda place, old: len(items) == len(before) and before[place] is old,
    ]
    ids: dict[int, str] = {}
    for is_match in matches:
        for place in range(len(items)):
            free = (old for old in before if old.id not in ids.values() and is_match(place, old))
            if place not in ids and (found := next(free, None)):
                ids[place] = found.id
    for place, item in enumerate(items):
        taken = {*ids.values(), *(old.id for old in before)}
        new_ids = (f"{item.title}#{nth}" for nth in count(1))
        ids.setdefault(place, next(each for each in new_ids if each not in taken))
    return tuple(replace(item, id=ids[place]) for place, item in enumerate(items))


def per_fighter(
    work_out: Callable[[FighterT, RulesT, *Others], AnswerT], *, reads_round: bool = True
) -> Callable[[FighterT, RulesT, *Others], AnswerT]:
    """Caches a pure function's last answer for each fighter's id, as an event changes few of them.

    Fighters and rules are frozen and slow to compare, so they are compared by identity.
    """
    last: dict[int, tuple[FighterT, RulesT, tuple[*Others], AnswerT]] = {}

    @wraps(work_out)
    def cached(fighter: FighterT, rules: RulesT, /, *others: *Others) -> AnswerT:
        if fighter.id in last:
            seen, seen_rules, seen_others, answer = last[fighter.id]
            is_same = seen is fighter or (
                not reads_round
                and seen.condition is fighter.condition
                and seen.sheet is fighter.sheet
            )
            if is_same and seen_rules is rules and seen_others == others:
                return answer
        answer = work_out(fighter, rules, *others)
        last[fighter.id] = fighter, rules, others, answer
        return answer

    return cached


def per_condition(
    work_out: Callable[[FighterT, RulesT, *Others], AnswerT],
) -> Callable[[FighterT, RulesT, *Others], AnswerT]:
    """For a function that does not read the round, which changes most often."""
    return per_fighter(work_out, reads_round=False)
