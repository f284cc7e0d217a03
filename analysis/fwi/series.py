"""Run the equations through time, advancing every series by a day at each step."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from ..data.schema import CODES, INDICES, WEATHER
from ..data.settings import Indices, StartUp
from .behaviour import behaviour_indices
from .codes import MOISTURE_CODES, Array, Code
from .day_length import day_lengths, latitude_band
from .gaps import NEEDS, Filled, agree

BATCH = 24576  # values worked on at once, so that intermediate arrays stay in the processor's cache


def _advance(
    code: Code, state: Array, inputs: Mapping[str, Array], edges: Array, *, complete: bool
) -> Array:
    """Move `state` on through some days, and return the code on each.

    The inputs are laid out day by day, from ``edges[d]`` to ``edges[d + 1]``. Each day holds
    the leading series of `state`.
    """
    rain, readings = inputs["rain"], [inputs[name] for name in code.drying_inputs]
    (wet,) = (rain > code.least_rain).nonzero()
    rain_terms, drying_terms = code.rain_terms(rain[wet]), code.drying_terms(*readings)
    missing = np.empty(0, bool) if complete else np.isnan(sum(readings, rain))

    states, yesterday = np.empty(len(rain)), state
    days = zip(pairwise(edges.tolist()), pairwise(wet.searchsorted(edges).tolist()), strict=True)
    for (low, high), (first, last) in days:
        today = states[low:high]
        today[:] = yesterday = yesterday[: high - low]
        if last > first:
            rows = wet[first:last]
            states[rows] = code.wet(states[rows], *[term[first:last] for term in rain_terms])
        code.dry(today, *[term[low:high] for term in drying_terms], out=today)
        if not complete:
            np.copyto(today, yesterday, where=missing[low:high])
        yesterday = today
    state[: len(yesterday)] = yesterday
    if not complete:
        states[missing] = np.nan
    return code.from_state(states)


def run_codes(
    inputs: Mapping[str, Array],
    *,
    starts: Array,
    start_up: Mapping[str, ArrayLike],
    order: Array | None = None,
) -> dict[str, Array]:
    """The moisture codes named in `start_up`, for series of any lengths stored one after another.

    `starts` is true on the first row of each series, where a code begins from its `start_up`:
    one value for all, or one for each series. A row that lacks an input is passed over. Inputs that
    are stored otherwise, as the results will be, come with the `order` that would sort them.
    """
    (firsts,) = starts.nonzero()
    lengths = np.diff(firsts, append=len(starts))
    widths = len(firsts) - np.bincount(lengths).cumsum()[:-1]  # the series alive on each day
    # With the longest first, the series alive on any day are the leading ones: no padding.
    longest = np.argsort(-lengths, kind="stable")
    edges = np.concatenate([[0], np.cumsum(widths)])
    codes = {name: MOISTURE_CODES[name] for name in start_up}
    states = {
        name: code.to_state(np.broadcast_to(start_up[name], len(firsts))[longest].astype(float))
        for name, code in codes.items()
    }
    needed = {key for code in codes.values() for key in code.inputs}
    results = {name: np.empty(len(starts)) for name in codes}
    batches = np.unique(edges[:-1] // BATCH, return_index=True)[1]
    for first, last in pairwise([*batches, len(widths)]):
        own_edges = edges[first : last + 1] - edges[first]
        leading = firsts[longest[: widths[first]]]
        rows = np.concatenate([leading[: widths[day]] + day for day in range(first, last)])
        rows = rows if order is None else order[rows]
        batch = {key: inputs[key][rows] for key in needed}
        complete = not any(np.isnan(values.min()) for values in batch.values())
        for name, code in codes.items():
            results[name][rows] = _advance(code, states[name], batch, own_edges, complete=complete)
    return results


def run_overwintered(
    inputs: Mapping[str, Array], *, starts: Array, winter_rain: Array, start: float, rule: Indices
) -> Array:
    """The DC of seasons that each start from the one before and the `winter_rain` between them.

    A season whose `winter_rain` is NaN has none before it. No season starts below `start`.
    """
    (firsts,), season = starts.nonzero(), starts.cumsum() - 1
    number = np.arange(len(firsts))
    age = number - np.maximum.accumulate(np.where(np.isnan(winter_rain), number, 0))
    dc, age_of_row = np.empty(len(starts)), age[season]
    for years in np.unique(age):
        (rows,), these, begin = (age_of_row == years).nonzero(), age == years, np.array(start)
        if years:
            kept = rule.carry_over * 800 * np.exp(dc[firsts[these] - 1] / -400)
            stored = kept + rule.wetting_efficiency * 3.94 * winter_rain[these]
            begin = np.maximum(400 * np.log(800 / stored), start)
        own = {key: inputs[key][rows] for key in MOISTURE_CODES["dc"].inputs}
        dc[rows] = run_codes(own, starts=starts[rows], start_up={"dc": begin})["dc"]
    return dc


def with_behaviour(codes: Mapping[str, Array], wind: Array) -> dict[str, Array]:
    """All six indices, from the three moisture codes."""
    indices = {name: codes[name] if name in CODES else np.empty(len(wind)) for name in INDICES}

    def fill(low: int) -> None:
        batch = slice(low, low + BATCH)
        batch_codes = {name: codes[name][batch] for name in CODES}
        for name, values in behaviour_indices(**batch_codes, wind=wind[batch]).items():
            indices[name][batch] = values

    if len(wind) <= BATCH:  # as in the audit's many reruns, where a thread would only cost time
        fill(0)
        return indices
    # A new thread would not know which floating-point faults the caller ignores.
    with ThreadPoolExecutor(2, initializer=partial(np.seterr, **np.geterr())) as threads:
        list(threads.map(fill, range(0, len(wind), BATCH)))
    return indices


def run_seasons(
    inputs: Mapping[str, Array],
    *,
    starts: Array,
    start_up: StartUp,
    rule: Indices,
    winter_rain: Array | None = None,
) -> dict[str, Array]:
    """The six indices of seasons of consecutive days, under the rule of `gaps`.

    To overwinter the DC, give the `winter_rain` before each season, in three rows: as measured,
    in the wet run and in the dry.
    """
    filled = {n: Filled.of(n, inputs[n], starts, bridge_days=rule.bridge_days) for n in WEATHER}
    inputs, size = {**inputs, **{name: each.values for name, each in filled.items()}}, len(starts)
    (firsts,) = starts.nonzero()
    doubted = np.zeros(len(firsts), dtype=bool)
    for each in filled.values():
        doubted[firsts.searchsorted(each.long, "right") - 1] = True
    if winter_rain is not None:  # a doubt passes from one season to the next
        doubted |= doubted.any() | (winter_rain[1] > winter_rain[2]).any()
        winter_rain = winter_rain.ravel() if doubted.any() else winter_rain[0]
    (twice,) = doubted.repeat(np.diff(firsts, append=size)).nonzero()
    if len(twice):  # the wet and dry runs go along as further series, at little more cost a day
        for key, values in inputs.items():
            bounds = filled[key].bounds(key) if key in filled else (values, values)
            inputs[key] = np.concatenate([values, *(bound[twice] for bound in bounds)])
        starts = np.concatenate([starts, starts[twice], starts[twice]])

    fresh = {name: value for name, value in start_up if name != "dc" or winter_rain is None}
    codes = run_codes(inputs, starts=starts, start_up=fresh)
    if winter_rain is not None:
        codes["dc"] = run_overwintered(
            inputs, starts=starts, winter_rain=winter_rain, start=start_up.dc, rule=rule
        )
    indices = {}
    for name, values in with_behaviour(codes, inputs["wind"]).items():
        indices[name], wet, dry = np.split(values, [size, size + len(twice)])
        indices[name][twice[~agree(name, wet, dry)]] = np.nan
        for reading in NEEDS[name]:
            indices[name][filled[reading].missing] = np.nan
    return indices


def fire_weather_grid(
    temperature: ArrayLike,
    humidity: ArrayLike,
    wind: ArrayLike,
    rain: ArrayLike,
    *,
    month: ArrayLike,
    latitude: ArrayLike,
    start_up: StartUp | None = None,
) -> dict[str, Array]:
    """The six indices for one unbroken run of days at many stations.

    The values are not checked; `frame.fire_weather` does that, and finds the seasons.

    Parameters
    ----------
    temperature, humidity, wind, rain
        Days by stations, in °C, %, km/h and mm. NaN is a missing reading, to which the rule
        of `gaps` applies from a station's first day.
    month
        Of each day, from 1 to 12.
    latitude
        Of each station, or one for all.
    start_up
        The codes on the day before the first.
    """
    readings = [np.asarray(values, dtype=float) for values in (temperature, humidity, wind, rain)]
    band = np.broadcast_to(latitude_band(latitude), readings[0].shape[1])
    months, start = np.asarray(month), start_up or StartUp()
    holed = np.isnan(np.array([values.sum(axis=0) for values in readings])).any(axis=0)
    if not holed.any():
        return _complete_grid(readings, band, months, start)

    indices = {name: np.full(readings[0].shape, np.nan) for name in INDICES}
    if not holed.all():
        whole = _complete_grid([v[:, ~holed] for v in readings], band[~holed], months, start)
        for name, values in whole.items():
            indices[name][:, ~holed] = values
    holed &= ~np.isnan(readings[0]).all(axis=0)  # such as the sea
    inputs = {key: values.T[holed] for key, values in zip(WEATHER, readings, strict=True)}
    inputs = {k: v.ravel() for k, v in (inputs | day_lengths(band[holed, None], months)).items()}
    starts = np.tile(np.arange(len(months)) == 0, holed.sum())
    for name, values in run_seasons(inputs, starts=starts, start_up=start, rule=Indices()).items():
        indices[name][:, holed] = values.reshape(-1, len(months)).T
    return indices


def _complete_grid(
    readings: list[Array], band: Array, months: Array, start_up: StartUp
) -> dict[str, Array]:
    (days, stations), start = readings[0].shape, dict(start_up)
    lengths = day_lengths(band, np.arange(1, 13)[:, None])
    states = {
        n: code.to_state(np.full(stations, start[n], float)) for n, code in MOISTURE_CODES.items()
    }
    indices = {name: np.empty((days, stations)) for name in INDICES}
    step, stored = max(BATCH // stations, 1), []

    def advance(name: str, inputs: dict[str, Array]) -> Array:
        edges = np.arange(0, len(inputs["rain"]) + 1, stations)
        return _advance(MOISTURE_CODES[name], states[name], inputs, edges, complete=True)

    def store(batch: slice, inputs: dict[str, Array], **codes: Array) -> None:
        codes["dc"] = advance("dc", inputs)
        for name, values in (codes | behaviour_indices(**codes, wind=inputs["wind"])).items():
            indices[name][batch] = values.reshape(-1, stations)

    # A second thread takes the batches in order, and does half the work: the DC and all after it.
    with ThreadPoolExecutor(1) as beside:
        for batch in (slice(first, first + step) for first in range(0, days, step)):
            inputs = {key: v[batch].ravel() for key, v in zip(WEATHER, readings, strict=True)}
            inputs |= {key: table[months[batch] - 1].ravel() for key, table in lengths.items()}
            codes = {name: advance(name, inputs) for name in ("ffmc", "dmc")}
            stored.append(beside.submit(store, batch, inputs, **codes))
    for job in stored:
        job.result()
    return indices
