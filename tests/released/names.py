"""Prints what a program may call, as JSON. It runs on the released code and on today's."""

import inspect
import json
from functools import reduce
from importlib import import_module

import typer

from longball_services.api.app import build_app
from longball_services.cli.commands import app
from longball_services.runtime.context import Context
from longball_services.runtime.settings import Settings

# Every Python name in the released manual, by module.
MANUAL = {
    "conditions": "Conditions reported_wind",
    "day_board": "hitter_table",
    "errors": "LongballError",
    "events.codec": "decode encode InvalidEventError",
    "events.facts": "GameFacts TeamFacts",
    "events.log": "FactLog FactLog.add FactLog.facts",
    "events.models": "GameScheduled GameStatusChanged GameCompleted LineupPosted RosterPosted "
    "WeatherObserved ParkRated RoofChanged BallsBatted BattedBall",
    "figures": "Figure.render",
    "gam": "fit_gam Cubic ThinPlate",
    "history.importing": "import_paths",
    "history.schema": "GAMES LINEUPS PLATE_APPEARANCES",
    "history.statcast": "read_statcast",
    "history.store": "History History.games History.lineups History.plate_appearances "
    "History.players History.seasons History.complete_dates History.snapshot",
    "parks": "park",
    "pregame.backtest.summary": "summarize",
    "pregame.backtest.walk": "walk_forward",
    "pregame.board": "game_board",
    "pregame.explanation": "explain",
    "pregame.ratings": "bundled_ratings Ratings.through",
    "pregame.snapshots": "ratings_before",
    "pregame.training": "train",
    "record.report": "track_record",
    "record.store": "Ledger Ledger.revisions",
    "replay": "predicted_board day_events",
    "run_values": "run_expectancy woba_weights",
    "studies.catalog": "run_study STUDIES",
    "studies.matchups": "fit_matchups season_matchups",
    "studies.players": "find_players",
    "teams": "team",
    "xwoba.audit.report": "audit",
    "xwoba.evaluation": "evaluate",
    "xwoba.frames": "score_file score_frame",
    "xwoba.panel": "frozen_panel",
    "xwoba.release": "load_release",
    "xwoba.scoring": "score_balls",
    "xwoba.totals": "totals",
    "xwoba.training": "Trainer",
}


def parameters(thing):
    """Each as its name, whether it may come by position, and whether it must be given."""
    if isinstance(thing, dict):
        return [[name, False, False] for name in thing]
    if not callable(thing) or (isinstance(thing, type) and issubclass(thing, Exception)):
        return []
    return [
        [each.name, each.kind is each.POSITIONAL_OR_KEYWORD, each.default is each.empty]
        for each in inspect.signature(thing).parameters.values()
        if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)
    ]


def member(owner, name):
    """A dataclass's field is no attribute of the class itself."""
    return getattr(owner, "__dataclass_fields__", {}).get(name) or getattr(owner, name)


def python_names():
    for module, names in MANUAL.items():
        for name in names.split():
            thing = reduce(member, name.split("."), import_module(f"longball.{module}"))
            yield f"longball.{module}.{name}", parameters(thing)


def commands(command, words):
    options = [
        [each.opts[0], each.param_type_name == "argument", each.required] for each in command.params
    ]
    # Nobody types the name of a command's argument.
    yield words, [["argument" if option[1] else option[0], *option[1:]] for option in options]
    for name, each in getattr(command, "commands", {}).items():
        yield from commands(each, f"{words} {name}")


def routes():
    context = Context("api", Settings(), None, None, None)
    for path, methods in build_app(context, None, ()).openapi()["paths"].items():
        asked = methods.get("get", {}).get("parameters", ())
        yield f"GET {path}", [[each["name"], False, each["required"]] for each in asked]


def everything():
    settings = {f"LONGBALL_{name.upper()}": [] for name in Settings.model_fields}
    found = (*python_names(), *commands(typer.main.get_command(app), "longball"), *routes())
    return dict(found) | settings


if __name__ == "__main__":
    print(json.dumps(everything()))
