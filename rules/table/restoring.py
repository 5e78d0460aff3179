"""What restoring a backup would do to a table, and the plan that the reader agrees to."""

from collections.abc import Iterator, Mapping, Sequence

from rules.fields import Text
from rules.records.codec import Json, Record
from rules.table.facts import Facts, facts_table
from rules.table.files import BACKUP, fight_alone, loading
from rules.table.history import Saved, announced, edit, moved, writes_between
from rules.table.stored import FIGHT, Kind, checksum, key, uids
from rules.table.table import MOST_CHARACTERS, MOST_ENCOUNTERS, Table
from rules.view.html import Child, Html, fragment, tag
from rules.wording import Argument, Catalogue, Message, Phrase

_MOST_NAMED = 12
_VERSIONS = ("mine", "saved", "both")
_RESTORED = Message("passing.did.restored")


class Plan:
    """`choices` is what the reader has picked in it, by the keys of its inputs."""

    def __init__(self, wording: Catalogue, choices: Mapping[str, str]) -> None:
        # Whether it neither adds anything nor offers a choice.
        self.is_empty = True
        self._wording = wording
        self._choices = choices
        self._sections: list[tuple[Phrase, list[Html]]] = [("", [])]

    def begin(self, title: Phrase) -> None:
        self._sections.append((title, []))

    def lists(self, topic: str, names: Sequence[Phrase]) -> None:
        if names:
            shown = [*names[:_MOST_NAMED], "…"] if len(names) > _MOST_NAMED else names
            label = tag("b", self._say(topic, count=len(names)))
            self._add(topic, label, " ", self._wording.text(shown))

    def says(self, topic: str) -> None:
        self._add(topic, self._say(topic))

    def version(self, choice: str, name: str, differences: Child) -> str:
        """Which to keep of two versions: the device's, unless the reader says otherwise."""
        chosen = self._choices.get(choice, self._choices.get("", "mine"))
        chips = (self._chip("radio", choice, v, f"version.{v}", v == chosen) for v in _VERSIONS)
        legend = tag("legend", self._say("version.differs", name=name))
        fieldset = tag("fieldset", legend, differences, tag("div", chips, class_="chips"))
        self._add("version", fieldset)
        return chosen

    def takes_fight(self, choice: str) -> bool:
        """A fight that is on the device gives way only if the reader says so."""
        chip = self._chip("checkbox", choice, "saved", "fight.replace", choice in self._choices)
        self._add("fight.taken", self._say("fight.taken"), chip)
        return choice in self._choices

    def html(self) -> Html:
        sections = (
            (tag("h3", self._wording.text(title)), tag("ul", lines))
            for title, lines in self._sections
            if lines
        )
        return fragment(tag("p", self._say("nothing" if self.is_empty else "adds")), sections)

    def _chip(self, kind: str, choice: str, value: str, label: str, is_on: bool) -> Html:
        self.is_empty = False
        box = tag("input", type=kind, name=choice, data_choice=choice, value=value, checked=is_on)
        return tag("label", box, tag("span", self._say(label)), class_="chip")

    def _add(self, topic: str, *content: Child) -> None:
        self.is_empty &= not topic.endswith(".new")
        self._sections[-1][1].append(tag("li", content, data_plan=topic))

    def _say(self, key: str, **arguments: Argument) -> str:
        return self._wording.say(f"passing.plan.{key}", **arguments)


def restoring(table: Table, saved: Saved, plan: Plan) -> Saved:
    """Adds to the plan what it does. Raises `InputError` past the limits."""
    backup, restored = table.holding(saved.records), table
    for kind in ("sheet", "encounter"):
        restored = _with_records(restored, backup, kind, plan)
    counts = len(uids(restored.records, "sheet")), len(uids(restored.records, "encounter"))
    if counts[0] > MOST_CHARACTERS or counts[1] > MOST_ENCOUNTERS:
        raise BACKUP.refusal("too_many", characters=MOST_CHARACTERS, encounters=MOST_ENCOUNTERS)
    is_fight_taken = _is_fight_taken(table, backup, plan)

    if not table.records:
        first = saved.records
        for revision in reversed(saved.done):
            first = moved(first, revision, backwards=True)
        link = announced({}, first, _RESTORED) | {"is_edit": True}
        return Saved(first, [link]).then(saved)
    added = edit(table, restored, _RESTORED, *_replaced(table, restored))
    if not is_fight_taken:
        return added
    own = {u for u in uids(table.records, "sheet") if restored.character(u) != backup.character(u)}
    return added.then(loading(restored, fight_alone(saved), Message("fight.log.imported"), own))


def _with_records(table: Table, backup: Table, kind: Kind, plan: Plan) -> Table:
    """With the backup's characters, or its encounters."""
    read = Table.character if kind == "sheet" else Table.encounter
    parts: tuple[Kind, ...] = ("sheet", "condition", "scene") if kind == "sheet" else (kind,)
    names: dict[str, list[str]] = {"new": [], "present": []}
    written: Record = {}
    for uid in uids(backup.records, kind):
        records: dict[Kind, Json] = {part: backup.records.get(key(part, uid)) for part in parts}
        name, held = records[kind].get("name", ""), read(table, uid)
        # A copy's uid follows from its content, so that restoring twice adds nothing.
        copy_uid = uid[:12] + checksum(records)
        if held == read(backup, uid) or key(kind, copy_uid) in table.records:
            names["present"].append(name)
            continue
        if held is None:
            names["new"].append(name)
        else:
            differences = _differences(table, backup, uid) if kind == "sheet" else None
            version = plan.version(f"{table.name}:{key(kind, uid)}", name, differences)
            if version == "mine":
                continue
            if version == "both":
                copy_name = table.wording.say("passing.copy_name", name=name)[-Text.longest :]
                uid, records[kind] = copy_uid, records[kind] | {"name": copy_name}
        written |= {key(part, uid): record for part, record in records.items()}
    topic = "characters" if kind == "sheet" else "encounters"
    for fate, listed in names.items():
        plan.lists(f"{topic}.{fate}", sorted(listed))
    return table.with_records(written)


def _replaced(table: Table, restored: Table) -> Iterator[Message]:
    """Names each character who gives way to the backup's version."""
    written = writes_between(table.records, restored.records)
    for uid in sorted({name.partition(":")[2] for name in written}):
        if sheet := table.sheet(uid):
            yield Message("passing.did.updated", name=sheet.name)


def _differences(table: Table, backup: Table, uid: str) -> Child:
    say = table.wording.say
    rows = Facts(table).differences(table.known_character(uid), backup.known_character(uid))
    return rows and facts_table(["", say("passing.here"), say("passing.saved")], rows)


def _is_fight_taken(table: Table, backup: Table, plan: Plan) -> bool:
    if not backup.fight.everyone:
        return False
    if table.records.get(FIGHT) == backup.records[FIGHT]:
        plan.says("fight.present")
        return False
    if table.fight.everyone:
        return plan.takes_fight(f"{table.name}:fight")
    plan.says("fight.new")
    return True
