"""Single adds and searches at a small size, beside Chroma and mem0.

PEERS names a Python that has `chromadb` and `mem0ai` installed.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from memkit import Memory
from tests.bench import corpus, peer_process
from tests.bench.report import Figure, at_least, main

SIZE = 600


def run(data: Path | None) -> Iterator[Figure]:
    if not (python := os.environ.get("PEERS")):
        print("  Skipped: set PEERS to a Python with chromadb and mem0ai.", file=sys.stderr)
        return
    facts = list(corpus.facts(SIZE))
    work = {"facts": facts, "questions": corpus.questions(facts, 200)}
    with tempfile.TemporaryDirectory() as scratch:
        command = [python, "-P", peer_process.__file__, scratch]
        peers = json.loads(subprocess.check_output(command, input=json.dumps(work), text=True))
        with Memory(Path(scratch, "facts.db")) as memory:
            ours = peer_process.time_both(memory.add, memory.search, work)
    for action in ("add", "search"):
        for name, times in {"memkit": ours, **peers}.items():
            yield Figure(f"{action}, {SIZE} facts: {name}", times[action], format="{:.2f} ms")
        lead = min(times[action] for times in peers.values()) / ours[action]
        yield Figure(f"{action}: ahead of the faster peer", lead, at_least(2), "{:.1f}x")


if __name__ == "__main__":
    main(run)
