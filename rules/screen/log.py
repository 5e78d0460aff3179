"""The history as JSON. Its log holds figures and message keys, so it reads in any language."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple, NotRequired, TypeAlias, TypedDict, get_args

from rules.pictures import Tone
from rules.records.codec import DamagedError, decode, reading_saved_data
from rules.records.patches import Change
from rules.result import Line, Note, Result, Step, Sum
from rules.wording import Argument, Catalogue, Message

_ROUND_BEGINS = "fight.log.round"

# A text, a number, a list of phrases, or a message: its key under "$", beside its arguments.
SavedPhrase: TypeAlias = "str | int | float | list[SavedPhrase] | dict[str, SavedPhrase]"
SavedTerm: TypeAlias = tuple[SavedPhrase, int | float, str | None]


class LogLine(TypedDict):
    """`rulings` holds the position that each switch had at the time."""

    text: SavedPhrase
    tone: NotRequired[Tone]
    sums: NotRequired[list[tuple[SavedPhrase, list[SavedTerm]]]]
    notes: NotRequired[list[tuple[SavedPhrase, str | None]]]
    rulings: NotRequired[dict[str, str | None]]


class Revision(TypedDict):
    """What one tap did, and one undo takes back. It never says how to work that out again."""

    label: SavedPhrase
    changes: list[Change]
    log: list[LogLine]
    # The real rolls that it used up or made void, by the keys of their boxes.
    typed: NotRequired[dict[str, str]]
    by_phone: NotRequired[SavedPhrase]
    # The round that it left the fight in. Release 0.1.0 did not save it.
    round: NotRequired[int]
    # The uid of the character on whose play page it was made, and what that page answered.
    character: NotRequired[str]
    answer: NotRequired[list[LogLine]]
    # It is an edit and no play, so the fight's undo passes over it.
    is_edit: NotRequired[bool]


class Topic(NamedTuple):
    """What a line is about: its message's key, whom it names, and the round that it begins."""

    key: str = ""
    name: object = None
    target: object = None
    round: int | None = None


class WordedLine(NamedTuple):
    """A line of the log with its explanation, and the positions of the switches that it names."""

    result: Result
    positions: dict[str, str]
    topic: Topic

    @property
    def line(self) -> Line:
        return self.result.headline[0]


class WordedRevision(NamedTuple):
    label: str
    lines: list[WordedLine]
    by_phone: str
    round: int | None


def saved_line(result: Result, positions: Mapping[str, str]) -> LogLine:
    """`positions` are those of the switches at the time, which the line keeps."""
    line = result.headline[0]
    saved: LogLine = {"text": saved_phrase(line.text)}
    if line.tone != "neutral":
        saved["tone"] = line.tone
    if result.sums:
        saved["sums"] = [
            (saved_phrase(label), [(saved_phrase(s.label), s.value, s.rule) for s in steps])
            for label, steps in result.sums
        ]
    if result.notes:
        saved["notes"] = [(saved_phrase(note.text), note.rule) for note in result.notes]
    if result.rulings:
        saved["rulings"] = {ruling: positions.get(ruling) for ruling in result.rulings}
    return saved


def saved_phrase(phrase: Argument) -> SavedPhrase:
    if isinstance(phrase, (str, int, float)):
        return phrase
    if isinstance(phrase, Message):
        return {"$": phrase.key, **{k: saved_phrase(v) for k, v in phrase.arguments.items()}}
    return {**phrase} if isinstance(phrase, Mapping) else [*map(saved_phrase, phrase)]


def worded(revision: Revision, wording: Catalogue) -> WordedRevision:
    """Raises `DamagedError`. What it gives is safe to draw."""
    with reading_saved_data():
        return WordedRevision(
            said(revision["label"], wording),
            [_worded_line(line, wording) for line in revision["log"] + []],
            said(revision.get("by_phone", ""), wording),
            _round(revision.get("round")),
        )


def name_of(revision: Revision, wording: Catalogue) -> str:
    """What undo says that it took back. If it logged nothing, its label says whose it was."""
    with suppress(DamagedError), reading_saved_data():
        lines = revision["log"]
        return said(lines[0]["text"] if lines else revision["label"], wording)
    return wording.say("fight.log.unknown")


def typed_in(revision: Revision) -> dict[str, str]:
    """Raises `DamagedError`."""
    typed = revision.get("typed", {})
    if not (isinstance(typed, dict) and all(isinstance(text, str) for text in typed.values())):
        raise DamagedError
    return typed


def said(saved: SavedPhrase, wording: Catalogue) -> str:
    try:
        return wording.text(_phrase(saved)) + ""
    except KeyError:
        # It was written by a release, or a site, that has a message which this one lacks.
        return wording.say("fight.log.unknown")


def _worded_line(saved: LogLine, wording: Catalogue) -> WordedLine:
    tone = saved.get("tone", "neutral")
    if tone not in get_args(Tone):
        raise DamagedError
    sums = [
        Sum(
            said(label, wording),
            [Step(said(term, wording), value + 0, _rule(rule)) for term, value, rule in steps],
        )
        for label, steps in saved.get("sums", ())
    ]
    rulings = {
        ruling: position
        for ruling, position in saved.get("rulings", {}).items()
        if _is_worded(ruling, position, wording)
    }
    result = Result(
        {},
        [Line(said(saved["text"], wording), tone=tone)],
        sums=sums,
        notes=[Note(said(text, wording), _rule(rule)) for text, rule in saved.get("notes", ())],
        rulings=list(rulings),
    )
    positions = {ruling: at for ruling, at in rulings.items() if at}
    return WordedLine(result, positions, _topic(saved["text"]))


def _topic(saved: SavedPhrase) -> Topic:
    if not isinstance(saved, dict):
        return Topic()
    key = str(saved.get("$", ""))
    begun = _round(saved.get("round")) if key == _ROUND_BEGINS else None
    return Topic(key, saved.get("name"), saved.get("target"), begun)


def _round(saved: object) -> int | None:
    return None if saved is None else decode(int, saved)


def _rule(saved: object) -> str | None:
    return None if saved is None else str(saved)


def _phrase(saved: SavedPhrase) -> Argument:
    if isinstance(saved, list):
        return [*map(_phrase, saved)]
    if not isinstance(saved, dict):
        return saved
    if "$" in saved:
        return Message(str(saved["$"]), **{k: _phrase(v) for k, v in saved.items() if k != "$"})
    return {language: str(text) for language, text in saved.items()}


def _is_worded(ruling: str, position: str | None, wording: Catalogue) -> bool:
    key = ruling.replace(".", ".ruling.", 1)
    return f"{key}.title" in wording and (not position or f"{key}.option.{position}" in wording)
