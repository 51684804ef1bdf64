"""Lending each request a `Memory` for its own tenant and user."""

import logging
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from anyio import CapacityLimiter, sleep, to_thread
from starlette.requests import Request

from memkit.errors import OutcomeUnknown, StoreUnreachable
from memkit.memory import Memory
from memkit.settings import Settings

_Result = TypeVar("_Result")
# More readers only fight over the interpreter. Writers have threads of their own, so that those
# waiting for a lock hold up no read.
_READERS = 4
_WRITERS = 16
# Long enough to ride out a restart of the database.
_OUTAGE_SECONDS = 10


def open_memory(settings: Settings) -> Memory:
    # The server's own working directory says nothing of a caller's repository.
    return Memory(settings=settings, folder=os.sep, on_notice=logging.getLogger("memkit").warning)


class Memories:
    """A pool of open stores, which grows to the number of calls in progress."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._idle: list[Memory] = []
        self._readers = CapacityLimiter(_READERS)
        self._writers = CapacityLimiter(_WRITERS)

    @contextmanager
    def lend(self, tenant: str, user: str | None) -> Iterator[Memory]:
        try:
            memory = self._idle.pop()
        except IndexError:
            memory = open_memory(self._settings)
        try:
            yield memory.for_owner(tenant, user or "default")
        finally:
            self._idle.append(memory)

    async def call(
        self, request: Request, user: str | None, work: Callable[[Memory], _Result]
    ) -> _Result:
        def run() -> _Result:
            with self.lend(request.state.tenant, user) as memory:
                return work(memory)

        reads = request.method == "GET"
        # With a resolver an add goes on after its commit, so repeating it could count it twice.
        patience = _OUTAGE_SECONDS if reads or self._settings.resolver == "off" else 0
        deadline = time.monotonic() + patience
        while True:
            try:
                return await to_thread.run_sync(
                    run, limiter=self._readers if reads else self._writers
                )
            except StoreUnreachable as error:
                if isinstance(error, OutcomeUnknown) or time.monotonic() >= deadline:
                    raise
                await sleep(0.2)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()
