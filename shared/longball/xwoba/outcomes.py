"""The five things a ball in play can become, and their wOBA values."""

from typing import Final

from longball.vocabulary import IN_PLAY, Outcome

CLASSES: Final = ("out", "single", "double", "triple", "home_run")
OUT, SINGLE, DOUBLE, TRIPLE, HOME_RUN = range(len(CLASSES))
VALUES: Final = (0.0, 0.90, 1.25, 1.60, 2.00)
PROBABILITIES: Final = tuple(f"p_{name}" for name in CLASSES)

# An error, a fielder's choice and a sacrifice are outs.
CLASS_OF_OUTCOME: Final[dict[Outcome, int]] = {
    outcome: CLASSES.index(outcome) if outcome in CLASSES else OUT for outcome in IN_PLAY
}
