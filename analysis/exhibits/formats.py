"""The one way in which numbers, dates and lists are written."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date

from ..data.log import listed

ABSENT = "–"


@dataclass(frozen=True)
class Value:
    """A result as the report prints it (`text`) and as ``results.json`` stores it (`raw`)."""

    text: str
    raw: float | str | list[float | None] | None
    citation: bool = False

    def __str__(self) -> str:
        return self.text


Values = dict[str, Value | None]  # None for what these data do not have


def _finite(x: float | None) -> float | None:
    return float(x) if x is not None and math.isfinite(x) else None


def number(x: float | None, digits: int = 2, *, signed: bool = False) -> Value:
    """Round to `digits` decimals.

    >>> print(number(-1234.567, 1), number(-0.001), number(float("nan")))
    −1,234.6 0.00 –
    """
    raw = _finite(x)
    if raw is None:
        return Value(ABSENT, None)
    sign = "+" if signed and round(raw, digits) else ""
    return Value(f"{raw:{sign}z,.{digits}f}".replace("-", "−"), raw)


def percent(share: float | None, digits: int = 1) -> Value:
    """Write a share of 1 as a percentage.

    >>> print(percent(0.5656))
    56.6%
    """
    raw = _finite(share)
    return Value(ABSENT if raw is None else f"{number(100 * raw, digits)}%", raw)


def count(n: float, noun: str = "", plural: str = "") -> Value:
    """Write a whole number, with its noun if given.

    >>> print(count(1, "day"), count(1200, "day"), count(2, "index", "indices"))
    1 day 1,200 days 2 indices
    """
    word = noun if n == 1 or not noun else plural or f"{noun}s"
    return Value(f"{number(n, 0)} {word}".strip(), int(n))


def p_value(p: float) -> Value:
    """Write a p-value to three decimals."""
    return Value("<0.001", float(p)) if p < 0.001 else number(p, 3)


def interval(
    estimate: float,
    low: float,
    high: float,
    digits: int = 2,
    *,
    style: Callable[[float, int], Value] = number,
) -> Value:
    """Write an estimate and its limits, if it has them.

    >>> print(interval(0.5, 0.41, 0.6, 0, style=percent))
    50% (41% to 60%)
    """
    parts = [style(x, digits) for x in (estimate, low, high)]
    alone = parts[0].raw is None or (parts[1].raw is None and parts[2].raw is None)
    written = parts[0].text if alone else "{} ({} to {})".format(*parts)
    return Value(written, [_finite(x) for x in (estimate, low, high)])


def text(words: object) -> Value:
    """Pass words through; the report never reads them as markup."""
    return Value(str(words), str(words))


def names(items: Iterable[object], *, most: int = 6, none: str = "none") -> Value:
    """Join names as a sentence would, shortening a long list.

    >>> print(names("abc"), "|", names("abcde", most=3))
    a, b and c | a, b and 3 others
    """
    words = [str(item) for item in items]
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} others"]
    return text(listed(words, most=most) or none)


def any_names(items: Iterable[object], *, most: int = 6) -> Value | None:
    """As `names`, but None if there is nothing to name."""
    return names(found, most=most) if (found := list(items)) else None


def day(when: date) -> Value:
    """Write a date in full.

    >>> print(day(date(2012, 6, 1)))
    1 June 2012
    """
    return Value(f"{when.day} {when:%B %Y}", f"{when:%Y-%m-%d}")


def cite(key: str) -> Value:
    """Cite an entry of the bibliography by author and year."""
    return Value(key, key, citation=True)
