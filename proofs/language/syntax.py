"""Text to a Python syntax tree, within limits. Nothing here runs the text."""

import ast
import re
import textwrap
import unicodedata
import warnings
from fractions import Fraction

from proofs.language.errors import InputError
from proofs.language.nesting import MAX_DEPTH, is_too_deep, regrouped

MAX_LENGTH = 20_000
MAX_DIGITS = 1_000
_TOO_DEEP = f"the statement nests more than {MAX_DEPTH} levels deep"
# Python gives `^` the wrong precedence. The rest are what a paper or a word processor has.
_SPELLINGS = {"^": "**", "≤": "<=", "≥": ">=", "≠": "!=", "−": "-", "–": "-", "×": "*", "·": "*"}
_TO_PYTHON = str.maketrans(_SPELLINGS)
_SPACES = str.maketrans(dict.fromkeys("\t\u00a0\u2009\u202f", " "))


def printable(text: str) -> str:
    """Text with its control characters spelled out, so that it cannot drive a terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def composed(text: str) -> str:
    """An accent is the same whether it is saved within its letter or after it."""
    return unicodedata.normalize("NFC", text)


def folded(name: str) -> str:
    """What Python makes of a name in its own code, such as a keyword argument: ℓ becomes l."""
    return unicodedata.normalize("NFKC", name)


class Syntax:
    """A parsed expression that can point at its own parts."""

    def __init__(self, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise InputError(f"the statement has {len(text)} characters; the limit is {MAX_LENGTH}")
        text = composed(text).replace("\r\n", "\n").replace("\r", "\n").translate(_SPACES)
        self.lines = textwrap.dedent(text).strip().split("\n")
        self._check_characters()
        self._python = [line.translate(_TO_PYTHON) for line in self.lines]
        try:  # the outer brackets let a statement span lines
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                self.tree = ast.parse("\n".join(["(", *self._python, ")"]), mode="eval").body
        except SyntaxError as error:
            row = min(max((error.lineno or 2) - 2, 0), len(self.lines) - 1)
            column = self._column(row, (error.offset or 1) - 1)
            raise self._error_at(row, column, error.msg) from None
        except (RecursionError, MemoryError):
            raise InputError(f"{_TOO_DEEP}, or has thousands of terms in one sum") from None
        if not text.isascii():
            self._restore_names()
        if is_too_deep(self.tree):
            self.tree = regrouped(self.tree)
            if is_too_deep(self.tree):
                raise InputError(_TOO_DEEP)

    def _restore_names(self) -> None:
        """Python's parser folds names that look different, such as ℓ and l, or ϕ and φ."""
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Name):
                node.id = self._written(node)
            elif isinstance(node, ast.arg):
                node.arg = self._written(node)

    def _written(self, node: ast.expr | ast.arg) -> str:
        line = self._python[node.lineno - 2].encode()
        return line[node.col_offset : node.end_col_offset].decode()

    def _check_characters(self) -> None:
        if self.lines == [""]:
            raise InputError("the statement is empty")
        waiting: list[tuple[int, int]] = []
        for row, line in enumerate(self.lines):
            for column, char in enumerate(line):
                if char in "#'\"\\" or not char.isprintable():
                    raise self._error_at(row, column, f"unexpected character {char!a}")
                if char in "([{":
                    waiting.append((row, column))
                elif char in ")]}" and not (waiting and waiting.pop()):
                    raise self._error_at(row, column, f"this {char} closes nothing")
        if waiting:
            raise self._error_at(*waiting[-1], "this bracket is never closed")

    def _column(self, row: int, column: int) -> int:
        """From a column of the text that Python read to one of the text as written."""
        for index, char in enumerate(self.lines[row]):
            column -= len(_SPELLINGS.get(char, char))
            if column < 0:
                return index
        return len(self.lines[row])

    def _error_at(self, row: int, column: int, cause: str) -> InputError:
        place = f"line {row + 1}, " * (len(self.lines) > 1) + f"column {column + 1}"
        start = max(0, column - 60)
        before, after = self.lines[row][start:column], self.lines[row][column : column + 40]
        pointer = " " * len(printable(before)) + "^"
        return InputError(printable(f"{cause} ({place})\n    {before}{after}\n    {pointer}"))

    def error(self, node: ast.expr, cause: str) -> InputError:
        row = min(max(node.lineno - 2, 0), len(self.lines) - 1)
        column = len(self._python[row].encode()[: node.col_offset].decode(errors="ignore"))
        return self._error_at(row, self._column(row, column), cause)

    def literal(self, node: ast.Constant) -> tuple[Fraction, str]:
        """A number and its spelling, read from the text: Python would round 0.1 to a float."""
        text = self._written(node).replace("_", "")
        found = re.fullmatch(r"[0-9]*\.?[0-9]*(?:[eE][-+]?([0-9]+))?", text)
        if not found:
            raise self.error(node, f"{text} is not a decimal number")
        if len(text) > MAX_DIGITS or int(found[1] or 0) > MAX_DIGITS:
            raise self.error(node, f"a number may have at most {MAX_DIGITS} digits")
        return Fraction(text), text
