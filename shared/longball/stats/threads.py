"""Linear algebra on one thread."""

from collections.abc import Iterator
from contextlib import contextmanager

from threadpoolctl import threadpool_limits


@contextmanager
def one_thread() -> Iterator[None]:
    """On thin matrices more threads gain nothing, and on a busy machine they cost tenfold."""
    with threadpool_limits(1, "blas"):
        yield
