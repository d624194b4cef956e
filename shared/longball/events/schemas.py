"""JSON Schema, AsyncAPI and examples, generated from the event models.

`python -m longball.events.schemas FOLDER` writes them.
"""

import json
import sys
from pathlib import Path
from typing import Any, Final, get_args

from longball.events.codec import encode
from longball.events.examples import EXAMPLES
from longball.events.models import Event, Topic

VERSION: Final = "1.1.0"
_DIALECT: Final = "https://json-schema.org/draft/2020-12/schema"
_MODELS: Final = {model.model_fields["type"].default: model for model in get_args(Event)}


def generated_files() -> dict[str, str]:
    """Each file's text, by its path under `schemas/`."""
    documents = {f"events/{name}.json": _schema(name) for name in _MODELS}
    documents["asyncapi.json"] = _asyncapi()
    files = {path: json.dumps(document, indent=2) + "\n" for path, document in documents.items()}
    files["examples.jsonl"] = "".join(encode(event).decode() + "\n" for event in EXAMPLES)
    return files


def _schema(name: str) -> dict[str, Any]:
    schema = _MODELS[name].model_json_schema()
    # Python callers may leave the type out; on the wire it is what tells events apart.
    return {"$schema": _DIALECT, **schema, "required": ["type", *schema["required"]]}


def _asyncapi() -> dict[str, Any]:
    def message(name: str) -> dict[str, Any]:
        return {
            "name": name,
            "summary": _MODELS[name].__doc__,
            "payload": {"$ref": f"./events/{name}.json"},
            "examples": [
                {"payload": json.loads(encode(event))} for event in EXAMPLES if event.type == name
            ],
        }

    topics = get_args(Topic)
    channels = {
        topic: {
            "address": topic,
            "messages": {name: message(name) for name in _MODELS if _MODELS[name].topic == topic},
        }
        for topic in topics
    }
    return {
        "asyncapi": "3.0.0",
        "info": {
            "title": "Longball events",
            "version": VERSION,
            "description": "On Kafka, key each record by its game_id. On Redis Streams, put the "
            "JSON in a field named event. What is refused goes to longball.dead with the reason.",
        },
        "defaultContentType": "application/json",
        "channels": channels,
        "operations": {
            f"receive.{topic}": {"action": "receive", "channel": {"$ref": f"#/channels/{topic}"}}
            for topic in topics
        },
    }


if __name__ == "__main__":
    for relative_path, text in generated_files().items():
        target = Path(sys.argv[1], relative_path)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(text, encoding="utf-8")
