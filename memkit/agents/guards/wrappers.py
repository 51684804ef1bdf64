"""Programs that run another command: what `sudo`, `xargs`, `sh -c` and their like would start."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile

from memkit.agents.guards.words import PLAIN, UNKNOWN, Command, parse_arguments

_SHELLS = frozenset({"sh", "bash", "zsh", "dash", "ksh", "ash", "fish"})
# Their command can come from elsewhere, so a line that names one is always parsed.
INDIRECT = _SHELLS | {"eval", "xargs", "parallel"}

# The words that start a wrapper: its options that take a value, and how many operands it keeps.
_WRAPPERS: dict[str, tuple[str, int]] = {
    **dict.fromkeys(
        """! { builtin busybox caffeinate chronic command coproc corepack noglob nohup setsid
        unbuffer""".split(),
        ("", 0),
    ),
    **dict.fromkeys(
        ("bundle exec", "hatch run", "pdm run", "pipenv run", "pipx run", "poetry run"), ("", 0)
    ),
    **dict.fromkeys(
        ("npx", "bunx", "npm exec", "pnpm exec", "pnpm dlx", "yarn dlx", "yarn exec"),
        ("-p|--package=", 0),
    ),
    **dict.fromkeys(
        ("uvx", "uv run"),
        ("--from= --with= -p|--python= --project= --directory= --group= --extra= --env-file=", 0),
    ),
    "conda run": ("-n|--name= -p|--prefix=", 0),
    "direnv exec": ("", 1),
    "doas": ("-u= -C=", 0),
    "env": ("-u|--unset= -C|--chdir= -S|--split-string=", 0),
    "exec": ("-a=", 0),
    "flock": ("-w|--timeout= -E=", 1),
    "gtimeout": ("-s|--signal= -k|--kill-after=", 1),
    "ionice": ("-c|--class= -n|--classdata=", 0),
    "nice": ("-n|--adjustment=", 0),
    "stdbuf": ("-i= -o= -e=", 0),
    "sudo": ("-u|--user= -g|--group= -D|--chdir= -p|--prompt= -C= -R= -T= -U= -r= -t=", 0),
    "taskset": ("", 1),
    "time": ("-f|--format= -o|--output=", 0),
    "timeout": ("-s|--signal= -k|--kill-after=", 1),
}
# These take their command after `--`.
_LAUNCHERS = frozenset({"aws-vault", "doppler", "dotenv", "mise", "op", "runuser"})
_XARGS = "-I= -n|--max-args= -P|-j|--max-procs= -L= -s= -E= -d|--delimiter= -a|--arg-file="
GIT_OPTIONS = "-C= -c= --git-dir= --work-tree= --namespace= --config-env="


def started_by(command: Command) -> Iterator[Command | str]:
    """The commands, and the texts of the scripts, that this command starts directly."""
    program, rest = command.program, command.words[1:]
    if program in _SHELLS:
        yield from _shell_script(rest, command.stdin)
    elif program == "eval":
        yield " ".join(parse_arguments(rest, leading=True).operands)
    elif program == "watch":
        yield " ".join(parse_arguments(rest, "-n|--interval=", leading=True).operands)
    elif program == "trap":
        yield from parse_arguments(rest, leading=True).operands[:1]
    elif program in ("su", "script") or (program == "flock" and "-c" in rest[:4]):
        yield from parse_arguments(rest, "-c|--command=").options.get("--command", [])
    elif program in ("xargs", "parallel"):
        yield from _fed_from_input(rest)
    elif program == "find":
        for start, word in enumerate(rest, start=1):
            if word in ("-exec", "-execdir", "-ok", "-okdir"):
                inner = takewhile(lambda word: word not in (";", "+"), rest[start:])
                yield Command([word.replace("{}", PLAIN) for word in inner])
    elif program == "git":
        yield from _git_scripts(parse_arguments(rest, GIT_OPTIONS, leading=True).operands)
    elif program.startswith("python"):
        if "-m" in rest[:3]:
            yield Command(rest[rest.index("-m") + 1 :], command.stdin)
    elif program in _LAUNCHERS:
        if "--" in rest:
            yield Command(rest[rest.index("--") + 1 :], command.stdin)
    else:
        yield from _wrapped(command)


def _wrapped(command: Command) -> Iterator[Command | str]:
    pair = " ".join([command.program, *command.words[1:2]])
    name = pair if pair in _WRAPPERS else command.program
    if name not in _WRAPPERS:
        return
    spec, kept = _WRAPPERS[name]
    given = parse_arguments(command.words[len(name.split()) :], spec, leading=True)
    if name == "command" and given.has("-v", "-V"):
        return
    inner = list(dropwhile(_is_environment, given.operands[kept:]))
    if split := given.value("--split-string"):
        yield " ".join([split, *inner])
    else:
        yield Command(inner, command.stdin)


def _is_environment(word: str) -> bool:
    return word == "-" or ("=" in word and word.partition("=")[0].isidentifier())


def _shell_script(words: Sequence[str], stdin: str | None) -> list[str]:
    words = [f"-{word[1:]}" if word.startswith("+") else word for word in words]
    given = parse_arguments(words, "-o= -O= --rcfile= --init-file=", leading=True)
    if given.has("-n", "--version", "--help"):
        return []
    if given.has("-c"):
        return given.operands[:1]
    reads_stdin = given.has("-s") or given.operands[:1] in ([], ["-"], ["/dev/stdin"])
    return [stdin] if reads_stdin and stdin else []


def _fed_from_input(words: Sequence[str]) -> Iterator[Command]:
    given = parse_arguments(words, _XARGS, leading=True)
    inner = list(takewhile(lambda word: word != ":::", given.operands))
    blank = given.value("-I") or given.value("--replace") or "{}"
    filled = [word.replace(blank, UNKNOWN) for word in inner]
    if inner:
        yield Command(filled if filled != inner or given.has("-I") else [*inner, UNKNOWN])


def _git_scripts(words: list[str]) -> Iterator[Command | str]:
    if words[:1] == ["submodule"] and "foreach" in words[:3]:
        inner = parse_arguments(words[words.index("foreach") + 1 :], leading=True).operands
        yield inner[0] if len(inner) == 1 else Command(inner)
    elif words[:1] == ["rebase"]:
        yield from parse_arguments(words[1:], "-x|--exec= -X= -s=").options.get("--exec", [])
