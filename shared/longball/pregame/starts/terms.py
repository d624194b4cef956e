"""The terms of the chance of starting: recent starts, position, rest and the starter's hand."""

from collections.abc import Callable
from typing import Final

import numpy as np

from longball.pregame.coefficients import Terms
from longball.pregame.starts.form import Form, log_odds
from longball.pregame.starts.usage import WINTER_DAYS
from longball.stats.arrays import Floats, bounded, known_or

_STALE_AFTER_DAYS: Final = 5  # longer than the All-Star break, as after an opening series abroad
_DAY_GAMES: Final = 0.37
_USUAL_AGE: Final = 28


def regimes(form: Form) -> list[tuple[Floats, Callable[[Form], Terms]]]:
    """Each set of terms, and how fully it applies to each hitter.

    The hitters must be all of each side's, since they compete for the same nine places.
    """
    stale = form.days_off > _STALE_AFTER_DAYS
    return [
        (~stale * (1 - form.returning), _in_season),
        (~stale * form.returning, _on_returning),
        (np.where(stale, 1.0, 0.0), _after_a_break),
    ]


def regular_season_terms(form: Form) -> Terms:
    """Every term, each of which is 0 outside the regimes that have it."""
    found: dict[str, Floats] = {}
    for applies, terms in regimes(form):
        for name, term in terms(form).items():
            found[name] = found.get(name, 0) + term * applies
    return found


def _in_season(form: Form) -> Terms:
    matchups, rested = form.matchups, np.where(form.days_off > 0, 1.0, 0.0)
    own, catcher, slow, edge = form.own, form.catcher, form.slow, matchups.platoon_edge
    started, caught, rows = own["started"], own["caught"], np.arange(len(slow))
    last, before, third = started.T[:3]
    day_game = known_or(matchups.day_game, _DAY_GAMES)
    short_night = day_game * (1 - form.schedule["day_game"][:, 0]) * (1 - rested)
    new_hand = 1 - form.same_hand[:, 0]
    unseen = form.days_unseen > WINTER_DAYS
    main = {
        "constant": np.ones(len(last)),
        "by_hand": log_odds(form.by_hand),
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
        "steady": log_odds(form.steady),
        "crowding": form.crowding(form.likely),
    }
    idle = {f"idle_{games}": form.idle >= games for games in (1, 2, 3, 4, 6)}
    return {
        **main,
        **_crossed(main, circumstances),
        **idle,
        **{f"{name}.regular": missed * slow for name, missed in idle.items()},
        "slow": log_odds(slow),
        "quick": log_odds(form.quick),
        "hand_gap": form.hand_gap,
        "last_against_this_hand": started[rows, form.same_hand.argmax(axis=1)],
        "third_last": third,
        "catcher.three_straight": last * before * third * catcher,
        "catcher.rivals": form.rival_catchers(form.likely),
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
        # One of last year's hitters who misses this year's first games has probably left.
        "unseen_this_year": unseen,
        "unseen_this_year.regular": unseen * slow,
    }


def _on_returning(form: Form) -> Terms:
    """Back from injury, called up or newly signed, he plays about as often as he used to."""
    edge = form.matchups.platoon_edge
    terms = {
        "constant": np.ones(len(edge)),
        "by_hand": log_odds(form.by_hand),
        "usual": log_odds(form.usual),
        "tenure": form.tenure,
        "absence": np.log((form.idle + 1) / 15),
        "edge": edge,
        "edge.part_timer": edge * 4 * form.slow * (1 - form.slow),
        "slot": form.slot,
        "catcher": form.catcher,
        "catcher.rivals": form.rival_catchers(form.likely),
        "crowding": form.crowding(form.likely),
        "experience": form.experience(),
        "debut": form.hitter.observed("pa") == 0,
        "power": form.hitter.rating("hr"),
    }
    return {f"returning.{name}": term for name, term in terms.items()}


def _after_a_break(form: Form) -> Terms:
    """On opening day, or with old ratings, who sat out the last game or two says little."""
    matchups, winter = form.matchups, form.days_unseen > WINTER_DAYS
    age = np.where(matchups.born, (matchups.day.toordinal() - matchups.born) / 365.25, _USUAL_AGE)
    # Free agency comes at about thirty, and a hitter who came lately often has a short contract.
    veteran = winter * bounded((age - _USUAL_AGE) / 4, 0, 1.5)
    days_played = form.days_with_team - form.days_unseen
    terms = {
        "constant": np.ones(len(form.slow)),
        "slow": log_odds(form.slow),
        "hand_gap": form.hand_gap,
        "edge": matchups.platoon_edge,
        "slot": form.slot,
        "catcher": form.catcher,
        "experience": form.experience(),
        "power": form.hitter.rating("hr"),
        "usual": log_odds(form.usual),
        "veteran": veteran,
        "veteran.regular": veteran * form.slow,
        "veteran.came_in_summer": veteran * (days_played < 120),
        "veteran.came_last_year": veteran * (days_played < 240),
        "new_to_team": form.returning,
    }
    missed_a_series_abroad = winter & (form.days_off < WINTER_DAYS)
    own = {f"after_a_break.{name}": term for name, term in terms.items()}
    return own | {"unseen_this_year": np.where(missed_a_series_abroad, 1.0, 0.0)}


def _crossed(first: Terms, second: Terms) -> Terms:
    """Each of the first times each of the second."""
    products = np.array(list(first.values()))[:, None] * np.array(list(second.values()))
    names = [f"{a}.{b}" for a in first for b in second]
    return dict(zip(names, products.reshape(len(names), products.shape[2]), strict=True))
