"""From a game's timelines to its facts, in three steps.

Most events are weather, and most of the rest are lineups. Each step is kept for as long as the
events that it reads stay the same, so those cost only the last step or two.
"""

from typing import Any, NamedTuple

from longball.documents.notices import Notice
from longball.events.checks import Checks
from longball.events.facts import GameFacts
from longball.events.merging import Merge
from longball.events.models import GameCompleted, GameScheduled, Statement
from longball.events.progress import progress
from longball.events.sides import Squads, read_squads, read_teams
from longball.events.timelines import LATEST, Timeline, Timelines, Window


class Reading(NamedTuple):
    """What has been worked out so far."""

    fields: dict[str, Any]
    """Those of `GameFacts`."""
    window: Window
    """When a pregame fact must have been observed to count."""
    made_late: bool
    notices: tuple[Notice, ...]
    in_use: tuple[Statement, ...]
    squads: Squads
    result: GameCompleted | None
    outlasts_lineups: bool = False


def read_game(lines: Timelines, withdrawn: Timeline[GameScheduled], freeze: bool) -> Reading | None:
    """None until the game is scheduled. If every schedule was taken back, it is cancelled."""
    merge, checks = Merge(), Checks()
    current = lines.schedules.latest()
    if cancelled := not current:
        if (last := withdrawn.latest()) is None:
            return None
        current = [last]
        checks.set_aside(last, "The game is cancelled, because its schedule was taken back.")
    status, postponed_at, first_pitch_at, result = progress(lines, current[0], checks)
    window = Window(postponed_at, first_pitch_at if freeze and first_pitch_at else LATEST)

    standing = lines.schedules.latest(window)
    schedules = standing or lines.schedules.latest(Window(until=window.until))
    if scheduled_late := not schedules:
        standing = schedules = current
    game, factors = schedules[0], lines.park_factors.latest(window)
    checks.schedule(game)
    fields = {
        "game_id": game.game_id,
        "official_date": merge.first(schedules, "official_date"),
        "starts_at": game.starts_at,
        "start_time_tbd": bool(game.start_time_tbd),
        "park": merge.park(schedules),
        "day_night": merge.first(schedules, "day_night"),
        "game_number": merge.first(schedules, "game_number") or 1,
        "game_type": merge.first(schedules, "game_type") or "regular",
        "left_park_factor": merge.first(factors, "left_factor"),
        "right_park_factor": merge.first(factors, "right_factor"),
        "status": "cancelled" if cancelled else status,
        "first_pitch_at": first_pitch_at,
        "simulated": any(schedule.simulated for schedule in schedules),
    }
    starters = merge.starter(standing, "away"), merge.starter(standing, "home")
    squads = read_squads(lines, window, game, starters, checks)
    rosters = [squad.roster for squad in squads.values() if squad.roster]
    made_late = (
        (scheduled_late and not cancelled)
        or merge.used_reconstructed
        or any(roster.reconstructed for roster in rosters)
    )
    in_use: tuple[Statement, ...] = (*schedules, *factors, *rosters)
    notices, lasting = tuple(checks.notices), not checks.asked_the_lineups
    return Reading(fields, window, made_late, notices, in_use, squads, result, lasting)


def with_lineups(lines: Timelines, game: Reading) -> Reading:
    checks = Checks()
    teams, lineups = read_teams(lines, game.window, game.squads, checks)
    return Reading(
        game.fields | teams,
        game.window,
        game.made_late or any(lineup.reconstructed for lineup in lineups),
        (*game.notices, *checks.notices),
        (*game.in_use, *lineups),
        game.squads,
        game.result,
    )


def with_conditions(lines: Timelines, game: Reading) -> GameFacts:
    merge, checks, park = Merge(), Checks(), game.fields["park"]
    weather = lines.weather.latest(game.window)
    checks.temperature(weather)
    conditions = merge.conditions(weather, checks.roofs(lines.roofs, game.window, park), park)
    return GameFacts(
        **game.fields,
        conditions=conditions,
        made_late=game.made_late or merge.used_reconstructed,
        notices=(*game.notices, *checks.notices),
    )


def events_in_use(lines: Timelines, game: Reading) -> list[Statement]:
    """The pregame events that the facts are drawn from; within each kind, the best source first."""
    roofs = Checks().roofs(lines.roofs, game.window, game.fields["park"])
    return [*game.in_use, *lines.weather.latest(game.window), *roofs]
