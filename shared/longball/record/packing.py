"""Boards and events as the ledger stores them. zlib's checksum shows any damage to one."""

import zlib

import orjson

from longball.documents.boards import GameBoard
from longball.events.codec import encode
from longball.events.models import Event, EventTakenBack, GameCompleted


def pack(kept: GameBoard | Event) -> bytes:
    return zlib.compress(orjson.dumps(kept) if isinstance(kept, dict) else encode(kept))


def board(packed: bytes) -> GameBoard:
    unpacked: GameBoard = orjson.loads(zlib.decompress(packed))
    return unpacked


def result(packed: bytes) -> GameCompleted:
    return GameCompleted.model_validate_json(zlib.decompress(packed))


def take_back(packed: bytes) -> EventTakenBack:
    return EventTakenBack.model_validate_json(zlib.decompress(packed))
