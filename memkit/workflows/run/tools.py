"""The agent's tools, behind the operator's guards and a person's approval."""

import time
from collections.abc import Callable, Iterable
from difflib import unified_diff
from typing import Any, Protocol

from memkit.agents.cpu_limit import cpu_limit
from memkit.agents.guards import decide
from memkit.checkout import find_checkout
from memkit.facts import AddResult, short
from memkit.models.chat import Schema, Tool, ToolCall, ToolResult
from memkit.workflows.job import Job
from memkit.workflows.prompts import sendable
from memkit.workflows.run.shell import run_shell
from memkit.workflows.run.workspace import ToolFailed, Workspace
from memkit.workflows.shapes import NUMBER, TEXT, fits, record

READ_ONLY = ("read", "list", "grep")
_LONGEST_OUTPUT = 8000
_SHELL_SECONDS = 120
_GREP_SECONDS = 10


class Approver(Protocol):
    def __call__(self, question: str, *, by_a_person: bool) -> bool:
        """`by_a_person`: a guard asked, so approving everything in advance does not count."""


def _tool(name: str, description: str, required: dict[str, Schema], **optional: Schema) -> Tool:
    return Tool(name, description, {**record(**required, **optional), "required": [*required]})


TOOLS = {
    tool.name: tool
    for tool in (
        _tool("read", "Read a text file, from `line` on.", {"path": TEXT}, line=NUMBER),
        _tool("list", "List the files under a folder.", {}, path=TEXT),
        _tool("grep", "Find lines by a Python regular expression.", {"pattern": TEXT}, path=TEXT),
        _tool(
            "write",
            "Write a whole file or, given `old`, replace that one passage of it with `text`.",
            {"path": TEXT, "text": TEXT},
            old=TEXT,
        ),
        _tool("shell", "Run a shell command in the working directory.", {"command": TEXT}),
        _tool("remember", "Keep one lasting fact or lesson, as a short sentence.", {"text": TEXT}),
    )
}


class Toolbox:
    def __init__(self, job: Job, workspace: Workspace, approve: Approver, deadline: float) -> None:
        self.learned: list[AddResult] = []
        self._job = job
        self._workspace = workspace
        self._approve = approve
        self._deadline = deadline
        self._approved_by_a_person = False

    def use(self, call: ToolCall) -> ToolResult:
        tool, arguments = TOOLS.get(call.name), call.arguments
        try:
            if tool is None:
                raise ToolFailed(f"There is no such tool. There are: {', '.join(TOOLS)}.")
            known = tool.parameters["properties"]
            given = {name: value for name, value in (arguments or {}).items() if value is not None}
            if arguments is None or given.keys() - known or not fits(given, tool.parameters):
                raise ToolFailed(f"Its arguments are: {', '.join(known)}.")
            subject = given.get("command") or given.get("pattern") or given.get("path") or ""
            self._job.listener.step(f"{tool.name} {subject[:200]}".strip())
            if time.monotonic() > self._deadline:
                raise ToolFailed("The time limit was reached.")
            self._pass_guards(tool.name, given)
            action: Callable[..., str] = getattr(self, f"_{tool.name}")
            return ToolResult(call.id, action(**given) or "Nothing.")
        except (ToolFailed, OSError, ValueError) as failure:
            return ToolResult(call.id, str(failure)[:_LONGEST_OUTPUT], failed=True)

    def _pass_guards(self, name: str, arguments: dict[str, Any]) -> None:
        folder, settings = str(self._workspace.root), self._job.memory.settings
        decision = decide(name, arguments.get("command"), folder, settings, arguments=arguments)
        if decision and not (
            decision.action == "ask"
            and self._approve(f"{decision.reason}\nUse {name} with {arguments}?", by_a_person=True)
        ):
            self._job.memory.notice(f"A guard stopped {name}. {decision.reason}")
            raise ToolFailed(f"The operator's rules do not allow this. {decision.reason}")
        self._approved_by_a_person = decision is not None

    def _ask(self, question: str) -> None:
        if not (self._approved_by_a_person or self._approve(question, by_a_person=False)):
            raise ToolFailed("The user did not approve this. Do not try to get round that.")

    def _read(self, path: str, line: int = 1) -> str:
        # Masked whole, since a key that the limit cut in two would no longer be recognised.
        lines = sendable(self._workspace.read(path)).splitlines()
        return _bounded(lines[max(0, line - 1) :], "Read on from a later `line`.")

    def _list(self, path: str = ".") -> str:
        return _bounded(self._workspace.files(path), "List a smaller folder.")

    def _grep(self, pattern: str, path: str = ".") -> str:
        try:
            with cpu_limit(_GREP_SECONDS):
                return _bounded(self._workspace.grep(pattern, path), "Narrow the search.")
        except TimeoutError:
            raise ToolFailed("The search took too long. Simplify the pattern.") from None

    def _write(self, path: str, text: str, old: str | None = None) -> str:
        before, after = self._workspace.edited(path, text, old)
        change = unified_diff(before.splitlines(), after.splitlines(), path, path, lineterm="")
        self._ask("\n".join((*change, f"Write {path}?")))
        self._workspace.write(path, after)
        return f"Wrote {path}."

    def _shell(self, command: str) -> str:
        self._ask(f"$ {command}\nRun this?")
        seconds = min(_SHELL_SECONDS, self._deadline - time.monotonic())
        return run_shell(command, self._workspace.root, seconds)

    def _remember(self, text: str) -> str:
        in_repo = find_checkout(self._job.memory.folder)
        result = self._job.learn(text, scope=self._job.scope or ("repo" if in_repo else "global"))
        if result is None:
            raise ToolFailed("That cannot be stored as a fact.")
        self.learned.append(result)
        return f"Remembered as {short(result.id)}."


def _bounded(lines: Iterable[str], advice: str) -> str:
    kept, room = [], _LONGEST_OUTPUT
    for line in lines:
        kept.append(line[:room])
        if (room := room - len(line) - 1) < 0:
            kept.append(f"[Cut in line {len(kept)} of this output. {advice}]")
            break
    return "\n".join(kept)
