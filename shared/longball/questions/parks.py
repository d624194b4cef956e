"""A season's parks."""

from longball.arguments import as_seasons
from longball.documents.parks import ParkFactors, Parks, ParkWall
from longball.errors import LongballError
from longball.names import park_named
from longball.questions.almanac.almanac import HOW_TO_IMPORT, Almanac
from longball.questions.frames import rows_of


def season_parks(
    almanac: Almanac, season: int | str | None = None, park: str | int | None = None
) -> Parks:
    """By default, as the board would rate them for the next game. `park` keeps only that one."""
    year = almanac.coming_season
    if season is not None and as_seasons(season) != [year]:
        year = almanac.held_season(season)
    table = almanac.parks(year)
    through = table["through"][0]
    if through.year > year:
        raise LongballError(
            f"Parks are rated from opening day on. Get all of {year} with {HOW_TO_IMPORT}."
        )
    if park is not None:
        chosen = park_named(park, year)
        if (table := table.filter(venue_id=chosen.venue_id)).is_empty():
            raise LongballError(f"{chosen.name} was no team's home in {year}. Give another season.")
    notes = []
    if through.year < year:
        notes.append(
            f"These are the parks as {year} opens. Its games, from {HOW_TO_IMPORT}, "
            "keep the factors and the carry up to date."
        )
    if guessed := table.filter(wall_source="typical").height:
        notes.append(
            f"No wall is on file for {guessed} of these parks, so a typical one stands in."
        )
    return {
        "season": year,
        "seasons": sorted({*almanac.lines()["season"].unique(), almanac.coming_season}),
        "ratings_through": str(through),
        "parks": rows_of(table, ParkFactors),
        "walls": rows_of(table, ParkWall),
        "notes": notes,
    }
