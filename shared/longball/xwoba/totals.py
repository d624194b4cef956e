"""Sums and means over one game's balls in play."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any, Final

from longball.arguments import expect, expect_fields
from longball.documents.contacts import ContactLine, ContactTotals
from longball.vocabulary import SIDES, Side
from longball.xwoba.outcomes import CLASS_OF_OUTCOME, HOME_RUN, OUT, VALUES

_OPPONENT: Final[dict[Side, Side]] = {"away": "home", "home": "away"}
# What an outcome adds to a tally: a ball with a result, its wOBA, a hit and a home run.
_RESULTS: Final[dict[str | None, tuple[int, float, int, int]]] = {None: (0, 0.0, 0, 0)} | {
    outcome: (1, VALUES[kind], int(kind != OUT), int(kind == HOME_RUN))
    for outcome, kind in CLASS_OF_OUTCOME.items()
}
_NO_BALLS: Final[tuple[Any, ...]] = (0, 0, 0.0, 0.0, 0.0, 0, *_RESULTS[None])

# One ball's share of each sum, in the order that `_line` unpacks. Plain tuples add up fastest.
Tally = tuple[Any, ...]


def totals(contacts: Sequence[Mapping[str, Any]]) -> ContactTotals:
    """`hitters` and `pitchers` (lists), `teams` (by batting side) and `game`.

    Each contact holds a `BattedBall`'s fields and its scores. An unscored ball counts in `balls`,
    `hits` and `home_runs`. It is in neither mean, so that `woba` and `xwoba` describe the same
    balls. One whose outcome is not in play has been withdrawn, and is left out.
    """
    # One row shows whether they are contacts, and this runs again for every live ball.
    for row in expect(contacts, Sequence, "contacts")[:1]:
        expect_fields(row, ("at_bat_number", "side", "xwoba"), "scored balls in play")
    hitters: dict[tuple[int, Side], list[Tally]] = {}
    pitchers: dict[tuple[int, Side], list[Tally]] = {}
    teams: dict[Side, list[Tally]] = {side: [] for side in SIDES}
    names: dict[int, str | None] = {}
    for row in sorted(contacts, key=itemgetter("at_bat_number")):
        if (result := _RESULTS.get(row.get("outcome"))) is None:
            continue
        if row["xwoba"] is None:
            tally: Tally = (1, 0, 0.0, 0.0, 0.0, 0, 0, 0.0, *result[2:])
        else:
            expected = row["xwoba"], 1 - row["p_out"], row["p_home_run"]
            tally = (1, 1, *expected, row["barrel"], *result)
        side, batter_id, pitcher_id = row["side"], row["batter_id"], row["pitcher_id"]
        hitters.setdefault((batter_id, side), []).append(tally)
        pitchers.setdefault((pitcher_id, _OPPONENT[side]), []).append(tally)
        teams[side].append(tally)
        names[batter_id] = row.get("batter_name") or names.get(batter_id)
        names[pitcher_id] = row.get("pitcher_name") or names.get(pitcher_id)

    return {
        "hitters": [
            {"batter_id": player_id, "name": names[player_id], "side": side, **_kept_line(*tallies)}
            for (player_id, side), tallies in hitters.items()
        ],
        "pitchers": [
            {
                "pitcher_id": player_id,
                "name": names[player_id],
                "side": side,
                **_kept_line(*tallies),
            }
            for (player_id, side), tallies in pitchers.items()
        ],
        "teams": {side: _line(tallies) for side, tallies in teams.items()},
        "game": _line(teams["away"] + teams["home"]),
    }


@lru_cache(maxsize=2048, typed=True)
def _kept_line(*tallies: Tally) -> ContactLine:
    """A new ball changes two players' lines, and leaves the rest of the game's as they were."""
    return _line(tallies)


def _line(tallies: Sequence[Tally]) -> ContactLine:
    sums: Iterable[Any] = map(sum, zip(*tallies, strict=True)) if tallies else _NO_BALLS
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
