"""TLS and SASL in front of a Kafka broker, since neither test broker can offer them itself."""

import asyncio
import base64
import hashlib
import hmac
import secrets
import struct
import threading
from contextlib import asynccontextmanager, closing, contextmanager, suppress

SASL_HANDSHAKE, API_VERSIONS, SASL_AUTHENTICATE = 17, 18, 36
UNSUPPORTED_MECHANISM, AUTHENTICATION_FAILED = 33, 58
SCRAM_ROUNDS = 4096


class RefusedError(Exception):
    pass


class Gateway:
    """`clients` collects the id of each client that logged in, or needed no login."""

    def __init__(self, broker_port, tls=None, mechanism=None, username=None, password=None):
        self._broker_port, self._tls = broker_port, tls
        self._mechanism, self._username, self._password = mechanism, username, password
        self.clients = set()

    @asynccontextmanager
    async def listening(self, port):
        server = await asyncio.start_server(self._serve, "127.0.0.1", port, ssl=self._tls)
        with closing(server):
            yield self

    @contextmanager
    def listening_in_a_thread(self, port):
        listening, done = threading.Event(), threading.Event()

        async def listen():
            async with self.listening(port):
                listening.set()
                await asyncio.to_thread(done.wait)

        thread = threading.Thread(target=asyncio.run, args=[listen()])
        thread.start()
        try:
            assert listening.wait(30)
            yield self
        finally:
            done.set()
            thread.join()

    async def _serve(self, client_in, client_out):
        broker_in, broker_out = await asyncio.open_connection("127.0.0.1", self._broker_port)
        login = self._login()
        next(login)
        admitted = self._mechanism is None
        with closing(client_out), closing(broker_out), suppress(OSError, EOFError, RefusedError):
            while True:
                request = await _read_frame(client_in)
                key, version, _, id_size = struct.unpack_from(">hhih", request)
                correlation, body = request[4:8], request[10 + id_size :]
                if admitted or key == API_VERSIONS:
                    if admitted:
                        self.clients.add(request[10 : 10 + id_size].decode())
                    _write_frame(broker_out, request)
                    reply = await _read_frame(broker_in)
                elif key == SASL_HANDSHAKE:
                    offered = self._mechanism.encode()
                    error = 0 if body[2:] == offered else UNSUPPORTED_MECHANISM
                    reply = correlation + struct.pack(">hih", error, 1, len(offered)) + offered
                elif key == SASL_AUTHENTICATE:
                    error = 0
                    try:
                        challenge, admitted = login.send(_token_in(body, version))
                    except (RefusedError, StopIteration):
                        challenge, error = b"", AUTHENTICATION_FAILED
                    reply = correlation + _authenticate_reply(version, error, challenge)
                else:
                    raise RefusedError
                _write_frame(client_out, reply)

    def _login(self):
        """Is sent each of the client's tokens; yields the answer, and whether that admits it."""
        first = (yield).decode()
        if self._mechanism == "PLAIN":
            if first.split("\0")[1:] != [self._username, self._password]:
                raise RefusedError
            yield b"", True
            return
        # SCRAM, as in RFC 5802.
        digest = f"sha{self._mechanism[-3:]}"
        opening = first.split(",", 2)[2]
        fields = dict(field.split("=", 1) for field in opening.split(","))
        salt = secrets.token_bytes(16)
        nonce = fields["r"] + secrets.token_hex(8)
        challenge = f"r={nonce},s={base64.b64encode(salt).decode()},i={SCRAM_ROUNDS}"
        closing_words, proof = (yield challenge.encode(), False).decode().rsplit(",p=", 1)
        transcript = f"{opening},{challenge},{closing_words}".encode()
        salted = hashlib.pbkdf2_hmac(digest, self._password.encode(), salt, SCRAM_ROUNDS)
        client_key = hmac.digest(salted, b"Client Key", digest)
        signature = hmac.digest(hashlib.new(digest, client_key).digest(), transcript, digest)
        expected = bytes(a ^ b for a, b in zip(client_key, signature, strict=True))
        if fields["n"] != self._username or base64.b64decode(proof) != expected:
            raise RefusedError
        server_key = hmac.digest(salted, b"Server Key", digest)
        yield b"v=" + base64.b64encode(hmac.digest(server_key, transcript, digest)), True


async def _read_frame(reader):
    return await reader.readexactly(int.from_bytes(await reader.readexactly(4)))


def _write_frame(writer, frame):
    writer.write(len(frame).to_bytes(4) + frame)


def _token_in(body, version):
    if version < 2:
        return body[4:]
    # No tags, a length of one or two bytes, the token, and no tags again.
    return body[2 + (body[1] > 127) : -1]


def _authenticate_reply(version, error, token):
    message = b"Authentication failed" if error else b""
    lifetime = bytes(8) if version else b""
    if version < 2:
        sized = struct.pack(">hh", error, len(message)) + message + len(token).to_bytes(4) + token
        return sized + lifetime
    return b"\0" + error.to_bytes(2) + _compact(message) + _compact(token) + lifetime + b"\0"


def _compact(data):
    high, low = divmod(len(data) + 1, 128)
    return bytes([low | 128, high] if high else [low]) + data
