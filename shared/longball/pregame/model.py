"""A set of fitted coefficients, and the choice of which set forecasts a season."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Final

import numpy as np
import orjson

from longball.errors import LongballError
from longball.files import write_whole
from longball.pregame.table import Floats

BUNDLE_DIR: Final = Path(__file__).parent.parent / "bundled" / "pregame"
FORMAT_VERSION: Final = 1
_REGRESSIONS: Final = ("home_runs", "plate_appearances", "starts")
_REMEDY: Final = "Delete it, or run `longball train` again."

Terms = Mapping[str, Floats]
Coefficients = Mapping[str, float]


@dataclass(frozen=True, eq=False)
class Model:
    """Three regressions. A term is named `part.detail`, and each part becomes one multiplier."""

    fitted_through: int
    """The last season whose results were used."""
    home_runs: Coefficients
    plate_appearances: Coefficients
    starts: Coefficients

    def to_document(self) -> dict[str, Any]:
        return {"version": FORMAT_VERSION, **asdict(self)}

    @classmethod
    def from_document(cls, document: dict[str, Any]) -> "Model":
        if document["version"] > FORMAT_VERSION:
            raise LongballError("The pregame model is from a newer Longball. Upgrade to use it.")
        regressions = (
            {term: float(weight) for term, weight in document[name].items()}
            for name in _REGRESSIONS
        )
        return cls(int(document["fitted_through"]), *regressions)


def weighted_sum(coefficients: Coefficients, terms: Terms) -> Floats:
    weights = [coefficients[name] for name in terms]
    return np.dot(weights, np.array(list(terms.values())))


def multipliers(coefficients: Coefficients, terms: Terms) -> dict[str, Floats]:
    parts: dict[str, Any] = {}
    for name, term in terms.items():
        part = name.partition(".")[0]
        parts[part] = parts.get(part, 0) + coefficients[name] * term
    return {part: np.exp(total) for part, total in parts.items()}


def model_for(season: int, models_dir: Path | None = None) -> Model:
    """The newest set fitted on earlier seasons, the user's own before the bundled one.

    Where every set has seen this season, it is the oldest.
    """
    bundled = _files_by_season(BUNDLE_DIR)
    by_season = bundled | (_files_by_season(models_dir / "pregame") if models_dir else {})
    path = by_season[max((year for year in by_season if year <= season), default=min(by_season))]
    model = _read(path)
    if _term_names(model) != _term_names(_read(bundled[max(bundled)])):
        raise LongballError(f"{path} has other terms than this Longball. {_REMEDY}")
    return model


def _files_by_season(folder: Path) -> dict[int, Path]:
    return {int(path.stem[-4:]): path for path in folder.glob("model-[0-9][0-9][0-9][0-9].json")}


def _read(path: Path) -> Model:
    try:
        return Model.from_document(orjson.loads(path.read_bytes()))
    except (ValueError, KeyError, TypeError, AttributeError):
        raise LongballError(f"{path} is damaged. {_REMEDY}") from None


def _term_names(model: Model) -> list[set[str]]:
    return [set(getattr(model, name)) for name in _REGRESSIONS]


def save_model(model: Model, folder: Path) -> Path:
    """The file is named for the first season that the set forecasts."""
    path = folder / f"model-{model.fitted_through + 1}.json"
    options = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
    write_whole(path, orjson.dumps(model.to_document(), option=options))
    return path
