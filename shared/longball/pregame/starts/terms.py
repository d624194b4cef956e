"""The terms of the chance of starting: recent starts, position, rest and the starter's hand."""

from typing import Final

import numpy as np

from longball.pregame.fitted.measures import average, log_rating, usual_slot
from longball.pregame.matchups import Matchups
from longball.pregame.model import Terms
from longball.pregame.table import (
    REGISTER_BITS,
    Columns,
    Floats,
    Mask,
    Tables,
    bounded,
    known_or,
    pair,
    unpack,
)

_GAMES_AGO: Final = np.arange(REGISTER_BITS)
_QUICK, _STEADY, _SLOW = (0.5 ** (_GAMES_AGO / half_life) for half_life in (2.5, 7, 25))
# A game counts as one he could have started if he appeared in it or in one of the four before.
_WITHIN_FIVE: Final = np.tri(REGISTER_BITS) - np.tri(REGISTER_BITS, k=-5)
_STALE_AFTER_DAYS: Final = 7
_DAY_GAMES: Final = 0.37


class _Form:
    """Each hitter's place in his team's recent games. Columns run from the last game backward."""

    def __init__(self, usage: Tables, sums: Tables, matchups: Matchups) -> None:
        self.schedule = _by_game(usage["schedules"].at(matchups.team_id))
        self.own = _by_game(usage["lineups"].at(pair(matchups.team_id, matchups.batter_id)))
        self.role = sums["roles"].at(matchups.batter_id)
        self.hitter = sums["hitters"].at(matchups.batter_id)
        self.catcher = average(self.role, "catcher", 0, 0.01)
        self.slot = (usual_slot(self.role) - 5) / 4
        self.idle = self.own["appeared"].argmax(axis=1)
        left = matchups.starter_left[:, None]
        self.same_hand = np.where(self.schedule["against_left"], left, 1 - left)
        # Games before he joined the team, or in a long absence, are no sign of being benched.
        around = (self.own["appeared"] @ _WITHIN_FIVE > 0) | (self.idle[:, None] > _GAMES_AGO)
        self.tenure = np.log1p(around @ _SLOW)
        self.slow = self._share(around, _SLOW, 0.5, 1)
        self.steady = self._share(around, _STEADY, self.slow, 0.5)
        self.quick = self._share(around, _QUICK, self.slow, 0.3)
        self.hand_gap = self._share(around * self.same_hand, _SLOW, self.slow, 1.5) - self.slow
        expected = bounded(self.steady + self.hand_gap, 0.03, 0.97)
        self.by_hand = self._share(around * self.same_hand, _STEADY, expected, 1)

    def _share(self, among: Floats, weights: Floats, prior: Floats | float, games: float) -> Floats:
        starts = (self.own["started"] * among) @ weights
        return (starts + games * prior) / (among @ weights + games)


def start_terms(usage: Tables, sums: Tables, matchups: Matchups) -> Terms:
    """The rows must be each side's active hitters, since they compete for the same nine places."""
    form = _Form(usage, sums, matchups)
    days_off = matchups.day.toordinal() - usage["last_games"].at(matchups.team_id)["day"] - 1
    stale = days_off > _STALE_AFTER_DAYS
    regimes = (
        (_in_season(form, matchups, days_off > 0), ~stale),
        (_after_a_break(form, matchups), stale),
    )
    return {
        name: term
        for terms, applies in regimes
        for name, term in zip(terms, np.array(list(terms.values())) * applies, strict=True)
    }


def _in_season(form: _Form, matchups: Matchups, rested: Mask) -> Terms:
    own, catcher, slow, edge = form.own, form.catcher, form.slow, matchups.platoon_edge
    started, caught, rows = own["started"], own["caught"], np.arange(len(slow))
    last, before, third = started.T[:3]
    day_game = known_or(matchups.day_game, _DAY_GAMES)
    short_night = day_game * (1 - form.schedule["day_game"][:, 0]) * (1 - rested)
    new_hand = 1 - form.same_hand[:, 0]
    likely = form.by_hand * 0.75**form.idle

    def on_his_side(values: Floats) -> Floats:
        return np.bincount(matchups.side_number, values).astype(float)[matchups.side_number]

    main = {
        "constant": np.ones(len(last)),
        "by_hand": _log_odds(form.by_hand),
        "last": last,
        "catcher": catcher,
        "catcher_last": catcher * last,
    }
    circumstances = {
        "rested": rested,
        "short_night": short_night,
        "day_game": day_game,
        "new_hand": new_hand,
        "second_game": matchups.game_number > 1,
        "before": before,
        "streak": np.log1p(started[:, :15].cumprod(axis=1).sum(axis=1)),
        "slot": form.slot,
        "edge": edge,
        "steady": _log_odds(form.steady),
        "crowding": bounded(on_his_side(likely) - 8.6, -2, 2),
    }
    idle = {f"idle_{games}": form.idle >= games for games in (1, 2, 3, 4, 6)}
    return {
        **main,
        **{f"{a}.{b}": main[a] * circumstances[b] for a in main for b in circumstances},
        **idle,
        **{f"{name}.regular": missed * slow for name, missed in idle.items()},
        "slow": _log_odds(slow),
        "quick": _log_odds(form.quick),
        "hand_gap": form.hand_gap,
        "last_against_this_hand": started[rows, form.same_hand.argmax(axis=1)],
        "third_last": third,
        "catcher.three_straight": last * before * third * catcher,
        "catcher.rivals": catcher
        * bounded(on_his_side(likely * catcher) - likely * catcher, 0, 1.5),
        "caught": caught[:, 0],
        "caught.short_night": caught[:, 0] * short_night,
        "caught.rested": caught[:, 0] * rested,
        "caught.twice": caught[:, 0] * caught[:, 1],
        # A regular who leaves a game early is often hurt.
        "replaced": own["replaced"][:, 0],
        "replaced.regular": own["replaced"][:, 0] * slow,
        "left_early": own["left_early"][:, 0],
        "left_early.regular": own["left_early"][:, 0] * slow**2,
        "left_early.idle_since": own["left_early"][rows, form.idle] * (form.idle > 0) * slow,
        "edge.against_left": edge * matchups.starter_left,
        "edge.part_timer": edge * slow * (1 - slow),
        "edge.new_hand": edge * new_hand,
        "homered": own["homered"][:, 0],
        "power": log_rating("hitters", form.hitter, "hr_recent"),
        "tenure": form.tenure,
    }


def _after_a_break(form: _Form, matchups: Matchups) -> Terms:
    """On opening day, or with old ratings, who sat out the last game or two says little."""
    terms = {
        "constant": np.ones(len(form.slow)),
        "slow": _log_odds(form.slow),
        "hand_gap": form.hand_gap,
        "edge": matchups.platoon_edge,
        "slot": form.slot,
        "catcher": form.catcher,
        "experience": np.log((form.hitter["pa"] + 20) / 600),
        "power": log_rating("hitters", form.hitter, "hr"),
    }
    return {f"after_a_break.{name}": term for name, term in terms.items()}


def _by_game(registers: Columns) -> dict[str, Floats]:
    return dict(zip(registers, unpack(np.array(list(registers.values()))), strict=True))


def _log_odds(share: Floats) -> Floats:
    return np.log((share + 0.01) / (1.01 - share))
