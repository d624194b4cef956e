"""What a reader sees of a study: its finding, its figures' names, and the drawings."""

from itertools import combinations

import pytest

from longball.studies.catalog import run_study

FRANK_THOMASES = ("thomafr04", "thomafr03")
TWELVE = (
    "ruthba01", "aaronha01", "bondsba01", "mayswi01", "pujolal01", "rodrial01",
    "griffke02", "thomeji01", "sosasa01", "robinfr02", "mcgwima01", "killeha01",
)  # fmt: skip
LONG_NAMES = ("Vladimir Guerrero Jr.", "Christian Encarnacion-Strand", "Pete Crow-Armstrong")
SEASONS = {
    "situations": (2024,),
    "strikeouts": (2025,),
    "season": (2024, 2025),
    "zone": (2024,),
    "runs": (2023, 2024),
    "matchups": (2024,),
    "expected": (2024, 2025),
    "paths": (),
    "outlier": (),
    "peak": (),
    "ball": (2024, 2025),
}
PLAYERS = {"expected": LONG_NAMES, "paths": TWELVE, "peak": ("mantlmi01",)}


@pytest.fixture(params=SEASONS)
def result(study, request):
    name = request.param
    return study(name, seasons=SEASONS[name], players=PLAYERS.get(name))


def test_every_study_has_a_finding_and_explains_its_figures(result):
    assert result.finding.endswith(".") and not {"{", "_"} & set(result.finding)
    for each in result.headlines:
        assert each["key"] in result.summary
        assert each["meaning"].endswith(".") and not {"{", "_"} & set(
            each["name"] + each["meaning"]
        )


def test_a_finding_reads_as_its_summary_does(study):
    ball = study("ball", seasons=SEASONS["ball"], players=None)
    assert ball.finding == (
        "2025's contact gave 5,640 home runs, and would have given about 6,047 with the 2024 ball. "
        "That is fewer than chance explains, so the same contact carried less."
    )
    shown = {each["name"]: "{text} {unit}".format_map(each) for each in ball.headlines}
    assert shown["Parks with fewer than predicted"] == "20 parks"
    assert shown["Difference"] == "−407 home runs"


@pytest.mark.parametrize("narrow", [False, True], ids=["desktop", "phone"])
def test_titles_and_legends_stay_on_the_page_and_cover_nothing(result, narrow):
    for figure in result.figures:
        with figure.drawn("light", narrow) as canvas:
            canvas.draw_without_rendering()
            assert not any(axes.get_legend() for axes in canvas.axes)
            titles = [axes.title for axes in canvas.axes if axes.get_title()]
            labels = [axes.xaxis.label for axes in canvas.axes if axes.get_xlabel()]
            words = [each.get_window_extent() for each in titles + labels + canvas.legends]
            page = canvas.bbox.padded(2)
            assert all(page.count_contains(box.corners()) == 4 for box in words), figure.name
            boxes = words + [axes.bbox for axes in canvas.axes]
            assert not any(a.fully_overlaps(b) for a, b in combinations(boxes, 2)), figure.name


def test_one_lending_season_has_an_axis_of_its_own_year(study):
    league = study("ball", seasons=SEASONS["ball"], players=None).figures[0]
    with league.drawn("light", narrow=False) as canvas:
        low, high = canvas.axes[0].get_xlim()
        assert [tick for tick in canvas.axes[0].get_xticks() if low <= tick <= high] == [2024]


@pytest.mark.parametrize("name", ["paths", "outlier"])
def test_namesakes_are_told_apart(no_history, name):
    hitters = run_study(name, no_history, players=FRANK_THOMASES).tables["hitters"]
    assert hitters["name"].to_list() == ["Frank Thomas (born 1968)", "Frank Thomas (born 1929)"]


def test_only_possible_counts_are_listed(study):
    counts = study("zone", seasons=(2020,)).tables["counts"]["count"]
    assert sorted(counts) == [f"{balls}-{strikes}" for balls in range(4) for strikes in range(3)]


def test_a_season_without_ids_counts_no_overachievers(study):
    result = study("expected", seasons=(2021,), players=None)
    assert result.summary["z_over_2"] is result.summary["z_under_minus_2"] is None
    assert "does not say who hit them" in result.finding
    assert "z_over_2" not in {each["key"] for each in result.headlines}
