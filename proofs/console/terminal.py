"""Output. All text passes through `plain`, so that none of it is markup or an escape sequence."""

import json
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from enum import IntEnum
from typing import Any, NamedTuple

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from proofs.language.syntax import printable

_STYLES = {
    "proved": "green",
    "certified": "cyan",
    "tested": "blue",
    "refuted": "red",
    "undecided": "yellow",
    "cited": "magenta",
}
_UNFOLDED = 10_000


class Exit(IntEnum):
    DONE = 0
    FELL_SHORT = 1
    BAD_INPUT = 2
    UNDECIDED = 3


class _StandardError:
    """A closed terminal, or a `| tee` that Ctrl-C has ended, must not cost the results."""

    def __getattr__(self, name: str) -> Any:
        return getattr(sys.stderr, name)

    def write(self, text: str) -> None:
        with suppress(OSError):
            sys.stderr.write(text)

    def flush(self) -> None:
        with suppress(OSError):
            sys.stderr.flush()


def console(stderr: bool = False) -> Console:
    file: Any = _StandardError() if stderr else sys.stdout
    made = Console(file=file, markup=False, highlight=False, emoji=False)
    if not made.is_terminal:
        made.width = _UNFOLDED  # so that grep finds a whole row on one line
    return made


def plain(text: str, style: str = "") -> Text:
    return Text(printable(text), style=style)


def verdict_text(verdict: str) -> Text:
    return plain(verdict, _STYLES.get(verdict.partition(",")[0], ""))


def say(text: str = "", style: str = "", indent: int = 0) -> None:
    lines = (" " * indent + line for line in text.split("\n"))
    console().print(plain("\n".join(lines), style), soft_wrap=True)


class Line(NamedTuple):
    """Text for the terminal, which Python and pytest show too."""

    text: str = ""
    style: str = ""
    indent: int = 0


def say_lines(lines: Iterable[Line]) -> None:
    for line in lines:
        say(*line)


def as_text(lines: Iterable[Line]) -> str:
    indented = (" " * line.indent + part for line in lines for part in line.text.split("\n"))
    return printable("\n".join(indented)).strip("\n")


def complain(text: str, style: str = "bold red") -> None:
    console(stderr=True).print(plain(text, style), soft_wrap=True)


def print_json(document: Any) -> None:
    sys.stdout.write(json.dumps(document, indent=1) + "\n")


def print_table(columns: Sequence[str], rows: Iterable[Sequence[str | Text]]) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for index, name in enumerate(columns):
        justify: Any = "right" if name == "Seconds" else "left"
        table.add_column(name, overflow="fold", justify=justify, no_wrap=index == 0)
    for row in rows:
        table.add_row(*(plain(cell) if isinstance(cell, str) else cell for cell in row))
    console().print(table)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
