"""Mistakes in a site's sources. They are collected, so that one build reports them all."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from enum import Enum, auto


class Severity(Enum):
    ERROR = auto()
    LOOSE_END = auto()  # An error that `--lenient` lets pass: the site is readable in spite of it.
    WARNING = auto()


@dataclass(frozen=True)
class Problem:
    file: str  # From the source folder.
    line: int | None
    message: str
    severity: Severity = Severity.ERROR

    def stops_build(self, lenient: bool) -> bool:
        return self.severity is Severity.ERROR or (
            self.severity is Severity.LOOSE_END and not lenient
        )

    def describe(self, lenient: bool = False) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}: {'error' if self.stops_build(lenient) else 'warning'}: {self.message}"


def warning(file: str, message: str, line: int | None = None) -> Problem:
    return Problem(file, line, message, Severity.WARNING)


class BuildError(Exception):
    """The build stopped, and left the output folder as it was."""

    def __init__(self, *problems: Problem, lenient: bool = False) -> None:
        self.problems = in_order(problems)
        self._errors = [problem for problem in self.problems if problem.stops_build(lenient)]
        super().__init__("\n".join(problem.describe(lenient) for problem in self.problems))

    def summary(self) -> str:
        count = len(self._errors)
        verdict = f"Stopped by {count} error{'s' if count > 1 else ''}. Nothing was written."
        if all(problem.severity is Severity.LOOSE_END for problem in self._errors):
            verdict += " To see the site as it is, add --lenient."
        return f"{self}\n{verdict}"


class SourceError(Exception):
    """A mistake in a file. Whoever knows the file's name makes a `Problem` of this."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line

    def in_file(self, file: str) -> Problem:
        return Problem(file, self.line, str(self))


def in_order(problems: Iterable[Problem]) -> list[Problem]:
    return sorted(set(problems), key=lambda each: (each.file, each.line or 0, each.message))


def closest(wrong: str, choices: Iterable[str]) -> str | None:
    """Two names are not alike just because they begin with the same game."""
    game, dot, own = wrong.partition(".")
    for near in get_close_matches(wrong, sorted(choices)):
        rest = near.removeprefix(game + dot)
        if not dot or rest == near or own in rest or get_close_matches(own, [rest]):
            return near
    return None


def suggestion(wrong: str, choices: Iterable[str], otherwise: str = "") -> str:
    """A sentence that offers the nearest choice, or else lists the first few."""
    names = sorted(choices)
    if nearest := closest(wrong, names):
        return f"Did you mean '{nearest}'?"
    if not names:
        return otherwise
    shown = 12
    return f"Choose from: {', '.join(names[:shown])}{', …' if len(names) > shown else '.'}"
