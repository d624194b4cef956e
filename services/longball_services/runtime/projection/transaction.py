"""The facts-and-document transaction that every consumer runs.

1. Add the events to this process's copy of the game's facts.
2. Derive the document from the facts and the ratings.
3. Commit the facts, the document and the update at once, if nobody else has meanwhile.
4. Otherwise take in what was missed, and go back to 2.
"""

import asyncio
import secrets
from collections import OrderedDict
from collections.abc import Iterable, Sequence
from contextlib import aclosing
from dataclasses import dataclass, field
from functools import partial
from importlib.resources import files
from typing import Any, Final, Protocol

import orjson
import structlog

from longball.events.codec import EVENT
from longball.events.facts import GameFacts
from longball.events.log import FactLog
from longball.events.models import Event, Topic
from longball_services.runtime.bus.consuming import consume
from longball_services.runtime.clock import iso
from longball_services.runtime.context import Context
from longball_services.runtime.outages import through_outages
from longball_services.runtime.process import metrics
from longball_services.runtime.projection.revising import Document, causes
from longball_services.runtime.store import keys
from longball_services.runtime.store.boards import stored_game_ids
from longball_services.runtime.store.snapshots import Snapshot, choose, read_catalog

MAX_UPDATES: Final = 20_000
MAX_REVISIONS_LISTED: Final = 200
_GAMES_IN_MEMORY: Final = 64
_RATINGS_POLL_S: Final = 0.5
_UNKNOWN: Final = b"unknown"
_COMMIT: Final = files(__package__).joinpath("commit.lua").read_text()
log = structlog.get_logger()


class View(Protocol):
    """One kind of document about a game, as a function of its facts and the ratings."""

    name: str
    lists_dates: bool
    bundled: Snapshot
    """Stands for what the wheel carries, which needs no publishing."""

    def key(self, game_id: str) -> str: ...

    def facts(self, fact_log: FactLog) -> GameFacts | None: ...

    async def derive(self, fact_log: FactLog, facts: GameFacts, snapshot: Snapshot) -> Document: ...

    def changes(self, old: Document | None, new: Document, now: str) -> Document | None:
        """Stamp `new` with its revision, and return the update's body, or None if it has none."""


@dataclass
class _Copy:
    """A game as this process last saw it in Redis."""

    token: bytes = _UNKNOWN
    lineage: bytes = b""
    stored_facts: int = 0
    fact_log: FactLog = field(default_factory=FactLog)
    document: Document | None = None

    def catch_up(
        self,
        unsaved: dict[bytes, Event],
        token: bytes,
        lineage: bytes,
        first_index: int,
        facts: list[bytes],
        document: bytes,
    ) -> None:
        if first_index == 0:
            self.fact_log = FactLog()
            unsaved.clear()
        for content in facts:
            self.fact_log.add(EVENT.validate_json(content))
            unsaved.pop(content, None)
        self.token, self.lineage = token, lineage
        self.stored_facts = first_index + len(facts)
        self.document = orjson.loads(document) if document else None


class Projection:
    def __init__(self, context: Context, view: View) -> None:
        self._context = context
        self._view = view
        self._commit_script = context.redis.register_script(_COMMIT)
        self._copies: OrderedDict[str, _Copy] = OrderedDict()
        self._stamp = _UNKNOWN
        self._published: list[Snapshot] = []
        self._conflicts = metrics.CONFLICTS.labels(context.service)
        self._updates = metrics.UPDATES.labels(context.service)
        self._event_age = metrics.EVENT_AGE.labels(context.service)

    async def serve(self, owns: Sequence[Topic], also_reads: Sequence[Topic] = ()) -> None:
        # A connection of its own spares each commit a trip through the pool.
        async with aclosing(self._context.redis.client()) as own, asyncio.TaskGroup() as tasks:
            self._commit_script = own.register_script(_COMMIT)
            tasks.create_task(self._follow_ratings())
            await consume(self._context, self.handle, owns, also_reads)

    async def handle(self, events: Sequence[Event]) -> None:
        await self._apply(events[0].game_id, events)

    async def _apply(self, game_id: str, events: Sequence[Event]) -> None:
        # Out of the cache while in use: if this fails halfway, the copy is not to be trusted.
        copy = self._copies.pop(game_id, None) or _Copy()
        unsaved: dict[bytes, Event] = {}
        while True:
            unsaved |= {content: event for event in events if (content := copy.fact_log.add(event))}
            document, update = await self._derive(copy, list(unsaved.values()))
            new_token = secrets.token_hex(8).encode()
            verdict, *missed = await self._commit(
                game_id, copy, new_token, unsaved, document, update
            )
            if verdict == b"ratings":
                self._stamp, self._published = await read_catalog(self._context.redis)
            elif verdict == b"moved":
                self._conflicts.inc(copy.token != _UNKNOWN)
                copy.catch_up(unsaved, *missed)
            else:
                break
        if verdict == b"stored":
            copy.token = new_token
            copy.stored_facts += len(unsaved)
            copy.document = document or copy.document
        if update:
            self._count(unsaved.values())
        self._copies[game_id] = copy
        if len(self._copies) > _GAMES_IN_MEMORY:
            self._copies.popitem(last=False)

    async def _derive(
        self, copy: _Copy, news: Sequence[Event]
    ) -> tuple[Document, Document] | tuple[None, None]:
        """The new document and its update, unless there is nothing new to say."""
        view, old = self._view, copy.document
        if copy.token == _UNKNOWN or (facts := view.facts(copy.fact_log)) is None:
            return None, None
        snapshot = choose([view.bundled, *self._published], facts)
        if old and not news and old["ratings_snapshot"] == snapshot.id:
            return None, None
        new = await view.derive(copy.fact_log, facts, snapshot)
        new["ratings_snapshot"] = snapshot.id
        if (body := view.changes(old, new, iso(self._context.clock.now()))) is None:
            return None, None
        heading = {name: new[name] for name in ("game_id", "date", "simulated", "revision")}
        return new, {
            "type": view.name,
            **heading,
            "published_at": new["updated_at"],
            "causes": causes(news),
            **body,
        }

    async def _commit(
        self,
        game_id: str,
        copy: _Copy,
        new_token: bytes,
        unsaved: Iterable[bytes],
        document: Document | None,
        update: Document | None,
    ) -> Any:
        view = self._view
        latest = document or copy.document
        date = latest["date"] if latest and view.lists_dates else ""
        old_date = copy.document["date"] if copy.document and date else date
        return await self._commit_script(
            keys=[
                keys.head(view.name, game_id),
                keys.facts(view.name, game_id),
                view.key(game_id),
                keys.revisions(view.name, game_id),
                keys.RATINGS_STAMP,
                keys.UPDATES,
                keys.DATES,
                keys.games_on(old_date),
                keys.games_on(date),
            ],
            args=[
                copy.token,
                copy.lineage,
                copy.stored_facts,
                self._stamp,
                new_token,
                self._context.settings.retention_ms,
                MAX_UPDATES,
                MAX_REVISIONS_LISTED,
                game_id,
                date,
                old_date,
                orjson.dumps(document) if document else b"",
                orjson.dumps(update, option=orjson.OPT_UTC_Z) if update else b"",
                *unsaved,
            ],
        )

    def _count(self, news: Iterable[Event]) -> None:
        self._updates.inc()
        if observed_at := max((event.observed_at for event in news), default=None):
            age_s = (self._context.clock.now() - observed_at).total_seconds()
            self._event_age.observe(max(0, age_s))  # a source's clock may run ahead of ours

    async def _follow_ratings(self) -> None:
        """Go over every stored game at the start, and whenever new ratings are published."""
        redis = self._context.redis
        swept_for: bytes | None = _UNKNOWN
        while True:
            stamp = await through_outages(lambda: redis.get(keys.RATINGS_STAMP))
            if stamp != swept_for:
                for game_id in await through_outages(lambda: stored_game_ids(redis)):
                    try:
                        await through_outages(partial(self._apply, game_id, ()))
                    except Exception:
                        log.exception("could not apply new ratings", game_id=game_id)
                swept_for = stamp
            await asyncio.sleep(_RATINGS_POLL_S)
