"""Report projects in temporary folders, driven as a user would."""

import html
import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

import pypdf

ROOT = Path(__file__).parents[1]
HOSTILE = "=1+1 <b>x</b> @key #let $5 *a* {{< env HOME >}}"
QUICK = "\n[analysis]\nfolds = 3\nresamples = 100\n"


@dataclass
class Project:
    folder: Path
    env: dict = field(default_factory=dict)
    bin: Path = Path(sys.executable).parent

    def start(self, *command, **options):
        env = os.environ | {"PATH": f"{self.bin}{os.pathsep}{os.environ['PATH']}"} | self.env
        return subprocess.Popen(
            list(map(str, command)),
            cwd=self.folder,
            env=env,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            **options,
        )

    def run(self, *command, fails=False):
        """Run a command and return all that it printed."""
        with self.start(*command) as process:
            output = process.communicate()[0]
        assert bool(process.returncode) == fails, output
        return output

    def render(self, *options):
        output = self.run("quarto", "render", *options)
        # A Python cell's kernel remarks on its own loopback connection; that is not ours to mend.
        assert "warn" not in re.sub(r"\[IPKernelApp\].*", "", output).lower(), output
        return output

    def edit(self, name, old, new):
        path = self.folder / name
        text = path.read_text()
        assert old in text
        path.write_text(text.replace(old, new))

    def results(self, folder="_results/report/latest/public"):
        return json.loads((self.folder / folder / "results.json").read_text())

    def snapshot(self, folder):
        top = self.folder / folder
        return {p.relative_to(top): p.read_bytes() for p in top.rglob("*") if p.is_file()}


def copy_checkout(target):
    """What a clean clone would hold, with any uncommitted edits."""
    ignored = ["_book", "_cases", "_demo", "_results", ".venv", ".git", ".quarto", ".work", "dist"]
    ignore = shutil.ignore_patterns(
        *ignored, "_bulletin", "_france", "__pycache__", ".*_cache", "*.egg-info", "raw"
    )
    shutil.copytree(ROOT, target, ignore=ignore, dirs_exist_ok=True)
    shutil.rmtree(target / "build", ignore_errors=True)
    return target


def pdf_pages(path):
    """Each page's text, with runs of white space as one space."""
    return [" ".join(page.extract_text().split()) for page in pypdf.PdfReader(path).pages]


def page_text(path):
    """What a page shows, less its folded source listings."""
    main = re.search(r"<main.*</main>", path.read_text(), re.S)[0]
    shown = re.sub(r"<(details|math|script|svg)\b.*?</\1>", "", main, flags=re.S)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", shown)).split())
