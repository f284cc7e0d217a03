"""The probability of fire and the danger class of new days."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..data.log import listed
from ..data.schema import INDICES, KEY, WEATHER
from ..data.study import Note, Study
from ..errors import FireReportError, NotComputable
from ..fwi.danger import danger_class
from .fitted import FittedModels, fitted_models
from .indices import recomputed, with_indices
from .label_rule import LABEL_ADVICE, label_audit
from .prediction_flags import flag_days, flag_notes
from .predictors import derive, predictors
from .requirements import both_classes
from .step import attempt


@dataclass(frozen=True)
class Forecast:
    """What `predict_days` found.

    Attributes
    ----------
    table
        ``region, date, probability, fwi, danger, flags, outside, normal``, in the order of the new
        days; then ``large_fire_probability`` and ``expected_fires``, where the study has them.
    notes
        What was fitted, what each flag means, and any doubt about the study's label.
    models
        What was fitted, which a further call for the same study can reuse.
    """

    table: pd.DataFrame
    notes: tuple[Note, ...]
    models: FittedModels


def predict_days(study: Study, new: Study, models: FittedModels | None = None) -> Forecast:
    """Apply the headline model of `study` to the days of `new`.

    Only the weather of `new` is used. It is joined to the study's, so the moisture codes and the
    history run on from the study's last day. Where both give a reading, that of `new` counts. The
    model depends on the study alone.

    Parameters
    ----------
    study
        Weather and fire labels, as from `load_study`.
    new
        As from `read_files`. Its latitudes add to, or replace, the study's.
    models
        Those of an earlier forecast from this study. Without them, they are fitted.

    Raises
    ------
    FireReportError
        If the study cannot give a model, or `new` lacks a reading that the model needs.

    Examples
    --------
    >>> from firereport.data.simulation import simulate
    >>> whole = simulate()
    >>> late = whole.table["date"] > "2001-09-20"
    >>> study, new = (Study(whole.settings, whole.table[rows]) for rows in (~late, late))
    >>> predict_days(study, new).table.shape
    (20, 8)
    """
    ours = attempt(recomputed, study)
    models = models or _fit(study, ours)
    record, wanted = _joined(study, new)
    if absent := [name for name in models.weather if record[name].iloc[wanted].isna().all()]:
        raise FireReportError(
            f"The model needs {listed(models.weather)}, and the new days lack {listed(absent)}. "
            f"For a column with another name, give --column {absent[0]}=NAME."
        )
    indices, lacking = _indices(study, new, record)
    groups = derive(replace(study, table=record), models.weather, indices, study.regions)
    values = pd.concat(groups.values(), axis=1).iloc[wanted]
    record["fwi"] = indices["fwi"]
    days = record.iloc[wanted]

    fire, *others = (model.forecast(days, values) for model in models.outcomes.values())
    seen = days[models.weather].combine_first(values)[models.ranges.columns]
    outside = (seen < models.ranges.min()) | (seen > models.ranges.max())
    bridged = study.settings.indices.bridge_days
    flags = flag_days(record, models.weather, trained=models.days, bridge_days=bridged).iloc[wanted]
    flags["estimated"] = fire["estimated"]
    flags["outside-range"] = outside.any(axis=1)
    table = days[KEY].assign(
        probability=fire["headline"],
        fwi=days["fwi"],
        danger=danger_class(days["fwi"]),
        flags=_true_columns(flags),
        outside=_true_columns(outside),
        normal=fire["climatology"].mask(flags["new-region"]),
    )
    # The models are fitted apart, but a large-fire day is a fire day, and a fire day has a fire.
    for outcome, found in zip(list(models.outcomes)[1:], others, strict=True):
        if outcome == "fires":
            table["expected_fires"] = np.maximum(found["headline"], fire["headline"])
        else:
            table["large_fire_probability"] = np.minimum(found["headline"], fire["headline"])
    fitted = (
        f"The headline model was fitted on {len(models.days):,} labelled days; "
        f"{len(study.table) - len(models.days):,} incomplete rows of the study were left out."
    )
    notes = [Note("model-fitted", fitted), *flag_notes(flags), *lacking, *_label_notes(study, ours)]
    return Forecast(table.reset_index(drop=True), tuple(notes), models)


def _fit(study: Study, ours: pd.DataFrame | None) -> FittedModels:
    try:
        both_classes(study)
        return fitted_models(study, predictors(study, ours))
    except NotComputable as reason:
        raise FireReportError(
            f"The study cannot give a model of fire days. {reason} "
            "`firereport fwi` gives danger classes without one."
        ) from None


def _joined(study: Study, new: Study) -> tuple[pd.DataFrame, np.ndarray]:
    """The weather from both sources, and where the new days lie in it."""
    old, fresh = (source.table.set_index(KEY)[list(WEATHER)] for source in (study, new))
    record = fresh.combine_first(old).sort_index()
    record["in_study"] = record.index.isin(old.index)
    return record.reset_index(), record.index.get_indexer(fresh.index)


def _indices(study: Study, new: Study, record: pd.DataFrame) -> tuple[pd.DataFrame, list[Note]]:
    """The indices of `record` where they can be computed, and why not for any new days."""
    places = study.settings.regions | {n: new.settings.regions[n] for n in new.latitudes}
    settings = study.settings.model_copy(update={"regions": places})
    latitudes, reasons = Study(settings, record).latitudes, []
    if unplaced := [name for name in new.regions if name not in latitudes]:
        reasons.append(
            f"No latitude is known for {', '.join(unplaced)}: give "
            "--latitude DEGREES, or --latitude REGION=DEGREES for each region."
        )
    indices = pd.DataFrame(np.nan, record.index, list(INDICES))
    if absent := [name for name in WEATHER if record[name].isna().all()]:
        reasons.append(f"The data have no {' or '.join(absent)}.")
    elif (known := Study(settings, record[record["region"].isin(latitudes)])).has(*WEATHER):
        indices = with_indices(known, known.table)[list(INDICES)].reindex(record.index)
    message = "The danger class needs the latitude and all four readings, so it is left empty."
    return indices, [Note("no-danger-class", " ".join([message, *reasons]))] if reasons else []


def _true_columns(flags: pd.DataFrame) -> list[str]:
    names = flags.columns.to_numpy()
    return [" ".join(names[row]) for row in flags.to_numpy(dtype=bool)]


def _label_notes(study: Study, ours: pd.DataFrame | None) -> list[Note]:
    rules = attempt(label_audit, study, ours)
    if not (rules and rules[0].reproduces_label):
        return []
    warning = "These are probabilities of that label, which may not record real fires."
    return [Note("label-threshold", f"{rules[0].evidence} {warning} {LABEL_ADVICE}")]
