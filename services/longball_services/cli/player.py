"""`longball player`."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Final

import typer

from longball.home import home_dir
from longball_services.cli.options import FormatOption, SeasonOption
from longball_services.cli.output import Format, note, print_json, print_table

if TYPE_CHECKING:
    from longball.front_door.players import Player, RolePage


class Table(StrEnum):
    SEASONS = "seasons"
    TREND = "trend"
    PLATOON = "platoon"
    ROLLING = "rolling"
    BALLS = "balls"
    PARKS = "parks"
    STARTS = "starts"


_IN_BRIEF: Final = 5
_LOOK_BACK_DAYS: Final = 90


def player(
    name: Annotated[list[str], typer.Argument(help="His name, part of it, or his id.")],
    season: SeasonOption = None,
    table: Annotated[
        Table | None,
        typer.Option(
            case_sensitive=False, help="Print only this table, in full. CSV prints seasons."
        ),
    ] = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Print a hitter's or pitcher's talent, contact, parks and forecasts."""
    import polars as pl

    from longball.front_door.players import Player
    from longball.questions.almanac.almanac import Almanac
    from longball.questions.player import player_page

    answer = player_page(Almanac(home_dir(), note), " ".join(name), season)
    if output_format is Format.JSON:
        print_json(answer)
        return
    page = Player.of(answer)
    roles = [each for each in (page.hitting, page.pitching) if each]
    if table or output_format is Format.CSV:
        rows = pl.concat(
            getattr(each, table or Table.SEASONS).with_columns(role=pl.lit(each.role))
            for each in roles
        )
        print_table(rows, output_format)
    else:
        print(_heading(page))
        for each in roles:
            _print_role(each, page.season)
    for remark in page.notes:
        note(remark)


def _heading(page: "Player") -> str:
    facts = {"bats": page.bats, "throws": page.throws, "born": page.birth_date}
    known = [f"{label} {fact}" for label, fact in facts.items() if fact]
    line = ", ".join(filter(None, [page.name, page.team, *known, f"id {page.player_id}"]))
    return "".join(filter(str.isprintable, line))


def _print_role(page: "RolePage", season: int) -> None:
    hitting = page.role == "hitter"
    print("\nAs a hitter" if hitting else "\nAs a pitcher (every figure is what he allows)")
    print(*_talent_lines(page), *_season_lines(page, season), sep="\n")
    counted = "his career" if hitting else "his last 365 days"
    best = "that suit him best and worst"
    parks = page.parks.head(_IN_BRIEF).vstack(page.parks.tail(_IN_BRIEF)).drop("venue_id")
    tables = {
        "Seasons": page.seasons,
        f"By the opponent's hand (pa and home_runs are {counted})": page.platoon,
        f"The parks {best} (home_runs are his {season} balls that would leave)": parks,
        "His last starts": page.starts.tail(_IN_BRIEF).drop("game_id"),
    }
    for title, rows in tables.items():
        if filled := [column.name for column in rows if column.count()]:
            print_table(rows.select(filled), Format.TABLE, f"\n{title}")


def _talent_lines(page: "RolePage") -> list[str]:
    from datetime import date, timedelta

    import polars as pl

    if not (talent := page.talent):
        return []
    rank = f"No. {talent['rank']} of {talent['ranked']} {talent['peers']}"
    lines = [
        f"Talent through {talent['through']}: {talent['home_runs_per_600']:.1f} home runs per 600 "
        f"PA in a neutral setting, {talent['index']:.2f} times the league. "
        f"{rank if talent['rank'] else 'He has played too little lately to be ranked'}."
    ]
    a_while_before = date.fromisoformat(talent["through"]) - timedelta(_LOOK_BACK_DAYS)
    earlier = page.trend.filter(pl.col("date") <= str(a_while_before))
    years = earlier.filter(pl.col("date").str.head(4).is_last_distinct()).tail(3)
    if points := [f"{index:.2f} on {day}" for day, index in years.select("date", "index").rows()]:
        lines.append(f"Before that: {', '.join(points)}.")
    return lines


def _season_lines(page: "RolePage", season: int) -> list[str]:
    lines = []
    if contact := page.contact:
        lately = page.rolling["xwoba"][-1] if page.rolling.height else None
        averages = {
            "wOBA": contact["woba"],
            "xwOBA": contact["xwoba"],
            "the league's": page.league_xwoba,
            "his last 100 PA": lately,
            "on contact": contact["xwoba_on_contact"],
        }
        expected = {
            "from speed and angle alone": contact["expected_from_speed_and_angle"],
            "allowing for direction, park and weather": contact["expected_with_direction_and_park"],
        }
        said = [f"{label} {x:.3f}".replace(" 0.", " .") for label, x in averages.items() if x]
        lines.append(f"{season}, in {contact['pa']} tracked PA: {', '.join(said)}.")
        said = [f"{x:.1f} expected {how}" for how, x in expected.items() if x is not None]
        lines.append("; ".join([f"Home runs: {contact['home_runs']}", *said]) + ".")
    if totals := page.forecasts:
        lines.append(
            f"In {totals['starts']} starts, the forecasts came to "
            f"{totals['expected_home_runs']:.1f} home runs, and there were {totals['home_runs']}."
        )
    return lines
