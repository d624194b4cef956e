from itertools import count

import pytest

from longball.history.importing import import_paths
from longball.history.store import History
from tests.history.made import write_csv


@pytest.fixture
def history(tmp_path):
    """The history of this test's own home."""
    return History(tmp_path / "home" / "history")


@pytest.fixture
def add_rows(history, tmp_path):
    """Import rows as one Savant export."""
    numbers = count()
    return lambda rows: import_paths(history, [write_csv(tmp_path / f"{next(numbers)}.csv", rows)])
