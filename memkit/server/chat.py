"""`ask` and `council` as models, for any OpenAI client. The app that mounts these checks keys."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from memkit.errors import InvalidInput, MemkitError, NotFound, StoreError
from memkit.memory import Memory
from memkit.records import Record, json_line, parse_json
from memkit.server.chat_protocol import Completion, error_body, event, read_messages
from memkit.server.replies import told_of
from memkit.workflows.conversation import PARTNERS, reply
from memkit.workflows.job import Job, ModelFailed

MOST_JOBS = 16

_MODELS = {f"memkit-{partner}": partner for partner in PARTNERS}
_CHECK_CLIENT_SECONDS = 0.5


class _Busy(MemkitError):
    pass


class _ClientGone(MemkitError):
    pass


_STATUSES = {InvalidInput: 400, NotFound: 404, _Busy: 429, ModelFailed: 502, StoreError: 503}


def chat_routes(memory_for: Callable[[Request], Memory]) -> list[Route]:
    """`memory_for` gives the memory of whoever is asking."""
    slots = threading.BoundedSemaphore(MOST_JOBS)

    async def complete(request: Request) -> Response:
        try:
            return await _complete(request, memory_for(request), slots)
        except MemkitError as failure:
            status = _status(failure)
            # The SDKs repeat a failed request twice, which would pay for a debate three times.
            headers = {"x-should-retry": "false"} if status == 502 else None
            return JSONResponse(error_body(_said(failure), status), status, headers)

    return [
        Route("/v1/models", _list_models),
        Route("/v1/chat/completions", complete, methods=["POST"]),
    ]


async def _list_models(_: Request) -> Response:
    data = [{"id": name, "object": "model", "created": 0, "owned_by": "memkit"} for name in _MODELS]
    return JSONResponse({"object": "list", "data": data})


async def _complete(request: Request, memory: Memory, slots: threading.Semaphore) -> Response:
    body = await _read_body(request)
    model, messages = body.get("model"), read_messages(body.get("messages"))
    if not isinstance(model, str) or model not in _MODELS:
        raise NotFound(f"The models are {' and '.join(_MODELS)}.")
    relay = _Relay(request)
    job = Job(memory, _MODELS[model], listener=relay, scope=body.get("scope"))
    relay.start(lambda: reply(job, _MODELS[model], messages), slots)
    completion = Completion(model)
    # Until the first words arrive, a failure can still be given its status.
    first = await relay.next()
    if not body.get("stream"):
        pieces = [first]
        while pieces[-1]:
            pieces.append(await relay.next())
        whole = json_line(completion.whole("".join(pieces), job.usage()))
        return Response(whole, media_type="application/json")
    options = body.get("stream_options")

    async def events() -> AsyncIterator[bytes]:
        try:
            yield completion.chunk({"role": "assistant", "content": first})
            while piece := await relay.next():
                yield completion.chunk({"content": piece})
            yield completion.chunk({}, "stop")
            if isinstance(options, dict) and options.get("include_usage"):
                yield completion.usage_chunk(job.usage())
            yield b"data: [DONE]\n\n"
        except MemkitError as failure:
            yield event(error_body(_said(failure), _status(failure)))
        finally:
            relay.abandon()

    unbuffered = {"Cache-Control": "no-cache", "X-Accel-Buffering": "no"}
    return StreamingResponse(events(), headers=unbuffered, media_type="text/event-stream")


async def _read_body(request: Request) -> Record:
    try:
        body = parse_json((await request.body()).decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise InvalidInput("The body is not valid UTF-8.") from None
    if not isinstance(body, dict):
        raise InvalidInput("The body must be a JSON object.")
    return body


def _said(failure: MemkitError) -> str:
    return told_of(failure) if isinstance(failure, StoreError) else str(failure)


def _status(failure: MemkitError) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(failure, kind)), 500)


class _Relay:
    """A job's listener, which carries its text from the job's thread to the event loop."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._loop = asyncio.get_running_loop()
        self._queue: asyncio.Queue[str | Exception] = asyncio.Queue()
        self._heading = ""
        self._begun = False
        self._abandoned = False

    def start(self, work: Callable[[], None], slots: threading.Semaphore) -> None:
        """On a thread of its own: a job takes minutes, and would starve the shared pool."""
        if not slots.acquire(blocking=False):
            raise _Busy("Too many questions are being answered. Try again shortly.")

        def run() -> None:
            end: str | Exception = ""
            try:
                work()
            except Exception as failure:  # noqa: BLE001 - raised again by `next`
                end = failure
            slots.release()
            self._put(end)

        threading.Thread(target=run, name="memkit-chat", daemon=True).start()

    async def next(self) -> str:
        """More text, or "" at the end."""
        while not await self._request.is_disconnected():
            with suppress(TimeoutError):
                item = await asyncio.wait_for(self._queue.get(), _CHECK_CLIENT_SECONDS)
                if isinstance(item, Exception):
                    raise item
                return item
        self.abandon()
        raise _ClientGone("The client has gone.")

    def abandon(self) -> None:
        self._abandoned = True

    def step(self, title: str) -> None:
        self.text("")
        self._heading = "\n\n" * self._begun + f"### {title}\n\n"

    def text(self, piece: str) -> None:
        if self._abandoned:
            raise _ClientGone
        if piece:
            self._put(self._heading + piece)
            self._heading, self._begun = "", True

    def finish(self) -> None:
        pass

    def _put(self, item: str | Exception) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            self._loop.call_soon_threadsafe(self._queue.put_nowait, item)
