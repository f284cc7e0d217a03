"""The Lua filters, through real renders of a toy book."""

import re

import docx
import pytest
from playwright.sync_api import expect
from projects import HOSTILE, page_text, pdf_pages


def test_claims_sections_and_hostile_text_in_every_format(toy):
    toy.edit("data/study.toml", '"Toy"', f"'{HOSTILE}'\nauthors = ['*An* Author']")
    toy.render()
    assert not (toy.folder / "_book/report.docx").exists()
    toy.render("--to", "docx")
    site = page_text(toy.folder / "_book/index.html")
    pdf = " ".join(pdf_pages(toy.folder / "_book/report.pdf"))
    word = docx.Document(toy.folder / "_book/report.docx")
    paragraphs = word.element.xpath("//w:p")
    for text in (site, pdf, " ".join(" ".join(p.text for p in paragraphs).split())):
        assert f"The mean is 31.0 in {HOSTILE} (Figure 1.1, Table 1.1)" in text
        assert "Warm indeed, at 31." in text and "No frost." in text
        assert text.count("This needs what the data lack.") == 2
        for shown in (
            "Still here",
            "= heading",
            "- item",
            "a--b // c",
            "Abid (2019)",
            "*An* Author",
        ):
            assert shown in text
        for part in ("Spanner", "Label", "Count", "Group", "Footnote", "Note"):
            assert f"{part}{HOSTILE}".replace(" ", "") in text.replace(" ", "")
        assert "0.2 (−0.8 to 1.2)" in text
        assert "Table 1.2 follows from Equation 1.1, as was known (Abid 2019)" in text
        assert "UCI Machine Learning Repository" in text
        for hidden in ("Cold indeed", "Undecided", "Hidden"):
            assert hidden not in text
    assert [len(table.rows) for table in word.tables] == [1 + 6, 2 + 1 + 14]
    assert len(word.element.xpath("//m:oMath//m:rad")) == 1
    assert word.inline_shapes[0].width.inches == pytest.approx(6.3, abs=0.02)
    assert len(word.inline_shapes) == 1 + 14
    assert {part.content_type for part in word.part.package.image_parts} == {"image/png"}
    assert f"\n'{HOSTILE}," in (toy.folder / "_book/results/toy.awkward.csv").read_text()
    assert "hypothes.is/embed" not in (toy.folder / "_book/index.html").read_text()

    toy.render("--profile", "review", "--to", "html")
    review = (toy.folder / "_book/index.html").read_text()
    assert "hypothes.is/embed" in review
    assert "*An* Author" not in review + (toy.folder / "_book/results.json").read_text()
    assert not list(toy.folder.glob("_book/report*.*")), "the earlier documents name the author"
    assert len(list(toy.folder.glob("_results/report/report-outdated.*"))) == 2


@pytest.mark.parametrize(
    ("mistake", "named", "to"),
    [
        ("{{< value toy.facts.typo >}}", "toy.facts.typo", "html"),
        ('[x]{.claim when="toy.typo"}', "toy.typo", "html"),
        ('[x]{.claim when="toy.facts.typo"}', "toy.facts.typo", "html"),
        ("[@typo2020]", "typo2020", "html"),
        ("@fig-typo", "fig-typo", "html"),
        ("@fig-typo", "fig-typo", "typst"),
        ("@fig-typo", "fig-typo", "docx"),
        ("", "run `quarto render --to typst`", "pdf"),
    ],
)
def test_mistake_fails_the_render_and_leaves_the_last_report(toy, mistake, named, to):
    (toy.folder / "_book").mkdir()
    (toy.folder / "_book/index.html").write_text("the last good report")
    toy.edit("index.qmd", "Still here.", mistake)
    output = toy.run("quarto", "render", "--to", to, fails=True)
    assert named in output
    assert "traceback" not in output.lower()
    assert (toy.folder / "_book/index.html").read_text() == "the last good report"


def test_what_changed_appears_when_the_study_names_earlier_results(toy):
    toy.run("cp", "_results/report/latest/public/results.json", "data/before.json")
    toy.edit("data/study.toml", '"Toy"', '"Toy"\nprevious = "before.json"')
    toy.edit("data/raw/days.csv", "2020-07-03,32", "2020-07-04,-31")
    toy.edit("index.qmd", "## Last", "## Last {#sec-colophon}")
    toy.render("--to", "html")
    text = page_text(toy.folder / "_book/report/changes.html")
    assert "1 row added, 1 row removed and 0 rows revised" in text
    assert "No longer holds It is warm." in text
    diff = toy.run("firereport", "diff", "data/before.json", "_book/results.json")
    assert "toy.facts.heat: 31.0 -> 10.0" in diff


def test_private_columns_comments_and_withheld_data_stay_off_the_site(toy):
    days = toy.folder / "data/raw/days.csv"
    days.write_text(days.read_text().replace("\n", ",owner\n") + ",Smith")
    named = 'authors = ["Smith"] # ask Smith\nrepository = "https://example.org/Smith"'
    toy.edit("data/study.toml", '"Toy"', f'"Toy"\n{named}\nwithhold_data = true')
    toy.render("--to", "html")
    book, private = toy.folder / "_book", toy.results()
    assert list(private["cells"][HOSTILE]) == ["temperature", "humidity", "wind", "rain"]
    assert (toy.results("_book")["rows"], toy.results("_book")["cells"]) == ({}, {})
    assert list(book.rglob("*.csv")) == [] and ".csv" not in (book / "index.html").read_text()
    assert "Smith" not in (book / "results.json").read_text()
    settings = (book / "results/study.toml").read_text()
    assert 'title = "Toy"' in settings and "Smith" not in settings


@pytest.mark.xdist_group("shipped")  # shares that group's browser
def test_search_sorting_by_keyboard_and_the_lightbox_served_and_from_disk(toy, browser, serve):
    toy.edit("_quarto-report.yml", "[index.qmd]", "[index.qmd, report/references.qmd]")
    toy.render("--to", "html")
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(serve(toy.folder / "_book"))
        page.locator("#quarto-search input").fill("mean")
        assert "<b>x</b>" in page.locator(".aa-Item").first.inner_text()
        page.reload()
        page.locator("#tbl-scores th", has_text="Score").get_by_role("button").press("Enter")
        ascending = [re.compile(rf"^\s*{score} ") for score in ("−0.3", "−0.2", "−0.1", "0.0")]
        for row, score in enumerate(ascending):
            expect(page.locator("#tbl-scores tbody th + td").nth(row)).to_have_text(score)
        page.locator("a.lightbox").click()
        assert HOSTILE in page.locator(".gslide.current .gslide-title").text_content()

        page.goto((toy.folder / "_book/index.html").as_uri())
        assert page.locator("#toc-last").is_visible()
        page.locator("#quarto-search input").fill("mean")
        assert "<b>x</b>" in page.locator(".aa-Item").first.inner_text()
        assert "def scores" in page.locator(".exhibit-links details").last.text_content()
    assert "def scores" not in (toy.folder / "_book/search.json").read_text()


def test_a_section_left_out_is_listed_and_its_reference_leads_there(toy):
    toy.edit("index.qmd", "## Declared {", "## Declared {#sec-declared ")
    toy.edit("index.qmd", "Still here.", "See @sec-declared.\n\n{{< include /_questions.qmd >}}")
    toy.edit("_quarto-report.yml", "[index.qmd]", "[index.qmd, list.qmd]")
    (toy.folder / "_questions.qmd").write_text(
        "::: {.questions}\n- Asked (@sec-toy)?\n- Unasked (@sec-declared)?\n:::\n"
    )
    (toy.folder / "list.qmd").write_text(
        "# List\n\n## Out {#sec-left-out}\n\n::: {.left-out}\n:::\n"
    )
    toy.render()
    site = " ".join(page_text(toy.folder / f"_book/{name}.html") for name in ("index", "list"))
    for text in (site, " ".join(pdf_pages(toy.folder / "_book/report.pdf"))):
        assert "Declared; Undeclared This needs what the data lack." in text
        assert text.count("Declared") == text.count("This needs what") == 1
        assert "See Section 2.1" in text and "Asked" in text
        assert "Hidden" not in text and "Unasked" not in text

    toy.edit("index.qmd", "## Undeclared", "## Renamed")
    toy.render("--to", "html")
    assert "Declared; Renamed This needs" in page_text(toy.folder / "_book/list.html")
