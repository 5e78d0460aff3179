"""What has happened: the latest result, and the log. A hit stands in one entry with its damage."""

import json
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby

from rules.records.codec import DamagedError
from rules.result import Line, Result
from rules.screen.log import Revision, Topic, WordedLine, worded
from rules.view.answer import AnswerView
from rules.view.html import Child, Html, fragment, tag
from rules.view.links import Links
from rules.wording import Catalogue, sentences

_MOST_LATEST = 5


@dataclass
class _Line:
    """With its revision's mark of the phone's rolls, and the round that this left the fight in."""

    text: str
    worded: WordedLine
    answers: AnswerView
    by_phone: str = ""
    round: int | None = None

    @cached_property
    def explanation(self) -> Html:
        parts = self.answers.parts(self.worded.result, self.worded.positions)
        return fragment(parts["sums"], parts["notes"])


@dataclass
class _Entry:
    """`first` is the place of its first line: the revision, and the line in it."""

    first: tuple[int, int]
    last_revision: int
    round: int | None
    lines: list[_Line]

    @property
    def begins_round(self) -> bool:
        return bool(self.lines[0].worded.topic.round)

    def is_followed_by(self, sequel: Topic, revision: int) -> bool:
        """In a later tap, only a blow that had an effect is followed up, and once for each kind."""
        if revision == self.last_revision:
            return not self.begins_round
        blow = self.lines[0].worded
        is_at_them = blow.topic.target and blow.topic.target == (sequel.target or sequel.name)
        is_told = any(each.worded.topic.key == sequel.key for each in self.lines)
        return bool(is_at_them) and blow.line.tone != "neutral" and not is_told


class HistoryView:
    """`sequels` are the keys of the messages that join the entry before them."""

    def __init__(self, wording: Catalogue, links: Links, sequels: Collection[str] = ()) -> None:
        self._wording = wording
        self._links = links
        self._sequels = sequels

    def spoken(self, revision: Revision) -> str:
        lines = self._lines(revision)
        return sentences([*(each.text for each in lines), *(each.by_phone for each in lines[:1])])

    def latest(self, revisions: Sequence[Revision]) -> Html:
        """The entries that the last tap to log anything wrote in, without their explanations."""
        found = self._entries(revisions)
        last = [each for each in found if each.last_revision == found[-1].last_revision]
        # The screen's own heading tells that a round has begun.
        news = [each.lines for each in last if not each.begins_round]
        more = len(news) - _MOST_LATEST
        return fragment(
            more > 0 and tag("small", self._wording.say("fight.more_in_log", number=more), " "),
            (tag("span", map(_told, lines), class_="happening") for lines in news[-_MOST_LATEST:]),
            _mark(news[-1][-1].by_phone) if news else None,
        )

    def log(self, revisions: Sequence[Revision], skipped: int = 0) -> Html:
        """The newest first. `skipped` is how many revisions come before these."""
        return fragment(self._rounds(self._entries(revisions), skipped))

    def _rounds(self, found: Sequence[_Entry], skipped: int) -> Iterator[Child]:
        has_rounds = any(each.round for each in found)
        for number, group in groupby(reversed(found), lambda entry: entry.round):
            if has_rounds and number is not None:
                title = self._wording.say("fight.round" if number else "fight.setup", round=number)
                yield tag("li", tag("h3", title), class_="round", data_key=f"round-{number}")
            for entry in (each for each in group if not each.begins_round):
                revision, nth = entry.first
                yield tag("li", _entry(entry.lines), data_key=f"{skipped + revision}.{nth}")

    def _entries(self, revisions: Sequence[Revision]) -> list[_Entry]:
        """The oldest first."""
        found: list[_Entry] = []
        present = None
        for at, revision in enumerate(revisions):
            for nth, line in enumerate(self._lines(revision)):
                topic = line.worded.topic
                present = topic.round or (present if line.round is None else line.round)
                if found and topic.key in self._sequels and found[-1].is_followed_by(topic, at):
                    found[-1].last_revision = at
                    found[-1].lines.append(line)
                else:
                    found.append(_Entry((at, nth), at, present, [line]))
        return found

    def _lines(self, revision: Revision) -> list[_Line]:
        return _lines_of(json.dumps(revision | {"changes": []}), self._wording, self._links)


# Of the revisions that a tap sends, only one is new.
@lru_cache(maxsize=256)
def _lines_of(saved: str, wording: Catalogue, links: Links) -> list[_Line]:
    answers = AnswerView(wording, links)
    try:
        _, lines, by_phone, number = worded(json.loads(saved), wording)
    except DamagedError:
        unknown = wording.say("fight.log.unknown")
        return [_Line(unknown, WordedLine(Result({}, [Line(unknown)]), {}, Topic()), answers)]
    return [_Line(wording.text(each.line.text), each, answers, by_phone, number) for each in lines]


def _entry(lines: list[_Line]) -> Html:
    if len({each.by_phone for each in lines}) == 1:
        told = fragment(map(_told, lines), _mark(lines[0].by_phone))
    else:
        told = fragment(_told(each, _mark(each.by_phone)) for each in lines)
    why = fragment(each.explanation for each in lines)
    return tag("details", tag("summary", told), why, class_="fold") if why else tag("p", told)


def _told(line: _Line, mark: Child = None) -> Html:
    # The first release, which saved no round, coloured a line without regard to sides.
    tone = "neutral" if line.round is None else line.worded.line.tone
    return tag("span", line.text, " ", mark, class_=f"told {tone}")


def _mark(by_phone: str) -> Child:
    return by_phone and tag("small", by_phone, class_="by-phone")
