"""memkit's own entries in a host's settings: making them, and telling them from everyone else's."""

import os
import shlex
from collections.abc import MutableMapping
from pathlib import Path
from typing import Any, NamedTuple

from memkit.agents.hosts import Host
from memkit.agents.setup.documents import Document
from memkit.errors import InvalidInput
from memkit.settings import Settings
from memkit.upkeep.carrying import store_arguments
from memkit.upkeep.unpacked import stable_argv

# Long enough for the first run after an upgrade, which unpacks the executable.
_TIMEOUT_SECONDS = 20
_USUAL_FOLDERS = {"XDG_CONFIG_HOME": "~/.config", "XDG_DATA_HOME": "~/.local/share"}


class Launch(NamedTuple):
    """How to start this memkit on this store from a host, which may lack the shell's variables."""

    program: list[str]
    store: list[str]
    environment: dict[str, str]


def launch_for(settings: Settings) -> Launch:
    environment = {
        name: folder
        for name, usual in _USUAL_FOLDERS.items()
        if os.path.isabs(folder := os.environ.get(name, "")) and folder != os.path.expanduser(usual)
    }
    launch = Launch(stable_argv(), store_arguments(settings, "an agent's settings"), environment)
    for text in (*launch.program, *launch.store, *environment.values()):
        if any("\ud800" <= character <= "\udfff" for character in text):
            raise InvalidInput(f"Settings cannot hold {text!r}, which is not UTF-8. Rename it.")
    return launch


def set_hooks(document: Document, host: Host, launch: Launch | None) -> None:
    hooks = _table(document, "hooks")
    wanted = _hook(host, launch) if launch else None
    for event in dict.fromkeys([*hooks, *host.events]):
        entries = hooks.get(event, [])
        ours = wanted if event in host.events else None
        if not isinstance(entries, list):
            if ours:
                raise InvalidInput(f"hooks.{event} is not a list.")
            continue
        updated = _with_only(entries, ours, host)
        if updated:
            hooks[event] = updated
        elif entries:
            del hooks[event]
    if host.name == "cursor" and launch:
        document.setdefault("version", 1)
    _store(document, "hooks", hooks)
    if host.name == "cursor" and list(document) == ["version"]:
        document.clear()


def set_server(document: Document, path: Path, launch: Launch | None) -> None:
    key = "mcp_servers" if path.suffix == ".toml" else "mcpServers"
    servers = _table(document, key)
    present = servers.get("memkit")
    is_ours = isinstance(present, MutableMapping) and "mcp" in (present.get("args") or ())
    if launch is None:
        if is_ours:
            del servers["memkit"]
            _store(document, key, servers)
        return
    if present is not None and not is_ours:
        raise InvalidInput(f"{key} has another server called memkit. Rename or remove that one.")
    words = [*launch.program, "mcp", *launch.store]
    wanted: dict[str, Any] = {"command": words[0], "args": words[1:]}
    # The user's own additions to the entry stay.
    old_environment = dict(_table(present or {}, "env"))
    kept = {name: value for name, value in old_environment.items() if name not in _USUAL_FOLDERS}
    if old_environment or launch.environment:
        wanted["env"] = kept | launch.environment
    if present is None:
        if key in document:
            servers["memkit"] = wanted
        else:
            document[key] = {"memkit": wanted}
    else:
        present.update({name: one for name, one in wanted.items() if present.get(name) != one})


def _hook(host: Host, launch: Launch) -> dict[str, Any]:
    words = [*launch.program, "hook", host.name, *launch.store]
    # Assignments are the shell's to make: env would take a path that holds = for one.
    assignments = [f"{name}={shlex.quote(value)}" for name, value in launch.environment.items()]
    hook = {
        "command": " ".join([*assignments, shlex.join(words)]),
        "timeout": _TIMEOUT_SECONDS * (1000 if host.name == "gemini" else 1),
    }
    return hook if host.name == "cursor" else {"type": "command", **hook}


def _with_only(entries: list[Any], ours: dict[str, Any] | None, host: Host) -> list[Any]:
    """An event's entries with memkit's once, where it already was, or else not at all."""
    unplaced = [ours] if ours else []

    def sifted(items: list[Any]) -> list[Any]:
        kept = []
        for item in items:
            inner = item.get("hooks") if isinstance(item, dict) else None
            if isinstance(inner, list) and inner:
                if remaining := sifted(inner):
                    kept.append(item | {"hooks": remaining})
            elif not _is_ours(item, host):
                kept.append(item)
            elif unplaced:
                kept.append(item | unplaced.pop())
        return kept

    kept = sifted(entries)
    return kept + [hook if host.name == "cursor" else {"hooks": [hook]} for hook in unplaced]


def _is_ours(hook: object, host: Host) -> bool:
    command = hook.get("command") if isinstance(hook, dict) else None
    try:
        words = shlex.split(command) if isinstance(command, str) else []
    except ValueError:
        return False
    if words[-2:-1] == ["--db"]:
        del words[-2:]
    if len(words) < 3 or words[-2:] != ["hook", host.name]:
        return False
    return os.path.basename(words[-3]).startswith("memkit") or words[-3] == stable_argv()[-1]


def _table(document: Document, key: str) -> Document:
    table = document.get(key, {})
    if not isinstance(table, MutableMapping):
        raise InvalidInput(f"{key} is not a table of names and values.")
    return table


def _store(document: Document, key: str, table: Document) -> None:
    if not table:
        document.pop(key, None)
    elif key not in document:
        document[key] = table
