"""A set of fitted coefficients, and the choice of which set forecasts a season."""

import hashlib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Final

import numpy as np
import orjson

from longball.arguments import PathLike, as_path
from longball.errors import LongballError
from longball.files import write_whole
from longball.stats.arrays import Floats

BUNDLE_DIR: Final = Path(__file__).parent.parent / "bundled" / "pregame"
FORMAT_VERSION: Final = 2
REGRESSIONS: Final = (
    "home_runs",
    "plate_appearances",
    "starts",
    "rostered_starts",
    "postseason_starts",
)
_REMEDY: Final = "Delete it, or run `longball train` again."

Terms = Mapping[str, Floats]
Coefficients = Mapping[str, float]
"""By term. A term that was added after the fit has none, and so counts for nothing."""


@dataclass(frozen=True, eq=False)
class Model:
    """The coefficients of the fitted model's regressions."""

    fitted_through: int
    """The last season whose results were used."""
    home_runs: Coefficients
    plate_appearances: Coefficients
    starts: Coefficients
    """Among a team's recent hitters, when no roster has been posted."""
    rostered_starts: Coefficients
    postseason_starts: Coefficients
    measures: Mapping[str, str] = field(default_factory=dict)
    """How each measure was defined for the fit. Version 1 files do not say."""

    def to_document(self) -> dict[str, Any]:
        document = {"version": FORMAT_VERSION, **asdict(self)}
        return {**document, "sha256": _checksum(document)}

    @classmethod
    def from_document(cls, document: dict[str, Any]) -> "Model":
        if document["version"] > FORMAT_VERSION:
            raise LongballError("The pregame model is from a newer Longball. Upgrade to use it.")
        if document["version"] > 1 and document["sha256"] != _checksum(document):
            raise ValueError("the checksum differs")
        if any(name not in document for name in REGRESSIONS):
            # The bundled set stands in for a whole regression that was added after the fit.
            document = (
                asdict(model_for(document["fitted_through"] + 1)) | {"measures": {}} | document
            )
        regressions = {
            name: {term: float(weight) for term, weight in document[name].items()}
            for name in REGRESSIONS
        }
        measures = dict(document.get("measures", {}))
        return cls(int(document["fitted_through"]), **regressions, measures=measures)

    def missing_terms(self) -> list[str]:
        """The terms that Longball has gained since this set was fitted."""
        current = model_for(self.fitted_through + 1)
        return [
            term
            for name in REGRESSIONS
            for term in getattr(current, name)
            if term not in getattr(self, name)
        ]


def weighted_sum(coefficients: Coefficients, terms: Terms) -> Floats:
    weights = [coefficients.get(name, 0.0) for name in terms]
    return np.dot(weights, np.array(list(terms.values())))


def model_for(season: int, models_dir: PathLike | None = None) -> Model:
    """The newest set fitted on earlier seasons, the user's own before the bundled one.

    Where every set has seen this season, it is the oldest.
    """
    own = {} if models_dir is None else _files_by_season(as_path(models_dir) / "pregame")
    files = _files_by_season(BUNDLE_DIR) | own
    return _read(files[max((year for year in files if year <= season), default=min(files))])


def save_model(model: Model, folder: Path) -> Path:
    """The file is named for the first season that the set forecasts."""
    path = folder / f"model-{model.fitted_through + 1}.json"
    options = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
    write_whole(path, orjson.dumps(model.to_document(), option=options))
    return path


def _files_by_season(folder: Path) -> dict[int, Path]:
    return {int(path.stem[-4:]): path for path in folder.glob("model-[0-9][0-9][0-9][0-9].json")}


def _read(path: Path) -> Model:
    try:
        return Model.from_document(orjson.loads(path.read_bytes()))
    except (ValueError, KeyError, TypeError, AttributeError):
        raise LongballError(f"{path} is damaged. {_REMEDY}") from None


def _checksum(document: Mapping[str, Any]) -> str:
    content = {name: value for name, value in document.items() if name != "sha256"}
    return hashlib.sha256(orjson.dumps(content, option=orjson.OPT_SORT_KEYS)).hexdigest()
