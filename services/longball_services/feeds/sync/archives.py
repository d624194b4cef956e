"""Finished seasons from Retrosheet, and the register that gives their players MLB's ids."""

import asyncio
import io
import tempfile
import zipfile
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

import polars as pl

from longball.history.importing import import_paths
from longball.history.overview import overview
from longball_services.feeds.http import FetchError
from longball_services.feeds.replies import BadReplyError
from longball_services.feeds.sync.downloader import Downloader


async def sync_archives(downloader: Downloader, seasons: list[int], this_year: int) -> None:
    """Fetch the seasons that are missing, newest first. Last year's may not be out yet."""
    held = published_seasons(downloader)
    missing = sorted({season for season in seasons if season < this_year} - held, reverse=True)
    register_is_fresh = False
    for done, season in enumerate(missing):
        downloader.report("Retrosheet", done, len(missing))
        name = f"{season}eve.zip"
        try:
            url = f"{downloader.settings.retrosheet_url.rstrip('/')}/events/{name}"
            events = await downloader.get(url, _checked(_is_zip, "a zip file"))
        except FetchError as error:
            if error.status == HTTPStatus.NOT_FOUND and season == this_year - 1:
                continue
            raise FetchError(f"Retrosheet's {season} season: {error}") from None
        # A new season has new players. With the register stored first, no rerun can skip it.
        if not register_is_fresh:
            await _sync_register(downloader)
            register_is_fresh = True
        await _import(downloader, {name: events})
    if missing:
        downloader.report("Retrosheet", len(missing), len(missing))
    if not register_is_fresh and not downloader.history.players()["bbref_id"].count():
        await _sync_register(downloader)


def published_seasons(downloader: Downloader) -> set[int]:
    """The seasons whose Retrosheet files the history already has."""
    mostly = 2 * pl.col("retrosheet_games") > pl.col("games")
    held = overview(downloader.history).filter(mostly).drop_nulls("complete_through")
    return set(held["season"])


async def _sync_register(downloader: Downloader) -> None:
    names = [f"people-{digit}.csv" for digit in "0123456789abcdef"]
    files = {}
    for done, name in enumerate(names, 1):
        url = f"{downloader.settings.register_url.rstrip('/')}/data/{name}"
        files[name] = await downloader.get(url, _checked(_is_register, "the whole register file"))
        downloader.report("Register", done, len(names))
    await _import(downloader, files)


async def _import(downloader: Downloader, files: dict[str, bytes]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            (Path(folder) / name).write_bytes(content)
        summary = await asyncio.to_thread(import_paths, downloader.history, [folder])
    for path in summary.passed_over:
        raise FetchError(f"The downloaded {path.name} does not hold what its name says")


def _is_zip(body: bytes) -> bool:
    return zipfile.is_zipfile(io.BytesIO(body))


def _is_register(body: bytes) -> bool:
    return b"key_mlbam" in body[:1000] and body.endswith(b"\n")


def _checked(is_right: Callable[[bytes], bool], expected: str) -> Callable[[bytes], bytes]:
    def read(body: bytes) -> bytes:
        if not is_right(body):
            raise BadReplyError(f"it is not {expected}")
        return body

    return read
