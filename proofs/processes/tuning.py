"""Settings for a process that is ours alone, with many small terms and many short z3 queries."""

import ctypes
import gc
import mmap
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
_MADV_HUGEPAGE = 14
_BLOCK = 30 << 20


def tune() -> None:
    # Claims run side by side already, and a process with a pool of threads is not safe to fork.
    os.environ.update(dict.fromkeys(_THREAD_COUNTS, "1"))
    gc.set_threshold(50_000, 20, 20)  # terms hold no cycles, so most collections find nothing
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "gnu_get_libc_version"):
        # Each query has a fresh context, whose tables would go back to the system every time.
        # These two settings and the huge pages save a twelfth of the CPU time of proving.
        libc.mallopt(_M_MMAP_THRESHOLD, 32 << 20)
        libc.mallopt(_M_TRIM_THRESHOLD, 128 << 20)
        _ask_for_huge_pages(libc)


def _ask_for_huge_pages(libc: ctypes.CDLL) -> None:
    """For the next part of the heap. Each new process would fault in those tables page by page."""
    libc.malloc.restype = ctypes.c_void_p
    blocks = [libc.malloc(_BLOCK) for _ in range(2)]
    for start in filter(None, blocks):
        page = ctypes.c_void_p(start - start % mmap.PAGESIZE)
        libc.madvise(page, ctypes.c_size_t(_BLOCK), _MADV_HUGEPAGE)
        libc.free(ctypes.c_void_p(start))
