"""What the stored forecasts show. Nothing here fits a model of fire again."""

import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.metrics import roc_auc_score, roc_curve
from sklearn.preprocessing import SplineTransformer

from ...analyses.climatology import HARMONICS, by_group, harmonics, link
from ...analyses.fitted import FittedModels, fitted_models
from ...analyses.headline import PLACE_AND_SEASON
from ...analyses.models import Model
from ...analyses.protocol import Protocol, fire_protocol
from ...exhibits import NotComputable, Study, analysis, declared, use
from ...learn.scores import resampled_auc
from ...learn.skill import skill_scores
from .compute import COMBINED, RUNGS, forecasts, ladder, without_weather
from .predictor_sets import plain_fits

ALERT_SHARE = 0.1  # of days: about as many as an agency can treat as exceptional
CURVE_POINTS = 100
CALIBRATION_EDGES = (0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 1)  # quantiles: most days are quiet
# What the partial effects are drawn against. The other predictors are made from the same weather.
DRIVERS = ("temperature", "humidity", "wind", "log_rain", "unsoaked_days", "log_dc")


def _with_limits(protocol: Protocol, found: pd.DataFrame, score: str) -> pd.DataFrame:
    """Accuracy at a cut of one half, or AUC, of each column: ``score, score_low, score_high``."""
    rows = []
    for _, p in found.reindex(protocol.days.index).items():
        known = p.notna().to_numpy()
        truth, bootstrap = protocol.truth[known], protocol.bootstrap.take(known)
        if score == "auc":
            estimate, draws = resampled_auc(truth, p[known], bootstrap)
        else:
            right = (p[known] > 0.5) == truth
            estimate, draws = right.mean(), bootstrap.means(right)
        rows.append((estimate, *bootstrap.interval(draws)))
    return pd.DataFrame(rows, found.columns, [score, f"{score}_low", f"{score}_high"])


def _on_alert(forecast: pd.Series, truth: pd.Series) -> dict[str, float]:
    """What follows from acting on the days with the highest forecasts."""
    known = forecast.dropna()
    fire, days = truth[known.index], max(round(ALERT_SHARE * len(known)), 1)
    caught = fire[known.nlargest(days).index].sum()
    return {
        "hit_rate": caught / max(fire.sum(), 1),
        "false_alarm_rate": (days - caught) / max((1 - fire).sum(), 1),
        "false_alarm_ratio": 1 - caught / days,
    }


def adds_skill(headline_over: pd.DataFrame) -> bool:
    """Whether a model beats both the climatology and itself without the weather, beyond noise.

    The second guards against crediting the weather with a pattern in the calendar that the
    climatology has smoothed away.
    """
    return bool((headline_over["low"][["climatology", "without_weather"]] > 0).all())


@analysis()
def headline_over(
    protocol: Protocol = use(fire_protocol),
    ladder: pd.DataFrame = use(ladder),
    blind: pd.Series = use(without_weather),
) -> pd.DataFrame:
    """The headline's skill over the "climatology", itself "without_weather", and any "index"."""
    rivals = ladder[["climatology", "index"]].assign(without_weather=blind)
    rivals = rivals.dropna(axis=1, how="all")
    return pd.concat(protocol.skill({str(n): ladder["headline"]}, r) for n, r in rivals.items())


@analysis(seconds=2)
def fire_scores(
    protocol: Protocol = use(fire_protocol),
    found: pd.DataFrame = use(forecasts),
    models: dict[str, Model] = declared(Model),
) -> pd.DataFrame:
    """A row a model, with its ``label``, its ``kind`` and every score.

    ``skill`` is over the climatology. An ensemble's ``gain_skill`` is over the headline's
    regression, with intervals that hold for all ensembles at once.
    """
    named = {name: (label, "The ladder") for name, label in RUNGS.items()}
    named["additive"] = "The headline’s regression", "Single models"
    named |= {n: (m.label, "Single models") for n, m in models.items() if not m.ensemble}
    named |= {n: (m.label, "Ensembles") for n, m in models.items() if m.ensemble}
    named |= {name: (label, "Ensembles") for name, label in COMBINED.items()}
    scores = pd.DataFrame(named, ["label", "kind"]).T
    scores = scores.loc[[name for name in named if name in found]]
    ensembles = list(scores.index[scores["kind"] == "Ensembles"])
    regression = found["additive" if "additive" in found else "headline"]
    ensembles += ["headline"] * ("additive" in found)
    alerts = {name: _on_alert(forecast, protocol.truth) for name, forecast in found.items()}
    return scores.join(
        [
            protocol.skill(found).rename(columns={"loss": "brier"}),
            protocol.skill(found[ensembles], regression, family=len(ensembles))[
                ["skill", "low", "high"]
            ].add_prefix("gain_"),
            *(_with_limits(protocol, found, score) for score in ("auc", "accuracy")),
            pd.DataFrame(alerts).T,
        ]
    ).rename_axis("model")


@analysis()
def plain_scores(
    protocol: Protocol = use(fire_protocol), fits: dict[str, pd.DataFrame] = use(plain_fits)
) -> pd.DataFrame:
    """The accuracy of each of the plain fits."""
    scores = {name: _with_limits(protocol, found, "accuracy") for name, found in fits.items()}
    return pd.concat(scores, names=["features", "model"])


def auc(forecast: pd.Series, truth: pd.Series) -> float:
    """The area under the ROC curve; NaN for days of one kind."""
    return roc_auc_score(truth, forecast) if truth.nunique() > 1 else np.nan


@analysis()
def region_scores(
    protocol: Protocol = use(fire_protocol), ladder: pd.DataFrame = use(ladder)
) -> pd.DataFrame:
    """Each region's ``rate`` of fire days, and the headline's ``mean``, ``auc`` and ``skill``."""
    losses, found = protocol.loss(ladder[["climatology", "headline"]]), []
    for region, days in protocol.days.groupby("region"):
        truth, forecast, loss = (x.loc[days.index] for x in (protocol.truth, ladder, losses))
        skill = skill_scores(loss[["headline"]], loss["climatology"], protocol.cluster)
        if truth.nunique() == 1:  # there was nothing to tell apart
            skill[["skill", "low", "high"]] = np.nan
        headline = forecast["headline"]
        means = {"rate": truth.mean(), "mean": headline.mean(), "auc": auc(headline, truth)}
        found.append(skill.assign(region=region, **means))
    return pd.concat(found).sort_values("rate", ascending=False).reset_index(drop=True)


@analysis()
def reliability(
    protocol: Protocol = use(fire_protocol), ladder: pd.DataFrame = use(ladder)
) -> pd.DataFrame:
    """For each region, the mean ``forecast`` and ``observed`` share of days with like forecasts."""
    days = protocol.days.assign(forecast=ladder["headline"], observed=protocol.truth)
    rank = days.groupby("region")["forecast"].rank(pct=True)
    each = len(days) / days["region"].nunique()
    edges = CALIBRATION_EDGES if each >= 2_500 else np.linspace(0, 1, 4 if each < 500 else 7)
    bins = days.groupby(["region", pd.cut(rank, edges)])[["forecast", "observed"]]
    return bins.mean().assign(days=bins.size()).droplevel(1).reset_index()


@analysis()
def roc_curves(
    protocol: Protocol = use(fire_protocol), ladder: pd.DataFrame = use(ladder)
) -> pd.DataFrame:
    """Each rung's ``hit_rate`` against its ``false_alarm_rate``."""
    curves = []
    for name in RUNGS:
        forecast = ladder[name].dropna()
        if (truth := protocol.truth[forecast.index]).nunique() > 1:
            false_alarms, hits, _ = roc_curve(truth, forecast)
            kept = np.unique(np.linspace(0, len(hits) - 1, CURVE_POINTS).astype(int))
            rates = {"false_alarm_rate": false_alarms[kept], "hit_rate": hits[kept]}
            curves.append(pd.DataFrame({"model": name, **rates}))
    return pd.concat(curves, ignore_index=True)


@analysis(seconds=1)
def partial_effects(
    protocol: Protocol = use(fire_protocol), models: FittedModels = use(fitted_models)
) -> pd.DataFrame:
    """The model that `predict` uses, summarised by a smooth curve for each of `DRIVERS`.

    Moving one predictor alone would hold fixed the others that are made from the same reading.
    So the model's log-odds are regressed on splines of the drivers, beside place and season.
    ``explained`` is the share of what the weather adds to the log-odds that the curves reproduce.
    """
    fitted = models.outcomes["fire"]
    x = fitted.inputs(protocol.days, protocol.predictors.values)
    log_odds = link(fitted.model.forecasts(x)["headline"], counts=False)
    region = pd.factorize(x["region"])[0]
    place = np.hstack(
        [x.filter(PLACE_AND_SEASON), harmonics(x.index, 2), np.eye(region.max() + 1)[region]]
    )
    drivers = x.filter(DRIVERS)
    drivers = drivers.clip(*drivers.quantile([0.01, 0.99]).to_numpy(), axis=1)
    drivers = drivers.loc[:, drivers.nunique() > 1]
    if drivers.empty:
        raise NotComputable("The weather varies on too few days to show its effects.")
    splines = SplineTransformer(n_knots=4 if protocol.ample else 3, degree=2).fit(drivers)
    designs = place, np.hstack([splines.transform(drivers), place])
    without, summary = (Ridge(0.1).fit(design, log_odds) for design in designs)
    left = [1 - m.score(d, log_odds) for m, d in zip((without, summary), designs, strict=True)]
    usual, curves = drivers.median().to_frame().T, []
    for name, values in drivers.items():
        grid = np.linspace(values.min(), values.max(), 30)
        moved = splines.transform(usual.loc[[0] * len(grid)].assign(**{str(name): grid}))
        effect = (moved - splines.transform(usual)) @ summary.coef_[: moved.shape[1]]
        scale = np.expm1(grid) if name in DRIVERS[3:] else grid
        curves.append(pd.DataFrame({"driver": name, "value": scale, "odds_ratio": np.exp(effect)}))
    return pd.concat(curves, ignore_index=True).assign(explained=1 - left[1] / max(left[0], 1e-12))


@analysis()
def seasonal_shares(study: Study, protocol: Protocol = use(fire_protocol)) -> pd.Series:
    """In a single season, the share of each reading's variance that place and date account for."""
    if protocol.blocks.years:
        raise NotComputable("The record has more than one season.")
    readings = study.table.loc[protocol.days.index, protocol.predictors.weather]
    region, names = pd.factorize(protocol.days["region"])
    season = np.column_stack([np.ones(len(region)), harmonics(protocol.days["date"], HARMONICS)])
    terms = by_group(region, len(names), season).toarray()
    left = readings - Ridge(1e-3).fit(terms, readings).predict(terms).reshape(readings.shape)
    return (1 - left.var() / readings.var()).sort_values(ascending=False)
