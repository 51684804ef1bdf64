"""Model calls and prompt size for one task done three ways, against a scripted provider.

The script reads each file that it needs and has not been shown, one a turn. It says nothing of how
a real model would work, or how well.
"""

import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pytest

from memkit import Memory
from memkit.workflows.job import Job
from memkit.workflows.run.agent import Agent, Options
from tests.bench import corpus
from tests.bench.report import Figure, at_most, main
from tests.provider import Provider

TASK = "Summarise how billing retries an invoice"
NEEDED = ("billing/invoice.py", "billing/retry.py", "billing/settings.py", "docs/billing.md")


def scripted(request):
    unseen = [name for name in NEEDED if f"Inside {name}" not in request.told]
    if request.role == "reason":
        request.answer("1. Read the billing files. 2. Summarise.")
    elif unseen:
        request.answer("", "tool_use", [("read", {"path": unseen[0]})])
    else:
        request.answer("It retries three times.")


def run(data: Path | None) -> Iterator[Figure]:
    with (
        tempfile.TemporaryDirectory() as scratch,
        pytest.MonkeyPatch.context() as patch,
        closing(Provider(patch)) as provider,
    ):
        project = Path(scratch, "project")
        for seed, name in enumerate((*NEEDED, *(f"other/module{n}.py" for n in range(30)))):
            (project / name).parent.mkdir(parents=True, exist_ok=True)
            (project / name).write_text("\n".join((f"Inside {name}", *corpus.facts(40, seed))))
        provider.cast()
        provider.script(scripted)
        ways = {
            "context-first": Options(context_first=True),
            "plain loop": Options(learn=True),
            "replayed recipe": Options(),
        }
        with Memory(Path(scratch, "facts.db")) as memory:
            for way, options in ways.items():
                job = Job(memory, "run")
                outcome = Agent(job, str(project), lambda *_, **__: False, options).do(TASK)
                assert outcome.status == "done"
                usage, target = job.usage(), at_most(1) if way == "replayed recipe" else None
                yield Figure(f"scripted, {way}: model calls", usage["calls"], target, "{:,}")
                size = usage["prompt_characters"]
                yield Figure(f"scripted, {way}: prompt characters", size, format="{:,}")


if __name__ == "__main__":
    main(run)
