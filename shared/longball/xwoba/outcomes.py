"""The five things a ball in play can become, their wOBA values, and the columns that give them."""

from typing import Final

from longball.vocabulary import IN_PLAY, Outcome

CLASSES: Final = ("out", "single", "double", "triple", "home_run")
OUT, SINGLE, DOUBLE, TRIPLE, HOME_RUN = range(len(CLASSES))
VALUES: Final = (0.0, 0.90, 1.25, 1.60, 2.00)
PROBABILITIES: Final = tuple(f"p_{name}" for name in CLASSES)
SCORE_COLUMNS: Final = (
    *("game_pk", "at_bat_number", *PROBABILITIES, "xwoba", "home_run_parks"),
    *("batter_id", "batter_name", "pitcher_id", "pitcher_name", "date", "inning", "venue_id"),
    *("launch_speed_mph", "launch_angle_deg", "spray_angle_deg", "distance_ft", "carry_ft"),
    *("barrel", "outcome", "park_names"),
)

# An error, a fielder's choice and a sacrifice are outs.
CLASS_OF_OUTCOME: Final[dict[Outcome, int]] = {
    outcome: CLASSES.index(outcome) if outcome in CLASSES else OUT for outcome in IN_PLAY
}
