"""The tables of the conflict chapter."""

import pandas as pd

from firereport.exhibits import Table, count, gt, number, percent, shade, table, use, with_interval
from topics.common.shown import CHANGE, LIMITS, interval_of
from topics.methods.predictions import Predictions

from .actors import FEWEST_TO_FIT, Actors, regional_actors
from .common import FEW, marked_regions
from .deaths import ALL, TRAINING_MEAN, constant_counts
from .design import TimeSplit, event_split
from .indicators import event_indicators
from .reading import Events, events
from .scoring import any_deaths_scores, death_count_scores, indicator_gains

INDICATORS = {
    "population": "Population",
    "income": "Gross national income per head",
    "energy": "Energy use per head",
}


@table()
def actor_regions(regional_actors: Actors = use(regional_actors)) -> Table:
    gains = regional_actors.gains.rename(columns={"first": "forest", "second": "baseline"})
    data = regional_actors.regions.merge(gains.drop(columns="rows"), how="left")
    changes = 100 * data[CHANGE].to_numpy()
    shown = {
        ("", "Region"): data["region"].map(marked_regions(regional_actors)),
        ("Events", "Training"): data["training"],
        ("Events", "Held out"): data["held_out"],
        ("Actors", "In training"): data["actors"],
        ("Actors", "New"): [percent(share, 0) for share in data["new"]],
        ("Accuracy at the largest K", "Forest"): data["forest"].map(percent),
        ("Accuracy at the largest K", "Baseline"): data["baseline"].map(percent),
        ("Accuracy at the largest K", "Gain (points)"): [interval_of(c, 1) for c in changes],
    }
    note = (
        "New: held-out events whose actor has no training event in the region. The 95% intervals "
        f"hold for all regions at once. {FEW} marks too few events; with under {FEWEST_TO_FIT} on "
        "either side, nothing is fitted."
    )
    return Table(data, pd.DataFrame(shown), note=note)


@table()
def whether(any_deaths_scores: pd.DataFrame = use(any_deaths_scores)) -> Table:
    headings = {"accuracy": "Accuracy", "auc": "ROC AUC", "brier": "Brier score"}
    shown = {"Model": list(any_deaths_scores["model"].unique())}
    for score, part in any_deaths_scores.groupby("score"):
        shown[headings[score]] = [interval_of(limits, 3) for limits in part[LIMITS].to_numpy()]
    return Table(any_deaths_scores, pd.DataFrame(shown))


@table()
def how_many(
    death_count_scores: pd.DataFrame = use(death_count_scores),
    constant_counts: dict[str, Predictions] = use(constant_counts),
) -> Table:
    data = death_count_scores[death_count_scores["predictors"].isin(["None", ALL])]
    rows = []
    for balancing in data["balancing"].unique():
        for model, part in data[data["balancing"] == balancing].groupby("model", sort=False):
            scores = part.set_index("score")[LIMITS]
            rows.append(
                {
                    "Training rows": balancing,
                    "Model": model,
                    "Correlation": interval_of(scores.loc["correlation"]),
                    "MAE": number(scores.loc["mae", "estimate"]),
                    "RMSE": interval_of(scores.loc["rmse"]),
                    "RAE": percent(scores.loc["rae", "estimate"], 0),
                    "RRSE": percent(scores.loc["rrse", "estimate"], 0),
                }
            )
    scored = count(len(constant_counts[TRAINING_MEAN].rows), "held-out event")
    note = f"All rows score the same {scored}. MAE and RMSE are in deaths."
    return Table(data, gt(pd.DataFrame(rows), grouped=True), note)


@table()
def with_indicators(indicator_gains: pd.DataFrame = use(indicator_gains)) -> Table:
    stages = {"brier": "Any deaths: Brier score", "rmse": "How many: RMSE, in deaths"}
    data = indicator_gains.rename(columns={"pair": "model", "first": "with", "second": "without"})
    rows = data[["score", "model", "without", "with", *CHANGE]].replace({"score": stages})
    shown = (
        gt(rows.rename(columns=str.capitalize), grouped=True)
        .fmt_number(["Without", "With"], decimals=4)
        .pipe(with_interval, "Difference", "Low", "High", decimals=4)
        .cols_label(Difference="Change")
    )
    note = "Lower is better. The 95% intervals hold for all the models of a stage at once."
    return Table(data, shown, note)


@table()
def coverage(
    events: Events = use(events),
    event_split: TimeSplit = use(event_split),
    event_indicators: pd.DataFrame = use(event_indicators),
) -> Table:
    found = event_indicators.notna().rename(columns=INDICATORS)
    shares = {
        "Training events": found[~event_split.held_out].mean(),
        "Held-out events": found[event_split.held_out].mean(),
        "Country-years": found[~events.table.duplicated(["country", "year"])].mean(),
    }
    data = pd.DataFrame(shares).rename_axis("Indicator")
    shown = gt(data.reset_index()).fmt_percent(list(shares), decimals=1)
    return Table(data, shade(shown, list(shares), 0, 1))
