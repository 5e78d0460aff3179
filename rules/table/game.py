"""What a game gives the table. docs/engine.md explains events and `settle`."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeAlias

from rules.fields import Inputs
from rules.game_rules import GameRules, RulesT
from rules.records.codec import Record
from rules.screen.actions import Action, Picks, Prompt, Row
from rules.screen.context import Context
from rules.screen.forms import Values
from rules.table.editor import Editor
from rules.table.fight import Fight, Turn, TurnT
from rules.table.filling import Slots
from rules.table.person import Fighter, FighterT, Hit, Sheet, SheetT
from rules.wording import Argument, Catalogue, Phrase

# The names in `TableGame.forms` of a sheet's figures and of a rest.
SHEET_FORM = "fighter"
REST_FORM = "rest"


@dataclass(frozen=True)
class Tactics(Generic[FighterT, TurnT, RulesT]):
    """The choices of a GM, as the forecast makes them."""

    # A fighter as they declare before an initiative. Asked only of those who stand.
    declared: Callable[[Fight[FighterT, TurnT], RulesT, FighterT], FighterT]
    # What is done in the present turn, if not the default action.
    choice: Callable[[Fight[FighterT, TurnT], Context[RulesT]], Action | None]
    # What the two above assume and leave out, in words.
    assumptions: Callable[[Fight[FighterT, TurnT], RulesT], Sequence[Phrase]]
    # Besides going down: whether each befell a fighter, who is given as they began and ended.
    fates: Mapping[str, Callable[[FighterT, FighterT], bool]] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Characters(Generic[SheetT, FighterT, RulesT]):
    """What a game needs for characters, a library of foes and encounters."""

    # These three import their modules on first use, as the fight needs none of them.
    editor: Callable[[], Editor[SheetT, RulesT]]
    play: Callable[[], type]  # A subclass of `playing.Play`.
    slots: Callable[[], Slots]
    # What a list says under a name: the points first, the weapon last.
    summary: Callable[[FighterT, RulesT], Sequence[Phrase]]
    # The condition in words, by the names of their labels.
    standing: Callable[[FighterT, RulesT], Mapping[str, Argument]]
    # After a rest, whose form is in the context.
    recovered: Callable[[FighterT, Context[RulesT]], FighterT]
    # The rows of the table `foes`, and the ids of those that are samples and not the site's.
    foes: Callable[[RulesT, Catalogue], Mapping[str, SheetT]]
    made_up: Callable[[RulesT], Collection[str]] = lambda rules: ()
    # The hit of this hand that waited for its damage in a scene of format 1, from its values.
    upgraded_hit: Callable[[FighterT, int, Record, RulesT], Hit] | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class TableGame(Generic[SheetT, FighterT, TurnT, RulesT]):
    fighter_type: type[FighterT]
    turn_type: type[TurnT]
    forms: Mapping[str, type[Inputs]]

    # The default foe, and a sample fight.
    newcomer: Callable[[RulesT, Catalogue], SheetT]
    samples: Callable[[RulesT, Catalogue], Sequence[SheetT]]
    # What the sheet's form opens with, and the sheet with that form's values.
    values: Callable[[SheetT, RulesT], Values]
    edited: Callable[[SheetT, Values, RulesT], SheetT]

    # As a round begins, and after every event.
    begin_round: Callable[[Fight[FighterT, TurnT], Context[RulesT]], Fight[FighterT, TurnT]]
    settle: Callable[[Fight[FighterT, TurnT], Context[RulesT]], Fight[FighterT, TurnT]]
    # What the big button does while the game has the prompt. It opens no form.
    default_action: Callable[[Fight[FighterT, TurnT], RulesT], Action]

    prompt: Callable[[Fight[FighterT, TurnT], RulesT], Prompt]
    row: Callable[[Fight[FighterT, TurnT], RulesT, FighterT], Row]
    # A fighter's lines under the headings "round", "wounds" and "state".
    panel: Callable[[Fight[FighterT, TurnT], RulesT, FighterT], Mapping[str, Sequence[Picks]]]

    # The three parts of a fighter of format 1, from its flat record, a character's `parts` and
    # the values of its play page's scene. The table fills in the fields that all games share.
    upgraded: Callable[[Record, Record | None, Record, RulesT], FighterT]

    # The keys of the log's messages that tell what came of a blow, and so share its entry.
    sequels: frozenset[str]
    # After so much damage from an effect, to one of the kinds of points that its `Effects` name.
    harmed: Callable[[FighterT, int, str, Context[RulesT]], FighterT]
    # Without the choices, in the condition or the round, that the site's tables no longer offer.
    adapted: Callable[[FighterT, RulesT], FighterT] = lambda fighter, rules: fighter
    # Whether a foe's default action leaves nothing to decide, so that one tap may play through it.
    is_routine: Callable[[Fight[FighterT, TurnT], Action, RulesT], bool]
    tactics: Tactics[FighterT, TurnT, RulesT] | None = None
    characters: Characters[SheetT, FighterT, RulesT] | None = None

    def bare(self) -> "BareGame":
        """As the table sees it. The table only ever hands a game its own types back."""
        return self  # type: ignore[return-value]


BareGame: TypeAlias = TableGame[Sheet, Fighter, Turn, GameRules]
BareCharacters: TypeAlias = Characters[Sheet, Fighter, GameRules]
