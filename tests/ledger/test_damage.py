"""A ledger that is cut, scribbled on or moved."""

import random
import shutil
import sqlite3
from contextlib import closing
from datetime import date

import pytest

from longball.errors import LongballError
from longball.record import backups, database, saved_ratings, upkeep
from longball.record.report import track_record
from longball.record.saved_ratings import SavedRatings
from longball.record.store import Ledger
from longball_services.runtime.settings import Settings
from tests.feeds.made_game import hitter
from tests.ledger.published import PublishedGame, at


def add_game(ledger, game_pk):
    game = PublishedGame(game_pk).run_its_course([hitter(112, game_pk)])
    ledger.add_updates(game.updates)
    ledger.add_result(game.result, at(170))


@pytest.fixture
def ledger():
    """One game that is in a backup, and a second that is not."""
    ledger = Ledger(Settings().ledger_dir)
    add_game(ledger, 1)
    backups.back_up(ledger.dir)
    add_game(ledger, 2)
    return ledger


def edit(ledger, statement, *values):
    with closing(sqlite3.connect(database.file_in(ledger.dir))) as sql, sql:
        sql.execute(statement, values)


def scores(ledger):
    return {name: value for name, value in track_record(ledger.dir).items() if name != "losses"}


HARM = {
    "moved": lambda path: path.rename(path.with_name("elsewhere")),
    "folder removed": lambda path: shutil.rmtree(path.parent),
    "emptied": lambda path: path.write_bytes(b""),
    "overwritten": lambda path: path.write_bytes(b"not a database" * 100),
    "cut": lambda path: path.write_bytes(path.read_bytes()[:30_000]),
}


@pytest.mark.parametrize("harm", HARM)
def test_a_ruined_file_is_named_and_its_backup_restored(ledger, harm):
    assert upkeep.check(ledger.dir) == upkeep.repair(ledger.dir) == []
    HARM[harm](database.file_in(ledger.dir))
    for reading in (ledger.bookmark, lambda: track_record(ledger.dir), lambda: Ledger(ledger.dir)):
        with pytest.raises(LongballError, match=r"is (damaged|missing).*longball doctor"):
            reading()
    assert "ledger.sqlite is " in upkeep.check(ledger.dir)[0]
    loss, *kept_aside = upkeep.repair(ledger.dir)
    assert "restored from its backup" in loss
    assert len(kept_aside) == len(list(ledger.dir.glob("damaged-*.sqlite")))
    assert upkeep.check(ledger.dir) == []
    record = track_record(ledger.dir)
    assert (record["games"]["graded"], record["losses"]) == (1, [loss])


@pytest.mark.parametrize("backups_too", [False, True])
def test_what_can_be_read_in_a_damaged_file_is_saved(ledger, backups_too):
    before = scores(ledger)
    edit(ledger, "UPDATE revisions SET board = substr(board, 1, 99) WHERE id = 3")
    with pytest.raises(LongballError, match="is damaged"):
        backups.back_up(ledger.dir)
    (backup,) = database.backups(ledger.dir)
    if backups_too:
        HARM["cut"](backup)
    assert ("no sound backup" in upkeep.repair(ledger.dir)[0]) == backups_too
    assert scores(ledger) == before


def test_no_flipped_bit_changes_the_record_unnoticed(ledger):
    path, before, rng = database.file_in(ledger.dir), scores(ledger), random.Random(1)
    backups.back_up(ledger.dir)
    sound, noticed = path.read_bytes(), 0
    for place in rng.sample(
        [index for index, byte in enumerate(sound) if byte and index > 100], 60
    ):
        flipped = bytearray(sound)
        flipped[place] ^= 1 << rng.randrange(8)
        path.write_bytes(flipped)
        if upkeep.check(ledger.dir):
            noticed += 1
            assert upkeep.repair(ledger.dir)
        assert (upkeep.check(ledger.dir), scores(ledger)) == ([], before), place
    assert noticed > 30


def test_a_changed_grade_is_noticed_and_worked_out_again(ledger):
    before = scores(ledger)
    edit(ledger, "UPDATE forecasts SET probability_if_starts = 0.9 WHERE homered AND game_id = '2'")
    assert upkeep.check(ledger.dir) == ["The grades of game 2 are damaged."]
    upkeep.repair(ledger.dir)
    assert (scores(ledger), track_record(ledger.dir)["losses"]) == (before, [])


def test_only_the_last_three_backups_are_kept(ledger):
    made = [backups.back_up(ledger.dir) for _ in range(4)]
    assert sorted(database.backups_dir(ledger.dir).iterdir()) == made[1:]


def test_damaged_ratings_are_worked_out_again_under_their_first_time(ledger):
    ratings, xwoba_map = saved_ratings.work_out(date(2026, 4, 10), Settings().home)
    saved = SavedRatings(at(-600), ratings.through, xwoba_map, ratings.to_bytes())
    saved_ratings.save(ledger.dir, saved, at(-600))
    flipped = bytearray(saved.ratings)
    flipped[5000] ^= 1
    for checksum in ("checksum", "NULL"):  # format 1 kept none
        edit(ledger, f"UPDATE ratings SET ratings = ?, checksum = {checksum}", bytes(flipped))
        assert upkeep.check(ledger.dir) == ["The saved ratings through 2025-11-01 are damaged."]
        upkeep.repair(ledger.dir)
        assert saved_ratings.newest_before(ledger.dir) == saved
