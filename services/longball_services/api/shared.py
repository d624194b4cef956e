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
