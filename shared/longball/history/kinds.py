"""Recognize a table by its headings, and hand it to the reader of its kind."""

from collections.abc import Callable
from datetime import date
from typing import Final

from longball.history import (
    launch_only,
    leaderboards,
    look_alikes,
    projections,
    register,
    statcast,
    statcast_store,
    winds,
)
from longball.history.aliases import ALIASES
from longball.history.sheets import Headings, NoUseError, Sheet
from longball.history.tables import Draft


def _save_statcast(draft: Draft, sheet: Sheet) -> None:
    sheet = sheet.aliased(ALIASES)
    lacking = statcast_store.lacking(sheet.headings)
    if lacking and all(heading in sheet.headings for heading in launch_only.NEEDED):
        launch_only.save(draft, sheet)
        sheet.note(f"it has no {', '.join(lacking)}, so its balls in play are kept without ids.")
        return
    at_bats = statcast_store.read_games(sheet)
    if not at_bats["outcome"].count():
        raise NoUseError(f"{sheet.label} has no plate appearance from an MLB game that counts.")
    games = statcast_store.judge_file(at_bats, sheet)
    for remark in statcast_store.save(draft, at_bats, games):
        sheet.note(remark)


def _save_register(draft: Draft, sheet: Sheet) -> None:
    if (people := register.read_register(sheet)).is_empty():
        raise NoUseError(f"{sheet.label} lists nobody with an MLB or a Retrosheet id.")
    if changes := register.save(draft, people):
        sheet.note(f"replaced {changes}.")


def _save_winds(draft: Draft, sheet: Sheet) -> None:
    if (table := winds.read_winds(sheet)).is_empty():
        raise NoUseError(f"{sheet.label} gives no game both wind_mph and wind_from_deg.")
    if changes := winds.save(draft, table):
        sheet.note(f"replaced {changes}.")


_READERS: Final[tuple[tuple[Callable[[Headings], bool], Callable[[Draft, Sheet], None]], ...]] = (
    (statcast.is_statcast, _save_statcast),
    (register.is_register, _save_register),
    (winds.is_winds, _save_winds),
    (leaderboards.is_barrels, leaderboards.save_barrels),
    (leaderboards.is_sprint_speed, leaderboards.save_sprint_speed),
)


def is_known(headings: Headings) -> bool:
    ours = any(fits(headings) for fits, _ in _READERS)
    return ours or projections.is_projections(headings) or look_alikes.is_known(headings)


def leans_on_others(sheet: Sheet) -> bool:
    """Whether the games or the register of the same import could help to read it."""
    return leaderboards.is_barrels(sheet.headings) or projections.is_projections(sheet.headings)


def save_sheet(draft: Draft, sheet: Sheet, as_of: date | None, today: date) -> None:
    """Raises `NoUseError` for a look-alike, and for a table that turns out to give nothing."""
    for fits, save in _READERS:
        if fits(sheet.headings):
            return save(draft, sheet)
    if projections.is_projections(sheet.headings):
        return projections.save(draft, sheet, as_of, today)
    return look_alikes.refuse(sheet)
