"""Real processes under stress. The tests run these briefly, and the benchmark at length."""

import json
import random
import sqlite3
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count

from memkit import Memory

SLOTS = ("Ana", "Bo", "Cy")


def crowd(argv, db, *, writers, rounds, env=None):
    """Writers, readers and consolidation at once on a store that does not exist yet.

    Returns the failures' messages, and how many current values each slot ended with.
    """
    failures = []

    def run(*args, lines=""):
        done = subprocess.run([*argv, *args], input=lines, env=env, capture_output=True, text=True)
        if done.returncode:
            failures.append(done.stderr)

    def write(writer):
        for turn in range(rounds):
            value = writer * 1000 + turn
            run("add", "--key", "build", f"Build number is {value}")
            moves = [f"{name} lives in Town{value}x{n}" for n in range(10) for name in SLOTS]
            run("add", lines="\n".join(["CI runs on arm64", *moves]))

    def repeat_while_writing(*args):
        while not all(writing.done() for writing in writings):
            run(*args)

    with ThreadPoolExecutor(writers + 3) as pool:
        writings = [pool.submit(write, writer) for writer in range(writers)]
        for args in (("search", "Ana"), ("list",), ("consolidate", "--retention", "0s")):
            pool.submit(repeat_while_writing, *args)
    with Memory(db) as memory:
        slots = Counter(fact.text.split()[0] for fact in memory.list())
    return failures, [slots[name] for name in (*SLOTS, "Build", "CI")]


def kills(argv, db, *, times, env=None):
    """Kill a piped add at random moments. Returns how many facts were acknowledged, and lost."""
    chance, numbers, acknowledged = random.Random(7), count(), []
    for _ in range(times):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        with (
            subprocess.Popen([*argv, "add", "--json"], env=env, **pipes) as process,
            ThreadPoolExecutor(2) as pool,
        ):
            pool.submit(_feed, process, numbers)
            # Most kills land among the commits; the others, while the store is being opened.
            first = process.stdout.readline() if chance.random() < 0.8 else b""
            rest = pool.submit(process.stdout.read)
            time.sleep(chance.uniform(0, 0.15))
            process.kill()
            whole_lines = (first + rest.result()).split(b"\n")[:-1]
        acknowledged += [json.loads(line)["id"] for line in whole_lines]
    with Memory(db) as memory:
        stored = {fact.id for fact in memory.list(ended=True)}
    with closing(sqlite3.connect(db)) as raw:
        assert raw.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return len(acknowledged), len(set(acknowledged) - stored)


def _feed(process, numbers):
    with suppress(BrokenPipeError):
        while True:
            lines = (f"Sensor{next(numbers)} is in Oslo\n" for _ in range(20))
            process.stdin.write("".join(lines).encode())
            time.sleep(0.005)


def endless_line(argv, *, megabytes):
    """A command that pipes one huge line, and then a good one, into `add`."""
    script = f'(head -c {megabytes}000000 /dev/zero | tr "\\0" x; echo; echo After) | "$@" add'
    return ["sh", "-c", script, "sh", *argv]
