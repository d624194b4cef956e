"""`longball events list` and `take-back`."""

from typing import TYPE_CHECKING, Annotated, Final

import typer

from longball.errors import LongballError
from longball_services.cli.client import ask_stack
from longball_services.cli.options import FormatOption
from longball_services.cli.output import Format, note, print_table

if TYPE_CHECKING:
    from longball.events.log import FactLog
    from longball_services.runtime.context import Context

GameArgument = Annotated[str, typer.Argument(metavar="GAME", help="The game's id.")]
_SHOWN: Final = ("event_id", "observed_at", "type", "state", "says")


def list_events(game_id: GameArgument, output_format: FormatOption = Format.TABLE) -> None:
    """List a game's events, each with the id by which it can be taken back."""
    import polars as pl

    from longball.events.listing import ListedEvent, listing

    events = listing(ask_stack(lambda context: _read_game(context, game_id)))
    table = pl.DataFrame(events, dict.fromkeys(ListedEvent._fields, pl.String), orient="row")
    print_table(table.select(_SHOWN) if output_format is Format.TABLE else table, output_format)


def take_back(
    game_id: GameArgument,
    event_ids: Annotated[
        list[str], typer.Argument(metavar="EVENT...", help="Ids from `longball events list`.")
    ],
    reason: Annotated[str | None, typer.Option(help="Why, for whoever reads the list.")] = None,
) -> None:
    """Withdraw events as if they had never been sent. A take-back can be taken back too."""
    for line in ask_stack(lambda each: _take_back(each, game_id, event_ids, reason), sends=True):
        note(line)


async def _take_back(
    context: "Context", game_id: str, event_ids: list[str], reason: str | None
) -> list[str]:
    import orjson

    from longball.events.codec import decode
    from longball.events.listing import listing

    known = {each.event_id: each for each in listing(await _read_game(context, game_id))}
    if unknown := [each for each in event_ids if each not in known]:
        raise LongballError(
            f"Game {game_id} has no event {unknown[0]}. See `longball events list {game_id}`."
        )
    take_backs, lines = [], []
    for event in map(known.__getitem__, dict.fromkeys(event_ids)):
        if event.state == "taken_back":
            lines.append(f"{event.event_id} was taken back already.")
            continue
        fields = {
            "type": "event.taken_back",
            "game_id": game_id,
            "observed_at": context.clock.now(),
            "event_id": event.event_id,
            "reason": reason,
        }
        take_backs.append(decode(orjson.dumps(fields)))
        lines.append(f"Took back {event.type} {event.event_id}: {event.says}")
    await context.bus.publish(take_backs)
    return lines


async def _read_game(context: "Context", game_id: str) -> "FactLog":
    """Its events in Redis, and its results in the ledger, which keeps them for longer."""
    from contextlib import suppress

    from longball.events.codec import decode
    from longball.events.log import FactLog
    from longball.record.results import events_of
    from longball_services.runtime.store import keys

    fact_log = FactLog()
    for view in ("board", "contacts"):
        for content in await context.redis.lrange(keys.facts(view, game_id), 0, -1):
            fact_log.add(decode(content), stored=True)
    with suppress(LongballError):  # a damaged ledger must not keep a mistake on the board
        for event in events_of(context.settings.ledger_dir, game_id):
            fact_log.add(event, stored=True)
    if not fact_log:
        raise LongballError(f"The running stack has no events for game {game_id!r}.")
    return fact_log
