"""The command line. Each command imports its work late, so that `--help` is quick."""

import io
import sys

from proofs.packages import pin
from proofs.processes.tuning import tune


def main() -> None:
    pin()
    tune()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")

    from proofs.cli.commands import app
    from proofs.console.terminal import Exit, complain
    from proofs.language.errors import InputError

    try:
        app(prog_name="proofs")
    except InputError as error:
        complain(f"error: {error}")
        sys.exit(Exit.BAD_INPUT)
