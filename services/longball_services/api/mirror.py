"""The api's one reader of the updates stream: it keeps boards fresh and feeds every open stream."""

import asyncio
import gzip
import itertools
import re
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Final

import orjson
from cachetools import LRUCache

from longball.documents.boards import LiveBoard
from longball.documents.updates import StatusMessage
from longball_services.runtime.context import Context
from longball_services.runtime.outages import OUTAGES
from longball_services.runtime.store import keys, updates
from longball_services.runtime.store.boards import current_day, read_board
from longball_services.runtime.store.connection import current_epoch
from longball_services.runtime.store.sources import read_freshness

MAX_STREAMS: Final = 2000
MAX_BACKLOG: Final = 512
"""Messages that a stream may fall behind by. Past that it ends, and the client resumes."""
_BOARDS_KEPT: Final = 16
_STATUS_EVERY_S: Final = 1
_HEARTBEAT_TICKS: Final = 10
_POSITION: Final = re.compile(r"[0-9]{1,15}-[0-9]{1,15}")


@dataclass(frozen=True)
class Board:
    cursor: str
    document: LiveBoard
    """Shared by all who ask, so it must not be changed."""

    @cached_property
    def body(self) -> bytes:
        return orjson.dumps(self.document)

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.body, compresslevel=3)


@dataclass(frozen=True)
class _Message:
    position: tuple[int, int] | None
    frame: bytes


class Mirror:
    """A cursor, `epoch/position`, names a point in the updates. What is read after taking one
    includes all updates up to it, and perhaps later ones, which are harmless to apply again."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._epoch = ""
        self._boards: LRUCache[date | None, asyncio.Task[Board]] = LRUCache(_BOARDS_KEPT)
        self._queues: set[asyncio.Queue[_Message | None]] = set()
        self._status: StatusMessage | None = None

    @property
    def open_streams(self) -> int:
        return len(self._queues)

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._report_status())
            while True:
                try:
                    await self._follow_epoch()
                except OUTAGES:
                    self._epoch = ""
                    self.start_over()
                    await asyncio.sleep(0.2)

    def start_over(self) -> None:
        """Forget the boards and end the streams, whose clients then resume."""
        self._boards.clear()
        for queue in list(self._queues):
            self._end(queue)

    async def board(self, day: date | None) -> Board:
        """Built once for all who ask, until the next update."""
        if day not in self._boards:
            self._boards[day] = asyncio.create_task(self._build(day))
        building = self._boards[day]
        try:
            return building.result() if building.done() else await asyncio.shield(building)
        except OUTAGES:
            self._boards.pop(day, None)
            raise

    async def stream(self, cursor: str | None, day: date | None) -> AsyncIterator[bytes]:
        """Server-sent events after `cursor`, or from a snapshot where that cannot be resumed."""
        queue: asyncio.Queue[_Message | None] = asyncio.Queue()
        self._queues.add(queue)
        try:
            yield b"retry: 1000\n\n"
            missed = await self._missed_since(cursor) if cursor else None
            if missed is None:
                board = await self.board(day)
                cursor, missed = board.cursor, []
                yield _frame(b'{"type":"snapshot",' + board.body[1:], cursor)
            sent = updates.order(str(cursor).partition("/")[2])
            for message in missed:
                sent = message.position or sent
                yield message.frame
            if self._status:
                yield _frame(orjson.dumps(self._status))
            while queued := await queue.get():
                if queued.position is None or queued.position > sent:
                    yield queued.frame
        except OUTAGES:
            return
        finally:
            self._queues.discard(queue)

    async def _follow_epoch(self) -> None:
        """Returns when the epoch is over."""
        redis = self._context.redis
        self._epoch = epoch = await current_epoch(redis)
        position = await updates.latest_position(redis)
        self.start_over()  # a stream that is open already may be short of this position
        self._context.ready.set()
        while self._epoch == epoch:
            for update in await updates.read_after(redis, position, wait_ms=500):
                position = update.position
                self._boards.clear()
                self._broadcast(self._message(update))

    async def _report_status(self) -> None:
        """Doubles as the streams' heartbeat, by which a page knows that it is still connected."""
        redis, clock = self._context.redis, self._context.clock
        for tick in itertools.count():
            with suppress(*OUTAGES):
                if await current_epoch(redis) != self._epoch:
                    self._epoch = ""
                day = await current_day(redis, clock.now())
                freshness = await read_freshness(redis, clock.now())
                status: StatusMessage = {"type": "status", "date": day.isoformat(), **freshness}
                if status != self._status or tick % _HEARTBEAT_TICKS == 0:
                    self._status = status
                    self._boards.clear()
                    self._broadcast(_Message(None, _frame(orjson.dumps(status))))
            await asyncio.sleep(_STATUS_EVERY_S)

    async def _build(self, day: date | None) -> Board:
        redis = self._context.redis
        cursor = f"{await current_epoch(redis)}/{await updates.latest_position(redis)}"
        board = await read_board(redis, day, self._context.clock.now())
        return Board(cursor, {**board, "cursor": cursor})

    async def _missed_since(self, cursor: str) -> list[_Message] | None:
        redis = self._context.redis
        epoch, _, position = cursor.partition("/")
        if epoch != await current_epoch(redis) or not _POSITION.fullmatch(position):
            return None
        if not await redis.xrange(keys.UPDATES, position, position):
            return None  # trimmed away, and perhaps what followed it too
        missed = await updates.read_after(redis, position, wait_ms=None, limit=MAX_BACKLOG)
        return [self._message(update) for update in missed] if len(missed) < MAX_BACKLOG else None

    def _message(self, update: updates.Update) -> _Message:
        frame = _frame(update.payload, f"{self._epoch}/{update.position}")
        return _Message(updates.order(update.position), frame)

    def _broadcast(self, message: _Message) -> None:
        for queue in list(self._queues):
            if queue.qsize() < MAX_BACKLOG:
                queue.put_nowait(message)
            else:
                self._end(queue)

    def _end(self, queue: asyncio.Queue[_Message | None]) -> None:
        self._queues.discard(queue)
        queue.put_nowait(None)


def _frame(data: bytes, cursor: str | None = None) -> bytes:
    """Encoded once for all streams. Compact JSON holds no line break, so it is one data line."""
    return (f"id: {cursor}\n".encode() if cursor else b"") + b"data: " + data + b"\n\n"
