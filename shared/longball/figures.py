"""A figure is described once, and drawn from that for files, reports and the dashboard."""

import io
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Final, Literal

if TYPE_CHECKING:
    import matplotlib.figure

Theme = Literal["light", "dark"]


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
        ("#1f63c6", "#d1540f", "#16835a", "#9a46b8", "#a07a00", "#0f8496"),
    ),
    "dark": Palette(
        "#151b24", "#e6eaf0", "#98a2b3", "#2b3442",
        ("#6ea8ff", "#ff9655", "#4fd1a0", "#d395ee", "#e8c547", "#56cde0"),
    ),
}  # fmt: skip


@dataclass(frozen=True)
class Figure:
    """`draw` fills an empty matplotlib figure, and takes any colour it names from the palette."""

    name: str
    title: str
    draw: Callable[["matplotlib.figure.Figure", Palette], None]
    size_in: tuple[float, float] = (8.0, 4.8)

    def render(self, theme: Theme = "light", file_format: Literal["svg", "png"] = "svg") -> bytes:
        # Importing matplotlib takes longer than most studies, and many callers only want tables.
        import matplotlib.figure

        palette = PALETTES[theme]
        with matplotlib.rc_context(_style(palette)):
            canvas = matplotlib.figure.Figure(figsize=self.size_in, layout="constrained")
            canvas.suptitle(self.title, x=0.01, ha="left", fontweight="bold", wrap=True)
            self.draw(canvas, palette)
            image = io.BytesIO()
            canvas.savefig(image, format=file_format, dpi=130, metadata={"Date": None})
        return image.getvalue()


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
