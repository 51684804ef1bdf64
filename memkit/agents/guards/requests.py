"""What an HTTP request from `gh api`, `glab api` or curl would do at a forge or a chat service."""

import re
from collections.abc import Iterator, Sequence

from memkit.agents.guards.acts import FORCE_PUSH, MERGE, MESSAGE, PUBLISH, READY, Act
from memkit.agents.guards.words import UNKNOWN, Arguments, is_known, parse_arguments

_API = """
    -X|--method= -f|-F|--field|--raw-field|--data= --input= -H|--header= -q|--jq= -t|--template=
    --hostname= --cache= -p|--preview=
"""
_CURL = """
    -X|--request|--method= -d|-F|--form|--json|--data-raw|--data-binary|--data-urlencode|--data=
    -H|--header= -u|--user= -o|--output= -w|--write-out= -A= -m|--max-time= -G|--get
"""
_FORGE_URL = r"api\.github\.com/|/api/v[34]/|/api/graphql"
_CHAT_URL = (
    r"hooks\.slack\.com/|slack\.com/api/chat\.|discord(app)?\.com/api/|webhook\.office\.com/"
    r"|api\.telegram\.org/.*/send|api\.sendgrid\.com/|api\.mailgun\.net/|api\.twilio\.com/"
)
_PATHS = {
    r"/merges?$": MERGE,
    r"/releases(/|$)|(^|/)gists$": PUBLISH,
    r"/(comments|reviews|replies|notes|discussions|issues|approve)$": MESSAGE,
}
_MUTATIONS = {
    r"mergePullRequest|enablePullRequestAutoMerge|enqueuePullRequest|mergeRequestAccept": MERGE,
    r"markPullRequestReadyForReview": READY,
    r"add\w*(Comment|Review|Reply)|submitPullRequestReview|create(Issue|Note|Discussion)": MESSAGE,
}


def api_acts(words: Sequence[str]) -> Iterator[Act]:
    given = parse_arguments(words, _API)
    if given.operands and _writes(given):
        yield from _forge_request(given.operands[0], given)


def curl_acts(words: Sequence[str]) -> Iterator[Act]:
    given = parse_arguments(words, _CURL)
    for url in given.operands if _writes(given) else ():
        if re.search(_CHAT_URL, url):
            yield MESSAGE
        elif re.search(_FORGE_URL, url):
            yield from _forge_request(url, given)


def _writes(given: Arguments) -> bool:
    default = "POST" if given.has("--data", "--input") and not given.has("--get") else "GET"
    return (given.value("--method") or default).upper() not in ("GET", "HEAD")


def _forge_request(url: str, given: Arguments) -> Iterator[Act]:
    path, _, query = url.partition("?")
    path = path.rstrip("/")
    fields = [*given.options.get("--data", []), query]
    body = " ".join(fields)
    from_file = given.has("--input") or any(one.startswith(("@", "query=@")) for one in fields)
    hidden = from_file or any(one.removeprefix("query=").startswith(UNKNOWN) for one in fields)
    creates_request = re.search(r"/(pulls|merge_requests)$", path)
    if path.endswith("graphql"):
        creates_request = re.search(r"\b(createPullRequest|mergeRequestCreate)\s*\(", body)
        yield from (act for name, act in _MUTATIONS.items() if re.search(rf"\b({name})\s*\(", body))
        if hidden:
            yield MERGE._replace(certain=False)
    elif path == UNKNOWN or re.search(rf"/(pulls|merge_requests)/[^/]+/{UNKNOWN}$", path):
        yield MERGE._replace(certain=False)
    elif "/git/refs" in path:
        if re.search(r"\bforce\W+true", body):
            yield FORCE_PUSH
        elif created := re.search(r"\bref\W+refs/heads/([^\s\"']+)", body):
            yield Act("branch", created[1])
    else:
        yield from (act for pattern, act in _PATHS.items() if re.search(pattern, path))
    if creates_request and not re.search(r"(?i)\bdraft[\"':= ]+true|title\W+draft[:\])]", body):
        draft = re.search(r"\bdraft[\"':= ]+(.)", body)
        yield Act(
            "undrafted", "set draft to true", not hidden and is_known(draft[1] if draft else "")
        )
