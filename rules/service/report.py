"""A result or a refusal as JSON, in one language."""

from collections.abc import Mapping
from typing import NotRequired, TypedDict

from rules.dice.faces import Faces
from rules.errors import InputError
from rules.result import Awaited, Line, Result
from rules.wording import Catalogue, Phrase


class FieldMessage(TypedDict):
    """Words about one input. `path` is given inside a list, and `die` where one is awaited."""

    field: str
    message: str
    path: NotRequired[str]
    die: NotRequired[int]


class Answer(TypedDict, total=False):
    """What a request gets: a result from `outputs` on, or else a refusal in `error`."""

    error: FieldMessage
    errors: list[FieldMessage]
    outputs: dict[str, object]
    summary: str
    steps: list[dict[str, object]]
    notes: list[str]
    rulings: list[str]
    awaits: list[FieldMessage]
    dice: dict[str, str]
    boxes: list[dict[str, object]]
    rolled: dict[str, int]
    faces: dict[str, list[int]]
    html: Mapping[str, str]


def report(result: Result, wording: Catalogue) -> Answer:
    spoken: list[Awaited | Line] = [*result.awaits[:1], *result.headline]
    answer: Answer = {
        "outputs": dict(result.outputs),
        "summary": " · ".join(wording.text(line.text) for line in spoken),
        "steps": [
            {
                "sum": wording.text(added.label),
                "label": wording.text(step.label),
                "value": step.value,
                "rule": step.rule and str(step.rule),
            }
            for added in result.sums
            for step in added.steps
        ],
        "notes": [wording.text(note.text) for note in result.notes],
        "rulings": [str(ruling) for ruling in dict.fromkeys(result.rulings)],
    }
    if result.awaits:
        answer["awaits"] = [_about(path, text, wording, die) for path, text, die in result.awaits]
    if result.dice:
        answer["dice"] = {path: wording.text(dice) for path, dice in result.dice.items()}
    if result.boxes:
        answer["boxes"] = [
            {"path": path, "label": wording.text(label), "signed": is_signed}
            for path, label, is_signed in result.boxes
        ]
    return answer


def report_rolls(rolled: Mapping[str, int]) -> Answer:
    """Each roll's total, and the faces of those that were rolled die by die."""
    answer: Answer = {"rolled": {path: int(roll) for path, roll in rolled.items()}}
    faces = {
        path: list(roll.parts)
        for path, roll in rolled.items()
        if isinstance(roll, Faces) and roll.parts[1:]
    }
    if faces:
        answer["faces"] = faces
    return answer


def report_faults(error: InputError, wording: Catalogue) -> Answer:
    """`error` is the first fault. Where there are several, `errors` lists them all."""
    faults = [_about(path, message, wording) for path, message in error.faults]
    return {"error": faults[0], "errors": faults} if faults[1:] else {"error": faults[0]}


def _about(path: str, text: Phrase, wording: Catalogue, die: int | None = None) -> FieldMessage:
    about: FieldMessage = {"field": path.partition(".")[0], "message": wording.text(text)}
    if "." in path:
        about["path"] = path
    if die:
        about["die"] = die
    return about
