"""The tables of the chapter on ensembles."""

import pandas as pd

from ...analyses.models import Model
from ...analyses.protocol import Protocol, fire_protocol
from ...exhibits import Study, Table, cite, count, declared, gt, shade, table, use
from .common import skills
from .compute import RUNGS, other_outcomes
from .findings import has_earlier_scores
from .predictor_sets import FEW_MODELS, PLAIN_SETS, SETS, extra_gains, predictor_worth
from .scores import fire_scores, plain_scores, region_scores


def _score_columns(scores: pd.DataFrame) -> dict[str, pd.Series]:
    return {
        "Model": scores["label"],
        "Brier score": scores["brier"],
        "Skill": skills(scores).mask(scores.index == "climatology"),
        "AUC": scores["auc"],
    }


@table()
def rungs(study: Study, scores: pd.DataFrame = use(fire_scores)) -> Table:
    """The scores of each rung of the ladder."""
    data = scores[scores.index.isin(RUNGS)].dropna(axis=1, how="all")
    alerts = {"Fire days caught": data["hit_rate"], "False alerts": data["false_alarm_ratio"]}
    shown = gt(pd.DataFrame(_score_columns(data) | alerts), decimals=3)
    shown = shown.fmt_number("Brier score", decimals=4)
    most, fewest = data["rows"].max(), data["rows"].min()
    lacking = {
        "Days left out for want of a label or a reading": len(study.table) - most,
        "Further days without an FWI, left out of its row and of its yardstick": most - fewest,
    }
    note = " ".join(f"{which}: {count(n)}." for which, n in lacking.items() if n)
    return Table(data.reset_index(), shown.fmt_percent(list(alerts), decimals=0), note)


@table()
def all_scores(scores: pd.DataFrame = use(fire_scores)) -> Table:
    """Every score of every model."""
    columns = {"Kind": scores["kind"], **_score_columns(scores), "Accuracy": scores["accuracy"]}
    shown = gt(pd.DataFrame(columns), grouped=True, decimals=3).fmt_number(
        "Brier score", decimals=4
    )
    note = "Accuracy calls a fire above a probability of one half. The CSV has further intervals."
    return Table(scores.reset_index(), shown.fmt_percent("Accuracy", decimals=1), note)


@table()
def regions(scores: pd.DataFrame = use(region_scores)) -> Table:
    """The headline model in each region."""
    shares = {"Fire days": scores["rate"], "Mean probability": scores["mean"]}
    columns = {"Region": scores["region"], **shares, "Skill": skills(scores), "AUC": scores["auc"]}
    shown = gt(pd.DataFrame(columns)).fmt_percent([*shares], decimals=1)
    return Table(scores.rename(columns={"loss": "brier"}), shown)


@table()
def worth(scores: pd.DataFrame = use(predictor_worth)) -> Table:
    """The linear regression's skill on each set of predictors."""
    shown = {"Predictors": scores.index.map(SETS), "Days": scores["rows"], "Skill": skills(scores)}
    if "gain_skill" in scores:
        shown["Skill over the row above"] = skills(scores, "gain_")
    return Table(scores.reset_index(names="features"), pd.DataFrame(shown))


@table()
def extra_predictors(gains: pd.DataFrame = use(extra_gains)) -> Table:
    """What each listed column adds to the headline model."""
    shown = {"Column": gains.index, "Days": gains["rows"], "Skill added": skills(gains)}
    note = "Days without the column are left out of both models."
    return Table(gains.reset_index(names="column"), pd.DataFrame(shown), note)


@table()
def outcomes(study: Study, found: dict[str, tuple] = use(other_outcomes)) -> Table:
    """The ladder for large-fire days and for the number of fires."""
    scores = {name: pair[1] for name, pair in found.items()}
    data = pd.concat(scores, names=["outcome", "model"]).reset_index()
    names = {"fires": "The number of fires (Poisson deviance)"}
    if hectares := study.settings.fires.large_fire_ha:
        names["large_fire"] = f"A fire of {hectares:g} ha or more (Brier score)"
    columns = {
        "Outcome": data["outcome"].map(names),
        "Model": data["model"].map(RUNGS),
        "Score": data["loss"],
        "Skill": skills(data).mask(data["model"] == "climatology"),
    }
    return Table(data, gt(pd.DataFrame(columns), grouped=True, decimals=4))


@table()
def accuracy(
    scores: pd.DataFrame = use(plain_scores), models: dict[str, Model] = declared(Model)
) -> Table:
    """The accuracy of a few models on each plain set of predictors."""
    wide = scores["accuracy"].unstack(sort=False)[list(FEW_MODELS)]
    wide = wide.rename(index=PLAIN_SETS, columns=lambda name: models[name].label)
    shown = gt(wide.reset_index(names="Predictors")).fmt_percent(list(wide), decimals=1)
    note = "The CSV gives each score’s interval."
    return Table(scores.reset_index(), shown.pipe(shade, list(wide), 0.5, 1), note)


@table()
def earlier_scores(study: Study) -> Table:
    """The scores that earlier work reported."""
    has_earlier_scores(study)
    data = pd.DataFrame([score.model_dump() for score in study.settings.published])
    columns = data[["model", "predictors", "validation", "accuracy"]].rename(columns=str.capitalize)
    shown = gt(columns.assign(Source=data["citation"].map(cite)))
    return Table(data, shown.fmt_percent("Accuracy", decimals=1))


@table()
def model_settings(
    protocol: Protocol = use(fire_protocol), models: dict[str, Model] = declared(Model)
) -> Table:
    """The estimators as they were made."""
    rows, seed = len(protocol.days), protocol.settings.seed
    others = {model.label: model.estimator(rows, seed) for model in models.values()}
    estimators = {RUNGS["headline"]: protocol.headline_model(), **others}
    calls = [" ".join(made.__repr__(N_CHAR_MAX=10_000).split()) for made in estimators.values()]
    data = pd.DataFrame({"model": list(estimators), "estimator": calls})
    data = data.replace({"estimator": r" at 0x\w+"}, "", regex=True)  # it differs in every run
    note = "Settings that are not shown are at their defaults. Each random_state is a seed."
    shown = data.replace({"estimator": "="}, " = ", regex=True)  # so that long calls can wrap
    return Table(data, shown.rename(columns=str.capitalize), note)
