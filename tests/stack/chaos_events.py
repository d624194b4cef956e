"""A great many events, cheaply, and the boards that they should end in.

A few weeks are simulated and worked out offline. Each game is then sent many times over, under a
new id and in a new order every time, so the stack must work out every copy for itself.
"""

import itertools
import random
from dataclasses import dataclass
from datetime import timedelta

import orjson

from longball.events.codec import EVENT, encode
from longball.pregame.ratings import bundled_ratings
from longball.simulation.day import simulated_day
from longball.xwoba.release import load_release
from longball_services.runtime.bus.base import Outgoing
from tests.stack.offline import expected_board, expected_xwobas, logs_by_game

MOST_DAYS = 20
EVENTS_A_DAY = 900
ORIGINAL = "the-original"


@dataclass
class Game:
    records: list
    board: bytes
    xwobas: dict

    def board_as(self, game_id):
        return orjson.loads(self.board.replace(ORIGINAL.encode(), game_id.encode()))


def jumbled_games(count, rng):
    """At least `count` events, each a little out of order, and a tenth of them again."""
    games, records = {}, []
    originals = _originals(min(MOST_DAYS, 1 + count // EVENTS_A_DAY), rng)
    for number, game in enumerate(itertools.cycle(originals)):
        games[game_id := f"chaos-{number}"] = game
        records += [
            Outgoing(topic, game_id, payload.replace(ORIGINAL.encode(), game_id.encode()))
            for topic, payload in game.records
        ]
        if len(records) >= count:
            break
    places = [(place + rng.gauss(0, 200), record) for place, record in enumerate(records)]
    places += [
        (place + rng.uniform(0, 500), again) for place, again in rng.sample(places, count // 10)
    ]
    return games, [record for _, record in sorted(places, key=lambda pair: pair[0])]


def _originals(days, rng: random.Random):
    ratings, release = bundled_ratings(), load_release()
    originals = []
    for number in range(1, days + 1):
        day = simulated_day(ratings, ratings.through + timedelta(number))
        for game_id in dict.fromkeys(event.game_id for event in day):
            events = [_changed(each, game_id=ORIGINAL) for each in day if each.game_id == game_id]
            events += _mistakes_taken_back(events, rng)
            (log,) = logs_by_game(events).values()
            originals.append(
                Game(
                    [(event.topic, encode(event)) for event in events],
                    orjson.dumps(expected_board(log, ratings)),
                    expected_xwobas(log, release),
                )
            )
    return originals


def _mistakes_taken_back(events, rng):
    """A false start and a false heat wave are sent and withdrawn, and so are three real events."""
    schedule, *others = events
    heading = {"game_id": ORIGINAL, "observed_at": schedule.observed_at + timedelta(minutes=1)}
    mistakes = [
        EVENT.validate_python(heading | fields)
        for fields in (
            {"type": "game.status_changed", "status": "started"},
            {"type": "weather.observed", "temperature_f": 110, "source": "operator"},
        )
    ]
    take_back = heading | {"type": "event.taken_back"}
    return mistakes + [
        EVENT.validate_python(take_back | {"event": orjson.loads(encode(event))})
        for event in (*mistakes, *rng.sample(others, 3))
    ]


def _changed(event, **fields):
    return event.model_copy(update=fields)
