"""The headline models fitted on every labelled day, as `predict` uses them."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..data.study import Study
from ..errors import NotComputable
from .headline import Headline
from .predictors import Predictors, predictors
from .protocol import OUTCOMES, Preparation, Protocol
from .requirements import both_classes
from .step import analysis, use


@dataclass(frozen=True)
class FittedModel:
    """The headline model of one outcome, and the predictors (`columns`) that it takes."""

    preparation: Preparation
    model: Headline
    columns: list[str]

    @classmethod
    def of(cls, protocol: Protocol) -> FittedModel:
        """Fit on all of the protocol's days."""
        preparation = protocol.prepare(np.arange(len(protocol.days)))
        fitted = cls(preparation, protocol.headline_model(), list(protocol.predictors.values))
        x = fitted.inputs(protocol.days, protocol.predictors.values)
        fitted.model.fit(x, protocol.truth.to_numpy())
        return fitted

    def inputs(self, days: pd.DataFrame, values: pd.DataFrame) -> pd.DataFrame:
        """What the model is given for `days`, whose required predictors are known."""
        told = self.preparation.climatology.place_and_season(days)
        return told.join(self.preparation.complete(values[self.columns])).set_axis(days["date"])

    def forecast(self, days: pd.DataFrame, values: pd.DataFrame) -> pd.DataFrame:
        """Each day's ``climatology`` and ``headline``, and if a predictor was ``estimated``."""
        values = values.reindex(columns=self.columns)
        known = values[self.preparation.required].notna().all(axis=1)
        found = pd.DataFrame(
            {"climatology": self.preparation.climatology.predict(days)}, days.index
        )
        found["headline"], found["estimated"] = np.nan, known & values.isna().any(axis=1)
        if known.any():
            x = self.inputs(days[known], values[known])
            found.loc[known, "headline"] = self.model.forecasts(x)["headline"]
        return found


@dataclass(frozen=True)
class FittedModels:
    """A model of fire days, then one for each other of `OUTCOMES` that the study allows.

    Attributes
    ----------
    weather
        The readings that they need.
    days, ranges
        The training days, and the least and greatest there of each reading and of its history.
    """

    outcomes: dict[str, FittedModel]
    weather: list[str]
    days: pd.DataFrame
    ranges: pd.DataFrame


@analysis(requires=both_classes, seconds=3)
def fitted_models(study: Study, predictors: Predictors = use(predictors)) -> FittedModels:
    """Fit the headline model of each outcome on the whole study."""
    protocol = Protocol.of(study, "fire", predictors)
    outcomes = {"fire": FittedModel.of(protocol)}
    for outcome in OUTCOMES[1:]:
        with suppress(NotComputable):
            outcomes[outcome] = FittedModel.of(Protocol.of(study, outcome, predictors))
    seen = study.table[predictors.weather].join(predictors.of("history", "indices"))
    ranges = seen.loc[protocol.days.index].agg(["min", "max"])
    return FittedModels(outcomes, predictors.weather, protocol.days, ranges)
