"""Running one shell command, bounded in time and in output."""

import os
import select
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from memkit.workflows.run.workspace import ToolFailed

_KEPT_BYTES = 3500  # from each end
_MODEL_SETTINGS = ("ANTHROPIC_", "OPENAI_", "MEMKIT_")


def run_shell(command: str, folder: Path, seconds: float) -> str:
    # The keys that pay for this run are not the command's to print.
    environment = {
        k: v
        for k, v in os.environ.items()
        if not (k.startswith(_MODEL_SETTINGS) and k.endswith(("_KEY", "_KEYS", "_TOKEN")))
    }
    deadline = time.monotonic() + seconds
    output, cut = b"", False
    with subprocess.Popen(
        ["/bin/sh", "-c", command],
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    ) as process:
        assert process.stdout
        try:
            while (left := deadline - time.monotonic()) > 0:
                ready, _, _ = select.select([process.stdout], [], [], min(left, 0.1))
                chunk = os.read(process.stdout.fileno(), 1 << 16) if ready else b""
                output += chunk
                if len(output) > 2 * _KEPT_BYTES:
                    output, cut = output[:_KEPT_BYTES] + output[-_KEPT_BYTES:], True
                if not chunk:
                    with suppress(subprocess.TimeoutExpired):
                        process.wait(0.1 if ready else 0)
                        break
            code = process.poll()
        finally:
            # Whatever it left running would outlive the run's limits.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
    if cut:
        output = output[:_KEPT_BYTES] + b"\n[... cut ...]\n" + output[-_KEPT_BYTES:]
    text = output.decode(errors="replace")
    if code is None:
        raise ToolFailed(f"Stopped after {seconds:.0f} s.\n{text}")
    if code:
        raise ToolFailed(f"Exit code {code}.\n{text}")
    return text
