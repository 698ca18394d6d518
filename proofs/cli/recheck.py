"""`proofs recheck`."""

from pathlib import Path

from proofs.console.findings import tally
from proofs.console.progress import live_display
from proofs.console.terminal import (
    Exit,
    counted,
    plain,
    print_json,
    print_table,
    say,
    verdict_text,
)
from proofs.results.folder import locate
from proofs.results.judged import Json
from proofs.results.recheck import recheck
from reports.verdicts import qualified


def run(given: Path, jobs: int | None, as_json: bool) -> int:
    with live_display() as live:
        found = recheck(
            locate(given), jobs, lambda id, _: live.update(plain(f"replayed {id}"), refresh=True)
        )
    if as_json:
        print_json(found)
    else:
        _print_summary(found)
    return Exit.DONE if found["confirmed"] else Exit.FELL_SHORT


def _print_summary(found: Json) -> None:
    claims = found["claims"]
    rows = [
        (
            claim["id"],
            verdict_text(qualified(claim)),
            plain("FAILED", "bold red") if claim["problems"] else "confirmed",
        )
        for claim in claims
    ]
    print_table(("Claim", "Saved verdict", "Replay"), rows)
    say()
    if found["trusted"]:
        say("Cited, and so taken on trust:")
    for fact in found["trusted"]:
        say(fact["id"] + (f" ({fact['source']})" if fact["source"] else ""), indent=2)
        say(fact["statement"], indent=4)
    say("Beyond what recheck can confirm:")
    say("\n".join(found["unconfirmed"]) + "\n", indent=2)
    problems = found["problems"] + [
        f"{claim['id']}: {problem}" for claim in claims for problem in claim["problems"]
    ]
    for problem in problems:
        say(problem, "red")
    if not found["complete"]:
        say("The run that wrote these results was cut short, so some claims are absent.")
    if problems:
        say(f"Not confirmed: {counted(len(problems), 'problem')}.", "bold red")
    else:
        say(f"The kernel confirms {tally(claims)}.", "green")
