"""`longball board`, `predict` and `explain`."""

from typing import TYPE_CHECKING, Annotated, cast

import typer

from longball.day_board import hitter_table, narrowed, old_ratings_caution
from longball.home import home_dir
from longball_services.cli.client import ask_stack
from longball_services.cli.options import (
    DayOption,
    FormatOption,
    GameOption,
    LimitOption,
    TeamOption,
)
from longball_services.cli.output import Format, note, print_json, print_table

if TYPE_CHECKING:
    import polars as pl

    from longball.documents.boards import DayBoard, LiveBoard

_SHOWN = ("name", "team", "opponent", "opposing_starter", "slot", "lineup_status")


def board(
    date: DayOption = None,
    team: TeamOption = None,
    game: GameOption = None,
    limit: LimitOption = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Print the running stack's board, with each hitter's home runs once his game has begun."""
    from longball_services.days import day_named
    from longball_services.runtime.store.boards import read_board

    day = day_named(date)
    whole = ask_stack(lambda context: read_board(context.redis, day, context.clock.now()))
    _print_board(narrowed(whole, team, game, limit), output_format)
    if output_format is Format.TABLE:
        _sum_up(narrowed(whole, team, game))


def predict(
    date: DayOption = None,
    team: TeamOption = None,
    game: GameOption = None,
    limit: LimitOption = None,
    morning: Annotated[
        bool, typer.Option("--morning", help="Know only the schedule and the starting pitchers.")
    ] = False,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Print any day's board, with no servers.

    A past day comes from the history, as it stood at first pitch. For today or a later day, it
    asks MLB and the weather forecast once.
    """
    from longball_services.days import Days, day_named

    whole = Days(home_dir(), note).predicted(day_named(date), morning).board()
    _print_board(narrowed(whole, team, game, limit), output_format)


def explain(
    hitter: Annotated[str, typer.Argument(help="A name, part of one, or MLB's id.")],
    date: DayOption = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Show what each factor adds to a hitter's chance, against a league-average game."""
    import polars as pl

    from longball.names import matching, no_match
    from longball.pregame import explanation
    from longball_services.days import Days, day_named

    day = Days(home_dir(), note).board(day_named(date))
    names = {row["batter_id"]: row["name"] for row in day["hitters"]}
    if not (found := matching(hitter, names)):
        raise no_match(hitter, names, f"hitter on the board of {day['date']}")
    steps: list[dict[str, object]] = []
    for row in (row for row in day["hitters"] if row["batter_id"] in found):
        why = explanation.explain(row)
        who = {"game_id": row["game_id"], "batter_id": row["batter_id"], "name": row["name"]}
        steps.append({**who, "factor": "", "part": "League-average game", "adds": why["average"]})
        steps += [
            {**who, "factor": factor["label"], "part": part["label"], "adds": part["adds"]}
            for factor in why["factors"]
            for part in factor["parts"]
        ]
    running_total = pl.col("adds").cum_sum().over("game_id", "batter_id")
    table = pl.DataFrame(steps).with_columns(probability=running_total)
    print_table(table, output_format, ". ".join(cautions(day)))


def _print_board(day: "DayBoard", output_format: Format) -> None:
    if output_format is Format.JSON:
        print_json(day)
    elif output_format is Format.CSV:
        print_table(hitter_table(day), output_format)
    elif day["hitters"]:
        print_table(_for_reading(day), output_format, heading("Chance of a home run", day))
    else:
        note(f"No hitters are on the board for {day['date']}.")
    if output_format is not Format.TABLE and (old := old_ratings_caution(day["games"])):
        note(old)
    for game in day["games"]:
        teams = f"{game['away']['abbreviation']} at {game['home']['abbreviation']}"
        for notice in game.get("notices", ()):
            effect = "Set aside" if notice["effect"] == "set_aside" else "In use, but doubtful"
            event = f"game {game['game_id']}, {notice['event_type']} {notice['event_id']}"
            note(f"{effect} in {teams}: {notice['reason']} ({event})")


def _for_reading(day: "DayBoard") -> "pl.DataFrame":
    """The game's number and the result are there only on a day that has any."""
    games = day["games"]
    doubleheaders = ["game_number"] if any(game["game_number"] > 1 for game in games) else []
    results = ["home_runs"] if any(game.get("result") for game in games) else []
    table = hitter_table(day).rename({"formula_probability": "formula"})
    return table.select(*_SHOWN, *doubleheaders, "probability", "formula", *results)


def _sum_up(day: "DayBoard") -> None:
    from longball.day_results import day_results

    if not (summed := day_results(day))["games_counted"]:
        return
    starters, top = summed["starters_who_homered"], summed["top_ten_who_homered"]
    note(
        f"In {summed['games_counted']} of {summed['games']} games, now final, "
        f"{starters['actual']} starters homered, against {starters['expected']:.1f} "
        f"expected. Of the top ten, {top['actual']} did, against {top['expected']:.1f}."
    )
    if shots := [f"{row['name']} ({row['probability']:.1%})" for row in summed["long_shots"]]:
        note(f"Long shots who homered: {', '.join(shots)}.")


def heading(subject: str, day: "DayBoard") -> str:
    title = f"{subject} on {day['date']}, from ratings through {day['ratings_through']}"
    return ". ".join([title, *cautions(day)])


def cautions(day: "DayBoard") -> list[str]:
    """What a reader must know before trusting the day's figures."""
    notes = ["SIMULATED"] if day["simulated"] else []
    if day["hindsight"]:
        notes.append("HINDSIGHT: the ratings have seen this day")
    if old := old_ratings_caution(day["games"]):
        notes.append(old)
    if (live := cast("LiveBoard", day)).get("stale"):
        silent = [each["name"] for each in live["stalled"]]
        silent += [source["name"] for source in live["sources"] if source["stale"]]
        notes.append(f"STALE: waiting on {', '.join(silent)}")
    if not day["simulated"] and any(game["later_coefficients"] for game in day["games"]):
        notes.append("The coefficients were fitted on this season or later ones")
    if unset := [
        f"{game['away']['abbreviation']} at {game['home']['abbreviation']}"
        for game in day["games"]
        if game.get("start_time_tbd") and not game["frozen"]
    ]:
        notes.append(f"Start not yet set: {', '.join(unset)}")
    return notes
