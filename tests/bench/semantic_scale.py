"""Search by meaning in large stores. Their vectors are random: only queries are really embedded.

PEERS names a Python that has `chromadb`, `onnxruntime` and `tokenizers` installed.
"""

import os
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

import numpy as np

from memkit import Memory
from memkit.models.embedder import DEFAULT_MODEL
from memkit.models.model_files import from_hub
from memkit.recall.semantic import choosing
from memkit.recall.semantic.calibration import measure
from memkit.settings import load_settings
from memkit.store.vector_table import Space
from tests.bench import corpus
from tests.bench.report import Figure, at_least, at_most, peak_megabytes, time_commands
from tests.executable import build_executable

CODES = 1_000_000
FACTS = 100_000
CHROMA_FACTS = 400
CODE_BYTES, FINE_BYTES = 48, 192

# Prints the seconds of a process's first scan. The second fills the cache, and the third uses it.
_SCANS = """
import os, sys, time
import memkit.store.code_scan
memory = memkit.Memory(sys.argv[1])
for scan in range(3):
    with memory.store.reading(memory.owner) as session:
        started = time.perf_counter()
        session.vectors.nearest(*session.vectors.spaces(), os.urandom(48), memory.view(), 160)
        scan or print(time.perf_counter() - started)
"""
# Given its model's files by path, and no padding, which is quicker than Chroma's own default.
_CHROMA = """
import sys, chromadb, numpy, onnxruntime, tokenizers
folder, graph, vocabulary, question, *texts = sys.argv[1:]
tokenizer = tokenizers.Tokenizer.from_file(vocabulary).compile()
session = onnxruntime.InferenceSession(graph)
def embed(text):
    ids = numpy.array([tokenizer.encode(text, padding=None).ids])
    inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
    return session.run(None, inputs)[0][0].mean(axis=0)
client = chromadb.PersistentClient(folder, chromadb.Settings(anonymized_telemetry=False))
facts = client.get_or_create_collection("facts", embedding_function=None)
if texts:
    facts.add([str(n) for n in range(len(texts))], list(map(embed, texts)), documents=texts)
print(facts.query([embed(question)], n_results=10)["documents"])
"""


def add_random_vectors(memory: Memory, space: Space, count: int) -> None:
    for start in range(1, count + 1, 50_000):
        with memory.store.writing(memory.owner) as session:
            for seq in range(start, min(start + 50_000, count + 1)):
                packed = os.urandom(CODE_BYTES), os.urandom(FINE_BYTES)
                session.vectors.add(space, seq, "global", packed)


def multiply_the_only_fact(db: Path, count: int) -> None:
    """A scan reads no more of a fact than whether it is visible."""
    with closing(sqlite3.connect(db)) as connection, connection:
        columns = [row[1] for row in connection.execute("PRAGMA table_info(facts)")]
        copied = ", ".join(name for name in columns if name not in ("seq", "id"))
        connection.execute(
            f"""WITH RECURSIVE counter(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM counter LIMIT ?)
                INSERT INTO facts (seq, id, {copied}) SELECT n, printf('%032x', n), {copied}
                FROM counter, (SELECT * FROM facts WHERE seq = 1)""",
            (count - 1,),
        )


def median_seconds(*actions: Callable[[], object]) -> list[float]:
    """Interleaved, so that a busy machine slows all alike."""
    samples = [[] for _ in actions]
    for _ in range(21):
        for action, seconds in zip(actions, samples, strict=True):
            started = time.perf_counter()
            action()
            seconds.append(time.perf_counter() - started)
    return list(map(statistics.median, samples))


def scans(db: Path) -> Iterator[Figure]:
    space = Space("random", 8 * CODE_BYTES, "random", b"", 0.0, "")
    codes = np.frombuffer(os.urandom(CODES * CODE_BYTES), np.uint64).reshape(CODES, -1)
    with Memory(settings=load_settings(db=str(db), embedder="off")) as memory:
        memory.add("A fact")
        multiply_the_only_fact(db, CODES)
        add_random_vectors(memory, space, CODES)

        def scan() -> None:
            with memory.store.reading(memory.owner) as session:
                found = session.vectors.nearest(space, os.urandom(CODE_BYTES), memory.view(), 160)
            assert len(found) == 160

        bare, warm = median_seconds(lambda: np.bitwise_count(codes ^ codes[0]).sum(axis=1), scan)
    argv = [sys.executable, "-c", _SCANS, str(db)]
    first = statistics.median(float(subprocess.check_output(argv)) for _ in range(7))
    yield Figure("a million random codes: bare numpy pass", bare * 1000, format="{:.1f} ms")
    yield Figure("  a process's first scan, to that", first / bare, at_most(2), "{:.2f}x")
    yield Figure("  its later scans, to that", warm / bare, at_most(2), "{:.2f}x")
    yield Figure("  its peak memory", peak_megabytes(argv), at_most(200), "{:.0f} MB")


def commands(db: Path) -> Iterator[Figure]:
    facts = list(corpus.facts(FACTS))
    questions = corpus.questions(facts, 20)
    with Memory(settings=load_settings(db=str(db), embedder="off")) as memory:
        for _ in memory.add_many(facts, resolve=False):
            pass
        space = measure(memory.semantics.open(DEFAULT_MODEL, fetch=True))
        add_random_vectors(memory, space, FACTS)
        assert not choosing.enable(memory.semantics, DEFAULT_MODEL).size()
    executable = build_executable()
    timed = {"memkit": lambda n: [executable, "--db", db, "search", questions[n]]}
    environment = os.environ | {"ORT_DISABLE_TELEMETRY": "1", "MEMKIT_EMBEDDER": ""}
    if python := os.environ.get("PEERS"):
        files = from_hub(DEFAULT_MODEL, fetch=True)
        chroma = [python, "-P", "-c", _CHROMA, db.with_name("chroma"), files.graph, files.tokenizer]
        filling = [*chroma, "a question", *facts[:CHROMA_FACTS]]
        subprocess.run(filling, env=environment, check=True, capture_output=True)
        timed["Chroma"] = lambda n: [*chroma, questions[n]]
    else:
        print("  Skipped Chroma: set PEERS to a Python that has it.", file=sys.stderr)
    timings = time_commands(timed, rounds=9, env=environment)
    ours = timings["memkit"]
    name = f"search command, {FACTS:,} facts with random vectors"
    yield Figure(name, ours.seconds * 1000, format="{:.0f} ms")
    yield Figure("  its peak memory", ours.peak_megabytes, format="{:.0f} MB")
    if theirs := timings.get("Chroma"):
        name = f"Chroma query process, {CHROMA_FACTS} facts"
        yield Figure(name, theirs.seconds * 1000, format="{:,.0f} ms")
        yield Figure("  memkit's lead", theirs.seconds / ours.seconds, at_least(3), "{:.1f}x")


def figures() -> Iterator[Figure]:
    for measure_in in (scans, commands):
        with tempfile.TemporaryDirectory() as folder:
            yield from measure_in(Path(folder, "facts.db"))
