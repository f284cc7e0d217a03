"""How much changed since the previous results."""

import pandas as pd

from ...exhibits import NotComputable, download, use, values
from ...exhibits.formats import Values, any_names, count
from .compute import Changes, changes


@values()
def totals(changes: Changes = use(changes)) -> Values:
    rows = {kind: count(changes.count(kind), "row") for kind in ("added", "removed", "revised")}
    unmatched = count(changes.unmatched, "claim or value", "claims and values")
    return {
        "claims": count(len(changes.flipped), "finding"),
        "moved": count(len(changes.claims) - len(changes.flipped), "other"),
        "values": count(len(changes.values), "printed value"),
        **(dict.fromkeys(rows) if changes.rows is None else rows),
        "settings": any_names(changes.settings, most=12),
        "unmatched": unmatched if changes.unmatched else None,
    }


@download()
def changed_values(changes: Changes = use(changes)) -> pd.DataFrame:
    """Each printed value that has moved, by its name in `results.json`, the largest moves first."""
    if not changes.values:
        raise NotComputable("Every value is the same as before.")
    return pd.DataFrame(changes.values)
