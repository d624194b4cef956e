import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

from longball.errors import LongballError
from longball.history import schema
from longball.history.importing import add_completed_games, import_paths
from longball.history.manifest import FORMAT_VERSION
from tests.history.made import Game, rows_of, write_csv, write_zip

KILLED_AT_A_RENAME = """
import os, signal, sys
from longball.history.importing import History, import_paths
rename = os.replace
def rename_or_die(source, target):
    if sys.argv[1] in str(target):
        os.kill(os.getpid(), signal.SIGKILL)
    rename(source, target)
os.replace = rename_or_die
import_paths(History(sys.argv[2]), sys.argv[3:])
"""


def test_an_absent_history_is_empty_and_stays_absent(history):
    assert history.games().collect().schema == schema.GAMES
    assert history.plate_appearances([2025]).collect().is_empty()
    assert (history.seasons(), history.complete_dates(), history.players().height) == ([], set(), 0)
    assert not history.root.exists()


@pytest.mark.parametrize("moment", ["2025.lineups", "manifest.json"])
def test_a_killed_import_damages_nothing(history, add_rows, tmp_path, moment):
    add_rows(rows_of(Game(1)))
    more = write_csv(tmp_path / "more.csv", rows_of(Game(2, date(2025, 7, 5))))
    killed = subprocess.run([sys.executable, "-c", KILLED_AT_A_RENAME, moment, history.root, more])
    assert killed.returncode == -signal.SIGKILL
    assert (history.games().collect().height, history.lineups().collect().height) == (1, 18)
    import_paths(history, [more])
    assert (history.games().collect().height, history.lineups().collect().height) == (2, 36)


def test_writers_take_turns_and_readers_see_whole_imports(history):
    events = [Game(day, date(2025, 7, day)).completed() for day in range(1, 5)]
    with ThreadPoolExecutor() as pool:
        writers = [pool.submit(add_completed_games, history, [event]) for event in events]
        while not all(writer.done() for writer in writers):
            view = history.snapshot()
            assert view.lineups().collect().height == 18 * view.games().collect().height
    assert history.games().collect().height == 4


def test_replaced_files_outlast_their_readers_and_then_go(history, add_rows):
    add_rows(rows_of(Game(1)))
    folder, earlier = history.root / "tables", history.games()
    for path in folder.iterdir():
        os.utime(path, (0, 0))
    add_rows(rows_of(Game(2)))
    assert earlier.collect().height == 1
    for path in folder.iterdir():
        os.utime(path, (0, 0))
    add_rows(rows_of(Game(3)))
    assert len(list(folder.glob("2025.games.*"))) == 2
    assert history.players().height == 20


@pytest.mark.parametrize(
    ("manifest", "message"),
    [
        (json.dumps({"version": FORMAT_VERSION + 1}), "newer Longball"),
        ("{", "is damaged"),
        (
            json.dumps({"version": 1, "tables": {"2025.games": f"2025.games.{0:016}.parquet"}}),
            "has lost",
        ),
    ],
)
def test_an_unreadable_store_is_refused_plainly(history, manifest, message):
    history.root.mkdir(parents=True)
    (history.root / "manifest.json").write_text(manifest)
    with pytest.raises(LongballError, match=message):
        history.games()


def test_the_commands_say_what_they_read_passed_over_and_hold(longball, tmp_path):
    (folder := tmp_path / "files").mkdir()
    write_zip(folder / "2025eve.zip", Game(1))
    (folder / "notes.txt").write_text("bring a glove")
    assert "Passed over in" in (first := longball("data", "import", folder)).stderr
    assert "notes.txt" in first.stderr
    assert "already had all of it" in longball("data", "import", folder).stderr
    status = longball("data", "status", "--format", "json")
    (season,) = json.loads(status.stdout)
    assert (season["games"], season["home_runs"], season["complete_through"]) == (1, 1, None)
    assert "copyrighted by Retrosheet" in status.stderr
    nothing = longball("data", "import", folder / "notes.txt", check=False)
    assert (nothing.returncode, "Found no Retrosheet zip" in nothing.stderr) == (1, True)
