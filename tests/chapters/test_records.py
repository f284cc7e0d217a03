"""The fire record's totals, and two records side by side."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from harness import Results, changed, steps_of
from sklearn.metrics import cohen_kappa_score

from firereport import simulate
from firereport.data.study import FireRecord
from firereport.errors import NotComputable

RECORDS = (FireRecord("Register", "list", "fire"), FireRecord("FIRMS", "satellite", "second"))


def with_second(study, second):
    totals = {"fires": 2 * study.table["fire"], "burned_area": 3.0, "largest_fire": 2.0}
    return Results(replace(changed(study, second=second, **totals), records=RECORDS))


def test_record_that_is_a_day_late_agrees_better_by_week_and_season():
    study = simulate(regions=3, seasons=9, fire_rate=0.2)
    table = study.table.assign(second=study.table.groupby("region")["fire"].shift()).dropna(
        subset="second"
    )
    results = with_second(study, table["second"])
    found = results["record_agreement"].set_index(["scale", "measure"])
    seasons = table.groupby(["region", table["date"].dt.year])[["fire", "second"]].mean()
    assert found.loc[("Day", "kappa"), "estimate"] == pytest.approx(
        cohen_kappa_score(table["fire"], table["second"])
    )
    assert found.loc[("Season", "correlation"), "estimate"] == pytest.approx(
        seasons.corr().iloc[0, 1]
    )
    day, week, season = found.xs("correlation", level="measure").itertuples()
    assert day.high < week.low < week.high < season.high
    assert results["records.move_together"].holds
    assert results["records.total"]["size"].text.endswith(
        f"{3 * len(study.table):,} hectares burned"
    )
    assert not [name for name in steps_of("records") if isinstance(results[name], NotComputable)]


def test_unrelated_records_are_not_said_to_agree_and_one_season_gives_no_correlation():
    study = simulate()
    results = with_second(study, np.random.default_rng(0).integers(0, 2, len(study.table)))
    assert not results["records.move_together"].holds
    assert pd.isna(results["record_agreement"].set_index("scale").at["Season", "estimate"])


def test_a_label_alone_has_neither_totals_nor_a_comparison():
    results = Results(simulate())
    assert all(isinstance(results[name], NotComputable) for name in steps_of("records"))
