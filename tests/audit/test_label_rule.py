from dataclasses import replace

import numpy as np
import pytest

from firereport.analyses.indices import recomputed
from firereport.analyses.label_rule import label_audit
from firereport.data.simulation import simulate
from firereport.errors import NotComputable
from firereport.topics.audit.compute import audit_findings


def finding(study):
    return audit_findings(study, None, label_audit(study, recomputed(study))).get("label-threshold")


def labelled(study, fire):
    return replace(study, table=study.table.assign(fire=fire.astype(float)))


@pytest.mark.parametrize("rate", [0.01, 0.04, 0.4, 0.97])
def test_silent_on_chance_fires_however_rare_or_common(rate):
    assert finding(simulate(seasons=5, fire_rate=rate)) is None


def test_a_downward_threshold_with_some_noise():
    study = simulate()
    fire = (study.table["humidity"] < 45) ^ (study.table.index % 40 == 0)
    # The humidity is in whole numbers, so the cut falls midway between 44 and 45.
    assert "humidity is below 44.5" in finding(labelled(study, fire)).evidence


def test_a_rare_label_cut_from_an_index_that_is_not_supplied():
    study = simulate(seasons=3)
    fwi = recomputed(study)["fwi"]
    assert "recomputed FWI is above" in finding(labelled(study, fwi > fwi.quantile(0.97))).evidence


def test_a_listed_extra_predictor_that_leaks_and_unknown_labels():
    study = simulate()
    table = study.table.assign(burnt=study.table["fire"] * 3)
    table.loc[::3, "fire"] = np.nan
    assert finding(replace(study, table=table)) is None
    settings = study.settings.model_copy(update={"extra_predictors": ("burnt",)})
    evidence = finding(replace(study, table=table, settings=settings)).evidence
    assert "on {0} of {0} days".format(table["fire"].count()) in evidence


def test_three_fires_on_the_hottest_days_are_too_few_to_judge():
    study = simulate()
    with pytest.raises(NotComputable, match="at least 10"):
        finding(labelled(study, study.table["temperature"].rank(ascending=False) <= 3))
