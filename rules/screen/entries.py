"""The log's lines, gathered into entries: a hit stands with its damage."""

import json
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.pictures import Tone
from rules.records.codec import DamagedError, reading_saved_data
from rules.screen.log import Revision, Topic, worded
from rules.view.answer import AnswerView
from rules.view.html import Html, fragment
from rules.view.links import Links
from rules.wording import Catalogue


class ShownLine(NamedTuple):
    """A line that was logged with no tone, such as a miss, has no effect to be followed up."""

    text: str
    tone: Tone = "neutral"
    explanation: Html = Html()
    topic: Topic = Topic()
    by_phone: str = ""
    has_effect: bool = False


class ShownRevision(NamedTuple):
    label: str
    lines: Sequence[ShownLine]
    round: int | None = None


class LogEntry(NamedTuple):
    """`place` is that of its first line: the revision, and the line in it.

    `last` is the revision of its last line. The round is None where the log does not tell it.
    """

    place: tuple[int, int]
    last: int
    round: int | None
    lines: list[ShownLine]


def shown(revision: Revision, wording: Catalogue, links: Links) -> ShownRevision:
    try:
        with reading_saved_data():
            told = json.dumps({**revision, "changes": []})
        return _shown(told, wording, links)
    except DamagedError:
        unknown = wording.say("fight.log.unknown")
        return ShownRevision(unknown, [ShownLine(unknown)])


def entries(revisions: Sequence[ShownRevision], sequels: Collection[str]) -> list[LogEntry]:
    """The oldest first."""
    found: list[LogEntry] = []
    present = None
    for at, revision in enumerate(revisions):
        for nth, line in enumerate(revision.lines):
            present = line.topic.round or (present if revision.round is None else revision.round)
            if found and line.topic.key in sequels and _goes_on(found[-1], line, at):
                found[-1] = found[-1]._replace(last=at, lines=[*found[-1].lines, line])
            else:
                found.append(LogEntry((at, nth), at, present, [line]))
    return found


def _goes_on(entry: LogEntry, line: ShownLine, revision: int) -> bool:
    if entry.last == revision:
        return not entry.lines[0].topic.round
    blow = entry.lines[0]
    target = blow.topic.target
    is_at_them = bool(target) and target == (line.topic.target or line.topic.name)
    is_told = any(each.topic.key == line.topic.key for each in entry.lines)
    return is_at_them and blow.has_effect and not is_told


# A wide screen draws the log after every tap, and only one revision in it is new.
@lru_cache(maxsize=256)
def _shown(saved: str, wording: Catalogue, links: Links) -> ShownRevision:
    revision = worded(json.loads(saved), wording)
    answers, lines = AnswerView(wording, links), []
    for each in revision.lines:
        parts = answers.parts(each.result, each.positions)
        explanation = fragment(parts["sums"], parts["notes"])
        # The first release, which saved no round, coloured a line without regard to sides.
        tone = "neutral" if revision.round is None else each.line.tone
        text, has_effect = wording.text(each.line.text), each.line.tone != "neutral"
        lines.append(ShownLine(text, tone, explanation, each.topic, revision.by_phone, has_effect))
    return ShownRevision(revision.label, lines, revision.round)
