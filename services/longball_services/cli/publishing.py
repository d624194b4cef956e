"""`longball events publish`."""

from dataclasses import dataclass, field
from io import BufferedIOBase
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final

import typer

from longball.errors import LongballError
from longball_services.cli.client import ask_stack
from longball_services.cli.output import note

if TYPE_CHECKING:
    from longball_services.runtime.context import Context

# More than this many bad lines means the wrong file, which should not flood the dead letters.
_MAX_REFUSED: Final = 1000
_MAX_MISSPELLINGS: Final = 20


@dataclass
class _Progress:
    sent: int = 0
    problems: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return f"Published {self.sent:,} event{'s' * (self.sent != 1)}"


def publish(
    file: Annotated[Path, typer.Argument(help="JSON Lines or JSON; - reads standard input.")],
) -> None:
    """Send events to the running stack. An invalid line is named, and kept as a dead letter."""
    with open(0 if str(file) == "-" else file, "rb") as stream:  # noqa: PTH123
        progress = ask_stack(lambda context: _publish(context, stream), sends=True)
    note(f"{progress}.")
    if problems := progress.problems:
        raise LongballError(
            f"{problems[0]} ({len(problems):,} refused in all; `longball events dead` lists them)"
        )


async def _publish(context: "Context", stream: BufferedIOBase) -> _Progress:
    from longball.events.codec import InvalidEventError, decode, encode
    from longball.events.files import batches_in
    from longball.events.misspellings import misspelled_fields
    from longball_services.runtime.bus.base import DEAD_TOPIC, Outgoing, PartlySentError
    from longball_services.runtime.bus.dead_letters import DeadLetter
    from longball_services.runtime.outages import OUTAGES
    from longball_services.runtime.process.logs import redact

    await context.bus.send([])  # a bus that refuses us says so before we wait on a pipe
    if not await context.bus.is_durable():
        note("This bus answers before it writes to disk, so a power cut could lose these events.")
    progress = _Progress()
    problems = progress.problems
    misspelled: set[str] = set()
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
                records.append(Outgoing(event.topic, event.game_id, encode(event)))
                for name, meant in misspelled_fields(text, event):
                    if name not in misspelled and len(misspelled) < _MAX_MISSPELLINGS:
                        misspelled.add(name)
                        note(f"Line {number:,}: {name!r} is ignored. Did you mean {meant!r}?")
            if len(problems) >= _MAX_REFUSED:
                note(f"Stopped at line {number:,}: this does not look like a file of events.")
                break
        try:
            await context.bus.send(records)
        except OUTAGES as error:
            stored = error.sent if isinstance(error, PartlySentError) else 0
            if not (progress.sent or stored):
                raise
            progress.sent += sum(record.topic != DEAD_TOPIC for record in records[:stored])
            first_unsure, _ = batch[min(stored, len(batch) - 1)]
            raise LongballError(
                f"{progress}, then the bus failed: {redact(str(error), context.settings)}\n"
                f"Send the events from line {first_unsure:,} on again. A repeat does no harm."
            ) from None
        progress.sent += sum(record.topic != DEAD_TOPIC for record in records)
        if len(problems) >= _MAX_REFUSED:
            break
    return progress
