"""Checks of the files in a home. Each yields nothing if all is well."""

import shutil
from collections.abc import Iterator
from typing import Final

from longball.flight.wall_files import load_walls
from longball.history.damage import check_history, repair_history
from longball.history.store import History
from longball.pregame.coefficients import model_for
from longball.record import losses, upkeep
from longball.xwoba.release import load_release
from longball_services.doctor.findings import Finding, State
from longball_services.runtime.privacy import exposed_paths, make_private
from longball_services.runtime.settings import Settings

_LEAST_FREE_MB: Final = 500


def permissions(settings: Settings, repair: bool) -> Iterator[Finding]:
    exposed = list(exposed_paths(settings.home))
    if exposed and repair:
        make_private(settings.home)
        if not (exposed := list(exposed_paths(settings.home))):
            yield Finding(State.REPAIRED, "Closed the home's files to other accounts.")
    if exposed:
        more = f" and {len(exposed) - 1:,} more" * (len(exposed) > 1)
        yield Finding(State.WRONG, f"Other accounts have access to {exposed[0]}{more}.")


def disk(settings: Settings, repair: bool) -> Iterator[Finding]:
    if (free_mb := shutil.disk_usage(settings.home).free // 1_000_000) < _LEAST_FREE_MB:
        yield Finding(State.WRONG, f"Only {free_mb} MB is free. A full disk stops every update.")


def history(settings: Settings, repair: bool) -> Iterator[Finding]:
    stored = History(settings.history_dir)
    if (found := check_history(stored)) and repair:
        for outcome in repair_history(stored):
            yield Finding(State.REPAIRED if outcome.derivable else State.LOST, outcome.sentence)
        found = check_history(stored)
    yield from (Finding(State.WRONG, damage.sentence) for damage in found)


def ledger(settings: Settings, repair: bool) -> Iterator[Finding]:
    if (found := upkeep.check(settings.ledger_dir)) and repair:
        done = upkeep.repair(settings.ledger_dir)
        found = upkeep.check(settings.ledger_dir)
        lost = [] if found else losses.unreported(settings.ledger_dir)
        yield from (Finding(State.LOST if each in lost else State.REPAIRED, each) for each in done)
    yield from (Finding(State.WRONG, sentence) for sentence in found)


def pregame_models(settings: Settings, repair: bool) -> Iterator[Finding]:
    """Training takes choices that were the user's, so a damaged model is only named."""
    for path in sorted(settings.models_dir.glob("pregame/model-[0-9][0-9][0-9][0-9].json")):
        if missing := model_for(int(path.stem[-4:]), settings.models_dir).missing_terms():
            yield Finding(
                State.NOTE,
                f"{path.name} was trained without {len(missing)} of this release's terms. "
                "Run `longball train` to use them.",
            )


def walls(settings: Settings, repair: bool) -> Iterator[Finding]:
    load_walls(settings.home)  # which names any mistake in the operator's own file
    yield from ()


def xwoba_model(settings: Settings, repair: bool) -> Iterator[Finding]:
    load_release(settings.models_dir)  # which tests every file against its hash
    yield from ()
