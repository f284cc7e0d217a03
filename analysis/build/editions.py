"""The books that a project renders, and where each keeps its files."""

from dataclasses import dataclass
from pathlib import Path

from ..data.finding import find_study, matching_files
from ..errors import FireReportError

OUTPUT_FOLDERS = {"report": "_book", "demo": "_demo", "bulletin": "_bulletin"}
SHIPPED = ("analyses", "topics")


@dataclass(frozen=True)
class Edition:
    """One book of the project in `root`, named after its Quarto profile."""

    root: Path
    name: str = "report"
    for_review: bool = False

    @classmethod
    def for_profiles(cls, root: Path, profiles: str | None) -> Edition:
        """Pick the edition from Quarto's list of active profiles, separated by commas."""
        active = (profiles or "").split(",")
        name = next((name for name in ("bulletin", "demo") if name in active), "report")
        if name == "bulletin" and "demo" in active:
            raise FireReportError("The bulletin is of a study's own data. Choose demo or bulletin.")
        return cls(root.resolve(), name, "review" in active)

    @property
    def document(self) -> str:
        """What is rendered: "report" or "bulletin". Its profile and its PDF have this name."""
        return "bulletin" if self.name == "bulletin" else "report"

    def study_file(self) -> Path:
        """The project's ``study.toml``."""
        if path := find_study(self.root):
            return path
        raise FireReportError(
            "There is no data/study.toml here. Run this in a report's folder, "
            "or make one with `firereport init`."
        )

    @property
    def has_study(self) -> bool:
        """Whether there are fire data. A project may instead have only topics of its own."""
        own_topics = matching_files(self.root, ["topics/**/*.py"])
        return self.name == "demo" or bool(find_study(self.root)) or not own_topics

    @property
    def packages(self) -> tuple[str, ...]:
        """The subpackages that hold this edition's steps."""
        return SHIPPED if self.has_study else ()

    @property
    def work(self) -> Path:
        """Everything derived; safe to delete."""
        return self.root / "_results" / self.name

    @property
    def latest(self) -> Path:
        """The results of the last good build."""
        return self.work / "latest"

    @property
    def staging(self) -> Path:
        """Where Quarto renders. It empties this first, which is why it is not `output`."""
        return self.work / "site"

    @property
    def output(self) -> Path:
        """The last good site and PDF."""
        return self.root / OUTPUT_FOLDERS[self.name]
