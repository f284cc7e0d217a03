"""Principal components of the attributes, pooled and by region, and Fisher's direction."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

from ...analyses.record import FEW_REGIONS, attribute_pairs, enough_days, varying_attributes
from ...analyses.requirements import both_classes, two_regions
from ...analyses.resampling import bootstrap_over
from ...data.study import Study
from ...exhibits import NotComputable, analysis, optional, use
from ...stats.lda import fisher_weights, separation
from ...stats.pca import (
    Components,
    component_intervals,
    congruence,
    principal_angles,
    principal_components,
)

LEADING = 4  # components that the report follows
MANY_YEARS = 10  # enough to resample whole years


@analysis(requires=attribute_pairs)
def pooled_components(
    days: pd.DataFrame, varying: list[str] = use(varying_attributes)
) -> Components:
    """The components of the standardised attributes over all regions."""
    return principal_components(days[varying])


@analysis(requires=attribute_pairs)
def centred_components(
    days: pd.DataFrame, varying: list[str] = use(varying_attributes)
) -> Components:
    """The components of the attributes in their own units."""
    return principal_components(days[varying], standardise=False)


@analysis(requires=two_regions)
def regional_components(
    days: pd.DataFrame, pooled: Components = use(pooled_components)
) -> dict[str, Components]:
    """Each region's own components, for the regions with enough complete days.

    A region that lacks an attribute has none: its components would describe something else.
    """
    found = {}
    for region, rows in days.groupby("region", sort=False):
        with suppress(NotComputable):
            found[region] = principal_components(rows[pooled.variables].dropna())
    if len(found) < 2:
        raise NotComputable("Fewer than two regions have enough complete days for components.")
    return found


@dataclass(frozen=True)
class Decomposition:
    """The components of one region or of all days, with limits if there are enough to resample.

    Attributes
    ----------
    rows
        The index of the days that it describes.
    loadings
        ``component, variable, loading, low, high, region``, for the `LEADING` components.
    shares
        ``component, share, low, high, in_place, region``; see `component_intervals`.
    """

    region: str
    rows: pd.Index
    components: Components
    loadings: pd.DataFrame
    shares: pd.DataFrame


def _representatives(regional: dict[str, Components], pooled: Components) -> list[str]:
    """All of a few regions; of many, those whose PC1 is most, middling and least typical."""
    if len(regional) <= FEW_REGIONS:
        return list(regional)
    ranked = sorted(
        regional, key=lambda r: -abs(congruence(regional[r].loadings, pooled.loadings).iloc[0, 0])
    )
    return [ranked[0], ranked[len(ranked) // 2], ranked[-1]]


def resampled_by_year(days: pd.DataFrame) -> bool:
    """Whether the blocks are years, which also hold a drought that lasts for months."""
    return days["date"].dt.year.nunique() >= MANY_YEARS


@analysis()
def shown_components(
    study: Study,
    days: pd.DataFrame,
    pooled: Components = use(pooled_components),
    regional_components: dict[str, Components] | None = optional(regional_components),
) -> list[Decomposition]:
    """The pooled components, then those of the regions that figures show."""
    regional, by_year = regional_components or {}, resampled_by_year(days)

    def described(region: str, own: pd.DataFrame, fitted: Components) -> Decomposition:
        stacked = fitted.loadings.T.stack().rename_axis(["component", "variable"])
        loadings = stacked.reset_index(name="loading").assign(low=np.nan, high=np.nan)
        shares = fitted.shares.rename_axis("component").reset_index(name="share")
        shares = shares.assign(low=np.nan, high=np.nan, in_place=np.nan)
        rows = own.dropna(subset=fitted.variables)
        with suppress(NotComputable):
            order, length = (rows["date"].dt.year, 1) if by_year else (rows["date"], None)
            bootstrap = bootstrap_over(order, study.settings.analysis, length)
            of_loadings, of_shares = component_intervals(fitted, rows, bootstrap)
            loadings, shares = loadings.assign(**of_loadings), shares.assign(**of_shares)
        loadings = loadings.head(LEADING * len(fitted.variables)).assign(region=region)
        return Decomposition(region, own.index, fitted, loadings, shares.assign(region=region))

    everywhere = "All days, pooled" if "All days" in regional else "All days"
    return [described(everywhere, days, pooled)] + [
        described(region, days[days["region"] == region], regional[region])
        for region in _representatives(regional, pooled)
    ]


@analysis()
def component_agreement(regional: dict[str, Components] = use(regional_components)) -> pd.DataFrame:
    """For every two regions and each ``rank``: the absolute ``congruence``, and the ``angle``.

    At most half of the components are compared, since larger subspaces always overlap.
    """
    widths = [len(fitted.variables) for fitted in regional.values()]
    count = min(LEADING, min(widths) // 2)
    leading = {r: fitted.loadings.iloc[:, :count] for r, fitted in regional.items()}
    found = []
    for first, second in combinations(leading, 2):
        alike = np.abs(np.diag(congruence(leading[first], leading[second])))
        angles = principal_angles(leading[first], leading[second])
        found += [(first, second, k + 1, alike[k], angles[k]) for k in range(count)]
    return pd.DataFrame(found, columns=["first", "second", "rank", "congruence", "angle"])


@dataclass(frozen=True)
class Directions:
    """PC1 beside Fisher's direction (``LDA``) in the standardised attributes, a column for each."""

    weights: pd.DataFrame
    scores: pd.DataFrame
    separation: pd.Series  # of the class means, in standard deviations within the classes
    by_chance: float  # the mean square of LDA's separation if the labels were random


@analysis(requires=[both_classes, enough_days])
def fisher_direction(days: pd.DataFrame, pooled: Components = use(pooled_components)) -> Directions:
    """The direction of most variance, and the direction that best separates the classes."""
    scaled, fire = pooled.scaled(days), days["fire"]
    weights = pd.DataFrame({"PC1": pooled.loadings["PC1"], "LDA": fisher_weights(scaled, fire)})
    scores = scaled @ weights
    by_chance = len(weights) * (1 / fire[scores["LDA"].notna()].value_counts()).sum()
    return Directions(weights, scores, scores.apply(separation, labels=fire).abs(), by_chance)
