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
        self._lists_dates = view.lists_dates
        self._script = redis.register_script(_SCRIPT)
        names = (
            *(keys.RATINGS_STAMP, keys.UPDATES, keys.LAST_NEWS, keys.STEADY_CLOCK, keys.DATES),
            *(keys.head(view.name, ""), keys.facts(view.name, ""), view.key("")),
            *(keys.revisions(view.name, ""), keys.games_on("")),
        )
        self._keys = [name.encode() for name in names]

    async def commit(
        self, copies: Sequence[GameCopy[GameDocument]], ratings_stamp: bytes, new_token: bytes
    ) -> list[list[Any]] | None:
        """The script's answer for each game, or None if the ratings have changed."""
        arguments: list[bytes | str | int] = [ratings_stamp, new_token, MAX_REVISIONS_LISTED]
        for copy in copies:
            document, update = copy.revised or (None, None)
            date = document["date"] if document and self._lists_dates else ""
            arguments += [
                copy.game_id,
                copy.token,
                copy.lineage,
                copy.stored_facts,
                date,
                copy.document["date"] if copy.document and date else date,
                orjson.dumps(document) if document else b"",
                orjson.dumps(update) if update else b"",
                b"\n".join(copy.unsaved),  # canonical JSON has no line breaks of its own
            ]
        answers: list[list[Any]] | None = await self._script(self._keys, arguments)
        return answers
