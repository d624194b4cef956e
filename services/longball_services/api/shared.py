"""What every route needs."""

from codecs import BOM_UTF8
from collections.abc import Mapping
from typing import Any

import orjson
from fastapi import Request, Response

from longball_services.api.mirror import Mirror
from longball_services.runtime.context import Context


class CsvResponse(Response):
    media_type = "text/csv"


def context_of(request: Request) -> Context:
    context: Context = request.app.state.context
    return context


def mirror_of(request: Request) -> Mirror:
    mirror: Mirror = request.app.state.mirror
    return mirror


def json_response(content: Any, headers: Mapping[str, str] | None = None) -> Response:
    """Bytes are taken to be JSON already.

    FastAPI sends a response as it is, so a route's `response_model` costs nothing for each request.
    """
    body = content if isinstance(content, bytes) else orjson.dumps(content)
    return Response(body, media_type="application/json", headers=headers)


def csv_response(content: str | bytes, saved_as: str, excel: bool = False) -> Response:
    """`saved_as` goes into a header, so it must hold no user's text."""
    body = content.encode() if isinstance(content, str) else content
    disposition = f'attachment; filename="{saved_as}.csv"'
    return CsvResponse(
        BOM_UTF8 + body if excel else body, 200, {"Content-Disposition": disposition}
    )
