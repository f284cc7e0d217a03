"""The fire record's totals, and its agreement with the study's other records."""

import numpy as np
import pandas as pd

from ...analyses.resampling import bootstrap_over
from ...data.study import Study
from ...exhibits import NotComputable, analysis, use
from ...stats.bootstrap import FEWEST_BLOCKS

BLOCK_WEEKS = 2
# The days that both records must cover for a period to count.
FEWEST_DAYS = {"Day": 1, "Week": 4, "Season": 30}


@analysis()
def fire_totals(study: Study) -> pd.DataFrame:
    """Each region's fires, burned area, largest fire and large-fire days, where they are known."""
    if study.record_kind not in ("list", "totals"):
        raise NotComputable("This needs a record of the number or the size of fires.")
    regions = study.table.assign(large_fire_days=study.large_fire).groupby("region", sort=False)
    totals = regions[["fires", "burned_area", "large_fire_days"]].sum(min_count=1).astype(float)
    totals.insert(2, "largest_fire", regions["largest_fire"].max())
    return totals.dropna(axis=1, how="all").reset_index()


@analysis()
def paired_records(study: Study, days: pd.DataFrame) -> pd.DataFrame:
    """The share of fire days in the ``modelled`` record and in each ``other``, at each scale."""
    if len(study.records) < 2:
        raise NotComputable(
            "A comparison of fire records needs two of them, and this study has fewer."
        )
    dates = days.groupby(["region", "season"])["date"]
    first = dates.transform("min")
    all_year = (dates.transform("max") - first).dt.days > 366
    periods = {
        "Day": days["date"],
        "Week": days["date"].dt.to_period("W").dt.start_time,
        "Season": days["date"].where(all_year, first).dt.to_period("Y").dt.start_time,
    }
    pairs = {}
    for record in study.records[1:]:
        both = days[["region"]].assign(modelled=days["fire"], other=days[record.column]).dropna()
        for scale, start in periods.items():
            groups = both.groupby(["region", start.rename("start")], sort=False)
            shares = groups.mean().assign(days=groups.size())
            pairs[record.name, scale] = shares[shares["days"] >= FEWEST_DAYS[scale]]
    paired = pd.concat(pairs, names=["record", "scale"]).reset_index()
    if paired.empty:
        raise NotComputable("The study’s fire records cover no day in common.")
    return paired


def _measures(means: np.ndarray) -> dict[str, np.ndarray]:
    """From the means of x, y, x², y² and xy, along the last axis."""
    x, y, xx, yy, xy = np.moveaxis(means, -1, 0)
    with np.errstate(invalid="ignore", divide="ignore"):
        variances = ((xx - x**2) * (yy - y**2)).round(12)
        return {
            "correlation": (xy - x * y) / np.sqrt(np.where(variances > 0, variances, np.nan)),
            "kappa": 2 * (xy - x * y) / (x + y - 2 * x * y),
            "difference": y - x,
        }


def _estimates(rows: pd.DataFrame, scale: str, study: Study) -> pd.DataFrame:
    x, y = rows["modelled"], rows["other"]
    moments = np.column_stack([x, y, x**2, y**2, x * y])
    found = pd.DataFrame({"estimate": _measures(moments.mean(axis=0))}, dtype=float)
    # Whole years are resampled where there are enough, since a record's faults last for seasons.
    by_year = scale == "Season" or rows["start"].dt.year.nunique() >= 2 * FEWEST_BLOCKS
    order = rows["start"].dt.to_period("Y" if by_year else "W").dt.start_time
    try:
        bootstrap = bootstrap_over(order, study.settings.analysis, 1 if by_year else BLOCK_WEEKS)
    except NotComputable:
        return found.assign(estimate=np.nan, low=np.nan, high=np.nan)
    resampled = _measures(bootstrap.means(moments))
    found[["low", "high"]] = [bootstrap.interval(resampled[measure]) for measure in found.index]
    return found


@analysis()
def record_agreement(study: Study, paired: pd.DataFrame = use(paired_records)) -> pd.DataFrame:
    """Correlations at each scale, and by day also kappa and the difference in the fire share.

    A scale with too few periods for an interval has no estimate either.
    """
    parts = {}
    for (record, scale), rows in paired.groupby(["record", "scale"], sort=False):
        found = _estimates(rows, scale, study).assign(periods=len(rows))
        parts[record, scale] = found if scale == "Day" else found.loc[["correlation"]]
    return pd.concat(parts, names=["record", "scale", "measure"]).reset_index()
