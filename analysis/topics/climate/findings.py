"""The values and claims of the fire climate."""

import calendar

import pandas as pd

from ...analyses.fire_seasons import Danger, danger_days, season_totals, seasons_to_date
from ...exhibits import NotComputable, Verdict, claim, use, values
from ...exhibits.formats import Value, Values, count, day, interval, number, percent, text
from ...exhibits.seasons import INDEX_NAMES
from .compute import (
    burning_days,
    fire_climate,
    pooled,
    quantity_names,
    ranked,
    season_steps,
    season_trends,
    yearly_series,
)


@values()
def index(danger: Danger = use(danger_days)) -> Value:
    return text(INDEX_NAMES[danger.index])


@values()
def record(
    danger: Danger = use(danger_days), ranks: pd.DataFrame = use(fire_climate)
) -> dict[str, Value]:
    months = danger.days.groupby(danger.days["date"].dt.month)["index"].mean()
    return {
        "seasons": count(len(ranks)),
        "peak": text(calendar.month_name[months.idxmax()]),
        "severity": number(ranks["severity"].mean()),
        "worst": text(ranks.index[0]),
        "worst_severity": percent(ranks["relative"].iloc[0] - 1, 0),
        "worst_days": number(ranks["above_97"].iloc[0], 0),
        "usual_days": number(ranks["above_97"].mean(), 0),
    }


@values()
def unfinished(
    danger: Danger = use(danger_days),
    totals: pd.DataFrame = use(season_totals),
    to_date: pd.DataFrame = use(seasons_to_date),
) -> dict[str, Value]:
    ranks, season = ranked(to_date), danger.position()["season"].mode()[0]
    if totals["finished"].all() or season not in ranks.index:
        raise NotComputable("No season is both unfinished and well covered so far.")
    return {
        "date": day(danger.today),
        "rank": count(ranks.loc[season, "rank"]),
        "seasons": count(len(ranks)),
        "severity": percent(ranks.loc[season, "relative"], 0),
    }


def _overall(trends: pd.DataFrame, *quantities: str) -> pd.Series:
    rows = trends[trends["region"].isna() & trends["quantity"].isin(quantities)]
    if rows.empty:
        raise NotComputable("The record of fires is too short for a trend.")
    return rows.iloc[0]


def _a_decade(trend: pd.Series, digits: int) -> Value:
    return interval(10 * trend["slope"], 10 * trend["low"], 10 * trend["high"], digits)


@claim("The seasons have become more severe.")
def severity_rises(trends: pd.DataFrame = use(season_trends)) -> Verdict:
    change = _a_decade(trend := _overall(trends, "severity"), 2)
    return Verdict(trend["low"] > 0, f"Severity changes by {change} a decade.", {"change": change})


@claim("Recorded fires have become fewer, with no sign that the seasons have become milder.")
def fires_fall_alone(
    labels: dict[str, str] = use(quantity_names),
    series: dict[str, pd.Series] = use(yearly_series),
    trends: pd.DataFrame = use(season_trends),
) -> Verdict:
    fires, severity = _overall(trends, "fire", "fires"), _overall(trends, "severity")
    totals, change = pooled(series[fires["quantity"]]), _a_decade(fires, 0)
    shown = {"counted": text(labels[fires["quantity"]].lower()), "change": change}
    shown |= {"first": number(totals[:5].mean(), 0), "last": number(totals[-5:].mean(), 0)}
    evidence = f"A decade changes fires by {change}, severity by {_a_decade(severity, 2)}."
    return Verdict(fires["high"] < 0 <= severity["slope"], evidence, shown)


@claim("A yearly series has a step, such as a change of station or of recording would make.")
def has_steps(steps: pd.DataFrame = use(season_steps)) -> Verdict:
    return Verdict(len(steps) > 0, f"The test finds {count(len(steps), 'step')}.")


@values()
def burning(danger: Danger = use(danger_days), days: pd.DataFrame = use(burning_days)) -> Values:
    """The ``largest`` hundredth of the fires is taken from each day's largest."""
    months = days.groupby(days["date"].dt.month)["burned_area"].sum()
    sizes = danger.days["largest_fire"].nlargest(max(1, int(danger.days["fires"].sum() // 100)))
    single = danger.days[["fires", "largest_fire"]].notna().any().all()
    return {
        "month": text(calendar.month_name[months.idxmax()]),
        "month_share": percent(months.max() / months.sum(), 0),
        "percentile": number(days["percentile"].head(20).median(), 0),
        "largest": count(len(sizes)) if single else None,
        "largest_share": percent(sizes.sum() / months.sum(), 0) if single else None,
    }
