"""Finding a player, team or park by what people call it. Standard library only."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from numbers import Integral
from typing import Final

from longball.arguments import shown
from longball.errors import LongballError
from longball.parks import PARKS, Park, home_venue_id, park
from longball.teams import TEAM_ID_OF_ABBREVIATION, TEAMS, Team, team

MAX_NAME_LENGTH: Final = 100
_LISTED: Final = 8
# Letters that are not an accent on another letter, as far as Unicode knows.
_PLAIN_LETTERS: Final = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})
_SUFFIXES: Final = frozenset({"jr", "sr", "ii", "iii", "iv"})


def matching(given: str | int, names: Mapping[int, str]) -> list[int]:
    """The ids that fit best: an id, a whole name, some of its words, or the starts of some.

    Accents, case and punctuation do not count, nor does a `Jr.` that only one side has.
    """
    if not isinstance(given, str | Integral) or len(text := str(given).strip()) > MAX_NAME_LENGTH:
        raise LongballError(f"{shown(given)} is not a name or an id.")
    if re.fullmatch(r"-?[0-9]+", text):
        return [int(text)] if int(text) in names else []
    asked = _words(text)
    if not (bare := _bare(asked)):
        return []
    tests: list[Callable[[tuple[str, ...]], bool]] = [
        lambda words: "".join(words) == "".join(asked),
        lambda words: "".join(_bare(words)) == "".join(bare),
        lambda words: all(word in words for word in bare),
        lambda words: all(any(each.startswith(word) for each in words) for word in bare),
        lambda words: " ".join(bare) in " ".join(words),
    ]
    for fits in tests:
        if found := [each for each, name in names.items() if fits(_words(name))]:
            return found
    return []


def only_match(given: str | int, names: Mapping[int, str], what: str) -> int:
    """The one id that fits. `what` is for the error if none does, or several: "park"."""
    found = matching(given, names)
    if len(found) > 1:
        choices = "; ".join(f"{names[each]} (id {each})" for each in found[:_LISTED])
        more = f"; and {len(found) - _LISTED} more" if len(found) > _LISTED else ""
        raise LongballError(f"{shown(given)} fits more than one {what}: {choices}{more}.")
    if not found:
        raise no_match(given, names, what)
    return found[0]


def no_match(given: str | int, names: Mapping[int, str], what: str) -> LongballError:
    spelling = {" ".join(_words(name)): name for name in names.values()}
    close = get_close_matches(" ".join(_words(str(given))), spelling, cutoff=0.8)
    hint = f" Did you mean {' or '.join(spelling[each] for each in close)}?" if close else ""
    return LongballError(f"No {what} matches {shown(given)}.{hint}")


def team_named(given: str | int) -> Team:
    """By its abbreviation, old or new, by its name or part of that, or by its id."""
    by_abbreviation = TEAM_ID_OF_ABBREVIATION.get(str(given).strip().upper())
    names = {each.team_id: each.name for each in TEAMS}
    return team(by_abbreviation or only_match(given, names, "team"))


def park_named(given: str | int, season: int) -> Park:
    """By its name or id, or by the team that plays there in that season."""
    team_id = TEAM_ID_OF_ABBREVIATION.get(str(given).strip().upper())
    if team_id:
        return park(home_venue_id(team_id, season))
    homes = {home_venue_id(each.team_id, season): each.name for each in TEAMS}
    in_use = {venue_id: park(venue_id).name for venue_id in homes}
    every = {each.venue_id: each.name for each in PARKS}
    names = next((each for each in (in_use, every, homes) if matching(given, each)), every)
    return park(only_match(given, names, "park"))


def plain(text: str) -> str:
    """For searching: without accents, case or punctuation."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN_LETTERS)
    return "".join(each for each in letters if each.isalnum() or each == " ")


@lru_cache(maxsize=32_768)
def _words(name: str) -> tuple[str, ...]:
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN_LETTERS)
    latin = letters.encode("ascii", "ignore").decode()
    return tuple(re.findall(r"[a-z0-9]+", latin.replace("'", "")))


def _bare(words: tuple[str, ...]) -> tuple[str, ...]:
    return words[:-1] if len(words) > 1 and words[-1] in _SUFFIXES else words
