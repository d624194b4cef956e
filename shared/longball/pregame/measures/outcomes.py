"""Statistics of how plate appearances end, which hitters, pitchers, teams and parks share."""

import numpy as np

from longball.pregame.measures.expectation import NewGames
from longball.pregame.measures.measure import Tally


def plate_appearances(games: NewGames) -> Tally:
    return games.against_league(np.ones(len(games.plays["day"])))


def fly_balls(games: NewGames) -> Tally:
    return games.against_league(games.plays["fly_ball"], among=games.plays["typed"])


def popups(games: NewGames) -> Tally:
    return games.against_league(games.plays["popup"], among=games.plays["typed"])


def ground_balls(games: NewGames) -> Tally:
    return games.against_league(games.plays["ground_ball"], among=games.plays["typed"])


def strikeouts(games: NewGames) -> Tally:
    return games.against_league(games.plays["strikeout"])


def doubles_and_triples(games: NewGames) -> Tally:
    return games.against_league((games.plays["bases"] == 2) | (games.plays["bases"] == 3))


def times_on_base(games: NewGames) -> Tally:
    return games.against_league(games.plays["free_pass"] | (games.plays["bases"] > 0))
