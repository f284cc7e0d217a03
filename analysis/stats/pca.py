"""Principal components, their uncertainty, and how far two sets of them agree."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
lazy from scipy import linalg, optimize

from ..errors import NotComputable
from .bootstrap import BlockBootstrap
from .summary import varying


@dataclass(frozen=True)
class Components:
    """The principal components of a table, named PC1, PC2 and so on.

    Attributes
    ----------
    centre, scale
        What is subtracted from each variable, and what it is then divided by.
    loadings
        One unit column per component, signed so that its largest entry is positive.
    shares
        Each component's share of the total variance.
    rows
        How many complete rows were used.
    """

    centre: pd.Series
    scale: pd.Series
    loadings: pd.DataFrame
    shares: pd.Series
    standardised: bool
    rows: int

    @property
    def variables(self) -> list[str]:
        """The columns that were used."""
        return list(self.loadings.index)

    def needed(self, share: float = 0.9) -> int:
        """How many components it takes to explain `share` of the variance."""
        return int((self.shares.cumsum() < share - 1e-12).sum()) + 1

    def scaled(self, table: pd.DataFrame) -> pd.DataFrame:
        """Centre and scale rows as the fitted ones were."""
        return (table[self.variables] - self.centre) / self.scale

    def scores(self, table: pd.DataFrame) -> pd.DataFrame:
        """Project rows on the components; an incomplete row gets NaN."""
        return self.scaled(table) @ self.loadings


def principal_components(table: pd.DataFrame, *, standardise: bool = True) -> Components:
    """Decompose the complete rows of `table`, leaving out empty and constant columns.

    >>> table = pd.DataFrame({"a": [1, 2, 3, 4], "b": [2, 4, 6, 8], "c": 5})
    >>> principal_components(table).loadings["PC1"].round(3).to_dict()
    {'a': 0.707, 'b': 0.707}
    """
    complete = table[varying(table)].dropna().astype(float)
    complete = complete[varying(complete)]
    rows, width = complete.shape
    if width < 2 or rows <= width:
        raise NotComputable(
            "Principal components need two attributes that vary, "
            "and more complete rows than attributes."
        )
    centre = complete.mean()
    scale = complete.std() if standardise else pd.Series(1.0, complete.columns)
    _, singular, axes = np.linalg.svd((complete - centre) / scale, full_matrices=False)
    # Rounding lets the first of two equally large entries decide the sign on every machine.
    largest = axes[np.arange(width), np.abs(axes).round(10).argmax(axis=1)]
    names = [f"PC{k + 1}" for k in range(width)]
    loadings = pd.DataFrame(axes.T * np.sign(largest), complete.columns, names)
    shares = pd.Series(singular**2 / (singular**2).sum(), names)
    return Components(centre, scale, loadings, shares, standardise, rows)


def component_intervals(
    fitted: Components, table: pd.DataFrame, bootstrap: BlockBootstrap
) -> tuple[dict[str, np.ndarray], dict[str, np.ndarray]]:
    """Repeat the analysis in each resample, matching its components to `fitted` in order and sign.

    `bootstrap` is over the rows of `table`; incomplete ones are skipped.

    Returns
    -------
    loadings
        The ``low`` and ``high`` limits, component by component.
    shares
        Their ``low`` and ``high`` limits, and ``in_place``: the share of resamples in which the
        component kept its rank. A low one warns that it trades places with a neighbour.
    """
    variance, axes = np.linalg.eigh(_resampled_covariance(fitted, table, bootstrap))
    variance, axes = variance[:, ::-1], axes[:, :, ::-1]
    reference = fitted.loadings.to_numpy()
    partner = np.array(
        [optimize.linear_sum_assignment(c, maximize=True)[1] for c in np.abs(reference.T @ axes)]
    )
    matched = np.take_along_axis(axes, partner[:, None, :], axis=2)
    matched *= np.where((matched * reference).sum(axis=1, keepdims=True) < 0, -1, 1)

    low, high = bootstrap.interval(matched)
    with np.errstate(invalid="ignore"):
        least, most = bootstrap.interval(variance / variance.sum(1, keepdims=True))
    in_place = (partner == np.arange(len(reference))).mean(axis=0)
    loadings = {"low": low.T.ravel(), "high": high.T.ravel()}
    return loadings, {"low": least, "high": most, "in_place": in_place}


def _resampled_covariance(
    fitted: Components, table: pd.DataFrame, bootstrap: BlockBootstrap
) -> np.ndarray:
    """Each resample's covariance, or correlation, from the blocks' sums of products."""
    # A column of ones makes the products hold the counts and the sums too.
    rows = np.column_stack([np.ones(len(table)), fitted.scaled(table)])
    rows[np.isnan(rows).any(axis=1)] = 0
    ends = np.bincount(bootstrap.block, minlength=bootstrap.blocks).cumsum()
    blocks = np.split(rows[np.argsort(bootstrap.block, kind="stable")], ends[:-1])
    products = np.tensordot(bootstrap.weights, [block.T @ block for block in blocks], axes=1)
    products = products[products[:, 0, 0] > 1]
    moments = products / products[:, :1, :1]
    covariance = moments[:, 1:, 1:] - moments[:, 1:, :1] * moments[:, :1, 1:]
    if not fitted.standardised:
        return covariance
    variance = np.diagonal(covariance, axis1=1, axis2=2)
    # A variable can be constant in a resample, and then takes no part in it.
    spread = np.sqrt(np.where(variance > 1e-12, variance, np.inf))
    return covariance / spread[:, :, None] / spread[:, None, :]


def congruence(first: pd.DataFrame, second: pd.DataFrame) -> pd.DataFrame:
    """Tucker's congruence: the cosine between each column of `first` and each of `second`.

    Rows are variables; one that a side lacks has loading 0 there.
    """
    a, b = first.align(second, axis=0, fill_value=0.0)
    return (a / np.linalg.norm(a, axis=0)).T @ (b / np.linalg.norm(b, axis=0))


def principal_angles(first: pd.DataFrame, second: pd.DataFrame) -> np.ndarray:
    """The angles between the spaces that two sets of loadings span, in degrees, smallest first."""
    a, b = first.align(second, axis=0, fill_value=0.0)
    return np.degrees(linalg.subspace_angles(a.to_numpy(), b.to_numpy()))[::-1]
