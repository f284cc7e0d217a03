"""The seasons of the study as a whole, their trends and steps, and where the area burns."""

import pandas as pd

from ...analyses.fire_seasons import KEYS, Danger, danger_days, season_totals, several_seasons
from ...data.schema import WEATHER
from ...data.seasons import well_covered
from ...exhibits import NotComputable, Study, analysis, download, use
from ...exhibits.labels import with_unit
from ...stats.trend import largest_step, sen_trend

FEWEST_FOR_TREND = 10
ALL = "Whole area"
TOTALS = ("fire", "fires", "burned_area")
COUNTED = ["length", "above_90", "above_97"]


@download()
def seasons(totals: pd.DataFrame = use(season_totals)) -> pd.DataFrame:
    """Each region's seasons, with their fires, hectares burned and mean severity."""
    return totals[["days", "fires", "burned_area", "severity"]].reset_index()


def pooled(values: pd.Series) -> pd.Series:
    """Each season's mean over the regions, or total for fires, if half of them have it.

    An absent region is taken to depart from its own mean as the others do from theirs.
    """
    wide = values.unstack("region").dropna(axis=1, how="all").sort_index()
    wide, usual = wide[wide.notna().mean(axis=1) >= 0.5], wide.mean()
    if values.name in ("temperature", "humidity"):
        return (wide - usual).mean(axis=1) + usual.mean()
    ratio = (wide.sum(axis=1) / (wide.notna() * usual).sum(axis=1)).fillna(0)
    return ratio * (usual.sum() if values.name in TOTALS else usual.mean())


def ranked(seasons: pd.DataFrame) -> pd.DataFrame:
    """The study's seasons, the most severe first, with severity as a share of its mean."""
    found = pd.DataFrame({name: pooled(seasons[name]) for name in ["severity", *COUNTED]})
    if found.empty:
        raise NotComputable("No season is well covered in half of the regions.")
    found = found.join(seasons[list(TOTALS)].groupby("season").sum(min_count=1))
    return found.assign(
        relative=found["severity"] / found["severity"].mean(),
        rank=found["severity"].rank(ascending=False, method="min").astype(int),
    ).sort_values("rank")


@analysis()
def fire_climate(seasons: pd.DataFrame = use(several_seasons)) -> pd.DataFrame:
    """The finished seasons, ranked. The chapter needs this."""
    return ranked(seasons)


@analysis(requires=fire_climate)
def yearly_series(
    danger: Danger = use(danger_days), seasons: pd.DataFrame = use(several_seasons)
) -> dict[str, pd.Series]:
    """By region and season, each quantity that has enough seasons for a trend."""
    days, found = danger.days, {"severity": seasons["severity"]}
    for name in (*WEATHER, "fires", "fire", "burned_area"):
        if days[name].notna().any():
            known = days[well_covered(days, name, days["season"])].groupby(KEYS)[name]
            found[name] = (known.sum() if name in TOTALS else known.mean()).reindex(seasons.index)
    found = {
        name: series for name, series in found.items() if len(pooled(series)) >= FEWEST_FOR_TREND
    }
    if "severity" not in found:
        raise NotComputable(f"A trend takes {FEWEST_FOR_TREND} well-covered seasons.")
    return found


def _by_region(values: pd.Series) -> dict[str, pd.Series]:
    wide = values.unstack("region").sort_index()
    regions = {str(name): own.dropna() for name, own in wide.items() if wide.shape[1] > 1}
    return {name: own for name, own in regions.items() if len(own) >= FEWEST_FOR_TREND}


@analysis()
def season_trends(series: dict[str, pd.Series] = use(yearly_series)) -> pd.DataFrame:
    """Each quantity's trend a year, for the whole study (with no region) and then each region."""
    return pd.DataFrame(
        {"quantity": name, "region": region, "seasons": len(own), **sen_trend(own)._asdict()}
        for name, values in series.items()
        for region, own in [(None, pooled(values)), *_by_region(values).items()]
    )


@analysis()
def season_steps(series: dict[str, pd.Series] = use(yearly_series)) -> pd.DataFrame:
    """The steps in the weather and the count of fires that pass a 5% test of all series at once.

    Among three regions or more, a region's weather is taken less the others' median departure,
    since a change of station moves one region and the climate moves them all.
    """
    found = []
    for name in [name for name in series if name not in ("severity", "burned_area")]:
        regions = _by_region(series[name])
        if name in WEATHER and len(regions) >= 3:
            departures = pd.DataFrame(regions) - pd.DataFrame(regions).mean()
            for region in regions:
                regions[region] -= departures.drop(columns=region).median(axis=1)
        for place, own in [(ALL, pooled(series[name])), *regions.items()]:
            if own.count() >= FEWEST_FOR_TREND:
                found.append((name, place, *largest_step(own.dropna())))
    steps = pd.DataFrame(found, columns=["quantity", "region", "season", "size", "p"])
    steps["p"] *= len(steps)
    return steps[steps["p"] < 0.05].sort_values("p")


@analysis(requires=fire_climate)
def burning_days(danger: Danger = use(danger_days)) -> pd.DataFrame:
    """The days on which some area burned, the worst first."""
    days = danger.days[danger.days["burned_area"] > 0]
    if len(days) < 100:
        raise NotComputable("This needs the area burned on at least 100 days.")
    return days.sort_values("burned_area", ascending=False, kind="stable")


@analysis()
def quantity_names(study: Study, danger: Danger = use(danger_days)) -> dict[str, str]:
    """Each quantity's heading, with its unit."""
    return {
        "severity": "Severity rating" if danger.index == "fwi" else "Keetch–Byram index (mm)",
        **{name: with_unit(name) for name in ("temperature", "humidity", "wind")},
        "rain": "Rain (mm a day)",
        "fire": "Fire days",
        "fires": "Detections" if study.record_kind == "satellite" else "Fires",
        "burned_area": "Area burned (ha)",
    }
