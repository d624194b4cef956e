"""What Redis should hold after some events, worked out with no servers."""

from collections import defaultdict

import orjson

from longball.events.log import FactLog
from longball.pregame.board import game_board
from longball.pregame.ratings import bundled_ratings
from longball.xwoba.release import load_release
from longball.xwoba.scoring import score_balls

_STAMPS = ("revision", "updated_at", "ratings_snapshot")


def unstamped(document):
    """Without the fields that record how a document was reached."""
    if isinstance(document, bytes):
        document = orjson.loads(document)
    if isinstance(document, list):
        return [unstamped(each) for each in document]
    if isinstance(document, dict):
        return {key: unstamped(value) for key, value in document.items() if key not in _STAMPS}
    return document


def logs_by_game(events):
    logs = defaultdict(FactLog)
    for event in events:
        logs[event.game_id].add(event)
    return logs


def expected_board(fact_log, ratings=None):
    facts = fact_log.facts()
    return facts and game_board(facts, ratings or bundled_ratings())


def expected_xwobas(fact_log, release=None):
    facts, balls = fact_log.latest_facts(), fact_log.balls()
    scores = score_balls(
        release or load_release(),
        balls,
        game_date=facts.official_date,
        venue_id=facts.park.venue_id,
        conditions=facts.conditions,
    )
    return {ball.at_bat_number: score["xwoba"] for ball, score in zip(balls, scores, strict=True)}


def stored_xwobas(stored):
    contacts = orjson.loads(stored)["contacts"] if stored else []
    return {contact["at_bat_number"]: contact["xwoba"] for contact in contacts}
