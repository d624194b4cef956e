"""A made-up game that a test moves along, in the form of MLB's schedule and game feed."""

import json
from datetime import timedelta

SIDES = ("away", "home")
POSITIONS = ("C", "1B", "2B", "3B", "SS", "LF", "CF", "RF", "DH")
WORDING = {
    "S": "Scheduled",
    "P": "Pre-Game",
    "I": "In Progress",
    "U": "Suspended: Rain",
    "F": "Final",
    "D": "Postponed",
    "C": "Cancelled",
}


def hitter(team_id, number):
    """Hitters 1 to 9 usually start, and 10 to 12 sit."""
    return 9_000_000 + team_id * 100 + number


def pitcher(team_id, number):
    return hitter(team_id, 50 + number)


def nine(team_id):
    return [hitter(team_id, number) for number in range(1, 10)]


def iso(moment):
    return moment.isoformat().replace("+00:00", "Z")


class MadeGame:
    """Each change takes the time that MLB stamps it with, and leaves the new feed in `body`."""

    def __init__(self, game_pk, day, starts_at, at, away=138, home=112, venue_id=17, number=1):
        self.game_pk, self.day, self.starts_at = game_pk, day, starts_at
        self.venue_id, self.number = venue_id, number
        self.game_id, self.path = str(game_pk), f"/v1.1/game/{game_pk}/feed/live"
        self.teams = {"away": away, "home": home}
        self.rosters = {
            side: [hitter(team, n) for n in range(1, 13)] + [pitcher(team, n) for n in (1, 2, 3)]
            for side, team in self.teams.items()
        }
        self.starters = {side: pitcher(team, 1) for side, team in self.teams.items()}
        self.lineups = {side: [] for side in SIDES}
        self.weather, self.plays, self.rows = {}, [], {}
        self._listed_on, self._row_extras = day, {"gameDate": iso(starts_at)}
        self.change(at, "S")

    def change(self, at, code=None):
        self.code, self.at = code or self.code, at
        self.body = json.dumps(self._feed()).encode()
        self.rows = self.rows | {self._listed_on: self._row()}

    def post_lineups(self, at, **lineups):
        self.lineups |= lineups or {side: nine(team) for side, team in self.teams.items()}
        self.weather = {"condition": "Clear", "temp": "72", "wind": "8 mph, In From CF"}
        self.change(at, "P")

    def swap(self, at, side, leaving, arriving):
        self.lineups[side] = [arriving if each == leaving else each for each in self.lineups[side]]
        self.rosters[side] = sorted({*self.rosters[side], arriving})
        self.change(at)

    def play(self, at, home_runs=(), turns=2):
        """Both orders bat round `turns` times. Those named hit a home run on the first."""
        for turn in range(turns):
            for side in SIDES:
                for batter_id in self.lineups[side]:
                    homered = turn == 0 and batter_id in home_runs
                    self.plays.append(self._play(at, side, batter_id, homered))
        self.change(at, "I")

    def finish(self, at, home_runs=()):
        self.play(at, home_runs)
        self.change(at, "F")

    def reschedule(self, at, day, starts_at, number=1):
        """As MLB does it: the old row stays, postponed, under the new official date."""
        self.day, was = day, iso(self.starts_at)
        self.change(at, "D")
        self.starts_at, self.number, self._listed_on = starts_at, number, day
        self._row_extras = {"gameDate": iso(starts_at), "rescheduledFrom": was}
        self.lineups, self.weather = {side: [] for side in SIDES}, {}
        self.change(at, "S")

    def suspend(self, at, resumes_at):
        self.change(at, "U")
        self._listed_on = (resumes_at - timedelta(hours=10)).date()
        self._row_extras = {"gameDate": iso(resumes_at), "resumedFrom": iso(self.starts_at)}
        self.change(at)

    def _status(self):
        return {"codedGameState": self.code, "detailedState": WORDING[self.code]}

    def _row(self):
        return {
            "gamePk": self.game_pk,
            "gameType": "R",
            "officialDate": str(self.day),
            "gameNumber": self.number,
            "status": self._status(),
            "venue": {"id": self.venue_id},
            "teams": {
                side: {"team": {"id": team}, "probablePitcher": {"id": self.starters[side]}}
                for side, team in self.teams.items()
            },
        } | self._row_extras

    def _feed(self):
        people = [each for side in SIDES for each in self.rosters[side]]
        return {
            "metaData": {"timeStamp": f"{self.at:%Y%m%d_%H%M%S}", "wait": 10},
            "gameData": {
                "game": {"pk": self.game_pk, "type": "R", "gameNumber": self.number},
                "datetime": {
                    "dateTime": iso(self.starts_at),
                    "officialDate": str(self.day),
                    "dayNight": "night",
                },
                "status": self._status(),
                "teams": {side: {"id": team} for side, team in self.teams.items()},
                "venue": {"id": self.venue_id},
                "weather": self.weather,
                "players": {f"ID{each}": _person(each) for each in people},
                "probablePitchers": {side: {"id": self.starters[side]} for side in SIDES},
            },
            "liveData": {
                "plays": {"allPlays": self.plays},
                "boxscore": {"teams": {side: self._box(side) for side in SIDES}},
            },
        }

    def _box(self, side):
        players = {f"ID{each}": {"person": {"id": each}} for each in self.rosters[side]}
        for slot, batter_id in enumerate(self.lineups[side]):
            players[f"ID{batter_id}"] |= {
                "battingOrder": f"{slot + 1}00",
                "allPositions": [{"abbreviation": POSITIONS[slot]}],
            }
        pitchers = [self.starters[side]] if self.lineups[side] else []
        return {"players": players, "battingOrder": self.lineups[side], "pitchers": pitchers}

    def _play(self, at, side, batter_id, homered):
        hit = {
            "launchSpeed": 108 if homered else 84,
            "launchAngle": 27 if homered else -8,
            "trajectory": "fly_ball" if homered else "ground_ball",
            "coordinates": {"coordX": 80, "coordY": 60 if homered else 150},
        }
        return {
            "result": {"eventType": "home_run" if homered else "field_out"},
            "about": {
                "atBatIndex": len(self.plays),
                "inning": len(self.plays) // 9 + 1,
                "isTopInning": side == "away",
                "isComplete": True,
                "endTime": iso(at),
            },
            "matchup": {
                "batter": {"id": batter_id},
                "batSide": {"code": "R"},
                "pitcher": {"id": self.starters["home" if side == "away" else "away"]},
                "pitchHand": {"code": "R"},
            },
            "playEvents": [{"isPitch": True, "startTime": iso(at), "hitData": hit}],
        }


def _person(player_id):
    number = player_id % 100
    return {
        "id": player_id,
        "fullName": f"Player {player_id}",
        "birthDate": "1998-05-01",
        "batSide": {"code": "R"},
        "pitchHand": {"code": "L" if number == 52 else "R"},
        "primaryPosition": {"abbreviation": "P" if number > 50 else POSITIONS[(number - 1) % 9]},
    }
