"""What every route needs."""

from collections.abc import Mapping
from typing import Any

import orjson
from fastapi import Request, Response

from longball_services.runtime.context import Context


def context_of(request: Request) -> Context:
    context: Context = request.app.state.context
    return context


def json_response(content: Any, headers: Mapping[str, str] | None = None) -> Response:
    """Bytes are taken to be JSON already."""
    body = content if isinstance(content, bytes) else orjson.dumps(content)
    return Response(body, media_type="application/json", headers=headers)


def csv_response(content: str | bytes, saved_as: str) -> Response:
    """`saved_as` goes into a header, so it must hold no user's text."""
    disposition = f'attachment; filename="{saved_as}.csv"'
    return Response(content, media_type="text/csv", headers={"Content-Disposition": disposition})
