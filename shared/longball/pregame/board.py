"""A game's board: a pure function of its facts and the ratings."""

import math
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from longball.arguments import expect
from longball.conditions import Conditions, compass_bearing_deg
from longball.documents.boards import GameBoard, GameWeather
from longball.documents.hitters import HitterRow
from longball.events.facts import GameFacts
from longball.pregame.fitted.totals import home_run_counts
from longball.pregame.forecast import DECIMALS, Multipliers, Outlook, forecast
from longball.pregame.forecasters import FORECASTERS
from longball.pregame.inputs.facts import weather_of
from longball.pregame.measures.climate import Climate, closed_chance
from longball.pregame.outlook import game_outlooks
from longball.pregame.ratings import Ratings
from longball.pregame.ratings.age import are_old
from longball.pregame.rows import TOTAL_DECIMALS, Rows
from longball.times import iso


class _BeforeWeather(NamedTuple):
    """Weather changes often, so the ratings keep the rest of each recent game's board."""

    made_from: Hashable
    outlooks: tuple[Outlook, ...]
    climate: Climate
    rows: Rows


def game_board(facts: GameFacts, ratings: Ratings) -> GameBoard:
    """The board as JSON-ready dicts and lists, which are the caller's to change."""
    return game_boards([facts], ratings)[0]


def game_boards(games: Sequence[GameFacts], ratings: Ratings) -> list[GameBoard]:
    """The same boards as `game_board` gives, in a fraction of the time for games of one date."""
    kept = expect(ratings, Ratings, "ratings").results
    keys = [_all_but_weather(expect(facts, GameFacts, "facts")) for facts in games]
    found = [kept.get(("board", facts.game_id)) for facts in games]
    wanted = [place for place, old in enumerate(found) if not old or old.made_from != keys[place]]
    for day in {games[place].official_date for place in wanted}:
        places = [place for place in wanted if games[place].official_date == day]
        outlooks = game_outlooks([games[place] for place in places], ratings)
        for place, outlook in zip(places, outlooks, strict=True):
            rows = Rows(games[place], outlook, ratings)
            new = _BeforeWeather(keys[place], outlook.by_model, outlook.climate, rows)
            found[place] = kept.keep(("board", games[place].game_id), new)
    return [_board(*each, ratings) for each in zip(games, found, strict=True)]


def _all_but_weather(game: GameFacts) -> Hashable:
    return (
        *(game.official_date, game.starts_at, game.start_time_tbd, game.day_night),
        *(game.game_number, game.game_type, game.away, game.home),
        *(game.park, game.left_park_factor, game.right_park_factor),
    )


def _board(facts: GameFacts, before: _BeforeWeather, ratings: Ratings) -> GameBoard:
    park, weather, postseason = facts.park, weather_of(facts), facts.game_type == "postseason"
    effects = [each.weather(ratings, before.climate, weather) for each in FORECASTERS]
    hitters = [] if facts.status in ("postponed", "cancelled") else _hitters(before, effects)
    park_factor, weather_factor = before.rows.park_factor(), float(math.prod(effects[0].values()))
    away, home = before.rows.sides(hitters, weather_factor)
    expected_home_runs = away["expected_home_runs"] + home["expected_home_runs"]
    return {
        "game_id": facts.game_id,
        "date": facts.official_date.isoformat(),
        "starts_at": iso(facts.starts_at, "auto"),
        "start_time_tbd": facts.start_time_tbd,
        "game_number": facts.game_number,
        "game_type": facts.game_type,
        "day_night": facts.day_night,
        "status": facts.status,
        "frozen": facts.first_pitch_at is not None,
        "first_pitch_at": iso(facts.first_pitch_at, "auto") if facts.first_pitch_at else None,
        "made_late": facts.made_late,
        "hindsight": ratings.through >= facts.official_date,
        "later_coefficients": ratings.model.fitted_through >= facts.official_date.year,
        "simulated": facts.simulated,
        "ratings_through": ratings.through.isoformat(),
        "ratings_age_days": (facts.official_date - ratings.through).days,
        "old_ratings": are_old(ratings.through, facts.official_date, postseason=postseason),
        "venue": {
            "venue_id": park.venue_id,
            "name": park.name,
            "roof_type": park.roof_type,
            "time_zone": park.time_zone,
            "known": park.known,
        },
        "roof": facts.conditions.roof,
        "roof_closed_chance": round(float(closed_chance(before.climate, weather)), DECIMALS),
        "weather": _weather(facts.conditions, facts.park.bearing_deg),
        "expected_home_runs": round(expected_home_runs, TOTAL_DECIMALS),
        "park_factor": round(park_factor, TOTAL_DECIMALS),
        "weather_factor": round(weather_factor, TOTAL_DECIMALS),
        "park_weather_factor": round(park_factor * weather_factor, TOTAL_DECIMALS),
        "notices": [notice.copy() for notice in facts.notices],
        "away": away,
        "home": home,
        "hitters": hitters,
    }


def _hitters(before: _BeforeWeather, effects: Sequence[Multipliers]) -> list[HitterRow]:
    figures = list(map(forecast, FORECASTERS, before.outlooks, effects))
    return before.rows.filled(figures, home_run_counts(figures[0]), effects[0])


def _weather(conditions: Conditions, park_bearing_deg: float | None) -> GameWeather:
    wind, forecast_wind = conditions.wind, conditions.forecast_wind
    from_deg = compass_bearing_deg(forecast_wind, park_bearing_deg) if forecast_wind else None
    return {
        "temperature_f": _rounded(conditions.temperature_f),
        "humidity_pct": _rounded(conditions.humidity_pct),
        "wind_mph": _rounded(wind.mph) if wind else None,
        "wind_toward_deg": _rounded(wind.toward_deg) if wind else None,
        "wind_out_mph": _rounded(wind.out_mph) if wind else None,
        "rain_chance_pct": _rounded(conditions.rain_chance_pct),
        "wind_direction": wind.direction if wind else None,
        "forecast_wind_out_mph": _rounded(forecast_wind.out_mph) if forecast_wind else None,
        "forecast_wind_mph": _rounded(forecast_wind.mph) if forecast_wind else None,
        "forecast_wind_from_deg": _rounded(from_deg),
    }


def _rounded(value: float | None) -> float | None:
    return value and round(value, DECIMALS)
