"""Reads what releases 0.1.0 and 0.2.0 stored, with its history. docs/formats.md has both formats.

There a fighter was one flat record, and a character in a fight had a second copy in it. The old
items are gathered into one set of records, and each state of their history is converted.
Where the two copies differ, the character's own wounds count.
"""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import zip_longest

from rules.records.codec import DamagedError, Json, Record, decode, encode, reading_saved_data
from rules.records.copying import replace
from rules.records.patches import Change
from rules.screen.log import Revision, saved_phrase, worded
from rules.table import stored
from rules.table.history import Saved, applicable, converted
from rules.table.person import Counter, Effect, Fighter, Hit, Side, with_ids
from rules.table.stored import FIGHT, GROUPS, UID, UNREADABLE, Records, checksum, fight_records, key
from rules.table.table import Table
from rules.wording import Message

_NO_HISTORY: Record = {"done": [], "undone": []}
_NUMBERED = re.compile(r"(.+) ([2-9]|[1-9][0-9]{1,3})", re.DOTALL)


def upgraded_character(record: Record, table: Table, scene: Record | None = None) -> Fighter:
    """Raises `DamagedError`."""
    with reading_saved_data():
        _check_heading(record, table)
        values = (scene or {}).get("values", {})
        fighter = _fighter(record["fighter"], table, record.get("parts"), values)
        sheet = table.codec.sheet(encode(replace(fighter.sheet, notes=record.get("notes", ""))))
    return replace(fighter, sheet=sheet, character=record["uid"])


def upgraded_fight(document: Record, table: Table) -> Saved:
    """An exported fight, whose characters stay inside it. Raises `DamagedError`."""
    done, undone = ([*_revisions(document[way])] for way in ("done", "undone"))
    return _upgraded(Saved({FIGHT: document["state"]}, done, undone), {}, table)


def upgraded_game(data: Record, table: Table) -> Saved:
    """A game of a backup. Raises `DamagedError`."""
    return _upgraded(_gathered(data), data.get("roster") or {}, table)


def upgraded_items(items: Mapping[str, str], table: Table) -> Saved:
    """From the browser's storage. What cannot be read is set aside, so that the rest opens."""
    unreadable: list[str] = []

    def texts(kind: str) -> dict[str, str]:
        """By what follows the kind and the game in their names."""
        start = f"{kind}:{table.name}:"
        return {name[len(start) :]: items[name] for name in items if f"{name}:".startswith(start)}

    def upgraded(data: Record, history: Record) -> Saved:
        with reading_saved_data():
            old = _gathered(data)
            old = applicable(old._replace(done=[*old.done, *_play_steps(data, history)]))
            return _upgraded(old, data.get("roster") or {}, table)

    def readable(kind: str, found: Iterable[str]) -> Iterator[Record]:
        for text in found:
            record = _parsed(text)
            try:
                upgraded({kind: record | _NO_HISTORY if kind == FIGHT else [record]}, {})
                yield record
            except DamagedError:
                unreadable.append(text)

    scenes, bundles = texts("character-scene"), texts(FIGHT)
    data: Record = {
        "characters": [*readable("characters", texts("character").values())],
        "encounters": [*readable("encounters", texts("encounter").values())],
        "scenes": {uid: _parsed(text) for uid, text in scenes.items()},
        "roster": _parsed(texts("roster-adopted").get("")).get("uids"),
    }
    fight_texts = [*filter(None, (bundles.pop("", None), *bundles.values()))]
    if fight := next(readable(FIGHT, fight_texts[:1]), None):
        data[FIGHT] = _unbundled(fight, bundles)
        if fight["state"] and data["roster"] is None and table.game.characters:
            _adopt_roster(data, table)
    else:
        unreadable += fight_texts
    try:
        saved = upgraded(data, _parsed(texts("character-history").get("")))
    except DamagedError:
        unreadable += [*fight_texts, *scenes.values()]
        bare = {"scenes": {}, "roster": None, FIGHT: fight and fight | _NO_HISTORY}
        saved = upgraded(data | bare, {})
    aside = {f"{UNREADABLE}:{checksum(text)}": text for text in unreadable}
    return Saved({**saved.records, **aside}, [*_answers(data, table), *saved.done], saved.undone)


def _check_heading(record: Record, table: Table) -> None:
    if (record["version"], record["game"]) != (1, table.name) or not UID.fullmatch(record["uid"]):
        raise DamagedError


def _parsed(text: str | None) -> Record:
    with suppress(ValueError):
        if isinstance(record := json.loads(text or ""), dict) and record.get("version") == 1:
            return record
    return {}


def _unbundled(fight: Record, bundles: Mapping[str, str]) -> Record:
    """Older revisions were stored apart. Those beyond a missing bundle cannot be reached."""
    done = fight.get("done")
    with suppress(DamagedError), reading_saved_data():
        for bundle in reversed(fight.get("bundles", [])):
            done = [*json.loads(bundles[bundle]), *done]  # type: ignore[misc]
    return fight | {"done": done}


def _adopt_roster(data: Record, table: Table) -> None:
    """Release 0.1.0 had no characters, and kept the party and the foes in its fight."""
    data["roster"], state = {}, data[FIGHT]["state"]
    for flat in (each for group in GROUPS for each in state[group] if "character" not in each):
        uid = checksum(flat) + checksum(state)
        data["characters"].append({"version": 1, "game": table.name, "uid": uid, "fighter": flat})
        data["roster"][f"{flat['id']}:{flat['name']}"] = uid


def _gathered(data: Record) -> Saved:
    """A game's old items as one set of records, with the fight's history."""
    fight = data.get(FIGHT) or {"state": None, **_NO_HISTORY}
    encounters = {key("encounter", each["uid"]): each for each in data.get("encounters", ())}
    records = {
        FIGHT: fight["state"],
        **{f"character:{each['uid']}": each for each in data.get("characters", ())},
        **{key("scene", uid): scene for uid, scene in data.get("scenes", {}).items()},
        **encounters,
    }
    done = _revisions(fight["done"], _swaps(fight["done"], encounters, backwards=True))
    undone = _revisions(fight["undone"], _swaps(fight["undone"], encounters, backwards=False))
    return Saved(records, [*done], [*undone])


def _swaps(old: Sequence[Record], encounters: Records, *, backwards: bool) -> list[list[Change]]:
    """Each revision's changes to encounters, but for those of a loaded file that do not apply."""
    held, swaps = {**encounters}, list[list[Change]]()
    for revision in reversed(old):
        swaps.append([])
        for kind, uid, before, after in revision.get("stored", ()):
            start, end = (after, before) if backwards else (before, after)
            if kind == "encounter" and held.get(name := key(kind, uid)) == start:
                held[name] = end
                swaps[-1].append([[name], before, after])
    return swaps[::-1]


def _revisions(old: Sequence[Record], swaps: Sequence[list[Change]] = ()) -> Iterator[Revision]:
    """With paths from the records. What a step only caught up with becomes a step of its own."""
    for each, swapped in zip_longest(old, swaps):
        changes = [[[FIGHT, *path], *rest] for path, *rest in each["changes"]]
        caught_up = each.get("caught_up", 0)
        revision: Json = {k: v for k, v in each.items() if k not in ("caught_up", "stored")}
        if 0 < caught_up < len(changes):
            label = saved_phrase(Message("encounters.do.catch_up"))
            yield {"label": label, "changes": changes[:caught_up], "log": []}
            changes = changes[caught_up:]
        yield revision | {"changes": [*changes, *(swapped or ())]}


def _upgraded(old: Saved, roster: Mapping[str, str], table: Table) -> Saved:
    return converted(old, _Upgrade(table, old.records, roster).writes, {})[1]


def _play_steps(data: Record, history: Record) -> list[Revision]:
    """This tab's steps on the characters' page, back to one that the fight has built on."""
    state = (data.get(FIGHT) or {}).get("state") or dict.fromkeys(GROUPS, ())
    fighting = {each.get("character") for group in GROUPS for each in state[group]}
    now = {each["uid"]: each for each in data.get("characters", ())}
    steps: list[Revision] = []
    for step in reversed(history.get("done", ())):
        before, after = step["before"]["characters"], step["after"]["characters"]
        if any(uid in fighting or now.get(uid) != after[uid] for uid in after):
            break
        now |= before
        changes = [[[f"character:{uid}"], before[uid], after[uid]] for uid in after]
        steps.append({"label": step["label"], "changes": changes, "log": [], "is_edit": True})
    return steps[::-1]


def _answers(data: Record, table: Table) -> Iterator[Revision]:
    """Each play page's last answer. Undoing one changes nothing, so they are the oldest steps."""
    for uid, scene in data["scenes"].items():
        with suppress(DamagedError), reading_saved_data():
            worded(answer := scene["answer"], table.wording)
            told = {"changes": [], "log": [], "answer": answer["log"], "is_edit": True}
            yield answer | told | {"character": uid}


def _fighter(flat: Record, table: Table, parts: Record | None, scene: Record) -> Fighter:
    fighter = table.game.upgraded(flat, parts, scene, table.rules)
    old_counters = flat.get("counters", [])
    typed = (Counter(name=each.get("name", ""), most=each.get("most")) for each in old_counters)
    side: Side = flat.get("side", "foe")
    sheet = replace(
        fighter.sheet, name=flat.get("name", ""), side=side, counters=with_ids([*typed])
    )
    fighter = replace(fighter, id=flat.get("id", 0), side=side, sheet=sheet)
    for counter, old in zip(sheet.counters, old_counters, strict=True):
        fighter = fighter.with_left(counter, old.get("value", 0))
    return fighter.with_condition(effects=decode(tuple[Effect, ...], flat.get("effects", [])))


class _Upgrade:
    """Converts any state of the old records. `roster` is the characters' uids by `id:name`."""

    def __init__(self, table: Table, present: Records, roster: Mapping[str, str]) -> None:
        self._table = table
        self._roster = roster
        # A state shares most of its fighters with the next, so each is converted once.
        self._made: dict[int, tuple[Json, Record]] = {}
        state = present.get(FIGHT) or dict.fromkeys(GROUPS, ())
        everyone = [each for group in GROUPS for each in state[group]]
        self._names = {each["name"] for each in everyone}
        # By uid: the condition of a character's copy in the fight, and their true condition.
        self._corrections: dict[str, tuple[Record, Record]] = {}
        for flat in everyone:
            uid = self._uid(flat)
            if record := present.get(f"character:{uid}"):
                own = upgraded_character(record, table, present.get(key("scene", uid)))
                copy = _fighter(flat, table, None, {})
                self._corrections[uid] = encode(copy.condition), _reconciled(copy, own)

    def writes(self, old: Records, changed: Collection[str]) -> Records:
        """So a character who is out of the fight at some step stays as they last were in it."""
        new: Record = {}
        for name in changed:
            kind, _, uid = name.partition(":")
            if kind == "character":
                new |= self._character(uid, old.get(name), old.get(key("scene", uid)))
            elif kind == "encounter":
                new[name] = old.get(name) and self._encounter(old[name])
        if FIGHT in changed and (state := old.get(FIGHT)):
            whole: Record = stored.with_each(state, self._in_fight) | {"sitting_out": []}
            uids = (each.character for each in self._table.codec.fight(whole).everyone)
            new |= fight_records(whole, {key("sheet", u) for u in uids if f"character:{u}" in old})
        return new

    def _uid(self, flat: Record) -> str:
        adopted = self._roster.get(f"{flat['id']}:{flat['name']}", "")
        return str(flat.get("character", adopted if flat["side"] == "party" else ""))

    def _character(self, uid: str, record: Record | None, scene: Record | None) -> Record:
        if record is None:
            return dict.fromkeys((key("sheet", uid), key("condition", uid), key("scene", uid)))
        fighter = upgraded_character(record, self._table, scene)
        if fighter.side == "foe" and uid in self._roster.values():
            fighter = fighter.healed()
        values = (scene or {}).get("values") or {}
        hits = [*map(encode, self._hits(fighter, values))]
        return {
            key("sheet", uid): encode(fighter.sheet),
            key("condition", uid): encode(fighter.condition),
            key("scene", uid): {"values": values, "hits": hits} if values else None,
        }

    def _hits(self, fighter: Fighter, values: Record) -> Iterator[Hit]:
        """The scene's values held the last attack's hit, and the one before it under `other_`."""
        upgraded_hit, hand = self._table.characters.upgraded_hit, int(values.get("hand") == 1)
        other = {k.removeprefix("other_"): values[k] for k in values if k.startswith("other_")}
        for place, old in ((1 - hand, other), (hand, values)):
            if upgraded_hit and old.get("may_have_hit") and values.get("may_have_hit"):
                yield upgraded_hit(fighter, place, old, self._table.rules)

    def _encounter(self, record: Record) -> Record:
        table, uid = self._table, record["uid"]
        _check_heading(record, table)
        foes = [
            {
                "source": band["source"],
                "sheet": encode(_fighter(band["fighter"], table, None, {}).sheet),
                "number": band["number"],
            }
            for band in record["foes"]
        ]
        new = {"name": record["name"], "foes": foes}
        if table.holding({key("encounter", uid): new}).encounter(uid) is None:
            raise DamagedError
        return new

    def _in_fight(self, flat: Record) -> Record:
        if id(flat) not in self._made:
            fighter = replace(_fighter(flat, self._table, None, {}), character=self._uid(flat))
            record = encode(fighter if fighter.character else self._numbered(fighter))
            if correction := self._corrections.get(fighter.character):
                record["condition"] = _corrected(record["condition"], *correction)
            self._made[id(flat)] = flat, record
        return self._made[id(flat)][1]

    def _numbered(self, fighter: Fighter) -> Fighter:
        """Beside an Orc, "Orc 2" is the second of that sheet."""
        found = _NUMBERED.fullmatch(fighter.name)
        if not (found and found[1] in self._names) or found[1][-1].isdigit():
            return fighter
        return replace(fighter, sheet=replace(fighter.sheet, name=found[1]), number=int(found[2]))


def _reconciled(copy: Fighter, own: Fighter) -> Record:
    """Wounds and counters were true on the character. The rest is the fight's, if that set it."""
    fought, true, fresh = (
        encode(c) for c in (copy.condition, own.condition, type(own.condition)())
    )
    wounds = {"spent"}
    for lasting in (copy.condition.after_fight(), own.condition.after_fight()):
        hurt, healed = encode(lasting), encode(lasting.healed())
        wounds |= {name for name in hurt if hurt[name] != healed[name]} - {"effects"}
    return {
        name: true[name] if name in wounds or value == fresh[name] else value
        for name, value in fought.items()
    }


def _corrected(earlier: Record, last: Record, true: Record) -> Record:
    """What was entered outside the fight holds in its earlier states too, so undo keeps it."""

    def corrected(name: str) -> Json:
        if earlier[name] == last[name]:
            return true[name]
        if type(earlier[name]) is type(last[name]) is type(true[name]) is int:
            shift = true[name] - last[name]
            return max(earlier[name] + shift, 0) if shift else earlier[name]
        return earlier[name]

    return {name: corrected(name) for name in earlier}
