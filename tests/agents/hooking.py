"""Calling a hook as each host does."""

import json
import os
from pathlib import Path

from memkit.agents.hosts import HOSTS


def event_of(host, *kinds):
    return next(event for event, kind in HOSTS[host].events.items() if kind in kinds)


def reply(cli, host, event, **fields):
    payload = {"hook_event_name": event, "session_id": "one", "cwd": str(cli.folder), **fields}
    printed = cli("hook", host, stdin=json.dumps(payload)).stdout
    return json.loads(printed) if printed else None


def context(cli, event, host="claude", **fields):
    answer = reply(cli, host, event, **fields) or {}
    if specific := answer.get("hookSpecificOutput"):
        assert specific["hookEventName"] == event
        return specific["additionalContext"]
    return answer.get("additional_context", "")


def write_config(text):
    path = Path(os.environ["XDG_CONFIG_HOME"], "memkit", "config.toml")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path
