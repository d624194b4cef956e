"""Running commit.lua for any number of games, in one round trip and one write to disk."""

from collections.abc import Sequence
from importlib.resources import files
from typing import Any, Final, Generic

import orjson

from longball_services.runtime.projection.game_copy import GameCopy
from longball_services.runtime.projection.view import GameDocument, View
from longball_services.runtime.store import keys
from longball_services.runtime.store.connection import Redis

MAX_REVISIONS_LISTED: Final = 200
_SCRIPT: Final = files(__package__).joinpath("commit.lua").read_text()


class Committer(Generic[GameDocument]):
    def __init__(self, redis: Redis, view: View[GameDocument]) -> None:
        self._redis = redis
        self._view = view
        self._script = redis.register_script(_SCRIPT)

    async def commit(
        self, copies: Sequence[GameCopy[GameDocument]], ratings_stamp: bytes, new_token: bytes
    ) -> list[list[Any]]:
        """The script's answer for each game. Each is stored or refused on its own."""
        calls = [self._call(copy, ratings_stamp, new_token) for copy in copies]
        if len(calls) == 1:
            return [await self._script(*calls[0])]
        pipeline = self._redis.pipeline(transaction=False)
        for call in calls:
            await self._script(*call, client=pipeline)
        return list(await pipeline.execute())

    def _call(
        self, copy: GameCopy[GameDocument], ratings_stamp: bytes, new_token: bytes
    ) -> tuple[list[str], list[bytes | str | int]]:
        view, game_id = self._view, copy.game_id
        document, update = copy.revised or (None, None)
        date = document["date"] if document and view.lists_dates else ""
        old_date = copy.document["date"] if copy.document and date else date
        names = [
            keys.head(view.name, game_id),
            keys.facts(view.name, game_id),
            view.key(game_id),
            keys.revisions(view.name, game_id),
            keys.RATINGS_STAMP,
            keys.UPDATES,
            keys.LAST_NEWS,
            keys.STEADY_CLOCK,
            keys.DATES,
            keys.games_on(old_date),
            keys.games_on(date),
        ]
        return names, [
            copy.token,
            copy.lineage,
            copy.stored_facts,
            ratings_stamp,
            new_token,
            MAX_REVISIONS_LISTED,
            game_id,
            date,
            old_date,
            orjson.dumps(document) if document else b"",
            orjson.dumps(update) if update else b"",
            *copy.unsaved,
        ]
