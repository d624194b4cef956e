"""Routes for the track record and the studies."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import asdict
from datetime import date
from typing import Annotated, Any, Final

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Path, Query, Request, Response
from pydantic import StringConstraints

from longball.documents.record import GradedDay, TrackRecord
from longball.documents.studies import FoundPlayers, StudyAnswer, StudyList
from longball.figures import ImageFormat, Theme
from longball.studies.catalog import MAX_PLAYERS, STUDIES
from longball_services.api.parameters import AnyDate, Excel
from longball_services.api.research.worker import Worker
from longball_services.api.shared import CsvResponse, context_of, csv_response, json_response

_STUDY_LIMIT_S: Final = 120
_LOOKUP_LIMIT_S: Final = 60
# matplotlib styles its shapes inline, and embeds a heat map as a data URL.
_FIGURE_POLICY: Final = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"

Text = Annotated[str, StringConstraints(max_length=100)]
PartName = Annotated[str, Path(pattern=r"^[a-z0-9_-]{1,64}$")]


class SvgResponse(Response):
    media_type = "image/svg+xml"


class PngResponse(Response):
    media_type = "image/png"


@asynccontextmanager
async def _workers(app: FastAPI) -> AsyncIterator[None]:
    """There are two, so that a search for a player does not wait behind a study."""
    app.state.studies, app.state.lookups = Worker(_STUDY_LIMIT_S), Worker(_LOOKUP_LIMIT_S)
    async with aclosing(app.state.studies), aclosing(app.state.lookups):
        yield


router = APIRouter(prefix="/api/v1", lifespan=_workers)


async def _ledger_span(
    request: Request, since: AnyDate = None, until: AnyDate = None
) -> dict[str, Any]:
    ledger_dir = context_of(request).settings.ledger_dir
    return {"ledger_dir": ledger_dir, "since": since, "until": until}


async def _history(request: Request) -> dict[str, Any]:
    """Every import replaces a file in the history's folder, which so dates what is cached."""
    folder = context_of(request).settings.history_dir
    return {"history_dir": folder, "version": folder.stat().st_mtime_ns if folder.exists() else 0}


async def _study_asked(
    name: str,
    history: Annotated[dict[str, Any], Depends(_history)],
    seasons: Annotated[
        Text | None, Query(description="Such as 2019, 2015-2019 or 2000,2017.")
    ] = None,
    player: Annotated[
        list[Text] | None, Query(max_length=MAX_PLAYERS, description="A name or an id.")
    ] = None,
) -> dict[str, Any]:
    if name not in STUDIES:
        raise HTTPException(404, f"There is no such study. Choose from {', '.join(STUDIES)}.")
    return {**history, "name": name, "seasons": seasons, "player_names": player or []}


LedgerSpan = Annotated[dict[str, Any], Depends(_ledger_span)]
StudyAsked = Annotated[dict[str, Any], Depends(_study_asked)]


@router.get("/track-record", tags=["track record"], response_model=TrackRecord)
async def track_record(request: Request, span: LedgerSpan) -> Response:
    """How the boards published before first pitch turned out, for both models."""
    return json_response(
        await request.app.state.lookups.ask("jobs.track_record", cache=False, **span)
    )


@router.get("/track-record.csv", tags=["track record"], response_class=CsvResponse)
async def track_record_csv(request: Request, span: LedgerSpan, excel: Excel = False) -> Response:
    """Every forecast of record, and whether he homered."""
    table = await request.app.state.lookups.ask("jobs.graded_forecasts", cache=False, **span)
    return csv_response(table, "longball-track-record", excel)


@router.get("/track-record/days/{day}", tags=["track record"], response_model=GradedDay)
async def track_record_day(request: Request, day: date) -> Response:
    """One day's starters, each with his forecast of record and what he did."""
    asked = {"ledger_dir": context_of(request).settings.ledger_dir, "day": day}
    return json_response(
        await request.app.state.lookups.ask("jobs.graded_day", cache=False, **asked)
    )


@router.get("/studies", tags=["studies"], response_model=StudyList)
async def studies() -> Response:
    """Each study, and what it covers by default."""
    listed = [{"name": name, **asdict(study)} for name, study in STUDIES.items()]
    return json_response({"studies": listed, "max_players": MAX_PLAYERS})


@router.get("/studies/{name}", tags=["studies"], response_model=StudyAnswer)
async def study(request: Request, asked: StudyAsked) -> Response:
    """Run a study: its `summary`, `tables` and `notes`, and the names of its `figures`."""
    return json_response(await request.app.state.studies.ask("jobs.study", **asked))


@router.get("/studies/{name}/figures/{figure}.svg", tags=["studies"], response_class=SvgResponse)
async def study_figure(
    request: Request,
    asked: StudyAsked,
    figure: PartName,
    theme: Theme = "light",
    narrow: Annotated[bool, Query(description="Lay it out for a phone.")] = False,
) -> Response:
    """One of a study's figures."""
    return SvgResponse(*await _drawn(request, asked, figure, theme, "svg", narrow))


@router.get("/studies/{name}/figures/{figure}.png", tags=["studies"], response_class=PngResponse)
async def study_figure_png(
    request: Request, asked: StudyAsked, figure: PartName, theme: Theme = "light"
) -> Response:
    """One of a study's figures, as a picture to paste into an article."""
    return PngResponse(*await _drawn(request, asked, figure, theme, "png", narrow=False))


async def _drawn(
    request: Request,
    asked: dict[str, Any],
    figure: str,
    theme: Theme,
    file_format: ImageFormat,
    narrow: bool,
) -> tuple[bytes, int, dict[str, str]]:
    look = {"theme": theme, "file_format": file_format, "narrow": narrow}
    image = await request.app.state.studies.ask("jobs.study_figure", figure=figure, **look, **asked)
    file_name = f"longball-{asked['name']}-{figure}.{file_format}"
    headers = {
        "Content-Security-Policy": _FIGURE_POLICY,
        "Content-Disposition": f'inline; filename="{file_name}"',
    }
    return image, 200, headers


@router.get("/studies/{name}/tables/{table}.csv", tags=["studies"], response_class=CsvResponse)
async def study_table(
    request: Request, asked: StudyAsked, table: PartName, excel: Excel = False
) -> Response:
    """One of a study's tables."""
    rows = await request.app.state.studies.ask("jobs.study_table", table=table, **asked)
    return csv_response(rows, f"longball-{asked['name']}-{table}", excel)


@router.get("/players", tags=["studies"], response_model=FoundPlayers)
async def players(
    request: Request,
    history: Annotated[dict[str, Any], Depends(_history)],
    text: Annotated[Text, Query(alias="q", description="Part of a name, or an id.")],
) -> Response:
    """Players for a study, most home runs first."""
    return json_response(await request.app.state.lookups.ask("jobs.players", text=text, **history))
