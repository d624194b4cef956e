"""What each park's weather and roof are usually like. It stands in for whatever is unknown."""

from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from longball.pregame.inputs.matchups import Weather
from longball.stats.arrays import Columns, Floats, Ints, bounded, known_or
from longball.stats.keyed import KeyedColumns, Totals
from longball.stats.keys import pair

INDOORS_F: Final = 72.0
LEAGUE_F: Final = 73.0
PER_DEGREE_F: Final = 0.009
PER_MPH_OUT: Final = 0.0065
WIND_PRIOR: Final = 30_000
# Open-air games by month, from January.
_LEAGUE_MONTH_F: Final = np.array([60.0, 60, 60, 62, 69, 77, 81, 80, 74, 66, 60, 60])
_KEPT_EACH_SEASON: Final = 0.75
_NEW_ROOF_CLOSED: Final = 0.6
_WHOLE_YEAR: Final = 0
_REPORTED_PER_FORECAST_MPH: Final = (
    0.56  # the slope in 2021-22, each measured from the park's usual
)

BLANK: Final = KeyedColumns.empty(
    "roofs",
    "closed",
    "open",
    "open_warmth",
    "wind",
    "games",
    "warmth",
    "forecasts",
    "forecast_wind",
)


class Climate(NamedTuple):
    usual_f: Floats
    """Over all of the park's games, indoors or out."""
    usual_wind_out_mph: Floats
    usual_closed: Floats
    month_f: Floats
    """With the roof open."""
    open_wind_out_mph: Floats
    month_closed: Floats
    month_warmth_f: Floats
    """How much warmer than usual its games are in this month, indoors or out."""
    wind_slope: Floats
    """What a mile an hour of wind blowing out does here, on the log scale."""
    forecast_out_mph: Floats
    """The usual forecast wind with the roof open. NaN in ratings that have seen no forecasts."""


class Air(NamedTuple):
    """What the ball flies through, with the roof weighed by its chance of being closed."""

    temperature_f: Any
    wind_out_mph: Any
    closed: Any
    unusual_forecast_mph: Any = 0.0
    """How much harder than usual the forecast has the wind blowing out. 0 without a forecast."""
    unusual_wind_mph: Any = 0.0
    """The same for `wind_out_mph`, and also 0 without a forecast."""


INDOORS: Final = Air(INDOORS_F, 0.0, 1.0)


def add_season(climates: KeyedColumns, team_games: Columns) -> KeyedColumns:
    closed, venue_ids = team_games["closed"], team_games["venue_id"]
    warmth = team_games["temperature_f"] - _LEAGUE_MONTH_F[team_games["month"] - 1]
    measured = (closed == 0) & np.isfinite(warmth)
    felt = np.where(closed == 1, INDOORS_F, team_games["temperature_f"]) - LEAGUE_F
    reported_mph = np.where(team_games["wind_reported"], team_games["wind_out_mph"], np.nan)
    forecast = (closed == 0) & np.isfinite(team_games["forecast_out_mph"])
    sums = {
        "roofs": np.isfinite(closed),
        "closed": closed == 1,
        "open": measured,
        "open_warmth": np.where(measured, warmth, 0),
        "wind": np.where(measured, known_or(reported_mph, 0), 0),
        "games": measured | (closed == 1),
        "warmth": np.where(measured | (closed == 1), felt, 0),
        "forecasts": forecast,
        "forecast_wind": np.where(forecast, team_games["forecast_out_mph"], 0),
    }
    # A season without weather teaches nothing, so it makes nothing fade either.
    climates = climates.scaled(_KEPT_EACH_SEASON if measured.any() else 1)
    climates = climates.plus(pair(venue_ids, team_games["month"]), sums)
    return climates.plus(pair(venue_ids, _WHOLE_YEAR), sums)


def climate_at(sums: Totals, venue_ids: Ints, months: ArrayLike) -> Climate:
    climates, park = sums["climate"], sums["parks"].at(venue_ids)
    year, month = climates.at(pair(venue_ids, _WHOLE_YEAR)), climates.at(pair(venue_ids, months))
    usual_closed = year["closed"] / np.maximum(year["roofs"], 1e-9)
    habit = (year["closed"] + _NEW_ROOF_CLOSED) / (year["roofs"] + 1)
    warmth = (month["open_warmth"] + 6 * year["open_warmth"] / (year["open"] + 6)) / (
        month["open"] + 6
    )
    usual_warmth = year["warmth"] / (year["games"] + 20)
    open_wind_mph = year["wind"] / (year["open"] + 20)
    forecast_mph = (year["forecast_wind"] + 20 * open_wind_mph) / (year["forecasts"] + 20)
    return Climate(
        usual_f=LEAGUE_F + usual_warmth,
        usual_wind_out_mph=year["wind"] / (year["games"] + 20),
        usual_closed=usual_closed,
        month_f=_LEAGUE_MONTH_F[np.subtract(months, 1)] + warmth,
        open_wind_out_mph=open_wind_mph,
        month_warmth_f=(month["warmth"] - month["games"] * usual_warmth) / (month["games"] + 6),
        month_closed=(month["closed"] + 6 * habit) / (month["roofs"] + 6),
        wind_slope=PER_MPH_OUT + park["wind"] / (park["wind_expected"] + WIND_PRIOR),
        forecast_out_mph=forecast_mph + (0 if climates.column("forecasts").any() else np.nan),
    )


def closed_chance(climate: Climate, weather: Weather) -> Floats:
    """Until its state is known, a roof is at least as likely to be closed as it is to rain."""
    return known_or(weather.closed, np.fmax(climate.month_closed, weather.rain_chance_pct / 100))


def air_in(climate: Climate, weather: Weather) -> Air:
    closed = closed_chance(climate, weather)
    # The fit has seen nothing beyond these bounds.
    outdoors_f = bounded(known_or(weather.temperature_f, climate.month_f), 30, 110)
    usual_mph, is_open, reported = climate.open_wind_out_mph, 1 - closed, weather.wind_reported
    unusual_forecast_mph = bounded(weather.forecast_out_mph, -25, 25) - climate.forecast_out_mph
    # Until MLB reports the wind, the forecast says what the report is likely to be.
    likely_mph = usual_mph + _REPORTED_PER_FORECAST_MPH * unusual_forecast_mph
    given_mph = bounded(known_or(weather.wind_out_mph, usual_mph), -25, 25)
    wind_out_mph = reported * given_mph + (1 - reported) * known_or(likely_mph, given_mph)
    has_forecast = unusual_forecast_mph == unusual_forecast_mph  # NaN equals nothing
    return Air(
        temperature_f=closed * INDOORS_F + is_open * outdoors_f,
        wind_out_mph=is_open * wind_out_mph,
        closed=closed,
        unusual_forecast_mph=is_open * known_or(unusual_forecast_mph, 0.0),
        unusual_wind_mph=is_open * has_forecast * (wind_out_mph - usual_mph),
    )
