"""The fight as the players may see it.

Nothing here copies a line of the log or a foe's row, so no figure of a foe can slip through.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from rules.records.codec import DamagedError
from rules.screen.actions import Row
from rules.screen.log import Revision, worded
from rules.screen.rows import badges, gauges
from rules.table.fight import BareFight
from rules.table.history import moved
from rules.table.person import Fighter
from rules.table.table import Table
from rules.view.html import Child, Html, fragment, tag
from rules.wording import Message

# Up to so many fighters, the list takes a size of text that fills the window.
_SIZES = {4: "few", 8: "some", 18: "many"}


class PlayersView:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._fight = table.fight
        self._say = table.wording.say
        self._seen = {each.id: each for each in table.fight.fighters if not each.is_hidden}

    def html(self, recent: Sequence[Revision]) -> Html:
        fight, seen = self._fight, self._seen
        waiting = [*dict.fromkeys(turn.fighter for turn in fight.turns if turn.fighter in seen)]
        rest = sorted(seen.keys() - {*waiting}, key=lambda at: (seen[at].side == "foe", at))
        size = next((name for most, name in _SIZES.items() if len(seen) <= most), "crowd")
        blow = [tag("p", self._table.wording.text(each)) for each in self._last_blow(recent)]
        return fragment(
            tag("h1", self._title()),
            tag("ol", (self._entry(seen[at]) for at in (*waiting, *rest)), data_size=size),
            tag("div", blow, class_="last-blow", role="status"),
        )

    def _title(self) -> str:
        fight = self._fight
        if won := fight.winner:
            return self._say(f"fight.end.won_by.{won}")
        return self._say("fight.round" if fight.round else "fight.setup", round=fight.round)

    def _entry(self, fighter: Fighter) -> Html:
        turns, wording = self._fight.turns, self._table.wording
        is_acting = bool(turns) and turns[0].fighter == fighter.id
        others = (t.fighter for t in turns if t.fighter != turns[0].fighter)
        is_next = next((each for each in others if each in self._seen), None) == fighter.id
        place = "now" if is_acting else "next" if is_next else None
        standing: Child
        if fighter.side == "party":
            row = self._row(self._table, fighter)
            harms = [each for each in row.badges if each.tone == "bad"]
            standing = gauges(row, wording), tag("p", badges(row._replace(badges=harms), wording))
        else:
            state = self._state(fighter)
            standing = tag("span", self._say(f"players.state.{state}"), data_hurt=state)
        return tag(
            "li",
            place and tag("small", self._say(f"players.{place}"), " "),
            tag("b", fighter.name, " ", class_="name side-name", data_icon=fighter.side),
            standing,
            class_="sided down" if fighter.is_out else "sided",
            aria_current="true" if is_acting else None,
            data_side=fighter.side,
            data_key=fighter.id,
        )

    def _state(self, foe: Fighter) -> str:
        if foe.is_out:
            return "down"
        points = [each for each in self._row(self._table, foe).gauges if each.value < each.most]
        if any(2 * each.value <= each.most for each in points):
            return "badly_hurt"
        return "hurt" if points else "unhurt"

    def _row(self, table: Table, fighter: Fighter) -> Row:
        return table.game.row(table.fight, table.rules, fighter)

    def _last_blow(self, recent: Sequence[Revision]) -> list[Message]:
        """From the newest revision of this fight in which anyone attacked or lost points."""
        after = self._table
        with suppress(DamagedError):
            for revision in reversed(recent):
                before = after.holding(moved(after.records, revision, backwards=True))
                if not (before.fight.round and after.fight.round):
                    break
                losses = [*self._losses(before, after)]
                if told := [*self._attack(revision, before.fight, after.fight, losses), *losses]:
                    return told
                after = before
        return []

    def _attack(
        self, revision: Revision, before: BareFight, after: BareFight, losses: Sequence[Message]
    ) -> Iterator[Message]:
        """Only the names of those who are seen now are ever shown."""
        hidden = {each.name for each in self._fight.everyone if each.is_hidden}
        names = {each.name for each in self._seen.values()} - hidden
        attacks = [
            each for each in worded(revision, self._table.wording).lines if each.topic.target
        ]
        if attacks and (target := attacks[-1].topic.target) in names:
            name, is_hit = attacks[-1].topic.name, attacks[-1].line.tone != "neutral"
            attacker = str(name) if name in names else Message("players.someone")
            is_undecided = after.turns and after.turn.is_begun
            outcome = "hit" if is_hit else "attacks" if is_undecided else "miss"
            yield Message(f"players.{outcome}", name=attacker, target=str(target))
        elif losses and before.turns and before.turn.is_begun and before.actor.name in names:
            yield Message("players.struck", name=before.actor.name)

    def _losses(self, before: Table, after: Table) -> Iterator[Message]:
        for new in after.fight.fighters:
            old, seen = before.fight.find(new.id), self._seen.get(new.id)
            if not (old and seen) or old.condition == new.condition:
                continue
            pairs = zip(self._row(before, old).gauges, self._row(after, new).gauges, strict=True)
            lost = [
                Message("play.points.by", by=now.value - was.value, label=now.label)
                for was, now in pairs
                if now.value < was.value
            ]
            if lost:
                state = Message(f"players.state.{self._state(seen)}")
                yield Message(
                    "play.pair", name=seen.name, what=lost if seen.side == "party" else state
                )
