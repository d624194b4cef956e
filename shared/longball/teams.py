"""The thirty franchises, under MLB's team id and today's names. Standard library only."""

import csv
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from longball.arguments import as_whole_number


@dataclass(frozen=True, slots=True)
class Team:
    """`league` is AL or NL, and empty for a team that is not one of the thirty."""

    team_id: int
    abbreviation: str
    name: str
    league: str


_TABLE: Final = Path(__file__).with_name("bundled") / "teams.csv"
_ROWS: Final = list(csv.DictReader(_TABLE.read_text(encoding="utf-8").splitlines()))

TEAMS: Final = tuple(
    Team(int(row["team_id"]), row["abbreviation"], row["name"], row["league"]) for row in _ROWS
)
_BY_ID: Final = {each.team_id: each for each in TEAMS}

# A franchise keeps its id when it moves or is renamed, so every spelling leads to that.
TEAM_ID_OF_ABBREVIATION: Final = {
    abbreviation: int(row["team_id"])
    for row in _ROWS
    for abbreviation in (row["abbreviation"], *row["former_abbreviations"].split())
}
TEAM_ID_OF_RETROSHEET_CODE: Final = {
    code: int(row["team_id"]) for row in _ROWS for code in row["retrosheet_codes"].split()
}


def team(team_id: int) -> Team:
    """The team with this id, or a placeholder named after the id."""
    team_id = team_id if type(team_id) is int else as_whole_number(team_id, "team_id")
    return _BY_ID.get(team_id) or Team(team_id, str(team_id), f"Team {team_id}", "")
