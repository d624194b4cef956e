"""Finding a player by name, whatever its accents, case or punctuation, or by id."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import date
from difflib import get_close_matches
from numbers import Integral
from typing import Final

import polars as pl

from longball.arguments import expect, shown
from longball.errors import LongballError
from longball.history.store import History
from longball.studies.careers import NEEDS_REGISTER, career_totals, directory, season_lines
from longball.studies.plays import FIRST_STATCAST_SEASON

MAX_NAME_LENGTH: Final = 100

_LISTED: Final = 12
# Unicode does not take these apart into a letter and an accent.
_PLAIN_LETTERS: Final = {"ø": "o", "ł": "l", "đ": "d", "ß": "ss", "æ": "ae", "œ": "oe"}
_SUFFIX: Final = r" (jr|sr|ii|iii|iv)$"


@dataclass(frozen=True)
class Player:
    id: str  # MLB's id where the history knows it, else Lahman's; a study takes it as a name
    name: str
    player_id: int | None  # his id in the history, if he is there
    birth_date: date | None
    first_season: int | None
    last_season: int | None
    home_runs: int

    @property
    def label(self) -> str:
        years = f"{self.first_season}-{self.last_season}, " if self.first_season else ""
        return f"{self.name} ({years}{self.home_runs} HR, id {self.id})"


def find_players(history: History, text: str | int) -> list[Player]:
    """Everyone with this id or name, or failing that these words in it; most home runs first."""
    return _matches(_searchable(expect(history, History, "history")), _as_text(text))


def resolve_players(history: History, names: Sequence[str | int]) -> list[Player]:
    """One player for each name. A name that fits nobody, or several, raises LongballError."""
    if not names:
        return []
    people = _searchable(history)
    return list(dict.fromkeys(_only_match(people, _as_text(name)) for name in names))


def ids_among(players: Sequence[Player], present: pl.Series, what: str, seasons: str) -> list[int]:
    """The players' ids. One who is not `present` raises LongballError: he has no `what`."""
    for player in players:
        if player.player_id is None and (player.last_season or 0) >= FIRST_STATCAST_SEASON:
            raise LongballError(f"{player.name}'s MLB id is unknown. {NEEDS_REGISTER}")
        if player.player_id is None or player.player_id not in present:
            raise LongballError(f"The history has no {what} {player.name} in {seasons}.")
    return [player.player_id for player in players if player.player_id]


def _as_text(name: object) -> str:
    if not isinstance(name, str | Integral):
        raise LongballError(f"A player is a name or an id, not {shown(name)}.")
    return str(name)


def _only_match(people: pl.DataFrame, text: str) -> Player:
    found = _matches(people, text)
    if len(found) == 1:
        return found[0]
    if found:
        more = f"; and {len(found) - _LISTED} more" if len(found) > _LISTED else ""
        choices = "; ".join(player.label for player in found[:_LISTED]) + more
        raise LongballError(f"{text!r} fits {len(found)} players. Give one's id: {choices}.")
    spelling = dict(people.select("words", "name").rows())
    close = [spelling[words] for words in get_close_matches(text.lower(), spelling, cutoff=0.8)]
    hint = f" Did you mean {' or '.join(close)}?" if close else ""
    raise LongballError(f"No player is named {text!r}.{hint}")


def _matches(people: pl.DataFrame, text: str) -> list[Player]:
    if len(text) > MAX_NAME_LENGTH:
        raise LongballError(f"A name has at most {MAX_NAME_LENGTH} characters.")
    text = text.encode(errors="replace").decode().strip()
    full = pl.select(plain_name(pl.lit(text))).item()
    words = pl.select(pl.lit(full).str.replace(_SUFFIX, "")).item()
    if not words:
        return []
    spellings = [pl.col("words"), pl.col("other_words")]
    tests = [
        (pl.col("id") == text) | (pl.col("lahman_id") == text.lower()),
        pl.any_horizontal(
            each.str.replace_all(" ", "") == words.replace(" ", "") for each in spellings
        ),
        *(
            pl.all_horizontal(
                pl.col("words").str.contains(rf"\b{word}{end}") for word in words.split()
            )
            for end in (r"\b", "")
        ),
    ]
    found = next((rows for test in tests if (rows := people.filter(test)).height), people.clear())
    if full != words and found.height > 1:
        found = _by_suffix(found, full)
    return [Player(*row) for row in found.select(field.name for field in fields(Player)).rows()]


def _by_suffix(namesakes: pl.DataFrame, full: str) -> pl.DataFrame:
    """Most sources leave out Jr. and Sr., but between two namesakes their ages settle it."""
    spelled_out = namesakes.filter(plain_name(pl.col("name")) == full)
    if spelled_out.height:
        return spelled_out
    if namesakes.height > 2 or namesakes["birth_date"].has_nulls():
        return namesakes
    return namesakes.sort("birth_date", descending=not full.endswith(" sr")).head(1)


def _searchable(history: History) -> pl.DataFrame:
    totals = career_totals(season_lines(history)).drop("name")
    return (
        directory(history)
        .join(totals, on="id", how="left")
        .with_columns(
            pl.col("home_runs").fill_null(0),
            words=plain_name(pl.col("name")).str.replace(_SUFFIX, ""),
            other_words=plain_name(pl.col("other_name")).str.replace(_SUFFIX, ""),
        )
        .sort("home_runs", "id", descending=[True, False])
    )


def plain_name(name: pl.Expr) -> pl.Expr:
    """Lower-case words without accents or punctuation."""
    bare = name.str.normalize("NFKD").str.to_lowercase().str.replace_all(r"[\p{M}'’]", "")  # noqa: RUF001
    return (
        bare.str.replace_many(_PLAIN_LETTERS).str.replace_all(r"[^a-z0-9]+", " ").str.strip_chars()
    )
