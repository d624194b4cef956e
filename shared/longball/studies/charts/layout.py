"""A figure's size, its panels and its legend, on a desktop and on a phone."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, Final, ParamSpec

from longball.figures import NARROW_IN, Figure, Palette

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Canvas
    from matplotlib.figure import FigureBase

_Data = ParamSpec("_Data")
_COLUMNS: Final = 3
_LEGEND_LETTER_IN: Final = 0.075
_LEGEND_KEY_IN: Final = 0.65
_LEGEND_ROW_IN: Final = 0.22


def chart(
    draw: Callable[Concatenate["Canvas", Palette, _Data], None],
) -> Callable[Concatenate[str, _Data], Figure]:
    """Turn `draw(canvas, palette, *data)` into `draw(title, *data)`, a Figure named after it."""

    @wraps(draw)
    def describe(title: str, /, *data: _Data.args, **options: _Data.kwargs) -> Figure:
        name = draw.__name__.replace("_", "-")
        return Figure(name, title, lambda canvas, palette: draw(canvas, palette, *data, **options))

    return describe


def sized(
    size_in: Callable[[Any], tuple[float, float]],
) -> Callable[[Callable[_Data, Figure]], Callable[_Data, Figure]]:
    """Give a `chart` the size that suits the first of its data."""

    def resize(describe: Callable[_Data, Figure]) -> Callable[_Data, Figure]:
        @wraps(describe)
        def resized(*data: _Data.args, **options: _Data.kwargs) -> Figure:
            return replace(describe(*data, **options), size_in=size_in(data[1]))

        return resized

    return resize


def room_for(count: int) -> tuple[float, float]:
    """The inches that so many `panels` need."""
    rows, columns = _grid(count)
    return max(8, 3.6 * columns), max(4.8, 3.6 * rows)


def panels(canvas: "Canvas", count: int, **sharing: Any) -> list["Axes"]:
    """`count` axes, in rows of up to three, or one above another on a phone."""
    rows, columns = _grid(count)
    if is_narrow(canvas):
        rows, columns = count, 1
        canvas.set_figheight(0.6 + 3 * count)
    grid = list(canvas.subplots(rows, columns, squeeze=False, **sharing).flat)
    for spare in grid[count:]:
        spare.remove()
    return grid[:count]


def is_narrow(canvas: "FigureBase") -> bool:
    whole = canvas.get_figure(root=True)
    return whole is not None and whole.get_figwidth() <= NARROW_IN


def legend_below(canvas: "Canvas", axes: "Axes", **options: Any) -> None:
    """The key to `axes`, where it hides nothing. The canvas grows to make room for it."""
    handles, labels = axes.get_legend_handles_labels()
    column_in = _LEGEND_KEY_IN + _LEGEND_LETTER_IN * max(map(len, labels), default=0)
    columns = max(1, int(canvas.get_figwidth() / column_in))
    canvas.set_figheight(canvas.get_figheight() + _LEGEND_ROW_IN * ((len(labels) - 1) // columns))
    canvas.legend(handles, labels, loc="outside lower center", ncols=columns, **options)


def _grid(count: int) -> tuple[int, int]:
    columns = 2 if count == 4 else min(count, _COLUMNS)
    return -(-count // columns), columns
