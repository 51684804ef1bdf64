"""What `gh` and `glab` would do to a pull request, a release or a discussion."""

from collections.abc import Iterator, Sequence

from memkit.agents.guards.acts import MERGE, MESSAGE, PUBLISH, READY, Act
from memkit.agents.guards.requests import api_acts
from memkit.agents.guards.words import Arguments, is_known, parse_arguments

_GH = """
    -R|--repo= -d|--draft -t|--title= -b|--body= -F|--body-file= -B|--base= -H|--head= -l|--label=
    -a|--assignee= -r|--reviewer= -m|--milestone= -p|--project= -T|--template= --recover= -w|--web
"""
_GLAB = """
    -R|--repo= --wip|--draft -t|--title= -d|--description= -b|--target-branch= -s|--source-branch=
    -l|--label= -a|--assignee= --reviewer= -m|--milestone= -H|--head= -w|--web -r|--ready
"""
_SYNONYMS = {"mr": "pr", "new": "create", "accept": "merge", "note": "comment", "snippet": "gist"}
_OUTBOUND = {
    "pr merge": MERGE,
    "pr ready": READY,
    **dict.fromkeys(
        ("pr comment", "pr review", "pr approve", "issue comment", "issue create"), MESSAGE
    ),
    **dict.fromkeys(("release create", "release upload", "gist create"), PUBLISH),
}
_HARMLESS_FLAGS = ("--help", "-h", "--dry-run", "--undo", "--disable-auto", "--web")
_DRAFT_TITLES = ("draft:", "[draft]", "(draft)")


def forge_acts(program: str, words: Sequence[str]) -> Iterator[Act]:
    if words[:1] == ["api"]:
        yield from api_acts(words[1:])
        return
    given = parse_arguments(words, _GLAB if program == "glab" else _GH)
    if any(map(given.is_on, _HARMLESS_FLAGS)):
        return
    path = [_SYNONYMS.get(word, word) for word in given.operands[:2]]
    action = " ".join(path)
    if path and (not is_known(path[0]) or (path[0] == "pr" and not is_known(action))):
        yield from (MERGE._replace(certain=False), Act("undrafted", "add --draft", certain=False))
    elif action == "pr create":
        yield from _undrafted(program, given)
    elif action in _OUTBOUND:
        if not (action == "release create" and given.is_on("--draft")):
            yield _OUTBOUND[action]
    elif action == "pr update" and given.is_on("--ready"):
        yield READY
    elif action == "release edit" and given.has("--draft") and not given.is_on("--draft"):
        yield PUBLISH
    elif path[1:] in (["close"], ["reopen"]) and given.has("-c", "--comment"):
        yield MESSAGE
    elif action == "issue develop" and (
        name := parse_arguments(words, "-n|--name=").value("--name")
    ):
        yield Act("branch", name)


def _undrafted(program: str, given: Arguments) -> Iterator[Act]:
    if program == "glab" and (given.value("--title") or "").lower().startswith(_DRAFT_TITLES):
        return
    if not is_known(given.value("--draft") or ""):
        yield Act("undrafted", "add --draft", certain=False)
    elif not given.is_on("--draft"):
        yield Act("undrafted", "add --draft", certain=not given.open_ended)
