"""The words that events, the history and the models share."""

from typing import Final, Literal

Side = Literal["away", "home"]
SIDES: Final[tuple[Side, Side]] = ("away", "home")

Hand = Literal["L", "R"]
Bats = Literal["L", "R", "S"]
Position = Literal["P", "C", "1B", "2B", "3B", "SS", "LF", "CF", "RF", "DH", "IF", "OF", "TWP"]
DayNight = Literal["day", "night"]
GameType = Literal["regular", "postseason"]
Roof = Literal["open", "closed"]
RoofType = Literal["open", "retractable", "dome"]
Source = Literal["operator", "official", "forecast"]
Status = Literal["scheduled", "delayed", "started", "suspended", "postponed", "cancelled", "final"]
Trajectory = Literal["ground_ball", "line_drive", "fly_ball", "popup"]

WindDirection = Literal[
    "out_to_left",
    "out_to_center",
    "out_to_right",
    "in_from_left",
    "in_from_center",
    "in_from_right",
    "left_to_right",
    "right_to_left",
    "calm",
    "varies",
]

Outcome = Literal[
    "single",
    "double",
    "triple",
    "home_run",
    "out",
    "error",
    "fielders_choice",
    "sac_fly",
    "sac_bunt",
    "strikeout",
    "walk",
    "intentional_walk",
    "hit_by_pitch",
    "interference",
]

IN_PLAY: Final[tuple[Outcome, ...]] = (
    "single",
    "double",
    "triple",
    "home_run",
    "out",
    "error",
    "fielders_choice",
    "sac_fly",
    "sac_bunt",
)

# Savant's `events` and the game feed's `eventType`. Any other name is not a plate appearance.
OUTCOME_OF_MLB_EVENT: Final[dict[str, Outcome]] = {
    "single": "single",
    "double": "double",
    "triple": "triple",
    "home_run": "home_run",
    "field_out": "out",
    "force_out": "out",
    "double_play": "out",
    "triple_play": "out",
    "grounded_into_double_play": "out",
    "grounded_into_triple_play": "out",
    "batter_interference": "out",
    "field_error": "error",
    "fielders_choice": "fielders_choice",
    "fielders_choice_out": "fielders_choice",
    "sac_fly": "sac_fly",
    "sac_fly_double_play": "sac_fly",
    "sac_bunt": "sac_bunt",
    "sac_bunt_double_play": "sac_bunt",
    "strikeout": "strikeout",
    "strikeout_double_play": "strikeout",
    "strikeout_triple_play": "strikeout",
    "walk": "walk",
    "intent_walk": "intentional_walk",
    "hit_by_pitch": "hit_by_pitch",
    "catcher_interf": "interference",
}
