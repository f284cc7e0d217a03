"""The values and claims of the fire record."""

import pandas as pd

from ...exhibits import NotComputable, Study, Verdict, claim, use, values
from ...exhibits.formats import Value, count, interval, names, text
from .compute import fire_totals, paired_records, record_agreement


@values(requires=paired_records)
def named(study: Study) -> dict[str, Value]:
    modelled, *others = (f"“{record.name}”" for record in study.records)
    return {"modelled": text(modelled), "others": names(others)}


@values()
def total(study: Study, totals: pd.DataFrame = use(fire_totals)) -> dict[str, Value]:
    nouns = {"fires": ("fire",), "burned_area": ("hectare burned", "hectares burned")}
    size = names(count(totals[name].sum(), *noun) for name, noun in nouns.items() if name in totals)
    return {"record": text(f"“{study.records[0].name}”"), "size": size}


@claim("The fire records rise and fall together from week to week.")
def move_together(found: pd.DataFrame = use(record_agreement)) -> Verdict:
    weeks = found[found["scale"] == "Week"].dropna().sort_values("low")
    if weeks.empty:
        raise NotComputable("The records have too few weeks in common to compare.")
    least = interval(*weeks[["estimate", "low", "high"]].iloc[0])
    evidence = f"The least correlation by week is {least}."
    return Verdict(weeks["low"].iloc[0] > 0, evidence, {"least": least})
