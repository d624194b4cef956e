"""A game's board: a pure function of its facts and the ratings."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, Final

import numpy as np

from longball.conditions import Conditions
from longball.pregame import forecast
from longball.pregame.draft import PART_DECIMALS, Draft, draft_of, iso
from longball.pregame.forecast import DECIMALS
from longball.pregame.matchups import CLOSED, Weather
from longball.pregame.ratings import Ratings

if TYPE_CHECKING:
    from longball.events.facts import GameFacts

_NO_CONDITIONS: Final = Conditions()


def game_board(facts: "GameFacts", ratings: Ratings) -> dict[str, Any]:
    """The board as JSON-ready dicts and lists, which are the caller's to change."""
    settled = replace(
        facts, conditions=_NO_CONDITIONS, status="scheduled", first_pitch_at=None, made_late=False
    )
    draft = draft_of(settled, ratings)
    skies = forecast.skies(ratings, draft.sky, _weather(facts))
    park, (away, home) = facts.park, draft.sides
    return {
        "game_id": facts.game_id,
        "date": facts.official_date.isoformat(),
        "starts_at": iso(facts.starts_at),
        "start_time_tbd": facts.start_time_tbd,
        "game_number": facts.game_number,
        "game_type": facts.game_type,
        "day_night": facts.day_night,
        "status": facts.status,
        "frozen": facts.first_pitch_at is not None,
        "first_pitch_at": facts.first_pitch_at and iso(facts.first_pitch_at),
        "made_late": facts.made_late,
        "hindsight": ratings.through >= facts.official_date,
        "later_coefficients": ratings.model.fitted_through >= facts.official_date.year,
        "simulated": facts.simulated,
        "ratings_through": ratings.through.isoformat(),
        "venue": {
            "venue_id": park.venue_id,
            "name": park.name,
            "roof_type": park.roof_type,
            "time_zone": park.time_zone,
            "known": park.known,
        },
        "roof": facts.conditions.roof,
        "roof_closed_chance": round(float(skies.closed_chance), DECIMALS),
        "weather": _shown(facts.conditions),
        "away": {**away, "starter": dict(away["starter"])},
        "home": {**home, "starter": dict(home["starter"])},
        "hitters": [] if facts.status in ("postponed", "cancelled") else _rows(draft, skies),
    }


def _weather(facts: "GameFacts") -> Weather:
    conditions, wind = facts.conditions, facts.conditions.wind
    values = (
        conditions.temperature_f,
        None if wind is None else wind.out_mph if wind.mph else 0.0,
        CLOSED[conditions.roof or facts.park.roof_type],
        conditions.humidity_pct,
        conditions.rain_chance_pct,
    )
    return Weather(*(np.nan if value is None else value for value in values))


def _shown(conditions: Conditions) -> dict[str, Any]:
    wind = conditions.wind
    figures = {
        "temperature_f": conditions.temperature_f,
        "humidity_pct": conditions.humidity_pct,
        "wind_mph": wind and wind.mph,
        "wind_toward_deg": wind and wind.toward_deg,
        "wind_out_mph": wind and wind.out_mph,
        "rain_chance_pct": conditions.rain_chance_pct,
    }
    rounded = {name: value and round(value, DECIMALS) for name, value in figures.items()}
    return {**rounded, "wind_direction": wind and wind.direction}


def _rows(draft: Draft, skies: forecast.Skies) -> list[dict[str, Any]]:
    fitted, formula = (
        np.array(each).round(DECIMALS).T.tolist() for each in draft.outlook.under(skies)
    )
    weather_parts = {name: round(float(part), PART_DECIMALS) for name, part in skies.parts.items()}
    rows = []
    for place in draft.order:
        row = _with_figures(draft.rows[place].copy(), *fitted[place])
        row["formula"] = _with_figures({}, *formula[place])
        row["flags"] = row["flags"].copy()
        row["parts"] = row["parts"] | weather_parts
        rows.append(row)
    return rows


def _with_figures(
    row: dict[str, Any],
    probability: float,
    if_starts: float,
    expected_pa: float,
    hitter_skill: float,
    pitching_factor: float,
    game_env: float,
    lineup_factor: float,
) -> dict[str, Any]:
    row["probability"] = probability
    row["probability_if_starts"] = if_starts
    row["expected_pa"] = expected_pa
    row["factors"] = {
        "hitter_skill": hitter_skill,
        "pitching_factor": pitching_factor,
        "game_env": game_env,
        "confirmed_lineup_factor": lineup_factor,
    }
    return row
