"""Sums and means over one game's balls in play."""

from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import Any, Final

from longball.arguments import expect, expect_fields
from longball.vocabulary import SIDES
from longball.xwoba.outcomes import CLASS_OF_OUTCOME, HOME_RUN, OUT, VALUES

_OPPONENT: Final = {"away": "home", "home": "away"}
# What an outcome adds to a tally: a ball with a result, its wOBA, a hit and a home run.
_RESULTS: Final[dict[str | None, tuple[int, float, int, int]]] = {None: (0, 0.0, 0, 0)} | {
    outcome: (1, VALUES[kind], int(kind != OUT), int(kind == HOME_RUN))
    for outcome, kind in CLASS_OF_OUTCOME.items()
}
_UNSCORED: Final = (1, 0, 0.0, 0.0, 0.0, 0, *_RESULTS[None])

# One ball's share of each sum, in the order that `_line` unpacks. Plain tuples add up fastest.
Tally = tuple[float, ...]


def totals(contacts: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """`hitters` and `pitchers` (lists), `teams` (by batting side) and `game`.

    Each contact holds a `BattedBall`'s fields and its scores. An unscored ball counts in `balls`
    and in nothing else, so it never drags a mean toward zero. One whose outcome is not in play
    has been withdrawn, and is left out.
    """
    # One row shows whether they are contacts, and this runs again for every live ball.
    for row in expect(contacts, Sequence, "contacts")[:1]:
        expect_fields(row, ("at_bat_number", "side", "xwoba"), "scored balls in play")
    hitters: dict[tuple[int, str], list[Tally]] = {}
    pitchers: dict[tuple[int, str], list[Tally]] = {}
    teams: dict[str, list[Tally]] = {side: [] for side in SIDES}
    names: dict[int, str | None] = {}
    for row in sorted(contacts, key=itemgetter("at_bat_number")):
        if (result := _RESULTS.get(row.get("outcome"))) is None:
            continue
        tally: Tally = _UNSCORED
        if row["xwoba"] is not None:
            expected = row["xwoba"], 1 - row["p_out"], row["p_home_run"]
            tally = (1, 1, *expected, row["barrel"], *result)
        side, batter_id, pitcher_id = row["side"], row["batter_id"], row["pitcher_id"]
        hitters.setdefault((batter_id, side), []).append(tally)
        pitchers.setdefault((pitcher_id, _OPPONENT[side]), []).append(tally)
        teams[side].append(tally)
        names[batter_id] = row.get("batter_name") or names.get(batter_id)
        names[pitcher_id] = row.get("pitcher_name") or names.get(pitcher_id)

    def lines(role: str, players: dict[tuple[int, str], list[Tally]]) -> list[dict[str, Any]]:
        return [
            {role: player_id, "name": names[player_id], "side": side, **_line(tallies)}
            for (player_id, side), tallies in players.items()
        ]

    return {
        "hitters": lines("batter_id", hitters),
        "pitchers": lines("pitcher_id", pitchers),
        "teams": {side: _line(tallies) for side, tallies in teams.items()},
        "game": _line(teams["away"] + teams["home"]),
    }


def _line(tallies: Sequence[Tally]) -> dict[str, Any]:
    sums = map(sum, zip(*tallies, strict=True)) if tallies else [0] * len(_UNSCORED)
    balls, scored, xwoba, hit_chances, home_run_chances, barrels, *results = sums
    settled, woba, hits, home_runs = results
    return {
        "balls": balls,
        "scored": scored,
        "xwoba": xwoba / scored if scored else None,
        "woba": woba / settled if settled else None,
        "expected_hits": hit_chances,
        "hits": hits,
        "expected_home_runs": home_run_chances,
        "home_runs": home_runs,
        "barrels": barrels,
    }
