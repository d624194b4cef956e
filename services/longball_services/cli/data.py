"""`longball data`: fill the history and see what it holds."""

import gc
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final

import typer

from longball.errors import LongballError
from longball.history.retrosheet import NOTICE
from longball.home import history_dir, home_dir
from longball_services.cli.imports import (
    DatesOption,
    progress_if_slow,
    refuse_failures,
    report_import,
)
from longball_services.cli.options import FormatOption, parse_date, parse_seasons
from longball_services.cli.output import Format, note, print_table, progress_bar

if TYPE_CHECKING:
    from longball.history.store import History

_SAVANT_BEGINS: Final = date(2008, 1, 1)
_MOST_DAMAGE_NAMED: Final = 2

app = typer.Typer(
    help="Fill the history of finished games, and see what it holds.", no_args_is_help=True
)


@app.command("import")
def import_files(
    paths: Annotated[list[Path], typer.Argument(help="Files, or folders of them.")],
    dates: DatesOption = None,
    as_of: Annotated[
        str | None,
        typer.Option(
            help="The first date for which projections count. By default, the date in the "
            "file's name, or else today."
        ),
    ] = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Read Retrosheet zips, Statcast tables, the register, leaderboards, winds and projections."""
    gc.disable()  # an import leaves next to no cycles, and looking for them slows a short one
    from longball.history.importing import import_paths

    history = _history()
    with progress_if_slow() as report:
        summary = import_paths(
            history, paths, report, skip_faulty=True, date_order=dates, as_of=as_of, today=_today()
        )
    report_import(summary)
    if summary.changed_seasons:
        _show(history, output_format, summary.changed_seasons)
    refuse_failures(summary, paths)


@app.command()
def forget(
    seasons: Annotated[str, typer.Option(help="Such as 2019 or 2023-2025.")],
) -> None:
    """Take out what files and downloads gave for some seasons, so as to import them afresh."""
    from longball.history.importing import forget_imports

    if not forget_imports(_history(), seasons):
        raise LongballError(f"The history has nothing from files for {seasons}.")
    note(f"Forgot what files gave for {seasons}. Results that came as events are kept.")


@app.command()
def sync(
    seasons: Annotated[
        str | None, typer.Option(help="Such as 2023-2025. By default, 1980 to this one.")
    ] = None,
    first: Annotated[
        str | None,
        typer.Option("--from", help="Fetch only the schedule and Savant, from this date."),
    ] = None,
    last: Annotated[
        str | None, typer.Option("--to", help="With --from, the last date; by default yesterday.")
    ] = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Download what the history lacks. If it stops, run it again and it carries on."""
    import asyncio

    from longball_services.feeds.sync.dates import sync_dates
    from longball_services.feeds.sync.downloader import Downloader
    from longball_services.feeds.sync.everything import FIRST_SEASON, sync_seasons
    from longball_services.feeds.sync.winds import sync_winds
    from longball_services.runtime.settings import load_settings

    today = _today()
    dates = _date_range(first, last, today)
    if dates and seasons:
        raise LongballError("Give --seasons or --from, not both.")
    chosen = parse_seasons(seasons or f"{FIRST_SEASON}-{today.year}")
    if chosen[-1] > today.year:
        raise LongballError(f"The {chosen[-1]} season has not begun.")

    async def download() -> None:
        with progress_bar() as report:
            async with Downloader(load_settings(), report) as downloader:
                if dates:
                    await sync_dates(downloader, *dates, thorough=True)
                else:
                    await sync_seasons(downloader, chosen, today)
                years = list(range(dates[0].year, dates[1].year + 1)) if dates else chosen
                if obstacle := await sync_winds(downloader, years):
                    note(obstacle)

    asyncio.run(download())
    _show(_history(), output_format)


@app.command()
def status(output_format: FormatOption = Format.TABLE) -> None:
    """Show what the history holds, season by season."""
    from longball.history.damage import check_history

    if damage := check_history(history := _history()):
        found = [each.sentence for each in damage[:_MOST_DAMAGE_NAMED]]
        raise LongballError(f"{' '.join(found)} `longball doctor` lists and repairs the damage.")
    if not history.seasons():
        note(f"No games in {history.root} yet. Run `longball data sync` or `longball data import`.")
    _show(history, output_format)
    note(f"Players: {history.players().height:,}.")
    for label, table in {
        "Barrels leaderboard": history.leaderboard("barrels"),
        "Pitchers' barrels leaderboard": history.leaderboard("barrels_allowed"),
        "Sprint speed leaderboard": history.leaderboard("sprint_speed"),
        "Balls in play without ids": history.launch_only().select("season").collect(),
        "Games with a forecast wind": history.games().drop_nulls("forecast_wind_mph").collect(),
        "Projections": history.projections()["counts_from"].dt.year().to_frame("season"),
    }.items():
        if seasons := sorted(table["season"].unique()):
            note(f"{label}: {table.height:,} rows, {seasons[0]} to {seasons[-1]}.")


def _date_range(first: str | None, last: str | None, today: date) -> tuple[date, date] | None:
    if first is None:
        if last:
            raise LongballError("--to needs --from.")
        return None
    start = parse_date(first)
    end = min(parse_date(last), today) if last else today - timedelta(days=1)
    if not _SAVANT_BEGINS <= start <= end:
        raise LongballError(f"--from must be a date from {_SAVANT_BEGINS} to {end}.")
    return start, end


def _today() -> date:
    from longball.day_board import baseball_day

    return baseball_day(datetime.now(UTC))


def _history() -> "History":
    from longball.history.store import History

    return History(history_dir(home_dir()))


def _show(history: "History", output_format: Format, seasons: list[int] | None = None) -> None:
    from longball.history.overview import gaps, overview

    print_table(overview(history, seasons), output_format)
    if seasons is None:
        for gap in gaps(history, date.min, _today() - timedelta(days=1)):
            note(gap)
    if unnumbered := (history.players()["player_id"] < 0).sum():
        note(f"Players without an MLB id: {unnumbered:,}. The newest register may have theirs.")
    note(NOTICE)
