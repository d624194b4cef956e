"""`longball events`: sending your own, and dealing with the ones that were refused."""

from typing import TYPE_CHECKING, Annotated

import typer

from longball.errors import LongballError
from longball.times import iso
from longball_services.cli.client import ask_stack
from longball_services.cli.mlb import from_mlb
from longball_services.cli.options import FormatOption
from longball_services.cli.output import Format, note, print_table
from longball_services.cli.publishing import publish
from longball_services.cli.take_backs import list_events, take_back

if TYPE_CHECKING:
    from longball_services.runtime.context import Context

app = typer.Typer(
    help="Send events, take them back, and inspect the ones that were refused.",
    no_args_is_help=True,
)
app.command()(publish)
app.command("list")(list_events)
app.command("take-back")(take_back)
app.command("from-mlb")(from_mlb)


@app.command()
def dead(output_format: FormatOption = Format.TABLE) -> None:
    """List the dead letters: events that were refused, with the reason."""
    import polars as pl

    from longball_services.runtime.bus.dead_letters import read_dead_letters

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
