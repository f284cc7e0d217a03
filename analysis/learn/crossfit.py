"""Fitting estimators: side by side, on samples of the rows, and on a target of one value."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import numpy as np
from joblib import Parallel, delayed, parallel_config
from sklearn import config_context
from sklearn.base import clone, is_classifier
from sklearn.dummy import DummyClassifier, DummyRegressor
from threadpoolctl import ThreadpoolController

_thread_pools = cache(ThreadpoolController)


def _run[Result](function: Callable[..., Result], item: Any, arguments: tuple[Any, ...]) -> Result:
    # One thread, so that sums add up in the same order wherever this runs, and a cluster is not
    # sent a forest's trees one by one.
    alone = parallel_config(backend="sequential")
    with alone, _thread_pools().limit(limits=1), config_context(skip_parameter_validation=True):
        return function(item, *arguments)


def map_fits[Result](
    function: Callable[..., Result], items: Iterable[Any], *shared: Any
) -> list[Result]:
    """Call a module-level ``function(item, *shared)`` for each item, on joblib's backend."""
    return Parallel()(delayed(_run)(function, item, shared) for item in items)


def fit(estimator: Any, x: Any, y: np.ndarray) -> Any:
    """Fit a copy of `estimator`. A target that never varies gives a model that repeats it."""
    if (y == y[0]).all():
        return (DummyClassifier() if is_classifier(estimator) else DummyRegressor()).fit(x, y)
    return clone(estimator).fit(x, y)


def expected(model: Any, x: Any) -> np.ndarray:
    """The expected target: a classifier's probability of 1, or a regressor's prediction."""
    return model.predict_proba(x) @ model.classes_ if is_classifier(model) else model.predict(x)


def subsample(rows: int, most: int | None, seed: int = 0) -> np.ndarray:
    """The positions of all rows, or of a seeded sample of `most` of them."""
    if most is None or rows <= most:
        return np.arange(rows)
    return np.sort(np.random.default_rng(seed).choice(rows, most, replace=False))


def case_control(y: np.ndarray, most: int, seed: int = 0) -> np.ndarray:
    """The positions of at most `most` rows, with as near half of them zeros as there can be."""
    fewer, more = sorted((np.flatnonzero(y == 0), np.flatnonzero(y != 0)), key=len)
    fewer = fewer[subsample(len(fewer), most // 2, seed)]
    return np.union1d(fewer, more[subsample(len(more), most - len(fewer), seed)])
