"""The last touches to a rendered page."""

import re
from collections.abc import Collection

# Quarto resolves references between pages last of all, and only warns of those it cannot.
UNRESOLVED = re.compile(r'class="quarto-unresolved-ref">(?:\?@?)?([^<]+)<')
# On an unnumbered page such as the summary, it names a chapter by number and whole title.
TITLED_CHAPTER = re.compile(r'(class="quarto-xref"><span>)(\d+)&nbsp; [^<]*(</span>)')
DOCUMENT_LINK = re.compile(
    r'(<a [^>]*?)\b(?:href|data-withheld)="([./]*((?:report|bulletin)\.(?:pdf|docx)))"'
)
# Quarto copies the book's title into <title> with its Markdown escapes.
TITLE = re.compile(r"<title>.*?</title>")
# Its label for the next chapter omits the number that is shown, so voice control cannot name it.
PAGE_LABEL = re.compile(r'(?<=class="pagination-link") aria-label="[^"]*"')
MAIN = re.compile(r"<main\b[^>]*>")
NOTICE = (
    '<p class="outdated"><strong>This page is out of date.</strong> The report’s text or results '
    "have changed since it was rendered.</p>"
)


def finished(page: str, *, current: bool, documents: Collection[str]) -> str:
    """The page, saying so if it is out of date, and with links to these `documents` alone."""

    def link(found: re.Match[str]) -> str:
        return f'{found[1]}{"href" if found[3] in documents else "data-withheld"}="{found[2]}"'

    page = DOCUMENT_LINK.sub(link, page.replace(NOTICE, ""))
    page = TITLE.sub(lambda found: re.sub(r"\\(?=[^\w\s\\])", "", found[0]), page, count=1)
    page = TITLED_CHAPTER.sub(r"\1Chapter&nbsp;\2\3", PAGE_LABEL.sub("", page))
    return page if current else MAIN.sub(lambda found: found[0] + NOTICE, page, count=1)
