"""Claims that a command generates: judged in this process, and saved as `verify` saves its own."""

import json
import time
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from proofs.authoring.claims import Claim
from proofs.finite import NotCertified
from proofs.kernel.errors import Rejected
from proofs.kernel.verdict import Standing, judge
from proofs.results.build import build_results
from proofs.results.instances import judge_with_decisions
from proofs.results.judged import Json, blank_certificate
from proofs.results.notation import saved_failure
from proofs.results.outcome import Outcome
from proofs.results.output import Files
from proofs.results.saving import run_files, save, save_partial


class Finding(Claim):
    """A claim that no lemma file holds, so that reports point to `recheck` and not to `verify`."""

    kind = "finding"


class Findings:
    """Claims in order, each with the kernel's judgement. Nothing here searches."""

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed
        self.claims: list[Claim] = []
        self.outcomes: dict[str, Outcome] = {}

    def add(self, claim: Claim, **evidence: Any) -> Standing:
        """Judge a claim on its `checks`, and on any parts of a certificate that are at hand.

        The keywords are those of a certificate: `proof`, `sizes`, `counterexample`, `witness` and
        `cited`. A check must have no sizes, so that it proves the whole statement. Evidence that
        fails leaves the claim undecided, with the reason in its outcome.
        """
        start, reasons = time.monotonic(), []
        blank = blank_certificate(claim.id, claim.statement, None)
        certificate = blank | evidence
        for check in claim.checks:
            try:
                refutation = check.certify(claim.statement)
            except NotCertified as error:
                reasons.append(f"not certified by {check.method}: {error}")
            else:
                entry = {"sizes": {}, "method": check.method, "refutation": refutation}
                certificate["sizes"] = [*certificate["sizes"], entry]
        # The kernel sees what will be saved, and nothing that only lives in this process.
        certificate = json.loads(json.dumps(certificate))
        known = {id: outcome.standing for id, outcome in self.outcomes.items()}
        by_kernel = partial(
            judge, claim.statement, known=known, cited=certificate["cited"] is not None
        )
        try:
            standing = judge_with_decisions(claim.statement, certificate, by_kernel)
        except Rejected as error:
            reasons.append(f"the kernel rejected the evidence: {error}")
            certificate, standing = blank, judge(claim.statement, blank, known)
        failure = saved_failure(claim.statement, claim.text, certificate)
        seconds = time.monotonic() - start
        self.adopt(claim, Outcome(certificate, standing, reasons, failure=failure, seconds=seconds))
        return standing

    def adopt(self, claim: Claim, outcome: Outcome) -> None:
        """Add a claim that the runner has judged."""
        self.claims.append(claim)
        self.outcomes[claim.id] = outcome

    def results(self) -> Json:
        """The content of results.json."""
        return build_results(self.claims, self.outcomes, depth="standard", seed=self.seed)

    def save(
        self,
        folder: Path,
        answer: Mapping[str, Any] | None = None,
        others: Files | None = None,
        cut_short: bool = False,
    ) -> Json:
        """Write the results with a command's answer, the certificates, reports and other files."""
        results = {**(answer or {}), **self.results(), "complete": not cut_short}
        files = {**run_files(results, self.outcomes), **(others or {})}
        (save_partial if cut_short else save)(folder, files)
        return results
