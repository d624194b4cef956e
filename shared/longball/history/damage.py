"""Find what is damaged in a history, and repair what can be worked out again."""

from dataclasses import dataclass
from typing import Final

from longball.history.changing import Change, changing, is_derived
from longball.history.manifest import MANIFEST, DamagedHistoryError
from longball.history.store import History
from longball.history.tables import Tables, family_of

# What each source's tables hold, and how to get it back.
_IMPORT: Final = "Import the files again"
_SYNC: Final = "Run `longball data sync`"
_SOURCES: Final = {
    "retrosheet": ("Retrosheet's games", f"{_IMPORT}, or run `longball data sync`"),
    "statcast": ("Statcast's at-bats", f"{_IMPORT}, or run `longball data sync --from DATE`"),
    "completed": ("results that came as events", f"{_SYNC}, or send them again"),
    "schedule": ("MLB's schedule", _SYNC),
    "forecast": ("forecast winds", _IMPORT),
    "launch_only": ("balls in play without ids", _IMPORT),
    "register": ("the register", f"{_IMPORT}, or run `longball data sync`"),
    "mentions": ("players' names that came with other data", "The register has them too"),
    "projections": ("projections", _IMPORT),
}
_LEADERBOARD: Final = ("a leaderboard", _IMPORT)


@dataclass(frozen=True)
class Damage:
    """`derivable` says that a repair loses nothing. `sentence` is for the user."""

    table: str
    derivable: bool
    sentence: str


def check_history(history: History) -> list[Damage]:
    """Test every file against its checksum, changing nothing. An empty list means all is well."""
    try:
        damaged = Tables(history.root).damaged()
    except DamagedHistoryError:
        return [Damage(MANIFEST, True, "The history's manifest is damaged. It can be restored.")]
    return [_found(name) for name in damaged]


def repair_history(history: History) -> list[Damage]:
    """Work out again what can be, give up what cannot, and say which. All is readable after."""
    if not history.root.exists():
        return []
    with changing(history, mending=True) as change:
        change.draft.give_up_unsound(*change.damaged)
    return outcome_of(change)


def outcome_of(change: Change) -> list[Damage]:
    """What became of each damaged table in a change that was mending."""
    draft, outcomes = change.draft, []
    if draft.mended_manifest:
        outcomes.append(Damage(MANIFEST, True, "Restored the history's damaged manifest."))
    for name in change.damaged:
        if family_of(name) in draft.unsound:
            outcomes.append(_found(name))
        elif _is_derivable(name) or draft.files.get(name) == draft.committed[name]:
            outcomes.append(Damage(name, True, f"Repaired the history's damaged table {name}."))
        else:
            what, remedy = _source(name)
            kept = ", but for those just read" * (name in draft.files)
            sentence = f"The history's table {name} was damaged, and has lost {what}{kept}."
            outcomes.append(Damage(name, False, f"{sentence} {remedy}."))
    return outcomes


def _found(name: str) -> Damage:
    fault = f"The history's table {name} is damaged."
    if _is_derivable(name):
        return Damage(name, True, f"{fault} It can be worked out again.")
    what, remedy = _source(name)
    return Damage(name, False, f"{fault} It holds {what}, which a repair gives up. {remedy}.")


def _is_derivable(name: str) -> bool:
    return is_derived(name) or name == "retrosheet_origins"  # which only saves time


def _source(name: str) -> tuple[str, str]:
    season, _, source = family_of(name).rpartition(".")
    what, remedy = _SOURCES.get(source, _LEADERBOARD)
    return (f"{what} of {season}" if season else what), remedy
