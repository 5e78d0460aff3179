"""An order of acting, or the odds on it, in the words of a game's initiative calculator."""

from collections.abc import Iterable, Mapping, Sequence

from rules.result import Carry, Line, Result
from rules.sheet import Sheet
from rules.wording import Message, percent

_MOST_NAMED = 3


def shown_names(names: Iterable[str]) -> list[str]:
    """Whoever has no name goes by the number of their row."""
    return [name or f"#{number}" for number, name in enumerate(names, 1)]


def settled(game: str, order: Sequence[Sequence[str]], next_round: Mapping[str, object]) -> Result:
    """Who is first, and who follows. `next_round` holds the inputs that it starts with."""
    first = Message(f"{game}.initiative.first", names=_few(order[0]), count=len(order[0]))
    headline = [Line(first, "order", "good")]
    if later := [name for place in order[1:] for name in place]:
        headline.append(Line(Message(f"{game}.initiative.then", names=_few(later))))
    onward = Carry(Message(f"{game}.initiative.next_round"), next_round, ends="round")
    return Result(headline=headline, carries=[onward])


def undecided(
    game: str, names: Sequence[str], chances: Sequence[float], waiting: Sequence[str]
) -> Result:
    """Who has yet to roll, and each one's chance to be first."""
    likeliest_first = sorted(zip(names, chances, strict=True), key=lambda pair: -pair[1])
    best = max(chances)
    favourites = [name for name, chance in likeliest_first if chance == best]
    missing = Line(Message(f"{game}.initiative.waiting", names=_few(waiting)), "waiting")
    favourite = Message(f"{game}.initiative.favourite", names=_few(favourites), chance=best)
    table = Sheet(
        Message(f"{game}.initiative.chances"),
        [Message(f"{game}.field.name"), Message(f"{game}.column.chance")],
        [[name, percent(chance)] for name, chance in likeliest_first],
    )
    headline = [missing] if waiting else []
    headline.append(Line(favourite, "first_chances"))
    return Result({"waiting": waiting, "first_chances": chances}, headline, pictures=[table])


def _few(names: Sequence[str]) -> Sequence[str]:
    return names if len(names) <= _MOST_NAMED else [*names[:_MOST_NAMED], "…"]
