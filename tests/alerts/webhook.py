"""A loopback webhook that keeps what it is sent, and can be made to fail."""

import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Message(NamedTuple):
    path: str
    body: dict
    at: float


class Webhook:
    """It answers with `status`, once `may_answer` is set. Only what it accepts is in `messages`."""

    def __init__(self):
        self.messages, self.tries, self.status, self.headers = [], [], 200, {}
        self.may_answer = threading.Event()
        self.may_answer.set()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.owner = self
        self.host = f"127.0.0.1:{self._server.server_port}"
        self.url = f"http://{self.host}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.may_answer.set()
        self._server.shutdown()
        self._server.server_close()

    def lines(self):
        return [line for message in self.messages for line in message.body["text"].splitlines()]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        owner = self.server.owner
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        message = Message(self.path, body, time.perf_counter())
        owner.tries.append(message)
        owner.may_answer.wait(60)
        if (status := owner.status) == 200:
            owner.messages.append(message)
        # Slack answers "ok", and some servers quote the address that they refuse.
        answer = b"ok" if status == 200 else self.path.encode()
        self.send_response(status)
        for name, value in ({"Content-Length": len(answer)} | owner.headers).items():
            self.send_header(name, value)
        with suppress(ConnectionError):
            self.end_headers()
            self.wfile.write(answer)

    def log_message(self, *_):
        pass
