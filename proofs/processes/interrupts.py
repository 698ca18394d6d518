"""Turns Ctrl-C into a request, so that it cannot strike halfway through a step."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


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
    }
    try:
        yield received
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
        if resend and received:
            signal.raise_signal(received[0])
