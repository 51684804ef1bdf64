"""The whole server: REST, MCP, the page, and consolidation in the background."""

import logging
import threading
from collections.abc import AsyncIterator, Collection, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from mcp.server.transport_security import TransportSecuritySettings
from starlette.exceptions import HTTPException
from starlette.responses import FileResponse
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

import memkit
from memkit.agents.mcp import build_server
from memkit.agents.mcp.tools import Call
from memkit.errors import MemkitError, StoreError
from memkit.memory import Memory
from memkit.server import schemas
from memkit.server.gate import Gate
from memkit.server.memories import Memories, open_memory
from memkit.server.replies import failure, failure_of, reply, told_of, told_of_notice
from memkit.server.routes import router
from memkit.settings import Settings

_PAGE = Path(__file__).with_name("page")
_log = logging.getLogger("memkit")


def build_app(
    settings: Settings,
    keys: Mapping[str, str],
    *,
    names: Collection[str] = (),
    any_address: bool = False,
    consolidate_every: float | None = None,
    models: bool = False,
) -> ASGIApp:
    memories = Memories(settings)

    @contextmanager
    def memory_for(call: Call) -> Iterator[Memory]:
        request: Any = call.request_context.request
        try:
            with memories.lend(request.state.tenant, request.query_params.get("user_id")) as memory:
                yield memory
        except StoreError as error:
            raise StoreError(told_of(error)) from None

    tools = build_server(memory_for, told=told_of_notice)
    # Stateless, so that no session outlives its key. The gate has checked Host and Origin.
    mcp_app = tools.streamable_http_app(
        stateless_http=True,
        json_response=True,
        transport_security=TransportSecuritySettings(enable_dns_rebinding_protection=False),
    )

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        stopping = threading.Event()
        if consolidate_every:
            loop = (settings, consolidate_every, stopping)
            threading.Thread(target=_consolidate, args=loop, daemon=True).start()
        async with tools.session_manager.run():
            yield
        stopping.set()
        memories.close()

    app = FastAPI(
        title="memkit",
        version=memkit.__version__,
        lifespan=lifespan,
        docs_url=None,  # FastAPI's own pages load scripts from outside.
        redoc_url=None,
        redirect_slashes=False,
        exception_handlers=dict.fromkeys(
            (MemkitError, RequestValidationError, HTTPException), _failed
        ),
    )
    app.state.memories = memories
    app.include_router(router)
    app.router.routes += mcp_app.routes
    if models:
        from memkit.server.chat import chat_routes

        shared = open_memory(settings)
        app.router.routes += chat_routes(
            lambda request: shared.for_owner(
                request.state.tenant, request.query_params.get("user_id") or "default"
            )
        )

    @app.get("/healthz", response_model=schemas.Health, openapi_extra={"security": []})
    async def health() -> Response:
        return reply({"status": "ok"})

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return FileResponse(_PAGE / "index.html")

    app.mount("/page", StaticFiles(directory=_PAGE))
    # The gate checks the key. As a dependency, describing it would slow every request.
    document = app.openapi()
    document["components"]["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
    document["security"] = [{"key": []}]
    return Gate(app, keys, names, any_address)


async def _failed(_: Request, error: Exception) -> Response:
    if isinstance(error, MemkitError):
        return failure_of(error)
    if isinstance(error, HTTPException):
        response = failure(error.status_code, error.detail)
        response.headers.update(error.headers or {})
        return response
    assert isinstance(error, RequestValidationError)
    first = error.errors()[0]
    return failure(400, f"{'.'.join(map(str, first['loc']))[:100]}: {first['msg']}.")


def _consolidate(settings: Settings, every: float, stopping: threading.Event) -> None:
    with open_memory(settings) as memory:
        while not stopping.is_set():
            try:
                memory.consolidate()
            except MemkitError as error:
                _log.error("Consolidation failed. %s", error)
            stopping.wait(every)
