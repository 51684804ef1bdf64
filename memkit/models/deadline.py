"""A wall-clock limit on work that cannot be interrupted."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from typing import TypeVar

from .chat import OnText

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
        return self.relay(lambda _: work(), lambda _: None)

    def relay(self, work: Callable[[OnText], Result], on_text: OnText) -> Result:
        """`run`, for work that streams text. `on_text` hears it in the caller's thread."""
        outcome: Future[Result] = Future()
        pieces: SimpleQueue[str | None] = SimpleQueue()

        def deliver() -> None:
            try:
                outcome.set_result(work(pieces.put))
            except BaseException as error:  # noqa: BLE001 - raised again in the caller
                outcome.set_exception(error)
            pieces.put(None)

        self.remaining()
        threading.Thread(target=deliver, name="memkit-model-call", daemon=True).start()
        try:
            # A slow listener is not the model's fault, so what has arrived is heard in any case.
            while (piece := pieces.get(timeout=max(self._end - time.monotonic(), 0))) is not None:
                on_text(piece)
        except Empty:
            raise TimeoutError from None
        finally:
            self._end = 0  # Abandoned work stops at its next read, instead of running up a bill.
        return outcome.result()
