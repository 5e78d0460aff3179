"""What has happened: the latest result, and the log."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from rules.screen.entries import LogEntry, ShownLine, ShownRevision, entries, shown
from rules.screen.log import Revision
from rules.view.html import Child, Html, fragment, tag
from rules.view.links import Links
from rules.wording import Catalogue, sentences

_MOST_LATEST = 5


class HistoryView:
    """`sequels` are the keys of the messages that join the entry before them."""

    def __init__(self, wording: Catalogue, links: Links, sequels: Collection[str] = ()) -> None:
        self._wording = wording
        self._links = links
        self._sequels = sequels

    def spoken(self, revision: Revision) -> str:
        lines = self._shown(revision).lines
        texts = [*(each.text for each in lines), *(each.by_phone for each in lines[:1])]
        return sentences(texts)

    def latest(self, revisions: Sequence[Revision]) -> Html:
        """The entries that the last tap to log anything wrote in, without their explanations."""
        found = self._entries(revisions)
        # The screen's own heading tells that a round has begun.
        news = [e for e in found if e.last == found[-1].last and not e.lines[0].topic.round]
        if not news:
            return fragment()
        more = len(news) - _MOST_LATEST
        return fragment(
            more > 0 and tag("small", self._wording.say("fight.more_in_log", number=more), " "),
            (
                tag("span", map(_line, each.lines), class_="happening")
                for each in news[-_MOST_LATEST:]
            ),
            _mark(news[-1].lines[-1].by_phone),
        )

    def log(self, revisions: Sequence[Revision], skipped: int = 0) -> Html:
        """The newest first. `skipped` is how many revisions come before these."""
        return fragment(self._rounds(self._entries(revisions), skipped))

    def _rounds(self, found: Sequence[LogEntry], skipped: int) -> Iterator[Child]:
        has_rounds = any(each.round for each in found)
        for number, group in groupby(reversed(found), lambda entry: entry.round):
            if has_rounds and number is not None:
                title = self._wording.say("fight.round" if number else "fight.setup", round=number)
                yield tag("li", tag("h3", title), class_="round", data_key=f"round-{number}")
            yield [_entry(each, skipped) for each in group if not each.lines[0].topic.round]

    def _entries(self, revisions: Sequence[Revision]) -> list[LogEntry]:
        return entries([*map(self._shown, revisions)], self._sequels)

    def _shown(self, revision: Revision) -> ShownRevision:
        return shown(revision, self._wording, self._links)


def _entry(entry: LogEntry, skipped: int) -> Html:
    lines, (revision, nth) = entry.lines, entry.place
    if len({each.by_phone for each in lines}) == 1:
        told = fragment(map(_line, lines), _mark(lines[0].by_phone))
    else:
        told = fragment(_line(each, _mark(each.by_phone)) for each in lines)
    why = fragment(each.explanation for each in lines)
    body = tag("details", tag("summary", told), why, class_="fold") if why else tag("p", told)
    return tag("li", body, data_key=f"{skipped + revision}.{nth}")


def _line(line: ShownLine, mark: Child = None) -> Html:
    return tag("span", line.text, " ", mark, class_=f"told {line.tone}")


def _mark(by_phone: str) -> Child:
    return by_phone and tag("small", by_phone, class_="by-phone")
