"""An operator's own park factors and game context, from MySQL. See deploy/mysql-schema.sql."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from importlib.util import find_spec
from typing import Any, Final
from urllib.parse import parse_qs, unquote, urlsplit

from pydantic import ValidationError

from longball.errors import LongballError
from longball.events.models import Event, GameScheduled, ParkRated, RoofChanged, WeatherObserved
from longball_services.feeds.replies import bad_reply

_TIMEOUT_S: Final = 10
_PARKS: Final = (
    "SELECT venue_id, left_factor, right_factor FROM hr_park_factor WHERE venue_id IN %s"
)
_GAMES: Final = """
    SELECT game_pk, temperature_f, humidity_pct, wind_mph, wind_direction, wind_from_deg,
           rain_chance_pct, roof
    FROM hr_game_context WHERE game_pk IN %s"""

Row = dict[str, Any]


@dataclass(frozen=True, slots=True)
class OperatorRows:
    parks: dict[int, Row]
    games: dict[str, Row]

    def events(self, game: GameScheduled, now: datetime) -> list[Event]:
        """A missing row gives an empty event, which withdraws what the row used to say."""
        stamp = {"game_id": game.game_id, "observed_at": now, "source": "operator"}
        context = self.games.get(game.game_id, {}) | stamp
        table = "hr_park_factor"
        try:
            events: list[Event] = [
                ParkRated.model_validate(self.parks.get(game.venue_id, {}) | stamp)
            ]
            table = "hr_game_context"
            events.append(WeatherObserved.model_validate(context))
            if context.get("roof") is not None:
                events.append(RoofChanged.model_validate(context))
        except ValidationError as error:
            raise LongballError(f"{table}, for game {game.game_id}: {bad_reply(error)}") from None
        return events


class OperatorTables:
    def __init__(self, url: str) -> None:
        """Raises LongballError at once for an address that can never work."""
        if find_spec("pymysql") is None:
            raise LongballError(
                "LONGBALL_MYSQL_URL needs the mysql extra: install longball[mysql]."
            )
        problem = "LONGBALL_MYSQL_URL must look like mysql://user:password@host:3306/database."
        try:
            parts = urlsplit(url)
            port = parts.port or 3306
        except ValueError:
            raise LongballError(problem) from None
        if parts.scheme not in ("mysql", "mariadb") or not parts.hostname or len(parts.path) < 2:
            raise LongballError(problem)
        self._address: dict[str, Any] = {
            "host": parts.hostname,
            "port": port,
            "user": unquote(parts.username or ""),
            "password": unquote(parts.password or "").encode(),
            "database": unquote(parts.path[1:]),
        }
        if ca_file := parse_qs(parts.query).get("ssl_ca"):
            self._address.update(ssl_ca=ca_file[0], ssl_verify_cert=True, ssl_verify_identity=True)

    def read(self, games: Sequence[GameScheduled]) -> OperatorRows:
        """The rows for these games, of which there must be some. Blocks."""
        import pymysql

        try:
            with (
                pymysql.connect(
                    **self._address,
                    connect_timeout=_TIMEOUT_S,
                    read_timeout=_TIMEOUT_S,
                    write_timeout=_TIMEOUT_S,
                ) as connection,
                connection.cursor(pymysql.cursors.DictCursor) as cursor,
            ):
                cursor.execute(_PARKS, ([game.venue_id for game in games],))
                parks = {int(row["venue_id"]): row for row in cursor.fetchall()}
                cursor.execute(_GAMES, ([game.game_id for game in games],))
                return OperatorRows(parks, {str(row["game_pk"]): row for row in cursor.fetchall()})
        except (pymysql.Error, OSError) as error:
            raise LongballError(f"MySQL: {error.args[-1]}") from None
