"""What the earlier days of a season say about how dry the fuel is."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

# Litter forgets rain within a day or so, duff within about ten days, deep layers in a month or two.
HALF_LIVES = (1, 3, 10, 30)
SOAKING_RAIN = 1.5  # mm: less than this does not reach the duff, in the equations of the DMC


def drying_power(table: pd.DataFrame, weather: Sequence[str]) -> pd.Series | None:
    """The vapour pressure deficit in kPa, or whichever of its two factors is recorded."""
    if not {"temperature", "humidity"} & set(weather):
        return None
    power = pd.Series(1.0, table.index)
    if "temperature" in weather:
        power *= 0.6108 * np.exp(17.27 * table["temperature"] / (table["temperature"] + 237.3))
    return power * (1 - table["humidity"] / 100) if "humidity" in weather else power


def history_features(table: pd.DataFrame, weather: Sequence[str]) -> pd.DataFrame:
    """Summarise the weather of earlier days in the same region and season.

    Parameters
    ----------
    table
        Tidy rows in any order, with a unique index and their ``season``.
    weather
        The readings to use.

    Returns
    -------
    pandas.DataFrame
        Indexed as `table`. ``dry_days``, ``unsoaked_days`` and ``dry_spell_drying`` run from the
        last rain up to today, as ``log(1 + x)``. ``rain_3d``, ``drying_3d`` and so on are means
        over earlier days whose weights halve in that time, and ``wind_before`` and so on are the
        previous day's. A day with nothing before it takes its own value.
    """
    days = table.sort_values(["region", "date"])  # so that each run's rows are together
    run = days.groupby(["region", "season"], sort=False).ngroup()
    features, remembered = {}, {}
    drying = drying_power(days, weather)
    if drying is not None:
        remembered["drying"] = drying
    if "rain" in weather:
        rain = days["rain"]
        remembered["rain"] = np.log1p(rain)
        features["dry_days"] = _since(rain > 0, rain.notna(), run)
        features["unsoaked_days"] = _since(rain > SOAKING_RAIN, rain.notna(), run)
        if drying is not None:
            features["dry_spell_drying"] = _since(rain > 0, drying.fillna(0), run)
    for name, today in remembered.items():
        for half_life in HALF_LIVES:
            window = today.groupby(run).ewm(halflife=f"{half_life}D", times=days["date"])
            earlier = window.mean().set_axis(days.index).groupby(run).shift()
            features[f"{name}_{half_life}d"] = earlier.fillna(today)
    follows = days["date"].groupby(run).diff() == pd.Timedelta(days=1)
    for name in (name for name in weather if name != "rain"):
        features[f"{name}_before"] = (
            days[name].groupby(run).shift().where(follows).fillna(days[name])
        )
    return pd.DataFrame(features, index=days.index).reindex(table.index)


def _since(event: pd.Series, amount: pd.Series, run: pd.Series) -> pd.Series:
    spell = event.groupby(run).cumsum()
    return np.log1p(amount.astype(float).mask(event, 0).groupby([run, spell]).cumsum())
