"""Knowledge as bytes: a zip of one JSON header and each table's raw numbers."""

import io
import zipfile
import zlib
from datetime import date
from typing import Any, Final

import numpy as np
import orjson
from numpy.typing import NDArray

from longball.errors import LongballError
from longball.pregame.knowledge import Knowledge
from longball.pregame.model import Model
from longball.pregame.people import People
from longball.pregame.table import Table

FORMAT_VERSION: Final = 1


def encode(known: Knowledge, model: Model | None = None) -> bytes:
    """Equal knowledge gives equal bytes."""
    groups = {
        "people": {"facts": known.people.facts},
        "sums": known.sums,
        "counts": known.counts,
        "usage": known.usage,
    }
    tables = {f"{group}/{name}": each[name] for group, each in groups.items() for name in each}
    header = {
        "version": FORMAT_VERSION,
        "season": known.season,
        "through": known.through,
        "names": sorted(known.people.names.items()),
        "columns": {path: table.names for path, table in tables.items()},
        "model": model and model.to_document(),
    }
    members = {"header.json": orjson.dumps(header)}
    for path, table in tables.items():
        members[f"{path}.keys"] = _planes(np.diff(table.keys, prepend=0).astype("<i8"))
        members[f"{path}.values"] = _planes(table.values.astype("<f8"))
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, member in members.items():
            archive.writestr(zipfile.ZipInfo(name), member, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def decode(content: bytes) -> tuple[Knowledge, Model | None]:
    groups: dict[str, dict[str, Table]] = {}
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        header = orjson.loads(archive.read("header.json"))
        if header["version"] > FORMAT_VERSION:
            raise LongballError("These ratings are from a newer Longball. Upgrade to use them.")
        for path, names in header["columns"].items():
            keys = _numbers(archive.read(f"{path}.keys"), "<i8").cumsum()
            values = _numbers(archive.read(f"{path}.values"), "<f8").reshape(-1, len(keys) + 1)
            group, name = path.split("/")
            groups.setdefault(group, {})[name] = Table(tuple(names), keys, values)
        people = People(groups.pop("people")["facts"], dict(header["names"]))
        known = Knowledge(header["season"], date.fromisoformat(header["through"]), people, **groups)
        return known, header["model"] and Model.from_document(header["model"])
    except (zipfile.BadZipFile, zlib.error, KeyError, TypeError, ValueError):
        raise LongballError("These are not Longball ratings, or they are damaged.") from None


def _planes(numbers: NDArray[Any]) -> bytes:
    """First bytes together, then second bytes and so on, which compresses far better."""
    return numbers.reshape(-1, 1).view(np.uint8).T.tobytes()


def _numbers(planes: bytes, dtype: str) -> NDArray[Any]:
    return np.frombuffer(planes, np.uint8).reshape(8, -1).T.copy().view(dtype).ravel()
