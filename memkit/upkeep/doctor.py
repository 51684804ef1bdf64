"""Checking a set-up, with a remedy for each fault, and rebuilding what can be derived again."""

import gzip
import os
import zlib
from collections.abc import Callable, Iterable, Iterator

from memkit.errors import MemkitError
from memkit.memory import Memory
from memkit.recall.semantic import choosing
from memkit.remember.entries import entry_of
from memkit.settings import SETTING_NAMES
from memkit.store.contract import Finding, Store
from memkit.store.session import Session
from memkit.upkeep import timer
from memkit.upkeep.unpacked import compiled_wheel_advice

_SAMPLED_FACTS = 500
_REBUILD = "Run: memkit doctor --rebuild"


def examine(memory: Memory) -> Iterator[tuple[str, Finding]]:
    """Each check's name with what it found. It changes nothing."""
    errors = set()
    for name, check in _CHECKS.items():
        try:
            for finding in check(memory):
                yield name, finding
        except MemkitError as error:
            if str(error) not in errors:  # A store that does not open fails every check alike.
                errors.add(str(error))
                yield name, Finding("problem", str(error), _REBUILD if name == "indexes" else None)


def rebuild(store: Store) -> None:
    """Derive every index again from the facts, in one transaction."""
    with store.rebuilding() as sessions:
        for session in sessions:
            session.audit.clear()
            for number, fact in enumerate(session.facts.in_write_order(), start=1):
                session.facts.refile(fact, entry_of(fact))
                if number % 2000 == 0:
                    session.flush()
            session.flush()


def _settings(memory: Memory) -> Iterable[Finding]:
    from memkit.agents.guards.rules import Decision, load_rules

    settings = memory.settings
    findings = [
        Finding(
            "warning",
            f"{name!r} in {settings.config_file} is not a setting.",
            "Correct or remove it.",
        )
        for name in settings.tables
        if name not in (*SETTING_NAMES, "guard")
    ]
    findings += [
        Finding("problem", rules.reason, "Until that is mended, the guards ask about every tool.")
        for rules in load_rules(memory.folder or os.getcwd(), settings)
        if isinstance(rules, Decision)
    ]
    holds_keys = any(name.endswith(("_key", "_keys")) for name in settings.tables)
    if holds_keys and os.stat(settings.config_file).st_mode & 0o077:
        findings.append(
            Finding(
                "problem",
                f"Other users can read the keys in {settings.config_file}.",
                "Give it mode 600.",
            )
        )
    return findings or [Finding("ok", "They are valid.")]


def _store(memory: Memory) -> Iterable[Finding]:
    if not memory.store.exists():
        return [
            Finding("ok", f"There is none at {memory.store.name} yet; the first add creates it.")
        ]
    return memory.store.examine()


def _indexes(memory: Memory) -> Iterable[Finding]:
    findings = []
    for owner in memory.store.owners():
        with memory.store.reading(owner) as session:
            if wrong := session.audit.wrong_tables() + _wrongly_filed(session):
                findings.append(
                    Finding("problem", f"Out of step with the facts: {', '.join(wrong)}.", _REBUILD)
                )
            findings += [
                Finding(
                    "problem",
                    f"The key {key} has several values in {scope}.",
                    "Add its value again.",
                )
                for scope, key in session.audit.crowded_keys()
            ]
    return findings or [Finding("ok", "They match the facts.")]


def _wrongly_filed(session: Session) -> list[str]:
    wrong = set()
    for fact in session.facts.by_seq(session.audit.sample(_SAMPLED_FACTS)).values():
        entry = session.facts.entry(fact.seq)
        if entry != entry_of(fact):
            wrong.add("the analysis of facts")
        if not session.terms.finds(fact, entry):
            wrong.add("the search index")
    return sorted(wrong)


def _archive(memory: Memory) -> Iterator[Finding]:
    path = memory.store.archive_path
    if os.path.exists(path):
        try:
            with gzip.open(path) as lines:
                yield Finding("ok", f"It holds {sum(1 for _ in lines):,} pruned facts.")
        except (OSError, EOFError, zlib.error) as error:
            yield Finding(
                "problem",
                f"{path} cannot be read: {error}.",
                "Move it aside; `memkit import` reads what is left of it.",
            )


def _embeddings(memory: Memory) -> Iterator[Finding]:
    for owner in memory.store.owners():
        with memory.store.reading(owner) as session:
            intact = session.vectors.is_intact()
        if not intact:
            remedy = "Run: memkit embed enable --rebuild, or memkit embed disable"
            yield Finding("problem", "The vectors are out of step with the facts.", remedy)
            return
    found = choosing.status(memory.semantics)
    indexed = f"{found.indexed:,} of {found.facts:,} facts are indexed for {found.model}."
    if found.problem:
        yield Finding("problem", found.problem, "Until that is mended, search goes by words.")
    elif found.model and found.indexed < found.facts:
        yield Finding("warning", indexed, "Run: memkit embed enable")
    elif found.model:
        yield Finding("ok", indexed)


def _timer(memory: Memory) -> Iterable[Finding]:
    status = timer.status()
    if not status.installed:
        return [Finding("ok", "None is installed.", "To consolidate daily: memkit timer install")]
    problems = [Finding("problem", problem) for problem in status.problems]
    return problems or [Finding("ok", f"It runs {status.schedule}.")]


def _python(memory: Memory) -> Iterator[Finding]:
    if advice := compiled_wheel_advice():
        yield Finding("warning", "Only the core commands work on this Python.", advice)


_CHECKS: dict[str, Callable[[Memory], Iterable[Finding]]] = {
    "settings": _settings,
    "store": _store,
    "indexes": _indexes,
    "archive": _archive,
    "embeddings": _embeddings,
    "timer": _timer,
    "python": _python,
}
