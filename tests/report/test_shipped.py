"""The shipped study, as published."""

import re

import pandas as pd
import pypdf
import pytest
from planted import days_reclassed
from projects import page_text, pdf_pages

from firereport.build.editions import Edition
from firereport.build.graph import depending_on
from firereport.build.plan import make_plan
from firereport.data.loading import load_study, read_settings

pytestmark = pytest.mark.xdist_group("shipped")


def test_summary_gives_the_main_findings(shipped, algeria):
    assert days_reclassed(algeria.table, latitude=36) == 183
    summary = page_text(shipped.folder / "_book/index.html")
    for finding in (
        "Algerian Forest Fires",
        "are miscalculated",
        "183 of 244 days",
        "240 of 244 days",
    ):
        assert finding in summary
    assert (
        shipped.results("_book")["provenance"]["files"][
            "data/raw/Algerian_forest_fires_dataset_UPDATE.csv"
        ]
        == "3be9ea1575c093cf6bfa7b56110cedc827aa8ca7953bf571530f8cd9990e0a0c"
    )


def test_the_front_page_pictures_four_findings_and_every_link_arrives(shipped):
    book = shipped.folder / "_book"
    front, *headlines = (book / "index.html").read_text().split('<div class="headline">')
    assert len(headlines) == 4 and "<img" not in front.partition("<main")[2]
    assert all("<img" in each and "quarto-xref" in each.partition("<img")[0] for each in headlines)
    for page in (book / "index.html", book / "report/conclusions.html"):
        links = re.findall(r'href="([^"#]+)#([^"]+)" class="quarto-xref', page.read_text())
        assert len(links) >= 5
        for path, label in links:
            assert f'id="{label}"' in (page.parent / path).read_text()


def test_pdf_is_a4_full_numbered_and_in_fonts_that_typst_ships(shipped):
    path = shipped.folder / "_book/report.pdf"
    pages, reader = pdf_pages(path), pypdf.PdfReader(path)
    assert {(round(p.mediabox.width), round(p.mediabox.height)) for p in reader.pages} == {
        (595, 842)
    }
    assert min(map(len, pages[:-1])) > 400
    assert "Contents" in pages[0] and "Limits." in pages[1]
    assert next(n for n, page in enumerate(pages) if "A Supplement These" in page) <= 27
    text = " ".join(pages)
    for numbered in ("Figure 6.1.", "Table 7.1.", "(B.1)", "Table A.1.", "Van Wagner, C. E. 1987"):
        assert numbered in text
    assert not re.search(r"\?@|\{\{<|\bnan\b|:::", text)
    fonts = {font["/BaseFont"] for p in reader.pages for font in map(dict, _fonts(p))}
    assert all(re.search("Libertinus|NewCM|DejaVuSansMono", font) for font in fonts), fonts


def _fonts(page):
    return [font.get_object() for font in page["/Resources"]["/Font"].values()]


def test_published_predictions_give_the_published_score(shipped):
    predictions = pd.read_csv(shipped.folder / "_book/results/predictions.csv")
    header = "features,model,fold,region,date,truth,prediction,probability"
    assert ",".join(predictions.columns) == header
    assert {"published", "recomputed", "weather", "history"} <= set(predictions["features"])
    headline = pd.read_csv(shipped.folder / "_book/results/headline.csv")
    assert ",".join(headline.columns) == "region,date,fold,truth,climatology,index,headline"
    assert len(headline) == 244
    brier = (headline[["headline", "climatology"]].sub(headline["truth"], axis=0) ** 2).mean()
    printed = shipped.results("_book")["values"]["ensembles.summary.skill"]["value"]
    assert printed[0] == pytest.approx(1 - brier["headline"] / brier["climatology"])


def test_dask_cluster_gives_the_same_tables_as_local_workers(shipped, tmp_path):
    from distributed import Client, LocalCluster

    again = type(shipped)(tmp_path, shipped.env)
    again.run("cp", "-r", shipped.folder / "data", shipped.folder / "_results", ".")
    # The models, the transfer and all that is made from them are computed again.
    graph, work = make_plan(Edition(tmp_path)), Edition(tmp_path).work
    fits = ("ladder", "model_folds", "transfer_scores")
    refitted = {*fits, *(*depending_on(name, graph.steps) for name in fits)}
    for name in refitted - depending_on("record", graph.steps):
        for key in graph.parts(name).values():
            (work / "cache" / key).unlink()
    (work / "stamp.json").unlink()
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        again.run("firereport", "build", "--workers", 1, "--scheduler", cluster.scheduler_address)
        executed = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert min(executed.values()) > 0
    ours, theirs = (
        shipped.snapshot("_book/results"),
        again.snapshot("_results/report/latest/public/results"),
    )
    assert [name for name in ours | theirs if ours.get(name) != theirs.get(name)] == []


def test_the_published_settings_and_table_are_the_studys(shipped):
    results = shipped.folder / "_book/results"
    study = load_study(shipped.folder / "data/study.toml")
    assert read_settings(results / "study.toml") == study.settings
    assert not [name for name in shipped.results("_book")["values"] if "appendices" in name]
    tidy = pd.read_csv(results / "tidy.csv", parse_dates=["date"])
    pd.testing.assert_frame_equal(tidy, study.table, check_dtype=False)
