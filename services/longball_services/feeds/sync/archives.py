"""Finished seasons from Retrosheet, and the register that gives their players MLB's ids."""

import asyncio
import io
import tempfile
import zipfile
from http import HTTPStatus
from pathlib import Path
from typing import Final

import polars as pl

from longball.errors import LongballError
from longball.history.importing import import_paths
from longball.history.overview import overview
from longball_services.feeds.http import FetchError
from longball_services.feeds.replies import BadReplyError
from longball_services.feeds.sync.downloader import Downloader

_RETROSHEET: Final = "Retrosheet"
_REGISTER: Final = "Register"
_NO_POSTSEASON: Final = 1994


async def sync_archives(downloader: Downloader, seasons: list[int], this_year: int) -> None:
    """Fetch the seasons that are missing, newest first. Last year's may not be out yet."""
    past = {season for season in seasons if season < this_year}
    missing = sorted(past - published_seasons(downloader), reverse=True)
    asked_register = False
    for done, season in enumerate(missing):
        if downloader.failures.is_down(_RETROSHEET):
            break
        downloader.report(_RETROSHEET, done, len(missing))
        name = f"{season}eve.zip"
        with downloader.failures.noted(_RETROSHEET, name):
            if events := await _fetch_zip(downloader, name, may_be_absent=season == this_year - 1):
                # A new season has new players, and the register coming first saves linking twice.
                if not asked_register:
                    asked_register = True
                    await _sync_register(downloader)
                await _import(downloader, {name: events})
    if missing:
        downloader.report(_RETROSHEET, len(missing), len(missing))
    await _sync_postseasons(downloader, past, this_year)
    players = downloader.history.players()
    if not asked_register and (not players["bbref_id"].count() or (players["player_id"] < 0).any()):
        await _sync_register(downloader)


def published_seasons(downloader: Downloader) -> set[int]:
    """The seasons whose Retrosheet files the history already has."""
    mostly = 2 * pl.col("retrosheet_games") > pl.col("games")
    held = overview(downloader.history).filter(mostly).drop_nulls("complete_through")
    return set(held["season"])


async def _sync_postseasons(downloader: Downloader, seasons: set[int], this_year: int) -> None:
    games = downloader.history.games().filter(game_type="postseason").drop_nulls("retrosheet_id")
    held = set(games.select("season").unique().collect()["season"])
    missing = sorted(seasons & published_seasons(downloader) - held - {_NO_POSTSEASON})[::-1]
    for done, season in enumerate(missing, 1):
        if downloader.failures.is_down(_RETROSHEET):
            break
        name = f"{season}post.zip"
        with downloader.failures.noted(_RETROSHEET, name):
            if events := await _fetch_zip(downloader, name, may_be_absent=True):
                await _import(downloader, {name: events})
                downloader.report("Postseasons", done, len(missing))
            elif season < this_year - 1:
                break  # a mirror that has only regular seasons


async def _fetch_zip(downloader: Downloader, name: str, may_be_absent: bool) -> bytes | None:
    url = f"{downloader.settings.retrosheet_url.rstrip('/')}/events/{name}"
    try:
        return await downloader.get(url, _whole_zip)
    except FetchError as error:
        if may_be_absent and error.status == HTTPStatus.NOT_FOUND:
            return None
        raise


async def _sync_register(downloader: Downloader) -> None:
    names = [f"people-{digit}.csv" for digit in "0123456789abcdef"]
    failures, files = downloader.failures, {}
    for done, name in enumerate(names, 1):
        if failures.is_down(_REGISTER):
            break
        with failures.noted(_REGISTER, name):
            url = f"{downloader.settings.register_url.rstrip('/')}/data/{name}"
            files[name] = await downloader.get(url, _whole_register_file)
        downloader.report(_REGISTER, done, len(names))
    try:
        await _import(downloader, files)  # together, since each import links every season anew
    except LongballError:
        for name, content in files.items():
            with failures.noted(_REGISTER, name):
                await _import(downloader, {name: content})


async def _import(downloader: Downloader, files: dict[str, bytes]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            (Path(folder) / name).write_bytes(content)
        paths = [Path(folder) / name for name in files]
        try:
            summary = await asyncio.to_thread(import_paths, downloader.history, paths)
        except LongballError as error:
            raise LongballError(str(error).replace(f"{folder}/", "")) from None
    if summary.passed_over:
        raise LongballError("it does not hold what its name says")


def _whole_zip(body: bytes) -> bytes:
    if not zipfile.is_zipfile(io.BytesIO(body)):
        raise BadReplyError("it is not a zip file")
    return body


def _whole_register_file(body: bytes) -> bytes:
    if b"key_mlbam" not in body[:1000] or not body.endswith(b"\n"):
        raise BadReplyError("it is not the whole register file")
    return body
