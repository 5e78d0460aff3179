"""All that can be done on the play page, and the boxes that each action reads."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import starmap
from typing import NamedTuple, Self

from rules.errors import InputError
from rules.fields import Inputs
from rules.game_rules import GameRules
from rules.pictures import Tone
from rules.records.codec import DamagedError, decode, encode, reading_saved_data
from rules.records.copying import replace
from rules.result import Line, Result
from rules.screen.actions import Action, Row
from rules.screen.boxes import Box, Typed
from rules.screen.context import BareContext
from rules.screen.log import Revision, saved_phrase
from rules.screen.reusing import reused
from rules.table import characters, counters
from rules.table.history import saved_lines
from rules.table.person import Counter, Hit
from rules.table.playing import BarePlay, Page, Play, labelled, on_play
from rules.table.stored import key
from rules.table.table import Table
from rules.wording import MINUS, Message, Phrase

KEEP = Action(Message("play.do.keep"), Play.keep)
END_FIGHT = Action(Message("play.do.calm"), Play.end_fight)


class Amount(NamedTuple):
    """A box for a number, and the keys that take it. An empty one stands for `usual`, if any."""

    name: str
    label: Phrase
    keys: Sequence[Action]
    usual: str = ""
    refill: Sequence[Action] = ()


class Offers:
    """A box's key begins with `uid`, so what is typed never passes to another character.

    `edits` are what is typed into the settings, by their names. A bad one raises `InputError`.
    """

    def __init__(self, table: Table, uid: str, typed: Typed, edits: Typed) -> None:
        self.table = table
        self.uid = uid
        self.typed = typed
        self.play = _stored_play(table, uid)
        for name in edits.keys() & self.play.scene.fields:
            self.play = self.play.with_setting(name, edits[name])

    @cached_property
    def page(self) -> Page:
        return self.play.page

    @cached_property
    def row(self) -> Row:
        return self.table.game.row(self.play.fight, self.table.rules, self.play.fighter)

    @cached_property
    def amounts(self) -> list[Amount]:
        """That of the wounds, and then each counter's."""
        wounds = Amount("wounds", Message("play.amount"), self.page.wound_keys)
        return [wounds, *starmap(self._tally, enumerate(self.play.fighter.sheet.counters))]

    @property
    def unfinished(self) -> Typed:
        """The rolls that may wait for another die."""
        return {box: text for box, text in self.typed.items() if "+" in text}

    def table_offers(self) -> list[Action]:
        """While the site's tables give other figures than the sheet has."""
        if not characters.outdated(self.table, self.play.fighter.sheet):
            return []
        return [
            Action(Message(f"play.do.{event.__name__}"), event, (self.uid,), takes_table=True)
            for event in (characters.take_table_figures, characters.keep_own_figures)
        ]

    def key_of(self, amount: Amount) -> str:
        return f"{self.uid}/{amount.name}"

    def actions(self) -> Iterator[Action]:
        page = self.page
        yield from (each.action for each in page.roll_keys)
        for amount in self.amounts:
            yield from (*amount.keys, *amount.refill)
        yield from (KEEP, END_FIGHT, *(arm.wield for arm in page.arms))
        for group in (page.harm, *page.groups):
            yield from (each for control in group.controls for each in control.actions)
        yield from self.table_offers()

    def boxes_for(self, action: Action) -> Sequence[Box]:
        return [Box(each.entry, self.uid) for each in self.page.roll_keys if each.action == action]

    def after(self, action: Action, context: BareContext) -> Self:
        return type(self)(self._do(action, context), self.uid, self.typed, {})

    def lasting(self, action: Action, after: Self) -> set[str]:
        """A box is emptied when its key is tapped, and when it leaves the page."""
        boxes = self._keys_by_box()
        used = {box for box, keys in boxes.items() if action in keys}
        return self.typed.keys() - used - (boxes.keys() - after._keys_by_box())

    def signed(self, revision: Revision, action: Action, after: Self) -> Revision | None:
        """A roll is an answer for the player alone. Counting an arrow keeps the last answer."""
        if not (revision["changes"] or revision["log"]):
            return None
        what, (wounds, *tallies) = action.label, self.amounts
        if self.boxes_for(action):
            revision |= {"answer": revision["log"], "log": []}
        elif action in wounds.keys:
            what = labelled(what, self.typed.get(self.key_of(wounds), "").strip())
            told = _points_lines(self.row, after.row, is_down=after.play.fighter.is_down)
            revision["answer"] = saved_lines(self.table, [Result({}, [each]) for each in told])
        elif revision["log"] and not any(action in (*each.keys, *each.refill) for each in tallies):
            revision["answer"] = []
        label = Message("play.pair", name=self.play.fighter.name, what=what)
        revision |= {"character": self.uid, "label": saved_phrase(label)}
        if self.play.is_in_fight:
            revision["round"] = self.play.fight.round
        if action.takes_table:
            revision["is_edit"] = True
        return revision

    def _tally(self, place: int, counter: Counter) -> Amount:
        spend, gain = on_play(counters.spend), on_play(counters.gain)
        steps = [Action(MINUS, spend, (place,)), Action("+", gain, (place,))]
        label, event = Message("play.do.refill"), on_play(counters.step_counter)
        refills = [] if counter.most is None else [Action(label, event, (place, counter.most))]
        return Amount(f"counter-{place}", counter.name, steps, "1", refills)

    def _do(self, action: Action, context: BareContext) -> Table:
        if action.takes_table:
            return action.after(self.table, context)
        amount = next((each for each in self.amounts if action in each.keys), None)
        if amount:
            context.inputs = {"amount": self.typed.get(self.key_of(amount)) or amount.usual}
        try:
            play = action.after(self.play, context)
        except InputError as error:
            raise InputError(amount.name, error.faults[0].message) if amount else error from None
        if play.hits and play.held != self.play.held:
            context.log(Message("play.rearmed"))
            play = replace(play, hits=())
        values = reused("scene values", (play.scene, play.rules), lambda: play.scene_values)
        scene = {"values": values, "hits": encode(play.hits)} if values or play.hits else None
        table = characters.with_outcome(self.table, self.uid, play.fight, context)
        return table.with_records({key("scene", self.uid): scene})

    def _keys_by_box(self) -> dict[str, Sequence[Action]]:
        rolls = {Box(each.entry, self.uid).key: [each.action] for each in self.page.roll_keys}
        return rolls | {self.key_of(each): each.keys for each in self.amounts}


def _stored_play(table: Table, uid: str) -> BarePlay:
    """A scene is soon set again, so a damaged one counts as empty."""
    values, hits = {}, tuple[Hit, ...]()
    with suppress(DamagedError), reading_saved_data():
        record = table.records[key("scene", uid)]
        values, hits = {**record["values"]}, decode(tuple[Hit, ...], record["hits"])
    fight, fighter = characters.fight_of(table, uid)
    play_type: type[BarePlay] = table.characters.play()
    sources = play_type.scene_type, values, table.rules
    play = play_type(
        rules=table.rules,
        fight=fight,
        fighter_id=fighter.id,
        is_in_fight=fight is table.fight,
        scene=reused("scene", sources, lambda: _read_scene(*sources)),
        hits=hits,
    )
    return play if play.is_in_fight else play.with_scene_plan()


def _read_scene(kind: type[Inputs], values: Mapping[str, object], rules: GameRules) -> Inputs:
    """A value that the site's tables no longer allow gives way to the default."""
    try:
        return kind(values, rules)
    except InputError as error:
        sound = (values.keys() & kind.fields) - {fault.path for fault in error.faults}
        return kind({name: values[name] for name in sound}, rules)


def _points_lines(before: Row, after: Row, *, is_down: bool) -> Iterator[Line]:
    """What a blow or a healing came to, in any game: the change, and how things now stand."""
    pairs = zip(before.gauges, after.gauges, strict=True)
    changes = [(new.label, new.value - old.value) for old, new in pairs if new.value != old.value]
    new_badges = [each for each in after.badges if each not in before.badges]
    if changes:
        tone: Tone = "bad" if any(by < 0 for _, by in changes) else "good"
        moved = [Message("play.points.by", by=by, label=label) for label, by in changes]
        yield Line(Message("play.list", parts=moved), tone=tone)
    elif not new_badges:
        yield Line(Message("play.points.same"))
    # The badges stand right above the answer, so it repeats only what must not be missed.
    if is_down or not changes:
        yield from (Line(badge.text, tone=badge.tone) for badge in new_badges)
    left = [Message("play.points.of", value=each.value, label=each.label) for each in after.gauges]
    yield Line(Message("play.points.left", points=left))
