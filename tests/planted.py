"""Studies whose indices come from a plain, day-by-day calculation, with faults on request.

It shares no code with the package, so it also serves as an independent check of the equations.
"""

from math import exp, isnan, log, sqrt

import numpy as np
import pandas as pd

from firereport.data.schema import COLUMNS, INDICES, WEATHER
from firereport.data.settings import Region, Settings
from firereport.data.study import Study

NORTH = [-1.6, -1.6, -1.6, 0.9, 3.8, 5.8, 6.4, 5.0, 2.4, 0.4, -1.6, -1.6]
SOUTH = [6.4, 5.0, 2.4, 0.4, -1.6, -1.6, -1.6, -1.6, -1.6, 0.9, 3.8, 5.8]


def day_lengths(latitude, month, cffdrs):
    tropic, dc_tropic, equator = (10, 20, 1.4) if cffdrs else (15, 15, 1.39)
    if latitude >= 30:
        hours = [6.5, 7.5, 9, 12.8, 13.9, 13.9, 12.4, 10.9, 9.4, 8, 7, 6]
    elif latitude >= tropic:
        hours = [7.9, 8.4, 8.9, 9.5, 9.9, 10.2, 10.1, 9.7, 9.1, 8.6, 8.1, 7.8]
    elif latitude >= -tropic:
        hours = [9] * 12
    elif latitude >= -30:
        hours = [10.1, 9.6, 9.1, 8.5, 8.1, 7.8, 7.9, 8.3, 8.9, 9.4, 9.9, 10.2]
    else:
        hours = [11.5, 10.5, 9.2, 7.9, 6.8, 6.2, 6.5, 7.4, 8.7, 10, 11.2, 11.8]
    factors = NORTH if latitude >= dc_tropic else SOUTH if latitude < -dc_tropic else [equator] * 12
    return hours[month - 1], factors[month - 1]


def next_ffmc(ffmc, t, h, w, r, constant):
    m = constant * (101 - ffmc) / (59.5 + ffmc)
    if r > 0.5:
        r -= 0.5
        extra = 0.0015 * (m - 150) ** 2 * sqrt(r) if m > 150 else 0
        m = min(m + 42.5 * r * exp(-100 / (251 - m)) * (1 - exp(-6.93 / r)) + extra, 250)
    cold = 0.18 * (21.1 - t) * (1 - exp(-0.115 * h))
    drying = 0.942 * h**0.679 + 11 * exp((h - 100) / 10) + cold
    wetting = 0.618 * h**0.753 + 10 * exp((h - 100) / 10) + cold
    if not wetting <= m <= drying:
        goal, x = (drying, h / 100) if m > drying else (wetting, 1 - h / 100)
        rate = (0.424 * (1 - x**1.7) + 0.0694 * sqrt(w) * (1 - x**8)) * 0.581 * exp(0.0365 * t)
        m = goal + (m - goal) * 10**-rate
    return min(max(59.5 * (250 - m) / (constant + m), 0), 101)


def next_dmc(dmc, t, h, r, hours, report_35):
    if r > 1.5:
        r = 0.92 * r - 1.27
        m = exp(5.6348 - dmc / 43.43) if report_35 else 280 / exp(0.023 * dmc)
        if dmc <= 33:
            b = 100 / (0.5 + 0.3 * dmc)
        else:
            b = 14 - 1.3 * log(dmc) if dmc <= 65 else 6.2 * log(dmc) - 17.2
        dmc = max(43.43 * (5.6348 - log(m + 1000 * r / (48.77 + b * r))), 0)
    return dmc + 1.894e-4 * (max(t, -1.1) + 1.1) * (100 - h) * hours


def next_dc(dc, t, r, factor):
    if r > 2.8:
        dc = max(dc - 400 * log(1 + 3.937 * (0.83 * r - 1.27) / (800 * exp(-dc / 400))), 0)
    return dc + max(0.36 * (max(t, -2.8) + 2.8) + factor, 0) / 2


def behaviour(ffmc, dmc, dc, w, constant):
    m = constant * (101 - ffmc) / (59.5 + ffmc)
    isi = 0.208 * exp(0.05039 * w) * 91.9 * exp(-0.1386 * m) * (1 + m**5.31 / 4.93e7)
    if dmc <= 0.4 * dc:
        bui = 0.8 * dmc * dc / (dmc + 0.4 * dc) if dmc else 0
    else:
        bui = max(dmc - (1 - 0.8 * dc / (dmc + 0.4 * dc)) * (0.92 + (0.0114 * dmc) ** 1.7), 0)
    fuel = 0.626 * bui**0.809 + 2 if bui <= 80 else 1000 / (25 + 108.64 * exp(-0.023 * bui))
    b = 0.1 * isi * fuel
    return isi, bui, exp(2.72 * (0.434 * log(b)) ** 0.647) if b > 1 else b


def calculate(
    rows,
    latitude,
    *,
    rain=1,
    wind=1,
    temperature=(1, 0),
    shift=0,
    month=None,
    start=(85, 6, 15),
    restart=lambda date: False,
    restart_from=(0, 0, 0),
    printed=False,
    cffdrs=False,
    report_35=False,
):
    """The six indices of one region's rows. None in `restart_from` lets a code run on."""
    constant, found, last = 147.27723 if cffdrs else 147.2, [], None
    for date, t, h, w, r in rows[["date", *WEATHER]].itertuples(index=False):
        if isnan(t + h + w + r):
            found.append([np.nan] * 6)
            continue
        if last is None or (date - last).days > 31:
            codes = start
        if restart(date):
            codes = [
                old if new is None else new for old, new in zip(codes, restart_from, strict=True)
            ]
        t, w, r, last = t * temperature[0] + temperature[1], w * wind, r * rain, date
        hours, factor = day_lengths(latitude, month or (date.month + shift - 1) % 12 + 1, cffdrs)
        if not (printed and restart(date)):
            codes = (
                next_ffmc(codes[0], t, h, w, r, constant),
                next_dmc(codes[1], t, h, r, hours, report_35),
                next_dc(codes[2], t, r, factor),
            )
        found.append([*codes, *behaviour(*codes, w, constant)])
    return pd.DataFrame(found, rows.index, list(INDICES))


def days_reclassed(table, latitude):
    """The days whose supplied FWI is in another of EFFIS's classes than `calculate` gives."""
    fwi = pd.concat(calculate(rows, latitude) for _, rows in table.groupby("region"))["fwi"]
    limits = [11.2, 21.3, 38, 50, 70]
    return (np.digitize(fwi[table.index], limits) != np.digitize(table["fwi"], limits)).sum()


def weather(*, regions=2, seasons=1, first="06-01", days=122, warmth=27, wet=0.25, seed=0):
    """Unrounded random weather, and labels that owe nothing to it."""
    rng = np.random.default_rng(seed)
    years = [pd.date_range(f"{2001 + 2 * k}-{first}", periods=days) for k in range(seasons)]
    dates = np.concatenate(years)
    n = regions * len(dates)
    columns = {
        "region": np.repeat([f"R{k}" for k in range(regions)], len(dates)),
        "date": np.tile(dates, regions),
        "temperature": rng.normal(warmth, 5, n),
        "humidity": 100 * rng.beta(5, 4, n),
        "wind": rng.gamma(6, 2.3, n),
        "rain": np.where(rng.random(n) < wet, rng.exponential(4, n), 0),
        "fire": (rng.random(n) < 0.4).astype(float),
    }
    return pd.DataFrame(columns).reindex(columns=COLUMNS)


def planted(table=None, *, latitude=40, known=True, round_first=True, digits=1, **faults):
    """A study with supplied indices. `known` is whether, or as what, it states its latitude."""
    table = weather() if table is None else table
    table = table.round(dict.fromkeys(WEATHER, 1)) if round_first else table.copy()
    table[list(INDICES)] = pd.concat(
        calculate(rows, latitude, **faults) for _, rows in table.groupby("region")
    )
    table = table.round(dict.fromkeys(WEATHER, 1) | dict.fromkeys(INDICES, digits))
    place = Region(latitude=latitude if known is True else known or None)
    return Study(Settings(regions=dict.fromkeys(table["region"], place)), table)


def monthly(date):
    return date.day == 1
