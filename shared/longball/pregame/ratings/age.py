"""Whether ratings are too old for a game."""

from datetime import date
from typing import Final

# Longer than the All-Star break, or a wait between rounds of the postseason.
_MOST_DAYS_MISSED: Final = 10


def are_old(through: date, day: date, *, postseason: bool = False) -> bool:
    """Only days of the season count, so last year's ratings are not old on opening day."""
    missed = 0
    for year in range(max(through.year, day.year - 2), day.year + 1):
        last_day = day if postseason and year == day.year else date(year, 9, 28)
        missed += max((min(last_day, day) - max(date(year, 4, 1), through)).days, 0)
    return missed > _MOST_DAYS_MISSED
