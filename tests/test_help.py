"""What `--help` says."""

import pytest
from typer.testing import CliRunner

from longball_services.cli.commands import app


def help_of(*command):
    return " ".join(CliRunner().invoke(app, [*command, "--help"]).output.split())


@pytest.mark.parametrize("group", [[], ["events"], ["data"], ["xwoba"]])
def test_no_summary_is_cut_off(group):
    assert "..." not in help_of(*group).split("Commands:")[1]


def test_projections_count_from_the_date_in_the_name_first():
    assert "the date in the file's name, or else today" in help_of("data", "import")
