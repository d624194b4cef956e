"""The facts-and-document transaction that every consumer runs.

1. Add the events to this process's copy of the game's facts.
2. Derive the document from the facts and the ratings.
3. Commit the facts, the document and the update at once, if nobody else has meanwhile.
4. Otherwise take in what was missed, and go back to 1.

The games of a backlog take each step together.
"""

import asyncio
import secrets
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import aclosing
from functools import partial
from typing import Final, Generic

from cachetools import LRUCache

from longball.events.models import Event, Topic
from longball.times import iso
from longball_services.runtime.bus.base import REDELIVER_AFTER_S
from longball_services.runtime.bus.consuming import RefusedEventsError, consume
from longball_services.runtime.context import Context
from longball_services.runtime.halting import Faults
from longball_services.runtime.outages import through_outages
from longball_services.runtime.process import metrics
from longball_services.runtime.projection.commit import Committer
from longball_services.runtime.projection.game_copy import UNKNOWN, GameCopy
from longball_services.runtime.projection.revising import causes_of
from longball_services.runtime.projection.view import GameDocument, KnownGame, View
from longball_services.runtime.retention import keep_sweeping
from longball_services.runtime.store import keys
from longball_services.runtime.store.boards import stored_game_ids
from longball_services.runtime.store.snapshots import Snapshot, choose, read_catalog

_GAMES_IN_MEMORY: Final = 64
_GAMES_AT_ONCE: Final = 32
_RATINGS_POLL_S: Final = 0.5


class Projection(Generic[GameDocument]):
    def __init__(self, context: Context, view: View[GameDocument]) -> None:
        self._context = context
        self._view = view
        self._committer = Committer(context.redis, view)
        self._copies: LRUCache[str, GameCopy[GameDocument]] = LRUCache(_GAMES_IN_MEMORY)
        self._stamp = UNKNOWN
        self._published: list[Snapshot] = []
        self._conflicts = metrics.CONFLICTS.labels(context.service)
        self._updates = metrics.UPDATES.labels(context.service)
        self._event_age = metrics.EVENT_AGE.labels(context.service)

    async def serve(self, owns: Sequence[Topic], also_reads: Sequence[Topic] = ()) -> None:
        # A connection of its own spares each commit a trip through the pool.
        async with aclosing(self._context.redis.client()) as own, asyncio.TaskGroup() as tasks:
            self._committer = Committer(own, self._view)
            tasks.create_task(self._follow_ratings())
            tasks.create_task(keep_sweeping(self._context))
            await consume(self._context, self.handle, owns, also_reads)

    async def handle(self, events: Sequence[Event]) -> None:
        by_game: defaultdict[str, list[Event]] = defaultdict(list)
        for event in events:
            by_game[event.game_id].append(event)
        if len(by_game) <= _GAMES_AT_ONCE:
            refusals = await self._apply(by_game)
        else:
            refusals = await self._apply_backlog(list(by_game.items()))
        if refusals:
            raise RefusedEventsError(refusals)

    async def _apply_backlog(self, games: list[tuple[str, list[Event]]]) -> list[tuple[Event, str]]:
        """Workers take turns, so that one derives while Redis stores another's games."""
        starts, refusals = iter(range(0, len(games), _GAMES_AT_ONCE)), list[tuple[Event, str]]()

        async def work() -> None:
            for start in starts:
                refusals.extend(await self._apply(dict(games[start : start + _GAMES_AT_ONCE])))

        for failure in await asyncio.gather(work(), work(), work(), return_exceptions=True):
            if failure:
                raise failure
        return refusals

    async def _apply(self, events: Mapping[str, Sequence[Event]]) -> list[tuple[Event, str]]:
        # Out of the cache while in use: if this fails halfway, the copies are not to be trusted.
        copies = [
            self._copies.pop(each) if each in self._copies else GameCopy(each) for each in events
        ]
        refusals: dict[str, list[tuple[Event, str]]] = {}
        while copies:
            known = [copy for copy in copies if copy.token != UNKNOWN]
            refusals |= {copy.game_id: copy.add(events[copy.game_id]) for copy in known}
            stamp = self._stamp
            await self._derive(known)
            copies = await self._commit(copies, stamp)
        return [refusal for of_one_game in refusals.values() for refusal in of_one_game]

    async def _derive(self, copies: Sequence[GameCopy[GameDocument]]) -> None:
        """Revise each copy that has something new to say."""
        view = self._view
        due: defaultdict[Snapshot, list[tuple[GameCopy[GameDocument], KnownGame]]]
        due = defaultdict(list)
        for copy in copies:
            if facts := view.facts(copy.fact_log):
                snapshot, old = choose([view.bundled, *self._published], facts), copy.document
                has_news = copy.unsaved and (view.reads_balls or facts is not copy.derived_from)
                if has_news or not old or old["ratings_snapshot"] != snapshot.id:
                    due[snapshot].append((copy, KnownGame(copy.fact_log, facts)))
        for snapshot, games in due.items():
            documents = await view.derive([game for _, game in games], snapshot)
            now = iso(self._context.clock.now())
            for (copy, game), new in zip(games, documents, strict=True):
                copy.derived_from = game.facts
                new["ratings_snapshot"] = snapshot.id
                if update := view.update(copy.document, new, now, causes_of(copy.unsaved.values())):
                    copy.revised = new, update

    async def _commit(
        self, copies: Sequence[GameCopy[GameDocument]], stamp: bytes
    ) -> list[GameCopy[GameDocument]]:
        """Returns the copies that were out of date, which no longer are."""
        token, again = secrets.token_hex(8).encode(), []
        if (answers := await self._committer.commit(copies, stamp, token)) is None:
            self._stamp, self._published = await read_catalog(self._context.redis)
            answers = [[b"outdated"]] * len(copies)
        for copy, (verdict, *missed) in zip(copies, answers, strict=True):
            if verdict == b"stored":
                self._count(copy)
                copy.saved(token)
            elif verdict == b"moved":
                self._conflicts.inc(copy.token != UNKNOWN)
                copy.catch_up(*missed)
            if verdict in (b"stored", b"same"):
                self._copies[copy.game_id] = copy
            else:
                copy.revised = copy.derived_from = None
                again.append(copy)
        return again

    def _count(self, copy: GameCopy[GameDocument]) -> None:
        if not copy.revised:
            return
        self._updates.inc()
        if observed_at := max((event.observed_at for event in copy.unsaved.values()), default=None):
            age_s = (self._context.clock.now() - observed_at).total_seconds()
            self._event_age.observe(max(0, age_s))  # a source's clock may run ahead of ours

    async def _follow_ratings(self) -> None:
        """Go over every stored game at the start, and whenever new ratings are published."""
        redis, faults = self._context.redis, Faults(self._context)
        swept_for: bytes | None = UNKNOWN
        owed: list[str] = []
        while True:
            stamp = await through_outages(lambda: redis.get(keys.RATINGS_STAMP))
            if stamp != swept_for:
                swept_for, owed = stamp, await through_outages(lambda: stored_game_ids(redis))
            for game_id in list(owed):
                try:
                    await through_outages(partial(self._apply, {game_id: ()}))
                except Exception as error:
                    await faults.report(error, f"the new ratings for game {game_id}")
                else:
                    owed.remove(game_id)
            await asyncio.sleep(REDELIVER_AFTER_S if owed else _RATINGS_POLL_S)
