"""The audit of the label: can one threshold on one predictor reproduce it?"""

from dataclasses import dataclass

import pandas as pd

from ..data.schema import ATTRIBUTES, INDICES
from ..data.study import Study
from ..errors import NotComputable
from ..stats.threshold import Threshold, best_threshold
from .indices import recomputed
from .requirements import both_classes
from .step import analysis, optional

LEAST_ACCURACY = 0.95
MOST_ERROR_RATIO = 0.2
FEWEST_OF_A_CLASS = 10
LABEL_ADVICE = (
    "Find out how the label was recorded. If it was derived from this predictor, scores that "
    "use it are circular: take fire days from an independent record, such as NASA FIRMS."
)


@dataclass(frozen=True)
class LabelRule:
    """The best threshold on one predictor, fitted and scored on the same days.

    Attributes
    ----------
    recomputed
        Whether the predictor is an index that we computed, and not a supplied column.
    minority
        The days of the rarer class: the errors of always guessing the commoner one.
    """

    predictor: str
    recomputed: bool
    threshold: Threshold
    minority: int

    @property
    def errors(self) -> int:
        """The days on which the rule and the label differ."""
        return self.threshold.rows - self.threshold.correct

    @property
    def reproduces_label(self) -> bool:
        """Whether the rule is nearly always right, and not just because one class is rare."""
        ratio = self.errors / self.minority
        return self.threshold.score >= LEAST_ACCURACY and ratio <= MOST_ERROR_RATIO

    @property
    def evidence(self) -> str:
        """The rule and its record, in a sentence."""
        rule = self.threshold
        name = self.predictor.upper() if self.predictor in INDICES else self.predictor
        return (
            f"“Fire when {'recomputed ' * self.recomputed}{name} is "
            f"{'above' if rule.above else 'below'} {rule.cut:.4g}” gives the label on "
            f"{rule.correct:,} of {rule.rows:,} days; always guessing the commoner class gives it "
            f"on {rule.rows - self.minority:,}."
        )


def label_rules(
    fire: pd.Series, supplied: pd.DataFrame, recomputed: pd.DataFrame | None = None
) -> list[LabelRule]:
    """The best rule on each column that has enough days of both classes, closest first."""
    rules = []
    for ours, predictors in enumerate([supplied, *([] if recomputed is None else [recomputed])]):
        for name, values in predictors.items():
            known = fire[values.notna()]
            minority = int(min((known == 0).sum(), (known == 1).sum()))
            if minority >= FEWEST_OF_A_CLASS:
                rules.append(
                    LabelRule(str(name), bool(ours), best_threshold(values, fire), minority)
                )
    return sorted(rules, key=lambda rule: (not rule.reproduces_label, rule.errors / rule.minority))


@analysis()
def label_audit(
    study: Study, recomputed: pd.DataFrame | None = optional(recomputed)
) -> list[LabelRule]:
    """The best threshold on each predictor, supplied or recomputed, closest to the label first."""
    both_classes(study)
    predictors = study.table[[*ATTRIBUTES, *study.settings.extra_predictors]]
    ours = None if recomputed is None else recomputed[list(INDICES)]
    fire, numbers = study.table["fire"], predictors.select_dtypes("number")
    if rules := label_rules(fire, numbers, ours):
        if rules[0].reproduces_label and not rules[0].recomputed:
            # Its rivals are quoted beside it, so they are scored on its days.
            lacking = numbers[rules[0].predictor].isna()
            return label_rules(fire.mask(lacking), numbers, ours) if lacking.any() else rules
        return rules
    raise NotComputable(
        f"Checking the label needs at least {FEWEST_OF_A_CLASS} days with fire and as many without."
    )
