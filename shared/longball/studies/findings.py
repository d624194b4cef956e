"""What each study found, in a sentence or two, from its summary."""

from collections.abc import Callable, Mapping
from typing import Any, Final

Summary = Mapping[str, Any]


def finding(study: str, summary: Summary) -> str:
    return " ".join(filter(None, _TEMPLATES[study](summary))).format_map(summary)


def _situations(summary: Summary) -> list[str]:
    return [
        "Of the home runs by {hitters} in {seasons}, {solo_share:.0%} came with the bases empty "
        "and {grand_slam_share:.1%} with the bases loaded.",
        _if_known(
            summary, "mean_run_value", "The average one was worth {mean_run_value:.2f} runs."
        ),
    ]


def _strikeouts(summary: Summary) -> list[str]:
    link = (
        "hitters who struck out more also homered more"
        if summary["correlation"] >= 0.2
        else "strikeouts were little sign of power"
    )
    return [
        f"In {{season}} {link} (a correlation of {{correlation:.2f}}).",
        "Those two rates alone put {classified_share:.0%} of regulars in the right half of the "
        "league by wOBA.",
    ]


def _season(summary: Summary) -> list[str]:
    return [
        "{season} had {home_runs:,} home runs, in {home_run_rate:.2%} of plate appearances"
        + _if_known(
            summary, "earlier_season", ", against {earlier_home_run_rate:.2%} in {earlier_season}"
        )
        + ".",
        "Half of them came within {median_wait_pa:.0f} plate appearances of the one before.",
    ]


def _zone(summary: Summary) -> list[str]:
    return [
        "For {hitters} in {seasons}, a ball in play was likeliest to be a home run on "
        "{best_counts}.",
        _if_known(
            summary,
            "first_pitch_odds_ratio",
            "On the first pitch its odds were {first_pitch_odds_ratio:.2f} times those in other "
            "counts.",
        ),
    ]


def _runs(summary: Summary) -> list[str]:
    extremes = (
        "The share ranged from {lowest_share:.1%} in {lowest_season} to {highest_share:.1%} in "
        "{highest_season}."
    )
    return [
        "Home runs brought in {home_run_share:.1%} of all runs in {seasons}.",
        extremes if summary["lowest_season"] != summary["highest_season"] else "",
    ]


def _matchups(summary: Summary) -> list[str]:
    who = "batter" if summary["sigma_batter"] >= summary["sigma_pitcher"] else "pitcher"
    return [
        f"In {{season}} the {who} had the larger say in whether a ball in play left the park.",
        "The spread of true home-run rates, in log odds, was {sigma_batter:.2f} among batters and "
        "{sigma_pitcher:.2f} among pitchers.",
    ]


def _expected(summary: Summary) -> list[str]:
    lasts = "tends to last" if (summary["z_persistence"] or 0) >= 0.2 else "hardly lasts"
    return [
        "{hitter} hit {hitter_home_runs} home runs in {seasons}, where the speed and angle of his "
        "contact would give {hitter_expected:.0f}."
        if "hitter" in summary
        else "{home_runs:,} of the {balls:,} tracked balls of {seasons} were home runs. The "
        "history does not say who hit them, so no hitter can be judged.",
        _if_known(
            summary,
            "z_persistence",
            f"Among regulars, such a gap {lasts} into the next season (a correlation of "
            "{z_persistence:.2f}).",
        ),
    ]


def _paths(summary: Summary) -> list[str]:
    return [
        "{name} hit {home_runs} home runs at a pace of {home_runs_per_year:.1f} a year, and was "
        "usually within {residual_sd:.0f} of that pace."
    ]


def _outlier(summary: Summary) -> list[str]:
    return [
        "With freak seasons discounted, {name} homered in {peak_fitted:.1%} of at-bats at his "
        "peak; his best season was {peak_observed:.1%}.",
        "That curve gives him {career_fitted:.0f} home runs, where he hit {career_observed}.",
    ]


def _peak(summary: Summary) -> list[str]:
    return [
        "At his best, at about age {peak_age:.0f}, {name} homered on {peak_rate:.1%} of his balls "
        "in play.",
        "The true rate was very likely between {peak_rate_low:.1%} and {peak_rate_high:.1%}.",
    ]


def _ball(summary: Summary) -> list[str]:
    verdict = "That gap is within chance."
    if summary["home_runs"] < summary["low"]:
        verdict = "That is fewer than chance explains, so the same contact carried less."
    elif summary["home_runs"] > summary["high"]:
        verdict = "That is more than chance explains, so the same contact carried farther."
    return [
        "{season}'s contact gave {home_runs:,} home runs, and would have given about "
        "{predicted:,.0f} with the {ball_season} ball.",
        verdict,
    ]


def _if_known(summary: Summary, key: str, template: str) -> str:
    return "" if summary.get(key) is None else template


_TEMPLATES: Final[dict[str, Callable[[Summary], list[str]]]] = {
    "situations": _situations,
    "strikeouts": _strikeouts,
    "season": _season,
    "zone": _zone,
    "runs": _runs,
    "matchups": _matchups,
    "expected": _expected,
    "paths": _paths,
    "outlier": _outlier,
    "peak": _peak,
    "ball": _ball,
}
