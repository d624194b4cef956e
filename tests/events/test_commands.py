"""An operator's morning at the command line."""

import io
import json

import pytest

from longball.errors import LongballError
from longball.events.codec import encode
from longball_services.cli import publishing
from tests.events.made import (
    CUBS,
    SCRATCHED,
    ball,
    completed,
    lineup,
    roof,
    scheduled,
    status,
    weather,
)
from tests.stack.processes import longball_up
from tests.stack.servers import wait_for


def lines(*events):
    return b"\n".join(map(encode, events)).decode()


def test_mistakes_are_shown_listed_and_taken_back(longball):
    def listed():
        events = json.loads(longball("events", "list", "900001", "--format", "json").stdout)
        return {each["says"]: each for each in events}

    with longball_up("--no-feed") as up:

        def game(ready):
            return up.board(lambda board: board["games"] and ready(board["games"][0]))

        morning = scheduled(), lineup(-200), roof(-150, "closed"), status(-100, "postponed")
        longball("events", "publish", "-", stdin=lines(*morning, lineup(-50, SCRATCHED)))
        game(lambda game: game["status"] == "postponed")
        postponement = wait_for(lambda: listed().get("postponed"), "the postponement")["event_id"]
        taken = longball("events", "take-back", "900001", postponement, "--reason", "a slip")
        assert taken.stderr.startswith("Took back game.status_changed")
        game(lambda game: game["status"] == "scheduled" and game["notices"])
        assert "Set aside in STL at CHC: Wrigley Field has no roof" in longball("board").stderr
        states = {says: each["state"] for says, each in listed().items() if each["state"]}
        assert states == {"postponed": "taken_back", "roof closed": "set_aside"}
        unknown = longball("events", "take-back", "900001", "0" * 12, check=False)
        assert unknown.returncode == 1 and "has no event 000000000000" in unknown.stderr

        thawing = status(0, "started"), status(9, "scheduled"), weather(-1, temperature_f=71)
        longball("events", "publish", "-", stdin=lines(*thawing))
        game(lambda game: game["weather"]["temperature_f"] == 71 and not game["frozen"])
        longball("events", "publish", "-", stdin=lines(ball(5, 9, batter_id=CUBS[8])))
        game(lambda game: game["frozen"])

        longball("events", "publish", "-", stdin=lines(completed(170, CUBS[:2])))
        game(lambda game: game["status"] == "final")
        contacts = "/api/v1/games/900001/contacts"
        wait_for(lambda: len(up.get(contacts).json()["contacts"]) == 2, "the result's balls")


async def test_a_publish_that_fails_midway_says_how_far_it_got(context, redis_server):
    class Pipe(io.BytesIO):
        def read1(self, size):
            if self.tell():
                redis_server.stop()
            return self.readline() + self.readline()

    events = lines(*(weather(minute) for minute in range(5))).encode()
    with pytest.raises(LongballError, match=r"(?s)Published 2 events, then .*from line 3 on again"):
        await publishing._publish(context, Pipe(events))


async def test_a_field_that_is_nearly_a_real_one_is_named_once_and_still_ignored(context, capsys):
    air = json.loads(encode(weather(0))) | {"wind_mp": 9, "station": "ORD", "game_idx": 1}
    air["sorce"] = air.pop("source")
    hit = json.loads(encode(ball(5)))
    hit["balls"][0]["Inning"] = 3
    sent = "\n".join(map(json.dumps, [air, air, hit])) + "\n"
    progress = await publishing._publish(context, io.BytesIO(sent.encode()))
    assert (progress.sent, progress.problems) == (3, [])
    assert capsys.readouterr().err.splitlines() == [
        "Line 1: 'wind_mp' is ignored. Did you mean 'wind_mph'?",
        "Line 1: 'sorce' is ignored. Did you mean 'source'?",
        "Line 3: 'Inning' is ignored. Did you mean 'inning'?",
    ]
