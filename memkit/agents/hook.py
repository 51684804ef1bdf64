"""One hook call: read the payload, answer it in the host's dialect, and never hold the agent up."""

import json
import os
import re
import select
import threading
import time
from collections.abc import Callable

from memkit.agents import hosts
from memkit.agents.hosts import Host, Kind, Payload
from memkit.errors import InvalidInput, MemkitError
from memkit.settings import Settings

# With start-up, this keeps a memory hook under a second.
_SECONDS = 0.7
_PAYLOAD_SECONDS = 0.5


def answer(
    host: Host, stdin: int, settings: Callable[[], Settings], complain: Callable[[str], None]
) -> str:
    """What to print. Work that outlasts its time is left behind, on a daemon thread."""
    started = time.monotonic()
    try:
        payload = _read_payload(host, stdin, started + _PAYLOAD_SECONDS)
    except (InvalidInput, OSError) as problem:
        complain(str(problem))
        return host.silence
    event = hosts.text_in(payload, "hook_event_name")
    kind = host.kind_of(event)
    if kind is None:
        return host.silence
    if kind == "guard":
        ruling = _guard(payload)
        return host.ruling(event, *ruling) if ruling else host.silence
    recalled: list[str] = []

    def recall() -> None:
        try:
            _recall(kind, payload, settings, recalled.append)
        except Exception as problem:  # noqa: BLE001 - no fault of memory's may stop the agent
            complain(_described(problem))

    worker = threading.Thread(target=recall, daemon=True)
    worker.start()
    worker.join(started + _SECONDS - time.monotonic())
    if worker.is_alive() and not recalled:
        complain("The store did not answer in time.")
    return host.context(event, "".join(recalled))


def _read_payload(host: Host, stdin: int, deadline: float) -> Payload:
    """Stops at the end of the object, since not every host closes the pipe."""
    received = bytearray()
    while True:
        # What has already arrived is read even when a busy machine has used up the time.
        ready = select.select([stdin], [], [], max(0, deadline - time.monotonic()))[0]
        chunk = os.read(stdin, 1 << 20) if ready else b""
        received += chunk
        ended = not chunk or time.monotonic() > deadline + _SECONDS - _PAYLOAD_SECONDS
        if ended or received[-64:].rstrip().endswith(b"}"):
            try:
                if isinstance(payload := json.loads(received.decode("utf-8-sig", "replace")), dict):
                    return payload
            except (ValueError, RecursionError):
                pass
        if ended:
            # A guard has to answer even for a call that it cannot read.
            named = re.search(rb'"hook_event_name"\s*:\s*"(\w+)"', received)
            if named and host.kind_of(event := named[1].decode()) == "guard":
                return {"hook_event_name": event}
            raise InvalidInput("A hook expects its host's payload, a JSON object, on stdin.")


def _guard(payload: Payload) -> tuple[str, str] | None:
    try:
        from memkit.agents.guards import decide

        tool, folder = hosts.tool_of(payload), hosts.folder_of(payload)
        command = hosts.command_of(payload)
        if command is None and (not tool or tool in hosts.MAIN_SHELLS):
            from memkit.agents.guards.words import UNKNOWN

            ruled = decide(tool, UNKNOWN, folder)
            return ruled and (ruled.action, "The guard cannot read this call from the payload.")
        return decide(tool, command, folder, arguments=hosts.arguments_of(payload))
    except Exception as problem:  # noqa: BLE001 - to the host, a crash would be a pass
        return "ask", f"The guard could not decide. {_described(problem)}"


def _recall(
    kind: Kind, payload: Payload, settings: Callable[[], Settings], deliver: Callable[[str], None]
) -> None:
    failure = hosts.failure_of(payload, kind) if kind in ("failure", "result") else ""
    if kind in ("failure", "result") and not failure:
        return
    from memkit.agents.reminders import Reminders

    conversation = hosts.text_in(payload, "session_id", "conversation_id")
    with Reminders(settings(), hosts.folder_of(payload), conversation, deliver) as reminders:
        if kind == "start":
            reminders.at_start(resumed=payload.get("source") == "resume")
        elif kind == "prompt":
            reminders.at_prompt(hosts.text_in(payload, "prompt"))
        else:
            reminders.at_failure(failure, hosts.command_of(payload) or "")


def _described(problem: Exception) -> str:
    is_expected = isinstance(problem, MemkitError | OSError)
    return str(problem) if is_expected else f"{type(problem).__name__}: {problem}"
