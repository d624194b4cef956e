from datetime import date

import pytest

from longball.history import statcast_store
from longball.history.calendar import span
from longball.history.importing import (
    add_completed_games,
    await_games,
    import_paths,
    record_schedule,
)
from longball.history.overview import gaps
from longball.history.schedules import ScheduledGame
from tests.history.made import JULY_FOURTH, Game, rows_of, slate, write_zip

JUNE = span(date(2025, 6, 6), date(2025, 6, 8))


def days(*dates, games=15):
    return rows_of(*(game for day in dates for game in slate(day, games)))


@pytest.mark.parametrize(
    "keep",
    [
        lambda row: row["events"] == "home_run",
        lambda row: row["batter"] % 100 == 1,
        lambda row: row["home_team"] == "AZ",
        lambda row: row["at_bat_number"] <= 31,
        lambda row: row["inning_topbot"] == "Top",
    ],
    ids=["home runs", "leadoff men", "one team", "five innings", "one side"],
)
def test_a_filtered_export_completes_no_date(history, add_rows, keep):
    add_rows(list(filter(keep, days(*JUNE))))
    assert history.complete_dates() == set()


def test_a_stray_game_does_not_fill_a_gap(history, add_rows, tmp_path):
    add_rows(days(JUNE[0], JUNE[2]))
    add_rows(days(JUNE[1], games=1))
    add_completed_games(history, [Game(1, JUNE[1]).completed()])
    import_paths(history, [write_zip(tmp_path / "one.zip", Game(2, JUNE[1], away=147, home=111))])
    assert history.complete_dates() == {JUNE[0], JUNE[2]}


def test_a_small_slate_is_believed_on_a_thursday_or_among_full_ones(history, add_rows):
    thursday, saturday = date(2025, 5, 1), date(2025, 5, 3)
    add_rows(days(thursday, saturday, games=5))
    add_rows(days(JUNE[0]) + days(JUNE[1], games=2) + days(JULY_FOURTH, games=1))
    assert history.complete_dates() == {thursday, JUNE[0], JUNE[1]}


def test_a_rained_out_game_is_whole_but_one_cut_off_by_the_files_end_is_not(history, add_rows):
    add_rows(rows_of(Game(1, JUNE[0], innings=6)) + days(*JUNE[:2])[:-12])
    assert history.complete_dates() == {JUNE[0]}


def test_a_file_of_exactly_savants_cap_has_lost_part_of_its_first_date(
    history, add_rows, monkeypatch
):
    rows = days(*JUNE)[::-1][: -2 * 55]
    monkeypatch.setattr(statcast_store, "SAVANT_ROW_CAP", len(rows))
    add_rows(rows)
    assert history.complete_dates() == set(JUNE[1:])


def test_the_all_star_break_is_off_but_other_gaps_are_unknown(history, add_rows):
    add_rows(days(*(date(2025, 7, day) for day in (11, 13, 18, 23))))
    assert {day.day for day in history.complete_dates()} == {11, 13, 14, 15, 16, 17, 18, 23}


def test_the_winter_is_complete_only_once_opening_day_is_here(history, add_rows):
    add_rows(days(date(2026, 3, 28)))
    assert history.complete_dates() == {date(2026, 3, 28)}
    add_rows(days(date(2026, 3, 25), games=1) + days(date(2026, 3, 26), date(2026, 3, 27)))
    assert history.complete_dates() == set(span(date(2025, 9, 29), date(2026, 3, 28)))


def test_a_schedule_settles_a_date_either_way(history, add_rows):
    add_rows(days(JUNE[0]))
    missing, lone = ScheduledGame("1", JUNE[0]), ScheduledGame("2", JUNE[1])
    record_schedule(history, {JUNE[0]: [missing], JUNE[1]: [lone], JUNE[2]: []})
    assert history.complete_dates() == {JUNE[2]}
    add_completed_games(history, [Game(2, JUNE[1]).completed()])
    record_schedule(history, {JUNE[0]: []})
    assert history.complete_dates() == set(JUNE)


def send(history, *games):
    add_completed_games(history, [game.completed() for game in games])


def test_events_complete_a_slate_once_its_scheduled_games_are_in_but_a_stray_never(history):
    *early, late = slate(JUNE[0], 11)
    await_games(history, {str(late.game_pk): JUNE[0]})
    send(history, *early, *slate(JUNE[1], 1), *slate(JUNE[2], 3))
    assert history.complete_dates() == {JUNE[2]}
    send(history, late)
    assert history.complete_dates() == {JUNE[0], JUNE[2]}


def test_events_open_a_season_that_the_calendar_does_not_list(history):
    night, day = date(2031, 3, 26), date(2031, 3, 27)
    send(history, *slate(night, 1))
    assert history.complete_dates() == set()
    send(history, *slate(day, 10))
    assert history.complete_dates() == set(span(date(2030, 9, 30), day))


def test_a_game_that_never_comes_is_named_and_after_three_days_passed_over(history):
    first, *later = span(JUNE[0], date(2025, 6, 9))
    schedule = {day: [ScheduledGame(str(day.day), day)] for day in (first, *later)}
    record_schedule(history, schedule)
    send(history, *(Game(day.day, day) for day in later[:-1]))
    assert first not in history.complete_dates()
    send(history, Game(9, later[-1]))
    assert first in history.complete_dates()
    assert gaps(history, date.min, date.max) == [
        "Games that are missing or partial: 6 (2025-06-06).",
        "The 2025 ratings are held up, as the history lacks its games before 2025-06-07.",
    ]
    record_schedule(history, {first: [ScheduledGame(game_id, first) for game_id in "abc"]})
    assert first not in history.complete_dates()


@pytest.mark.parametrize("arrived", [0, 1, 8])
def test_a_date_that_lacks_many_games_is_passed_over_after_a_week(history, arrived):
    before, short, *later = span(JUNE[0], date(2025, 6, 14))
    games = slate(short, 11)
    await_games(history, {str(game.game_pk): short for game in games})
    send(history, *slate(before, 10), *games[:arrived], *slate(later[-2], 3))
    assert short not in history.complete_dates()
    send(history, *slate(later[-1], 3))
    assert short in history.complete_dates()
    assert history.missing_games().height == 11 - arrived


def test_a_date_with_no_events_is_named_and_passed_over_after_a_week_of_results(history):
    before, silent, *week = span(JUNE[0], date(2025, 6, 14))
    send(history, *slate(before, 10), *(game for day in week[:-1] for game in slate(day, 3)))
    assert silent not in history.complete_dates()
    send(history, *slate(week[-1], 3))
    assert history.complete_dates() == {before, silent, *week}
    named = "Dates that were passed over, as their games never came: 2025-06-07."
    assert named in gaps(history, date.min, date.max)
    send(history, *slate(silent, 3))
    assert history.missing_games().is_empty()


def test_a_stray_from_july_does_not_pass_over_june(history, add_rows):
    send(history, *slate(JUNE[0], 10), *slate(JULY_FOURTH, 10))
    july = span(date(2025, 7, 5), date(2025, 7, 12))
    add_rows(days(*july, games=10))
    assert history.complete_dates() == {JUNE[0], JULY_FOURTH, *july}
