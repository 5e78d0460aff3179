"""Everything that the GM can do next: the game's own actions, joined with the table's."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Self, get_args

from rules.pictures import Tone
from rules.records.copying import replace
from rules.result import Line, Result
from rules.screen.actions import Action, Badge, Picks, Prompt, Row, action
from rules.screen.boxes import Box, Typed, occasion_of
from rules.screen.context import BareContext
from rules.screen.log import Revision, saved_phrase
from rules.screen.reusing import reused
from rules.table import counters, library, roster
from rules.table.course import end_round, move_turn, renumber, skip
from rules.table.editor import counter_values
from rules.table.effects import due_entry, heal
from rules.table.fight import BareFight, Fight
from rules.table.game import REST_FORM, SHEET_FORM
from rules.table.person import Fighter, Side
from rules.table.table import Table
from rules.wording import Message, Phrase

# What is `opened` while the library is. No uid has a hyphen.
LIBRARY = "the-library"


def _on_table(key: str, event: Callable[..., Table], *arguments: object, icon: str = "") -> Action:
    return Action(Message(key), event, arguments, icon=icon or None, takes_table=True)


ADD = _on_table("fight.do.add", roster.add)
_NEW_FIGHT = _on_table("fight.do.new_fight", roster.new_fight)
_JOIN_PARTY = _on_table("encounters.do.join_party", roster.join_party)
_REST = _on_table("encounters.do.rest", roster.rest, icon="rest").asking(REST_FORM, {})
_TONES: dict[str, Tone] = {"party": "good", "foe": "bad", "nobody": "neutral"}


class Offers:
    """`panel` is the fighter whose panel is open, and `opened` an encounter's uid or `LIBRARY`."""

    def __init__(
        self, table: Table, typed: Typed, panel: int | None = None, opened: str = ""
    ) -> None:
        self.table = table
        self.fight = table.fight
        self.typed = typed
        self.in_panel = self.fight.find(panel)
        encounter = table.encounter(opened)
        self.planner = encounter and library.Planner(opened, encounter)
        self.opened = opened if encounter or opened == LIBRARY else ""

    def actions(self) -> Iterator[Action]:
        yield from self._readers
        for picks in self._lines():
            yield from picks.actions
        yield from (ADD, self.create(), *self.tools())
        yield from filter(None, map(self.one_more, self.fight.fighters))
        for waiting in self.fight.reserve:
            yield from self.reserve_actions(waiting)
        if self.table.game.characters:
            yield from self._drawer_actions()

    def boxes_for(self, action: Action) -> Sequence[Box]:
        return self.boxes if action in self._readers else ()

    def after(self, action: Action, context: BareContext) -> Self:
        before, opened = self.table, self.opened
        if action.takes_table:
            table = action.after(before, context)
        else:
            table = before.with_fight(self._fought(action, context), context)
        if action.event in (library.new_encounter, library.keep_encounter):
            [opened] = table.encounters().keys() - before.encounters().keys()
        elif opened == LIBRARY and action.event is not roster.join_character:
            opened = ""
        return type(self)(table, self.typed, self.in_panel.id if self.in_panel else None, opened)

    def lasting(self, action: Action, after: Self) -> set[str]:
        """The typed rolls whose box stays on the screen, or whose turn has only been put off."""
        shown = {box.key for box in self.boxes} & {box.key for box in after.boxes}
        was, now = ([*map(fight.occasion, fight.turns)] for fight in (self.fight, after.fight))
        waiting = {*was} & {*now} - ({*was[:1]} & {*now[:1]})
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
        for picks in self._lines():
            if picks.label and action in picks.actions:
                label = Message("play.pair", name=picks.label, what=action.label)
        changed = [each for each in fight.fighters if each != after.find(each.id)]
        if len(changed) == 1:
            return Message("play.pair", name=changed[0].name, what=label)
        if fight.turns and not action.takes_table:
            return Message("play.pair", name=(self.in_panel or fight.actor).name, what=label)
        return label

    def _fought(self, taken: Action, context: BareContext) -> BareFight:
        """The blow that wins the fight for the party also ends the round."""
        # A prompt may show a fighter as they were before a blow. An event gets them as they are.
        given = (self.fight.find(a.id) if isinstance(a, Fighter) else a for a in taken.arguments)
        fight = self.table.course.after(self.fight, taken._replace(arguments=(*given,)), context)
        is_blow = self.fight.turns and taken in self._readers
        is_won = is_blow and fight.winner == "party" and not self.fight.winner
        return fight.with_turns(()) if is_won else fight

    @property
    def _readers(self) -> list[Action]:
        """Only the main action and its shortcut read rolls, so no other can use one up."""
        return [*filter(None, (self.prompt.main, self.prompt.second))]

    def _lines(self) -> list[Picks]:
        return [*self.prompt.picks, *(self.panel(self.in_panel) if self.in_panel else ())]

    # The prompt.

    @cached_property
    def prompt(self) -> Prompt:
        fight, course, won = self.fight, self.table.course, self.fight.winner
        if fight.phase == "setup":
            return self._setup_prompt(course.default_action(fight))
        if fight.phase == "act" and not fight.turns:
            go_on = course.default_action(fight)
            return self._end_prompt(won, go_on) if won else self._between_rounds(go_on)
        game, rules = course
        prompt = reused("prompt", (game, rules, fight), lambda: game.prompt(fight, rules))
        if not fight.turns:
            return prompt
        ending = action(Message("fight.do.finish"), end_round) if won == "party" else None
        return prompt._replace(
            picks=[*prompt.picks, counters.in_prompt(fight.actor)],
            second=ending or course.foes_shortcut(fight),
        )

    def _setup_prompt(self, start: Action) -> Prompt:
        sides = {each.side for each in self.fight.fighters}
        if len(sides) > 1:
            advice = Line(Message("fight.advice.ready"))
            return Prompt(Message("fight.prompt.ready"), start, Result(facts=[advice]))
        wanted = "party" if "foe" in sides else "foe" if sides else "both"
        main = _on_table(f"fight.do.samples_{wanted}", roster.add_samples)
        key = f"fight.advice.no_{wanted}" if sides else "fight.advice.setup"
        if "party" not in sides and self._absent:
            main, key = _JOIN_PARTY, "encounters.advice.party"
        told, picks = Result(facts=[Line(Message(key))]), [Picks("", [start])] if sides else []
        prompt = Prompt(Message("fight.prompt.setup"), main, told, picks=picks)
        return self._with_next_encounters(prompt) if sides == {"party"} else prompt

    def _between_rounds(self, go_on: Action) -> Prompt:
        """How many of each side fight on, and whose dice are due."""
        fight, facts = self.fight, []
        for side in get_args(Side):
            if able := [not each.is_out for each in fight.side(side)]:
                facts.append(Line(Message(f"fight.standing.{side}", able=sum(able), of=len(able))))
        if due := [each.name for each in fight.fighters if due_entry(fight, each)]:
            facts.append(Line(Message("fight.effect.due", names=due)))
        title = Message("fight.prompt.round_over", round=fight.round)
        return Prompt(title, go_on, Result(facts=facts))

    def _end_prompt(self, won: str, go_on: Action) -> Prompt:
        hurt = [
            Line(Message("fight.end.hurt", name=each.name, wounds=wounds))
            for each in self.fight.side("party")
            if (wounds := self._lasting_wounds(each))
        ]
        if won == "party" and not hurt:
            hurt = [Line(Message("fight.end.unhurt"))]
        length = Line(Message("fight.end.rounds", count=self.fight.round), tone=_TONES[won])
        # A beaten party may be dying, and then the next rounds matter.
        main, other = (_NEW_FIGHT, go_on) if won == "party" else (go_on, _NEW_FIGHT)
        title, told = Message(f"fight.end.won_by.{won}"), Result({}, [length], hurt)
        rest = _REST if self.table.game.characters else None
        prompt = Prompt(title, main, told, picks=[Picks("", [other])], second=rest)
        return self._with_next_encounters(prompt)

    def _lasting_wounds(self, fighter: Fighter) -> list[Phrase]:
        row = self.table.game.row(Fight(), self.table.rules, fighter.after_fight())
        lost = [
            Message("fight.end.points", label=gauge.label, value=gauge.value, most=gauge.most)
            for gauge in row.gauges
            if gauge.value < gauge.most
        ]
        return [*lost, *(badge.text for badge in row.badges if badge.tone == "bad")]

    def _with_next_encounters(self, prompt: Prompt) -> Prompt:
        """Beside them, the prompt's own picks are the rarer choice."""
        if not self.starts:
            return prompt
        planned = self.table.encounters()
        starts = [start._replace(label=planned[uid].name) for uid, start in self.starts.items()]
        rare = (Picks(Message("fight.more"), each.actions, folded=True) for each in prompt.picks)
        return prompt._replace(picks=[Picks(Message("encounters.next"), starts), *rare])

    # The list of fighters, and the boxes for real rolls.

    def row(self, fighter: Fighter) -> Row:
        row = self.table.game.row(self.fight, self.table.rules, fighter)
        if fighter.is_hidden:
            row = row._replace(badges=[*row.badges, Badge(Message("players.hide"))])
        return row._replace(entry=due) if (due := due_entry(self.fight, fighter)) else row

    def row_box(self, fighter: Fighter, row: Row) -> Box | None:
        return row.entry and Box(row.entry, f"{self.fight.round}:{fighter.id}", fighter.name)

    def prompt_box(self) -> Box | None:
        fight, entry = self.fight, self.prompt.entry
        return entry and Box(entry, fight.occasion(fight.turn))

    @cached_property
    def boxes(self) -> list[Box]:
        in_rows = (self.row_box(each, self.row(each)) for each in self.fight.fighters)
        return [*filter(None, (*in_rows, self.prompt_box()))]

    def one_more(self, fighter: Fighter) -> Action | None:
        """The one button that a row has room for while the fight is set up."""
        if self.fight.phase != "setup" or fighter.side != "foe":
            return None
        return _on_table("fight.do.one_more", roster.clone, fighter)

    def tools(self) -> list[Action]:
        fight = self.fight
        if fight.phase == "setup":
            return []
        renumbering = action(Message("fight.do.renumber"), renumber)
        return [
            *([action(Message("fight.do.end_round"), end_round)] if fight.turns else []),
            renumbering.asking("round", {"round": fight.round}),
            _NEW_FIGHT.destructive(),
        ]

    def reserve_actions(self, fighter: Fighter) -> list[Action]:
        return [
            _on_table("fight.do.join", roster.join, fighter),
            _on_table("fight.do.clone", roster.clone, fighter),
            *self._keeping(fighter),
            self._removal(fighter),
        ]

    # A fighter's panel.

    def panel(self, fighter: Fighter) -> list[Picks]:
        """Declarations come first while they are being made, and otherwise after the rest."""
        own = self.table.game.panel(self.fight, self.table.rules, fighter)
        groups = {
            "group.wounds": own["wounds"],
            "group.counters": counters.in_panel(fighter),
            "group.state": own["state"],
            "group.round": own["round"],
            "picks.order": [Picks("", self._order_actions(fighter))],
            "picks.fighter": [Picks("", self._own_actions(fighter))],
        }
        if self.fight.phase == "declare":
            groups = {"group.round": own["round"], **groups}
        return [
            picks._replace(group=Message(f"fight.{key}")) for key in groups for picks in groups[key]
        ]

    def _order_actions(self, fighter: Fighter) -> list[Action]:
        order = [turn.fighter for turn in self.fight.turns]
        if fighter.id not in order:
            return []
        at, last = order.index(fighter.id), len(order) - 1
        # Where two lead to one place, the later name stands.
        places = {at + 1: "later", at - 1: "earlier", last: "last", 0: "now"}
        moves = [
            action(Message(f"fight.do.{places[to]}"), move_turn, at, to)
            for to in sorted(places)
            if 0 <= to <= last and to != at
        ]
        return [*moves, action(Message("fight.do.skip"), skip, at)]

    def _own_actions(self, fighter: Fighter) -> list[Action]:
        if self.table.sheet(fighter.character):
            first = _on_table("fight.do.change_sides", roster.change_sides, fighter)
        else:
            edit = _on_table("fight.do.edit", roster.edit, fighter)
            first = self._asking_figures(edit, fighter, fighter.name, fighter.side)
        hide = action(Message("players.hide"), roster.toggle_hidden, fighter)
        return [
            first,
            _on_table("fight.do.clone", roster.clone, fighter, icon="add"),
            action(Message("fight.do.heal"), heal, fighter).with_icon("heal"),
            _on_table("fight.do.leave", roster.leave, fighter, icon="back"),
            *self._keeping(fighter),
            *([hide.on(fighter.is_hidden)] if fighter.side == "foe" or fighter.is_hidden else []),
            self._removal(fighter).with_icon("remove"),
        ]

    def _keeping(self, fighter: Fighter) -> list[Action]:
        table, side = self.table, fighter.side
        if not table.game.characters or table.sheet(fighter.character):
            return []
        if side == "foe" and library.source_of(table, fighter.sheet):
            return []
        return [_on_table(f"encounters.do.keep_{side}", roster.keep, fighter, icon="save")]

    def _removal(self, fighter: Fighter) -> Action:
        if self.table.sheet(fighter.character):
            return _on_table("encounters.do.sit_out", roster.remove, fighter)
        return _on_table("fight.do.remove", roster.remove, fighter).destructive()

    def _asking_figures(self, offered: Action, fighter: Fighter, name: str, side: Side) -> Action:
        sheet = replace(fighter.sheet, name=name, side=side)
        values = {**self.table.game.values(sheet, self.table.rules), **counter_values(fighter)}
        return offered.with_icon("edit").asking(SHEET_FORM, values)

    # The encounters, and the drawers.

    def create(self) -> Action:
        """From a form: into the encounter that is open, or else into the fight."""
        blank = self.table.instance(library.default_foe(self.table))
        if self.planner:
            plan = _on_table("encounters.do.new_foe", self.planner.plan_new_foe)
            return self._asking_figures(plan, blank, "", "foe")
        return self._asking_figures(_on_table("fight.do.create", roster.create), blank, "", "party")

    def take(self, source: str, name: str) -> Action:
        """From the library: into the encounter that is open, or else into the fight."""
        event = self.planner.plan_foes if self.planner else roster.add_foes
        return Action(name, event, (source,), takes_table=True)

    def count(self, place: int, more: int) -> Action:
        assert self.planner
        label = "encounters.do.more" if more > 0 else "encounters.do.fewer"
        return _on_table(label, self.planner.count_foes, place, more)

    def joins(self) -> list[Action]:
        """For all the characters who are not in the fight, and then for each."""
        each = [
            Action(name, roster.join_character, (uid,), takes_table=True)
            for uid, name in self._absent.items()
        ]
        return [_JOIN_PARTY.with_icon("party"), *each] if each else []

    def party_tools(self) -> list[Action]:
        party = [each for each in self.fight.everyone if each.side == "party"]
        is_hurt = any(each != each.healed() for each in party)
        return [*(self.joins()[:1] if party else []), *([_REST] if is_hurt else [])]

    def planning_tools(self) -> list[Action]:
        new = _on_table("encounters.do.new_encounter", library.new_encounter, icon="add")
        keep = _on_table("encounters.do.keep_encounter", library.keep_encounter, icon="save")
        return [new, keep] if self.fight.side("foe") else [new]

    @cached_property
    def starts(self) -> dict[str, Action]:
        """What sets up each encounter that has foes, by its uid."""
        ready = (uid for uid, each in self.table.encounters().items() if each.foes)
        return {uid: _on_table("encounters.do.start", roster.start_encounter, uid) for uid in ready}

    @cached_property
    def _absent(self) -> dict[str, str]:
        return roster.absent(self.table, self.fight)

    def _drawer_actions(self) -> Iterator[Action]:
        if self.opened == LIBRARY:
            yield from self.joins()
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
