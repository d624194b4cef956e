"""Who plays for each side, with its starter, roster and lineup checked against the other's."""

from collections.abc import Collection, Sequence
from typing import Final

from longball.events.checks import Checks
from longball.events.facts import Starter, TeamFacts
from longball.events.merging import Merge
from longball.events.models import GameScheduled, LineupPosted, RosterPosted
from longball.events.timelines import Timelines, Window
from longball.vocabulary import SIDES, Side

_OTHER: Final[dict[Side, Side]] = {"away": "home", "home": "away"}
_MOST_OF_A_LINEUP: Final = 5


class Sides:
    """One reading of both sides."""

    def __init__(self, lines: Timelines, window: Window, merge: Merge, checks: Checks) -> None:
        self._lines, self._window, self._merge, self._checks = lines, window, merge, checks
        self.in_use: list[LineupPosted | RosterPosted] = []

    def read(
        self, game: GameScheduled, schedules: Sequence[GameScheduled]
    ) -> tuple[TeamFacts, TeamFacts]:
        """Away and home. `schedules` are those that may name a starter."""
        starters = {side: self._merge.starter(schedules, side) for side in SIDES}
        rosters = {side: self._roster(side, starters) for side in SIDES}
        active = {side: _player_ids(rosters[side]) for side in SIDES}
        self._check_starters(game, starters, active)
        barred = {
            side: dict.fromkeys(active[_OTHER[side]] - active[side], "roster") for side in SIDES
        }
        lineups = self._lineups(barred, [roster for roster in rosters.values() if roster])
        teams = []
        for side, entry in zip(SIDES, (game.away, game.home), strict=True):
            roster, lineup = rosters[side], lineups[side]
            if roster and lineup and _overlap(lineup, active[side]) < _MOST_OF_A_LINEUP:
                self._checks.flag(lineup, f"Most of the {side} lineup is not on the {side} roster.")
            self.in_use += [event for event in (roster, lineup) if event]
            teams.append(
                self._team(side, entry.team_id, starters[side], roster, lineup, barred[side])
            )
        self._merge.used_reconstructed |= any(event.reconstructed for event in self.in_use)
        return teams[0], teams[1]

    def _roster(self, side: Side, starters: dict[Side, Starter]) -> RosterPosted | None:
        other = _OTHER[side]

        def objection(roster: RosterPosted) -> str | None:
            """It takes both the starter and a lineup to show that the roster is at fault."""
            players = _player_ids(roster)
            if starters[other].player_id in players and starters[side].player_id not in players:
                lineups = self._lines.lineups[other].latest(self._window)
                if lineups and _overlap(lineups[0], players) >= _MOST_OF_A_LINEUP:
                    return f"The {side} roster holds the {other} side's starter and lineup."
            return None

        rosters = self._checks.latest_possible(self._lines.rosters[side], self._window, objection)
        return rosters[0] if rosters else None

    def _check_starters(
        self, game: GameScheduled, starters: dict[Side, Starter], active: dict[Side, set[int]]
    ) -> None:
        if (pitcher := starters["away"].player_id) and pitcher == starters["home"].player_id:
            self._checks.flag(game, f"Player {pitcher} is named to start for both sides.")
        for side, other in _OTHER.items():
            if (pitcher := starters[side].player_id) in active[other] and pitcher not in active[
                side
            ]:
                self._checks.flag(game, f"The {side} starter is on the {other} roster.")

    def _lineups(
        self, barred: dict[Side, dict[int, str]], rosters: Sequence[RosterPosted]
    ) -> dict[Side, LineupPosted | None]:
        """The best for each side with none of the other's players, who are added to `barred`."""
        while True:
            checks = Checks()
            lineups = {side: self._lineup(side, barred[side], rosters, checks) for side in SIDES}
            away, home = lineups.values()
            if not (away and home and (twice := set(away.batter_ids) & set(home.batter_ids))):
                self._checks.notices += checks.notices
                return lineups
            weaker = max(
                away, home, key=lambda each: (each.status != "confirmed", each.observed_at)
            )
            barred[weaker.side] |= dict.fromkeys(twice, "lineup")

    def _lineup(
        self, side: Side, barred: dict[int, str], rosters: Sequence[RosterPosted], checks: Checks
    ) -> LineupPosted | None:
        def objection(lineup: LineupPosted) -> str | None:
            if not (strangers := [batter for batter in lineup.batter_ids if batter in barred]):
                return None
            first, more = strangers[0], len(strangers) - 1
            names = {each.player_id: each.name for roster in rosters for each in roster.players}
            who = names.get(first) or f"player {first}"
            who += f" and {more} more, who are" if more else ", who is"
            place = "on" if barred[first] == "roster" else "in"
            return f"The {side} lineup has {who} {place} the {_OTHER[side]} {barred[first]}."

        lineups = checks.latest_possible(self._lines.lineups[side], self._window, objection)
        return lineups[0] if lineups else None

    def _team(
        self,
        side: Side,
        team_id: int,
        starter: Starter,
        roster: RosterPosted | None,
        lineup: LineupPosted | None,
        barred: dict[int, str],
    ) -> TeamFacts:
        fits, listed = barred.keys().isdisjoint, {}
        for batter, line in self._lines.listings[side].items():
            card = line.latest(self._window)
            if card and barred and not fits(card.batter_ids):
                cards = () if batter in barred else line.newest_first(self._window)
                card = next((each for each in cards if fits(each.batter_ids)), None)
            if card:
                listed[batter] = card
        named = [listed[batter] for batter in sorted(listed) if listed[batter].batter_names]
        return TeamFacts(
            team_id=team_id,
            starter=starter,
            lineup=lineup.batter_ids if lineup else None,
            lineup_confirmed=lineup is not None and lineup.status == "confirmed",
            ever_listed=frozenset(listed).union(lineup.batter_ids if lineup else ()),
            roster=roster.players if roster else None,
            listed_names={
                batter: name
                for card in (*named, lineup)
                if card and card.batter_names
                for batter, name in zip(card.batter_ids, card.batter_names, strict=True)
                if name
            },
        )


def _player_ids(roster: RosterPosted | None) -> set[int]:
    return {player.player_id for player in roster.players} if roster else set()


def _overlap(lineup: LineupPosted, player_ids: Collection[int]) -> int:
    return sum(batter in player_ids for batter in lineup.batter_ids)
