"""What differs between two boards' lineups and rosters."""

from collections.abc import Iterator
from typing import Final

from longball.documents.boards import GameBoard
from longball.documents.hitters import HitterRow
from longball.documents.revisions import Difference, Subject
from longball.vocabulary import SIDES, Side

HitterKey = tuple[Side, int]
"""A player traded during a suspended game can appear for both sides."""

OFF_THE_BOARD: Final = "off the roster"
_WITHOUT_A_SLOT: Final = {"bench": "on the bench", "out": "out"}


def rows_of(board: GameBoard) -> dict[HitterKey, HitterRow]:
    return {(row["side"], row["batter_id"]): row for row in board["hitters"]}


def lineup_differences(before: GameBoard, after: GameBoard) -> Iterator[Difference]:
    """Each side's status, and then its hitters, those who lost the most first."""
    if not (before["hitters"] and after["hitters"]):
        return  # called off or back on, which says it all
    old, new = rows_of(before), rows_of(after)

    def gain(key: HitterKey) -> float:
        was, now = (rows[key]["probability"] if key in rows else 0.0 for rows in (old, new))
        return now - was

    for side in SIDES:
        if before[side]["team_id"] != after[side]["team_id"]:
            continue
        was, now = before[side]["lineup_status"], after[side]["lineup_status"]
        if was != now:
            said = "confirmed" if now == "confirmed" else "no longer confirmed"
            text = f"{after[side]['abbreviation']} lineup {said}"
            yield Difference(
                subject="lineup", side=side, batter_id=None, before=was, after=now, text=text
            )
        found = [
            each
            for key in sorted((key for key in old | new if key[0] == side), key=gain)
            if (each := _hitter(old.get(key), new.get(key), now == "confirmed"))
        ]
        yield from sorted(found, key=lambda each: each["subject"] == "slot")


def park_rated(before: GameBoard, after: GameBoard) -> bool:
    """A game's park factor moves with its hitters too, so this looks at one hitter at a time."""
    old = rows_of(before)
    return any(
        key in old
        and old[key]["bats"] == row["bats"]
        and old[key]["opposing_starter_id"] == row["opposing_starter_id"]
        and old[key]["parts"].get("park") != row["parts"].get("park")
        for key, row in rows_of(after).items()
    )


def _hitter(old: HitterRow | None, new: HitterRow | None, confirmed: bool) -> Difference | None:
    row = new or old
    if row is None or (said := _what_became_of(old, new, confirmed)) is None:
        return None
    subject, words = said
    return Difference(
        subject=subject,
        side=row["side"],
        batter_id=row["batter_id"],
        before=_place(old),
        after=_place(new),
        text=f"{row['name']} {words}",
    )


def _what_became_of(
    old: HitterRow | None, new: HitterRow | None, confirmed: bool
) -> tuple[Subject, str] | None:
    was, now = _place(old), _place(new)
    batted, bats = (bool(row and row["slot"]) for row in (old, new))
    if old and old["lineup_status"] == "confirmed" and confirmed and not bats:
        return "scratch", "scratched"
    if new is None:
        return "roster", OFF_THE_BOARD
    if old is None and not (bats and confirmed):
        return "roster", f"on the roster, {now}" if bats else "on the roster"
    if bats and not batted:
        return "hitter", f"in, {now}"
    if batted and not bats:
        return "hitter", "not in the lineup" if confirmed else "no longer projected to start"
    return ("slot", f"{was} → {now.removeprefix('batting ')}") if bats and was != now else None


def is_in_lineup(place: str) -> bool:
    """For the `before` or `after` of a difference about a hitter."""
    return place.startswith("batting")


def _place(row: HitterRow | None) -> str:
    if row is None:
        return OFF_THE_BOARD
    if not (slot := row["slot"]):
        return _WITHOUT_A_SLOT.get(row["lineup_status"], row["lineup_status"])
    return f"batting {slot}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(slot, 'th') }"
