"""The figures of the bulletin."""

import pandas as pd
import plotnine as p9

from ...analyses.fire_seasons import Danger, danger_days, normal_years
from ...exhibits import Figure, figure, optional, use
from ...exhibits.formats import day
from ...exhibits.plots import colour_scales, in_order, wrapped
from ...exhibits.seasons import INDEX_NAMES, MOST_PANELS, normal_year
from ...exhibits.theme import DANGER_COLOURS, FONT_SIZE, INK
from ...fwi.danger import DANGER_CLASSES
from .compute import forecast_danger, last_fortnight, region_standing


@figure()
def fortnight(
    danger: Danger = use(danger_days),
    standing: pd.DataFrame = use(region_standing),
    recent: pd.DataFrame = use(last_fortnight),
    forecast: pd.DataFrame | None = optional(forecast_danger),
) -> Figure:
    data = pd.concat({"Recorded": recent, "Forecast": forecast}, names=["kind"]).reset_index("kind")
    regions = standing.index[standing.index.isin(data["region"])][:MOST_PANELS]
    cells = data.set_index("region").loc[regions].reset_index()
    cells = cells.assign(
        region=in_order(cells["region"].map(wrapped), reverse=True),
        kind=pd.Categorical(cells["kind"], ["Recorded", "Forecast"]).remove_unused_categories(),
        when=(cells["date"] - danger.today).dt.days,
        danger=cells["danger"].astype(str).str.capitalize(),
        text=cells["index"].map("{:.0f}".format),
        ink=(cells["danger"] >= "extreme").map({True: "white", False: INK}),
    )
    dates = cells.drop_duplicates("when").set_index("when")["date"].sort_index()
    labels = [
        f"{d.day}\n{d:%b}" if d.day == 1 or k in (dates.index[0], 1) else f"{d.day}\n"
        for k, d in dates.items()
    ]
    colours = dict(zip(map(str.capitalize, DANGER_CLASSES), DANGER_COLOURS, strict=True))
    plot = (
        p9.ggplot(cells, p9.aes("when", "region"))
        + p9.geom_tile(p9.aes(fill="danger"), colour="white", size=0.6, width=1, height=1)
        + p9.geom_text(p9.aes(label="text", colour="ink"), size=FONT_SIZE - 1)
        + p9.scale_colour_identity()
        + colour_scales(colours, "fill")
        + p9.scale_x_continuous(breaks=list(dates.index), labels=labels, expand=(0, 0))
        + p9.facet_grid(cols="kind", scales="free_x", space="free_x")
        + p9.labs(x="", y="")
        + p9.theme(panel_grid_major=p9.element_blank())
    )
    worst = data.sort_values("index").iloc[-1]
    alt = (
        f"Each day's {INDEX_NAMES[danger.index]} by region, coloured by its class. The highest is "
        f"{worst['index']:.0f}, in {worst['region']} on {day(worst['date'])}."
    )
    return Figure(plot, data.rename(columns={"index": danger.index}), alt, 1.0 + 0.2 * len(regions))


@figure()
def season(
    danger: Danger = use(danger_days),
    standing: pd.DataFrame = use(region_standing),
    normals: pd.DataFrame = use(normal_years),
) -> Figure:
    return normal_year(normals, danger.index, list(standing.index))
