"""`longball board`, `predict` and `explain`."""

from typing import Annotated, Any

import typer

from longball.errors import LongballError
from longball.home import history_dir, home_dir, models_dir
from longball_services.cli.client import ask_stack
from longball_services.cli.options import FormatOption, parse_date
from longball_services.cli.output import Format, note, print_json, print_table

_SHOWN = ("name", "team", "opponent", "opposing_starter", "slot", "lineup_status")


def board(
    date: Annotated[
        str | None, typer.Option(metavar="YYYY-MM-DD", help="[default: the day being played]")
    ] = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Print the running stack's board."""
    _print_board(_running_board(date), output_format)


def predict(
    date: Annotated[str, typer.Option(metavar="YYYY-MM-DD", help="A day in the history.")],
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Print a day's board from the history alone, as it stood at first pitch."""
    _print_board(_predicted_board(date), output_format)


def explain(
    hitter: Annotated[str, typer.Argument(help="A name, part of one, or MLB's id.")],
    date: Annotated[
        str | None,
        typer.Option(metavar="YYYY-MM-DD", help="A day in the history. [default: the live board]"),
    ] = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Show what each factor adds to a hitter's chance, against a league-average game."""
    import polars as pl

    from longball.pregame import explanation
    from longball.studies.players import plain_name

    day = _predicted_board(date) if date else _running_board(None)
    names = pl.Series([hitter, *(row["name"] or "" for row in day["hitters"])])
    wanted, *plain_names = pl.select(plain_name(pl.lit(names))).to_series()
    rows = [
        row
        for row, name in zip(day["hitters"], plain_names, strict=True)
        if hitter == str(row["batter_id"]) or (wanted and wanted in name)
    ]
    if not rows:
        raise LongballError(f"No hitter on the board of {day['date']} matches {hitter!r}.")
    steps = []
    for row in rows:
        why = explanation.explain(row)
        who = {name: row[name] for name in ("game_id", "batter_id", "name")}
        steps.append({**who, "factor": "", "part": "League-average game", "adds": why["average"]})
        steps += [
            {**who, "factor": factor["label"], "part": part["label"], "adds": part["adds"]}
            for factor in why["factors"]
            for part in factor["parts"]
        ]
    running_total = pl.col("adds").cum_sum().over("game_id", "batter_id")
    print_table(pl.DataFrame(steps).with_columns(probability=running_total), output_format)


def _running_board(date: str | None) -> dict[str, Any]:
    from longball_services.runtime.store.boards import read_board

    day = parse_date(date) if date else None
    return ask_stack(lambda context: read_board(context.redis, day, context.clock.now()))


def _predicted_board(date: str) -> dict[str, Any]:
    from longball.history.store import History
    from longball.pregame.snapshots import ratings_before
    from longball.replay import predicted_board

    day, home = parse_date(date), home_dir()
    history = History(history_dir(home)).snapshot()
    ratings = ratings_before(day, history, models_dir=models_dir(home))
    return predicted_board(history, day, ratings)


def _print_board(day: dict[str, Any], output_format: Format) -> None:
    if output_format is Format.JSON:
        print_json(day)
        return
    from longball.day_board import hitter_table

    table = hitter_table(day)
    if output_format is Format.CSV:
        print_table(table, output_format)
    elif day["hitters"]:
        shown = table.select(*_SHOWN, "probability", formula="formula_probability")
        print_table(shown, output_format, title=_heading(day))
    else:
        note(f"No hitters are on the board for {day['date']}.")


def _heading(day: dict[str, Any]) -> str:
    cautions = {
        "simulated": "SIMULATED",
        "hindsight": "HINDSIGHT: the ratings have seen this day",
    }
    notes = [caution for flag, caution in cautions.items() if day.get(flag)]
    if day.get("stale"):
        silent = [*day["stalled"], *(source for source in day["sources"] if source["stale"])]
        notes.append(f"STALE: waiting on {', '.join(each['name'] for each in silent)}")
    if not day["simulated"] and any(game["later_coefficients"] for game in day["games"]):
        notes.append("The coefficients were fitted on this season or later ones")
    if unset := [
        game for game in day["games"] if game.get("start_time_tbd") and not game["frozen"]
    ]:
        games = (
            f"{game['away']['abbreviation']} at {game['home']['abbreviation']}" for game in unset
        )
        notes.append(f"Start not yet set: {', '.join(games)}")
    return ". ".join(
        [
            f"Chance of a home run on {day['date']}, from ratings through {day['ratings_through']}",
            *notes,
        ]
    )
