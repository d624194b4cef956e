"""An operator's projections, as a prior that games wear away."""

from datetime import timedelta

import pytest

from longball.events.facts import Starter
from longball.history.importing import import_paths
from longball.history.store import History
from longball.pregame.ratings import Ratings
from longball.pregame.snapshots import ratings_before
from tests.pregame.games import (
    CUBS,
    DODGERS,
    OHTANI,
    OPENING_DAY,
    add_days,
    completed_game,
    days_from,
    game,
    rows,
    team,
)

ROOKIE, IMPORT = 999_001, 999_002
HITTERS, PITCHERS = "Name,PA,HR,SO,BB,MLBAMID", "Name,IP,TBF,HR,SO,BB,MLBAMID"


@pytest.fixture
def history(tmp_path):
    return History(tmp_path / "history")


def project(history, *lines, as_of=OPENING_DAY):
    path = history.root.with_name("steamer.csv")
    path.write_text("\n".join(lines))
    import_paths(history, [path], as_of=as_of)


def board(history, day=OPENING_DAY):
    away = team(DODGERS, lineup=(OHTANI, ROOKIE, *range(1, 8)))
    facts = game(official_date=day, away=away, home=team(CUBS, starter=Starter(IMPORT)))
    return rows(facts, Ratings.from_bytes(ratings_before(day, history).to_bytes()))


def skill(history, batter_id=ROOKIE, day=OPENING_DAY):
    return board(history, day)[batter_id]["factors"]["hitter_skill"]


def test_a_rookie_is_what_he_is_projected_to_be_and_a_veteran_is_mostly_his_record(history):
    before = board(history)
    project(history, HITTERS, f"New Man,500,30.1,150,50,{ROOKIE}", f"Star,600,18.1,150,50,{OHTANI}")
    assert skill(history) == pytest.approx(0.06, rel=0.05)
    assert 0.8 < skill(history, OHTANI) / before[OHTANI]["factors"]["hitter_skill"] < 0.95
    after = board(history)
    assert after[ROOKIE]["flags"] == ["unknown_starter", "hitter_projection"]
    assert after[ROOKIE]["formula"] == before[ROOKIE]["formula"]
    assert after[1] == before[1]


def test_a_projection_counts_from_its_date_and_no_earlier(history):
    before, tomorrow = board(history), OPENING_DAY + timedelta(1)
    project(history, HITTERS, f"New Man,500,30,150,50,{ROOKIE}", as_of=tomorrow)
    assert board(history) == before
    assert skill(history, day=tomorrow) > 0.05


def test_games_wear_a_projection_away(history):
    def hitless(day):
        played = completed_game(day, DODGERS, CUBS)
        as_rookie = {"batter_id": ROOKIE, "outcome": "out"}
        plays = [
            play.model_copy(update=as_rookie) if play.side == "away" else play
            for play in played.plate_appearances
        ]
        return played.model_copy(update={"plate_appearances": tuple(plays)})

    days = days_from(OPENING_DAY, 15)
    add_days(history, [hitless(day) for day in days])
    without = [skill(history, day=day) for day in (days[0], days[-1])]
    project(history, HITTERS, f"New Man,500,30.1,150,50,{ROOKIE}")
    first, last = (skill(history, day=day) for day in (days[0], days[-1]))
    assert without[1] < last < first / 2


def test_a_count_rounded_to_nothing_is_not_believed(history):
    before = skill(history)
    project(history, HITTERS, f"New Man,1,0,0,0,{ROOKIE}")
    assert skill(history) == pytest.approx(before, rel=0.06)


def test_a_pitchers_projection_moves_only_the_starters_share(history):
    before = board(history)[OHTANI]["parts"]
    project(history, PITCHERS, f"New Arm,170,700,10.5,200,40,{IMPORT}")
    after = board(history)[OHTANI]["parts"]
    assert {name for name in before if before[name] != after[name]} == {"starter"}
    assert 0.5 < after["starter"] < 0.7
