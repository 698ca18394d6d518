"""Settings for a process that is ours alone, with many small terms and many short z3 queries."""

import ctypes
import gc
import os
import sys

_THREAD_COUNTS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "RAYON_NUM_THREADS",
)
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h


def tune() -> None:
    # Claims run side by side already, and a process with a pool of threads is not safe to fork.
    os.environ.update(dict.fromkeys(_THREAD_COUNTS, "1"))
    gc.set_threshold(50_000, 20, 20)  # terms hold no cycles, so most collections find nothing
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        # Each query has a fresh context, whose tables would go back to the system every time.
        mallopt(_M_MMAP_THRESHOLD, 32 << 20)
        mallopt(_M_TRIM_THRESHOLD, 128 << 20)
