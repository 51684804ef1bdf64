"""What a git command would do: name a new branch, or overwrite something on a remote."""

from collections.abc import Callable, Iterator, Sequence

from memkit.agents.guards.acts import FORCE_PUSH, MERGE, MESSAGE, Act, outbound
from memkit.agents.guards.words import UNKNOWN, Arguments, is_known, parse_arguments
from memkit.agents.guards.wrappers import GIT_OPTIONS

_BRANCH_OTHER_MODES = """
    -l|--list -d|-D|--delete -a|--all -r|--remotes --contains --no-contains --merged --no-merged
    --points-at --show-current -u|--set-upstream-to --unset-upstream --edit-description
"""
_SOME_BRANCH = Act("branch", UNKNOWN, certain=False)


def git_acts(words: Sequence[str]) -> Iterator[Act]:
    leading = parse_arguments(words, GIT_OPTIONS, leading=True)
    if not leading.operands or leading.has("--help", "--version"):
        return
    subcommand, *rest = leading.operands
    aliases = (one.partition("=")[0] for one in leading.options.get("-c", []))
    if not is_known(subcommand) or f"alias.{subcommand}" in aliases:
        yield from (_SOME_BRANCH, FORCE_PUSH._replace(certain=False))
    elif subcommand in SUBCOMMANDS:
        spec, detect = SUBCOMMANDS[subcommand]
        if subcommand == "checkout" and "--" in rest:  # Only paths follow.
            rest = rest[: rest.index("--")]
        given = parse_arguments(rest, spec, abbreviated=True)
        if not given.has("-h", "--help"):
            yield from detect(given)


def _checkout(given: Arguments) -> Iterator[Act]:
    if name := given.value("--create") or given.value("--orphan"):
        yield Act("branch", name)
    elif name := given.value("--force-create"):
        yield Act("branch", name, unless_exists=True)
    elif given.has("--track", "--no-track") and given.operands:
        remote = given.operands[0].removeprefix("refs/").removeprefix("remotes/")
        yield Act("branch", remote.partition("/")[2] or remote)


def _branch(given: Arguments) -> Iterator[Act]:
    other_modes = (mode.rpartition("|")[2] for mode in _BRANCH_OTHER_MODES.split())
    if given.operands and not given.has(*other_modes):
        name = given.operands[-1 if given.has("--move", "--copy") else 0]
        # Git refuses a name with a wildcard, so that was an attempt at listing.
        if "*" not in name:
            yield Act("branch", name, unless_exists=given.has("--force"))


def _worktree(given: Arguments) -> Iterator[Act]:
    if given.operands[:1] != ["add"]:
        return
    if given.has("--create", "--force-create"):
        yield from _checkout(given)
    elif len(given.operands) == 2 and not given.has("--detach"):
        folder_name = given.operands[1].rstrip("/").rpartition("/")[2]
        yield Act("branch", folder_name, unless_exists=True)


def _stash(given: Arguments) -> Iterator[Act]:
    if given.operands[:1] == ["branch"]:
        yield from (Act("branch", name) for name in given.operands[1:2])


def _update_ref(given: Arguments) -> Iterator[Act]:
    for ref in given.operands[:1]:
        if ref.startswith("refs/heads/") and not given.has("-d"):
            yield Act("branch", ref.removeprefix("refs/heads/"), unless_exists=True)


def _push(given: Arguments) -> Iterator[Act]:
    if given.has("--dry-run"):
        return
    marks = {operand[0] for operand in given.operands if len(operand) > 1}
    if given.has("--force", "--force-with-lease", "--mirror") or "+" in marks:
        yield FORCE_PUSH
    elif given.has("--delete", "--prune") or ":" in marks:
        yield outbound("deletes a remote branch or tag")
    elif given.open_ended:
        yield FORCE_PUSH._replace(certain=False)
    gitlab = set(given.options.get("--push-option", []))
    if "merge_request.create" in gitlab and "merge_request.draft" not in gitlab:
        yield Act("undrafted", "add -o merge_request.draft")
    if gitlab & {"merge_request.auto_merge", "merge_request.merge_when_pipeline_succeeds"}:
        yield MERGE


def _send_email(given: Arguments) -> Iterator[Act]:
    if not given.has("--dry-run"):
        yield MESSAGE


SUBCOMMANDS: dict[str, tuple[str, Callable[[Arguments], Iterator[Act]]]] = {
    "checkout": (
        "-b|--create= -B|--force-create= --orphan= -t|--track --no-track --force --conflict=",
        _checkout,
    ),
    "switch": (
        "--force -c|--create= -C|--force-create= --orphan= -t|--track --no-track --conflict=",
        _checkout,
    ),
    "branch": (
        f"{_BRANCH_OTHER_MODES} -m|-M|--move -c|-C|--copy -f|--force --sort= --format=",
        _branch,
    ),
    "worktree": ("-b|--create= -B|--force-create= -d|--detach --force --reason=", _worktree),
    "stash": ("-m|--message=", _stash),
    "update-ref": ("-m=", _update_ref),
    "push": (
        """-f|--force --force-with-lease --mirror -d|--delete --prune -n|--dry-run
        -o|--push-option= --repo= --receive-pack= --exec= --recurse-submodules=""",
        _push,
    ),
    "send-email": ("--dry-run", _send_email),
}
