"""The parts of a game's feed that Longball reads, under MLB's own names."""

from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import (
    BeforeValidator,
    Field,
)

from longball.events.fields import Day, Moment
from longball_services.feeds.mlb.wire import (
    Code,
    Details,
    FieldPosition,
    GameStatus,
    Person,
    Sides,
    Team,
    Venue,
    Weather,
    Wire,
)


def _timecode(text: Any) -> datetime:
    return datetime.strptime(str(text), "%Y%m%d_%H%M%S").replace(tzinfo=UTC)


class HitCoordinates(Details):
    coord_x: float | None = None
    coord_y: float | None = None


class HitData(Details):
    launch_speed: float | None = None
    launch_angle: float | None = None
    total_distance: float | None = None
    trajectory: str = ""
    coordinates: HitCoordinates = HitCoordinates()


class PlayEvent(Wire):
    is_pitch: bool = False
    start_time: Moment | None = None
    hit_data: HitData | None = None


class PlayResult(Wire):
    event_type: str = ""


class About(Wire):
    at_bat_index: int
    inning: int
    is_top_inning: bool
    is_complete: bool = False
    end_time: Moment | None = None


class Matchup(Wire):
    batter: Person
    pitcher: Person
    bat_side: Code
    pitch_hand: Code


class Play(Wire):
    result: PlayResult = PlayResult()
    about: About
    matchup: Matchup
    play_events: tuple[PlayEvent, ...] = ()


class Plays(Wire):
    all_plays: tuple[Play, ...] = ()


class BoxPlayer(Wire):
    person: Person
    batting_order: str = ""
    all_positions: tuple[FieldPosition, ...] = ()


class BoxTeam(Wire):
    players: dict[str, BoxPlayer] = Field(default_factory=dict)
    batting_order: tuple[int, ...] = ()
    pitchers: tuple[int, ...] = ()


class Boxscore(Wire):
    teams: Sides[BoxTeam]


class Score(Details):
    runs: int | None = None


class Linescore(Details):
    current_inning: int | None = None
    is_top_inning: bool = True
    teams: dict[str, Score] = Field(default_factory=dict)


class LiveData(Wire):
    plays: Plays = Plays()
    boxscore: Boxscore
    linescore: Linescore = Linescore()


class GameIdentity(Wire):
    pk: int
    type: str
    game_number: int = 1


class GameTime(Wire):
    date_time: Moment
    official_date: Day | None = None  # absent from feeds of 2021 and earlier
    resumed_from_date_time: Moment | None = None
    day_night: str | None = None


class GameData(Wire):
    game: GameIdentity
    datetime: GameTime
    status: GameStatus
    teams: Sides[Team]
    venue: Venue
    weather: Weather = Weather()
    players: dict[str, Person] = Field(default_factory=dict)
    probable_pitchers: dict[str, Person] = Field(default_factory=dict)


class MetaData(Wire):
    time_stamp: Annotated[Moment, BeforeValidator(_timecode)]
    wait: float = Field(default=10, allow_inf_nan=False)


class Feed(Wire):
    meta_data: MetaData
    game_data: GameData
    live_data: LiveData
