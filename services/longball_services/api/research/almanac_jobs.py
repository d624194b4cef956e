"""What the worker does for the routes of players, leaders and parks."""

from pathlib import Path
from typing import Any

import orjson

from longball.questions.almanac.almanac import Almanac
from longball.questions.leaders import season_leaders
from longball.questions.parks import season_parks
from longball.questions.people import find_people
from longball.questions.player import player_page

_QUESTIONS: dict[str, Any] = {
    "people": find_people,
    "player": player_page,
    "leaders": season_leaders,
    "parks": season_parks,
}


def answer(question: str, home: Path, **asked: Any) -> bytes:
    return orjson.dumps(_QUESTIONS[question](Almanac(home), **asked))
