"""The table's one history. A revision holds changes, so a corrected rule cannot alter the past."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from rules.errors import InputError
from rules.records.codec import DamagedError, Record, reading_saved_data
from rules.records.patches import Change, changes_between, patched
from rules.result import Result
from rules.screen.log import LogLine, Revision, name_of, saved_line, saved_phrase
from rules.table.stored import Records, written_over
from rules.table.table import Table
from rules.wording import Message, Phrase

MOST_REVISIONS = 5000


class Saved(NamedTuple):
    """Records, with revisions that led to them. The last of `undone` is redone first."""

    records: Records
    done: Sequence[Revision] = ()
    undone: Sequence[Revision] = ()

    def then(self, later: "Saved") -> "Saved":
        return later._replace(done=[*self.done, *later.done])


def writes_between(before: Records, after: Records) -> Record:
    # Of hundreds of records, nearly all are the very same object.
    others = [key for key, record in after.items() if before.get(key) is not record]
    keys = sorted([*others, *(before.keys() - after.keys())])
    return {key: after.get(key) for key in keys if before.get(key) != after.get(key)}


def record_changes(before: Records, after: Records) -> list[Change]:
    return [
        change
        for key, record in writes_between(before, after).items()
        for change in changes_between(before.get(key), record, (key,))
    ]


def saved_lines(table: Table, lines: Iterable[Result]) -> list[LogLine]:
    switches = table.rules.rulings._asdict()
    positions = {f"{table.name}.{name}": at for name, at in switches.items()}
    return [saved_line(line, positions) for line in lines]


def announced(before: Records, after: Records, label: Phrase, *remarks: Phrase) -> Revision:
    """A revision whose label is also its first line in the log."""
    return {
        "label": saved_phrase(label),
        "changes": record_changes(before, after),
        "log": [{"text": saved_phrase(each)} for each in (label, *remarks)],
    }


def edit(before: Table, after: Table, label: Phrase, *remarks: Phrase) -> Saved:
    """Of sheets or encounters, away from the fight's screen."""
    revision = announced(before.records, after.records, label, *remarks) | {"is_edit": True}
    return Saved(after.records, [revision] if revision["changes"] else [])


def with_changes(records: Records, changes: Sequence[Change], backwards: bool = False) -> Record:
    """Raises `DamagedError` if the records are not as the changes found or left them."""
    with reading_saved_data():
        touched = {path[0]: records.get(path[0]) for path, *_ in changes}
        return written_over(records, patched(touched, changes, backwards=backwards))


def moved(records: Records, revision: Revision, *, backwards: bool) -> Records:
    with reading_saved_data():
        return with_changes(records, revision["changes"], backwards)


def travelled(table: Table, revisions: Sequence[Revision], *, backwards: bool) -> Records:
    """Undoes or redoes. What has been changed since is never written over."""
    records = table.records
    for revision in revisions:
        refusal = Message("fight.error.changed_since", what=name_of(revision, table.wording))
        with reading_saved_data(InputError("history", refusal)):
            records = moved(records, revision, backwards=backwards)
    if table.holding(records).is_fight_damaged and not table.is_fight_damaged:
        raise InputError("history", Message("fight.error.damaged_history"))
    return records


def states(
    records: Records, revisions: Sequence[Revision], *, backwards: bool
) -> Iterator[tuple[Revision, Records]]:
    """Each revision from the last, with the records that it leads to. Raises `DamagedError`."""
    for revision in reversed(revisions):
        records = moved(records, revision, backwards=backwards)
        yield revision, records


def applicable(saved: Saved) -> Saved:
    """Without the revisions beyond one that no longer applies."""

    def reachable(revisions: Sequence[Revision], backwards: bool) -> list[Revision]:
        found: list[Revision] = []
        with suppress(DamagedError):
            for revision, _ in states(saved.records, revisions, backwards=backwards):
                found.append(revision)
        return found[::-1]

    return Saved(saved.records, reachable(saved.done, True), reachable(saved.undone, False))


def converted(
    saved: Saved, convert: Callable[[Records, Collection[str]], Records], base: Records
) -> tuple[Records, Saved]:
    """The same history told in other records, and the oldest state of those.

    `convert` takes a state and the keys that have just changed in it, and gives what to write:
    first over `base`, then step by step. A step that then changes nothing is left out.
    Raises `DamagedError`.
    """
    with reading_saved_data():
        present = written_over(base, convert(saved.records, saved.records))

        def retold(
            revisions: Sequence[Revision], backwards: bool
        ) -> tuple[Records, list[Revision]]:
            last, found = present, list[Revision]()
            for revision, records in states(saved.records, revisions, backwards=backwards):
                writes = convert(records, {path[0] for path, *_ in revision["changes"]})
                old = {key: last.get(key) for key in writes}
                changes = record_changes(writes, old) if backwards else record_changes(old, writes)
                if changes:
                    found.append(revision | {"changes": changes})
                last = written_over(last, writes)
            return last, found[::-1]

        first, done = retold(saved.done, True)
        return first, Saved(present, done, retold(saved.undone, False)[1])
