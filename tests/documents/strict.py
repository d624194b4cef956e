"""Checks a document against its published schema, with no field left undeclared."""

from jsonschema import Draft202012Validator


def closed(schema):
    """The schemas let a later release add fields. This one must declare all that it sends."""
    if isinstance(schema, list):
        return list(map(closed, schema))
    if not isinstance(schema, dict):
        return schema
    inner = {key: closed(value) for key, value in schema.items()}
    is_document = schema.get("type") == "object" and "properties" in schema
    return {"additionalProperties": False} | inner if is_document else inner


def check(document, schema):
    Draft202012Validator(closed(schema)).validate(document)
