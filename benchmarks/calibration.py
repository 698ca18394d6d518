"""CPU seconds of `calibrate`. Run it as `python -m benchmarks.calibration [FAMILY ...]`."""

import sys
import tempfile
import time
from pathlib import Path

from benchmarks.surrogate_families import FAMILIES
from proofs.calibration.polyhedral import calibrate


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for family in sys.argv[1:] or FAMILIES:
            path = Path(folder, "surrogate.toml")
            path.write_text(FAMILIES[family]())
            start = time.process_time()
            found = calibrate(path)
            print(
                f"{family}: calibrated {found.calibrated}, constant {found.constant}, "
                f"some link {found.some_link_works}, {time.process_time() - start:.1f} s",
                *found.evidence.unchecked,
                flush=True,
            )


if __name__ == "__main__":
    main()
