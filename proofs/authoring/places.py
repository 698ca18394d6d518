"""Where in a lemma file something was written."""

import inspect
import sys
from pathlib import Path
from types import FrameType
from typing import NamedTuple

_INSTALLED = Path(__file__).parents[2]


class Place(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        # Messages end up in reports that are passed on, so they name no more folders than needed.
        path = Path(self.file)
        bases = [base for base in (Path.cwd(), _INSTALLED) if path.is_relative_to(base)]
        return f"{path.relative_to(bases[0]) if bases else path}:{self.line}"


def caller() -> Place:
    """The innermost line that is running outside this package."""
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] in (
        "proofs",
        "contextlib",
    ):
        frame = frame.f_back
    return Place(str(Path(frame.f_code.co_filename)), frame.f_lineno) if frame else Place("", 0)


def loading() -> str | None:
    """The innermost module whose top level is running. In a thread of its own there is none."""
    frame = inspect.currentframe()
    while frame:
        module = sys.modules.get(frame.f_globals.get("__name__", ""))
        # What `exec` or `runpy` runs counts for the module that had it run.
        own = getattr(module, "__dict__", None) is frame.f_globals and "__file__" in frame.f_globals
        if own and frame.f_code.co_name == "<module>" and not _is_run(frame):
            return str(frame.f_globals["__file__"])
        frame = frame.f_back
    return None


def running_cell() -> int | None:
    """The number of the notebook's cell that is running, unless it is loading a file."""
    shell = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
    return shell.execution_count if shell and loading() is None else None


def _is_run(frame: FrameType) -> bool:
    return frame.f_back is not None and frame.f_back.f_globals.get("__name__") == "runpy"
