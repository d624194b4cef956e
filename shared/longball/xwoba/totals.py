"""Sums and means over one game's balls in play."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from longball.vocabulary import SIDES
from longball.xwoba.outcomes import CLASS_OF_OUTCOME, HOME_RUN, OUT, VALUES

Contact = Mapping[str, Any]


def totals(contacts: Sequence[Contact]) -> dict[str, Any]:
    """`hitters` and `pitchers` (lists), `teams` (by batting side) and `game`.

    Each contact holds a `BattedBall`'s fields and its scores. An unscored ball counts in `balls`
    and in nothing else, so it never drags a mean toward zero. One whose outcome is not in play
    has been withdrawn, and is left out.
    """
    in_play = sorted(
        (row for row in contacts if row.get("outcome") in (None, *CLASS_OF_OUTCOME)),
        key=lambda row: row["at_bat_number"],
    )
    return {
        "hitters": _by_player(in_play, "batter", {side: side for side in SIDES}),
        "pitchers": _by_player(in_play, "pitcher", dict(zip(SIDES, SIDES[::-1], strict=True))),
        "teams": {side: _line([row for row in in_play if row["side"] == side]) for side in SIDES},
        "game": _line(in_play),
    }


def _by_player(
    contacts: Sequence[Contact], role: str, own_side: Mapping[Any, str]
) -> list[dict[str, Any]]:
    players: dict[tuple[str, int], list[Contact]] = {}
    for row in contacts:
        players.setdefault((own_side[row["side"]], row[f"{role}_id"]), []).append(row)
    return [
        {
            f"{role}_id": player_id,
            "name": next(filter(None, (row.get(f"{role}_name") for row in own)), None),
            "side": side,
            **_line(own),
        }
        for (side, player_id), own in players.items()
    ]


def _line(contacts: Sequence[Contact]) -> dict[str, Any]:
    scored = [row for row in contacts if row["xwoba"] is not None]
    classes = [CLASS_OF_OUTCOME[row["outcome"]] for row in scored if row.get("outcome")]
    return {
        "balls": len(contacts),
        "scored": len(scored),
        "xwoba": _mean([row["xwoba"] for row in scored]),
        "woba": _mean([VALUES[outcome] for outcome in classes]),
        "expected_hits": round(math.fsum([1 - row["p_out"] for row in scored]), 6),
        "hits": len(classes) - classes.count(OUT),
        "expected_home_runs": round(math.fsum([row["p_home_run"] for row in scored]), 6),
        "home_runs": classes.count(HOME_RUN),
        "barrels": sum(row["barrel"] for row in scored),
    }


def _mean(values: Sequence[float]) -> float | None:
    return round(math.fsum(values) / len(values), 6) if values else None
