"""What the documents have in common."""

from functools import cache
from typing import Any, NotRequired

from typing_extensions import TypedDict  # pydantic cannot read typing's own before Python 3.12


class Document(TypedDict):
    """The base of every published type."""


def _describe_inherited_fields(schema: dict[str, Any], document: Any) -> None:
    """Pydantic reads the strings under a class's own fields, but not those under its bases'."""
    for base in document.__orig_bases__:
        for name, description in _descriptions(base).items():
            schema["properties"][name].setdefault("description", description)


@cache
def _descriptions(document: Any) -> dict[str, str]:
    from pydantic import TypeAdapter

    if document is Document:
        return {}
    fields = TypeAdapter(document).json_schema()["properties"]
    return {name: field["description"] for name, field in fields.items() if "description" in field}


# Set by hand, because pydantic's decorator for it would make every reader import pydantic.
Document.__pydantic_config__ = {  # type: ignore[attr-defined]
    "use_attribute_docstrings": True,
    "json_schema_extra": _describe_inherited_fields,
}


class Revised(Document):
    """The running stack adds these. What is worked out without it has neither."""

    revision: NotRequired[int]
    """The game's revision at which this last changed."""
    updated_at: NotRequired[str]
    """When this last changed."""
