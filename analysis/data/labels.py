"""The fire label."""

import re

import numpy as np
import pandas as pd

from .names import folded
from .numbers import FILL_VALUES, absent_words, words_in
from .section import Section

FIRE = ("1", "fire", "yes", "y", "true", "t", "oui", "vrai", "si", "ja", "wahr", "feu")
NO_FIRE = (
    *("0", "not fire", "no fire", "non fire", "no", "n", "false", "f"),
    *("non", "faux", "nein", "falsch", "pas de feu"),
)


def _key(label: str) -> str:
    whole = re.sub(r"(?<=\d)[.,]0+$", "", folded(label))
    return re.sub(r"(?<=[^\W\d])[\s_.-]+", "", whole)


def _meanings(section: Section, name: str) -> pd.Series:
    settings = section.settings
    # "None" may as well mean no fire as no record, so the settings must say which.
    unknown = [
        *absent_words(settings) - {"none"},
        *map(str, (*FILL_VALUES, *settings.missing_values)),
    ]
    meanings: dict[str, float] = {}
    for words, value in [
        (FIRE, 1.0),
        (NO_FIRE, 0.0),
        (unknown, np.nan),
        (settings.labels.fire, 1.0),
        (settings.labels.no_fire, 0.0),
    ]:
        meanings |= dict.fromkeys(map(_key, words), value)
    cells = section.cells[name]
    return cells.map({text: meanings.get(_key(text), np.inf) for text in cells.unique()})


def are_labels(section: Section, name: str) -> bool:
    """Whether a column holds only fire labels."""
    return not np.isinf(_meanings(section, name)).any()


def are_counts(section: Section, name: str) -> bool:
    """Whether a column named for fires holds their number, but for a few slips."""
    words = words_in(section, name)
    return not words.any() or (words.mean() < 0.5 and not are_labels(section, name))


def read_labels(section: Section, name: str) -> pd.Series:
    """1.0 for fire, 0.0 for none, and NaN where the label is absent."""
    labels = _meanings(section, name)
    section.refuse_any(
        np.isinf(labels),
        name,
        'is not a known fire label, such as 1, 0, "fire" or "not fire". List it under '
        "labels.fire, labels.no_fire or missing_values, or set columns.fire to another column "
        'or to "" for none. If it counts fires, name it with columns.fires.',
    )
    return labels
