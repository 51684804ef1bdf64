"""Piped adds, search and every other command as the store grows, beside plain SQLite FTS5."""

import os
import re
import sqlite3
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from statistics import median, quantiles

from memkit import Memory
from memkit.recall.english import STOP_WORDS
from tests.bench import corpus
from tests.bench.report import Figure, at_least, at_most, main, peak_megabytes
from tests.executable import build_executable

SIZES = [int(size) for size in os.environ.get("SIZES", "10000,100000,1000000").split(",")]
QUESTIONS = 300


def words_of(text: str) -> list[str]:
    return [word for word in re.findall(r"[^\W_]+", text.lower()) if word not in STOP_WORDS]


class PlainFts:
    """What one would write first: a stemmed FTS5 table, filled in batches."""

    def __init__(self, path: Path) -> None:
        self.db = sqlite3.connect(path)
        self.db.execute("PRAGMA journal_mode = WAL")
        self.db.execute("CREATE VIRTUAL TABLE facts USING fts5(text, tokenize='porter unicode61')")

    def close(self) -> None:
        self.db.close()

    def insert(self, texts: Iterable[str]) -> None:
        rows = ((text,) for text in texts)
        while batch := list(islice(rows, 1000)):
            with self.db:
                self.db.executemany("INSERT INTO facts VALUES (?)", batch)

    def search(self, question: str) -> list[str]:
        match = " OR ".join(f'"{word}"' for word in words_of(question))
        query = "SELECT text FROM facts WHERE facts MATCH ? ORDER BY rank LIMIT 10"
        return [text for (text,) in self.db.execute(query, (match,))]


def seconds(action: Callable[..., object], *args: object) -> float:
    started = time.perf_counter()
    action(*args)
    return time.perf_counter() - started


class Trial:
    """One store, filled through a pipe into the executable."""

    def __init__(self, folder: Path, name: str, texts: list[str], *options: str) -> None:
        self.folder = folder
        self.db = folder / f"{name}.db"
        self.argv = [str(build_executable()), "--db", str(self.db)]
        self.env = {"PATH": os.environ["PATH"], "HOME": str(folder)}
        self.command("--version")  # Unpacks it.
        # The plain inserts are brief, so a passing load would sway a single timing.
        before = self._plain_seconds("before", texts)
        lines = folder / "lines.txt"
        lines.write_text("\n".join(texts) + "\n")
        pipe = ["sh", "-c", 'cat "$0" | "$@" 2>/dev/null', lines, *self.argv, "add", *options]
        started = time.perf_counter()
        self.megabytes = peak_megabytes(pipe, self.env)
        self.seconds = time.perf_counter() - started
        self.rate = len(texts) / self.seconds
        self.plain = PlainFts(folder / f"{name}.plain")
        after = seconds(self.plain.insert, texts)
        self.plain_seconds = median((before, after, self._plain_seconds("again", texts)))

    def _plain_seconds(self, name: str, texts: list[str]) -> float:
        with closing(PlainFts(self.folder / f"{name}.plain")) as plain:
            return seconds(plain.insert, texts)

    def close(self) -> None:
        self.plain.close()
        for path in self.folder.glob("*.*"):
            if path.is_file():
                path.unlink()

    def warm(self) -> None:
        """Read both stores once, so that no size is timed against the disk and another not."""
        for path in (self.db, self.db.with_suffix(".plain")):
            with path.open("rb") as file:
                while file.read(1 << 20):
                    pass

    def command(self, *args: str) -> None:
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run([*self.argv, *args], env=self.env, check=True, **quiet)

    def pipe_figures(self, label: str) -> Iterator[Figure]:
        ratio = self.seconds / self.plain_seconds
        yield Figure(f"{label}: piped add", self.rate, format="{:,.0f}/s")
        yield Figure(f"{label}: time over plain inserts", ratio, at_most(55), "{:.0f}x")
        yield Figure(f"{label}: peak memory", self.megabytes, at_most(150), "{:.0f} MB")


def time_searches(search: Callable[[str], list[str]], questions: list[str]) -> tuple[float, int]:
    """The 95th percentile in milliseconds, and how often a hit holds every word asked for."""
    times, complete = [], 0
    for question in questions:
        started = time.perf_counter()
        hits = search(question)
        times.append(time.perf_counter() - started)
        complete += any(set(words_of(question)) <= set(words_of(hit)) for hit in hits)
    return quantiles(times, n=20)[-1] * 1000, complete


def command_figures(trial: Trial, memory: Memory, label: str) -> Iterator[Figure]:
    ids = (fact.id for fact in list(memory.list(limit=40)))
    forgotten = [memory.forget(next(ids)).id for _ in range(3)]
    repeated: dict[str, Callable[[], list[str]]] = {
        "add": lambda: ["add", f"Marker {time.time()} lives in Oslo"],
        "search": lambda: ["search", "which build cache failed?"],
        "search --as-of": lambda: ["search", "build cache", "--as-of", time.strftime("%Y-%m-%d")],
        "list --limit 20": lambda: ["list", "--limit", "20"],
        "show": lambda: ["show", next(ids)],
        "history": lambda: ["history", next(ids)],
        "update": lambda: ["update", next(ids), f"Corrected at {time.time()}"],
        "forget": lambda: ["forget", next(ids)],
        "restore": lambda: ["restore", forgotten.pop()],
        "disputes --limit 20": lambda: ["disputes", "--limit", "20"],
        "context": lambda: ["context"],
        "add --dry-run": lambda: ["add", "--dry-run", "User works at Acme"],
    }
    for name, args in repeated.items():
        took = median(seconds(trial.command, *args()) for _ in range(3))
        yield Figure(f"{label}: {name}", took, format="{:.3f} s")
    for name, args in {
        "stats": ["stats"],
        "export": ["export"],
        "backup": ["backup", str(trial.folder / "backup.db")],
        "doctor": ["doctor"],
        "consolidate": ["consolidate"],
        "consolidate, pruning all history": ["consolidate", "--retention", "0s"],
        "forget --purge": ["forget", next(ids), "--purge", "--yes"],
    }.items():
        yield Figure(f"{label}: {name}", seconds(trial.command, *args), format="{:.3f} s")


def hard_shapes(count: int) -> Iterator[tuple[str, list[str], tuple[str, ...]]]:
    yield "all about User", list(corpus.user_facts(count)), ()
    yield "one template", [f"Order {n} shipped to depot {n % 40}" for n in range(count)], ()
    yield "one key", [f"Build number is {n}" for n in range(count)], ("--key", "build")


def run(data: Path | None) -> Iterator[Figure]:
    rates, p95 = {}, {}
    with tempfile.TemporaryDirectory() as scratch:
        for size in SIZES:
            label, texts, is_largest = f"{size:,}", list(corpus.facts(size)), size == SIZES[-1]
            with closing(Trial(Path(scratch), "facts", texts)) as trial, Memory(trial.db) as memory:
                yield from trial.pipe_figures(label)
                rates[size] = trial.rate
                # Asked of current facts only: plain FTS5 would also find the superseded ones.
                current = [fact.text for fact in islice(memory.list(), 0, None, 7)]
                questions = corpus.questions(current, QUESTIONS)
                trial.warm()
                p95[size], ours = time_searches(
                    lambda question: [hit.text for hit in memory.search(question)], questions
                )
                plain_p95, theirs = time_searches(trial.plain.search, questions)
                speed, share = (at_least(10), at_least(0.95)) if is_largest else (None, None)
                yield Figure(f"{label}: search p95", p95[size], format="{:.2f} ms")
                yield Figure(f"{label}: plain FTS5 p95", plain_p95, format="{:.2f} ms")
                yield Figure(f"{label}: times faster", plain_p95 / p95[size], speed, "{:.0f}x")
                yield Figure(
                    f"{label}: all words found, against FTS5", ours / theirs, share, "{:.0%}"
                )
                if size in (SIZES[0], SIZES[-1]):
                    yield from command_figures(trial, memory, label)
        if len(SIZES) > 1:
            slowing, keeping_up = (
                p95[SIZES[-1]] / p95[SIZES[-2]],
                rates[SIZES[-1]] / rates[SIZES[0]],
            )
            yield Figure("search p95, largest over next largest", slowing, at_most(3), "{:.1f}x")
            yield Figure("piped rate, largest over smallest", keeping_up, at_least(0.5), "{:.2f}x")
        for label, texts, options in hard_shapes(min(100_000, SIZES[-1])):
            with closing(Trial(Path(scratch), "shape", texts, *options)) as trial:
                yield from trial.pipe_figures(label)


if __name__ == "__main__":
    main(run)
