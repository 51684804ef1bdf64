"""The server under a mixed load on each backend, through a kill and a restart of Postgres.

DURATION is the seconds of load on each backend: 60 by default.
"""

import http.client
import json
import os
import random
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import cycle
from pathlib import Path
from urllib.parse import quote

from memkit import Memory
from tests.bench import corpus
from tests.bench.report import Figure, at_least, at_most, main
from tests.executable import build_executable
from tests.postgres import Cluster, find_programs
from tests.server.running import KEYS, Server

DURATION = float(os.environ.get("DURATION", 60))
CLIENTS = 32
FACTS = list(corpus.facts(10_000))
QUESTIONS = corpus.questions(FACTS, 300)


class Client:
    def __init__(self, port: int) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=90)

    def close(self) -> None:
        self._connection.close()

    def call(self, method: str, path: str, body: dict | None = None) -> tuple[int, dict]:
        """Status 0 stands for a broken connection."""
        try:
            headers = {"Authorization": f"Bearer {KEYS['acme']}"}
            self._connection.request(method, path, body and json.dumps(body), headers)
            response = self._connection.getresponse()
            return response.status, json.loads(response.read())
        except (OSError, http.client.HTTPException):
            self.close()
            time.sleep(0.1)
            return 0, {}


def search_path(question: str) -> str:
    return f"/v1/memories/search?q={quote(question)}"


def mixed_load(port: int, seed: int, until: float) -> tuple[list[int], list[str]]:
    """The status of each request, and the ids of the acknowledged writes."""
    chance, answers, written = random.Random(seed), [], []
    with closing(Client(port)) as client:
        while time.monotonic() < until:
            if (pick := chance.random()) < 0.3:
                text = f"Sensor{chance.randrange(2000)} is in Town{chance.randrange(10**6)}"
                status, body = client.call("POST", "/v1/memories", {"content": text})
                written += [body["id"]] if status in (200, 201) else []
            else:
                other = chance.choice(
                    ["/v1/memories?limit=10", "/v1/context", "/v1/disputes?limit=5"]
                )
                status, _ = client.call(
                    "GET", other if pick > 0.9 else search_path(chance.choice(QUESTIONS))
                )
            answers.append(status)
    return answers, written


def rate(action, seconds: float = 2) -> float:
    done, until = 0, time.perf_counter() + seconds
    while time.perf_counter() < until:
        action()
        done += 1
    return done / seconds


def throughput(label: str, port: int, memory: Memory) -> Iterator[Figure]:
    questions = cycle(QUESTIONS)
    with closing(Client(port)) as client:
        empty = rate(lambda: client.call("GET", "/healthz"))
        direct = rate(lambda: memory.search(next(questions)))
        served = rate(lambda: client.call("GET", search_path(next(questions))))
    yield Figure(f"{label}: HTTP searches, one client", served, format="{:,.0f}/s")
    share = served * (1 / empty + 1 / direct)
    yield Figure(f"{label}: against an empty route plus a search", share, at_least(0.5), "{:.2f}x")


def trial(label: str, db: str, env: dict[str, str], cluster: Cluster | None) -> Iterator[Figure]:
    executable = build_executable()
    with ExitStack() as stack:
        memory = stack.enter_context(Memory(db, tenant="acme"))
        list(memory.add_many(FACTS, resolve=False))
        server = stack.enter_context(Server(executable, db, env=env))
        yield from throughput(label, server.port, memory)

        def load(seconds: float, during=lambda: None) -> tuple[Counter, list[str]]:
            until = time.monotonic() + seconds
            with ThreadPoolExecutor(CLIENTS) as pool:
                runs = [pool.submit(mixed_load, server.port, n, until) for n in range(CLIENTS)]
                during()
            statuses = Counter(status for run in runs for status in run.result()[0])
            return statuses, [one for run in runs for one in run.result()[1]]

        def kill() -> None:
            time.sleep(3)
            server.process.kill()
            server.process.wait()
            stack.enter_context(Server(executable, db, port=server.port, env=env))

        def restart() -> None:
            time.sleep(3)
            cluster.restart()

        phases = {f"{DURATION:.0f} s": load(DURATION), "server killed": load(10, kill)}
        if cluster:
            phases["Postgres restarted"] = load(10, restart)
        stored = {fact.id for fact in memory.list(ended=True)}
    for phase, (statuses, written) in phases.items():
        errors = sum(count for status, count in statuses.items() if status >= 500)
        yield Figure(
            f"{label}, {phase}: requests answered", statuses.total() - statuses[0], format="{:,}"
        )
        yield Figure(f"{label}, {phase}: 5xx", errors, at_most(0), "{:,}")
        yield Figure(
            f"{label}, {phase}: acknowledged writes missing",
            len(set(written) - stored),
            at_most(0),
            "{:,}",
        )


def run(data: Path | None) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as scratch:
        env = dict.fromkeys(("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), scratch)
        yield from trial("SQLite", f"{scratch}/facts.db", env, None)
        if find_programs():
            with Cluster(durable=True) as cluster:
                yield from trial("Postgres", cluster.create_database(), env, cluster)


if __name__ == "__main__":
    main(run)
