"""Boards and results as the ledger stores them. zlib's checksum shows any damage to one."""

import zlib

import orjson

from longball.documents.boards import GameBoard
from longball.events.codec import encode
from longball.events.models import GameCompleted


def pack(kept: GameBoard | GameCompleted) -> bytes:
    return zlib.compress(encode(kept) if isinstance(kept, GameCompleted) else orjson.dumps(kept))


def board(packed: bytes) -> GameBoard:
    unpacked: GameBoard = orjson.loads(zlib.decompress(packed))
    return unpacked


def result(packed: bytes) -> GameCompleted:
    return GameCompleted.model_validate_json(zlib.decompress(packed))
