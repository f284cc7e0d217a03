"""The four descriptive chapters on studies of every shape."""

import re
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest
from harness import Results, changed, steps, steps_of
from printed import printed_rows
from shapes import HOSTILE, SHAPES, first, renamed, rows_of

from firereport.analyses.record import FEW_REGIONS
from firereport.build.task import step_of
from firereport.data.schema import WEATHER
from firereport.data.settings import Settings
from firereport.data.simulation import simulate
from firereport.data.study import FireRecord
from firereport.errors import NotComputable
from firereport.exhibits.drawing import draw, svg, themed
from firereport.exhibits.kinds import Figure, Table
from firereport.exhibits.theme import MOST_REGIONS
from firereport.topics.description.map import frame_around, outlines_in, side_by_side
from firereport.topics.pca.compute import fisher_direction
from firereport.topics.pca.findings import fisher_does_better

EXHIBITS = steps_of("description", "attributes", "visualisation", "pca")


def noise(seed=0, study=None):
    """A study whose weather is four independent series about zero, and so has no indices."""
    study = replace(study or simulate(), settings=Settings())
    values = np.random.default_rng(seed).normal(size=(4, len(study.table)))
    return changed(study, **dict(zip(WEATHER, values, strict=True)))


def twins():
    """Two regions with the same days."""
    study = noise()
    columns = [*WEATHER, "fire"]
    return changed(study, **{c: np.tile(study.table.loc[first, c], 2) for c in columns})


def planted(label):
    """Many days on which PC1 is temperature with humidity, and each component is distinct."""
    study = noise(study=simulate(seasons=8))
    a, b, c, d = study.table[list(WEATHER)].to_numpy().T
    study = changed(study, temperature=a, humidity=a + 0.3 * b, wind=c, rain=c + 1.5 * d)
    return changed(study, fire=lambda t: (label(t) > 0) * 1.0)


STUDIES = {
    **SHAPES,
    "simulated": simulate,
    "noise": noise,
    "twins": twins,
    "fire along PC1": lambda: planted(lambda t: t["temperature"] + t["humidity"]),
    "fire across PC1": lambda: planted(lambda t: t["temperature"] - t["humidity"] + t["wind"] / 4),
}


@cache
def results_for(shape):
    return Results(STUDIES[shape]())


def printed(result):
    if isinstance(result, Figure):
        return result.alt
    if isinstance(result, Table):
        return str(printed_rows(result))
    if isinstance(result, dict):
        return " ".join(map(str, result.values()))
    return getattr(result, "evidence", str(result))


@pytest.mark.parametrize("shape", SHAPES)
def test_every_exhibit_is_made_or_says_why_not(shape):
    for name in EXHIBITS:
        result = results_for(shape)[name]
        assert not re.search(r"\b(nan|NaT|inf)\b|<NA>", printed(result)), name
        if isinstance(result, NotComputable):
            assert re.fullmatch(r"[A-Z].*\.", str(result)), name


@pytest.mark.parametrize(
    "shape", ["hostile names", "many regions and seasons", "a region without labels or wind"]
)
def test_figures_draw_without_a_warning(shape):
    results = results_for(shape)
    figures = [results[name] for name in EXHIBITS if isinstance(results[name], Figure)]
    assert len(figures) > 12
    with themed():
        for figure in figures:
            svg(figure)


def test_a_poorly_covered_year_has_no_mean():
    study = simulate(seasons=4)
    study = rows_of(lambda t: ~(first(t) & t["date"].between("2002-06-01", "2002-08-31")), study)
    means = Results(study)["description.cycles"].data.set_index(["period", "number", "region"])
    patchy, whole = study.regions
    assert means.loc[("year", 2002, patchy)].isna().all()
    days = study.table.query("region == @whole and date.dt.year == 2002")
    assert means.loc[("year", 2002, whole), "temperature"] == pytest.approx(
        days["temperature"].mean()
    )


def test_a_download_holds_all_that_its_figure_draws():
    results = results_for("simulated")
    dots = results["visualisation.boxes"].data.query("mark == 'outlier'")
    assert sorted(dots["value"]) == sorted(results["attribute_outliers"].values["value"])
    bars = results["pca.discriminant"].data.query("panel == 'scores'")
    assert bars.groupby("direction")["count"].sum().to_dict() == {"LDA": 244, "PC1": 244}
    cells = results["visualisation.matrix"].data.value_counts(["across", "up"])
    assert cells.tolist() == [244] * 45


def test_the_names_on_a_crowded_map_do_not_collide():
    with themed():
        (panel,) = draw(Results(simulate(regions=30))["description.locations"]).axes
        boxes = [text.get_window_extent() for text in panel.texts]
    assert len(boxes) > 8
    assert [box.count_overlaps(boxes) for box in boxes] == [1] * len(boxes)


@pytest.mark.parametrize(
    ("shape", "name", "reason"),
    [
        ("one region", "visualisation.differences", "second region"),
        ("no humidity, and notes", "visualisation.ffmc_and_fwi", "no humidity"),
        ("only rain", "pca.scaling", "two attributes"),
        ("no labels", "pca.discriminant", "record of fire days"),
        ("no common date", "visualisation.region_similarity", "share"),
        ("a fortnight", "pca.discriminant", "shorter"),
        ("simulated", "description.repairs", "no repair"),
        ("noise", "description.locations", "latitude"),
    ],
)
def test_the_reason_names_what_is_lacking(shape, name, reason):
    result = results_for(shape)[name]
    assert isinstance(result, NotComputable)
    assert reason in str(result)


# Each claim, a study of which it is true, and one of which it is false.
CLAIMS = {
    "description.fires_run": ("algeria", "fire along PC1"),
    "visualisation.relations_bend": ("simulated", "noise"),
    "visualisation.regions_differ": ("algeria", "twins"),
    "visualisation.fire_shares_differ": ("a region without fires", "twins"),
    "visualisation.attributes_repeat": ("simulated", "noise"),
    "pca.first_is_dryness": ("simulated", "fire along PC1"),
    "pca.first_agrees": ("twins", "noise"),
    "pca.spaces_agree": ("twins", "noise"),
    "pca.fisher_does_better": ("fire across PC1", "fire along PC1"),
}


@pytest.mark.parametrize("name", [n for n in EXHIBITS if step_of(steps()[n]).kind == "claim"])
@pytest.mark.parametrize("holds", [True, False])
def test_each_claim_both_ways(name, holds, request):
    shape = CLAIMS[name][not holds]
    shipped = shape == "algeria"
    results = Results(request.getfixturevalue("algeria")) if shipped else results_for(shape)
    assert results[name].holds == holds


def test_a_region_that_lacks_an_attribute_is_not_compared_by_its_components():
    results = Results(changed(simulate(regions=3), wind=lambda t: t["wind"].mask(first(t))))
    lacking, *others = results["study"].regions
    assert list(results["regional_components"]) == others
    assert results["pca.shares"].note.endswith(f"for components: {lacking}.")


def test_a_complete_record_prints_no_count_of_rows_left_out():
    results = results_for("simulated")
    assert [name for name in EXHIBITS if "left out" in printed(results[name])] == []


def test_a_break_between_seasons_is_not_counted_as_absent_days():
    study = rows_of(lambda t: t["date"] != pd.Timestamp("2002-07-04"), simulate(seasons=2))
    assert (
        Results(study)["region_counts"][["seasons", "absent"]].to_numpy().tolist() == [[2, 1]] * 2
    )


def test_a_hostile_name_is_printed_as_typed():
    assert HOSTILE in printed_rows(results_for("hostile names")["description.by_region"])[2]


def test_a_region_named_like_the_pooled_components_keeps_its_own_loadings():
    results = results_for("hostile names")
    groups = [row[0] for row in printed_rows(results["pca.loadings"])[:-1] if len(row) == 1]
    assert groups == ["All days, pooled", *results["study"].regions]


def test_as_many_regions_are_shown_singly_as_have_a_colour():
    assert FEW_REGIONS == MOST_REGIONS


@pytest.mark.parametrize(
    ("longitudes", "latitude", "country"),
    [([178.4, -179.9], -17, "Fiji"), ([-70.6], -33.4, "Chile"), ([15.6], 78.2, "Norway")],
)
def test_the_map_closes_in_on_places_anywhere(longitudes, latitude, country):
    x = side_by_side(np.array(longitudes))
    view, _ = frame_around(x, np.full(len(x), latitude))
    assert view[1] - view[0] < 60
    assert country in dict(outlines_in(view))


def test_years_that_differ_widen_the_components_intervals():
    study = noise(study=simulate(seasons=12))
    a, b = study.table["temperature"], study.table["humidity"]
    link = np.where(study.table["date"].dt.year % 2, 0.95, 0.05)
    results = Results(changed(study, humidity=link * a + np.sqrt(1 - link**2) * b))
    low, high = results["shown_components"][0].shares.loc[0, ["low", "high"]]
    # PC1 holds (1 + r) / 4, and the mean of 12 years' r has a standard error of 0.45 / sqrt(11).
    assert high - low == pytest.approx(2 * 2.2 * 0.45 / np.sqrt(11) / 4, rel=0.25)


def test_the_shipped_study_has_every_exhibit(algeria):
    results = Results(algeria)
    lacking = {n.split(".")[1] for n in EXHIBITS if isinstance(results[n], NotComputable)}
    assert lacking == {"gaps", "simulated"}  # whole and real


def test_regions_named_by_codes_do_not_read_as_numbers():
    found = Results(renamed("0", "1"))["visualisation.largest_difference"]
    assert (found["region"].text, found["others"].text) == ("region 1", "region 0")


def test_gaps_count_absent_days_and_incomplete_ones():
    study = changed(noise(), wind=lambda t: t["wind"].mask(t.index >= 194))
    results = Results(rows_of(lambda t: ~t.index.isin(range(10, 21)), study))
    assert results["description.gaps"].raw == (50 + 11) / 244
    heading, *rows = printed_rows(results["description.by_region"])
    assert [row[heading.index("Gaps")] for row in rows[:3]] == ["61", "11", "50"]
    assert results["pca.pooled"]["rows"].raw == 244 - 61


def test_a_fortnight_supports_no_claim():
    results = results_for("a fortnight")
    assert [name for name in CLAIMS if not isinstance(results[name], NotComputable)] == []


def test_months_that_tie_are_all_named():
    study = changed(fire=lambda t: t["date"].dt.month.isin([7, 8]) * 1.0)
    found = Results(study)["description.fires_run"].values
    assert (found["peak"].text, found["share"].text) == ("July and August", "100%")
    assert found["after_fire"].raw == 61 / 62


def test_the_difference_that_is_named_is_a_significant_one():
    # Wind differs by more, but in one long spell that could be chance; temperature on every day.
    jitter = np.random.default_rng(0).normal(0.1, 0.01, 244)
    study = changed(
        twins(),
        temperature=lambda t: t["temperature"] + jitter * first(t),
        wind=lambda t: t["wind"] + 9 * (t.index < 25),
    )
    results = Results(study)
    found = results["paired_differences"].set_index("variable")
    assert (found["estimate"] / found["sd"]).abs().idxmax() == "wind"
    assert results["visualisation.largest_difference"]["attribute"].text == "temperature"


def test_the_attributes_with_least_and_most_memory_are_named():
    study = changed(noise(), wind=np.tile([1.0, 3.0], 122), rain=np.arange(244.0))
    found = Results(study)["attributes.memory"]
    assert (found["least_in"].text, found["most_in"].text) == ("wind", "rain")
    assert found["least"].raw == pytest.approx(-1)


def test_one_season_is_one_year_and_three_are_not():
    assert results_for("simulated")["one_year"] is None
    assert isinstance(results_for("many regions and seasons")["one_year"], NotComputable)


def test_a_fire_day_is_defined_by_the_record():
    study = simulate()
    sized = study.settings.model_copy(update={"fires": Settings(fires={"fire_day_ha": 1}).fires})
    seen = (FireRecord("MODIS", "satellite", "fire"),)
    studies = study, replace(study, settings=sized), replace(study, records=seen)
    assert [Results(s)["description.classes"]["event"].text for s in studies] == [
        "a recorded fire",
        "a fire of 1 ha or more",
        "a satellite detection",
    ]


@pytest.mark.parametrize("rate", [0.03, 0.5])
def test_random_labels_rarely_favour_the_discriminant(rate):
    fitted, days = (results_for("simulated")[name] for name in ("pooled_components", "days"))
    labels = np.random.default_rng(0).random((40, len(days))) < rate
    found = [fisher_direction(days.assign(fire=1.0 * fire), fitted) for fire in labels]
    assert sum(fisher_does_better(directions).holds for directions in found) <= 2


def test_a_difference_that_one_season_cannot_estimate_is_not_printed():
    table = results_for("simulated")["visualisation.difference_tests"]
    cells = {row[1]: row[2] for row in printed_rows(table) if len(row) > 2}
    assert cells["DMC"] == "–"  # its interval is over six standard deviations wide
    assert "to" in cells["Wind (km/h)"]
    assert "too slowly" in table.note
