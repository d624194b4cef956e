"""Following a season that is later than the release, through the history's games."""

import hashlib
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from typing import Final

import orjson

from longball.files import write_whole
from longball.flight.carry_log import CarryLog, bundled_carry
from longball.flight.readings import current_carry
from longball.flight.wall_files import bundled_walls
from longball.flight.walls import Walls
from longball.history.store import History
from longball.xwoba.calibration.schedule import Schedule
from longball.xwoba.calibration.season_map import SeasonMap
from longball.xwoba.features.contacts import as_balls, tracked_contacts
from longball.xwoba.features.scenes import Scenes
from longball.xwoba.release import Release
from longball.xwoba.scorer import score
from longball.xwoba.season_state import SeasonState

_CACHE_VERSION: Final = 2


def season_state(
    release: Release,
    history: History,
    through: date,
    walls: Walls | None = None,
    cache_dir: Path | None = None,
) -> SeasonState:
    """What is known once the games of `through` are over."""
    history, next_day = history.snapshot(), through + timedelta(days=1)
    carry = current_carry(history, through.year)
    known = carry.before(next_day)
    schedule = season_schedule(release, history, through.year, carry, walls, cache_dir)
    is_news = known.through > bundled_carry().latest.through
    return SeasonState(known if is_news else None, schedule.before(next_day))


def season_schedule(
    release: Release,
    history: History,
    season: int,
    carry: CarryLog,
    walls: Walls | None = None,
    cache_dir: Path | None = None,
) -> Schedule:
    """It is empty for a season that the release was calibrated on.

    It scores the whole season, so `cache_dir` keeps it until anything that it rests on changes.
    """
    if season <= release.tuning_season or season not in history.seasons():
        return Schedule([])
    walls = walls or bundled_walls()
    kept = cache_dir and cache_dir / f"schedule-{season}{'' if release.blend else '-fair'}.json"
    ending = carry.before(date(season, 12, 31)).to_dict()
    sources = _CACHE_VERSION, release.release_id, history.fingerprint(season), ending
    source = hashlib.sha256(repr((sources, walls.fingerprint)).encode()).hexdigest()
    if kept:
        with suppress(OSError, ValueError, KeyError, TypeError):
            if (saved := orjson.loads(kept.read_bytes()))["source"] == source:
                return Schedule([SeasonMap.from_dict(night) for night in saved["nights"]])
    contacts = tracked_contacts(history, [season])
    balls = as_balls(contacts)
    scores = score(release, balls, Scenes.of(balls.games, release.encoder, carry, walls)).scores
    schedule = Schedule.of(release.release_id, contacts, scores, release.blend is not None)
    if kept:
        with suppress(OSError):  # a read-only home is only slower
            write_whole(kept, orjson.dumps({"source": source, "nights": schedule.nights}))
    return schedule
