"""``firereport predict``."""

from contextlib import suppress
from pathlib import Path

from ..data.finding import find_study, project_of
from ..errors import NotComputable
from ._inputs import ClassLimits, Inputs, Latitudes, with_inputs
lazy from ..analyses.fitted import FittedModels
lazy from ..analyses.prediction import predict_days
lazy from ..build.editions import Edition
lazy from ..build.plan import shared_plan
lazy from ..build.run import compute
lazy from ..data.study import Study
lazy from ._tables import print_table, read_study_and_new_days, with_classes, with_latitudes


def _cached_models(study: Study, study_file: Path) -> FittedModels | None:
    """The models in the cache of the study's project, fitted now if they are out of date."""
    root = project_of(study_file)
    if (root / "_quarto.yml").exists() and find_study(root) == study_file.resolve():
        # `predict_days` says why there is no model, and does without a folder to write in.
        with suppress(NotComputable, OSError):
            edition = Edition(root)
            return compute(edition, ["fitted_models"], plan=shared_plan(edition, study))[0]
    return None


@with_inputs
def predict(inputs: Inputs, latitude: Latitudes = None, class_limits: ClassLimits = None) -> None:
    """Print a probability of fire, its normal and a danger class for each day of FILE.

    Uses the headline model of the study in the current folder, which a project fits only once.
    Days that follow the study's continue its moisture codes and history. Doubtful days are flagged.
    """
    study, new = read_study_and_new_days(inputs)
    new = with_latitudes(new, latitude)

    forecast = predict_days(study, new, _cached_models(study, inputs.study_file()))
    table, scale = with_classes(forecast.table, class_limits)
    print_table(table, [*new.notes, *forecast.notes, scale])
