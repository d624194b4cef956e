"""MLB's recorded feeds, through the events and the facts, to scores."""

import gzip
import random

import numpy as np
import polars as pl
import pytest

from longball.events.log import FactLog
from longball.history.store import History
from longball.xwoba.frames import score_frame
from longball.xwoba.scoring import score_balls
from longball.xwoba.totals import totals
from longball_services.feeds.mlb.game_feed import read_game_feed


@pytest.fixture
def contacts_of(bundled, real_data):
    def score(game_pk, seed=0):
        [file] = (real_data / "responses" / "mlb" / "feed_final").glob(f"*_{game_pk}_*")
        events = read_game_feed(gzip.decompress(file.read_bytes())).events
        log = FactLog(random.Random(seed).sample(events, len(events)))
        facts, balls = log.latest_facts(), log.balls()
        place = {"venue_id": facts.park.venue_id, "conditions": facts.conditions}
        scores = score_balls(bundled, balls, game_date=facts.official_date, **place)
        return [ball.model_dump() | own for ball, own in zip(balls, scores, strict=True)]

    return score


def test_a_ball_that_statcast_missed_is_unscored_and_left_out_of_the_means(contacts_of):
    contacts = contacts_of(715720)
    [missed] = [row for row in contacts if row["at_bat_number"] == 55]
    assert missed["xwoba"] is missed["p_out"] is None
    known, game = (
        [row["xwoba"] for row in contacts if row["xwoba"] is not None],
        totals(contacts)["game"],
    )
    assert (game["balls"], game["scored"]) == (len(contacts), len(known))
    assert game["xwoba"] == pytest.approx(np.mean(known))


@pytest.mark.parametrize("game_pk", [746865, 745218, 744914, 745927])
def test_a_game_scores_the_same_live_in_any_order_and_from_its_file(
    contacts_of, bundled, real_data, real_home, game_pk
):
    live = contacts_of(game_pk)
    assert contacts_of(game_pk, seed=1) == live
    # The feed has no alignment.
    savant = pl.scan_parquet(real_data / "statcast" / "2024.parquet").filter(game_pk=game_pk)
    savant = savant.drop("if_fielding_alignment", "of_fielding_alignment").collect()
    filed = score_frame(savant, history=History(real_home / "history"), release=bundled)
    live = [row | {"spray_angle_deg": round(row["spray_angle_deg"], 2)} for row in live]
    shared = [name for name in filed.columns if name in live[0] and filed[name].count()]
    shared = [name for name in shared if not name.endswith("_name")]
    assert len(shared) == 18
    assert filed[shared].to_dicts() == [{name: row[name] for name in shared} for row in live]
