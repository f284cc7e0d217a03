"""The values and claims of the chapter on danger."""

import pandas as pd

from ...analyses.fire_seasons import Danger, danger_days
from ...analyses.further_indices import FURTHER
from ...data.schema import INDICES
from ...exhibits import NotComputable, Verdict, claim, use, values
from ...exhibits.formats import Value, count, percent, text
from ...exhibits.labels import place
from ..ensembles.common import skill
from .compute import class_shares, index_over_itself, index_skill, rated_days, scale_skill

LABELS = {name: name.upper() for name in INDICES} | {n: index.label for n, index in FURTHER.items()}


@values()
def rates(shares: pd.DataFrame = use(class_shares)) -> dict[str, Value]:
    rate = shares.loc["rate", "share"].drop("upper", errors="ignore")
    upper = shares["share"].unstack(fill_value=0).reindex(columns=["upper"], fill_value=0)["upper"]
    return {
        "lowest": percent(rate.iloc[0], 0),
        "highest": percent(rate.iloc[-1], 0),
        "upper_days": percent(upper["days"], 0),
        "upper_fire": percent(upper["fire"], 0),
        "upper_area": percent(upper.get("burned_area"), 0),
    }


@claim("The index says more about fire days than place and date do.")
def index_informs(
    danger: Danger = use(danger_days),
    scores: pd.DataFrame = use(index_skill),
    gain: pd.Series = use(index_over_itself),
) -> Verdict:
    own = scores.loc[danger.index]
    return Verdict(
        own["low"] > 0 and gain["low"] > 0,
        f"Its Brier skill is {skill(own)} over the climatology, and {skill(gain)} over the same "
        "regression without it.",
        {"skill": skill(own), "over_itself": skill(gain)},
    )


@claim("Another index tells fire days better than the report's own, and than place and date.")
def rival_better(scores: pd.DataFrame = use(index_skill)) -> Verdict:
    if (rivals := scores.dropna(subset="gain_skill")).empty:
        raise NotComputable("The readings give only one index.")
    better = (rivals["gain_low"] > 0) & (rivals["low"] > 0)
    name = better.idxmax()  # the first that is better, or else the most skilful
    shown = {"name": text(LABELS[name]), "gain": skill(rivals.loc[name], "gain_")}
    evidence = "The {name} has a skill over it of {gain}.".format(**shown)
    return Verdict(better.any(), evidence, shown | {"count": count(len(rivals))})


@values()
def spread(rated: pd.DataFrame = use(rated_days)) -> dict[str, Value]:
    rates = rated[rated["percentile"] > 90].groupby("region")["fire"].mean().sort_values()
    if len(rates) < 2:
        raise NotComputable("Only one region has the index.")
    ends = {"least": percent(rates.iloc[0], 0), "most": percent(rates.iloc[-1], 0)}
    return ends | {"least_in": place(rates.index[0]), "most_in": place(rates.index[-1])}


@claim("Local class limits tell fire days better than EFFIS's on held-out years.")
def local_limits_better(scores: pd.DataFrame = use(scale_skill)) -> Verdict:
    gain = skill(local := scores.loc["local"], "gain_")
    better = local["gain_low"] > 0 and local["low"] > 0
    return Verdict(better, f"Their Brier skill over EFFIS's is {gain}.", {"gain": gain})
