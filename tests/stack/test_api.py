"""The HTTP API, over real sockets."""

import asyncio
import csv
import json
from contextlib import asynccontextmanager
from functools import partial

import httpx
import pytest

from longball_services.api import bounded_http, mirror
from longball_services.api.service import run
from longball_services.runtime.process.ports import listening_socket
from longball_services.runtime.projection.board_view import BoardView
from longball_services.runtime.projection.transaction import Projection
from longball_services.runtime.store import keys, sources
from tests.events.made import CUBS, SCRATCHED, START, event, lineup, scheduled, weather
from tests.stack.fixtures import eventually, serving


@pytest.fixture
async def api(context, monkeypatch):
    monkeypatch.setenv("LONGBALL_CORS_ORIGINS", "https://one.example, https://two.example")
    with listening_socket("127.0.0.1", 0) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        async with (
            serving("api", partial(run, listener=listener)),
            httpx.AsyncClient(base_url=url, timeout=30) as client,
        ):
            yield client


@pytest.fixture
def happen(context):
    worker = Projection(context, BoardView(context.redis))

    async def handle(*events):
        for each in events:
            await worker.handle([each])

    return handle


@asynccontextmanager
async def stream(api, cursor=None):
    """Yields a function that gives the next message other than a status, with its id."""
    headers = {"Last-Event-ID": cursor} if cursor else {}
    async with api.stream("GET", "/api/v1/stream", headers=headers) as response:
        lines = response.aiter_lines()

        async def receive():
            message_id = None
            async for line in lines:
                field, _, value = line.partition(": ")
                if field == "id":
                    message_id = value
                elif field == "data" and (message := json.loads(value))["type"] != "status":
                    return message | {"id": message_id}
            return None

        yield receive


async def board(api, ready=lambda board: board["hitters"]):
    async def look():
        document = (await api.get("/api/v1/board")).json()
        return ready(document) and document

    return await eventually(look)


async def test_the_board_a_game_and_a_hitter(api, happen):
    assert (await api.get("/api/v1/board?date=")).json()["hitters"] == []
    await happen(scheduled(), lineup(-90), weather(-60, temperature_f=95), lineup(-30, SCRATCHED))
    day = await board(api, lambda board: board["games"] and board["games"][0]["revision"] == 4)
    chances = [hitter["probability"] for hitter in day["hitters"]]
    assert (day["date"], day["simulated"], chances) == ("2026-06-13", False, sorted(chances)[::-1])
    assert (await api.get("/api/v1/board?date=2026-06-14")).json()["games"] == []

    game = (await api.get("/api/v1/games/900001")).json()
    assert (game["status"], game["frozen"], len(game["hitters"])) == (
        "scheduled",
        False,
        len(chances),
    )
    assert (await api.get("/api/v1/games/900001/contacts")).json()["contacts"] == []

    revisions = (await api.get(f"/api/v1/games/900001/hitters/{CUBS[0]}")).json()["revisions"]
    assert [each["lineup_status"] for each in revisions[1:]] == ["confirmed", "confirmed", "out"]
    assert revisions[2]["causes"][0]["type"] == "weather.observed"
    assert revisions[2]["probability"] > revisions[1]["probability"]


async def test_a_name_stays_text_in_the_csv(api, happen):
    players = [{"player_id": CUBS[0], "name": "=1+1"}]
    await happen(
        scheduled(), event("roster.posted", -99, side="home", players=players), lineup(-90)
    )
    await board(api, lambda board: board["games"] and board["games"][0]["revision"] == 3)
    rows = csv.DictReader((await api.get("/api/v1/board.csv")).text.splitlines())
    assert next(row for row in rows if row["batter_id"] == str(CUBS[0]))["name"] == "'=1+1"


@pytest.mark.parametrize(
    ("method", "path", "code"),
    [
        ("GET", "/api/v1/games/1", 404),
        ("GET", "/api/v1/games/1/contacts", 404),
        ("GET", "/api/v1/games/" + "9" * 65, 422),
        ("GET", "/api/v1/games/1/hitters/x", 422),
        ("GET", "/api/v1/board?date=2026-02-30", 422),
        ("GET", "/api/v1/board?date=0", 422),
        ("POST", "/api/v1/board", 405),
    ],
)
async def test_a_bad_request_is_told_why(api, method, path, code):
    response = await api.request(method, path)
    assert response.status_code == code
    assert response.json()["detail"]


async def test_only_the_listed_origins_may_read_from_a_browser(api):
    async def allowed(origin):
        response = await api.get("/api/v1/board", headers={"Origin": origin})
        return response.headers.get("access-control-allow-origin")

    assert await allowed("https://two.example") == "https://two.example"
    assert await allowed("https://other.example") is None


async def test_a_stream_resumes_with_exactly_what_it_missed(api, happen):
    await happen(scheduled())
    await board(api)
    async with stream(api) as receive:
        assert (await receive())["games"][0]["revision"] == 1
        await happen(weather(-90, temperature_f=50))
        last = await receive()
    assert (last["type"], last["revision"]) == ("board", 2)
    await happen(weather(-80, temperature_f=60), weather(-70, temperature_f=70))
    async with stream(api, last["id"]) as receive:
        await happen(weather(-60, temperature_f=80))
        assert [(await receive())["revision"] for _ in range(3)] == [3, 4, 5]


async def test_a_stream_that_cannot_resume_starts_from_a_snapshot(api, happen, context):
    await happen(scheduled())
    cursor = (await board(api))["cursor"]
    await happen(weather(-90, temperature_f=50))
    await context.redis.xtrim(keys.UPDATES, maxlen=0, approximate=False)
    for stale in (cursor, "nonsense", cursor.split("/")[0] + "/-+"):
        async with stream(api, stale) as receive:
            assert (await receive())["type"] == "snapshot"


async def test_streams_end_when_redis_is_emptied_and_come_back_to_the_new_board(
    api, happen, context
):
    await happen(scheduled())
    await board(api)
    async with stream(api) as receive:
        cursor = (await receive())["id"]
        await context.redis.flushall()
        assert await receive() is None
    async with stream(api, cursor) as receive:
        assert (await receive())["games"] == []


async def test_a_stream_that_falls_behind_is_ended(context, happen, monkeypatch):
    monkeypatch.setattr(mirror, "MAX_BACKLOG", 3)
    await happen(scheduled())
    mirrors = []

    async def run_mirror(own):
        mirrors.append(mirror.Mirror(own))
        await mirrors[0].run()

    async with serving("api", run_mirror):
        unread = mirrors[0].stream(None, None)
        await anext(unread)
        assert mirrors[0].open_streams == 1
        await happen(*(weather(-90 + step, temperature_f=50 + step) for step in range(5)))
        await eventually(lambda: mirrors[0].open_streams == 0)


async def test_the_board_and_the_metrics_say_when_a_source_is_stale(api, happen, context):
    await happen(scheduled())
    await sources.report(context, "mlb", last_ok_at=START, stale_after_s=60, error="HTTP 500")
    assert (await board(api, lambda board: board["stale"]))["sources"][0]["error"] == "HTTP 500"
    assert 'longball_source_stale{source="mlb"} 1.0' in (await api.get("/metrics")).text


async def test_without_redis_it_is_alive_but_not_ready(api, redis_server):
    assert (await api.get("/readyz")).status_code == 200
    redis_server.stop()
    assert (await api.get("/healthz")).status_code == 200
    assert (await api.get("/readyz")).status_code == 503
    assert (await api.get("/api/v1/board?date=2026-06-13")).status_code == 503
    assert "longball_redis_up 0.0" in (await api.get("/metrics")).text


@pytest.mark.parametrize(
    ("sent", "answer"),
    [(b"", b""), (b"GET / HTTP/1.1\r\nHost: x", b""), (b"GET /" + b"a" * 66_000, b"HTTP/1.1 400")],
    ids=["silent", "unfinished", "oversized"],
)
async def test_a_slow_or_oversized_request_is_cut_off(api, monkeypatch, sent, answer):
    monkeypatch.setattr(bounded_http, "REQUEST_DEADLINE_S", 0.5)
    reader, writer = await asyncio.open_connection("127.0.0.1", api.base_url.port)
    writer.write(sent)
    async with asyncio.timeout(5):
        assert (await reader.read())[:12] == answer
    writer.close()
