"""`memkit embed`."""

import sys

import click

from memkit.cli.common import command, emit, group, json_option, notice, open_memory, say
from memkit.cli.render import counted, hint
from memkit.memory import Memory
from memkit.models import ENDPOINT_PREFIX
from memkit.recall.semantic import choosing
from memkit.text import printable


@group(
    examples="""
        memkit embed enable
        memkit embed status
        memkit embed disable
    """
)
def embed() -> None:
    """Find facts by their meaning as well as their words."""


@command(
    examples="""
        memkit embed enable
        memkit embed enable ~/models/multilingual
        MEMKIT_EMBEDDER_URL=http://localhost:11434/v1 memkit embed enable openai:nomic-embed-text
    """
)
@click.argument("model", required=False)
@click.option("--rebuild", is_flag=True, help="Index every fact afresh.")
@json_option
def enable(model: str | None, rebuild: bool, as_json: bool) -> None:
    """Choose the store's model, and index its facts.

    MODEL is a name on Hugging Face, a folder with an ONNX model, or openai:NAME for the endpoint at
    MEMKIT_EMBEDDER_URL. It defaults to the one in use, else to Xenova/all-MiniLM-L6-v2 (90 MB).
    If this is interrupted, run it again to carry on.
    """
    memory = open_memory()
    backlog = choosing.enable(memory.semantics, model, rebuild=rebuild)
    size = backlog.size()
    hidden = not (size and sys.stderr.isatty())
    with click.progressbar(
        length=size, label="Indexing", show_pos=True, file=sys.stderr, hidden=hidden
    ) as bar:
        for count in backlog.work():
            bar.update(count)
    backlog.drop_other_models()
    _show_choice(memory, as_json)


@command(examples="memkit embed status --json")
@json_option
def status(as_json: bool) -> None:
    """Show the model in use and how many facts are indexed.

    Exits 1 if the model is missing or broken. An endpoint is not called.
    """
    found = choosing.status(open_memory().semantics)
    _show(found, as_json)
    if found.problem:
        raise click.exceptions.Exit(1)


@command(examples="memkit embed disable")
@click.option("--keep-vectors", is_flag=True, help="Keep the index, to enable it again quickly.")
@json_option
def disable(keep_vectors: bool, as_json: bool) -> None:
    """Go back to words alone, and delete the vectors."""
    memory = open_memory()
    choosing.disable(memory.semantics, keep_vectors=keep_vectors)
    _show_choice(memory, as_json)


def _show(found: choosing.Status, as_json: bool) -> None:
    if as_json:
        emit({"enabled": found.model is not None, **found._asdict()})
        return
    if not found.model:
        say(f"Off: search goes by words alone. To turn it on: {hint('embed enable')}")
    else:
        size = f" ({found.dimensions:,} dimensions)" if found.dimensions else ""
        say(f"Model    {printable(found.model)}{size}")
        rest = f". To index the rest: {hint('embed enable')}" * (found.indexed < found.facts)
        say(f"Indexed  {found.indexed:,} of {counted(found.facts, 'fact')}{rest}")
    if found.problem:
        say(f"Problem  {printable(found.problem)}")
    if found.other_models:
        say(f"Unused   vectors from {printable(', '.join(found.other_models))}")


def _show_choice(memory: Memory, as_json: bool) -> None:
    """What the store now remembers, and what may keep that from taking effect."""
    settings, as_stored = memory.settings, memory.semantics
    as_stored.settings = settings._replace(embedder=None)
    found = choosing.status(as_stored)
    _show(found, as_json)
    chosen = found.model
    if memory.semantics.name() != chosen:
        notice(
            f"That is overridden while MEMKIT_EMBEDDER, or embedder in {settings.config_file}, "
            f"is {settings.embedder}."
        )
    elif chosen and chosen.startswith(ENDPOINT_PREFIX) and "embedder_url" not in settings.tables:
        notice(
            "The store keeps neither the endpoint's URL nor its key. For other shells and the "
            f"timer, set embedder_url in {settings.config_file}."
        )


for _command in (enable, status, disable):
    embed.add_command(_command)
