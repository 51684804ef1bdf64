"""What commands share: their options, their store, and their two output streams."""

import os
import sys
from collections.abc import Callable
from functools import cache
from inspect import cleandoc
from typing import Any, TextIO, TypeVar

import click

from memkit.errors import InvalidInput
from memkit.memory import Memory
from memkit.settings import Settings, load_settings
from memkit.text import printable

Function = TypeVar("Function", bound=Callable[..., Any])


class _WithExamples(click.Command):
    def __init__(self, *args: Any, examples: str = "", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.examples = examples

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if self.examples:
            with formatter.section("Examples"):
                for line in cleandoc(self.examples).splitlines():
                    formatter.write(f"  {line}\n")


class Group(_WithExamples, click.Group):
    pass


class Checked(click.types.StringParamType):
    """An option that is passed on as typed, but is misuse if `check` refuses it."""

    def __init__(self, name: str, check: Callable[[str], object]) -> None:
        self.name = name
        self._check = check

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            self._check(value)
        except InvalidInput as problem:
            self.fail(printable(str(problem)), param, ctx)
        return value


def _remember_db(ctx: click.Context, _: click.Parameter, value: str | None) -> None:
    if value is not None:
        ctx.meta["memkit.db"] = value


DB_OPTION = click.Option(
    ["--db"],
    metavar="PATH",
    expose_value=False,
    callback=_remember_db,
    help="The store. Default: $MEMKIT_DB, else ~/.local/share/memkit/memkit.db.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON Lines.")


def command(name: str | None = None, **details: Any) -> Callable[[Function], click.Command]:
    """`click.command`, with `examples` for the help, and with `--db`."""

    def decorate(function: Function) -> click.Command:
        built = click.command(name, cls=_WithExamples, **details)(function)
        built.params.append(DB_OPTION)
        return built

    return decorate


def group(name: str | None = None, **details: Any) -> Callable[[Function], click.Group]:
    return click.group(name, cls=Group, params=[DB_OPTION], **details)


def current_settings(**overrides: str | None) -> Settings:
    return load_settings(db=click.get_current_context().meta.get("memkit.db"), **overrides)


def open_memory(*, dry_run: bool = False, **overrides: str | None) -> Memory:
    """The chosen store, closed when the command ends."""
    context = click.get_current_context()
    memory = context.with_resource(Memory(settings=current_settings(**overrides), on_notice=notice))
    return context.with_resource(memory.rehearsal()) if dry_run else memory


def say(line: str) -> None:
    """Print a result. Stored text in it must have gone through `printable`."""
    sys.stdout.write(line + "\n")


def emit(row: dict[str, Any]) -> None:
    from memkit.records import json_line

    say(json_line(row))


def notice(text: str) -> None:
    sys.stdout.flush()
    _tell(text, dim=True)


def error(text: str) -> None:
    _tell(f"Error: {text}", fg="red")


def paint(text: str, stream: TextIO | None = None, **style: Any) -> str:
    return click.style(text, **style) if _has_colour(stream or sys.stdout) else text


def discard_output() -> None:
    """After the reader has gone, so that no later write, nor the exit, complains."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _tell(text: str, **style: Any) -> None:
    erase_progress = "\r\x1b[K" if sys.stderr.isatty() else ""
    lines = "\n".join(map(printable, text.split("\n")))
    print(erase_progress + paint(lines, sys.stderr, **style), file=sys.stderr, flush=True)


@cache
def _has_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
