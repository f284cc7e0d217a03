"""A reproducible report on forest fires and fire weather. The names below are the Python API."""

lazy from .analyses.prediction import predict_days
lazy from .analyses.protocol import Protocol
lazy from .build.stored import load_results
lazy from .data.loading import load_study, read_files, read_new_days
lazy from .data.simulation import simulate
lazy from .errors import FireReportError
lazy from .exhibits.theme import report_theme
lazy from .fwi.frame import fire_weather
lazy from .fwi.listing import list_gaps
lazy from .topics.audit.compute import audit_study
lazy from .topics.changes.compute import compare
lazy from .topics.changes.record import read_results

# Now, before any submodule is loaded and joins them.
__all__ = [name for name in dir() if not name.startswith("_")]
