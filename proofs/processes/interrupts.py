"""Turns Ctrl-C into a request, so that it cannot strike halfway through a step."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile
from traceback import walk_stack
from types import FrameType

_RETRY = 0.02  # seconds


@contextmanager
def deferred_interrupts(resend: bool = False) -> Iterator[list[int]]:
    """Within the block, a signal to stop only adds its number to the list.

    With `resend`, the first of them takes effect when the block ends.
    """
    received: list[int] = []
    numbers = [getattr(signal, name, None) for name in ("SIGINT", "SIGTERM", "SIGHUP")]
    if threading.current_thread() is not threading.main_thread():
        numbers = []  # only the main thread is interrupted
    previous = {
        number: signal.signal(number, lambda caught, _: received.append(caught))
        for number in numbers
        # `nohup` asks for SIGHUP to stay ignored.
        if number and (number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN)
        if signal.getsignal(number) is not None  # a handler in C could not be put back
    }
    try:
        yield received
    finally:
        for number, handler in reversed(previous.items()):  # SIGINT last, as it may then raise
            signal.signal(number, handler)
        if resend and received:
            signal.raise_signal(received[0])


@contextmanager
def clean_interrupts() -> Iterator[None]:
    """Within the block, Ctrl-C waits until no fragile call is under way. A second one does not.

    This is for a process that lives on after an interrupt, such as a notebook's.
    """
    handler = signal.getsignal(signal.SIGINT)
    is_main = threading.current_thread() is threading.main_thread()
    is_guarded = getattr(handler, "__module__", "") == __name__  # by a block around this one
    if not is_main or not callable(handler) or is_guarded:
        yield
        return
    caller = sys._getframe(2)  # past contextlib. An import around the block is not waited for
    postponed: list[threading.Timer] = []

    def send_postponed() -> None:
        try:
            postponed.pop().cancel()
        except IndexError:  # the timer and the main thread may both get here
            return
        signal.raise_signal(signal.SIGINT)

    def heard(number: int, frame: FrameType | None) -> None:
        within = takewhile(lambda each: each is not caller, (f for f, _ in walk_stack(frame)))
        if not postponed and any(map(_is_fragile, within)):
            postponed.append(timer := threading.Timer(_RETRY, send_postponed))
            timer.start()
        else:
            postponed.clear()
            handler(number, frame)

    signal.signal(signal.SIGINT, heard)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        send_postponed()


def _is_fragile(frame: FrameType) -> bool:
    """Half an import of cvxpy stays broken, and Python drops what a finaliser raises.

    ctypes, through which z3 is called, turns an interrupt into an error about an argument.
    """
    package = frame.f_globals.get("__name__", "").partition(".")[0]
    return package == "z3" or frame.f_code.co_name in ("_find_and_load", "__del__")
