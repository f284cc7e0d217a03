"""Collecting notes, and wording them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from ..errors import FireReportError
from .study import Note, Study

MOST_NOTES_PER_CODE = 8
# Stands in a note for its number of rows, over all the files that it is about.
ROWS = "\0"


class OpenQuestion(FireReportError):
    """A refusal that one setting settles; `example` is a value that the setting might take."""

    def __init__(self, message: str, setting: str, example: str) -> None:
        super().__init__(message)
        self.setting, self.example = setting, example

    @property
    def answer(self) -> dict[str, Any]:
        """The example, as a change to the settings."""
        table, _, key = self.setting.rpartition(".")
        return {table: {key: self.example}} if table else {key: self.example}


def on_trial(
    read: Callable[..., Study], about: str = ""
) -> tuple[Study | FireReportError, dict[str, OpenQuestion]]:
    """Read, answering each question whose setting starts with `about` so as to reach the next.

    `read` takes the answers so far. Returns how that ended, and the questions by setting.
    """
    asked: dict[str, OpenQuestion] = {}
    while True:
        try:
            return read(*(question.answer for question in asked.values())), asked
        except OpenQuestion as question:
            if question.setting in asked or not question.setting.startswith(about):
                return question, asked
            asked[question.setting] = question
        except FireReportError as refusal:
            return refusal, asked


def counted(number: int, noun: str) -> str:
    """A number with its noun.

    >>> counted(1, "row"), counted(1200, "row")
    ('1 row', '1,200 rows')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[object], *, most: int = 6) -> str:
    """The first few items, as prose.

    >>> listed("abc"), listed("abcd", most=2)
    ('a, b and c', 'a, b and 2 more')
    """
    words = [str(item) for item in items]
    if len(words) > most:
        words[most:] = [f"{len(words) - most:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def quoted(text: object) -> str:
    """A cell or name, cut short and safe to print."""
    shown = "".join(char if char.isprintable() else " " for char in str(text)[:61])
    return f'"{shown[:60]}…"' if len(shown) > 60 else f'"{shown}"'


class Log:
    """The notes of one reading, kept few however many files and rows there are."""

    def __init__(self) -> None:
        self._places: dict[tuple[str, str], list[tuple[str | None, int | None]]] = defaultdict(list)
        self._rows: Counter[tuple[str, str]] = Counter()

    def add(
        self,
        code: str,
        text: str,
        file: str | None = None,
        line: int | None = None,
        *,
        rows: int = 0,
    ) -> None:
        """Record a note; the same words about another place are counted, not repeated."""
        self._places[code, text].append((file, None if line is None else int(line)))
        self._rows[code, text] += int(rows)

    def extend(self, other: Log) -> None:
        """Take over the notes of another reading."""
        for note, places in other._places.items():
            self._places[note] += places
        self._rows.update(other._rows)

    def notes(self) -> tuple[Note, ...]:
        """The notes, grouped by code in order of first appearance."""
        by_code: dict[str, list[Note]] = defaultdict(list)
        for (code, text), places in self._places.items():
            text = text.replace(ROWS, counted(self._rows[code, text], "row"))
            if others := list(dict.fromkeys(places))[1:]:
                names = (f"{file}, line {line}" if line else file for file, line in others)
                where = listed(names) if len(others) <= 3 else f"{len(others):,} other places"
                text += f" Likewise in {where}."
            by_code[code].append(Note(code, text, *places[0]))
        for code, notes in by_code.items():
            if len(notes) > MOST_NOTES_PER_CODE + 1:
                rest = f"There are {len(notes) - MOST_NOTES_PER_CODE:,} more notes of this kind."
                notes[MOST_NOTES_PER_CODE:] = [Note(code, rest)]
        return tuple(note for notes in by_code.values() for note in notes)
