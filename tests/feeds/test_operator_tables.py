"""An operator's own tables, in a real MariaDB that the tests start on loopback."""

import getpass
import shutil
import socket
import subprocess
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pymysql
import pytest
from tenacity import retry, stop_after_delay, wait_fixed

from longball.errors import LongballError
from longball.events.log import FactLog
from longball_services.feeds.mlb.game_feed import read_game_feed
from longball_services.feeds.operator_tables import OperatorTables
from tests.feeds.live_stack import confirmed, live_stack, row
from tests.feeds.made_game import MadeGame, hitter

SCHEMA = Path(__file__).parents[2] / "deploy" / "mysql-schema.sql"
NOW = datetime(2026, 4, 10, 15, tzinfo=UTC)
START = datetime(2026, 4, 10, 23, tzinfo=UTC)
GAME = read_game_feed(MadeGame(7, date(2026, 4, 10), START, NOW).body).game


@pytest.fixture(scope="module")
def mariadb(need, tmp_path_factory):
    """An administrator's connection to an empty server that has a read-only account."""
    program = need(
        shutil.which("mariadbd") or shutil.which("mariadbd", path="/usr/sbin"), "MariaDB"
    )
    folder = tmp_path_factory.mktemp("mariadb")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    common = [
        "--no-defaults",
        f"--datadir={folder}/data",
        f"--user={getpass.getuser()}",
        "--innodb-log-file-size=4M",
    ]
    install = [
        "mariadb-install-db",
        *common,
        "--auth-root-authentication-method=normal",
        "--skip-test-db",
    ]
    subprocess.run(install, check=True, capture_output=True)
    listen = ["--bind-address=127.0.0.1", f"--port={port}", f"--socket={folder}/socket"]
    process = subprocess.Popen([program, *common, *listen], stderr=subprocess.DEVNULL)
    try:
        connect = retry(stop=stop_after_delay(60), wait=wait_fixed(0.1))(pymysql.connect)
        several = pymysql.constants.CLIENT.MULTI_STATEMENTS
        with connect(
            host="127.0.0.1", port=port, user="root", autocommit=True, client_flag=several
        ) as admin:
            run(admin, "CREATE USER site@localhost IDENTIFIED BY 'p@ss/word'")
            run(admin, "GRANT SELECT ON site.* TO site@localhost")
            yield admin
    finally:
        process.kill()
        process.wait()


def run(connection, statements):
    with connection.cursor() as cursor:
        cursor.execute(statements)


@pytest.fixture
def url(mariadb):
    run(mariadb, "DROP DATABASE IF EXISTS site; CREATE DATABASE site; USE site")
    run(mariadb, SCHEMA.read_text())
    run(mariadb, "INSERT INTO hr_park_factor VALUES (17, 0.9, 1.25), (19, 1.3, 1.3)")
    run(
        mariadb,
        "INSERT INTO hr_game_context (game_pk, temperature_f, wind_mph, wind_direction, roof)"
        " VALUES (7, 91.5, 20, 'out_to_left', 'open')",
    )
    return f"mysql://site:p%40ss%2Fword@127.0.0.1:{mariadb.port}/site"


def test_rows_become_the_operators_events(url):
    park, weather, roof = OperatorTables(url).read([GAME]).events(GAME, NOW)
    assert (park.left_factor, park.right_factor) == (0.9, 1.25)
    assert (weather.temperature_f, weather.wind_mph, weather.humidity_pct) == (91.5, 20, None)
    assert (weather.wind_direction, weather.source) == ("out_to_left", "operator")
    assert (roof.roof, roof.source) == ("open", "operator")


async def test_the_tables_outrank_mlb_until_their_rows_are_deleted(
    url, mariadb, context, server, monkeypatch
):
    monkeypatch.setenv("LONGBALL_MYSQL_URL", url)
    game = server.add(MadeGame(7, date(2026, 4, 10), START, NOW))
    game.post_lineups(NOW)

    def environment(board):
        return row(board, hitter(112, 1))["formula"]["factors"]["game_env"]

    # Park, wind, temperature, and the forecast's humidity, by the formula.
    ours = pytest.approx(1.25 * 1.15 * (1 + 0.003 * 21.5) * 1.011, abs=1e-5)
    async with live_stack(context, server, monkeypatch, NOW) as stack:
        await stack.start("feeds")
        await stack.shows(NOW, game, lambda board: environment(board) == ours)
        run(mariadb, "DELETE FROM hr_game_context")
        run(mariadb, "DELETE FROM hr_park_factor")
        later = NOW + timedelta(minutes=5)
        await stack.shows(later, game, lambda board: confirmed(board) and environment(board) < 1.1)
        assert not (await stack.source("mysql"))["stale"]


async def test_a_cleared_roof_is_taken_back_and_can_be_set_again(
    url, mariadb, context, server, monkeypatch
):
    monkeypatch.setenv("LONGBALL_MYSQL_URL", url)
    server.add(MadeGame(7, date(2026, 4, 10), START, NOW))
    in_seattle = GAME.model_copy(update={"venue_id": 680})
    async with live_stack(context, server, monkeypatch, NOW) as stack:
        await stack.start("feeds")
        for minutes, roof in enumerate(["open", "closed", None, "closed"]):

            async def in_force(roof=roof):
                kinds = ("roof.changed", "event.taken_back")
                sent = [event for event in await stack.events() if event.type in kinds]
                return FactLog([in_seattle, *sent]).facts().conditions.roof == roof

            run(mariadb, f"UPDATE hr_game_context SET roof = {mariadb.escape(roof)}")
            await stack.at(NOW + timedelta(minutes=5 * minutes), in_force)


def test_an_impossible_value_names_its_table_game_and_column(url, mariadb):
    run(
        mariadb,
        "SET STATEMENT check_constraint_checks = 0"
        " FOR UPDATE hr_game_context SET temperature_f = 915",
    )
    with pytest.raises(LongballError, match="hr_game_context, for game 7: temperature_f"):
        OperatorTables(url).read([GAME]).events(GAME, NOW)


def test_a_missing_table_or_wrong_password_is_named_without_the_password(url, mariadb):
    with pytest.raises(LongballError, match="Access denied") as refusal:
        OperatorTables(url.replace("p%40ss", "wrong")).read([GAME])
    assert "wrong" not in str(refusal.value)
    run(mariadb, "DROP TABLE hr_game_context")
    with pytest.raises(LongballError, match="hr_game_context' doesn't exist"):
        OperatorTables(url).read([GAME])


@pytest.mark.parametrize(
    "address",
    ["postgres://u:secret@127.0.0.1/db", "mysql://u:secret@127.0.0.1", "mysql://u:secret/db"],
)
def test_an_address_that_cannot_work_is_refused_without_repeating_it(address):
    with pytest.raises(LongballError, match="must look like") as refusal:
        OperatorTables(address)
    assert "secret" not in str(refusal.value)
