"""``firereport finish``."""

import os
import sys
from pathlib import Path

from ..errors import FireReportError
lazy from ..build.editions import Edition
lazy from ..build.site import finish_site
lazy from ..build.update import locked


def finish() -> None:
    """Check what was rendered and put it in place (Quarto runs this)."""
    if not (rendered := os.environ.get("QUARTO_PROJECT_OUTPUT_DIR")):
        raise FireReportError("Quarto runs this command after it renders. Run `quarto render`.")
    made = [*map(Path, os.environ.get("QUARTO_PROJECT_OUTPUT_FILES", "").splitlines())]
    whole = "QUARTO_PROJECT_RENDER_ALL" in os.environ
    edition = Edition.for_profiles(Path.cwd(), os.environ.get("QUARTO_PROFILE"))
    with locked(edition):
        output, notes = finish_site(edition, Path(rendered), made, whole=whole)
    print(f"The {edition.document} is in {output.name}/.", *notes, sep="\n", file=sys.stderr)
