"""From a game's timelines to its facts."""

from typing import Any, NamedTuple

from longball.documents.notices import Notice
from longball.events.checks import Checks
from longball.events.facts import GameFacts
from longball.events.merging import Merge
from longball.events.models import GameCompleted, GameScheduled, Statement
from longball.events.progress import progress
from longball.events.sides import Sides
from longball.events.timelines import LATEST, Timeline, Timelines, Window


class Settled(NamedTuple):
    """All but the weather and the roof, which are most of the events and change nothing else."""

    fields: dict[str, Any]
    window: Window
    made_late: bool
    notices: tuple[Notice, ...]
    result: GameCompleted | None
    in_use: list[Statement]


def settle(lines: Timelines, withdrawn: Timeline[GameScheduled], freeze: bool) -> Settled | None:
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
    game = schedules[0]
    checks.schedule(game)
    sides = Sides(lines, window, merge, checks)
    away, home = sides.read(game, standing)
    factors = lines.park_factors.latest(window)
    fields = {
        "game_id": game.game_id,
        "official_date": merge.first(schedules, "official_date"),
        "starts_at": game.starts_at,
        "start_time_tbd": bool(game.start_time_tbd),
        "park": merge.park(schedules),
        "away": away,
        "home": home,
        "day_night": merge.first(schedules, "day_night"),
        "game_number": merge.first(schedules, "game_number") or 1,
        "game_type": merge.first(schedules, "game_type") or "regular",
        "left_park_factor": merge.first(factors, "left_factor"),
        "right_park_factor": merge.first(factors, "right_factor"),
        "status": "cancelled" if cancelled else status,
        "first_pitch_at": first_pitch_at,
        "simulated": any(schedule.simulated for schedule in schedules),
    }
    made_late = (scheduled_late and not cancelled) or merge.used_reconstructed
    in_use: list[Statement] = [*schedules, *factors, *sides.in_use]
    return Settled(fields, window, made_late, tuple(checks.notices), result, in_use)


def with_conditions(lines: Timelines, settled: Settled) -> GameFacts:
    merge, checks, park = Merge(), Checks(), settled.fields["park"]
    weather = lines.weather.latest(settled.window)
    checks.temperature(weather)
    conditions = merge.conditions(weather, checks.roofs(lines.roofs, settled.window, park), park)
    return GameFacts(
        **settled.fields,
        conditions=conditions,
        made_late=settled.made_late or merge.used_reconstructed,
        notices=(*settled.notices, *checks.notices),
    )


def events_in_use(lines: Timelines, settled: Settled) -> list[Statement]:
    """The pregame events that the facts are drawn from; within each kind, the best source first."""
    roofs = Checks().roofs(lines.roofs, settled.window, settled.fields["park"])
    return [*settled.in_use, *lines.weather.latest(settled.window), *roofs]
