"""Declaring a model of fire days, which is then scored and shown beside the others."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV

from .step import Decorator, declare, parameters_of


@dataclass(frozen=True)
class Model:
    """A model's label, whether it is an ensemble, and the function that makes its estimator."""

    label: str
    ensemble: bool
    function: Callable[..., Any]

    def estimator(self, rows: int, seed: int) -> Any:
        """The estimator for so many `rows`, giving probabilities, with no seed left unset."""
        sized = "rows" in parameters_of(self.function)
        made = clone(self.function(rows=rows) if sized else self.function())
        if not hasattr(made, "predict_proba"):
            made = CalibratedClassifierCV(made, cv=3, ensemble=False)
        settings = made.get_params().items()
        unset = [name for name, value in settings if "random_state" in name and value is None]
        return made.set_params(**dict.fromkeys(unset, seed))


def model(label: str, *, ensemble: bool = False) -> Decorator:
    """Declare a function that returns a scikit-learn classifier of fire days.

    It is fitted in every fold on a data frame of place, season and the headline predictors, in
    order of date. The function's name is the model's in the downloads. If it has a parameter
    ``rows``, that receives the number of days, so that a long record can get cheaper settings.

    Examples
    --------
    >>> from sklearn.ensemble import ExtraTreesClassifier
    >>> @model("Extra trees", ensemble=True)
    ... def extra_trees():
    ...     return ExtraTreesClassifier(min_samples_leaf=20)
    """
    return lambda function: declare(function, Model(label, ensemble, function))
