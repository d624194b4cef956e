"""A player's page. For a pitcher, every figure is what he allows."""

from typing import Literal

from longball.documents.base import Document
from longball.vocabulary import Bats, Hand, Outcome

Role = Literal["hitter", "pitcher"]


class Talent(Document):
    """What the fitted model expects in a neutral park, against the league's mix of opponents."""

    through: str
    """The last day whose games are counted."""
    home_runs_per_600: float
    """In 600 plate appearances, which for a pitcher are batters faced."""
    index: float
    """The same, over the league's average."""
    rank: int | None
    """1 hits the most, or allows the fewest. Null if he has played too little lately."""
    ranked: int
    peers: Literal["hitters", "starters", "relievers"]
    """Whom he is ranked among."""


class TalentPoint(Document):
    """His talent once a day's games were over."""

    date: str
    home_runs_per_600: float
    index: float


class PlatoonSplit(Document):
    """Against opponents of one hand."""

    against: Hand
    home_runs_per_600: float
    """The model's estimate, which trusts his own split only as far as it deserves."""
    pa: int
    """In a hitter's career, as far back as the ratings go, or in a pitcher's last 365 days."""
    home_runs: int
    xwoba: float | None
    """In the page's season."""


class SeasonLine(Document):
    """One regular season."""

    season: int
    team: str | None
    """His last of the season, under the franchise's abbreviation of today."""
    pa: int
    home_runs: int


class Contact(Document):
    """A season's games that Statcast tracked. A ball that it missed counts as it fell."""

    pa: int
    home_runs: int
    balls: int
    """Those in play that were tracked."""
    barrels: int
    woba: float | None
    xwoba: float | None
    """For each plate appearance, with walks and strikeouts, as Savant gives it."""
    xwoba_on_contact: float | None
    expected_from_speed_and_angle: float | None
    """Home runs by the `expected` study, which knows nothing of direction, park or weather."""
    expected_with_direction_and_park: float | None
    """Home runs by the xwOBA scorer, which also allows for direction, park and weather."""


class RollingPoint(Document):
    """His last 100 plate appearances at the end of a day, once he has had 50."""

    date: str
    xwoba: float
    woba: float


class PlayerBall(Document):
    """One tracked ball in play."""

    date: str
    game_id: str
    venue_id: int | None
    launch_speed_mph: float
    launch_angle_deg: float
    spray_angle_deg: float
    """0 is center field, and negative is toward left."""
    distance_ft: float | None
    carry_ft: float | None
    """How far such a ball is expected to fly there."""
    outcome: Outcome
    xwoba: float
    home_run_parks: int
    """How many of the season's parks it leaves."""
    park_names: str
    """Those parks, separated by semicolons."""


class PlayerPark(Document):
    """One of the season's parks, for him."""

    venue_id: int
    name: str
    factor: float | None
    """The board's park multiplier for his side and power. A pitcher's is for the usual batters."""
    home_runs: int | None
    """How many of his tracked balls would have left it, in its air and over its wall."""


class Start(Document):
    """A forecast for a game that he started, beside what he did."""

    date: str
    game_id: str
    opponent: str | None
    probability: float | None
    """A hitter's chance of at least one home run."""
    expected_home_runs: float | None
    home_runs: int
    published: bool
    """It is this home's forecast of record. Any other is the backtest's, as of first pitch."""


class ForecastTotals(Document):
    """The sums over those of his `starts` that have `expected_home_runs`."""

    starts: int
    expected_home_runs: float
    home_runs: int


class RolePage(Document):
    """A player as a hitter, or as a pitcher. What needs more history is null or empty."""

    role: Role
    talent: Talent | None
    trend: list[TalentPoint]
    platoon: list[PlatoonSplit]
    seasons: list[SeasonLine]
    contact: Contact | None
    league_xwoba: float | None
    rolling: list[RollingPoint]
    balls: list[PlayerBall]
    parks: list[PlayerPark]
    """The one that suits him best comes first."""
    forecasts: ForecastTotals | None
    starts: list[Start]


class Person(Document):
    """Enough to tell a player from his namesakes."""

    player_id: int
    name: str
    team: str | None
    """His latest."""
    bats: Bats | None
    throws: Hand | None
    birth_date: str | None
    first_season: int
    """The first that this home knows of."""
    last_season: int
    hitter: bool
    pitcher: bool


class FoundPeople(Document):
    """Those who fit a name, the latest to have played first."""

    players: list[Person]


class Player(Person):
    """A player's page for one season. A two-way player has both roles."""

    season: int
    hitting: RolePage | None
    pitching: RolePage | None
    notes: list[str]
    """What is missing, and what would add it."""
