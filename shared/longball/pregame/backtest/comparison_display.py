"""A comparison's tables as people read them."""

import polars as pl

from longball.pregame.backtest.comparison import Comparison
from longball.pregame.backtest.display import accuracy, shown

_ROWS_NAMED = 8


def comparison_tables(comparison: Comparison) -> dict[str, pl.DataFrame]:
    """By title. Brackets hold 95% intervals."""
    weights = " and ".join(f"{x:.2f} {name}" for name, x in comparison.blend_weights.items())
    models = [
        {"model": row["model"], **accuracy(row), "mean": shown(row, "mean_predicted", ".1%")}
        for row in comparison.models.to_dicts()
    ]
    gaps = [
        {
            "model": row["model"],
            "against": row["against"],
            "skill gained": shown(row, "skill", "+.2%", interval=True),
        }
        for row in comparison.gaps.to_dicts()
    ]
    starts = f"{comparison.starter_games:,} starts in both, {comparison.homered:,} with a home run"
    tables = {
        starts: pl.DataFrame(models),
        f"Paired gaps. The blend is {weights}": pl.DataFrame(gaps),
    }
    if unmatched := unmatched_lines(comparison):
        tables["Rows that did not match"] = pl.DataFrame(unmatched)
    return tables


def unmatched_lines(comparison: Comparison) -> list[dict[str, str]]:
    by_reason = comparison.unmatched.group_by("reason", maintain_order=True).agg("row")
    return [
        {
            "why": reason,
            "rows": f"{len(rows):,}",
            "which": ", ".join(map(str, rows[:_ROWS_NAMED]))
            + " and more" * (len(rows) > _ROWS_NAMED),
        }
        for reason, rows in by_reason.rows()
    ]
