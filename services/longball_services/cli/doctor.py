"""`longball doctor`."""

from typing import Annotated

import typer

from longball.errors import LongballError
from longball_services.cli.options import FormatOption
from longball_services.cli.output import Format, print_table


def doctor(
    check_only: Annotated[bool, typer.Option("--check", help="Only look; repair nothing.")] = False,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Check the home and the running stack, and repair what can be worked out again.

    It exits with 1 if something is still wrong, or if a repair could not bring everything back.
    """
    import polars as pl

    from longball_services.doctor.examination import examine
    from longball_services.runtime.process.logs import configure_logs
    from longball_services.runtime.settings import load_settings

    settings = load_settings()
    configure_logs("doctor", settings, libraries=False)
    findings = examine(settings, repair=not check_only)
    rows = [(part, str(state), sentence) for part, (state, sentence) in findings]
    columns = dict.fromkeys(("part", "state", "finding"), pl.String)
    print_table(pl.DataFrame(rows, schema=columns, orient="row"), output_format)
    if parts := [part for part, finding in findings if finding.state.needs_the_operator]:
        raise LongballError(f"Needs your attention: {', '.join(dict.fromkeys(parts))}.")
