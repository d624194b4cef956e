from datetime import date

import polars as pl
import pytest

from longball.history.importing import import_paths
from longball.history.store import History
from longball.studies.zone import balls_in_play


def test_a_pitch_measured_at_mid_plate_is_moved_to_where_it_crossed_the_front(real_data, tmp_path):
    pitches = pl.read_csv(
        real_data / "statcast/exports/savant_2026-07-16_119col.csv", infer_schema_length=None
    )
    earlier = pitches.with_columns(
        pl.col("game_pk") + 1, game_date=pl.lit(str(date(2025, 7, 16))), game_year=2025
    )
    pl.concat([pitches, earlier], how="vertical_relaxed").write_csv(tmp_path / "both.csv")
    import_paths(history := History(tmp_path / "history"), [tmp_path / "both.csv"])
    as_given, moved = (balls_in_play(history, [season]) for season in (2025, 2026))

    # Savant gives each pitch's velocity and acceleration 50 ft from the point of the plate.
    def travel_ft(axis, to_y_ft):
        vy, ay = pl.col("vy0"), pl.col("ay")
        seconds = (-vy - (vy**2 - 2 * ay * (50 - to_y_ft)).sqrt()) / ay
        return pl.col(f"v{axis}0") * seconds + pl.col(f"a{axis}") * seconds**2 / 2

    for axis in "xz":
        to_front = (travel_ft(axis, 17 / 12) - travel_ft(axis, 8.5 / 12)).mean()
        shift = (moved[f"plate_{axis}_ft"] - as_given[f"plate_{axis}_ft"]).mean()
        assert shift == pytest.approx(pitches.filter(type="X").select(to_front).item(), abs=0.005)
