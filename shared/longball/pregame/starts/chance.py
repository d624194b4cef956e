"""Each active hitter's chance of starting, and the nine that it points to."""

from typing import Final

import numpy as np

from longball.pregame.fitted.measures import log_rating
from longball.pregame.fitted.terms import usual_slot
from longball.pregame.matchups import Matchups
from longball.pregame.model import Model, Terms, weighted_sum
from longball.pregame.table import (
    REGISTER_BITS,
    Floats,
    Ids,
    Tables,
    bounded,
    known_or,
    pair,
    places_from_last,
    unpack,
)

_AGE: Final = np.arange(REGISTER_BITS)
_QUICK, _STEADY, _SLOW = (0.5 ** (_AGE / half_life) for half_life in (2.5, 7, 25))


def start_terms(usage: Tables, sums: Tables, matchups: Matchups) -> Terms:
    """The rows must be each side's active hitters, since they compete for the same nine places."""
    schedule = _games(usage["schedules"].at(matchups.team_id))
    own = _games(usage["lineups"].at(pair(matchups.team_id, matchups.batter_id)))
    started, appeared = own["started"], own["appeared"]
    left = matchups.starter_left
    # Games before he joined the team or during a long absence are no sign of being benched.
    seen = np.cumsum(np.pad(appeared, ((0, 0), (0, 5)))[:, ::-1], axis=1)[:, ::-1]
    around = schedule["played"] * (seen[:, :-5] > seen[:, 5:])
    around = np.maximum(around, np.cumsum(appeared, axis=1) == 0)
    same_hand = np.where(schedule["against_left"], left[:, None], 1 - left[:, None])

    def share(among: Floats, weights: Floats, prior: Floats | float, games: float) -> Floats:
        return ((started * among) @ weights + games * prior) / (among @ weights + games)

    slow = share(around, _SLOW, 0.5, 1)
    steady, quick = share(around, _STEADY, slow, 0.5), share(around, _QUICK, slow, 0.3)
    hand_gap = share(around * same_hand, _SLOW, slow, 1.5) - slow
    by_hand = share(around * same_hand, _STEADY, bounded(steady + hand_gap, 0.03, 0.97), 1)
    last, before = started[:, 0], started[:, 1]
    last_like_today = started[np.arange(len(last)), same_hand.argmax(axis=1)]
    idle = appeared.argmax(axis=1)
    streak = np.log1p(np.minimum(np.cumprod(started, axis=1).sum(axis=1), 15))
    role = sums["roles"].at(matchups.batter_id)
    catcher = role["catcher"] / (role["catcher_due"] + 0.01)
    rest_days = matchups.day.toordinal() - usage["last_games"].at(matchups.team_id)["day"] - 1
    rested, new_season = (rest_days > 0) * 1.0, (rest_days > 30) * 1.0
    day_game = known_or(matchups.day_game, 0.37)
    short_night = day_game * (1 - schedule["day_game"][:, 0]) * (1 - rested)
    new_hand = 1 - same_hand[:, 0]
    bats_left = matchups.bats_left
    edge = bats_left * (1 - left) + (1 - bats_left) * left - 0.5
    slot = (usual_slot(role) - 5) / 4
    likely = by_hand * 0.75**idle * (1 - 0.5 * new_season)

    def on_side(values: Floats) -> Floats:
        return np.bincount(matchups.side_number, values)[matchups.side_number]

    main = {
        "constant": np.ones(len(last)),
        "by_hand": _logit(by_hand),
        "last": last,
        "catcher": catcher,
        "catcher_last": catcher * last,
    }
    settings = {
        "rested": rested,
        "short_night": short_night,
        "day_game": day_game,
        "new_hand": new_hand,
        "new_season": new_season,
        "second_game": (matchups.game_number > 1) * 1.0,
        "before": before,
        "streak": streak,
        "slot": slot,
        "edge": edge,
        "steady": _logit(steady),
        "crowding": bounded(on_side(likely) - 8.6, -2, 2),
    }
    crossed = {f"{a}.{b}": main[a] * settings[b] for a in main for b in settings}
    missed = {f"idle.{games}": (idle >= games) * 1.0 for games in (1, 2, 3, 4, 6)}
    return {
        **main,
        **crossed,
        **missed,
        **{f"{name}.regular": value * slow for name, value in missed.items()},
        "slow": _logit(slow),
        "quick": _logit(quick),
        "hand_gap": hand_gap,
        "last_like_today": last_like_today,
        "third_last": started[:, 2],
        "three_straight.catcher": last * before * started[:, 2] * catcher,
        "benched_twice": (1 - last) * (1 - before),
        "replaced": own["replaced"][:, 0],
        "replaced.regular": own["replaced"][:, 0] * slow,
        "left_early": own["left_early"][:, 0],
        "left_early.regular": own["left_early"][:, 0] * slow**2,
        "left_early_then_out": own["left_early"][np.arange(len(last)), idle] * (idle > 0) * slow,
        "homered": own["homered"][:, 0],
        "caught": own["caught"][:, 0],
        "caught.short_night": own["caught"][:, 0] * short_night,
        "caught.rested": own["caught"][:, 0] * rested,
        "caught_twice": own["caught"][:, 0] * own["caught"][:, 1],
        "rival_catchers": catcher * bounded(on_side(likely * catcher) - likely * catcher, 0, 1.5),
        "edge_against_left": edge * left,
        "edge_part_timer": edge * slow * (1 - slow),
        "edge_new_hand": edge * new_hand,
        "tenure": np.log1p(around @ _SLOW),
        "power": log_rating("hitters", sums["hitters"].at(matchups.batter_id), "hr_recent"),
    }


def log_odds_of_starting(usage: Tables, sums: Tables, model: Model, matchups: Matchups) -> Floats:
    return weighted_sum(model.starts, start_terms(usage, sums, matchups))


def chance(log_odds: Floats) -> Floats:
    return 1 / (1 + np.exp(-log_odds))


def projected_slots(sums: Tables, matchups: Matchups, chances: Floats) -> Ids:
    """1 to 9 for each side's likeliest nine, a catcher among them, in their usual order; else 0."""
    role = sums["roles"].at(matchups.batter_id)
    catches = role["catcher"] > 0.5 * role["catcher_due"]
    first_catcher = catches & (_rank(matchups, np.where(catches, -chances, 1)) == 1)
    chosen = _rank(matchups, -chances - first_catcher) <= 9
    return chosen * _rank(matchups, np.where(chosen, usual_slot(role), np.inf))


def likely_slots(sums: Tables, matchups: Matchups, slots: Ids) -> Ids:
    """Where each would bat if he started: a hitter outside the nine gets his usual slot."""
    usual = usual_slot(sums["roles"].at(matchups.batter_id))
    return np.where(slots > 0, slots, np.rint(usual).astype(np.int64))


def _rank(matchups: Matchups, values: Floats) -> Ids:
    """From 1 for the lowest on each side. Rounding keeps float noise from breaking ties."""
    order = np.lexsort((matchups.batter_id, values.round(9)))[::-1]
    ranks = np.empty(len(order), np.int64)
    ranks[order] = places_from_last(matchups.side_number[order]) + 1
    return ranks


def _games(registers: dict[str, Floats]) -> dict[str, Floats]:
    return dict(zip(registers, unpack(np.array(list(registers.values()))), strict=True))


def _logit(share: Floats) -> Floats:
    return np.log((share + 0.01) / (1.01 - share))
