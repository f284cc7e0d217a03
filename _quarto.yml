project:
  type: book
  pre-render: firereport build
  post-render: firereport finish

# _quarto-report.yml names the chapters. In a group, it stays active beside any other profile.
profile:
  group:
    - [report, bulletin]

# `firereport build` writes these: the title and authors, from data/study.toml; and, while it has
# the PDF typeset beside the pages, that only the pages are wanted.
metadata-files: [.quarto/front-matter.yml, .quarto/pages-only.yml]

book:
  output-file: report
  favicon: report/theme/icon.svg
  search: true
  page-navigation: true
  page-footer:
    # `firereport finish` withholds the link to a document that is missing or out of date.
    center: "[Download the PDF](/report.pdf) [Download for Word](/report.docx) [All results, as JSON](/results.json)"
  sidebar:
    tools:
      - icon: file-earmark-pdf
        href: report.pdf
        text: Download the PDF
        aria-label: Download the PDF

lang: en-GB
bibliography: references.bib
link-citations: true
number-depth: 2
# For `--to docx`, which is not under `format` so that a plain render does not make it.
reference-doc: report/theme/word.docx
toc: false # Word would show it empty until asked to fill it

shortcodes: [report/filters/value.lua]
filters:
  - { at: pre-ast, path: report/filters/select.lua }
  - { at: post-render, path: report/filters/fill.lua }

format:
  html:
    theme: [default, report/theme/site.scss]
    css: report/theme/fonts/fonts.css
    html-math-method: mathml # the default, MathJax, loads from another site
    lightbox: true
    citations-hover: true
    crossrefs-hover: true
    highlight-style: a11y
    toc: true
    toc-depth: 2
    include-after-body: report/theme/site.html
    grid: { body-width: 820px }
  typst:
    template: report/theme/book.typ
    citeproc: true # the same citation style as the site
