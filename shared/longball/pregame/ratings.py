"""Everything the pregame models know as of one date."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from pathlib import Path

from longball.pregame import storage
from longball.pregame.knowledge import Knowledge
from longball.pregame.matchups import usual_matchups
from longball.pregame.model import BUNDLE_DIR, Model, model_for
from longball.pregame.starts import chance, usage


@dataclass(frozen=True, eq=False)
class Ratings:
    """An immutable snapshot, with the coefficients to use it with. Hashable by identity."""

    knowledge: Knowledge
    model: Model

    @property
    def through(self) -> date:
        """The last day whose games are counted."""
        return self.knowledge.through

    def to_bytes(self) -> bytes:
        return storage.encode(self.knowledge, self.model)

    @classmethod
    def from_bytes(cls, content: bytes) -> "Ratings":
        knowledge, model = storage.decode(content)
        return cls(knowledge, model or model_for(knowledge.season))

    def name(self, player_id: int) -> str | None:
        return self.knowledge.people.names.get(player_id)

    def active_hitters(self, team_id: int) -> tuple[int, ...]:
        """Those who appeared in the team's last ten games and nowhere else since."""
        return self.knowledge.active_hitters.get(team_id, ())

    def projected_lineup(self, team_id: int) -> tuple[int, ...]:
        """The likeliest nine for the team's next game, in batting order."""
        known, batter_ids = self.knowledge, self.active_hitters(team_id)
        day = max(self.through + timedelta(1), date(known.season, 3, 1))
        matchups = usual_matchups(known.people, day, batter_ids, team_id=team_id)
        log_odds = chance.log_odds_of_starting(known.usage, known.sums, self.model, matchups)
        slots = chance.projected_slots(known.sums, matchups, chance.chance(log_odds)).tolist()
        return tuple(batter for slot, batter in sorted(zip(slots, batter_ids, strict=True)) if slot)

    def rotation(self, team_id: int) -> tuple[int, ...]:
        """The team's latest starting pitchers, the most rested first."""
        return tuple(usage.rotation(self.knowledge.usage, team_id).tolist())


def bundled_openings() -> dict[int, Path]:
    """The files that hold what was known as each season opened, by season."""
    return {int(path.stem[-4:]): path for path in sorted(BUNDLE_DIR.glob("opening-*.zip"))}


@cache
def bundled_ratings() -> Ratings:
    """The newest ratings that come with Longball."""
    _, path = max(bundled_openings().items())
    return Ratings.from_bytes(path.read_bytes())
