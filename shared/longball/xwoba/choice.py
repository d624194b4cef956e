"""Which of the two models scores."""

import os
from typing import Final, Literal, get_args

from longball.arguments import shown
from longball.errors import LongballError

XwobaModel = Literal["default", "fair"]
SETTING: Final = "LONGBALL_XWOBA_MODEL"


def chosen_model(given: str | None = None) -> XwobaModel:
    """The one given, or else the one that the environment names, or else the default."""
    name = (os.environ.get(SETTING) or "default") if given is None else given
    models: tuple[XwobaModel, ...] = get_args(XwobaModel)
    for model in models:
        if str(name).strip().casefold() == model:
            return model
    source = SETTING if given is None else "The xwOBA model"
    raise LongballError(f'{source} must be "default" or "fair", not {shown(name)}.')
