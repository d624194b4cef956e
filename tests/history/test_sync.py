import gzip
import io
import json
from datetime import UTC, date, datetime, time
from zipfile import ZipFile

import polars as pl
import pytest

from longball.errors import LongballError
from longball.history import statcast_store
from longball.history.calendar import span
from longball.history.importing import import_paths
from longball.parks import park
from longball.pregame.snapshots import ratings_before
from longball_services.feeds.open_meteo import archive_request
from longball_services.feeds.sync.dates import catch_up, sync_dates
from longball_services.feeds.sync.downloader import PAUSE_S, Downloader
from longball_services.feeds.sync.everything import sync_seasons
from longball_services.runtime.settings import load_settings
from tests.feeds.loopback import Loopback
from tests.feeds.made_game import MadeGame
from tests.history.made import Game, player, rows_of, slate, write_register, write_zip

SAVANT, SCHEDULE = "/statcast_search/csv", "/v1/schedule"
WEEK = span(date(2025, 6, 2), date(2025, 6, 8))


class Sources(Loopback):
    """Adds Savant's search, and a schedule of plain rows."""

    def __init__(self):
        super().__init__()
        self.rows, self.pitches, self.cap = [], [], 25_000

    def play(self, game, code="F", listed_on=None, **row):
        day = listed_on or game.day
        order = [{"id": player(game.home, n), "fullName": f"No {n}"} for n in range(9, 0, -1)]
        row = {
            "gamePk": game.game_pk,
            "gameDate": f"{day}T23:10:00Z",
            "officialDate": str(game.day),
            "status": {"codedGameState": code},
            "teams": {"away": {"team": {"id": game.away}}, "home": {"team": {"id": game.home}}},
            "venue": {"id": 5381},
            "weather": {"condition": "Clear", "temp": "60", "wind": "12 mph, In From LF"},
            "lineups": {"homePlayers": order},
        } | row
        self.rows.append((str(day), row))
        if code != "D" and not listed_on:
            self.pitches += game.at_bats()

    def body(self, path, query):
        if path == SAVANT and path not in self.bodies:
            days = query["game_date_gt"], query["game_date_lt"]
            rows = [row for row in self.pitches if days[0] <= row["game_date"] <= days[1]]
            return pl.DataFrame(rows[::-1][: self.cap]).write_csv().encode() if rows else b""
        return super().body(path, query)

    def _schedule(self, query):
        days = query["startDate"], query["endDate"]
        listed = ((day, row) for day, row in self.rows if days[0] <= day <= days[1])
        return {"dates": [{"date": day, "games": [row]} for day, row in listed]}

    def searches(self):
        asked = (query for path, query in self.requests if path == SAVANT)
        return [(query["game_date_gt"][-2:], query["game_date_lt"][-2:]) for query in asked]


@pytest.fixture
def sources(monkeypatch):
    with Sources() as server:
        for service in ("MLB", "SAVANT", "RETROSHEET", "REGISTER", "WEATHER"):
            monkeypatch.setenv(f"LONGBALL_{service}_URL", server.url)
        yield server


@pytest.fixture
def week(sources):
    for day in WEEK[:-1]:
        sources.play(Game(day.day, day))
    return sources


@pytest.fixture
def archives(sources, tmp_path):
    games = slate(date(2023, 3, 30))
    games += [Game(1, date(2023, 3, 31), away=game.home, home=game.away) for game in games]
    sources.bodies["/events/2023eve.zip"] = write_zip(tmp_path / "a.zip", *games).read_bytes()
    register = write_register(tmp_path / "people.csv", *games).read_bytes()
    for digit in "0123456789abcdef":
        sources.bodies[f"/data/people-{digit}.csv"] = register
    return sources


async def no_wait(seconds):
    pass


async def catch_up_on(days):
    await catch_up(load_settings(), days[0], days[-1], sleep=no_wait)


async def sync(seasons, today):
    async with Downloader(load_settings(), sleep=no_wait) as downloader:
        await sync_seasons(downloader, seasons, today)


async def test_a_week_arrives_politely_with_its_parks_weather_and_lineups(week, history):
    pauses, progress = [], []

    async def pause(seconds):
        pauses.append(seconds)

    async with Downloader(load_settings(), lambda *step: progress.append(step[1:]), pause) as each:
        await sync_dates(each, WEEK[0], WEEK[-1], thorough=True)
        assert week.searches() == [("02", "04"), ("05", "07")]
        assert (pauses, progress[:2], progress[-1]) == ([PAUSE_S] * 2, [(0, 7), (3, 7)], (7, 7))
        week.requests.clear()
        await sync_dates(each, WEEK[0], WEEK[-1], thorough=True)
        assert not week.requests

    assert history.complete_dates() == set(WEEK)
    facts = history.games().select("venue_id", "venue_assumed", "temperature_f", "wind_direction")
    assert facts.collect().rows() == [(5381, False, 60, "in_from_left")] * 6
    leadoff = history.lineups().filter(side="home", slot=1).collect()["batter_id"][0]
    assert history.players().filter(player_id=leadoff)["name"].item() == "No 9"


async def test_a_capped_reply_is_split_and_never_kept(week, history, monkeypatch):
    monkeypatch.setattr(statcast_store, "SAVANT_ROW_CAP", 100)
    week.cap = 100
    await catch_up_on(WEEK[:3])
    assert week.searches() == [("02", "04"), ("02", "02"), ("03", "03"), ("04", "04")]
    assert history.plate_appearances().collect().height == 3 * 55


async def test_one_day_of_exactly_25000_rows_is_an_error(week, history):
    week.pitches = (rows_of(Game(2, WEEK[0])) * 455)[:25_000]
    with pytest.raises(LongballError, match="limit of rows"):
        await catch_up_on(WEEK[:1])
    assert (history.seasons(), history.complete_dates()) == ([], set())


@pytest.mark.parametrize(
    "body",
    [
        b'error\n"Error: Query Timeout. Please try to limit your query to less data."\n',
        ",".join(Game(1).at_bats()[0]).encode() + b"\nQuery Timeout\n",
        b"<html>Service unavailable</html>",
    ],
)
async def test_an_error_is_never_data(week, history, body):
    week.bodies[SAVANT] = body
    with pytest.raises(LongballError, match="bad reply"):
        await catch_up_on(WEEK[:1])
    assert (history.seasons(), history.complete_dates()) == ([], set())


async def test_passing_faults_are_retried_and_a_rerun_carries_on(week, history):
    week.faults[SCHEDULE] = ["429", "half_json"]
    week.faults[SAVANT] = ["cut_off", "html", None, "500", "500", "500"]
    with pytest.raises(LongballError, match="500"):
        await catch_up_on(WEEK)
    assert history.complete_dates() == {*WEEK[:3], WEEK[-1]}
    week.requests.clear()
    await catch_up_on(WEEK)
    assert (week.searches(), history.complete_dates()) == ([("05", "07")], set(WEEK))


async def test_a_game_that_cannot_be_had_stops_no_other_and_is_asked_for_again(week, history):
    week.rows[1][1]["teams"] = "unreadable"
    lost, week.pitches = week.pitches[:40], week.pitches[40:]
    with pytest.raises(LongballError, match=r"game 2: .* 404"):
        await catch_up_on(WEEK)
    assert history.complete_dates() == set(WEEK)
    assert history.missing_games().rows() == [(WEEK[0], "2"), (WEEK[1], "3")]
    week.pitches += lost
    await catch_up_on(WEEK)
    assert history.missing_games().rows() == [(WEEK[1], "3")]


async def test_only_games_that_ended_count_and_a_suspended_one_counts_later(sources, history):
    suspended = Game(1, WEEK[0])
    sources.play(suspended, "U")
    sources.play(Game(2, WEEK[0]), "D")
    sources.play(Game(3, WEEK[0]), gameType="S")
    sources.play(Game(4, WEEK[1]), "I")
    await catch_up_on(WEEK[:2])
    assert (history.seasons(), history.complete_dates()) == ([], {WEEK[0]})

    sources.rows.clear()
    sources.play(suspended, listed_on=WEEK[5], resumedFrom=f"{WEEK[0]}T23:10:00Z")
    sources.play(Game(4, WEEK[1]))
    await catch_up_on(WEEK)
    games = history.games().select("game_id", "date", "finished_on").collect()
    assert games.rows() == [("1", WEEK[0], WEEK[5]), ("4", WEEK[1], WEEK[1])]
    assert history.complete_dates() == set(WEEK)


async def test_mlbs_feed_supplies_a_game_that_savant_lacks(sources, history, real_data):
    day = date(2024, 6, 15)
    feed = real_data / "responses/mlb/feed_final/2024-06-15_746865_STL_at_CHC.json.gz"
    sources.bodies["/v1.1/game/746865/feed/live"] = gzip.decompress(feed.read_bytes())
    sources.play(Game(746865, day), listed_on=day)
    await catch_up_on([day])
    assert history.complete_dates() == {day}
    assert history.games().collect()["home_starter_id"].to_list() == [684007]
    assert history.players().filter(player_id=641355)["name", "bats"].rows() == [
        ("Cody Bellinger", "L")
    ]


async def test_a_season_that_retrosheet_lacks_comes_from_savant(archives, history):
    archives.play(Game(77, date(2024, 6, 1)))
    await sync([2023, 2024], today=date(2025, 1, 10))
    assert history.games().group_by("season").len().sort("season").collect().rows() == [
        (2023, 30),
        (2024, 1),
    ]
    assert history.players()["player_id"].min() > 0
    archives.requests.clear()
    await sync([2023, 2024], today=date(2025, 1, 10))
    assert [path for path, _ in archives.requests] == [
        "/events/2024eve.zip",
        "/events/2023post.zip",
    ]


@pytest.mark.parametrize("fault", ["html", "half_json"])
async def test_a_bad_archive_is_reported_and_stops_no_other_season(archives, history, fault):
    archives.bodies["/events/2024eve.zip"] = archives.bodies["/events/2023eve.zip"]
    archives.faults["/events/2024eve.zip"] = [fault] * 3
    archives.play(Game(76, date(2024, 6, 1)))
    archives.play(Game(77, date(2025, 1, 2)))
    with pytest.raises(LongballError, match=r"^Retrosheet, 2024eve.zip: .* bad reply"):
        await sync([2023, 2024, 2025], today=date(2025, 1, 10))
    assert history.seasons() == [2023, 2024, 2025]


async def test_an_archive_that_cannot_be_imported_stops_no_other(archives, history):
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("notes.txt", "moved")
    archives.bodies["/events/2024eve.zip"] = packed.getvalue()
    with pytest.raises(LongballError, match=r"2024eve.zip: it does not hold"):
        await sync([2023, 2024], today=date(2026, 1, 10))
    assert history.seasons() == [2023]


async def test_seasons_arrive_without_the_register_and_a_rerun_links_them(archives, history):
    register = {path: archives.bodies[path] for path in archives.bodies if "people" in path}
    archives.faults = {path: ["500"] * 3 for path in register}
    with pytest.raises(LongballError, match=r"^Register, people-0.csv: .* 500 .*\(and 2 more\)"):
        await sync([2023], today=date(2025, 1, 10))
    assert (history.seasons(), history.players()["player_id"].max() < 0) == ([2023], True)
    archives.faults = {"/data/people-7.csv": ["half_json"] * 3}
    with pytest.raises(LongballError, match=r"people-7.csv: .* bad reply"):
        await sync([2023], today=date(2025, 1, 10))
    assert history.players()["player_id"].min() > 0


@pytest.mark.parametrize(
    "odd", ["990002,1988,2,0", "990002,1988,2,30", "990002,88,2,1", "990002.0,c. 1988,?,1"]
)
def test_an_odd_birth_date_costs_only_itself(history, tmp_path, odd):
    (path := tmp_path / "people-0.csv").write_text(
        "key_retro,key_mlbam,birth_year,birth_month,birth_day\n"
        f'madeu001,"990,001",1990.0,5,17\nmadeu002,{odd}\nmadeu003,unknown,1990,1,1\n'
    )
    import_paths(history, [path])
    assert history.players()["player_id", "birth_date"].rows() == [
        (990001, date(1990, 5, 17)),
        (990002, None),
    ]


async def test_without_mlb_savant_still_supplies_the_games(week, history):
    week.faults[SCHEDULE] = ["500"] * 3
    with pytest.raises(LongballError, match=r"^MLB's schedule"):
        async with Downloader(load_settings(), sleep=no_wait) as downloader:
            await sync_dates(downloader, WEEK[0], WEEK[-1], thorough=True)
    assert (history.games().collect().height, history.complete_dates()) == (6, set())
    week.requests.clear()
    await catch_up_on(WEEK)
    assert (week.searches(), history.complete_dates()) == ([], set(WEEK))


async def test_without_savant_mlb_still_supplies_the_games(sources, history):
    days = span(date(2025, 6, 1), date(2025, 6, 13))[::3]
    for day in days:
        start = datetime.combine(day, time(23), UTC)
        game = sources.add(MadeGame(day.day, day, start, start))
        game.post_lineups(start)
        game.finish(start)
        sources.play(Game(day.day, day))
    sources.faults[SAVANT] = ["500"] * 100
    with pytest.raises(LongballError, match=r"^Savant"):
        await catch_up_on(days)
    assert history.games().collect()["date"].to_list() == days
    assert len(set(sources.searches())) == 3


async def test_postseason_games_come_from_savant_and_from_retrosheet(archives, history, tmp_path):
    series = write_zip(tmp_path / "b.zip", Game(5, date(2023, 10, 28)))
    with ZipFile(series) as plain, ZipFile(packed := io.BytesIO(), "w") as postseason:
        for name in plain.namelist():
            content = plain.read(name).replace(
                b"info,date", b"info,gametype,worldseries\ninfo,date"
            )
            postseason.writestr("2023WS.EVE" if ".EV" in name else name, content)
    archives.bodies["/events/2023post.zip"] = packed.getvalue()
    archives.play(Game(77, date(2024, 10, 26)), gameType="W")
    archives.pitches = [row | {"game_type": "W"} for row in archives.pitches]
    await sync([2023, 2024], today=date(2025, 1, 10))
    days = history.games().filter(game_type="postseason").collect()["date"]
    assert days.to_list() == [date(2023, 10, 28), date(2024, 10, 26)]
    assert "W" in next(query for path, query in archives.requests if path == SAVANT)["hfGT"]


async def test_a_season_after_the_release_needs_no_table_of_dates(archives, history):
    archives.play(Game(77, date(2031, 3, 27)))
    await sync([2031], today=date(2031, 3, 29))
    assert history.complete_dates() >= set(span(date(2031, 1, 1), date(2031, 3, 28)))
    ratings = ratings_before(date(2031, 3, 29), history)
    assert (ratings.season, ratings.through >= date(2031, 3, 27)) == (2031, True)


async def test_past_wind_is_the_afternoons_mean_and_is_fetched_once_or_done_without(
    sources, history
):
    sources.play(Game(1, WEEK[0]), venue={"id": 17})
    sources.faults["/v1/archive"] = ["500"] * 3
    await catch_up_on(WEEK[:1])
    assert history.complete_dates() == {WEEK[0]}

    hours = range(48)  # 1 to 9 p.m. in Chicago is 18:00 to 02:00 the next day
    hourly = {
        "time": [f"{WEEK[hour // 24]}T{hour % 24:02}:00" for hour in hours],
        "wind_speed_10m": [10 if 18 <= hour <= 26 else 50 for hour in hours],
        "wind_direction_10m": [350 if hour < 22 else 0 if hour == 22 else 10 for hour in hours],
    }
    units = {"wind_speed_10m": "mp/h", "wind_direction_10m": "°"}
    sources.bodies["/v1/archive"] = json.dumps({"hourly": hourly, "hourly_units": units}).encode()
    await catch_up_on(WEEK[:1])
    await catch_up_on(WEEK[:1])
    winds = history.games().select("forecast_wind_mph", "forecast_wind_from_deg").collect()
    assert (winds.rows(), sources.count("/v1/archive")) == ([(10, 0)], 3 + 1)


async def test_the_archive_is_not_asked_about_a_day_that_is_not_over(sources, history):
    today = datetime.now(UTC).date()
    sources.play(Game(1, today), venue={"id": 17})
    await catch_up_on([today])
    assert (history.games().collect().height, sources.count("/v1/archive")) == (1, 0)


@pytest.mark.parametrize("tier", ["", "customer-"])
def test_the_archive_has_its_own_host_on_either_tier(tier):
    settings = load_settings().model_copy(
        update={"weather_url": f"https://{tier}api.open-meteo.com"}
    )
    url, _ = archive_request(settings, park(17), WEEK[0], WEEK[1])
    assert url == f"https://{tier}archive-api.open-meteo.com/v1/archive"


def test_the_command_syncs_a_range_and_refuses_a_backward_one(week, longball):
    done = longball("data", "sync", "--from", WEEK[0], "--to", WEEK[1], "--format", "json")
    assert json.loads(done.stdout)[0]["games"] == 2
    backward = longball("data", "sync", "--from", WEEK[1], "--to", WEEK[0], check=False)
    assert (backward.returncode, "--from must be" in backward.stderr) == (1, True)
