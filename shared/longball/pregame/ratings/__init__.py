"""What is known on a morning, and how it advances and is stored."""

from longball.pregame.ratings.bundled import bundled_ratings
from longball.pregame.ratings.state import Ratings

__all__ = ["Ratings", "bundled_ratings"]
