"""The figures of the fire climate."""

import calendar

import pandas as pd
import plotnine as p9

from ...analyses.fire_seasons import normal_years, several_seasons
from ...exhibits import Figure, figure, use
from ...exhibits.formats import names
from ...exhibits.plots import few_breaks, heat_map, in_order
from ...exhibits.seasons import normal_year
from ...exhibits.theme import ACCENT, WARM
from .compute import burning_days, pooled, quantity_names, season_trends, yearly_series


def _by_severity(seasons: pd.DataFrame) -> list[str]:
    return list(seasons["severity"].groupby("region").mean().sort_values(ascending=False).index)


@figure()
def normal(
    normals: pd.DataFrame = use(normal_years), seasons: pd.DataFrame = use(several_seasons)
) -> Figure:
    return normal_year(normals, normals["index"].iloc[0], _by_severity(seasons))


@figure()
def drought(
    normals: pd.DataFrame = use(normal_years), seasons: pd.DataFrame = use(several_seasons)
) -> Figure:
    return normal_year(normals, "dc", _by_severity(seasons))


@figure()
def trends(
    labels: dict[str, str] = use(quantity_names),
    series: dict[str, pd.Series] = use(yearly_series),
    trends: pd.DataFrame = use(season_trends),
) -> Figure:
    data = pd.concat({name: pooled(series[name]) for name in series}, names=["quantity"])
    lines = trends[trends["region"].isna()].set_index("quantity")
    data = data.rename("value").reset_index().join(lines[["slope", "intercept"]], on="quantity")
    data["trend"] = data.pop("intercept") + data.pop("slope") * data["season"]
    plot = (
        p9.ggplot(data.assign(panel=in_order(data["quantity"].map(labels))), p9.aes("season"))
        + p9.geom_line(p9.aes(y="value"), colour=ACCENT, size=0.4)
        + p9.geom_point(p9.aes(y="value"), colour=ACCENT, size=1, stroke=0)
        + p9.geom_line(p9.aes(y="trend"), colour=WARM, size=0.6)
        + p9.facet_wrap("panel", ncol=3, scales="free_y")
        + few_breaks("y")
        + p9.scale_x_continuous(breaks=range(1800, 2200, 5 * (1 + data["season"].nunique() // 16)))
        + p9.labs(x="", y="")
    )
    slopes = names(f"{labels[n]} {10 * lines.loc[n, 'slope']:+,.1f}" for n in series)
    alt = f"Each season's values, with trends a decade of: {slopes}."
    return Figure(plot, data, alt, height=0.3 + 1.3 * -(-len(series) // 3))


@figure()
def fire_calendar(burning: pd.DataFrame = use(burning_days)) -> Figure:
    days = burning.assign(month=burning["date"].dt.month)
    totals = days.groupby(["region", "month"])[["fire", "burned_area"]].sum()
    regions = totals["burned_area"].groupby("region").sum().nlargest(12).index

    def panel(column: str, title: str) -> p9.ggplot:
        shares = (100 * totals[column] / totals[column].sum()).unstack()
        shares = shares.reindex(index=regions, columns=range(1, 13)).fillna(0)
        letters = [name[0] for name in calendar.month_abbr[1:]]
        return heat_map(shares.set_axis(letters, axis=1), digits=0, x_label=title)

    plot = panel("fire", "Share of fire days (%)") | (
        panel("burned_area", "Share of area burned (%)") + p9.theme(axis_text_y=p9.element_blank())
    )
    region, month = totals["burned_area"].idxmax()
    alt = (
        "Shares of the fire days and of the area burned, by region and month. "
        f"Most burned in {region} in {calendar.month_name[month]}."
    )
    return Figure(plot, totals.reset_index(), alt, height=0.6 + 0.21 * len(regions))
