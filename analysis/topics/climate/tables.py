"""The tables of the fire climate."""

import pandas as pd

from ...analyses.fire_seasons import Danger, danger_days, several_seasons
from ...data.schema import WEATHER
from ...exhibits import Table, gt, interval, number, shade, table, use
from ...exhibits.labels import with_unit
from ...exhibits.seasons import INDEX_NAMES
from .compute import (
    COUNTED,
    TOTALS,
    burning_days,
    fire_climate,
    quantity_names,
    season_steps,
    season_trends,
)

WORST = 5


@table()
def ranking(
    labels: dict[str, str] = use(quantity_names),
    danger: Danger = use(danger_days),
    ranks: pd.DataFrame = use(fire_climate),
    seasons: pd.DataFrame = use(several_seasons),
) -> Table:
    burned = ranks["burned_area"].dropna().nlargest(1).index
    kept = ranks.index.isin([*ranks.index[:WORST], *burned, ranks.index[-1], ranks.index.max()])
    rows = ranks[kept].dropna(axis=1, how="all").reset_index()
    totals = [name for name in TOTALS if name in rows][-2:]
    headings = {"season": "Season", "rank": "Rank", "relative": "Severity"}
    headings |= dict(zip(COUNTED, ["Length", "Over 90th", "Over 97th"], strict=True))
    headings |= {name: labels[name] for name in totals}
    shown = (
        gt(rows[list(headings)].rename(columns=headings), decimals=0)
        .fmt_percent("Severity", decimals=0)
        .tab_spanner("Days", [headings[name] for name in COUNTED])
        .pipe(shade, "Severity", 1, ranks["relative"].max())
    )
    data = seasons.drop(columns="finished").assign(
        rank=seasons["severity"].groupby("region").rank(ascending=False, method="min")
    )
    measure = "daily severity rating" if danger.index == "fwi" else INDEX_NAMES[danger.index]
    note = (
        f"Severity is the mean {measure}, as a share of the average season's. Length counts the "
        "days whose past fortnight averaged above the region's mean index; percentiles are the "
        "region's own. Days are means over the regions. The CSV has every region and season."
    )
    return Table(data.reset_index(), shown, note)


@table()
def changes(
    labels: dict[str, str] = use(quantity_names),
    trends: pd.DataFrame = use(season_trends),
    steps: pd.DataFrame = use(season_steps),
) -> Table:
    data = trends.drop(columns="intercept")
    data[["slope", "low", "high"]] *= 10
    rows = []
    for name, own in data.groupby("quantity", sort=False):
        digits, whole, regions = 0 if name in TOTALS else 2, own.iloc[0], own.iloc[1:]
        found = [
            f"{step.region}, {step.season} ({number(step.size, min(digits, 1), signed=True)})"
            for step in steps[steps["quantity"] == name].itertuples()
        ]
        row = {
            "Quantity": labels[name],
            "Change a decade": interval(whole["slope"], whole["low"], whole["high"], digits),
            "Regions rising": (regions["low"] > 0).sum() if len(regions) else None,
            "Regions falling": (regions["high"] < 0).sum() if len(regions) else None,
            "Steps": "; ".join(found[:3] + [f"{len(found) - 3} more"] * (len(found) > 3)) or None,
        }
        rows.append(row)
    data = data.rename(columns={"slope": "per_decade"})
    data = pd.concat([data, steps.rename(columns={"season": "step_from", "size": "step"})])
    note = "Theil–Sen slopes, with 95% intervals. A region counts if its own excludes zero."
    return Table(data, gt(pd.DataFrame(rows).dropna(axis=1, how="all"), decimals=0), note)


@table()
def worst_days(
    danger: Danger = use(danger_days), burning: pd.DataFrame = use(burning_days)
) -> Table:
    headings = {"date": "Date", "region": "Region", "burned_area": "Area (ha)"}
    headings |= {name: with_unit(name) for name in WEATHER if name != "rain"}
    headings |= {"index": INDEX_NAMES[danger.index], "percentile": "Percentile"}
    data = burning[list(headings)].head(100)
    rows = data.head(WORST).dropna(axis=1, how="all").rename(columns=headings)
    shown = gt(rows.rename(columns={with_unit("temperature"): "Temp. (°C)"}), decimals=0)
    return Table(data.rename(columns={"index": danger.index}), shown)
