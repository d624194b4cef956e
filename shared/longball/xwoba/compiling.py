"""How the loops that score balls are compiled.

They are plain loops over unsigned indices on purpose: numba takes seconds to compile numpy's
conveniences, and checks every signed index for wrapping round.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numpy.typing import NDArray

Array = NDArray[Any]
Kernel = TypeVar("Kernel", bound=Callable[..., None])


def compiled(function: Kernel) -> Kernel:
    """A multiply and an add may be fused, but sums keep their order, whatever is in the batch."""
    options: dict[str, Any] = {
        "nogil": True,
        "error_model": "numpy",
        "no_cfunc_wrapper": True,
        "fastmath": {"contract"},
    }
    try:
        return cast(Kernel, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # neither the package's folder nor the user's cache can be written
        return cast(Kernel, numba.njit(**options)(function))
