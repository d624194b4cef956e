"""Reading and trimming the stream of updates that the consumers publish."""

from typing import Final, NamedTuple

from longball_services.runtime.store import keys
from longball_services.runtime.store.connection import Redis
from longball_services.runtime.store.losses import report_loss

MAX_UPDATES: Final = 20_000
MAX_UPDATES_FOR_LEDGER: Final = 100_000
BEGINNING: Final = "0-0"
FIELD: Final = b"update"

# One step, or every consumer would cut the same excess.
_TRIM_EXCESS: Final = """
local excess = redis.call('XLEN', KEYS[1]) - ARGV[1]
if excess > 0 then redis.call('XTRIM', KEYS[1], 'MINID', '~', ARGV[2], 'LIMIT', excess) end
"""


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


async def mark_archived(redis: Redis, position: str) -> None:
    """The ledger has all up to `position`. Later updates are kept for it past the usual limits."""
    await redis.set(keys.ARCHIVED, position)


async def trim(redis: Redis, oldest_ms: int) -> None:
    archived = await redis.get(keys.ARCHIVED)
    needed = order(archived.decode()) if archived else (2**63, 0)
    await redis.xtrim(keys.UPDATES, minid="{}-{}".format(*min(needed, (oldest_ms, 0))))
    await redis.eval(_TRIM_EXCESS, 1, keys.UPDATES, MAX_UPDATES, "{}-{}".format(*needed))
    if await redis.xtrim(keys.UPDATES, maxlen=MAX_UPDATES_FOR_LEDGER) and archived:
        await report_loss(
            redis,
            f"The ledger fell more than {MAX_UPDATES_FOR_LEDGER:,} updates behind, "
            "so the track record will lack some revisions.",
        )
