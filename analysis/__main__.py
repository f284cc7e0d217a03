"""The entry point."""

import os
import sys
from pathlib import Path

from .errors import ending_with_a_message
lazy from .build.editions import Edition
lazy from .build.update import update
lazy from .cli import app
lazy from .commands.finish import finish


@ending_with_a_message()
def main() -> None:
    """Run the command line, or directly what Quarto asks for before and after each render.

    Parsing options would double the time of each.
    """
    if "FIREREPORT_SECOND_QUARTO" in os.environ:  # it only typesets; see build/pdf.py
        return
    has_options = os.environ.keys() & {"FIREREPORT_WORKERS", "FIREREPORT_SCHEDULER"}
    if sys.argv[1:] == ["build"] and not has_options:
        try:
            update(Edition.for_profiles(Path.cwd(), os.environ.get("QUARTO_PROFILE")))
        except KeyboardInterrupt:
            sys.exit(130)
    elif sys.argv[1:] == ["finish"]:
        finish()
    else:
        app(prog_name="firereport")


if __name__ == "__main__":
    main()
