"""What differs between two boards of one game, from what to what.

The events that arrive together need not be the ones that count, so only the boards are compared.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Final
from zoneinfo import ZoneInfo

from longball.documents.boards import Game, GameBoard, GameWeather
from longball.documents.revisions import Difference, Subject
from longball.story.lineups import lineup_differences, park_rated
from longball.vocabulary import SIDES, Side

UNNAMED: Final = "to be named"
NOT_SET: Final = "not set"
_STATUSES: Final = {"started": "in play"}
_MEASURES: Final[Sequence[tuple[Subject, str, str, str]]] = (
    ("temperature", "Temperature", "temperature_f", "°F"),
    ("humidity", "Humidity", "humidity_pct", "%"),
    ("rain", "Chance of rain", "rain_chance_pct", "%"),
)
_MOST_DECIMALS: Final = 6


def differences(before: GameBoard, after: GameBoard) -> list[Difference]:
    """The weightiest first. Two boards that differ at all have at least one."""
    found = list(_progress(before, after))
    if found and not after["hitters"]:
        return found  # a game that is called off forgets its lineups and weather, which is no news
    found += [
        *_starters(before, after),
        *lineup_differences(before, after),
        *_setting(before, after),
        *_ratings(before, after),
    ]
    if after["roof"] != "closed" or not found:
        found += _weather(before, after)
    return found or _lesser(before, after)


def bearing_on(found: Sequence[Difference], side: Side, batter_id: int) -> list[Difference]:
    """His own, the game's and the opposing starter's. Failing those, it was his teammates."""

    def is_his(each: Difference) -> bool:
        if each["batter_id"] is not None:
            return (each["side"], each["batter_id"]) == (side, batter_id)
        return each["side"] is None or (each["side"] == side) != (each["subject"] == "starter")

    of_his_side = [each for each in found if each["side"] == side]
    return [each for each in found if is_his(each)] or of_his_side or list(found)


def _changed(
    subject: Subject, label: str, old: str, new: str, side: Side | None = None
) -> Iterator[Difference]:
    if old != new:
        yield _difference(subject, old, new, f"{label} {old} → {new}", side)


def _difference(
    subject: Subject, old: str, new: str, text: str, side: Side | None = None
) -> Difference:
    return Difference(subject=subject, side=side, batter_id=None, before=old, after=new, text=text)


def _progress(before: Game, after: Game) -> Iterator[Difference]:
    old, new = (_STATUSES.get(game["status"], game["status"]) for game in (before, after))
    if old != new:
        began = after["status"] == "started" and not before["frozen"]
        text = "First pitch" if began else f"{new.capitalize()} (was {old})"
        yield _difference("status", old, new, "Final" if new == "final" else text)
    yield from _changed("date", "Date", before["date"], after["date"])
    zone = ZoneInfo(after["venue"]["time_zone"] or "UTC")
    yield from _changed("start", "Start", _start(before, zone), _start(after, zone))


def _start(game: Game, zone: ZoneInfo) -> str:
    local = datetime.fromisoformat(game["starts_at"]).astimezone(zone)
    return NOT_SET if game.get("start_time_tbd") else f"{local:%I:%M %p %Z}".lstrip("0")


def _starters(before: Game, after: Game) -> Iterator[Difference]:
    for side in SIDES:
        old, new = before[side], after[side]
        if old["team_id"] != new["team_id"]:
            yield from _changed("team", f"{side.capitalize()} team", old["name"], new["name"])
        elif old["starter"]["player_id"] != new["starter"]["player_id"]:
            was, now = (each["starter"]["name"] or UNNAMED for each in (old, new))
            text = f"{new['abbreviation']} starter {was} → {now}"
            yield _difference("starter", was, now, text, side)


def _setting(before: GameBoard, after: GameBoard) -> Iterator[Difference]:
    if before["venue"]["venue_id"] != after["venue"]["venue_id"]:
        yield from _changed("park", "Park", before["venue"]["name"], after["venue"]["name"])
        return
    if (old := before["roof"] or "undecided") != (new := after["roof"] or "undecided"):
        yield _difference("roof", old, new, f"Roof {new} (was {old})")
    if _same_ratings(before, after) and park_rated(before, after):
        factors = _told_apart(before.get("park_factor"), after.get("park_factor"), "", 2)
        yield from _changed("park", "Park factor", *factors)


def _weather(before: Game, after: Game) -> list[Difference]:
    old, new = before["weather"], after["weather"]
    found = list(_changed("wind", "Wind", *_winds(old, new)))
    if not found:  # the forecast's wind still counts once MLB has reported another
        forecasts = _outward(old.get("forecast_wind_out_mph"), new.get("forecast_wind_out_mph"))
        found += _changed("wind", "Forecast wind", *forecasts)
    for subject, label, name, unit in _MEASURES:
        found += _changed(subject, label, *_told_apart(old.get(name), new.get(name), unit))
    if found and after["roof"] == "closed":
        found[-1]["text"] += " (no effect indoors)"
    return found


def _winds(old: GameWeather, new: GameWeather) -> tuple[str, str]:
    def worded(weather: GameWeather, speed: str) -> str:
        if weather["wind_mph"] is None or not (direction := weather["wind_direction"]):
            return speed
        return "calm" if direction == "calm" else f"{speed} {direction.replace('_', ' ')}"

    was, now = map(worded, (old, new), _told_apart(old["wind_mph"], new["wind_mph"], " mph"))
    if was == now and old["wind_out_mph"] != new["wind_out_mph"]:  # it veered only a little
        was_out, now_out = _outward(old["wind_out_mph"], new["wind_out_mph"])
        return f"{was} ({was_out})", f"{now} ({now_out})"
    return was, now


def _outward(old_mph: float | None, new_mph: float | None) -> tuple[str, str]:
    was, now = (
        text[1:].replace("out", "in") if text.startswith("-") else text
        for text in _told_apart(old_mph, new_mph, " mph out")
    )
    return was, now


def _told_apart(old: object, new: object, unit: str, fewest: int = 0) -> tuple[str, str]:
    """Two figures, with as many decimals as it takes to show that they differ."""
    for decimals in range(fewest, _MOST_DECIMALS + 1):
        was, now = ("unknown" if x is None else f"{x:z.{decimals}f}{unit}" for x in (old, new))
        if was != now or old == new:
            break
    return was, now


def _same_ratings(before: Game, after: Game) -> bool:
    return before.get("ratings_snapshot") == after.get("ratings_snapshot")


def _ratings(before: Game, after: Game) -> Iterator[Difference]:
    old, new = before["ratings_through"], after["ratings_through"]
    if old != new:
        yield from _changed("ratings", "Ratings through", old, new)
    elif not _same_ratings(before, after):
        yield _difference("ratings", old, new, f"Ratings through {new} worked out anew")


def _lesser(before: GameBoard, after: GameBoard) -> list[Difference]:
    """These also shift with the lineups and the ratings, so they are causes only on their own."""
    found: list[Difference] = []
    for side in SIDES:
        old, new = before[side]["starter"], after[side]["starter"]
        label = f"{after[side]['abbreviation']} starter"
        was, now = (each.get("expected_batters_faced") for each in (old, new))
        workloads = _told_apart(was, now, " batters")
        found += _changed("other", f"{label}'s workload", *workloads)
        found += _changed("other", f"{label} throws", old["throws"] or "?", new["throws"] or "?")
    doubted, now_doubted = (str(len(game.get("notices", ()))) for game in (before, after))
    found += _changed("other", "Doubtful events", doubted, now_doubted)
    if not found and before != after:
        found.append(_difference("other", "", "", "Details of the game or its players corrected"))
    return found
