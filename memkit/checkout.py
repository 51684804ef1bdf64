"""Which repository and branch a folder is in, read from git's files: running git costs 10 ms."""

import os
from typing import NamedTuple


class Checkout(NamedTuple):
    root: str
    repo: str  # the normalised origin URL, else the common git directory
    branch: str | None  # None on a detached HEAD


def find_checkout(folder: str | None = None) -> Checkout | None:
    try:
        root = os.path.realpath(folder or os.getcwd())
    except FileNotFoundError:  # The working directory was deleted.
        return None
    while not (git_dir := _git_dir(root)):
        root, name = os.path.split(root)
        if not name:
            return None
    common = os.path.realpath(os.path.join(git_dir, _read(git_dir, "commondir")))
    origin = _origin_url(_read(common, "config"))
    repo = normalise_origin(origin, os.path.dirname(common)) if origin else common
    return Checkout(root, repo, _branch(git_dir, root))


def normalise_origin(url: str, relative_to: str) -> str:
    """One name for a remote, whether reached by SSH or HTTPS, and without credentials."""
    scheme, has_scheme, rest = url.partition("://")
    if scheme == "file":
        return os.path.normpath(rest)
    if has_scheme:
        # Cutting at the last @ also drops a password that holds an unescaped slash.
        host, _, path = rest.rpartition("@")[2].partition("/")
        host = host.rpartition(":")[0] if host.rpartition(":")[2].isdigit() else host
    elif ":" in url.partition("/")[0]:
        host, _, path = url.rpartition("@")[2].partition(":")
    else:
        return os.path.normpath(os.path.join(relative_to, url))
    return f"{host}/{path.partition('?')[0].strip('/').removesuffix('.git')}".lower()


def _git_dir(folder: str) -> str | None:
    git_dir = os.path.join(folder, ".git")
    if os.path.isfile(git_dir):  # A linked worktree or a submodule.
        git_dir = os.path.join(folder, _read(git_dir).removeprefix("gitdir:").strip())
    return git_dir if os.path.isfile(os.path.join(git_dir, "HEAD")) else None


def _branch(git_dir: str, root: str) -> str | None:
    ref = (
        _read(git_dir, "rebase-merge/head-name")
        or _read(git_dir, "rebase-apply/head-name")
        or _read(git_dir, "HEAD").removeprefix("ref: ")
    )
    if ref == "refs/heads/.invalid":  # The reftable format, which only git can read.
        import subprocess

        command = ["git", "-C", root, "symbolic-ref", "--quiet", "HEAD"]
        try:
            ref = subprocess.run(command, capture_output=True, text=True).stdout.strip()
        except OSError:
            return None
    return ref.removeprefix("refs/heads/") if ref.startswith("refs/heads/") else None


def _origin_url(config: str) -> str | None:
    in_origin = False
    for line in map(str.strip, config.splitlines()):
        if line.startswith("["):
            in_origin = line.lower().startswith('[remote "origin"]')
        elif in_origin:
            name, _, value = line.partition("=")
            if name.strip().lower() == "url":
                return value.strip().strip('"')
    return None


def _read(*path: str) -> str:
    try:
        with open(os.path.join(*path), encoding="utf-8", errors="replace") as file:
            return file.read().strip()
    except OSError:
        return ""
