"""Whether a Retrosheet game counts. Only the newer files say so in a `gametype` record."""

import re
from collections.abc import Callable, Mapping
from datetime import date
from typing import Final

from longball.errors import LongballError
from longball.history.game_types import phase_of
from longball.vocabulary import GameType

# A playoff is a tie-breaker, which counts in the regular season's figures.
_STATED: Final[dict[str, GameType]] = {
    **dict.fromkeys(("regular", "playoff"), "regular"),
    **dict.fromkeys(("wildcard", "divisionseries", "lcs", "championship"), "postseason"),
    "worldseries": "postseason",
}
_ALL_STARS: Final = {"ALS", "NLS", "ASE", "ASW"}
# Such as 2019WS.EVE, 2019ALCS.EVE, 2019NLD1.EVE, 2019ALWC.EVE and 2022NLW2.EVE.
_POSTSEASON_FILE: Final = re.compile(r"\d{4}(WS|[AN]L(CS|WC|[DW][\dEWS]))\.EV.$", re.IGNORECASE)


def game_type(
    file: str, info: Mapping[str, str], day: date, note: Callable[[str], None]
) -> GameType | None:
    """By the `gametype` record, or else by the file's name and the calendar. None is neither."""
    if _ALL_STARS.intersection((info["visteam"], info["hometeam"])):
        return None
    named, phase = bool(_POSTSEASON_FILE.search(file)), phase_of(day)
    if stated := info.get("gametype"):
        kind = _STATED.get(stated.lower())
        if kind == "regular" and (named or phase == "postseason"):
            note(f"{file}: a game is taken for regular season as it says, but seems postseason.")
        if kind == "postseason" and phase == "regular":
            note(f"{file}: a game is taken for postseason as it says, but its date is too early.")
        return kind
    if named and phase in ("regular", "exhibition"):
        raise LongballError(f"{file} is named for the postseason, but has a game on {day}.")
    if phase == "postseason" and not named:
        note(f"{file}: by the calendar, it has postseason games, and they are taken as such.")
    return "postseason" if named or phase == "postseason" else "regular"
