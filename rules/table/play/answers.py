"""The last answer as HTML, and the explanations that open over the page."""

from collections.abc import Sequence
from contextlib import suppress

from rules.records.codec import DamagedError, reading_saved_data
from rules.result import Line, Result, awaited_die
from rules.screen.boxes import Box
from rules.screen.log import Revision, WordedRevision, worded
from rules.table.play.offers import Offers
from rules.table.stored import key
from rules.view.answer import AnswerView
from rules.view.html import Html, fragment, tag
from rules.view.links import Links
from rules.wording import Message, sentences


class AnswersView:
    """`recent` is the last revisions about this character, from any screen, the oldest first."""

    def __init__(self, offers: Offers, recent: Sequence[Revision], links: Links) -> None:
        self._offers = offers
        self._wording = offers.table.wording
        self._results = AnswerView(self._wording, links)
        self._recent = recent
        self._answer = self._last_answer(with_sums=False)

    def spoken(self) -> str:
        if awaited := self._awaited():
            return sentences(awaited)
        if self._answer is None:
            return ""
        texts = [self._text(each.line) for each in self._answer.lines]
        return sentences([*texts, self._answer.by_phone])

    def latest(self, news: str = "") -> Html:
        """`news`, such as what was undone, stands above the answer."""
        above = [tag("span", each, class_="not-final") for each in self._awaited()[:1]]
        if news:
            above.append(tag("span", news, " ", class_="undone"))
        if self._answer is None:
            welcome = tag("span", self._wording.say("play.welcome"), class_="welcome")
            return fragment(above or welcome)
        first, *rest = self._answer.lines
        notes = sentences(self._wording.text(note.text) for note in first.result.notes)
        big, *small = [each.line for each in rest] or [first.line]
        mark = self._answer.by_phone and tag("i", self._answer.by_phone, class_="by-phone")
        caption = tag("span", self._answer.label if rest else "")
        more = [(tag("span", self._text(each), class_=each.tone), " ") for each in small]
        size = "big" if rest else "long"
        return fragment(
            above,
            tag("span", caption, " ", mark, class_="caption"),
            " ",
            tag("b", self._text(big), class_=f"{big.tone} {size}"),
            " ",
            tag("span", more, class_="more"),
            notes and tag("span", notes, class_="asides"),
        )

    def explained(self, total: str) -> Html:
        """`total` is a weapon's place and a column, or else it is the last answer that is meant."""
        for place, arm in enumerate(self._offers.page.arms):
            for column, each in enumerate(arm.totals):
                if total == f"{place}:{column}":
                    title = Message("play.pair", name=arm.wield.label, what=each.label)
                    return self._sheet(self._wording.text(title), each.explain(), {})
        if (answer := self._last_answer(with_sums=True)) is None:
            return fragment()
        first, *rest = answer.lines
        result = first.result._replace(headline=[each.line for each in rest])
        return self._sheet(self._text(first.line), result, first.positions, answer.by_phone)

    def _last_answer(self, *, with_sums: bool) -> WordedRevision | None:
        with suppress(DamagedError), reading_saved_data():
            if last := next(filter(self._is_answer, reversed(self._recent)), None):
                return self._read(last, with_sums)
        return None

    def _is_answer(self, revision: Revision) -> bool:
        """What another screen did to the character counts too, but for adding them."""
        uid = self._offers.uid
        if revision.get("character") == uid:
            return "answer" in revision
        is_added = any(path == [key("sheet", uid)] for path, *_ in revision["changes"])
        return bool(revision["log"]) and not is_added

    def _read(self, revision: Revision, with_sums: bool) -> WordedRevision:
        """Its label is the caption. Raises `DamagedError`."""
        log, answer = revision["log"], revision.get("answer")
        # Wording the sums is slow, and only the explanation shows them.
        lines = [each if with_sums else each | {"sums": []} for each in (*log, *(answer or ()))]
        read = worded(revision | {"log": lines}, self._wording)
        if answer is None:
            name = self._offers.play.fighter.name
            about = [each for each in read.lines if each.topic.name == name] or read.lines
            return read._replace(lines=about[-1:], by_phone="")
        # A wound has both, and its first line has the same figures as its headline.
        return read if log and answer else read._replace(label=self._text(read.lines[0].line))

    def _awaited(self) -> list[str]:
        offers = self._offers
        if not offers.unfinished:
            return []
        return [
            self._wording.say("fight.not_final", die=awaited.text)
            for each in offers.page.roll_keys
            if (kept := Box(each.entry, offers.uid).kept(offers.typed))
            for awaited in awaited_die(kept[1], who=each.action.label)
        ]

    def _text(self, line: Line) -> str:
        return self._wording.text(line.text)

    def _sheet(self, title: str, result: Result, positions: dict[str, str], mark: str = "") -> Html:
        parts = self._results.parts(result, positions)
        return fragment(
            tag("h2", title),
            mark and tag("p", mark, class_="by-phone"),
            parts["headline"] and tag("p", parts["headline"], class_="headline"),
            parts["sums"],
            parts["notes"],
        )
