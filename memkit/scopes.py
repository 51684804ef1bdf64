"""Scopes: `global` holds `repo:NAME`, which holds `branch:NAME:BRANCH`; named ones stand apart."""

from memkit.checkout import Checkout, find_checkout
from memkit.errors import InvalidInput
from memkit.text import clean_text

GLOBAL = "global"
INNER_PREFIXES = ("repo:", "branch:")
_LONGEST_SCOPE = 600


def resolve_scope(name: str, folder: str | None = None) -> str:
    """The stored name of a scope; `repo` and `branch` mean those of `folder`."""
    name = clean_text(name, "scope", _LONGEST_SCOPE)
    # "Global" as a scope of its own would hide facts from every default read.
    name = name.lower() if name.lower() in (GLOBAL, "repo", "branch") else name
    if name not in ("repo", "branch"):
        return name
    checkout = find_checkout(folder)
    if checkout is None:
        raise InvalidInput(f"The scope {name!r} needs a git repository; this folder is in none.")
    if name == "branch" and checkout.branch is None:
        raise InvalidInput("The scope 'branch' needs a branch, but HEAD is detached.")
    return scopes_of(checkout)[1 if name == "repo" else 2]


def scopes_of(checkout: Checkout | None) -> tuple[str, ...]:
    """What a reader sees by default, widest first."""
    if checkout is None:
        return (GLOBAL,)
    if checkout.branch is None:
        return GLOBAL, f"repo:{checkout.repo}"
    return GLOBAL, f"repo:{checkout.repo}", f"branch:{checkout.repo}:{checkout.branch}"


def wider_scopes(scope: str) -> tuple[str, ...]:
    if scope.startswith("repo:"):
        return (GLOBAL,)
    if scope.startswith("branch:"):
        # A branch name cannot hold a colon, though a repository's path can.
        return GLOBAL, "repo:" + scope.removeprefix("branch:").rpartition(":")[0]
    return ()
