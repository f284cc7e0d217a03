"""Fires by danger class and by index, and held-out tests of class limits and of rival indices."""

from typing import Any

import numpy as np
import pandas as pd

from ...analyses.days import best_indices
from ...analyses.fire_seasons import Danger, danger_days, several_seasons
from ...analyses.further_indices import FURTHER, further_index
from ...analyses.predictors import log_indices
from ...analyses.protocol import Protocol, fire_protocol
from ...data.schema import INDICES
from ...exhibits import NotComputable, Study, analysis, download, optional, use
from ...fwi.danger import DANGER_CLASSES, danger_class, local_class, local_limits
from ...learn.crossfit import expected, fit

OUTCOMES = ["days", "fire", "large_fire", "burned_area"]
UPPER = 3  # the first of the upper classes: "very high"
FEWEST_IN_BIN = 20
GAIN = {"skill": "gain_skill", "low": "gain_low", "high": "gain_high"}
PEAK, REST = "Four most dangerous months", "Other months"


@analysis()
def rated_days(
    danger: Danger = use(danger_days), protocol: Protocol = use(fire_protocol)
) -> pd.DataFrame:
    """The protocol's days, with the index."""
    days = danger.days.loc[protocol.days.index].assign(days=1.0)
    if days.loc[days["index"].notna(), "fire"].value_counts().reindex([0, 1]).fillna(0).min() < 10:
        raise NotComputable("This needs 10 days with a fire and 10 without, all with the index.")
    return days


@analysis()
def class_shares(
    rated: pd.DataFrame = use(rated_days), protocol: Protocol = use(fire_protocol)
) -> pd.DataFrame:
    """Each class's share of each outcome, and its ``rate`` of fire days, with their intervals.

    The class "upper" is the three highest together.
    """
    codes = rated["danger"].cat.codes.to_numpy()
    member = np.column_stack([*(codes == k for k in range(len(DANGER_CLASSES))), codes >= UPPER])
    sums = {}
    for name in [name for name in OUTCOMES if rated[name].sum() > 0]:
        amounts = member * rated[[name]].fillna(0).to_numpy()
        sums[name] = np.vstack([amounts.sum(axis=0), protocol.bootstrap.sums(amounts)])
    with np.errstate(invalid="ignore"):
        shares = {name: s / s[:, :-1].sum(axis=1, keepdims=True) for name, s in sums.items()}
        shares["rate"] = sums["fire"] / sums["days"]
    found = {}
    for name, share in shares.items():
        low, high = protocol.bootstrap.interval(share[1:])
        # Where every day or none has a fire, resampling sees no uncertainty, though there is some.
        low, high = np.where(low < high, [low, high], np.nan)
        limits = {"share": share[0], "low": low, "high": high}
        found[name] = pd.DataFrame(limits, [*DANGER_CLASSES, "upper"])[sums["days"][0] > 0]
    return pd.concat(found, names=["outcome", "class"])


@analysis()
def fire_rates(rated: pd.DataFrame = use(rated_days)) -> pd.DataFrame:
    """The share of days with fire in bins of the index's percentile, by region and time of year."""
    days = rated.dropna(subset="index")
    keys = [days["region"], days["date"].dt.month]
    place = days.groupby(keys)["index"].mean().groupby("region").rank(ascending=False)
    peak = place.reindex(pd.MultiIndex.from_arrays(keys)).to_numpy() <= 4
    edges = (
        [0, 25, 50, 75, 100]
        if len(days) < 500 * keys[0].nunique()
        else [0, 25, 50, 70, 85, 95, 100]
    )
    bins = days.assign(months=np.where(peak, PEAK, REST), bin=pd.cut(days["percentile"], edges))
    found = bins.groupby(["region", "months", "bin"]).agg(
        days=("fire", "size"),
        index=("index", "mean"),
        percentile=("percentile", "mean"),
        probability=("fire", "mean"),
    )
    enough = found["days"] >= min(FEWEST_IN_BIN, found["days"].max())
    return found[enough].droplevel("bin").reset_index()


@analysis(each=[*INDICES, *FURTHER], requires=rated_days, seconds=0.5)
def index_forecasts(
    part: str,
    study: Study,
    protocol: Protocol = use(fire_protocol),
    indices: pd.DataFrame = use(best_indices),
) -> pd.Series:
    """Held-out probabilities from the climatology and the logarithm of one index."""
    if part in FURTHER:
        index = np.log1p(further_index(study, part).clip(lower=0))
    else:
        index = log_indices(indices)[f"log_{part}"]
    if index[protocol.days.index].nunique() < 2:
        raise NotComputable(f"The data give no {part} that varies.")
    return protocol.held_out(protocol.regression(), index.to_frame("index"))


@analysis()
def index_skill(
    danger: Danger = use(danger_days),
    protocol: Protocol = use(fire_protocol),
    forecasts: dict[str, pd.Series] = use(index_forecasts),
) -> pd.DataFrame:
    """Each index's skill over the climatology, and its gain over the report's, best first."""
    if (own := forecasts.get(danger.index)) is None:
        raise NotComputable("The days that have the index all lie in one fold.")
    # An index with far fewer days would be judged on another climate.
    rivals = {
        n: f.where(own.notna()) for n, f in forecasts.items() if f.count() > 0.75 * own.count()
    }
    gain = protocol.skill(rivals, own, family=max(1, len(rivals) - 1)).drop(danger.index)
    found = protocol.skill(rivals).join(gain.rename(columns=GAIN)[list(GAIN.values())])
    return found.rename_axis("index").sort_values("skill", ascending=False)


@analysis(requires=index_skill, seconds=0.5)
def index_over_itself(
    danger: Danger = use(danger_days),
    protocol: Protocol = use(fire_protocol),
    forecasts: dict[str, pd.Series] = use(index_forecasts),
) -> pd.Series:
    """The index's skill over its regression without it, which can also improve the climatology."""
    without = protocol.held_out(protocol.regression(), protocol.days[[]])
    return protocol.skill({"index": forecasts[danger.index]}, without).iloc[0]


@download(requires=several_seasons)
def class_limits(danger: Danger = use(danger_days)) -> pd.DataFrame:
    """The FWI at which each region's local danger classes start, for ``--class-limits``."""
    if danger.index != "fwi":
        raise NotComputable("Class limits concern the FWI, which the readings cannot give.")
    return local_limits(danger.days["index"], danger.days["region"]).reset_index()


def _by_class(x: pd.DataFrame, y: np.ndarray, new: pd.DataFrame, model: Any) -> dict:
    """Forecast from each scale's class, with the local limits set on the training days."""
    days, found = pd.concat([x, new]), {}
    limits = local_limits(*(x[name].reset_index(drop=True) for name in ("fwi", "place")))
    effis = danger_class(days["fwi"]).codes
    local = local_class(days["fwi"], days["place"], limits).codes
    # A region with no training days keeps EFFIS's classes.
    for name, level in {"effis": effis, "local": np.where(local < 0, effis, local)}.items():
        steps = {DANGER_CLASSES[k]: 1.0 * (level >= k) for k in range(1, len(DANGER_CLASSES))}
        told = days.drop(columns=["fwi", "place"]).assign(**steps)
        found[name] = expected(fit(model, told.iloc[: len(y)], y), told.iloc[len(y) :])
        found[f"{name}_upper"] = 1.0 * (level[len(y) :] >= UPPER)
    return found


@analysis(seconds=1)
def scale_skill(
    danger: Danger = use(danger_days),
    rated: pd.DataFrame = use(rated_days),
    protocol: Protocol = use(fire_protocol),
    seasons: pd.DataFrame | None = optional(several_seasons),
) -> pd.DataFrame:
    """EFFIS's classes and local ones on held-out years: skill, and the upper classes' shares."""
    if danger.index != "fwi" or seasons is None or not protocol.blocks.whole_years:
        raise NotComputable("Testing local limits needs the FWI, and fires in five seasons.")
    values = pd.DataFrame({"fwi": rated["index"], "place": rated["region"].factorize()[0]})
    held_out = protocol.cross_validate(_by_class, protocol.regression(), values=values).dropna()
    found, days = protocol.skill(held_out[["effis", "local"]]), rated.loc[held_out.index]
    gain = protocol.skill(held_out[["local"]], held_out["effis"])
    found[list(GAIN.values())] = gain[list(GAIN)]
    totals = days[OUTCOMES].sum()
    for scale in ("effis", "local"):
        upper = held_out[f"{scale}_upper"] == 1
        shares = days.loc[upper, OUTCOMES].sum() / totals.where(totals > 0)
        by_region = upper.groupby(days["region"]).mean()
        found.loc[scale, [*OUTCOMES, "least", "most"]] = [*shares, by_region.min(), by_region.max()]
    return found.rename_axis("scale")
