"""A program that follows the released manual keeps working."""

import json
import re

import pytest

from tests import test_docs
from tests.released.names import everything

reader = test_docs.reader


def breaks(old, new):
    """Why a call that suited the old parameters would not suit the new ones."""
    old_names, new_names = ({name for name, _, _ in each} for each in (old, new))
    old_order, new_order = ([name for name, placed, _ in each if placed] for each in (old, new))
    was_required = {name for name, _, required in old if required}
    yield from (f"{name} is gone" for name in old_names - new_names)
    if new_order[: len(old_order)] != old_order:
        yield f"the order {old_order} is now {new_order}"
    for name, _, required in new:
        if required and name not in was_required:
            yield f"{name} must now be given"


def test_a_break_is_noticed():
    old = [["day", True, True], ["history", True, False]]
    assert not list(breaks(old, [*old, ["home", True, False]]))
    assert list(breaks(old, old[:1]))
    assert list(breaks(old, old[::-1]))
    assert list(breaks(old, [*old, ["home", False, True]]))


def test_every_function_command_route_and_setting_takes_what_it_took(released, tmp_path):
    old, new = json.loads(released.run("names.py", home=tmp_path)), everything()
    assert "longball board" in old and "longball.day_board.hitter_table" in old
    # The manual gives this function's other parameters, but not its last.
    assert old["longball.xwoba.scoring.score_balls"].pop()[0] == "season_map"
    assert sorted(old.keys() - new.keys()) == []
    assert [f"{name}: {why}" for name in old for why in breaks(old[name], new[name])] == []


@pytest.mark.parametrize(
    ("language", "run"),
    [
        ("python", test_docs.test_the_python_examples_run),
        ("console", test_docs.test_the_commands_run),
    ],
    ids=["python", "console"],
)
def test_the_examples_that_have_left_the_manual_still_run(released, request, language, run):
    """Those that are still in it are run with the rest of it."""
    pages = [released.folder / "README.md", *sorted(released.folder.glob("docs/*.md"))]
    pattern = re.compile(rf"```{language}\n(.*?)```", re.S)
    examples = [code for page in pages for code in pattern.findall(page.read_text())]
    assert len(examples) > 5
    current = "".join(page.read_text() for page in test_docs.PAGES)
    for code in examples:
        if language == "console":
            code = "".join(line for line in code.splitlines(True) if line not in current)
        if code not in current:
            run(request.getfixturevalue("reader"), code)
