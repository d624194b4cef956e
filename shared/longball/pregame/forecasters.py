"""The models on every board. A new one is listed here, and is a field of `HitterRow`."""

from collections.abc import Mapping
from typing import Any, Final, cast

from longball.documents.hitters import Forecast, HitterRow
from longball.pregame.fitted.forecaster import Fitted
from longball.pregame.forecast import Forecaster
from longball.pregame.formula.forecaster import Formula

FORECASTERS: Final[tuple[Forecaster, ...]] = (Fitted(), Formula())
HEADLINE: Final = FORECASTERS[0]
"""Its figures stand at the top level of a row. Each other model's stand under its name."""


def forecasts_in(row: HitterRow) -> dict[str, Forecast]:
    """By model. A row that was stored before a model was added has none for that model."""
    fields = cast(Mapping[str, Any], row)
    others = {each.name: fields[each.name] for each in FORECASTERS[1:] if each.name in row}
    return {HEADLINE.name: row, **others}


def column_name(model: str, figure: str) -> str:
    """What a flat table calls a model's figure, such as `formula_probability`."""
    return figure if model == HEADLINE.name else f"{model}_{figure}"
