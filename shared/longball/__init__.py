"""Each MLB hitter's chance of a home run, FAIR xwOBA and home-run studies.

`longball.predict("2025-07-04")` is a day's board as a polars frame. Each function here works in
your Longball home unless it is given `home=`, and raises `LongballError` for a mistake.
"""

from importlib import import_module

from longball.errors import LongballError as LongballError

TYPE_CHECKING = False  # importing typing's would take longer than all the rest
if TYPE_CHECKING:
    from longball.front_door.forecasts import predict as predict
    from longball.front_door.forecasts import slate as slate
    from longball.front_door.forecasts import what_if as what_if
    from longball.front_door.history import load_games as load_games
    from longball.front_door.history import load_plate_appearances as load_plate_appearances
    from longball.front_door.players import leaders as leaders
    from longball.front_door.players import park_factors as park_factors
    from longball.front_door.players import player as player
    from longball.front_door.research import backtest as backtest
    from longball.front_door.research import score_xwoba as score_xwoba
    from longball.front_door.research import study as study
    from longball.front_door.research import track_record as track_record

    __version__: str

# Each function's module in `front_door`. No module beside this one may share a function's name.
_MODULE_OF = {
    "predict": "forecasts",
    "slate": "forecasts",
    "what_if": "forecasts",
    "player": "players",
    "leaders": "players",
    "park_factors": "players",
    "load_games": "history",
    "load_plate_appearances": "history",
    "backtest": "research",
    "score_xwoba": "research",
    "study": "research",
    "track_record": "research",
}


def __dir__() -> list[str]:
    return [*_MODULE_OF, "LongballError", "__version__"]


if not TYPE_CHECKING:  # or a type checker would take any misspelt name for one of these
    __all__ = ["LongballError", *_MODULE_OF]

    def __getattr__(name: str) -> object:
        """Imports wait for first use, as polars and numpy alone take a quarter of a second."""
        if name == "__version__":
            return import_module("importlib.metadata").version("longball")
        if name in _MODULE_OF:
            return getattr(import_module(f"longball.front_door.{_MODULE_OF[name]}"), name)
        raise AttributeError(f"module 'longball' has no attribute {name!r}")
