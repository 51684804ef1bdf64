"""Whole `add` and `search` commands of the executable on a large store, against the floor."""

import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from memkit import Memory
from tests.bench.corpus import facts
from tests.bench.report import Figure, at_most, main, time_commands
from tests.executable import build_executable

STORE_SIZE = 100_000
ROUNDS = 61


def run(data: Path | None) -> Iterator[Figure]:
    executable = build_executable()
    texts = list(facts(STORE_SIZE + ROUNDS + 2))
    stored, unseen = texts[:STORE_SIZE], texts[STORE_SIZE:]
    with tempfile.TemporaryDirectory() as scratch:
        store = f"{scratch}/memkit.db"
        env = {"PATH": os.environ["PATH"], "HOME": scratch, "MEMKIT_DB": store}
        with Memory(store) as memory:
            for _ in memory.add_many(stored):
                pass

        started = time.perf_counter()
        subprocess.run([executable, "--help"], env=env, check=True, capture_output=True)
        first_run = time.perf_counter() - started

        timings = time_commands(
            {
                "add": lambda turn: [executable, "add", unseen[turn]],
                "search": lambda turn: [executable, "search", stored[turn * 1009]],
            },
            rounds=ROUNDS,
            env=env,
        )
    yield Figure("executable", executable.stat().st_size / 1e6, format="{:.1f} MB")
    yield Figure("first run, which unpacks it", first_run, format="{:.1f} s")
    yield Figure("floor", timings.pop("floor").seconds * 1000, format="{:.1f} ms")
    for name, timing in timings.items():
        yield Figure(f"{name}, {STORE_SIZE:,} facts", timing.seconds * 1000, format="{:.1f} ms")
        yield Figure(f"{name} over the floor", timing.floor_ratio, at_most(1.5), "{:.2f}x")
        yield Figure(f"{name}, peak memory", timing.peak_megabytes, at_most(40), "{:.0f} MB")


if __name__ == "__main__":
    main(run)
