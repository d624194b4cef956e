"""Ratings as bytes: a zip of one JSON header and the raw numbers, with a SHA-256 as its comment."""

import hashlib
import io
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, Final, NamedTuple

import numpy as np
import orjson
from numpy.typing import NDArray

from longball.errors import LongballError
from longball.flight.carry import Carry
from longball.flight.walls import Stretch
from longball.pregame.coefficients import Model
from longball.pregame.inputs.players import Players
from longball.pregame.measures.measure import EXPECTED
from longball.stats.keyed import KeyedColumns

FORMAT_VERSION: Final = 2
_PLAYERS: Final = "people/facts"
_CHECKSUM_BYTES: Final = 64
# Version 1 packed each key's recent games into the low 40 bits of a number, the newest highest.
_VERSION_1_BITS_A_GAME: Final = {"counts/last_ten": 4, "usage/schedules": 1, "usage/lineups": 1}


class Stored(NamedTuple):
    season: int
    through: date
    players: Players
    model: Model | None
    columns: Mapping[str, KeyedColumns]
    definitions: Mapping[str, str]
    """Version 1 has none, so all of its columns count as outdated."""
    carry: Carry
    own_walls: Sequence[Stretch]


def encode(stored: Stored) -> bytes:
    columns = {_PLAYERS: stored.players.facts, **stored.columns}
    header = {
        "version": FORMAT_VERSION,
        "season": stored.season,
        "through": stored.through,
        "names": sorted(stored.players.names.items()),
        "columns": {path: each.names for path, each in columns.items()},
        "arrays": {
            path: (each.values.dtype.str, each.values.shape) for path, each in columns.items()
        },
        "definitions": stored.definitions,
        "carry": stored.carry.to_dict(),
        "own_walls": [list(stretch) for stretch in stored.own_walls],
        "model": stored.model and stored.model.to_document(),
    }
    members = {"header.json": orjson.dumps(header)}
    for path, each in columns.items():
        members[f"{path}.keys"] = _planes(np.diff(each.keys, prepend=0).astype("<i8"))
        members[f"{path}.values"] = _planes(each.values)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.comment = bytes(_CHECKSUM_BYTES)
        for name, member in members.items():
            archive.writestr(zipfile.ZipInfo(name), member, zipfile.ZIP_DEFLATED)
    return content.getvalue()[:-_CHECKSUM_BYTES] + _checksum(content.getvalue())


def decode(content: bytes) -> Stored:
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        header = orjson.loads(archive.read("header.json"))
        if header["version"] > FORMAT_VERSION:
            raise LongballError("These ratings are from a newer Longball. Upgrade to use them.")
        if header["version"] > 1 and archive.comment != _checksum(content):
            raise ValueError("the checksum differs")
        columns = {path: _columns(archive, header, path) for path in header["columns"]}
        return Stored(
            header["season"],
            date.fromisoformat(header["through"]),
            Players(columns.pop(_PLAYERS), dict(header["names"])),
            header["model"] and Model.from_document(header["model"]),
            columns,
            header.get("definitions", {}),
            Carry.from_dict(header["carry"]) if "carry" in header else Carry(),
            tuple(Stretch(*stretch) for stretch in header.get("own_walls", ())),
        )
    except (zipfile.BadZipFile, zlib.error, KeyError, TypeError, ValueError, NotImplementedError):
        raise LongballError("These are not Longball ratings, or they are damaged.") from None


def _columns(archive: zipfile.ZipFile, header: Mapping[str, Any], path: str) -> KeyedColumns:
    names, planes = tuple(header["columns"][path]), archive.read(f"{path}.values")
    keys = _numbers(archive.read(f"{path}.keys"), "<i8").cumsum()
    if header["version"] > 1:
        dtype, shape = header["arrays"][path]
        return KeyedColumns(names, keys, _numbers(planes, dtype).reshape(shape))
    values = _numbers(planes, "<f8").reshape(len(names), len(keys) + 1)
    if bits := _VERSION_1_BITS_A_GAME.get(path):
        shifts = np.arange(40 - bits, -1, -bits)
        values = ((values.astype(np.int64)[..., None] >> shifts) % 2**bits).astype(np.uint8)
    return KeyedColumns(tuple(name.replace("_due", EXPECTED) for name in names), keys, values)


def _checksum(content: bytes) -> bytes:
    return hashlib.sha256(content[:-_CHECKSUM_BYTES]).hexdigest().encode()


def _planes(numbers: NDArray[Any]) -> bytes:
    """First bytes together, then second bytes and so on, which compresses far better."""
    return numbers.reshape(-1, 1).view(np.uint8).T.tobytes()


def _numbers(planes: bytes, dtype: str) -> NDArray[Any]:
    by_byte = np.frombuffer(planes, np.uint8).reshape(np.dtype(dtype).itemsize, -1)
    return by_byte.T.copy().view(dtype).ravel()
