"""A loopback relay between the browser and the api, which a test can cut or silence."""

import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit


class Cable(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 32

    def __init__(self, api_url):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.api_address = ("127.0.0.1", urlsplit(api_url).port)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.is_whole = True
        self.ends = []
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def cut(self):
        self.is_whole = False
        for end in self.ends:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def silence(self):
        """Connections stay open, but nothing gets through."""
        self.is_whole = False

    def mend(self):
        self.is_whole = True

    def __exit__(self, *_):
        self.cut()
        self.shutdown()
        self.server_close()


class _Relay(BaseRequestHandler):
    def handle(self):
        if self.server.is_whole:
            with socket.create_connection(self.server.api_address) as api:
                self.server.ends += [api, self.request]
                threading.Thread(target=self._pump, args=(api, self.request), daemon=True).start()
                self._pump(self.request, api)

    def _pump(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if self.server.is_whole:
                    sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)
