"""What is news in an update, given what is already known of its game. Nothing here does I/O."""

import secrets
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from typing import Final

from pydantic import BaseModel

from longball.documents.contacts import Contact
from longball.documents.hitters import HitterRow, LineupStatus
from longball.documents.updates import BoardUpdate, ContactsUpdate, Update
from longball.vocabulary import SIDES, Side
from longball_services.alerts.alert import Alert, Kind, harmless
from longball_services.alerts.wishes import Wishes

# A chance that hovers at the threshold is announced again only after it has dropped this far below.
_SLACK: Final = 0.01
_LONG_AGO: Final = datetime.min.replace(tzinfo=UTC)
_STARTING: Final = ("confirmed", "projected")
_SETTLED: Final = {"confirmed": "is in the lineup", "out": "is not in the lineup"}


class Hitter(BaseModel):
    name: str
    team_id: int
    status: LineupStatus
    probability: float
    told: float
    """His chance when it was last news. A move is measured from here, so small ones add up."""
    past_threshold: bool = False


class GameMemory(BaseModel):
    matchup: str = ""
    hitters: dict[int, Hitter] = {}
    home_runs: dict[int, int] = {}
    """The batter of each, by at-bat number."""
    lineups_at: dict[Side, datetime] = {}
    """When each side's newest confirmed lineup was observed."""
    behind: set[Side] = set()
    """Sides whose rows are being built again from old events, and say nothing new as yet."""
    heard_of_on: date | None = None


def is_catching_up(update: Update, memory: GameMemory) -> bool:
    """The live feed begins with yesterday's games, and nothing that happened in them is news."""
    day_after = date.fromisoformat(update["date"]) + timedelta(days=1)
    return memory.heard_of_on == day_after and not update["simulated"]


class Reporter:
    """Reads one update, and brings `memory` up to date with it."""

    def __init__(self, update: Update, memory: GameMemory, wishes: Wishes) -> None:
        self._update, self._memory, self._wishes = update, memory, wishes

    def alerts(self) -> list[Alert]:
        update = self._update
        found = self._of_board(update) if update["type"] == "board" else self._of_balls(update)
        return [alert for alert in found if alert]

    def _of_board(self, update: BoardUpdate) -> Iterator[Alert | None]:
        memory, game = self._memory, update["game"]
        memory.matchup = f"{game['away']['abbreviation']} at {game['home']['abbreviation']}"
        if game["game_number"] > 1:
            memory.matchup += f", game {game['game_number']}"
        self._follow_lineups(update)
        for row in update["hitters"]:
            if row["side"] not in memory.behind:
                alert = self._of_row(row)
                yield None if game["frozen"] else alert
        called_off = game["status"] in ("postponed", "cancelled")
        for gone in update["removed"]:
            if gone["side"] in memory.behind or gone["batter_id"] not in memory.hitters:
                continue
            hitter = memory.hitters.pop(gone["batter_id"])
            if hitter.status in _STARTING and not game["frozen"]:
                news = (
                    f"will not play: the game is {game['status']}"
                    if called_off
                    else "is off the roster"
                )
                figures = hitter.probability, 0.0
                yield self._alert("scratch", gone["batter_id"], hitter, news, *figures)
        if called_off:
            memory.lineups_at.clear()
            memory.behind.clear()

    def _follow_lineups(self, update: BoardUpdate) -> None:
        """When Redis loses its data, revisions start over and old lineups pass by again."""
        memory = self._memory
        if update["revision"] == 1:
            memory.behind = set(memory.lineups_at)
        for cause in update["causes"]:
            if cause["type"] == "lineup.posted" and cause.get("status") == "confirmed":
                side, observed_at = cause["side"], datetime.fromisoformat(cause["observed_at"])
                if observed_at >= memory.lineups_at.get(side, observed_at):
                    memory.lineups_at[side] = observed_at
                    memory.behind.discard(side)
        for side in SIDES:
            if update["game"][side]["lineup_status"] == "confirmed":
                memory.lineups_at.setdefault(side, _LONG_AGO)

    def _of_row(self, row: HitterRow) -> Alert | None:
        batter_id, status, chance = row["batter_id"], row["lineup_status"], row["probability"]
        before, threshold = self._memory.hitters.get(batter_id), self._wishes.chance
        was_past = before is not None and before.past_threshold
        hitter = self._memory.hitters[batter_id] = Hitter(
            name=row["name"],
            team_id=row["team_id"],
            status=status,
            probability=chance,
            told=before.told if before else chance,
            past_threshold=chance >= threshold - _SLACK * was_past,
        )
        candidates: list[tuple[Kind, str, float | None]] = []
        if before and before.status in _STARTING and status == "out":
            news = "scratched" if before.status == "confirmed" else _SETTLED["out"]
            candidates.append(("scratch", news, before.probability))
        if hitter.past_threshold and not was_past:
            news = f"is past {threshold * 100:g}%"
            candidates.append(("chance", news, before.probability if before else None))
        settled = _SETTLED.get(status) if before is None or before.status != status else None
        # A starter who is new to a board that was already out had no chance until now.
        called_up = status == "confirmed" and self._update["revision"] > 1
        told = before.told if before else 0.0 if called_up else chance
        if abs(chance - told) >= self._wishes.move:
            candidates.append(("move", settled or "moved", told))
        for kind, news, previous in candidates:
            if kind in self._wishes.kinds:
                hitter.told = chance
                return self._alert(kind, batter_id, hitter, news, previous, chance)
        return None

    def _of_balls(self, update: ContactsUpdate) -> Iterator[Alert | None]:
        announced = self._memory.home_runs
        ruled = {
            ball["at_bat_number"]: ball["batter_id"] if ball["outcome"] == "home_run" else None
            for ball in update["contacts"]
        } | dict.fromkeys(update["removed"])
        for number, batter_id in ruled.items():
            if announced.get(number, batter_id) != batter_id:
                lost_by = announced.pop(number)
                if hitter := self._memory.hitters.get(lost_by):
                    yield self._alert("home_run", lost_by, hitter, "had a home run taken away")
        for ball in update["contacts"]:
            if ball["outcome"] == "home_run" and ball["at_bat_number"] not in announced:
                announced[ball["at_bat_number"]] = ball["batter_id"]
                yield self._home_run(ball)

    def _home_run(self, ball: Contact) -> Alert | None:
        batter_id = ball["batter_id"]
        count = list(self._memory.home_runs.values()).count(batter_id)
        news = "homered" if count == 1 else f"homered, his number {count} of the game"
        if ball["distance_ft"]:
            news += f", {ball['distance_ft']:.0f} ft"
        name = ball["batter_name"] or f"Player {batter_id}"
        unlisted = Hitter(name=name, team_id=ball["team_id"], status="out", probability=0, told=0)
        hitter = self._memory.hitters.setdefault(batter_id, unlisted)
        return self._alert("home_run", batter_id, hitter, news, None, hitter.probability or None)

    def _alert(
        self,
        kind: Kind,
        batter_id: int,
        hitter: Hitter,
        news: str,
        previous_probability: float | None = None,
        probability: float | None = None,
    ) -> Alert | None:
        wishes, update = self._wishes, self._update
        if kind not in wishes.kinds or not wishes.watches(batter_id, hitter.name, hitter.team_id):
            return None
        return Alert(
            id=secrets.token_hex(8),
            kind=kind,
            game_id=update["game_id"],
            date=update["date"],
            matchup=self._memory.matchup or f"game {harmless(update['game_id'])}",
            simulated=update["simulated"],
            batter_id=batter_id,
            name=harmless(hitter.name) or f"Player {batter_id}",
            news=news,
            previous_probability=previous_probability,
            probability=probability,
        )
