"""What each park's weather and roof are usually like. It stands in for whatever is unknown."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from longball.pregame.matchups import Weather
from longball.pregame.table import Columns, Floats, Ids, Table, bounded, known_or, pair

INDOORS_F: Final = 72.0
LEAGUE_F: Final = 73.0
# Open-air games by month, from January.
_LEAGUE_MONTH_F: Final = np.array([60.0, 60, 60, 62, 69, 77, 81, 80, 74, 66, 60, 60])
_KEPT_EACH_SEASON: Final = 0.75
_NEW_ROOF_CLOSED: Final = 0.6
_WHOLE_YEAR: Final = 0

BLANK: Final = Table.empty("roofs", "closed", "open", "open_warmth", "wind", "games", "warmth")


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


class Air(NamedTuple):
    """What the ball flies through, with the roof weighed by its chance of being closed."""

    temperature_f: Floats
    wind_out_mph: Floats
    closed: Floats


def add_season(table: Table, team_games: Columns) -> Table:
    closed, venue_ids = team_games["closed"], team_games["venue_id"]
    warmth = team_games["temperature_f"] - _LEAGUE_MONTH_F[team_games["month"] - 1]
    measured = (closed == 0) & np.isfinite(warmth)
    felt = np.where(closed == 1, INDOORS_F, team_games["temperature_f"]) - LEAGUE_F
    sums = {
        "roofs": np.isfinite(closed),
        "closed": closed == 1,
        "open": measured,
        "open_warmth": np.where(measured, warmth, 0),
        "wind": np.where(measured, known_or(team_games["wind_out_mph"], 0), 0),
        "games": measured | (closed == 1),
        "warmth": np.where(measured | (closed == 1), felt, 0),
    }
    # A season without weather teaches nothing, so it makes nothing fade either.
    table = table.scaled(_KEPT_EACH_SEASON if measured.any() else 1)
    table = table.plus(pair(venue_ids, team_games["month"]), sums)
    return table.plus(pair(venue_ids, _WHOLE_YEAR), sums)


def climate_at(table: Table, venue_ids: Ids, months: ArrayLike) -> Climate:
    year, month = table.at(pair(venue_ids, _WHOLE_YEAR)), table.at(pair(venue_ids, months))
    usual_closed = year["closed"] / np.maximum(year["roofs"], 1e-9)
    habit = (year["closed"] + _NEW_ROOF_CLOSED) / (year["roofs"] + 1)
    warmth = (month["open_warmth"] + 6 * year["open_warmth"] / (year["open"] + 6)) / (
        month["open"] + 6
    )
    usual_warmth = year["warmth"] / (year["games"] + 20)
    return Climate(
        usual_f=LEAGUE_F + usual_warmth,
        usual_wind_out_mph=year["wind"] / (year["games"] + 20),
        usual_closed=usual_closed,
        month_f=_LEAGUE_MONTH_F[np.subtract(months, 1)] + warmth,
        open_wind_out_mph=year["wind"] / (year["open"] + 20),
        month_warmth_f=(month["warmth"] - month["games"] * usual_warmth) / (month["games"] + 6),
        month_closed=(month["closed"] + 6 * habit) / (month["roofs"] + 6),
    )


def air_in(climate: Climate, weather: Weather) -> Air:
    # A roof is at least as likely to be closed as it is to rain.
    closed = known_or(weather.closed, np.fmax(climate.month_closed, weather.rain_chance_pct / 100))
    # The fit has seen nothing beyond these bounds.
    outdoors_f = bounded(known_or(weather.temperature_f, climate.month_f), 30, 110)
    wind_out_mph = bounded(known_or(weather.wind_out_mph, climate.open_wind_out_mph), -25, 25)
    return Air(closed * INDOORS_F + (1 - closed) * outdoors_f, (1 - closed) * wind_out_mph, closed)
