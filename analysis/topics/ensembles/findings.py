"""The values and claims of the chapter on ensembles."""

import pandas as pd

from ...analyses.protocol import OUTCOMES, Protocol, fire_protocol
from ...exhibits import NotComputable, Study, Verdict, claim, use, values
from ...exhibits.formats import Value, Values, count, interval, number, percent, text
from .common import DRIVER_NAMES, furthest_region, skill
from .compute import forward, other_outcomes
from .predictor_sets import predictor_worth
from .scores import (
    ALERT_SHARE,
    adds_skill,
    fire_scores,
    headline_over,
    partial_effects,
    plain_scores,
    region_scores,
    seasonal_shares,
)


@claim("The weather adds skill to place and season.")
def beats_climatology(over: pd.DataFrame = use(headline_over)) -> Verdict:
    """The headline model beats the climatology, and itself without the weather."""
    return Verdict(
        adds_skill(over),
        f"The headline model’s Brier skill is {skill(over.loc['climatology'])} over the "
        f"climatology, and {skill(over.loc['without_weather'])} over itself without the weather.",
    )


@claim("The headline model adds skill to place, season and the FWI.")
def beats_index(
    scores: pd.DataFrame = use(fire_scores), over: pd.DataFrame = use(headline_over)
) -> Verdict:
    """It has climbed the first rung, and its interval over the second lies above zero."""
    if "index" not in over.index:
        raise NotComputable("The study has no Fire Weather Index.")
    gain, own = over.loc["index"], scores.loc["index"]
    shown = {"gain": skill(gain), "skill": skill(own), "hit_rate": percent(own["hit_rate"], 0)}
    evidence = f"Its skill over the second rung is {skill(gain)}."
    return Verdict(adds_skill(over) and gain["low"] > 0, evidence, shown)


@claim("An ensemble beats a single regression on the same predictors.")
def ensemble_helps(
    scores: pd.DataFrame = use(fire_scores), over: pd.DataFrame = use(headline_over)
) -> Verdict:
    """The weather has skill, and some simultaneous interval lies above zero."""
    wins = scores["gain_low"].dropna() > 0
    best = scores.loc[scores["gain_skill"].fillna(-1e9).idxmax()]
    worse = count(n) if (n := (scores["gain_high"] < 0).sum()) else Value("none", 0)
    shown = {"name": text(best["label"]), "gain": skill(best, "gain_"), "worse": worse}
    evidence = f"{wins.sum()} of {len(wins)} do. The largest gain is {shown['gain']}."
    return Verdict(adds_skill(over) and wins.any(), evidence, shown)


@claim("The weather adds skill when the models are fitted on earlier days alone.")
def holds_forward(
    forward: tuple[pd.DataFrame, pd.Series] = use(forward), over: pd.DataFrame = use(headline_over)
) -> Verdict:
    """The weather has skill in the blocked folds, and the forward interval lies above zero."""
    holds, score = adds_skill(over) and forward[1]["low"] > 0, skill(forward[1])
    return Verdict(holds, f"The skill is {score}.", {"skill": score})


@values()
def summary(
    scores: pd.DataFrame = use(fire_scores), over: pd.DataFrame = use(headline_over)
) -> Values:
    """The headline model's scores, beside the climatology's."""
    own, normal = scores.loc["headline"], scores.loc["climatology"]
    return {
        "skill": skill(own),
        "over_itself": skill(over.loc["without_weather"]),
        "regression_alone": skill(scores.loc["additive"]) if "additive" in scores.index else None,
        "days": count(own["rows"], "day"),
        "auc": number(own["auc"]),
        "climatology_auc": number(normal["auc"]),
        "accuracy": _accuracy(own),
        "alert_share": percent(ALERT_SHARE, 0),
        "hit_rate": percent(own["hit_rate"], 0),
        "climatology_hit_rate": percent(normal["hit_rate"], 0),
        "false_alarm_ratio": percent(own["false_alarm_ratio"], 0),
    }


def _accuracy(row: pd.Series) -> Value:
    return interval(row["accuracy"], row["accuracy_low"], row["accuracy_high"], 1, style=percent)


@values()
def design(protocol: Protocol = use(fire_protocol)) -> Values:
    years = count(protocol.bootstrap.blocks, protocol.blocks.unit.removesuffix("s"))
    return {
        "years": years if protocol.blocks.whole_years else None,
        "folds": count(len(protocol.folds)),
        "gap": count(protocol.settings.gap_days, "day"),
        "block_days": count(protocol.settings.block_days),
        "rate": percent(protocol.truth.mean()),
    }


@values()
def one_season(shares: pd.Series = use(seasonal_shares)) -> dict[str, Value]:
    """The reading that place and date account for best."""
    return {"reading": text(shares.index[0]), "share": percent(shares.iloc[0], 0)}


@values()
def worst_region(regions: pd.DataFrame = use(region_scores)) -> dict[str, Value]:
    """The region whose mean probability is furthest from its share of fire days."""
    return furthest_region(regions)


@values()
def day_before(worth: pd.DataFrame = use(predictor_worth)) -> Value:
    """The regression's skill from the previous day's predictors."""
    if "day_before" not in worth.index:
        raise NotComputable("Too few days follow a recorded day.")
    return skill(worth.loc["day_before"])


@values()
def drivers(effects: pd.DataFrame = use(partial_effects)) -> dict[str, Value]:
    """The widest partial effect, and how much of the weather's part the curves reproduce."""
    spans = effects.groupby("driver")["odds_ratio"].agg(lambda odds: odds.max() / odds.min())
    factor = number(float(f"{spans.max():.2g}"), int(spans.max() < 9.95))
    widest = {"widest": text(DRIVER_NAMES[spans.idxmax()]), "factor": factor}
    return widest | {"explained": percent(effects["explained"].iloc[0], 0)}


@values()
def outcome_skill(found: dict[str, tuple] = use(other_outcomes)) -> Values:
    return {n: skill(found[n][1].loc["headline"]) if n in found else None for n in OUTCOMES[1:]}


@values()
def has_earlier_scores(study: Study) -> Value:
    """How many scores the study lists under ``published``. An ``about.qmd`` can ask for this."""
    if not study.settings.published:
        raise NotComputable("The study lists no earlier scores.")
    return count(len(study.settings.published), "such score")


@values()
def shuffling(plain: pd.DataFrame = use(plain_scores)) -> dict[str, Value]:
    """The forest's accuracy on the day's weather, in blocked folds and in shuffled ones."""
    return {name: _accuracy(plain.loc["weather"].loc[name]) for name in ("forest", "shuffled")}
