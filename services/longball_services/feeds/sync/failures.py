"""Carrying on past a download that fails, and saying so at the end."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Final

from longball.errors import LongballError
from longball_services.feeds.http import FetchError

_FAILURES_OF_AN_OUTAGE: Final = 3


class Failures:
    """What has gone wrong with each source in one run."""

    def __init__(self) -> None:
        self._reasons: defaultdict[str, list[str]] = defaultdict(list)
        self._in_a_row: defaultdict[str, int] = defaultdict(int)

    @contextmanager
    def noted(self, source: str, piece: str) -> Iterator[None]:
        """If the block fails, remember why and go on."""
        try:
            yield
        except LongballError as error:
            self._reasons[source].append(f"{piece}: {str(error).rstrip('.')}")
            # A piece that is absent, or that cannot be imported, says nothing of the next one.
            if isinstance(error, FetchError) and error.status != HTTPStatus.NOT_FOUND:
                self._in_a_row[source] += 1
        else:
            self._in_a_row[source] = 0

    def is_down(self, source: str) -> bool:
        """Whether it has failed so often in a row that this run should stop asking it."""
        return self._in_a_row[source] >= _FAILURES_OF_AN_OUTAGE

    def raise_any(self) -> None:
        """One error, with each failing source's first reason."""
        sentences = [
            f"{source}, {first}" + (f" (and {len(others):,} more)." if others else ".")
            for source, (first, *others) in self._reasons.items()
        ]
        if sentences:
            raise LongballError(" ".join([*sentences, "All that did arrive has been kept."]))
