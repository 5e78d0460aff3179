"""All that can be done on the play page, and the boxes that each action reads."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from random import Random
from typing import NamedTuple, Self

from rules.errors import InputError
from rules.fields.numbers import Ranged
from rules.pictures import Tone
from rules.records.codec import DamagedError, decode, encode, reading_saved_data
from rules.result import Line, Result
from rules.screen.actions import Action, Row
from rules.screen.boxes import Box, Typed
from rules.screen.context import BareContext, Unwatched
from rules.screen.log import Revision, saved_phrase
from rules.screen.play_page import Page, RollKey, Setting
from rules.screen.reusing import reused
from rules.table import characters
from rules.table.history import saved_lines
from rules.table.person import Counter, Hit
from rules.table.play import events
from rules.table.play.state import BarePlay, Play, read_scene, set_values
from rules.table.stored import key
from rules.table.table import Table
from rules.wording import MINUS, Message, Phrase

KEEP = Action(Message("play.do.keep"), events.keep)
END_FIGHT = Action(Message("play.do.calm"), events.end_fight)


class Amount(NamedTuple):
    """A box for a number, and the keys that take it. An empty one stands for `usual`, if any."""

    name: str
    label: Phrase
    keys: Sequence[Action]
    usual: str = ""


class Tally(NamedTuple):
    counter: Counter
    amount: Amount
    refill: Action | None


class Offers:
    """A box's key begins with `uid`, so what is typed never passes to another character."""

    def __init__(self, table: Table, uid: str, typed: Typed, play: BarePlay | None = None) -> None:
        self.table = table
        self.uid = uid
        self.typed = typed
        self.play = play or _stored_play(table, uid)

    @cached_property
    def page(self) -> Page:
        play, rules = self.play, self.table.rules
        sources = rules, play.fight, play.fighter_id, play.is_in_fight, vars(play.scene), play.hits
        return reused("page", sources, lambda: self.table.characters.play().page(play, rules))

    @cached_property
    def wounds(self) -> Amount:
        keys = [each.action for each in self.page.wound_keys]
        return Amount("wounds", Message("play.amount"), keys)

    @cached_property
    def tallies(self) -> list[Tally]:
        return [_tally(*each) for each in enumerate(self.play.fighter.sheet.counters)]

    def with_edits(self, edits: Typed) -> Self:
        """With what is typed into the boxes of settings, by their names. Raises `InputError`."""
        play, context = self.play, Unwatched(self.table.rules, self.table.wording, Random())
        for name in edits.keys() & play.scene.fields:
            play = self._with_setting(play, context, name, edits[name])
        return type(self)(self.table, self.uid, self.typed, play) if edits else self

    def value_of(self, setting: Setting) -> float | None:
        value: float | None = getattr(self.play.scene, setting.name)
        return setting.value if setting.event else value

    def steppers(self, setting: Setting) -> tuple[Action, ...]:
        name = setting.name
        if not isinstance(self.play.scene.fields[name], Ranged):
            return ()
        return Action(MINUS, self.nudge, (name, -1)), Action("+", self.nudge, (name, 1))

    def nudge(self, play: BarePlay, context: BareContext, name: str, way: int) -> BarePlay:
        """An empty box begins at its field's `start`."""
        field, value = play.scene.fields[name], self.value_of(self._settings[name])
        assert isinstance(field, Ranged)
        if value is None:
            return self._with_setting(play, context, name, field.start)
        moved = min(max(value + way * field.step, field.lowest), field.highest)
        return self._with_setting(play, context, name, moved)

    def table_offers(self) -> list[Action]:
        """While the site's tables give other figures than the sheet has."""
        if not characters.outdated(self.table, self.play.fighter.sheet):
            return []
        return [
            Action(Message(f"play.do.{event.__name__}"), event, (self.uid,), takes_table=True)
            for event in (characters.take_table_figures, characters.keep_own_figures)
        ]

    def box(self, roll_key: RollKey) -> Box:
        return Box(roll_key.entry, self.uid)

    def key_of(self, amount: Amount) -> str:
        return f"{self.uid}/{amount.name}"

    def actions(self) -> Iterator[Action]:
        page = self.page
        yield from (each.action for each in page.roll_keys)
        yield from (each for amount in self._amounts for each in amount.keys)
        yield from filter(None, (each.refill for each in self.tallies))
        yield from (KEEP, END_FIGHT, *(arm.wield for arm in page.arms))
        for control in (each for group in (page.harm, *page.groups) for each in group.controls):
            yield from self.steppers(control) if isinstance(control, Setting) else control.actions
        yield from self.table_offers()

    def boxes_for(self, action: Action) -> Sequence[Box]:
        return [self.box(each) for each in self.page.roll_keys if each.action == action]

    def after(self, action: Action, context: BareContext) -> Self:
        if action.takes_table:
            return type(self)(action.after(self.table, context), self.uid, self.typed)
        amount = self._amount_for(action)
        if amount:
            context.inputs = {"amount": self.typed.get(self.key_of(amount)) or amount.usual}
        try:
            play = action.after(self.play, context)
        except InputError as error:
            raise InputError(amount.name, error.faults[0].message) if amount else error from None
        return type(self)(_with_play(self.table, self.uid, play, context), self.uid, self.typed)

    def lasting(self, action: Action, after: Self) -> set[str]:
        used = {box.key for box in self.boxes_for(action)}
        if amount := self._amount_for(action):
            used.add(self.key_of(amount))
        return self.typed.keys() - used - (self._box_keys() - after._box_keys())

    def signed(self, revision: Revision, action: Action, after: Self) -> Revision | None:
        """A roll is an answer for the player alone. Counting an arrow keeps the last answer."""
        if not (revision["changes"] or revision["log"]):
            return None
        revision["character"] = self.uid
        revision["label"] = saved_phrase(self._label(action))
        if self.play.is_in_fight:
            revision["round"] = self.play.fight.round
        if action.takes_table:
            revision["is_edit"] = True
        if self.boxes_for(action):
            return revision | {"answer": revision["log"], "log": []}
        if self._amount_for(action) is self.wounds:
            told = _points_lines(self.page.row, after.page.row, is_down=after.play.fighter.is_down)
            lines = [Result({}, [each]) for each in told]
            return revision | {"answer": saved_lines(self.table, lines)}
        is_tally = self._amount_for(action) or action.event is events.refill
        return revision | {"answer": []} if revision["log"] and not is_tally else revision

    @cached_property
    def _settings(self) -> dict[str, Setting]:
        controls = (
            each for group in (self.page.harm, *self.page.groups) for each in group.controls
        )
        return {each.name: each for each in controls if isinstance(each, Setting)}

    @cached_property
    def _amounts(self) -> list[Amount]:
        return [self.wounds, *(each.amount for each in self.tallies)]

    def _amount_for(self, action: Action) -> Amount | None:
        return next((each for each in self._amounts if action in each.keys), None)

    def _box_keys(self) -> set[str]:
        rolls = {self.box(each).key for each in self.page.roll_keys}
        return rolls | {*map(self.key_of, self._amounts)}

    def _with_setting(
        self, play: BarePlay, context: BareContext, name: str, typed: object
    ) -> BarePlay:
        checked = play.with_scene(context.rules, **{name: typed})
        event = self._settings.get(name, Setting(name)).event
        return play.after(event, context, name, getattr(checked.scene, name)) if event else checked

    def _label(self, action: Action) -> Message:
        what = action.label
        if action.event == self.nudge:
            about = self.play.scene.fields[str(action.arguments[0])].label or ""
            what = Message("play.setting", label=about, value=action.label)
        elif self._amount_for(action) is self.wounds:
            amount = self.typed.get(self.key_of(self.wounds), "").strip()
            what = Message("play.setting", label=what, value=amount)
        return Message("play.pair", name=self.play.fighter.name, what=what)


def _stored_play(table: Table, uid: str) -> BarePlay:
    """A scene is soon set again, so a damaged one counts as empty."""
    values, hits = {}, tuple[Hit, ...]()
    with suppress(DamagedError), reading_saved_data():
        record = table.records[key("scene", uid)]
        values, hits = {**record["values"]}, decode(tuple[Hit, ...], record["hits"])
    fight, fighter = characters.fight_of(table, uid)
    kind, rules = table.characters.play().scene_type, table.rules
    return Play(
        fight=fight,
        fighter_id=fighter.id,
        is_in_fight=fight is table.fight,
        scene=reused("scene", (kind, values, rules), lambda: read_scene(kind, values, rules)),
        hits=hits,
    )


def _with_play(table: Table, uid: str, play: BarePlay, context: BareContext) -> Table:
    values = set_values(play.scene, table.rules)
    scene = {"values": values, "hits": encode(play.hits)} if values or play.hits else None
    return characters.with_outcome(table, uid, play.fight, context).with_records(
        {key("scene", uid): scene}
    )


def _tally(place: int, counter: Counter) -> Tally:
    keys = [Action(MINUS, events.spend, (place,)), Action("+", events.gain, (place,))]
    refill = Action(Message("play.do.refill"), events.refill, (place,))
    amount = Amount(f"counter-{place}", counter.name, keys, usual="1")
    return Tally(counter, amount, None if counter.most is None else refill)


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
