"""What benchmarks share: figures, their table, and the timing of whole commands.

A benchmark is a module of this package that defines `run(data) -> Iterator[Figure]` and ends with
`if __name__ == "__main__": main(run)`. `data` is the folder of data sets, or None without one.
"""

import argparse
import os
import platform
import sqlite3
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

FLOOR = (sys.executable, "-I", "-c", "import click, sqlite3")
DEFAULT_DATA = Path(__file__).resolve().parents[3] / "shared" / "data"


@dataclass(frozen=True)
class Target:
    limit: float
    is_ceiling: bool


def at_most(limit: float) -> Target:
    return Target(limit, is_ceiling=True)


def at_least(limit: float) -> Target:
    return Target(limit, is_ceiling=False)


@dataclass(frozen=True)
class Figure:
    """One measurement: `Figure("recall", 0.72, at_least(0.7), "{:.0%}")`."""

    name: str
    value: float
    target: Target | None = None
    format: str = "{:,.2f}"

    @property
    def missed(self) -> bool:
        if self.target is None:
            return False
        limit = self.target.limit
        return not (self.value <= limit if self.target.is_ceiling else self.value >= limit)

    def __str__(self) -> str:
        row = f"  {self.name:<58} {self.format.format(self.value):>12}"
        if self.target is None:
            return row
        bound = (
            f"{'<=' if self.target.is_ceiling else '>='} {self.format.format(self.target.limit)}"
        )
        return f"{row}  {bound:<14} {'MISSED' if self.missed else 'met'}"


Benchmark = Callable[[Path | None], Iterable[Figure]]


def print_figures(figures: Iterable[Figure]) -> bool:
    """Print each figure as it is measured. Returns whether every target was met."""
    all_met = True
    for figure in figures:
        print(figure, flush=True)
        all_met &= not figure.missed
    return all_met


def hardware() -> str:
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    return (
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, {memory:.0f} GiB, "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, "
        f"load {os.getloadavg()[0]:.1f}"
    )


def argument_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser()
    parser.add_argument("--data", type=Path, default=DEFAULT_DATA, help="folder of data sets")
    return parser


def existing_data(folder: Path) -> Path | None:
    if folder.is_dir():
        return folder
    print(f"No data sets in {folder}: skipping the figures that need them.", file=sys.stderr)
    return None


def main(run: Benchmark) -> None:
    """Run one benchmark from the command line. Exits 1 if it misses a target."""
    data = existing_data(argument_parser().parse_args().data)
    print(hardware())
    sys.exit(0 if print_figures(run(data)) else 1)


Argv = Sequence[str | Path]


@dataclass(frozen=True)
class Timing:
    seconds: float
    floor_ratio: float
    peak_megabytes: float


def time_commands(
    commands: Mapping[str, Callable[[int], Argv]],
    *,
    rounds: int = 41,
    env: Mapping[str, str] | None = None,
    stdin: Callable[[str, int], bytes] = lambda name, number: b"",
) -> dict[str, Timing]:
    """Time whole processes against the floor, which is returned too, as "floor".

    Each command is a function from the round's number to its argv. Runs are interleaved, so that a
    busy machine slows all alike. Times are medians, after one round to warm the caches.
    """
    commands = {"floor": lambda _: FLOOR, **commands}
    samples: dict[str, list[float]] = {name: [] for name in commands}
    for number in range(rounds + 1):
        for name, argv in commands.items():
            given = stdin(name, number)
            started = time.perf_counter()
            subprocess.run(argv(number), env=env, check=True, input=given, capture_output=True)
            samples[name].append(time.perf_counter() - started)
    medians = {name: statistics.median(seconds[1:]) for name, seconds in samples.items()}
    return {
        name: Timing(
            medians[name],
            medians[name] / medians["floor"],
            peak_megabytes(argv(rounds + 1), env, stdin(name, rounds + 1)),
        )
        for name, argv in commands.items()
    }


# A child's peak memory starts at its parent's, so a small process has to be the parent.
_MEASURE_PEAK = """
import os, sys
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
print(usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
sys.exit(os.waitstatus_to_exitcode(status))
"""


def peak_megabytes(argv: Argv, env: Mapping[str, str] | None = None, stdin: bytes = b"") -> float:
    measure = [sys.executable, "-I", "-S", "-c", _MEASURE_PEAK, *argv]
    done = subprocess.run(measure, env=env, check=True, input=stdin, capture_output=True)
    return int(done.stdout) / 1e6
