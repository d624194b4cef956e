"""Which player a name means."""

from typing import Final

import polars as pl

from longball.arguments import shown
from longball.documents.players import FoundPeople, Person
from longball.errors import LongballError
from longball.names import matching, no_match
from longball.questions.almanac.almanac import HOW_TO_IMPORT, Almanac
from longball.questions.frames import rows_of

_LISTED: Final = 8
_OFFERED: Final = 12


def find_people(almanac: Almanac, text: str) -> FoundPeople:
    return {"players": _fitting(almanac, text)[:_OFFERED]}


def person_named(
    almanac: Almanac, given: str | int, season: int | None
) -> tuple[Person, list[str]]:
    """Of several who fit, the only one who played in the season, with a note on the others."""
    found = _fitting(almanac, given)
    if not found:
        first = almanac.lines()["season"][0]
        raise LongballError(
            f"{no_match(given, _names(almanac), 'player')} "
            f"The players here go back to {first}; {HOW_TO_IMPORT} adds seasons."
        )
    if len(found) == 1:
        return found[0], []
    year = season or almanac.season
    playing = [each for each in found if each["first_season"] <= year <= each["last_season"]]
    if len(playing) != 1:
        choices = _listed(playing or found)
        raise LongballError(f"{shown(given)} fits more than one player: {choices}. Give the id.")
    others = [each for each in found if each is not playing[0]]
    return playing[0], [f"{shown(given)} also fits {_listed(others)}."]


def _fitting(almanac: Almanac, given: str | int) -> list[Person]:
    ids = matching(given, _names(almanac))
    return rows_of(almanac.people().filter(pl.col("player_id").is_in(ids)), Person)


def _names(almanac: Almanac) -> dict[int, str]:
    people = almanac.people()
    return dict(zip(people["player_id"].to_list(), people["name"].to_list(), strict=True))


def _listed(people: list[Person]) -> str:
    more = f"; and {len(people) - _LISTED} more" if len(people) > _LISTED else ""
    return "; ".join(map(_described, people[:_LISTED])) + more


def _described(person: Person) -> str:
    years = "-".join(map(str, sorted({person["first_season"], person["last_season"]})))
    role = "hitter" if person["hitter"] else "pitcher"
    facts = filter(None, (role, person["team"], years, f"id {person['player_id']}"))
    return f"{person['name']} ({', '.join(facts)})"
