import json
import random
import shutil
from datetime import UTC, date, datetime

import polars as pl
import pytest

from longball.errors import LongballError
from longball.history.damage import check_history, repair_history
from longball.history.importing import add_completed_games, import_paths, replace_completed_game
from longball.history.manifest import file_name
from longball.history.store import History
from tests.history.made import Game, rows_of, write_csv, write_register, write_zip

GAME = Game(1)


@pytest.fixture
def files(history, tmp_path):
    paths = [
        write_zip(tmp_path / "2025eve.zip", GAME),
        write_register(tmp_path / "people.csv", GAME),
        write_csv(tmp_path / "savant.csv", rows_of(GAME)),
    ]
    import_paths(history, paths)
    return paths


def everything(history):
    frames = history.games(), history.lineups(), history.plate_appearances()
    tables = [*pl.collect_all(frames), history.players()]
    return [table.rows() for table in tables], history.complete_dates()


def stored(history, name):
    return next((history.root / "tables").glob(f"{name}.{'?' * 16}.parquet"))


def flip(path, bit):
    content = bytearray(path.read_bytes())
    content[bit // 8] ^= 1 << bit % 8
    path.write_bytes(content)


def test_no_flipped_bit_reads_as_other_data(history, files):
    before, chance = everything(history), random.Random(0)
    manifest = history.root / "manifest.json"
    for path in [*sorted((history.root / "tables").iterdir()) * 3, *[manifest] * 60]:
        flip(path, bit := chance.randrange(8 * path.stat().st_size))
        found = check_history(history)
        assert found or path == manifest
        try:
            after = everything(history)
        except LongballError:
            assert found
        else:
            assert after == before
        flip(path, bit)


@pytest.mark.parametrize(
    "harm", [lambda p: p.write_bytes(p.read_bytes()[:99]), lambda p: p.unlink()]
)
def test_importing_again_repairs_every_table_and_the_manifest(history, files, harm):
    before = everything(history)
    for path in [*(history.root / "tables").iterdir(), history.root / "manifest.json"]:
        harm(path)
    with pytest.raises(LongballError, match="Import your files again"):
        history.games()
    assert import_paths(history, files).changed
    assert (everything(history), check_history(history)) == (before, [])


def test_a_repair_works_out_what_it_can_and_says_what_is_lost(history, files):
    before = everything(history)
    flip(stored(history, "2025.lineups"), 900)
    assert [(each.table, each.derivable) for each in repair_history(history)] == [
        ("2025.lineups", True)
    ]
    assert everything(history) == before
    flip(stored(history, "2025.retrosheet.plate_appearances"), 900)
    (lost,) = repair_history(history)
    assert (lost.derivable, "has lost Retrosheet's games of 2025" in lost.sentence) == (False, True)
    assert history.games().collect()["retrosheet_id"].to_list() == [None]
    import_paths(history, files)
    assert everything(history) == before


def test_an_import_leaves_a_damaged_source_that_it_does_not_need(history, files, add_rows):
    flip(stored(history, "2025.statcast.at_bats"), 900)
    add_rows(rows_of(Game(2, date(2024, 7, 4))))
    assert history.plate_appearances([2025]).collect()["launch_speed_mph"].count() == 42
    assert [each.table for each in check_history(history)] == ["2025.statcast.at_bats"]


def test_a_history_of_version_1_opens_and_its_manifest_can_be_repaired(history, files, tmp_path):
    before, manifest = everything(history), history.root / "manifest.json"
    tables = json.loads(manifest.read_text())["tables"]
    games = stored(history, "2025.games")
    pl.read_parquet(games).drop("^forecast_.*$").write_parquet(games)
    tables["2025.games"] = file_name("2025.games", games.read_bytes())
    games.rename(games.with_name(tables["2025.games"]))
    manifest.write_text(json.dumps({"tables": tables, "version": 1}))
    (history.root / "manifest.spare.json").unlink()
    assert everything(history) == before
    digit = manifest.read_text().index(".parquet") - 1
    for bit in (0, 8 * 20, 8 * digit, 8 * digit + 1):
        copy = History(shutil.copytree(history.root, tmp_path / str(bit)))
        flip(copy.root / "manifest.json", bit)
        assert all(each.derivable for each in repair_history(copy))
        assert everything(copy) == before


def test_a_result_sent_with_the_wrong_year_can_be_corrected_or_taken_back(history):
    mistake = GAME.completed(official_date=date(2062, 7, 4))
    correction = GAME.completed(observed_at=datetime(2025, 7, 6, tzinfo=UTC))
    for event in (mistake, correction, mistake):
        add_completed_games(history, [event])
    assert history.seasons() == [2025]
    replace_completed_game(history, "1", mistake)
    assert history.seasons() == [2062]
    replace_completed_game(history, "1", None)
    assert everything(history) == ([[], [], [], []], set())
