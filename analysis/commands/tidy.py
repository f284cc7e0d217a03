"""``firereport tidy``."""

from ._inputs import Inputs, with_inputs
lazy from ._tables import print_table, read


@with_inputs
def tidy(inputs: Inputs) -> None:
    """Print the clean table as CSV: ISO dates, metric units, fire as 0 or 1.

    With no FILE, reads the study in the current folder.
    """
    study = read(inputs)
    print_table(study.table, study.notes)
