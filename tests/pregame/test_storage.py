"""Stored ratings and coefficients: what made them, damage, and those that no longer match."""

import io
import zipfile
from dataclasses import replace
from datetime import date

import numpy as np
import orjson
import pytest

from longball.errors import LongballError
from longball.history.store import History
from longball.pregame.coefficients import model_for, save_model
from longball.pregame.measures.hitters import HITTERS
from longball.pregame.measures.sums import measure_definitions
from longball.pregame.ratings import Ratings, bundled_ratings
from longball.pregame.ratings.bundled import bundled_openings
from longball.pregame.snapshots import ratings_before
from tests.pregame.games import OHTANI, OPENING_DAY, add_days, days_from, game, games_on, rows

DAYS = days_from(OPENING_DAY, 4)


@pytest.fixture
def history(tmp_path):
    return add_days(History(tmp_path / "history"), games_on(DAYS))


def without_measure(ratings, name):
    """As a Longball that did not have this measure would have stored them."""
    hitters = ratings.sums["hitters"]
    kept = hitters.with_names([each for each in hitters.names if not each.startswith(name)])
    definitions = {
        path: how
        for path, how in ratings.definitions.items()
        if not path.startswith(f"sums/hitters/{name}")
    }
    return replace(ratings, sums={**ratings.sums, "hitters": kept}, definitions=definitions)


def test_the_bundle_was_made_by_these_measures():
    for year, path in bundled_openings().items():
        assert Ratings.from_bytes(path.read_bytes()).outdated == [], "run `longball rebuild-bundle`"
        assert model_for(year).measures == measure_definitions()


def test_ratings_from_before_a_measure_was_added_still_forecast():
    old = Ratings.from_bytes(without_measure(bundled_ratings(), "popup").to_bytes())
    assert old.outdated == ["sums/hitters/popup", "sums/hitters/popup_expected"]
    assert HITTERS.of(old.sums, [OHTANI]).rating("popup") == 0
    usual = rows(game())[OHTANI]["probability"]
    assert rows(game(), old)[OHTANI]["probability"] == pytest.approx(usual, rel=0.05)


def test_a_changed_half_life_is_worked_out_again_from_the_history(tmp_path, monkeypatch):
    history = add_days(History(tmp_path / "history"), games_on(days_from(date(2025, 3, 25), 3)))
    before = ratings_before(OPENING_DAY, history)
    unfading = HITTERS.measures["pa"]._replace(half_life_days=np.inf)
    monkeypatch.setitem(HITTERS.measures, "pa", unfading)
    after = ratings_before(OPENING_DAY, history)
    old, new = (each.sums["hitters"].at(OHTANI) for each in (before, after))
    assert (new["pa"], after.outdated) == (12, [])
    assert new["hr"] == old["hr"] > 10


def test_coefficients_from_before_a_term_was_added_are_used_as_they_are(tmp_path):
    bundled = model_for(2026)
    terms = {name: x for name, x in bundled.home_runs.items() if not name.startswith("bullpen.")}
    version_1 = {**bundled.to_document(), "version": 1, "home_runs": terms}
    del version_1["sha256"], version_1["measures"]
    (tmp_path / "pregame").mkdir()
    (tmp_path / "pregame" / "model-2026.json").write_bytes(orjson.dumps(version_1))
    own = model_for(2026, tmp_path)
    assert own.missing_terms() == ["bullpen.hr", "bullpen.ground", "bullpen.strikeout"]
    parts = rows(game(), replace(bundled_ratings(), model=own))[OHTANI]["parts"]
    assert parts == rows(game())[OHTANI]["parts"] | {"bullpen": 1}


def test_ratings_survive_being_stored(history):
    ratings = ratings_before(DAYS[-1], history)
    assert rows(game(), Ratings.from_bytes(ratings.to_bytes())) == rows(game(), ratings)


def test_newer_or_damaged_ratings_are_refused():
    newer = io.BytesIO()
    with zipfile.ZipFile(newer, "w") as archive:
        archive.writestr("header.json", '{"version": 3}')
    with pytest.raises(LongballError, match="newer Longball"):
        Ratings.from_bytes(newer.getvalue())
    whole = max(bundled_openings().values()).read_bytes()
    for damaged in (b"", whole[:-500], whole[:5000] + bytes(100) + whole[5100:], whole[:-1] + b"!"):
        with pytest.raises(LongballError, match="damaged"):
            Ratings.from_bytes(damaged)


def test_each_season_gets_the_newest_coefficients_that_have_not_seen_it(tmp_path):
    fitted_through = [model_for(year).fitted_through for year in (2010, 2023, 2025, 2030)]
    assert fitted_through == [2022, 2022, 2024, 2025]
    own = replace(model_for(2025), home_runs={**model_for(2025).home_runs, "constant": 1.0})
    save_model(own, tmp_path / "pregame")
    chosen = [model_for(year, tmp_path).home_runs["constant"] == 1 for year in (2024, 2025, 2026)]
    assert chosen == [False, True, False]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 3}, "newer Longball"),
        ({"starts": {"constant": 1}}, "damaged"),
        ({"starts": {"constant": None}}, "damaged"),
        ({"home_runs": []}, "damaged"),
    ],
)
def test_a_model_that_cannot_be_used_is_refused(tmp_path, change, message):
    path = save_model(model_for(2026), tmp_path / "pregame")
    path.write_bytes(orjson.dumps(orjson.loads(path.read_bytes()) | change))
    with pytest.raises(LongballError, match=message):
        model_for(2026, tmp_path)
