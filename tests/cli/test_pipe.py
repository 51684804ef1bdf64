import json
import signal
from functools import partial


def test_marks_line_ends_and_blank_lines_make_no_difference(cli):
    rows = cli.rows("add", stdin=b"\xef\xbb\xbfone\r\n\r\n  \ntwo\rcaf\xc3\xa9")
    assert [row["text"] for row in rows] == ["one", "two", "café"]


def test_bad_lines_are_named_and_every_other_is_stored(cli):
    lines = [
        b'{"text": "first", "scope": "s", "tags": ["a"], "at": "2024-01-01"}',
        b"{oops",
        b'{"text": "x", "at": "whenever"}',
        b'{"text": "caf\xe9"}',
        json.dumps({"text": "x" * 16_001}).encode(),
        b"y" * 2_000_000,
        b"[" * 50_000,
        b'{"text": "last"}',
    ]
    done = cli("add", "--jsonl", "--tag", "b", stdin=b"\n".join(lines), code=1)
    causes = ("JSON", "not a date", "UTF-8", "16,000", "16,000", "nested")
    for number, (said, cause) in enumerate(zip(done.stderr.splitlines(), causes, strict=False), 2):
        assert f"line {number}:" in said and cause in said
    rows = cli.rows("list", "--all-scopes")
    assert [(row["text"], row["tags"]) for row in rows] == [("last", ["b"]), ("first", ["b", "a"])]


def test_order_and_line_numbers_hold_across_batches(cli):
    lines = [b"\xff" if n % 2500 == 0 else b"Build number is %d" % n for n in range(1, 9001)]
    done = cli("add", "--key", "build", "--json", stdin=b"\n".join(lines), code=1)
    stored = [json.loads(row)["text"].encode() for row in done.stdout.splitlines()]
    assert stored == [line for line in lines if line != b"\xff"]
    assert [said.split()[2] for said in done.stderr.splitlines()] == ["2500:", "5000:", "7500:"]
    assert [row["text"] for row in cli.rows("list")] == ["Build number is 9000"]


def test_an_interrupt_ends_a_pipe_that_waits_for_more(cli):
    # A shell's background job ignores interrupts, and its children would too.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with cli.start("add", "--json", preexec_fn=heed) as process:
        process.stdin.write(b"first\n")
        process.stdin.flush()
        assert b'"first"' in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read().strip()) == (1, b"Aborted!")


def test_utf16_is_named(cli):
    assert "UTF-16" in cli("add", stdin="one\ntwo\n".encode("utf-16"), code=1).stderr


def test_a_line_is_committed_as_soon_as_input_pauses(cli, memory):
    with cli.start("add", "-", "--json") as process:
        process.stdin.write(b"first\nsec")
        process.stdin.flush()
        assert memory.get(json.loads(process.stdout.readline())["id"]).text == "first"
        assert b'"second"' in process.communicate(b"ond\n")[0]


def test_input_is_stored_even_if_nobody_reads_the_results(cli, memory):
    with cli.start("add", "--verbatim") as process:
        process.stdout.close()
        process.stdin.write("".join(f"Fact {n}\n" for n in range(3000)).encode())
        process.stdin.close()
        assert (process.stderr.read(), process.wait(60)) == (b"", 0)
    assert len(list(memory.list())) == 3000


def test_a_masked_credential_is_reported_by_line(cli):
    done = cli("add", stdin="Fine\nDB is postgres://app:fakeHeron82@db.invalid/shop\n")
    assert "line 2: Masked" in done.stderr and "fakeHeron82" not in done.stdout + done.stderr
