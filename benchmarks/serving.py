"""The api under load: an update reaching 500 open streams, and the board beside a static route."""

import asyncio
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx
import redis
import uvloop

from benchmarks.live_stack import changing_weather, morning, send, simulated, whole_stack
from longball_services.runtime.process.ports import free_port
from tests.stack.servers import is_listening, running, wait_for

STREAMS = 500
UPDATES = 20
_STATIC = """
import sys, fastapi, uvicorn
app, body = fastapi.FastAPI(), open(sys.argv[1], "rb").read()
@app.get("/api/v1/board")
async def board():
    return fastapi.Response(body, media_type="application/json")
uvicorn.run(app, port=int(sys.argv[2]), log_level="error", access_log=False)
"""


async def fan_out(port: int, cursor: str, client: redis.Redis, weather) -> list[float]:
    """For each update, the milliseconds until the last stream has all of it."""
    readers, writers = [], []
    for _ in range(STREAMS):
        reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**20)
        writer.write(
            f"GET /api/v1/stream?cursor={cursor} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
        )
        await reader.readuntil(b'"type":"status"')
        readers.append(reader)
        writers.append(writer)

    async def one_update(reader: asyncio.StreamReader) -> None:
        await reader.readuntil(b'"type":"board"')
        await reader.readuntil(b"\n\n")

    slowest_ms = []
    for _ in range(UPDATES):
        await asyncio.sleep(0.2)
        began = time.perf_counter()
        send(client, [next(weather)])
        await asyncio.gather(*map(one_update, readers))
        slowest_ms.append(1000 * (time.perf_counter() - began))
    for writer in writers:
        writer.close()
    return slowest_ms


def requests_per_s(port: int) -> float:
    command = ["wrk", "-t1", "-c16", "-d3s", f"http://127.0.0.1:{port}/api/v1/board"]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "Non-2xx" not in report, report
    return float(report.split("Requests/sec:")[1].split()[0])


def main() -> None:
    day = simulated()
    with whole_stack() as (up, url), tempfile.NamedTemporaryFile() as saved:
        client, port = redis.from_url(url), httpx.URL(up.url).port
        send(client, morning(day))
        time.sleep(2)
        board = up.board(lambda board: len(board["games"]) == 15)
        slowest_ms = uvloop.run(fan_out(port, board["cursor"], client, changing_weather(day)))
        print(
            f"From publishing an event until all {STREAMS} streams have its update: "
            f"median {statistics.median(slowest_ms):.0f} ms, "
            f"worst of {UPDATES} {max(slowest_ms):.0f} ms"
        )

        size = Path(saved.name).write_bytes(up.get("/api/v1/board").content)
        static_port = free_port()
        with running([sys.executable, "-c", _STATIC, saved.name, str(static_port)]):
            wait_for(lambda: is_listening(static_port), "the static server")
            turns = [(requests_per_s(port), requests_per_s(static_port)) for _ in range(3)]
        ours, static = map(statistics.median, zip(*turns, strict=True))
        print(
            f"The board ({len(board['hitters'])} hitters, {size / 1000:.0f} kB): "
            f"{ours:,.0f} requests/s; the same bytes from memory: {static:,.0f}; "
            f"ratio {ours / static:.2f}"
        )
