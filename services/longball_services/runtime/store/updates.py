"""Reading the stream of updates that the consumers publish."""

from typing import Final, NamedTuple

from longball_services.runtime.store import keys
from longball_services.runtime.store.connection import Redis

BEGINNING: Final = "0-0"
FIELD: Final = b"update"


class Update(NamedTuple):
    position: str
    """Rises within an epoch. Reading from BEGINNING again is the way to enter a new one."""
    payload: bytes


async def read_after(
    redis: Redis, position: str, wait_ms: int | None = 1000, limit: int = 200
) -> list[Update]:
    streams = await redis.xread({keys.UPDATES: position}, count=limit, block=wait_ms)
    return [
        Update(entry_id.decode(), fields[FIELD])
        for _, entries in streams
        for entry_id, fields in entries
    ]


async def latest_position(redis: Redis) -> str:
    entries = await redis.xrevrange(keys.UPDATES, count=1)
    return str(entries[0][0].decode()) if entries else BEGINNING


def order(position: str) -> tuple[int, int]:
    milliseconds, sequence = position.split("-")
    return int(milliseconds), int(sequence)
