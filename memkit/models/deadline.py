"""A wall-clock limit on work that cannot be interrupted."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

Result = TypeVar("Result")


class Deadline:
    """A moment, `seconds` from now, at which waiting ends with `TimeoutError`."""

    def __init__(self, seconds: float) -> None:
        self._end = time.monotonic() + seconds

    def remaining(self) -> float:
        """Return the seconds left, or raise if there are none."""
        left = self._end - time.monotonic()
        if left <= 0:
            raise TimeoutError
        return left

    def run(self, work: Callable[[], Result]) -> Result:
        """Return what `work` returns, or abandon it when time is up.

        Socket time-outs restart with every byte and cover neither imports nor name look-ups.
        An executor would not do either: its threads are joined at exit.
        """
        outcome: Future[Result] = Future()

        def deliver() -> None:
            try:
                outcome.set_result(work())
            except BaseException as error:  # noqa: BLE001 - raised again in the caller
                outcome.set_exception(error)

        wait = self.remaining()
        threading.Thread(target=deliver, name="memkit-model-call", daemon=True).start()
        return outcome.result(wait)
