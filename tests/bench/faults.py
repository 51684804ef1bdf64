"""The long form of the fault tests."""

import os
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from tests import faults
from tests.bench.report import Figure, at_most, main, peak_megabytes
from tests.executable import build_executable


def run(data: Path | None) -> Iterator[Figure]:
    executable = str(build_executable())
    with tempfile.TemporaryDirectory() as scratch:
        env = {"PATH": os.environ["PATH"], "HOME": scratch}

        def store(name: str) -> tuple[list[str], str]:
            return [executable, "--db", f"{scratch}/{name}"], f"{scratch}/{name}"

        failures, slots = faults.crowd(*store("crowd.db"), writers=16, rounds=15, env=env)
        yield Figure("16 writers: failed commands", len(failures), at_most(0), "{:,}")
        wrong = sum(values != 1 for values in slots)
        yield Figure("16 writers: slots without exactly one value", wrong, at_most(0), "{:,}")

        acknowledged, lost = faults.kills(*store("kills.db"), times=200, env=env)
        yield Figure("200 kills: facts acknowledged", acknowledged, format="{:,}")
        yield Figure("200 kills: of those, lost", lost, at_most(0), "{:,}")

        pipe = faults.endless_line(store("line.db")[0], megabytes=1000)
        pipe[2] += " 2>/dev/null; test $? = 1"
        started = time.perf_counter()
        peak = peak_megabytes(pipe, env)
        yield Figure(
            "1 GB line: time to read past it", time.perf_counter() - started, format="{:.1f} s"
        )
        yield Figure("1 GB line: peak memory", peak, at_most(150), "{:.0f} MB")


if __name__ == "__main__":
    main(run)
