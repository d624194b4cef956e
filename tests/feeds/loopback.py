"""A loopback server that answers as MLB and Open-Meteo do, and misbehaves as they do."""

import json
import re
import threading
from collections import deque
from contextlib import suppress
from datetime import date, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

FAULTS = ("timeout", "429", "500", "html", "cut_off", "half_json", "cached")


class Loopback:
    """`games` holds made games by gamePk; `bodies` overrides the reply for a path.

    `faults[path]` lists what goes wrong with the next requests; `outage` lasts until it is cleared.
    """

    def __init__(self):
        self.games = {}
        self.bodies = {}
        self.faults = {}
        self.outage = None
        self.retry_after = "30"
        self.forecast = {
            "temperature_2m": 80,
            "relative_humidity_2m": 61,
            "wind_speed_10m": 15,
            "wind_direction_10m": 217,
            "precipitation_probability": 10,
        }
        self.requests = deque(maxlen=100_000)
        self.closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.socket.listen(128)
        self._server.owner = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def add(self, game):
        self.games[game.game_pk] = game
        return game

    def count(self, path):
        return sum(asked == path for asked, _ in list(self.requests))

    def body(self, path, query):
        if path in self.bodies:
            return self.bodies[path]
        if path == "/v1/schedule":
            return json.dumps(self._schedule(query)).encode()
        if path in ("/v1/forecast", "/v1/archive"):
            return json.dumps(self._forecast(query)).encode()
        feed = re.fullmatch(r"/v1\.1/game/(\d+)/feed/live", path)
        return self.games[int(feed[1])].body if feed and int(feed[1]) in self.games else None

    def _schedule(self, query):
        days = {}
        for game in list(self.games.values()):
            for day, row in game.rows.items():
                if query["startDate"] <= str(day) <= query["endDate"]:
                    days.setdefault(str(day), []).append(row)
        return {"dates": [{"date": day, "games": days[day]} for day in sorted(days)]}

    def _forecast(self, query):
        first = datetime.fromisoformat(query["start_date"])
        days = (date.fromisoformat(query["end_date"]) - first.date()).days + 1
        hours = [(first + timedelta(hours=n)).isoformat("T", "minutes") for n in range(24 * days)]
        return {
            "utc_offset_seconds": 0,
            "hourly_units": dict(zip(self.forecast, ("°F", "%", "mp/h", "°", "%"), strict=True)),
            "hourly": {"time": hours} | {k: [v] * len(hours) for k, v in self.forecast.items()},
        }


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        owner, address = self.server.owner, urlsplit(self.path)
        query = dict(parse_qsl(address.query))
        owner.requests.append((address.path, query))
        queued = owner.faults.get(address.path)
        body = owner.body(address.path, query)
        match queued.pop(0) if queued else owner.outage:
            case "timeout":
                owner.closing.wait(30)
            case "429":
                self._reply(429, b"Too Many Requests", {"Retry-After": owner.retry_after})
            case "500":
                self._reply(500, b'{"messageNumber":1,"message":"Internal error occurred"}')
            case "cached":
                self._reply(200, body, {"Age": 7200})
            case "html":
                self._reply(200, b"<html><body>Service unavailable</body></html>")
            case "cut_off":
                self._reply(200, body[: len(body) // 2], {"Content-Length": len(body)})
            case "half_json":
                self._reply(200, body[: len(body) // 2])
            case None if body is None:
                self._reply(404, b'{"message":"Object not found"}')
            case None:
                self._reply(200, body)

    def _reply(self, status, body, headers=()):
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | dict(headers)).items():
            self.send_header(name, value)
        with suppress(ConnectionError):  # the client was stopped
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass
