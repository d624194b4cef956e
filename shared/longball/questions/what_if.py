"""What a game's forecast would be with another wind, temperature, roof, park, starter or slot."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Final

from longball.day_board import without_hitters
from longball.documents.boards import GameBoard
from longball.documents.hitters import HitterRow
from longball.documents.what_if import (
    HitterShift,
    MovedMultiplier,
    ParkChoice,
    StarterChoice,
    WhatIf,
    WhatIfChoices,
)
from longball.errors import LongballError
from longball.known_day import KnownDay, KnownGame
from longball.parks import home_venue_id, park
from longball.pregame.board import game_board
from longball.pregame.explanation import explain
from longball.questions.subjects import Subject, subject_of
from longball.questions.supposing import Changes, supposed_facts
from longball.teams import TEAMS

_LEAST_MOVE: Final = 5e-4  # a multiplier is published to four decimals


def what_if_on(
    day: KnownDay,
    changes: Changes,
    player: str | int | None = None,
    team: str | int | None = None,
    game: str | int | None = None,
) -> WhatIf:
    subject = subject_of(day.board(), player, team, game)
    known = next(each for each in day.games if each.facts.game_id == subject.game["game_id"])
    return what_if(known, subject, changes)


def what_if(game: KnownGame, subject: Subject, changes: Changes) -> WhatIf:
    """Afterwards is the board that the changes would make, sent as events before first pitch."""
    before = game.board
    if not before["hitters"]:
        raise LongballError(f"Game {before['game_id']} is {before['status']}, and has no hitters.")
    after = game_board(supposed_facts(game, subject, changes), game.ratings)
    old_rows, new_rows = (_rows_in_question(board, subject) for board in (before, after))
    if not (old_rows and new_rows):
        raise LongballError("That hitter is not on this game's board.")
    one_hitter = subject.batter_id is not None
    return {
        "date": before["date"],
        "simulated": before["simulated"],
        "before": old_rows[0] if one_hitter else None,
        "after": new_rows[0] if one_hitter else None,
        "game_before": without_hitters(before),
        "game_after": without_hitters(after),
        "moved": _moved(old_rows, new_rows),
        "hitters": list(_shifts(before, after)),
        "notes": [*subject.notes, *_notes(before, after, subject, changes)],
    }


def choices(game: KnownGame) -> WhatIfChoices:
    season, ratings = game.facts.official_date.year, game.ratings
    parks = {park(home_venue_id(team.team_id, season)) for team in TEAMS}
    return {
        "parks": [
            ParkChoice(venue_id=each.venue_id, name=each.name)
            for each in sorted(parks, key=lambda each: each.name.casefold())
            if each.known
        ],
        "starters": [
            StarterChoice(player_id=pitcher_id, name=name, team=team.abbreviation)
            for team in sorted(TEAMS, key=lambda team: team.abbreviation)
            for pitcher_id in ratings.rotation(team.team_id)
            if (name := ratings.name(pitcher_id))
        ],
    }


def _rows_in_question(board: GameBoard, subject: Subject) -> list[HitterRow]:
    if subject.batter_id is None:
        return [row for row in board["hitters"] if row["slot"]]
    wanted = subject.side, subject.batter_id
    return [row for row in board["hitters"] if (row["side"], row["batter_id"]) == wanted]


def _moved(before: Sequence[HitterRow], after: Sequence[HitterRow]) -> list[MovedMultiplier]:
    old, new = _mean_multipliers(before), _mean_multipliers(after)
    moved = [
        MovedMultiplier(name=name, label=label, before=old[name, label], after=value)
        for (name, label), value in new.items()
        if abs(value - old[name, label]) >= _LEAST_MOVE
    ]
    return sorted(moved, key=lambda each: -abs(each["after"] - each["before"]))


def _mean_multipliers(rows: Sequence[HitterRow]) -> dict[tuple[str, str], float]:
    found = defaultdict(list)
    for row in rows:
        for factor in explain(row)["factors"]:
            for part in factor["parts"]:
                found[part["name"], part["label"]].append(part["multiplier"])
    return {key: round(fmean(values), 4) for key, values in found.items()}


def _shifts(before: GameBoard, after: GameBoard) -> Iterator[HitterShift]:
    chances = {(row["side"], row["batter_id"]): row["probability"] for row in before["hitters"]}
    for row in after["hitters"]:
        old, new = chances.get((row["side"], row["batter_id"]), 0.0), row["probability"]
        if old or new:
            yield HitterShift(
                batter_id=row["batter_id"],
                name=row["name"],
                team=row["team"],
                side=row["side"],
                slot=row["slot"],
                before=old,
                after=new,
                change=round(new - old, 6),
            )


def _notes(
    before: GameBoard, after: GameBoard, subject: Subject, changes: Changes
) -> Iterator[str]:
    weather, venue = after["weather"], after["venue"]
    if changes.roof is not None and after["roof"] != changes.roof.strip().lower():
        fixed = "has no roof" if venue["roof_type"] == "open" else "has a roof that does not open"
        yield f"{venue['name']} {fixed}."
    asked = changes.wind_mph, changes.wind_direction, changes.temperature_f
    if after["roof"] == "closed" and asked != (None, None, None):
        yield "The roof is closed, so the weather outside does not count."
    elif changes.wind_mph and not changes.wind_direction and weather["wind_toward_deg"] is None:
        yield "The wind has no direction, so give one too."
    elif changes.wind_direction and changes.wind_mph is None and not weather["wind_mph"]:
        yield "The wind has no speed, so give one too."
    if changes.slot and subject.side and before[subject.side]["lineup_status"] != "confirmed":
        yield "A slot confirms the projected lineup, so he is now sure to start."
