"""`longball events from-mlb`, as users run it."""

import gzip
import json
from datetime import UTC, date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from longball.events.codec import decode, encode
from longball_services.feeds.mlb.saved import read_saved
from longball_services.feeds.replies import MAX_REPLY_BYTES, BadReplyError
from tests.feeds.made_game import MadeGame

START = datetime(2026, 4, 10, 23, tzinfo=UTC)


def finished_game():
    game = MadeGame(1, date(2026, 4, 10), START, START)
    game.post_lineups(START)
    game.play(START, turns=1)
    game.change(START, "F")
    return game


GAME = finished_game()
SCHEDULE = json.dumps({"dates": [{"games": list(GAME.rows.values())}]})


def test_a_feed_gives_the_same_events_plain_or_compressed(longball, tmp_path):
    (tmp_path / "feed.json.gz").write_bytes(gzip.compress(GAME.body))
    printed = longball("events", "from-mlb", tmp_path / "feed.json.gz").stdout
    assert printed == longball("events", "from-mlb", "-", stdin=GAME.body.decode()).stdout
    types = [decode(line).type for line in printed.splitlines()]
    assert (types[0], types[-1], len(types)) == ("game.scheduled", "game.completed", 11)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_a_reply_saved_in_any_unicode_encoding_reads_the_same(encoding):
    assert read_saved(SCHEDULE.encode(encoding), START) == read_saved(SCHEDULE.encode(), START)


def test_a_schedule_can_be_told_when_it_was_saved(longball):
    pregame = SCHEDULE.replace('"F"', '"P"')
    done = longball(
        "events", "from-mlb", "-", "--saved-at", "2026-04-10T15:00:00-04:00", stdin=pregame
    )
    assert {json.loads(line)["observed_at"] for line in done.stdout.splitlines()} == {
        "2026-04-10T19:00:00Z"
    }


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("page.json", b"<html>", "is not an MLB schedule or game feed: Invalid JSON"),
        ("deep.json", b"[" * 100_000, "Invalid JSON"),
        ("teams.json", b'{"teams": []}', "neither `dates` nor `gameData`"),
        ("cut.json.gz", gzip.compress(GAME.body)[:200], "ended before"),
        ("bomb.json.gz", None, "over the limit of 32 MB"),
    ],
    ids=["html", "too deep", "another endpoint", "cut off", "too large"],
)
def test_anything_else_gets_one_plain_line(longball, tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content or gzip.compress(b" " * (MAX_REPLY_BYTES + 1), 1))
    done = longball("events", "from-mlb", tmp_path / name, check=False)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert cause in done.stderr


ODD_VALUES = [
    None,
    "",
    "x" * 300,
    -1,
    0,
    1e300,
    2**70,
    True,
    [],
    {},
    "0001-01-01T00:00:00Z",
    "2200-12-31T23:59:59Z",
    "1871-01-01T00:00:00Z",
]


@settings(max_examples=200)
@given(
    body=st.sampled_from([GAME.body, SCHEDULE]), value=st.sampled_from(ODD_VALUES), data=st.data()
)
def test_any_one_odd_value_gives_valid_events_or_a_named_refusal(body, value, data):
    inside = document = json.loads(body)
    while True:
        key = data.draw(
            st.sampled_from(list(inside) if isinstance(inside, dict) else range(len(inside)))
        )
        if (
            not (inside[key] and isinstance(inside[key], dict | list))
            or data.draw(st.integers(0, 9)) == 9
        ):
            break
        inside = inside[key]
    inside[key] = value
    try:
        events, _ = read_saved(json.dumps(document).encode(), START)
    except BadReplyError as error:
        assert len(str(error)) < 300
    else:
        assert [decode(encode(event)) for event in events] == events
