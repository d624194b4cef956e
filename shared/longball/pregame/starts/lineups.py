"""Which hitters are on a game's board, and how likely each is to start."""

from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np

from longball.documents.hitters import LineupStatus
from longball.events.facts import TeamFacts
from longball.events.models import RosterPlayer
from longball.pregame.inputs.matchups import Lineups, Matchups
from longball.pregame.ratings import Ratings
from longball.pregame.starts import chance
from longball.pregame.starts.usage import WINTER_DAYS
from longball.stats.arrays import Mask
from longball.stats.logistic import logistic

# The history holds no projected lineups, so this is judgement and not fitted.
_PROJECTION_LOG_ODDS: Final = 1.5


class Hitter(NamedTuple):
    batter_id: int
    posted_slot: int
    """0 if no lineup has been posted or he is not in it."""
    available: bool
    """He is starting, or still might."""
    recent: bool
    """He appeared in the team's last ten games."""


def hitters_of(team: TeamFacts, opponent: TeamFacts, ratings: Ratings) -> list[Hitter]:
    lineup, recent = team.lineup or (), ratings.active_hitters(team.team_id)
    if team.roster is None:
        active = set(recent)
    else:
        active = {player.player_id for player in team.roster if _hits(player, team, ratings)}
    traded = {*(opponent.lineup or ()), *(player.player_id for player in opponent.roster or ())}
    others = sorted((active | team.ever_listed) - traded - set(lineup))
    may_start = set() if team.lineup_confirmed else active
    return [
        Hitter(batter, slot, True, batter in recent) for slot, batter in enumerate(lineup, 1)
    ] + [Hitter(batter, 0, batter in may_start, batter in recent) for batter in others]


def lineups_of(
    teams: Sequence[TeamFacts], hitters: Sequence[Hitter], matchups: Matchups, ratings: Ratings
) -> Lineups:
    """`matchups` has a row for each hitter, whose side number is his team's place in `teams`."""
    slots = np.array([hitter.posted_slot for hitter in hitters], np.int64)
    available = np.array([hitter.available for hitter in hitters], bool)
    confirmed = np.array([team.lineup_confirmed for team in teams])[matchups.side_number]
    chances, undecided = available * 1.0, available & ~confirmed
    if undecided.any():
        rows = matchups if undecided.all() else matchups.rows(undecided)
        recent = np.array([hitter.recent for hitter in hitters])[undecided]
        posted = np.array([team.lineup is not None for team in teams])[rows.side_number]
        has_roster = np.array([team.roster is not None for team in teams])[rows.side_number]
        # Without a roster, only a projected lineup brings in a hitter who has not played lately.
        log_odds = chance.log_odds_of_starting(
            ratings.usage, ratings.sums, ratings.model, rows, rostered=has_roster | ~recent
        )
        log_odds += posted * np.where(slots[undecided], _PROJECTION_LOG_ODDS, -_PROJECTION_LOG_ODDS)
        if has_roster.any():
            log_odds[has_roster] = chance.shifted_to_nine(
                log_odds[has_roster], rows.side_number[has_roster]
            )
        chances[undecided] = logistic(log_odds)
        projected = chance.projected_slots(ratings.sums, rows, chances[undecided])
        slots[undecided] = np.where(posted, slots[undecided], projected)
    return Lineups(slots, chances, undecided)


def may_have_left(
    teams: Sequence[TeamFacts], hitters: Sequence[Hitter], matchups: Matchups, ratings: Ratings
) -> Mask:
    """Those who are on the board only because they played for the team before the winter."""
    last_day = ratings.usage["last_seen"].at(matchups.batter_id)["batting"]
    no_roster = np.array([team.roster is None for team in teams])[matchups.side_number]
    unlisted = np.array([each.available and not each.posted_slot for each in hitters], bool)
    return no_roster & unlisted & (matchups.day.toordinal() - last_day > WINTER_DAYS)


def lineup_status(hitter: Hitter, team: TeamFacts, slot: int) -> LineupStatus:
    if not hitter.available:
        return "out"
    return "confirmed" if team.lineup_confirmed else "projected" if slot else "bench"


def _hits(player: RosterPlayer, team: TeamFacts, ratings: Ratings) -> bool:
    if player.position is not None:
        return player.position != "P"
    by_record = ratings.once(_hits_by_record).get(player.player_id)
    return player.player_id != team.starter.player_id if by_record is None else by_record


def _hits_by_record(ratings: Ratings) -> dict[int, bool]:
    """For everyone who has played, whether he is more of a hitter than a pitcher."""
    hitters, pitchers = ratings.sums["hitters"], ratings.sums["pitchers"]
    ids = np.union1d(hitters.keys, pitchers.keys)
    batted, faced = hitters.at(ids)["pa"], pitchers.at(ids)["pa"]
    played = batted + faced > 0
    return dict(zip(ids[played].tolist(), (3 * batted > faced)[played].tolist(), strict=True))
