"""How a long job tells its caller how far it has come."""

from collections.abc import Callable

Report = Callable[[str, int, int], None]
"""Called with a label, the steps done and the steps in all."""
