"""Indices from outside the Canadian system, on one station's consecutive days without gaps.

Temperature is in °C, humidity in %, wind in km/h and rain in mm.
"""

import numpy as np
import pandas as pd

from .codes import Array

MAGNUS = 17.62, 243.12  # the WMO's coefficients for saturation over water
DRIEST = 203.2  # mm: eight inches


def vapour_pressure_deficit(temperature: Array, humidity: Array) -> Array:
    """How far the air is from saturation, in hPa, by the WMO's (2008) Magnus formula."""
    a, b = MAGNUS
    return 6.112 * np.exp(a * temperature / (b + temperature)) * (1 - humidity / 100)


def dew_point(temperature: Array, humidity: Array) -> Array:
    """The same formula solved for the temperature, with humidity taken as at least 1%."""
    a, b = MAGNUS
    vapour = np.log(np.maximum(humidity, 1) / 100) + a * temperature / (b + temperature)
    return b * vapour / (a - vapour)


def fosberg(temperature: Array, humidity: Array, wind: Array) -> Array:
    """Fosberg's (1978) index, from 0 to 100, with Simard's (1968) equilibrium moisture."""
    fahrenheit, mph = 1.8 * temperature + 32, wind / 1.609344
    moisture = np.select(
        [humidity < 10, humidity <= 50],
        [
            0.03229 + humidity * (0.281073 - 0.000578 * fahrenheit),
            2.22749 + 0.160107 * humidity - 0.01478 * fahrenheit,
        ],
        21.0606 + humidity * (0.005565 * humidity - 0.00035 * fahrenheit - 0.483199),
    )
    damping = np.polyval([-0.5, 1.5, -2, 1], moisture / 30)
    return np.clip(damping * np.hypot(1, mph) / 0.3002, 0, 100)


def nesterov(temperature: Array, humidity: Array, rain: Array) -> Array:
    """Nesterov's (1949) sum of T (T − dew point), in °C², since the last day with over 3 mm."""
    wet = rain > 3
    drying = np.maximum(temperature, 0) * (temperature - dew_point(temperature, humidity))
    return pd.Series(np.where(wet, 0, drying.clip(0))).groupby(wet.cumsum()).cumsum().to_numpy()


def keetch_byram(temperature: Array, rain: Array, annual_rain: float) -> Array:
    """Keetch and Byram's (1968) soil moisture deficit, in mm, starting from saturated soil.

    This is the metric form of Finkele et al. (2006): each wet spell loses its first 5 mm.
    """
    spell = pd.Series(rain).groupby((rain <= 0).cumsum()).cumsum().to_numpy()
    soaking = np.clip(spell - 5, 0, rain)
    heat = 0.968 * np.exp(0.0875 * temperature + 1.5552) - 8.3
    rates = heat / (1 + 10.88 * np.exp(-0.00173 * annual_rain)) / 1000
    deficit, deficits = 0.0, []
    for rate, water in zip(rates.tolist(), soaking.tolist(), strict=True):
        deficit = min(max(deficit + (DRIEST - deficit) * rate - water, 0.0), DRIEST)
        deficits.append(deficit)
    return np.array(deficits)


def drought_factor(rain: Array, deficit: Array) -> Array:
    """Griffiths's (1999) share of fuel that can burn, from 0 to 10, with Finkele's limit.

    It looks back over 20 days of rain, so the first 19 are NaN.
    """
    days, padded = len(rain), np.r_[np.zeros(19), np.where(rain > 2, rain, 0), 0]
    x = np.where(deficit < 20, 1 / (1 + 0.1135 * deficit), 75 / (270.525 - 1.267 * deficit))
    total, peak, age = np.zeros((3, days))
    for ago in range(20, 0, -1):
        fall = padded[20 - ago :][:days]
        age = np.where((fall > 0) & (fall >= peak), ago**1.3, age)  # of the spell's wettest day
        total, peak = (total + fall) * (fall > 0), np.maximum(peak, fall) * (fall > 0)
        ends = (fall > 0) & ((ago == 1) | (padded[21 - ago :][:days] == 0))
        since, fallen = age[ends], total[ends]
        left = since / (since + fallen - 2)
        x[ends] = np.minimum(x[ends], left)
    factor = 10.5 * (1 - np.exp(-(deficit + 30) / 40)) * (41 * x**2 + x) / (40 * x**2 + x + 1)
    return np.where(np.arange(days) < 19, np.nan, np.minimum(factor, 10))


def mcarthur(
    temperature: Array, humidity: Array, wind: Array, rain: Array, annual_rain: float
) -> Array:
    """McArthur's Mark 5 forest fire danger index, by the equation of Noble et al. (1980)."""
    fuel = drought_factor(rain, keetch_byram(temperature, rain, annual_rain))
    return 2 * fuel**0.987 * np.exp(0.0338 * temperature - 0.0345 * humidity + 0.0234 * wind - 0.45)
