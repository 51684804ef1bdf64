"""Each host's dialect: what it calls its events, what it sends, and what it expects back."""

import json
import os
import re
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

# "result" is any finished tool call, for a host that does not tell failures apart.
Kind = Literal["start", "prompt", "failure", "result", "guard"]
Payload = Mapping[str, Any]

MAIN_SHELLS = ("Bash", "Shell", "shell", "run_shell_command")
_SHELL_TOOL = r"(?i)(^|[_.:-])(bash|shell|terminal|monitor|exec|(run|exec\w*)_?command)($|[_.:-])"
_EXIT_CODE = r"(?im)^(?:process |command )?exit(?:ed with)? code:? (-?\d+)"
_LOOKS_FAILED = (
    r"(?m)^(?:(?i:error|fatal|panic)(?:\[\w+\])?:|Traceback \(most|FAILED |npm (?:ERR!|error)"
    r"|[\w.]+(?:Error|Exception): |make.*\*\*\*)|: (?:command not found|error: |Permission denied"
    r"|No such file or directory)"
)


class Host(NamedTuple):
    name: str
    events: dict[str, Kind]  # those that `setup` installs
    asks_at: tuple[str, ...] = ()  # the events at which it can put a question to its user
    silence: str = ""

    def kind_of(self, event: str) -> Kind | None:
        # Cursor's general event is not installed, since it cannot ask, but is answered.
        return self.events.get(event, "guard" if event == "preToolUse" else None)

    def context(self, event: str, text: str) -> str:
        if not text:
            return self.silence
        if self.name == "cursor":
            return json.dumps({"additional_context": text})
        return _specific(event, additionalContext=text)

    def ruling(self, event: str, action: str, reason: str) -> str:
        if action == "ask" and event not in self.asks_at:
            action = "deny"
            reason += " This host cannot ask for approval, so leave this step to the user."
        reason = f"memkit: {reason}"
        if self.name == "cursor":
            return json.dumps(
                {"permission": action, "user_message": reason, "agent_message": reason}
            )
        if self.name == "gemini":
            return json.dumps({"decision": action, "reason": reason})
        return _specific(event, permissionDecision=action, permissionDecisionReason=reason)


_COMMON: dict[str, Kind] = {
    "SessionStart": "start",
    "UserPromptSubmit": "prompt",
    "PreToolUse": "guard",
}
HOSTS = {
    host.name: host
    for host in (
        Host("claude", {**_COMMON, "PostToolUseFailure": "failure"}, asks_at=("PreToolUse",)),
        Host("codex", {**_COMMON, "PostToolUse": "result"}),
        Host(
            "gemini",
            {
                "SessionStart": "start",
                "BeforeAgent": "prompt",
                "BeforeTool": "guard",
                "AfterTool": "result",
            },
            silence="{}",
        ),
        Host(
            "cursor",
            {
                "sessionStart": "start",
                "beforeShellExecution": "guard",
                "beforeMCPExecution": "guard",
                "postToolUseFailure": "failure",
            },
            asks_at=("beforeShellExecution", "beforeMCPExecution"),
            silence="{}",
        ),
    )
}


def text_in(payload: Payload, *names: str) -> str:
    """The first of these fields that holds text."""
    return next((one for name in names if isinstance(one := payload.get(name), str) and one), "")


def folder_of(payload: Payload) -> str:
    roots = payload.get("workspace_roots")
    root = roots[0] if isinstance(roots, list) and roots else None
    usable = (one for one in (payload.get("cwd"), root) if isinstance(one, str) and "\0" not in one)
    return next(filter(None, usable), os.curdir)


def tool_of(payload: Payload) -> str:
    is_shell = payload.get("hook_event_name") == "beforeShellExecution"
    return "Shell" if is_shell else text_in(payload, "tool_name")


def arguments_of(payload: Payload) -> Payload:
    # At Cursor's other events, a top-level command is the one that started an MCP server.
    if payload.get("hook_event_name") == "beforeShellExecution":
        return payload
    return _as_object(payload.get("tool_input"))


def is_shell(tool: str) -> bool:
    return bool(re.search(_SHELL_TOOL, tool))


def command_of(payload: Payload) -> str | None:
    """What a shell tool would run. Other tools have a `command` too, such as a patch."""
    arguments = arguments_of(payload)
    command = arguments.get("command", arguments.get("cmd"))
    if not is_shell(tool_of(payload)):
        return None
    if isinstance(command, list):
        import shlex

        return shlex.join(map(str, command))
    return command if isinstance(command, str) else None


def failure_of(payload: Payload, kind: Kind) -> str:
    """The text of a tool's failure, or "" if it succeeded or the user stopped it."""
    if payload.get("is_interrupt"):
        return ""
    response = payload.get("tool_response")
    fields = _as_object(response)
    error = text_in(payload, "error", "error_message") or _flattened(fields.get("error"))
    output = _flattened(fields or response)
    if kind == "failure" or error:
        return error if error and not fields else f"{error}\n{output}".strip()
    if fields.get("isError") or fields.get("success") is False:
        return output
    if not is_shell(tool_of(payload)):
        return ""
    details = {**_as_object(fields.get("metadata")), **fields}
    code = details.get("exit_code", details.get("exitCode"))
    ends = f"{output[:2000]}\n{output[-2000:]}"
    if code is None and (stated := re.search(_EXIT_CODE, ends)):
        code = stated[1]
    failed = re.search(_LOOKS_FAILED, ends) if code is None else str(code) != "0"
    return output if failed else ""


def _specific(event: str, **fields: str) -> str:
    return json.dumps({"hookSpecificOutput": {"hookEventName": event, **fields}})


def _as_object(value: object) -> Payload:
    if isinstance(value, str) and value.startswith("{"):
        try:
            value = json.loads(value)
        except ValueError:
            return {}
    return value if isinstance(value, dict) else {}


def _flattened(value: object) -> str:
    if isinstance(value, dict):
        value = [one for key, one in value.items() if key != "type"]
    if isinstance(value, list):
        return "\n".join(dict.fromkeys(filter(None, map(_flattened, value))))
    return value if isinstance(value, str) else ""
