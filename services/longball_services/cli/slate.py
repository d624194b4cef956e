"""`longball slate`."""

from enum import StrEnum
from typing import Annotated, Final

import typer

from longball.home import home_dir
from longball_services.cli.board import cautions, heading
from longball_services.cli.options import (
    DayOption,
    FormatOption,
    GameOption,
    LimitOption,
    TeamOption,
)
from longball_services.cli.output import Format, note, print_json, print_table


class Table(StrEnum):
    GAMES = "games"
    TEAMS = "teams"
    STARTERS = "starters"
    HITTERS = "hitters"


_ROWS_IN_BRIEF: Final = 10
_TITLES: Final = {
    Table.GAMES: "Games",
    Table.TEAMS: "Teams",
    Table.STARTERS: "Starters, by the home runs that they should allow",
    Table.HITTERS: "Hitters",
}
_HIDDEN: Final = (
    "game_id", "game_number", "starts_at", "status", "team_id", "side", "player_id", "batter_id",
)  # fmt: skip
_SHORT_NAMES: Final = {
    "expected_home_runs": "home_runs",
    "park_weather_factor": "park_weather",
    "park_weather_adds": "adds",
    "expected_batters_faced": "batters",
    "probability_two_or_more": "two_or_more",
}


def slate(
    date: DayOption = None,
    team: TeamOption = None,
    game: GameOption = None,
    limit: LimitOption = None,
    table: Annotated[
        Table | None,
        typer.Option(
            case_sensitive=False, help="Print only this table, in full. CSV prints games."
        ),
    ] = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Print the home runs to expect of each game, team, starting pitcher and hitter."""
    import polars as pl

    from longball.front_door.results import Slate
    from longball.questions.slate import day_slate
    from longball_services.days import Days, day_named

    board = Days(home_dir(), note).board(day_named(date))
    answer = day_slate(board, team, game, limit)
    if output_format is not Format.TABLE and (said := cautions(board)):
        note(". ".join(said))
    if output_format is Format.JSON:
        print_json(answer)
        return
    frames = Slate.of(answer)
    if output_format is Format.CSV:
        rows = getattr(frames, table or Table.GAMES)
        day = {"date": pl.lit(answer["date"]), "simulated": pl.lit(answer["simulated"])}
        print_table(rows.with_columns(**day), output_format)
    elif not answer["games"]:
        note(f"No games are on the slate for {answer['date']}.")
    else:
        total = (
            "Home runs"
            if frames.expected_home_runs is None
            else f"{frames.expected_home_runs:.1f} home runs"
        )
        print(heading(f"{total} to expect", board))
        for name in [table] if table else Table:
            rows, title = getattr(frames, name), _TITLES[name]
            if not (table or name is Table.GAMES or (limit and name is Table.HITTERS)):
                if rows.height > _ROWS_IN_BRIEF:
                    title += f" (the top {_ROWS_IN_BRIEF}; `--table {name}` has all {rows.height})"
                rows = rows.head(_ROWS_IN_BRIEF)
            rounded = pl.col(pl.Float64).exclude("^probability.*$").round(2)
            shown = rows.drop(_HIDDEN, strict=False).with_columns(rounded)
            print_table(shown.rename(_SHORT_NAMES, strict=False), output_format, f"\n{title}")
