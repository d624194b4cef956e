"""A recorded final feed, wound back so that a test can show the game as it unfolded."""

import copy
import json
from datetime import datetime

from tests.feeds import recorded

SIDES = ("away", "home")
WORDING = {"S": "Scheduled", "P": "Pre-Game", "I": "In Progress"}


class RevealedGame:
    """The loopback server serves `body` and `rows`, as it does a made game's."""

    def __init__(self, real_data, game_pk):
        self.game_pk, self.final = game_pk, recorded.feed(real_data, game_pk)
        self.plays = self.final["liveData"]["plays"]["allPlays"]
        self.starts_at = datetime.fromisoformat(self.final["gameData"]["datetime"]["dateTime"])

    def players(self, side):
        return self.final["liveData"]["boxscore"]["teams"][side]["players"].values()

    def nine(self, side):
        order = {each.get("battingOrder"): each["person"]["id"] for each in self.players(side)}
        return [order[f"{slot}00"] for slot in range(1, 10)]

    def bench(self, side):
        hitters = (each for each in self.players(side) if each["position"]["type"] != "Pitcher")
        return sorted({each["person"]["id"] for each in hitters} - set(self.nine(side)))

    def before(self, at, lineups=None, not_yet_called_up=None):
        feed = self._as_of(at, "P" if lineups else "S", plays=0)
        if not lineups:
            feed["gameData"]["weather"] = {}
        for side, box in feed["liveData"]["boxscore"]["teams"].items():
            box["battingOrder"] = lineups[side] if lineups else []
            box["pitchers"] = box["pitchers"][: bool(lineups)]
            box["players"].pop(f"ID{not_yet_called_up}", None)
        self._show(feed)

    def during(self, plays):
        """Returns the time at which that many plays were over."""
        at = datetime.fromisoformat(self.plays[plays - 1]["about"]["endTime"])
        self._show(self._as_of(at, "I", plays))
        return at

    def after(self):
        self._show(self.final)
        return datetime.fromisoformat(self.plays[-1]["about"]["endTime"])

    def _as_of(self, at, code, plays):
        feed = copy.deepcopy(self.final)
        feed["metaData"]["timeStamp"] = f"{at:%Y%m%d_%H%M%S}"
        feed["gameData"]["status"] = {"codedGameState": code, "detailedState": WORDING[code]}
        feed["liveData"] |= {"plays": {"allPlays": self.plays[:plays]}, "linescore": {}}
        return feed

    def _show(self, feed):
        game, when = feed["gameData"], feed["gameData"]["datetime"]
        self.body = json.dumps(feed).encode()
        self.rows = {
            when["officialDate"]: {
                "gamePk": self.game_pk,
                "gameType": game["game"]["type"],
                "gameDate": when["dateTime"],
                "officialDate": when["officialDate"],
                "status": game["status"],
                "venue": {"id": game["venue"]["id"]},
                "teams": {side: {"team": {"id": game["teams"][side]["id"]}} for side in SIDES},
            }
        }
