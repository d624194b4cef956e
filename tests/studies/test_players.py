import pytest

from longball.errors import LongballError
from longball.history.store import History
from longball.studies.careers import season_lines
from longball.studies.catalog import run_study
from longball.studies.players import find_players, resolve_players


@pytest.mark.parametrize(
    "name", ["Jose Ramirez", "JOSÉ RAMÍREZ", "Jose\u0301 Rami\u0301rez", " ramirez,  jose "]
)
def test_accents_case_and_order_do_not_matter(history, name):
    assert find_players(history, name)[0].player_id == 608070


def test_a_shared_name_lists_everyone_who_has_it(history):
    assert {669257, 519293} <= {player.player_id for player in find_players(history, "Will Smith")}
    assert len(find_players(history, "Luis Garcia")) >= 3
    with pytest.raises(
        LongballError, match=r"Will Smith \(2019.*669257.*Will Smith \(2012.*519293"
    ):
        run_study("paths", history, players=["will smith"])
    assert resolve_players(history, [669257, "669257"]) == find_players(history, "Will Smith")[:1]


@pytest.mark.parametrize(
    ("name", "lahman_id"),
    [
        ("Ken Griffey Jr.", "griffke02"),
        ("ken griffey sr", "griffke01"),
        ("Ronald Acuna Jr", "acunaro01"),
        ("JD Martinez", "martijd02"),
        ("paul oneill", "oneilpa01"),
        ("killebr", "killeha01"),
        ("RUTHBA01", "ruthba01"),
    ],
)
def test_names_as_people_write_them_need_no_history(no_history, name, lahman_id):
    assert [player.id for player in find_players(no_history, name)] == [lahman_id]


def test_a_misspelling_gets_a_suggestion(no_history):
    with pytest.raises(LongballError, match="Did you mean Mickey Mantle"):
        resolve_players(no_history, ["Micky Mantel"])


@pytest.mark.parametrize("text", ["", "  ", ".*", "(", "\\", "大谷", "\udcff"])
def test_text_that_is_no_name_finds_no_one(no_history, text):
    assert find_players(no_history, text) == []


def test_an_endless_name_is_refused(no_history):
    with pytest.raises(LongballError, match="at most 100 characters"):
        find_players(no_history, "a " * 100_000)


def test_a_career_carries_on_into_the_history_without_its_postseason(made_home):
    lines = season_lines(History(made_home / "history")).filter(id="592450")
    seasons = {row["season"]: row for row in lines.rows(named=True)}
    assert seasons[2022]["home_runs"] == 62
    assert (seasons[2026]["home_runs"], seasons[2026]["at_bats"], seasons[2026]["age"]) == (
        300,
        300,
        34,
    )


def test_real_careers_reach_the_last_whole_season(history):
    judge = find_players(history, "Aaron Judge")[0]
    assert (judge.last_season, judge.home_runs) == (2025, 368)
