"""`longball events`: sending your own, and dealing with the ones that were refused."""

from io import BufferedIOBase
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final

import typer

from longball.errors import LongballError
from longball_services.cli.client import ask_stack
from longball_services.cli.mlb import from_mlb
from longball_services.cli.options import FormatOption
from longball_services.cli.output import Format, note, print_table

if TYPE_CHECKING:
    from longball_services.runtime.context import Context

# More than this many bad lines means the wrong file, which should not flood the dead letters.
_MAX_REFUSED: Final = 1000

app = typer.Typer(help="Send events, and inspect the ones that were refused.", no_args_is_help=True)
app.command("from-mlb")(from_mlb)


@app.command()
def publish(
    file: Annotated[Path, typer.Argument(help="JSON Lines or JSON; - reads standard input.")],
) -> None:
    """Send events to the running stack. An invalid line is named, and kept as a dead letter."""
    with open(0 if str(file) == "-" else file, "rb") as stream:  # noqa: PTH123
        sent, problems = ask_stack(lambda context: _publish(context, stream), sends=True)
    note(f"Published {sent:,} event{'s' * (sent != 1)}.")
    if problems:
        raise LongballError(
            f"{problems[0]} ({len(problems):,} refused in all; `longball events dead` lists them)"
        )


async def _publish(context: "Context", stream: BufferedIOBase) -> tuple[int, list[str]]:
    from longball.events.codec import InvalidEventError, decode, encode
    from longball.events.files import batches_in
    from longball_services.runtime.bus.base import Outgoing
    from longball_services.runtime.bus.dead_letters import DeadLetter

    await context.bus.send([])  # a bus that refuses us says so before we wait on a pipe
    sent, problems = 0, list[str]()
    for batch in batches_in(stream):
        now = context.clock.now()
        records = []
        for number, text in batch:
            try:
                event = decode(text, now)
            except InvalidEventError as error:
                problems.append(f"line {number}: {error}")
                records.append(DeadLetter.holding(text, None, "cli", now, problems[-1]).outgoing())
            else:
                sent += 1
                records.append(Outgoing(event.topic, event.game_id, encode(event)))
            if len(problems) >= _MAX_REFUSED:
                note(f"Stopped at line {number:,}: this does not look like a file of events.")
                break
        await context.bus.send(records)
        if len(problems) >= _MAX_REFUSED:
            break
    return sent, problems


@app.command()
def dead(output_format: FormatOption = Format.TABLE) -> None:
    """List the dead letters: events that were refused, with the reason."""
    import polars as pl

    from longball_services.runtime.bus.dead_letters import read_dead_letters
    from longball_services.runtime.clock import iso

    letters = ask_stack(lambda context: read_dead_letters(context.bus))
    rows = [
        (
            position,
            iso(letter.refused_at),
            letter.topic,
            letter.reason,
            letter.original().decode(errors="replace"),
        )
        for position, letter in letters.items()
    ]
    columns = dict.fromkeys(("id", "refused_at", "topic", "reason", "payload"), pl.String)
    table = pl.DataFrame(rows, schema=columns, orient="row")
    if output_format is Format.TABLE:
        table = table.with_columns(pl.col("payload").str.slice(0, 80))
    print_table(table, output_format)


@app.command()
def resend(
    ids: Annotated[list[str] | None, typer.Argument(help="From `longball events dead`.")] = None,
    every: Annotated[bool, typer.Option("--all", help="Resend every dead letter.")] = False,
) -> None:
    """Send dead letters again, once their cause has passed. Those still invalid stay put."""
    if bool(ids) == every:
        raise LongballError("Name the dead letters to resend, or pass --all.")
    sent, problems = ask_stack(lambda context: _resend(context, ids), sends=True)
    note(f"Resent {sent:,} event{'s' * (sent != 1)}.")
    if problems:
        raise LongballError(f"{len(problems):,} still invalid, such as {problems[0]}")


async def _resend(context: "Context", ids: list[str] | None) -> tuple[int, list[str]]:
    from longball.events.codec import InvalidEventError, decode
    from longball_services.runtime.bus.dead_letters import read_dead_letters

    letters = await read_dead_letters(context.bus)
    if unknown := [each for each in ids or () if each not in letters]:
        raise LongballError(f"There is no dead letter {unknown[0]}.")
    events, problems = [], []
    for position in ids or letters:
        try:
            events.append(decode(letters[position].original(), context.clock.now()))
        except InvalidEventError as error:
            problems.append(f"{position}: {error}")
    await context.bus.publish(events)
    return len(events), problems
