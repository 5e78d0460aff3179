"""Everything that the GM can do next: the game's own actions, joined with the table's."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Self

from rules.records.copying import replace
from rules.result import Line, Result
from rules.screen.actions import Action, Badge, Picks, Prompt, Row, action
from rules.screen.boxes import Box, Typed, occasion_of
from rules.screen.context import BareContext
from rules.screen.log import Revision, saved_phrase
from rules.screen.reusing import reused
from rules.table import counters, encounters, library, roster
from rules.table.editor import counter_values
from rules.table.effects import due_entry, heal
from rules.table.ending import Winner, finish, standing, summary, winner
from rules.table.fight import BareFight, Fight
from rules.table.game import REST_FORM, SHEET_FORM
from rules.table.order import end_round, move_turn, place_of, renumber, skip
from rules.table.person import Fighter
from rules.table.players import toggle_hidden
from rules.table.table import Table
from rules.wording import Message, Phrase

# What is `opened` while the library is. No uid has a hyphen.
LIBRARY = "the-library"


def _on_table(key: str, event: Callable[..., Table], *arguments: object) -> Action:
    return Action(Message(key), event, arguments, takes_table=True)


def _named(name: str, event: Callable[..., Table], *arguments: object) -> Action:
    return Action(name, event, arguments, takes_table=True)


class Offers:
    """`panel` is the fighter whose panel is open, and `opened` an encounter's uid or `LIBRARY`."""

    def __init__(
        self, table: Table, typed: Typed, panel: int | None = None, opened: str = ""
    ) -> None:
        self.table = table
        self.fight = table.fight
        self.typed = typed
        self._panel = panel
        self.in_panel = self.fight.find(panel)
        encounter = table.encounter(opened)
        self.planner = encounter and encounters.Planner(opened, encounter)
        self.opened = opened if encounter or opened == LIBRARY else ""
        self._rows: dict[int, Row] = {}

    def actions(self) -> Iterator[Action]:
        yield from filter(None, (self.prompt.main, self.prompt.second))
        for picks in (*self.prompt.picks, *(self.panel(self.in_panel) if self.in_panel else ())):
            yield from picks.actions
        yield from (self.add(), self.create(), *self.tools())
        yield from filter(None, map(self.quick_action, self.fight.fighters))
        for waiting in self.fight.reserve:
            yield from self.reserve_actions(waiting)
        if self.table.game.characters:
            yield from self._drawer_actions()

    def boxes_for(self, action: Action) -> Sequence[Box]:
        """Only the main action and its shortcut read rolls, so no other can use one up."""
        readers = (each.id for each in (self.prompt.main, self.prompt.second) if each)
        return self.boxes if action.id in readers else ()

    def after(self, action: Action, context: BareContext) -> Self:
        before, opened = self.table, self.opened
        if action.takes_table:
            table = action.after(before, context)
        else:
            table = before.with_fight(self._fought(action, context), context)
        if action.event in (encounters.new_encounter, encounters.keep_encounter):
            [opened] = table.encounters().keys() - before.encounters().keys()
        elif opened == LIBRARY and action.event is not roster.join_character:
            opened = ""
        return type(self)(table, self.typed, self._panel, opened)

    def lasting(self, action: Action, after: Self) -> set[str]:
        """The typed rolls whose box stays on the screen, or whose turn has only been put off."""
        shown = {box.key for box in self.boxes} & {box.key for box in after.boxes}
        present = {*self._occasions[:1]} & {*after._occasions[:1]}
        waiting = {*self._occasions} & {*after._occasions} - present
        kept = {key for key in self.typed if key in shown or occasion_of(key) in waiting}
        return kept - {box.key for box in self.boxes_for(action)}

    def signed(self, revision: Revision, action: Action, after: Self) -> Revision | None:
        if not revision["changes"]:
            return None
        if not revision["log"]:
            revision["label"] = saved_phrase(self._label(action, after.fight))
        return revision | {"round": after.fight.round}

    def _label(self, action: Action, after: BareFight) -> Phrase:
        """As "Ada: Called shot: Head", since any screen may have to say what it has undone."""
        fight, label = self.fight, action.label
        panel = self.panel(self.in_panel) if self.in_panel else []
        for picks in (*self.prompt.picks, *panel):
            if picks.label and action in picks.actions:
                label = Message("play.pair", name=picks.label, what=action.label)
        changed = [each for each in fight.fighters if each != after.find(each.id)]
        if len(changed) == 1:
            return Message("play.pair", name=changed[0].name, what=label)
        if fight.turns and not action.takes_table:
            return Message("play.pair", name=(self.in_panel or fight.actor).name, what=label)
        return label

    @cached_property
    def prompt(self) -> Prompt:
        fight, course = self.fight, self.table.course
        if fight.phase == "setup":
            return self._setup_prompt()
        won = winner(fight)
        if fight.phase == "act" and not fight.turns:
            if won:
                return self._end_prompt(won)
            title = Message("fight.prompt.round_over", round=fight.round)
            return Prompt(title, course.default_action(fight), standing(fight))
        game, rules = self.table.game, self.table.rules
        prompt = reused("prompt", (game, rules, fight), lambda: game.prompt(fight, rules))
        if not fight.turns:
            return prompt
        ending = action(Message("fight.do.finish"), end_round) if won == "party" else None
        return prompt._replace(
            picks=[*prompt.picks, counters.in_prompt(fight.actor)],
            second=ending or course.foes_shortcut(fight),
        )

    def row(self, fighter: Fighter) -> Row:
        if fighter.id not in self._rows:
            row = self.table.game.row(self.fight, self.table.rules, fighter)
            if fighter.is_hidden:
                row = row._replace(badges=[*row.badges, Badge(Message("players.hide"))])
            self._rows[fighter.id] = row._replace(entry=row.entry or due_entry(self.fight, fighter))
        return self._rows[fighter.id]

    @cached_property
    def prompt_box(self) -> Box | None:
        occasion = self._occasions[0] if self._occasions else str(self.fight.round)
        return self.prompt.entry and Box(self.prompt.entry, occasion)

    def row_box(self, fighter: Fighter) -> Box | None:
        entry = self.row(fighter).entry
        return entry and Box(entry, f"{self.fight.round}:{fighter.id}", fighter.name)

    @cached_property
    def boxes(self) -> list[Box]:
        """All that are on the screen."""
        return [*filter(None, (*map(self.row_box, self.fight.fighters), self.prompt_box))]

    def quick_action(self, fighter: Fighter) -> Action | None:
        """The one button that a row has room for while the fight is set up."""
        if self.fight.phase != "setup" or fighter.side != "foe":
            return None
        return _on_table("fight.do.one_more", roster.clone, fighter.id)

    def add(self) -> Action:
        return _on_table("fight.do.add", roster.add)

    def create(self) -> Action:
        """From a form: into the encounter that is open, or else into the fight."""
        blank = replace(library.default_foe(self.table), name="")
        if self.planner:
            create = _on_table("encounters.do.new_foe", self.planner.plan_new_foe)
        else:
            create, blank = (
                _on_table("fight.do.create", roster.create),
                replace(blank, side="party"),
            )
        return self._asking_figures(create.with_icon("edit"), self.table.instance(blank))

    def reserve_actions(self, fighter: Fighter) -> list[Action]:
        return [
            _on_table("fight.do.join", roster.join, fighter.id),
            _on_table("fight.do.clone", roster.clone, fighter.id),
            *self._keeping(fighter),
            self._removal(fighter),
        ]

    def tools(self) -> list[Action]:
        fight = self.fight
        if fight.phase == "setup":
            return []
        renumbering = action(Message("fight.do.renumber"), renumber)
        return [
            *([action(Message("fight.do.end_round"), end_round)] if fight.turns else []),
            renumbering.asking("round", {"round": fight.round}),
            _on_table("fight.do.new_fight", roster.new_fight).destructive(),
        ]

    def panel(self, fighter: Fighter) -> list[Picks]:
        """What a tap on a fighter offers."""
        return [
            *self.table.game.panel(self.fight, self.table.rules, fighter),
            Picks("", self._order_actions(fighter), group=Message("fight.picks.order")),
            Picks("", self._own_actions(fighter), group=Message("fight.picks.fighter")),
        ]

    def join_party(self) -> Action | None:
        join = _on_table("encounters.do.join_party", roster.join_party).with_icon("party")
        return join if self._absent else None

    def join_characters(self) -> list[Action]:
        return [_named(name, roster.join_character, uid) for uid, name in self._absent.items()]

    def party_tools(self) -> list[Action]:
        """While a fight is set up."""
        party = [each for each in self.fight.everyone if each.side == "party"]
        is_hurt = any(each != each.healed() for each in party)
        tools = (self.join_party() if party else None, self._rest() if is_hurt else None)
        return [*filter(None, tools)]

    def planning_tools(self) -> list[Action]:
        tools = [
            _on_table("encounters.do.new_encounter", encounters.new_encounter).with_icon("add")
        ]
        if any(each.side == "foe" for each in self.fight.fighters):
            keep = _on_table("encounters.do.keep_encounter", encounters.keep_encounter)
            tools.append(keep.with_icon("save"))
        return tools

    @cached_property
    def starts(self) -> dict[str, Action]:
        """What sets up each encounter that has foes, by its uid."""
        return {
            uid: _on_table("encounters.do.start", roster.start_encounter, uid)
            for uid, each in self.table.encounters().items()
            if each.foes
        }

    def take(self, source: str, name: str) -> Action:
        """From the library: into the encounter that is open, or else into the fight."""
        return _named(name, self.planner.plan_foes if self.planner else roster.add_foes, source)

    def count(self, place: int, more: int) -> Action:
        assert self.planner
        label = "encounters.do.more" if more > 0 else "encounters.do.fewer"
        return _on_table(label, self.planner.count_foes, place, more)

    def _drawer_actions(self) -> Iterator[Action]:
        if self.opened == LIBRARY:
            yield from filter(None, (self.join_party(), *self.join_characters()))
        if self.opened:
            foes = library.own_foes(self.table) | library.listed(self.table)
            yield from (self.take(source, sheet.name) for source, sheet in foes.items())
        if planner := self.planner:
            yield _on_table("encounters.do.rename", planner.rename_encounter)
            yield _on_table("encounters.do.remove", planner.remove_encounter)
            for place in range(len(planner.encounter.foes)):
                yield from (self.count(place, 1), self.count(place, -1))
        if self.fight.phase == "setup":
            yield from (*self.party_tools(), *self.planning_tools(), *self.starts.values())

    @cached_property
    def _absent(self) -> dict[str, str]:
        return roster.absent(self.table, self.fight)

    @cached_property
    def _occasions(self) -> list[str]:
        """Those of the turns still to come, the present one first."""
        return [*map(self.fight.occasion, self.fight.turns)]

    def _fought(self, taken: Action, context: BareContext) -> BareFight:
        """The blow that wins the fight for the party also ends the round."""
        fight = self.table.course.after(self.fight, taken, context)
        is_blow = self.fight.turns and taken in (self.prompt.main, self.prompt.second)
        if is_blow and fight.turns and winner(fight) == "party" and not winner(self.fight):
            return finish(fight, context)
        return fight

    def _setup_prompt(self) -> Prompt:
        sides = {each.side for each in self.fight.fighters}
        start = self.table.course.default_action(self.fight)
        if len(sides) > 1:
            return Prompt(Message("fight.prompt.ready"), start, _advice("fight.advice.ready"))
        wanted = "party" if "foe" in sides else "foe" if sides else "both"
        main = _on_table(f"fight.do.samples_{wanted}", roster.add_samples)
        advice = f"fight.advice.no_{wanted}" if sides else "fight.advice.setup"
        if "party" not in sides and (join := self.join_party()):
            main, advice = join._replace(icon=None), "encounters.advice.party"
        picks = [Picks("", [start])] if sides else []
        prompt = Prompt(Message("fight.prompt.setup"), main, _advice(advice), picks=picks)
        return self._with_next_encounters(prompt) if sides == {"party"} else prompt

    def _end_prompt(self, won: Winner) -> Prompt:
        table = self.table
        # Their rows tell only what outlasts the fight.
        party = tuple(each.after_fight() for each in self.fight.fighters if each.side == "party")
        rows = [(f.name, table.game.row(Fight(fighters=party), table.rules, f)) for f in party]
        go_on = table.course.default_action(self.fight)
        again = _on_table("fight.do.new_fight", roster.new_fight)
        # A beaten party may be dying, and then the next rounds matter.
        main, other = (again, go_on) if won == "party" else (go_on, again)
        title, told = Message(f"fight.end.won_by.{won}"), summary(won, self.fight.round, rows)
        rest = self._rest() if table.game.characters else None
        prompt = Prompt(title, main, told, picks=[Picks("", [other])], second=rest)
        return self._with_next_encounters(prompt)

    def _with_next_encounters(self, prompt: Prompt) -> Prompt:
        """Beside them, the prompt's own picks are the rarer choice."""
        if not self.starts:
            return prompt
        planned = self.table.encounters()
        starts = [start._replace(label=planned[uid].name) for uid, start in self.starts.items()]
        rare = (Picks(Message("fight.more"), each.actions, folded=True) for each in prompt.picks)
        return prompt._replace(picks=[Picks(Message("encounters.next"), starts), *rare])

    def _own_actions(self, fighter: Fighter) -> list[Action]:
        if self.table.sheet(fighter.character):
            first = _on_table("fight.do.change_sides", roster.change_sides, fighter.id)
        else:
            edit = _on_table("fight.do.edit", roster.edit, fighter.id).with_icon("edit")
            shown = replace(fighter.sheet, name=fighter.name, side=fighter.side)
            first = self._asking_figures(edit, replace(fighter, sheet=shown))
        return [
            first,
            _on_table("fight.do.clone", roster.clone, fighter.id).with_icon("add"),
            action(Message("fight.do.heal"), heal, fighter.id).with_icon("heal"),
            _on_table("fight.do.leave", roster.leave, fighter.id).with_icon("back"),
            *self._keeping(fighter),
            *self._hiding(fighter),
            self._removal(fighter).with_icon("remove"),
        ]

    def _order_actions(self, fighter: Fighter) -> Sequence[Action]:
        at, last = place_of(self.fight, fighter.id), len(self.fight.turns) - 1
        if at is None:
            return ()
        places = {"now": 0, "last": last, "earlier": at - 1, "later": at + 1}
        moves: dict[int, Action] = {}
        for name, to in places.items():
            if 0 <= to <= last and to != at:
                moves.setdefault(to, action(Message(f"fight.do.{name}"), move_turn, at, to))
        return [*(moves[to] for to in sorted(moves)), action(Message("fight.do.skip"), skip, at)]

    def _keeping(self, fighter: Fighter) -> list[Action]:
        table = self.table
        if not table.game.characters or table.sheet(fighter.character):
            return []
        if fighter.side == "foe" and library.source_of(table, fighter.sheet):
            return []
        keep = _on_table(f"encounters.do.keep_{fighter.side}", roster.keep, fighter.id)
        return [keep.with_icon("save")]

    def _hiding(self, fighter: Fighter) -> list[Action]:
        hide = action(Message("players.hide"), toggle_hidden, fighter.id).on(fighter.is_hidden)
        return [hide] if fighter.side == "foe" or fighter.is_hidden else []

    def _removal(self, fighter: Fighter) -> Action:
        if self.table.sheet(fighter.character):
            return _on_table("encounters.do.sit_out", roster.remove, fighter.id)
        return _on_table("fight.do.remove", roster.remove, fighter.id).destructive()

    def _rest(self) -> Action:
        return _on_table("encounters.do.rest", roster.rest).asking(REST_FORM, {}).with_icon("rest")

    def _asking_figures(self, offered: Action, fighter: Fighter) -> Action:
        values = self.table.game.values(fighter.sheet, self.table.rules)
        return offered.asking(SHEET_FORM, {**values, **counter_values(fighter)})


def _advice(key: str) -> Result:
    return Result({}, facts=[Line(Message(key))])
