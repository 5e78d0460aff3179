"""A request of the table's screens, and its answer. The page holds all that is stored."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, Required, TypeAlias, TypedDict

from rules.records.codec import Record
from rules.records.patches import Change
from rules.screen.boxes import Typed
from rules.screen.forms import Values
from rules.screen.log import Revision
from rules.service.request import new_generator
from rules.service.service import Service
from rules.table.engine import ScreenT, perform
from rules.table.history import Saved
from rules.table.stored import Records
from rules.table.table import Table


class TableRequest(TypedDict, total=False):
    """Each command's function says which of the optional keys it takes."""

    kind: Required[str]
    game: Required[str]
    command: Required[str]
    # All of the game's records. With `patches` to the last request's, only those that still differ.
    records: Record
    patches: Sequence[Change]
    language: str
    root: str
    rulings: Mapping[str, str]
    seed: int

    # A screen as it stands: the last revisions about it, and what is typed and open in it.
    recent: Sequence[Revision]
    typed: Typed
    edits: Typed
    panel: int | None
    opened: str
    # While the log is in view: how many of its revisions come before the `recent` ones.
    skipped: int

    action: str
    foe: str
    inputs: Values
    changed: Sequence[str]
    revisions: Sequence[Revision]
    done: Sequence[Revision]
    undone: Sequence[Revision]
    text: str
    uid: str
    uids: Sequence[str]
    sheet: Record
    form: Literal["figures", "level"]
    total: str
    page: str
    calculator: str
    slot: str
    weapons: Sequence[str]
    device: Record
    choices: Mapping[str, str]
    old: Mapping[str, str]
    wish: Literal["run", "stop"] | None
    followed: list[int] | None
    drawn: str | None


# A screen's answer has its parts as `html`, by their `data-part`, and `news` for a screen reader.
Answer: TypeAlias = Record
Commands: TypeAlias = Mapping[str, Callable[["Exchange"], Answer]]


class Exchange:
    """A command moves it on, and then draws the screen as it stands."""

    def __init__(self, service: Service, request: TableRequest, records: Records) -> None:
        self.service = service
        self.request = request
        self.wording = service.wording(request.get("language"))
        self.links = service.links(self.wording.language, request.get("root", ""))
        table = service.table(request["game"], request.get("rulings"), self.wording.language)
        if table is None:
            raise LookupError(f"No game named {request['game']!r} has a fight")
        self.table: Table = table.holding(records)
        self.typed = {**request.get("typed", {})}
        self.recent = [*request.get("recent", ())]
        # What the page is to store, and each box whose text changes. An empty text clears it.
        self.change: Saved | None = None
        self.retyped: dict[str, str] = {}
        # What an undo or a redo has just done.
        self.news = ""

    def table_of(self, game: str) -> Table | None:
        """An empty table of any game, with the site's rulings."""
        return self.service.table(game, None, self.wording.language)

    def store(self, change: Saved) -> None:
        self.change = self.change.then(change) if self.change else change
        self.table = self.table.holding(change.records)
        self.recent += change.done

    def retype(self, texts: Typed) -> None:
        self.retyped |= texts
        self.typed = {**self.typed, **texts}

    def perform(self, screen: ScreenT, action: str, inputs: Values) -> ScreenT:
        """Gives the screen as the tap leaves it."""
        generator = new_generator(self.request.get("seed"))
        after, revision, retyped = perform(screen, action, inputs, generator)
        self.retype(retyped)
        if revision:
            self.store(Saved(after.table.records, [revision]))
        return after
