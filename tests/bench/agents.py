"""The briefing, each hook and the guards, as runs of the executable, against the floor."""

import json
import os
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from memkit import Memory
from tests.bench.corpus import facts
from tests.bench.report import Figure, at_most, main, time_commands
from tests.executable import build_executable

SIZES = (6, 6_000, 60_000)
ROUNDS = 31
RULES = '[guard]\nbranch_pattern = "(feat|fix)/"\ndraft_prs = true\ngate_outbound = true\n'
TRACE = "Exit code 1\nTraceback (most recent call last):\n" + "".join(
    f'  File "/srv/app/{part}/tasks.py", line {len(part) * 7}, in load_{part}\n'
    f"    return self.{part}.fetch(request, timeout=timeout)\n"
    for part in "billing queue worker session cache client upload report".split()
)


def payloads(stored: list[str], turn: int) -> dict[str, dict[str, object]]:
    """Prompts and errors quote a stored fact, in a new conversation, so that there is a reply."""
    fact = stored[turn * 1009 % len(stored)]

    def call(event: str, command: str, **fields: str) -> dict[str, object]:
        tool = {"tool_name": "Bash", "tool_input": {"command": command}}
        return {"hook_event_name": event, **tool, **fields}

    return {
        "start hook": {"hook_event_name": "SessionStart"},
        "prompt hook": {
            "hook_event_name": "UserPromptSubmit",
            "prompt": f"I heard that {fact}. Can you check that before we deploy the worker?",
        },
        "failure hook": call("PostToolUseFailure", "make test", error=f"{TRACE}ValueError: {fact}"),
        "guard": call("PreToolUse", "git status && make test"),
        "parsing guard": call("PreToolUse", 'git commit -m "Fix it" && git push -u origin HEAD'),
    }


def run(data: Path | None) -> Iterator[Figure]:
    executable = build_executable()
    with tempfile.TemporaryDirectory() as scratch:
        # In the user's config, where every hook pays for reading them.
        (config := Path(scratch, ".config", "memkit")).mkdir(parents=True)
        (config / "config.toml").write_text(RULES)
        store = f"{scratch}/memkit.db"
        env = {"PATH": os.environ["PATH"], "HOME": scratch, "MEMKIT_DB": store}
        stored: list[str] = []
        source = facts(max(SIZES))
        for size in SIZES:
            with Memory(store) as memory:
                stored += [one.text for one in memory.add_many(islice(source, size - len(stored)))]

            def stdin(name: str, turn: int, stored: list[str] = stored) -> bytes:
                common = {"session_id": f"{name} {len(stored)} {turn}", "cwd": scratch}
                return json.dumps(common | payloads(stored, turn).get(name, {})).encode()

            hooks = dict.fromkeys(payloads(stored, 0), lambda _: [executable, "hook", "claude"])
            commands = {"context": lambda _: [executable, "context"], **hooks}
            timings = time_commands(commands, rounds=ROUNDS, env=env, stdin=stdin)
            yield Figure("floor", timings.pop("floor").seconds * 1000, format="{:.1f} ms")
            for name, timing in timings.items():
                limit = at_most(2 if name == "parsing guard" else 1.5)
                yield Figure(f"{name}, {size:,} facts", timing.floor_ratio, limit, "{:.2f}x")
            peak = max(timing.peak_megabytes for timing in timings.values())
            yield Figure(f"peak memory, {size:,} facts", peak, at_most(40), "{:.0f} MB")


if __name__ == "__main__":
    main(run)
