"""JSON Schema for what subscribers read, generated from the types.

`python -m longball.documents.schemas FOLDER` writes it.
"""

import json
import sys
from pathlib import Path
from typing import Any, Final

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from longball.documents.boards import GameBoard, LiveBoard
from longball.documents.contacts import GameContacts
from longball.documents.updates import StreamMessage, Update

PUBLISHED: Final[dict[str, Any]] = {
    "board": LiveBoard,
    "game": GameBoard,
    "contacts": GameContacts,
    "update": Update,
    "stream-message": StreamMessage,
}


class _WithoutFieldTitles(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def generated_files() -> dict[str, str]:
    """Each file's text, by its path under `schemas/`."""
    return {f"documents/{name}.json": _schema(document) for name, document in PUBLISHED.items()}


def _schema(document: Any) -> str:
    schema = TypeAdapter(document).json_schema(schema_generator=_WithoutFieldTitles)
    return json.dumps({"$schema": GenerateJsonSchema.schema_dialect, **schema}, indent=2) + "\n"


if __name__ == "__main__":
    for relative_path, text in generated_files().items():
        target = Path(sys.argv[1], relative_path)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(text, encoding="utf-8")
