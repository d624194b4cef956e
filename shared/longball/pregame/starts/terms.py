"""The terms of the chance of starting: recent starts, position, rest and the starter's hand."""

from collections.abc import Callable
from typing import Final, NamedTuple

import numpy as np

from longball.pregame.coefficients import Terms
from longball.pregame.inputs.matchups import Matchups
from longball.pregame.measures.hitters import HITTERS
from longball.pregame.measures.roles import ROLES, usual_slot
from longball.pregame.starts.usage import GAMES_KEPT
from longball.stats.arrays import Floats, Mask, bounded, known_or
from longball.stats.keyed import Totals
from longball.stats.keys import pair

_GAMES_AGO: Final = np.arange(GAMES_KEPT)
_QUICK, _STEADY, _SLOW = range(3)
_FADING: Final = 0.5 ** (_GAMES_AGO / np.array([[2.5], [7], [25]]))  # half-lives in games
# A game counts as one he could have started if he appeared in it or in one of the four before.
_WITHIN_FIVE: Final = np.tri(GAMES_KEPT) - np.tri(GAMES_KEPT, k=-5)
_STALE_AFTER_DAYS: Final = 7
_DAY_GAMES: Final = 0.37


class _Starts(NamedTuple):
    """Starts, and games that he could have started, with a row for each speed of fading."""

    starts: Floats
    games: Floats

    def share(self, speed: int, prior: Floats | float, prior_games: float) -> Floats:
        return (self.starts[speed] + prior_games * prior) / (self.games[speed] + prior_games)


class _Form:
    """Each hitter's place in his team's recent games. Columns run from the last game backward."""

    def __init__(self, usage: Totals, sums: Totals, matchups: Matchups) -> None:
        self.schedule = usage["schedules"].at(matchups.team_id)
        self.own = usage["lineups"].at(pair(matchups.team_id, matchups.batter_id))
        self.role = ROLES.of(sums, matchups.batter_id)
        self.hitter = HITTERS.of(sums, matchups.batter_id)
        self.catcher = self.role.mean("catcher", 0, 0.01)
        self.slot = (usual_slot(self.role) - 5) / 4
        self.idle = self.own["appeared"].argmax(axis=1)
        left = matchups.starter_left[:, None]
        self.same_hand = np.where(self.schedule["against_left"], left, 1 - left)
        # Games before he joined the team, or in a long absence, are no sign of being benched.
        around = (self.own["appeared"] @ _WITHIN_FIVE > 0) | (self.idle[:, None] > _GAMES_AGO)
        overall, this_hand = self._record(around * 1.0), self._record(around * self.same_hand)
        self.tenure = np.log1p(overall.games[_SLOW])
        self.slow = overall.share(_SLOW, 0.5, 1)
        self.steady = overall.share(_STEADY, self.slow, 0.5)
        self.quick = overall.share(_QUICK, self.slow, 0.3)
        self.hand_gap = this_hand.share(_SLOW, self.slow, 1.5) - self.slow
        self.by_hand = this_hand.share(_STEADY, bounded(self.steady + self.hand_gap, 0.03, 0.97), 1)

    def _record(self, among: Floats) -> _Starts:
        return _Starts(_FADING @ (self.own["started"] * among).T, _FADING @ among.T)


def regimes(
    usage: Totals, sums: Totals, matchups: Matchups
) -> list[tuple[Mask, Callable[[], Terms]]]:
    """The rows that each set of terms applies to, and how to work it out.

    The rows must be each side's active hitters, since they compete for the same nine places.
    """
    form = _Form(usage, sums, matchups)
    days_off = matchups.day.toordinal() - usage["last_games"].at(matchups.team_id)["day"] - 1
    stale = days_off > _STALE_AFTER_DAYS
    return [
        (~stale, lambda: _in_season(form, matchups, np.where(days_off > 0, 1.0, 0.0))),
        (stale, lambda: _after_a_break(form, matchups)),
    ]


def start_terms(usage: Totals, sums: Totals, matchups: Matchups) -> Terms:
    """Every term, each of which is 0 outside its own regime."""
    return {
        name: term * applies
        for applies, terms in regimes(usage, sums, matchups)
        for name, term in terms().items()
    }


def _in_season(form: _Form, matchups: Matchups, rested: Floats) -> Terms:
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
        **_crossed(main, circumstances),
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
        "power": form.hitter.rating("hr_recent"),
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
        "experience": np.log((form.hitter.observed("pa") + 20) / 600),
        "power": form.hitter.rating("hr"),
    }
    return {f"after_a_break.{name}": term for name, term in terms.items()}


def _crossed(first: Terms, second: Terms) -> Terms:
    """Each of the first times each of the second."""
    products = np.array(list(first.values()))[:, None] * np.array(list(second.values()))
    names = [f"{a}.{b}" for a in first for b in second]
    return dict(zip(names, products.reshape(len(names), products.shape[2]), strict=True))


def _log_odds(share: Floats) -> Floats:
    return np.log((share + 0.01) / (1.01 - share))
