"""The list of studies, and the one way to run any of them. Importing it costs nothing."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from importlib import import_module
from typing import TYPE_CHECKING, Any, Final

from longball.arguments import DateLike, SeasonsLike, as_date, as_seasons, expect, shown
from longball.errors import LongballError

if TYPE_CHECKING:
    from longball.history.store import History
    from longball.results import StudyResult

DEFAULT_SEED: Final = 1
MAX_PLAYERS: Final = 12


@dataclass(frozen=True)
class Study:
    title: str
    description: str
    default_seasons: str
    default_players: str | None = None  # None for a study that takes no players

    @property
    def takes_players(self) -> bool:
        return self.default_players is not None


STUDIES: Final[dict[str, Study]] = {
    "situations": Study(
        "Home runs by situation",
        "What a home run is worth, and how many are solo, slams, at home or ahead in the count.",
        "every season",
        "the whole league",
    ),
    "strikeouts": Study(
        "Strikeouts and power",
        "Strikeout rate against home-run rate in two seasons, and how well they tell good hitters.",
        "1972 and the latest",
        "the most unusual hitters",
    ),
    "season": Study(
        "A season, day by day",
        "The home-run rate by date and temperature, the waits between them, and who gained.",
        "the latest two",
    ),
    "zone": Study(
        "Location and count",
        "Which pitches become home runs in each hand matchup, and in which counts.",
        "the latest with pitch locations",
        "the whole league",
    ),
    "runs": Study(
        "Runs from home runs",
        "The share of all runs that score on home runs, and the runs that each one brings in.",
        "every season",
    ),
    "matchups": Study(
        "Batter or pitcher",
        "How much of the spread in home-run rates belongs to batters, and how much to pitchers.",
        "the latest ten, or a player's last",
        "the most one-sided matchups",
    ),
    "expected": Study(
        "Expected home runs",
        "Who hits more home runs than his speeds and angles predict, and whether that lasts.",
        "the latest five with Statcast",
        "the top overachiever and the top slugger",
    ),
    "paths": Study(
        "Career paths",
        "Career home runs by age, each hitter's pace, and when he ran ahead of it.",
        "whole careers",
        "Miguel Cabrera, Alex Rodriguez and Mike Schmidt",
    ),
    "outlier": Study(
        "A career without its flukes",
        "A hitter's aging curve, fitted so that freak seasons count for less.",
        "whole careers",
        "Mike Schmidt",
    ),
    "peak": Study(
        "Peak power",
        "How good a hitter was at his best, and at what age, from a multilevel model.",
        "whole careers",
        "Mickey Mantle and the 400 club",
    ),
    "ball": Study(
        "The ball",
        "One season's contact replayed with other seasons' balls, and how this one is carrying.",
        "the latest against all before it",
        "the home-run leader",
    ),
}


def run_study(
    name: str,
    history: "History",
    seasons: SeasonsLike | None = None,
    players: Iterable[str | int] | str | int | None = None,
    seed: int = DEFAULT_SEED,
    through: DateLike | None = None,
) -> "StudyResult":
    """Run a study of regular-season play. What is left out takes the study's default.

    `players` are names or ids. `through` ends the `ball` study's season early. An unknown or
    shared name, or missing data, raises LongballError with what to do about it.
    """
    from longball.history.store import History
    from longball.stats.threads import one_thread
    from longball.studies.careers import register_notes
    from longball.studies.findings import finding
    from longball.studies.headlines import headlines
    from longball.studies.players import resolve_players
    from longball.studies.request import Request

    if not isinstance(name, str) or name not in STUDIES:
        raise LongballError(
            f"There is no study named {shown(name)}. Choose from {', '.join(STUDIES)}."
        )
    years, wanted = [] if seasons is None else as_seasons(seasons), _listed(players)
    if wanted and not STUDIES[name].takes_players:
        raise LongballError(f"The {name} study is about the whole league, and takes no player.")
    if len(wanted) > MAX_PLAYERS:
        raise LongballError(f"A study takes at most {MAX_PLAYERS} players.")
    if through and name != "ball":
        raise LongballError("Only the ball study takes a last date.")
    last_day = None if through is None else as_date(through)
    if not isinstance(seed, int) or not 0 <= seed < 2**63:
        raise LongballError("The seed is a whole number that cannot be negative or reach 2**63.")
    history = expect(history, History, "history").snapshot()
    request = Request(years, resolve_players(history, wanted), seed, last_day)
    study = import_module(f"longball.studies.{name}")
    with one_thread():
        result: StudyResult = study.run(history, request)
    return replace(
        result,
        notes=result.notes + register_notes(history),
        finding=finding(name, result.summary),
        headlines=headlines(name, result.summary),
    )


def _listed(given: object) -> list[Any]:
    if isinstance(given, Iterable) and not isinstance(given, str):
        return list(given)
    return [] if given is None else [given]
