"""The reasons to doubt a new day's prediction."""

from collections.abc import Sequence

import pandas as pd

from ..data.study import Note

START_UP_DAYS = 10

MEANINGS = {
    "start-up": (
        f"within {START_UP_DAYS} days of a start or a break in the record. The codes and the "
        "history lack the weather before it; supply those days too."
    ),
    "after-gap": (
        "straight after a short gap (up to bridge_days), whose weather the history lacks. "
        "The codes run through them on interpolated readings and no rain."
    ),
    "missing-weather": "without a reading that the model needs, and so without a probability.",
    "new-region": (
        "in a region that the model was not trained on. Its level of fire is unknown, so it has no "
        "normal, and its probability is that of a typical region of the study in such weather: "
        "use it to rank days, and see the report's chapter on region transfer. If it is one of "
        "the study's, spell its name the same way, or give --region NAME."
    ),
    "in-training": "among those that the model was fitted on. Such days say nothing of its skill.",
    "estimated": (
        "without the indices, or the weather of most of the study's regions on that date. The "
        "model uses them, so they were estimated from the day's own weather and history."
    ),
    "outside-range": (
        "with a predictor beyond the range of the training days, named in the column "
        "“outside”. The probability is then an extrapolation."
    ),
}


def _days_lacking(record: pd.DataFrame, known: pd.Series) -> pd.Series:
    """For each `known` row, the days since the last one: infinite for a region's first."""
    step = record[known].groupby("region")["date"].diff().dt.days
    return (step - 1).fillna(float("inf")).reindex(record.index, fill_value=0)


def flag_days(
    record: pd.DataFrame, weather: Sequence[str], *, trained: pd.DataFrame, bridge_days: int
) -> pd.DataFrame:
    """Whether each flag of `MEANINGS` but the last two applies to each row.

    Parameters
    ----------
    record
        The study's and the new days together, by region and date, with ``fwi`` and ``in_study``.
    weather
        The readings that the model needs.
    trained
        The ``region`` and ``date`` of the rows that it was fitted on.
    """
    region, dates = record["region"], record["date"]
    complete = record[list(weather)].notna().all(axis=1)
    # The codes may need a reading that the model does not, and then they start later.
    lacking = _days_lacking(record, complete).clip(_days_lacking(record, record["fwi"].notna()))
    leaves_study = record.groupby("region")["in_study"].shift(fill_value=False)
    leaves_study &= ~record["in_study"]
    adjoins = dates.groupby(region).diff().dt.days == 1
    fresh = (lacking > bridge_days) | (leaves_study & ~adjoins)
    start_up = (dates - dates.where(fresh).groupby(region).ffill()).dt.days < START_UP_DAYS
    keys = pd.MultiIndex.from_frame(record[["region", "date"]])
    return pd.DataFrame(
        {
            "start-up": start_up,
            "after-gap": (lacking > 0) & ~start_up,
            "missing-weather": ~complete,
            "new-region": ~region.isin(trained["region"].unique()),
            "in-training": keys.isin(pd.MultiIndex.from_frame(trained)),
        }
    )


def flag_notes(flags: pd.DataFrame) -> list[Note]:
    """Count and explain each flag that was raised."""
    return [
        Note(str(code), f"{days:,} day{'s' * (days > 1)} {MEANINGS[str(code)]}")
        for code, days in flags.sum().items()
        if days
    ]
