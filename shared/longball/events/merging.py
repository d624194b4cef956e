"""Between sources, each field comes from the highest that has it. Lists here are best first."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Final

from longball import parks
from longball.conditions import Conditions, Wind, compass_wind, reported_wind
from longball.events.facts import Starter
from longball.events.models import GameScheduled, RoofChanged, WeatherObserved
from longball.vocabulary import Roof, RoofType, Side

_FIXED_ROOF: Final[dict[RoofType, Roof]] = {"open": "open", "dome": "closed"}


class Merge:
    """Picks one game's fields, and remembers whether any was only learned after first pitch."""

    def __init__(self) -> None:
        self.used_reconstructed = False

    def first(self, events: Sequence[Any], field: str) -> Any:
        for event in events:
            if (value := getattr(event, field)) is not None:
                self.used_reconstructed |= event.reconstructed
                return value
        return None

    def park(self, schedules: Sequence[GameScheduled]) -> parks.Park:
        park = parks.park(schedules[0].venue_id)
        here = [schedule for schedule in schedules if schedule.venue_id == park.venue_id]
        # A blank that stayed blank until first pitch is no reason to call the forecast late.
        timely = [schedule for schedule in here if not schedule.reconstructed] or here
        blanks = {
            field: self.first(timely, f"venue_{field}")
            for field in ("bearing_deg", "latitude", "longitude", "elevation_ft")
            if getattr(park, field) is None
        }
        if posted := self.first(timely, "venue_distances"):
            blanks["signs"] = parks.Signs(**vars(posted))
        if park.known:
            return replace(park, **blanks) if blanks else park
        time_zone = self.first(timely, "venue_time_zone")
        return replace(
            park,
            name=self.first(here, "venue_name") or park.name,
            roof_type=self.first(here, "venue_roof_type") or park.roof_type,
            time_zone=time_zone and time_zone.key,
            **blanks,
        )

    def starter(self, schedules: Sequence[GameScheduled], side: Side) -> Starter:
        naming = [game for game in schedules if getattr(game, side).probable_pitcher_id is not None]
        pitcher_id = getattr(self.first(naming, side), "probable_pitcher_id", None)
        # What a source says of another pitcher must not be pinned on this one.
        entries = [
            entry
            for game in schedules
            if (entry := getattr(game, side)).probable_pitcher_id in (pitcher_id, None)
            and (self.used_reconstructed or not game.reconstructed)
        ]
        name, throws, batters_faced = (
            next((value for entry in entries if (value := getattr(entry, field)) is not None), None)
            for field in (
                "probable_pitcher_name",
                "probable_pitcher_throws",
                "expected_batters_faced",
            )
        )
        return Starter(pitcher_id, name, throws, batters_faced)

    def conditions(
        self, weather: Sequence[WeatherObserved], roofs: Sequence[RoofChanged], park: parks.Park
    ) -> Conditions:
        fixed_roof = _FIXED_ROOF.get(park.roof_type)
        # Being told late what the building already says teaches nothing.
        roofs = [told for told in roofs if not (told.reconstructed and told.roof == fixed_roof)]
        forecasts = [seen for seen in weather if seen.source == "forecast"]
        wind_sources = {
            seen.source
            for seen in weather
            if seen.wind_mph is not None or seen.wind_direction or seen.wind_from_deg is not None
        }
        return Conditions(
            temperature_f=self.first(weather, "temperature_f"),
            humidity_pct=self.first(weather, "humidity_pct"),
            wind=self._wind(weather, park),
            rain_chance_pct=self.first(weather, "rain_chance_pct"),
            roof=self.first(roofs, "roof") or fixed_roof,
            # It adds to what MLB reports, but an operator's own wind is the last word.
            forecast_wind=None if "operator" in wind_sources else self._wind(forecasts, park),
            wind_reported=wind_sources != {"forecast"},
        )

    def _wind(self, weather: Sequence[WeatherObserved], park: parks.Park) -> Wind | None:
        mph = self.first(weather, "wind_mph")
        # A direction is one field, whichever of its two forms it comes in.
        aimed = [seen for seen in weather if seen.wind_direction or seen.wind_from_deg is not None][
            :1
        ]
        direction = self.first(aimed, "wind_direction")
        if mph == 0 or direction == "calm":
            return reported_wind(0.0, "calm")
        if mph is None:
            return None
        if direction:
            return reported_wind(mph, direction)
        if aimed:
            return compass_wind(mph, self.first(aimed, "wind_from_deg"), park.bearing_deg)
        return Wind(mph)
