"""A few years of the French study, from the raw files to the PDF."""

import re

import pandas as pd
from projects import QUICK, Project, pdf_pages


def test_three_years_render_from_the_example(mirror, tmp_path):
    project = Project(tmp_path)
    project.run("firereport", "init", ".", "--example", "france")
    project.edit("data/study.toml", "1996-01-01", "2018-01-01")
    project.edit("data/study.toml", "2022-12-31", "2020-12-31")
    with (tmp_path / "data/study.toml").open("a") as settings:
        settings.write(QUICK)
    project.render("--to", "typst")
    text = " ".join(pdf_pages(tmp_path / "_book/report.pdf"))

    register = pd.concat(pd.read_csv(p, sep=";", dtype=str) for p in mirror.glob("france/bdiff/*"))
    ours = register["Département"].str.zfill(2).str.fullmatch("05|06|13|26|2A|2B|34|66|83")
    fires = (ours & register["Date de première alerte"].str.contains("/(?:2018|2019|2020) ")).sum()
    assert f"{fires:,} fires" in text
    assert f"{9 * 1096:,}" in text
    assert "BDIFF" in text
    assert not re.search(r"Algeria|\?@|\{\{< value|\bnan\b|:::", text)
    assert len(list((tmp_path / "data/raw/synop").iterdir())) == 36
