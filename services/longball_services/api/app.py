"""The HTTP application, put together from its routes."""

from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import JSONResponse
from redis import RedisError

from longball.documents.base import Document
from longball.errors import LongballError
from longball_services.api import boards, flights, moves, operations, pages, players, slate, what_if
from longball_services.api.host_check import HostCheck
from longball_services.api.mirror import Mirror
from longball_services.api.research import routes as research
from longball_services.api.stories import Stories
from longball_services.runtime.context import Context


class Problem(Document):
    """Why a request was not answered."""

    detail: str | list[dict[str, Any]]
    """A sentence, or a list with the `loc` and `msg` of each parameter that could not be read."""


def build_app(context: Context, mirror: Mirror, ready_with: Sequence[str]) -> FastAPI:
    app = FastAPI(
        title="Longball",
        summary="Each MLB hitter's chance of a home run today.",
        version=version("longball"),
        docs_url=None,
        redoc_url=None,
        exception_handlers={RedisError: _redis_is_down, LongballError: _mistaken},
        responses={
            "4XX": {"model": Problem, "description": "The request is mistaken."},
            "5XX": {"model": Problem, "description": "The stack cannot answer now."},
        },
    )
    app.state.context, app.state.mirror, app.state.ready_with = context, mirror, ready_with
    app.state.stories = Stories(context.redis)
    for routes in (boards, flights, moves, slate, what_if, players, research, operations, pages):
        app.include_router(routes.router)
    app.mount("/static", pages.static_files)
    app.add_middleware(pages.SafeHeaders)
    if origins := context.settings.cors_origins.replace(",", " ").split():
        app.add_middleware(CORSMiddleware, allow_origins=origins, allow_headers=["Last-Event-ID"])
    app.add_middleware(HostCheck, settings=context.settings)
    return app


async def _mistaken(_: Request, mistake: Exception) -> Response:
    return JSONResponse({"detail": str(mistake)}, 422)


async def _redis_is_down(_: Request, __: Exception) -> Response:
    return JSONResponse({"detail": "Redis is not answering."}, 503, {"Retry-After": "2"})
