import io

import pytest

from memkit import InvalidInput
from memkit.workflows.review.diffs import lay_out, parse, split
from memkit.workflows.review.sources import git_diff, read_diff
from tests.helpers import git, make_repo

DIFF = """\
diff --git a/app.py b/app.py
index 1111111..2222222 100644
--- a/app.py
+++ b/app.py
@@ -10,4 +10,4 @@ def find(name):
     check(name)
\x20
--- the old way
+++ the new way
     return rows
"""
LAID_OUT = """\
File: app.py
... def find(name):
10       check(name)
11  \x20
12 - -- the old way
12 + ++ the new way
13       return rows"""


def added(path, lines):
    body = "".join(f"+{line}\n" for line in lines)
    return f"--- /dev/null\n+++ b/{path}\n@@ -0,0 +1,{len(lines)} @@\n{body}"


@pytest.mark.parametrize(
    "data",
    [
        DIFF.encode(),
        DIFF.replace("\n", "\r\n").encode("utf-8-sig"),
        DIFF.encode("utf-16"),
        DIFF.replace("\n \n", "\n\n").rstrip().encode(),
        DIFF.replace(" a/", " ").replace(" b/", " ").encode(),
        "".join(f"\x1b[1m{line}\x1b[m\n" for line in DIFF.splitlines()).encode(),
        f"Subject: [PATCH] x\n\n- a list\n---\n app.py | 2 +-\n\n{DIFF}-- \n2.39.5\n".encode(),
        ("--- app.py.orig\t2024-01-01\n+++ app.py\t2024-01-02\n" + DIFF.split("\n", 4)[4]).encode(),
    ],
    ids=["plain", "windows", "utf-16", "trimmed", "no-prefix", "colour", "mail", "diff-u"],
)
def test_a_diff_reads_alike_however_it_was_saved(data):
    assert lay_out(parse(read_diff(io.BytesIO(data)))) == LAID_OUT


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Hello\n", "not a unified diff"),
        (DIFF.removesuffix("     return rows\n"), "Line 5: .* cut short"),
        (DIFF + "+unreviewed()\n", "Line 11: the hunk is longer"),
        (DIFF + "\\ No newline at end of file\n+unreviewed()\n", "Line 12: the hunk is longer"),
        ("diff --cc app.py\n", "combined"),
        ("x" * 2_000_001, "over the limit"),
    ],
    ids=range(6),
)
def test_what_cannot_be_read_whole_is_refused(text, cause):
    with pytest.raises(InvalidInput, match=cause):
        parse(read_diff(io.BytesIO(text.encode())))


def test_a_private_key_is_masked_and_later_lines_keep_their_numbers():
    key = ["-----BEGIN PRIVATE KEY-----", "  " + "QUJD" * 16, "-----END PRIVATE KEY-----"]
    shown = lay_out(parse(added("k.yml", [*key, "after"])))
    assert "QUJD" not in shown and shown.endswith("4 + after")


def test_splitting_loses_no_line():
    long = [f"line {n}" for n in range(300)]
    changes = parse(added("a", ["one"]) + added("b", long) + added("c", ["two"]))
    parts = split(changes, 500)
    assert max(len(lay_out(part)) for part in parts) <= 500
    lines = [line.text for part in parts for one in part for line in one.lines if line.sign == "+"]
    assert lines == ["one", *long, "two"]
    with pytest.raises(InvalidInput, match=r"Line 1 of min\.js is too long"):
        split(parse(added("min.js", ["x" * 600])), 500)


def test_git_names_every_kind_of_change(tmp_path):
    repo = make_repo(tmp_path)
    for name in ("old name", "gone", "tool"):
        (repo / name).write_text(f"{name}\n" * 5)
    git(repo, "add", ".")
    git(repo, "commit", "-m", "Files")
    git(repo, "mv", "old name", "nouveau é")
    git(repo, "rm", "gone")
    (repo / "tool").chmod(0o755)
    (repo / 'a "b" é.txt').write_bytes(b"caf\xe9")
    (repo / "logo.png").write_bytes(b"\0\1")
    git(repo, "add", ".")
    changes = {change.path: change for change in parse(git_diff("HEAD", str(repo)))}
    assert set(changes) == {'a "b" é.txt', "gone", "logo.png", "nouveau é", "tool"}
    assert changes["logo.png"].is_binary and changes["gone"].lines[-1].number == 5


def test_git_runs_no_driver_and_takes_no_option(tmp_path):
    repo = make_repo(tmp_path)
    (repo / ".gitattributes").write_text("* diff=mine\n")
    git(repo, "add", ".")
    for setting in ("diff.external", "diff.mine.command", "diff.mine.textconv", "core.fsmonitor"):
        git(repo, "config", setting, "touch ran; true")
    assert "+* diff=mine" in git_diff("HEAD", str(repo))
    for revisions in ("--output=ran", "HEAD --output=ran", "nowhere", ".gitattributes"):
        with pytest.raises(InvalidInput, match="revision"):
            git_diff(revisions, str(repo))
    assert not (repo / "ran").exists()
