"""The table that the descriptive chapters show, and the supplied indices that enter it."""

import pandas as pd

from ..data.schema import CODES, INDICES
from ..data.study import Study
from .diagnosis.conventions import supplied_seasons
from .indices import recomputed, with_seasons
from .step import analysis, optional, use


@analysis()
def in_season_indices(study: Study) -> pd.DataFrame:
    """The six supplied columns, empty in an off-season, whose zeros rate no danger."""
    table = study.table[list(INDICES)].copy()
    if any(map(study.has, CODES)):
        steps, _ = supplied_seasons(study)
        for column, name in enumerate(INDICES):
            table.iloc[steps["row"], column] = steps[name]
    return table


@analysis()
def days(
    study: Study,
    recomputed: pd.DataFrame | None = optional(recomputed),
    supplied: pd.DataFrame = use(in_season_indices),
) -> pd.DataFrame:
    """The tidy table with each row's ``season``, and its indices from one source.

    Rows without supplied indices stay empty, as do those of an off-season: filled with ours, a
    difference between two calculations would pass for one between regions or seasons. Only a
    study that supplies no index at all takes them from `recomputed`.
    """
    source = supplied if recomputed is None or study.supplies_indices else recomputed
    return with_seasons(study).assign(**{name: source[name] for name in INDICES})


@analysis()
def best_indices(
    recomputed: pd.DataFrame | None = optional(recomputed), days: pd.DataFrame = use(days)
) -> pd.DataFrame:
    """The rows with the indices that forecasts use: from the weather, or else as supplied."""
    return days if recomputed is None else recomputed
