"""A figure is described once, and drawn from that for files, reports and the dashboard."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Final, Literal

if TYPE_CHECKING:
    import matplotlib.figure

Theme = Literal["light", "dark"]
ImageFormat = Literal["svg", "png"]

NARROW_IN: Final = 3.7
"""A phone's width, at 96 pixels an inch."""


@dataclass(frozen=True)
class Palette:
    paper: str
    ink: str
    muted: str
    grid: str
    series: tuple[str, ...]


PALETTES: Final[dict[Theme, Palette]] = {
    "light": Palette(
        "#ffffff", "#1b2330", "#667085", "#e4e7ec",
        ("#1f63c6", "#d1540f", "#16835a", "#9a46b8", "#a07a00", "#0f8496",
         "#d12f7a", "#1b2330", "#6aa313", "#7a4a2b", "#7fa8f0", "#f0a04b"),
    ),
    "dark": Palette(
        "#151b24", "#e6eaf0", "#98a2b3", "#2b3442",
        ("#6ea8ff", "#ff9655", "#4fd1a0", "#d395ee", "#e8c547", "#56cde0",
         "#ff6fae", "#e6eaf0", "#a5d84a", "#b8866a", "#5566e8", "#e04848"),
    ),
}  # fmt: skip


@dataclass(frozen=True)
class Figure:
    """`draw` fills an empty matplotlib figure, and takes any colour it names from the palette."""

    name: str
    title: str
    draw: Callable[["matplotlib.figure.Figure", Palette], None]
    size_in: tuple[float, float] = (8.0, 4.8)

    def render(
        self, theme: Theme = "light", file_format: ImageFormat = "svg", narrow: bool = False
    ) -> bytes:
        """`narrow` lays it out again for a phone, so that its text keeps its size."""
        image = io.BytesIO()
        with self.drawn(theme, narrow) as canvas:
            canvas.savefig(image, format=file_format, dpi=130, metadata={"Date": None})
        return image.getvalue()

    @contextmanager
    def drawn(self, theme: Theme, narrow: bool) -> Iterator["matplotlib.figure.Figure"]:
        # Importing matplotlib takes longer than most studies, and many callers only want tables.
        import matplotlib.figure

        palette = PALETTES[theme]
        size_in = (NARROW_IN, 0.9 * self.size_in[1]) if narrow else self.size_in
        with matplotlib.rc_context(_style(palette) | {"font.size": 9 if narrow else 10}):
            canvas = matplotlib.figure.Figure(figsize=size_in, layout="constrained")
            canvas.suptitle(self.title, x=0.01, ha="left", fontweight="bold", wrap=True)
            self.draw(canvas, palette)
            yield canvas


def _style(palette: Palette) -> dict[Any, Any]:
    return {
        "figure.facecolor": palette.paper,
        "axes.facecolor": palette.paper,
        "axes.edgecolor": palette.muted,
        "axes.labelcolor": palette.ink,
        "axes.grid": True,
        "axes.axisbelow": True,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.prop_cycle": f"cycler('color', {list(palette.series)})",
        "grid.color": palette.grid,
        "legend.frameon": False,
        "text.color": palette.ink,
        "text.parse_math": False,  # a name with dollar signs stays a name
        "xtick.color": palette.muted,
        "ytick.color": palette.muted,
        "svg.hashsalt": "longball",  # the same figure gives the same bytes
    }
