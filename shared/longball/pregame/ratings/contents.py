"""Which columns the ratings hold, and how stored ones are matched to them."""

from collections.abc import Collection, Mapping
from typing import Final

import numpy as np

from longball.pregame.formula import counts
from longball.pregame.measures import projections, sums
from longball.pregame.measures.measure import EXPECTED
from longball.pregame.starts import usage
from longball.stats.keyed import KeyedColumns, Totals
from longball.stats.keys import split

Groups = Mapping[str, Totals]
"""By the name of the field of `Ratings` that holds them."""

_KEEPERS: Final = {"sums": sums, "counts": counts, "usage": usage, "projections": projections}
_FORGOTTEN_AFTER_DAYS: Final = 4 * 365


def blank() -> Groups:
    return {group: keeper.blank() for group, keeper in _KEEPERS.items()}


def definitions() -> dict[str, str]:
    """What makes each column in this Longball, by a path such as `sums/hitters/hr`."""
    found = {
        f"{group}/{name}/{column}": f"revision {keeper.REVISION}"
        for group, keeper in _KEEPERS.items()
        for name, columns in keeper.blank().items()
        for column in columns.names
    }
    for path, definition in sums.measure_definitions().items():
        found[f"sums/{path}"] = found[f"sums/{path}{EXPECTED}"] = definition
    return found


def conformed(stored: Mapping[str, KeyedColumns]) -> Groups:
    """Exactly this Longball's columns. One that was not stored is empty, and so neutral."""

    def matched(path: str, empty: KeyedColumns) -> KeyedColumns:
        found = stored.get(path, empty)
        if found.values.shape[2:] != empty.values.shape[2:]:
            return empty
        return found if found.names == empty.names else found.with_names(empty.names)

    return {
        group: {name: matched(f"{group}/{name}", empty) for name, empty in totals.items()}
        for group, totals in blank().items()
    }


def with_columns_from(groups: Groups, fresh: Groups, paths: Collection[str]) -> Groups:
    """The columns at these paths are replaced by the fresh ones."""

    def mended(group: str, name: str) -> KeyedColumns:
        old, new = groups[group][name], fresh[group][name]
        kept = [column for column in old.names if f"{group}/{name}/{column}" not in paths]
        if len(kept) == len(old.names):
            return old
        replaced = {column: new.column(column) for column in old.names if column not in kept}
        return old.with_names(kept).with_names(old.names).updated(new.keys, replaced)

    return {group: {name: mended(group, name) for name in groups[group]} for group in groups}


def without_retired(groups: Groups, today: int) -> Groups:
    seen = groups["usage"]["last_seen"]
    last_day = np.maximum(seen.column("batting"), seen.column("pitching"))
    current = seen.where(last_day > today - _FORGOTTEN_AFTER_DAYS)

    def pruned(group: str, name: str) -> KeyedColumns:
        columns = groups[group][name]
        if name == "meetings":
            batters, pitchers = split(columns.keys)
            return columns.where(current.has(batters) & current.has(pitchers))
        by_player = name in _KEEPERS[group].BY_PLAYER
        return columns.where(current.has(columns.keys)) if by_player else columns

    return {group: {name: pruned(group, name) for name in groups[group]} for group in groups}
