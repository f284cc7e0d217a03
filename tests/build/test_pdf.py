"""The PDF is typeset beside the pages, and only where that changes nothing."""

import sys

import pytest
from projects import pdf_pages

from firereport.build.editions import Edition
from firereport.build.pdf import _link_project

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="there the formats take turns")


def printed(project):
    return " ".join(pdf_pages(project.folder / "_book/report.pdf"))


def was_beside(project):
    log = project.folder / "_results/report/pdf.log"
    return log.exists() and "Output created" in log.read_text()


def test_site_and_pdf_are_those_of_one_quarto_even_after_a_failed_render(toy):
    toy.edit("_quarto-report.yml", "[index.qmd]", "[index.qmd, report/second.qmd]")
    (toy.folder / "report/second.qmd").write_text("# Second\n\nFirst draft of @fig-heat.\n")
    toy.edit("index.qmd", "@abid2019", "@nobody")
    assert "@nobody" in toy.run("quarto", "render", fails=True)
    toy.edit("index.qmd", "@nobody", "@abid2019")
    toy.edit("report/second.qmd", "First", "Second")
    toy.render()
    assert was_beside(toy) and "Second draft of Figure" in printed(toy)
    site, text = toy.snapshot("_book"), printed(toy)

    toy.env["FIREREPORT_WORKERS"] = "1"
    toy.run("rm", "-r", "_book", "_results/report/pdf.log")
    toy.render()
    assert not was_beside(toy) and printed(toy) == text
    again = toy.snapshot("_book")
    differing = {path.name for path in site | again if site.get(path) != again.get(path)}
    assert differing <= {"report.pdf"}  # which holds the time


def test_an_option_of_the_command_reaches_the_pdf(toy):
    toy.edit("index.qmd", "Still here.", "Draft {{< meta draft-name >}}.")
    toy.render("-M", "draft-name:Juniper")
    assert not was_beside(toy) and "Draft Juniper" in printed(toy)


def test_a_profile_that_adds_to_the_pdfs_options_keeps_the_pages(toy):
    (toy.folder / "_quarto-print.yml").write_text("format: {typst: {subtitle: Juniper}}\n")
    toy.render("--profile", "print")
    assert "Juniper" in printed(toy) and (toy.folder / "_book/index.html").exists()


def test_the_projects_own_script_runs_once_and_before_the_pdf(toy):
    toy.edit("_quarto.yml", "firereport build\n", "[firereport build, sh note.sh]\n")
    (toy.folder / "note.sh").write_text("echo Noted. >> _note.qmd\n")
    (toy.folder / "_note.qmd").touch()
    toy.edit("index.qmd", "Still here.", "{{< include _note.qmd >}}")
    toy.render()
    assert printed(toy).count("Noted.") == 1 == (toy.folder / "_note.qmd").read_text().count(".")


def test_a_file_outside_the_project_reaches_the_pdf(toy):
    (toy.folder.parent / "outside.lua").write_text(
        'function Str(word) if word.text == "Still" then return pandoc.Str("Filtered") end end'
    )
    toy.edit("_quarto.yml", "filters:\n", "filters:\n  - ../outside.lua\n")
    toy.render()
    assert "Filtered here" in printed(toy)


def test_a_scratch_folder_left_by_a_failed_render_is_not_shared(tmp_path):
    for name in ("index_files", "own_files"):
        (tmp_path / name).mkdir()
    (chapter := tmp_path / "index.qmd").touch()
    edition = Edition.for_profiles(tmp_path, None)
    _link_project(edition, links := edition.work / "pdf", [chapter])
    assert [path.name for path in links.glob("*_files")] == ["own_files"]


def test_the_second_quarto_works_outside_the_project_and_leaves_nothing(toy, tmp_path_factory):
    # The first Quarto walks through the project, and stops if a folder vanishes meanwhile.
    toy.env["TMPDIR"] = str(scratch := tmp_path_factory.mktemp("scratch"))
    (toy.folder / "where.lua").write_text(
        'function Pandoc() quarto.log.output(FORMAT .. " in " .. quarto.project.directory) end'
    )
    toy.edit("_quarto.yml", "filters:\n", "filters:\n  - where.lua\n")
    (own := toy.folder / "out/own.pdf").parent.mkdir()
    own.write_text("The user's own.")
    said = toy.render()
    assert own.read_text() == "The user's own." and "Still here" in printed(toy)
    assert was_beside(toy) and f"typst in {scratch.resolve()}" in said
    assert not list(scratch.glob("firereport*"))
