"""The area under the ROC curve, in every resample of a block bootstrap at once."""

import numpy as np
from numpy.typing import ArrayLike

from ..stats.bootstrap import BlockBootstrap

MOST_LEVELS = 256


def _auc(ones: np.ndarray, zeros: np.ndarray) -> np.ndarray:
    """From the count of each class at each level of probability, the highest first."""
    ranked_above = ones.cumsum(axis=-1) - ones / 2
    with np.errstate(invalid="ignore"):
        return (zeros * ranked_above).sum(axis=-1) / (ones.sum(axis=-1) * zeros.sum(axis=-1))


def resampled_auc(
    truth: ArrayLike, probability: ArrayLike, bootstrap: BlockBootstrap
) -> tuple[float, np.ndarray]:
    """The AUC, and its value in each resample of these rows; NaN for rows of one class."""
    one, level = np.asarray(truth) == 1, np.unique(-np.asarray(probability), return_inverse=True)[1]
    ones, zeros = np.bincount(level, one), np.bincount(level, ~one)
    exact = _auc(ones, zeros)
    if len(ones) > MOST_LEVELS:
        # Resample merged levels, each with a like share of the classes, about the exact score.
        share = (ones / max(ones.sum(), 1) + zeros / max(zeros.sum(), 1)) / 2
        level = ((share.cumsum() - share) * MOST_LEVELS).astype(int).clip(0, MOST_LEVELS - 1)[level]
    cell, shape = bootstrap.block * MOST_LEVELS + level, (bootstrap.blocks, MOST_LEVELS)
    counts = [np.bincount(cell, each, np.prod(shape)).reshape(shape) for each in (one, ~one)]
    areas = _auc(*(bootstrap.weights @ each for each in counts))
    return float(exact), np.clip(areas + exact - _auc(*np.sum(counts, axis=1)), 0, 1)
