"""The command line: parse, call `Memory`, render. A command's module loads only when it runs."""

import sys
from importlib import import_module
from typing import Any

import click

import memkit
from memkit.cli.common import DB_OPTION, Group, discard_output, error
from memkit.errors import MemkitError

# Section, then command: the module in this package and the name in it.
SECTIONS = {
    "Every day": {
        "add": "add:add",
        "search": "reading:search",
        "list": "reading:list_facts",
        "timer": "timer:timer",
    },
    "Inspect and correct": {
        "show": "reading:show",
        "history": "reading:history",
        "update": "correcting:update",
        "restore": "correcting:restore",
        "forget": "correcting:forget",
        "disputes": "disputes:disputes",
        "settle": "disputes:settle",
    },
    "Structured facts": {
        "relate": "triples:relate",
        "facts": "triples:facts",
    },
    "For coding agents": {
        "setup": "setup:setup",
        "hook": "hook:hook",
        "context": "context:context",
        "feedback": "context:feedback",
        "mcp": "mcp:mcp",
    },
    "Look after the store": {
        "consolidate": "consolidate:consolidate",
        "export": "transfer:export",
        "import": "transfer:import_file",
        "backup": "transfer:backup",
        "doctor": "health:doctor",
        "stats": "health:stats",
        "embed": "embed:embed",
        "serve": "serve:serve",
        "completion": "completion:completion",
    },
    "Work on top of memory": {
        "ask": "asking:ask",
        "council": "asking:council",
        "review": "review:review",
        "run": "run:run",
        "triage": "triage:triage",
        "report": "digests:report",
        "wiki": "digests:wiki",
    },
}
COMMANDS = {name: place for section in SECTIONS.values() for name, place in section.items()}
_CLOSED_PIPE = 141  # What a shell reports for a program that SIGPIPE ended.


class _Root(Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, _, name = COMMANDS[cmd_name].partition(":")
        command: click.Command = getattr(import_module(f"{__name__}.{module}"), name)
        return command

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            # click suggests the nearest of the commands that it holds.
            self.commands = dict.fromkeys(COMMANDS, self)
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in SECTIONS.items():
            commands = ((name, self.get_command(ctx, name)) for name in names)
            with formatter.section(title):
                formatter.write_dl(
                    [(name.ljust(12), one.get_short_help_str(62)) for name, one in commands if one]
                )

    def invoke(self, ctx: click.Context) -> Any:
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except BrokenPipeError:
            discard_output()
            ctx.exit(_CLOSED_PIPE)
        except (MemkitError, OSError) as failure:
            error(str(failure))
        except ImportError as failure:
            from memkit.upkeep.unpacked import explain_import_error

            if not (advice := explain_import_error(failure)):
                raise
            error(advice)
        raise click.exceptions.Exit(1)


@click.group(
    cls=_Root,
    params=[DB_OPTION],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    examples="""
        memkit add "User works at Google"
        memkit add "User works at OpenAI"
        memkit search "where does the user work?"
        some-script | memkit add
        memkit timer install
    """,
)
@click.version_option(memkit.__version__, message="memkit %(version)s")
def cli() -> None:
    """Remember facts, notice when a new one replaces an old one, and find what is true now."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # Facts are UTF-8 whatever the locale, which under a timer or cron is often unset.
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(encoding="utf-8", errors="backslashreplace")
    if not _runs_hook(sys.argv[1:]):
        cli(prog_name="memkit")
    try:
        cli(prog_name="memkit", standalone_mode=False)
    except click.UsageError as misuse:
        from memkit.cli.hook import answer_despite

        answer_despite(misuse, sys.argv[1:])


def _runs_hook(words: list[str]) -> bool:
    """Whether the command is `hook`, even after an option that is unknown or lacks its value."""
    for before, word in zip(["", *words], words, strict=False):
        if word == "hook" and (before != "--db" or not COMMANDS.keys() & set(words) - {"hook"}):
            return True
        if word in COMMANDS and before != "--db":
            return False
        if not (word.startswith("-") or before.startswith("-")):
            return False
    return False
