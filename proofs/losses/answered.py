"""What the answers of `analyze`, `transfer` and `calibrate` share: how they show."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from proofs.language.syntax import printable
from proofs.losses.evidence import Evidence

if TYPE_CHECKING:
    from reports.answers import Answer


class Answered:
    _KEY: ClassVar[str]  # of the answer in results.json
    evidence: Evidence

    def record(self) -> dict[str, Any]:
        raise NotImplementedError

    def _said(self) -> Answer:
        from reports.answers import answer

        said = answer({self._KEY: self.record()})
        assert said
        return said

    def __repr__(self) -> str:
        return printable(str(self._said()))

    def _repr_html_(self) -> str:
        from reports import cells

        return cells.answer(repr(self), self._said(), self.evidence.findings.results())
