"""Getting a diff's text, from git or from a stream."""

import codecs
import subprocess
import tempfile
from typing import IO

from memkit.checkout import find_checkout
from memkit.errors import InvalidInput

LARGEST_DIFF_BYTES = 2_000_000

# A repository's settings can name programs for git to run, and can change a diff's layout.
_GIT_DIFF = (
    "git -c core.fsmonitor=false -c diff.relative=false diff --no-ext-diff --no-textconv "
    "--no-color --submodule=short --src-prefix=a/ --dst-prefix=b/ --end-of-options"
).split()


def read_diff(stream: IO[bytes]) -> str:
    data = stream.read(LARGEST_DIFF_BYTES + 1)
    if len(data) > LARGEST_DIFF_BYTES:
        raise InvalidInput(
            f"The diff is over the limit of {LARGEST_DIFF_BYTES:,} bytes. Review it in pieces."
        )
    # PowerShell redirects as UTF-16. Otherwise a diff holds each file's bytes, in any encoding.
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if wide else "utf-8-sig", "backslashreplace")


def git_diff(revisions: str, folder: str | None) -> str:
    if not revisions or revisions.startswith("-"):
        raise InvalidInput(f"{revisions!r} is not a revision or a range, such as main...HEAD.")
    if not find_checkout(folder):
        raise InvalidInput("This folder is in no git repository. Pipe a diff to `memkit review -`.")
    with tempfile.TemporaryFile() as complaints:
        try:
            git = subprocess.Popen(
                [*_GIT_DIFF, revisions, "--"],
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=complaints,
            )
        except FileNotFoundError:
            raise InvalidInput("git is not installed. Pipe a diff to `memkit review -`.") from None
        with git:
            assert git.stdout
            text = read_diff(git.stdout)
        if git.returncode:
            complaints.seek(0)
            cause = complaints.readline().decode(errors="replace").strip().removeprefix("fatal: ")
            raise InvalidInput(f"git could not compare {revisions!r}: {cause}")
    return text
