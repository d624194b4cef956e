"""Made-up games that can be written as each source would have them."""

import csv
import zipfile
from dataclasses import dataclass
from datetime import UTC, date, datetime

from longball.events.models import GameCompleted
from longball.teams import TEAM_ID_OF_RETROSHEET_CODE, TEAMS, team

JULY_FOURTH = date(2025, 7, 4)
CODE_OF_TEAM = {team_id: code for code, team_id in reversed(TEAM_ID_OF_RETROSHEET_CODE.items())}
PLAYS = {"field_out": "63/G6", "strikeout": "K", "home_run": "HR/F7"}


def player(team_id, number):
    """Hitters are 1 to 9 and pitchers 11 and up."""
    return 9_000_000 + team_id * 100 + number


def retrosheet_id(player_id):
    return f"{CODE_OF_TEAM[player_id // 100 % 1000].lower()}xx{player_id % 100:03}"


@dataclass
class Game:
    """Three outs each half-inning, and a home run at each of the at-bats in `home_runs`."""

    game_pk: int
    day: date = JULY_FOURTH
    away: int = 138
    home: int = 112
    number: int = 0
    home_runs: tuple = (2,)
    innings: int = 9
    site: str = "CHI11"

    def at_bats(self):
        rows, turns = [], {self.away: 0, self.home: 0}
        for half in range(2 * self.innings):
            batting, fielding = (self.home, self.away) if half % 2 else (self.away, self.home)
            outs = 0
            while outs < 3:
                number = len(rows) + 1
                event = "strikeout" if number % 4 == 0 else "field_out"
                event = "home_run" if number in self.home_runs else event
                outs += event != "home_run"
                hit = event != "strikeout"
                rows.append(
                    {
                        "game_date": self.day.isoformat(),
                        "game_pk": self.game_pk,
                        "game_type": "R",
                        "at_bat_number": number,
                        "home_team": team(self.home).abbreviation,
                        "away_team": team(self.away).abbreviation,
                        "inning_topbot": "Bot" if half % 2 else "Top",
                        "batter": player(batting, turns[batting] % 9 + 1),
                        "pitcher": player(fielding, 11 + self.number),
                        "stand": "L",
                        "p_throws": "R",
                        "events": event,
                        "launch_speed": 60.5 + number if hit else None,
                        "launch_angle": -10.0 + number if hit else None,
                    }
                )
                turns[batting] += 1
        return rows

    def event_lines(self):
        lines = [
            f"id,{CODE_OF_TEAM[self.home]}{self.day:%Y%m%d}{self.number}",
            f"info,visteam,{CODE_OF_TEAM[self.away]}",
            f"info,hometeam,{CODE_OF_TEAM[self.home]}",
            f"info,site,{self.site}",
            f"info,date,{self.day:%Y/%m/%d}",
            f"info,number,{self.number}",
            *("info,starttime,1:20PM", "info,temp,81", "info,winddir,tolf", "info,windspeed,9"),
        ]
        for side, team_id in enumerate((self.away, self.home)):
            roles = [(slot, slot, slot + 1) for slot in range(1, 10)] + [(11 + self.number, 0, 1)]
            lines += [
                f'start,{retrosheet_id(player(team_id, who))},"Made Up",{side},{slot},{position}'
                for who, slot, position in roles
            ]
        inning, before = 0, "Bot"
        for row in self.at_bats():
            inning += (before, row["inning_topbot"]) == ("Bot", "Top")
            before, batter = row["inning_topbot"], retrosheet_id(row["batter"])
            lines.append(
                f"play,{inning},{int(before == 'Bot')},{batter},12,X,{PLAYS[row['events']]}"
            )
        return [*lines, f"data,er,{retrosheet_id(player(self.home, 11))},1"]

    def completed(self, **changes):
        sides = {
            side: {
                "team_id": team_id,
                "pitcher_id": player(team_id, 11 + self.number),
                "batter_ids": [player(team_id, slot) for slot in range(1, 10)],
            }
            for side, team_id in (("away", self.away), ("home", self.home))
        }
        appearances = [
            {
                "at_bat_number": row["at_bat_number"],
                "batter_id": row["batter"],
                "pitcher_id": row["pitcher"],
                "side": "away" if row["inning_topbot"] == "Top" else "home",
                "outcome": row["events"],
                "bats": "L",
                "throws": "R",
                "distance_ft": row["launch_speed"] and 200,
            }
            for row in self.at_bats()
        ]
        fields = {
            "game_id": self.game_pk,
            "observed_at": datetime(2025, 7, 5, tzinfo=UTC),
            "official_date": self.day,
            "venue_id": 17,
            "game_number": self.number or 1,
            "plate_appearances": appearances,
        }
        return GameCompleted(**fields | sides | changes)


def slate(day, games=15):
    ids = [club.team_id for club in TEAMS]
    return [
        Game(day.toordinal() % 10_000 * 100 + n, day, away=ids[2 * n], home=ids[2 * n + 1])
        for n in range(games)
    ]


def rows_of(*games):
    return [row for game in games for row in game.at_bats()]


def write_csv(path, rows, **dialect):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]), **dialect)
        writer.writeheader()
        writer.writerows(rows)
    return path


def write_zip(path, *games):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        text = "\r\n".join(line for game in games for line in game.event_lines())
        archive.writestr(f"{games[0].day.year}CHN.EVN", text)
    return path


def write_register(path, *games):
    people = {row[role] for row in rows_of(*games) for role in ("batter", "pitcher")}
    rows = [
        {
            "key_mlbam": person,
            "key_retro": retrosheet_id(person),
            "key_bbref": f"made{person}",
            "name_first": "José",
            "name_last": f"Número {person}",
        }
        for person in sorted(people)
    ]
    return write_csv(path, rows)
