"""A study's summary for a reader: each figure with its name, unit and meaning."""

import tomllib
from collections.abc import Mapping
from importlib.resources import files
from typing import Any, Final

from longball.documents.studies import Headline

_DESCRIBED: Final = tomllib.loads(files(__package__).joinpath("headlines.toml").read_text("utf-8"))


def headlines(study: str, summary: Mapping[str, Any]) -> list[Headline]:
    """In the summary's order. A figure that could not be worked out is left out."""
    shared, own = _DESCRIBED["shared"], _DESCRIBED[study]
    in_finding = {*shared["in_finding"], *own.get("in_finding", ())}
    return [
        _headline(key, summary, *(own.get(key) or shared[key]))
        for key, value in summary.items()
        if value is not None and key not in in_finding
    ]


def _headline(
    key: str, summary: Mapping[str, Any], name: str, template: str, unit: str, meaning: str
) -> Headline:
    value = summary[key]
    text = template.format(value)
    return Headline(
        key=key,
        name=name.format_map(summary),
        text=text if isinstance(value, str) else text.replace("-", "−"),
        unit=unit,
        meaning=meaning.format_map(summary),
    )
