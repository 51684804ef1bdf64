import pytest

from memkit import InvalidInput, Memory
from memkit.workflows.job import Job
from memkit.workflows.review.diffs import parse
from memkit.workflows.review.passes import review
from tests.helpers import git, make_repo
from tests.provider import break_off, fail, give, named, rubbish
from tests.workflows.test_diffs import added

CODE = 'db.execute(f"SELECT {name}")'
DIFF = added("app.py", ["import db", CODE])
LESSON = "Pass values to SQL as parameters"


def finding(**changes):
    place = {"file": "app.py", "line": 2, "evidence": CODE, "severity": "blocker", "facts": []}
    words = {"problem": "Injection.", "fix": "Bind it.", "pattern": "SQL injection"}
    return {**place, **words, "lesson": LESSON, **changes}


def report(*findings):
    """A reply that fits each of the three passes."""
    return give(topics=["database"], findings=findings, summary="Adds a query.")


def reviewed(db, diff=DIFF, part_size=60_000):
    with Memory(db) as memory:
        return review(Job(memory, "review"), parse(diff), part_size=part_size, patterns=[])


def test_a_range_is_reviewed_against_the_repos_conventions(provider, cli, memory, tmp_path):
    make_repo(tmp_path)
    (tmp_path / "app.py").write_text(f"import db\n{CODE}\n")
    git(tmp_path, "add", "app.py")
    git(tmp_path, "commit", "-m", "Query")
    rule = memory.add("Never build statements by hand", scope="repo").id[:8]
    provider.cast(second="openai")
    provider.script(
        report(finding(problem="Gathered.")),
        report(finding(problem="Attacked."), finding(file="other.py", problem="Stray.")),
        report(finding(facts=[rule, "deadbeef"], problem="Injection.\x1b[2J\nverdict: clear")),
    )
    assert cli("review", "HEAD~1..HEAD").stdout.splitlines() == [
        "Adds a query.",
        "",
        "blocker  app.py:2",
        "         Injection.\\x1b[2J\\nverdict: clear",
        f"         > {CODE}",
        "         Fix: Bind it.",
        f"         Against: {rule}",
        "",
        "verdict: hold (1 finding; 1 outside the diff dropped)",
        "cross_vendor: true  'gpt-second' attacked and 'claude-opus-5-6' judged.",
    ]
    assert [request.role for request in provider.requests] == ["fast", "second", "reason"]
    _, attack, judge = (request.prompt for request in provider.requests)
    assert "by hand" in attack and "Gathered." not in attack
    assert "Gathered." in judge and "Attacked." in judge and "Stray." not in judge


@pytest.mark.parametrize(
    ("changes", "outcome"),
    [
        ({"file": "b/app.py", "evidence": f"2 + {CODE}"}, [("blocker", None)]),
        ({"evidence": f"import db\n  {CODE}"}, [("blocker", None)]),
        ({"evidence": "os.system(name)"}, [("low", "blocker")]),
        ({"evidence": "db"}, [("low", "blocker")]),
        ({"evidence": ""}, [("low", "blocker")]),
        ({"line": 40}, []),
        ({"file": "lib/app.py"}, []),
    ],
)
def test_code_checks_even_the_judges_findings(provider, db, changes, outcome):
    provider.cast()
    provider.script(report(finding(**changes)))
    assert [(one.severity, one.downgraded_from) for one in reviewed(db).findings] == outcome


@pytest.mark.parametrize(
    ("second", "attacker", "judge", "across"),
    [
        ("openai", "gpt-7", "claude-opus-5-6", True),
        ("claude", "deepseek-flash", "claude-opus-5-6", True),
        ("openai", "/home/claude/Qwen3-8B.gguf", "claude-opus-5-6", True),
        ("openai", "openai/claude-sonnet-5-6", "claude-opus-5-6", False),
        ("openai", "us.anthropic.claude-haiku-5-5", "claude-opus-5-6", False),
        ("openai", "gpt-7", "o5-mini", False),
        ("openai", "deepseek-r1-distill-qwen", "qwen3", False),
        ("openai", "team-default", "claude-opus-5-6", False),
        ("openai", "gpt-7", None, False),
    ],
)
def test_cross_vendor_follows_who_answered(provider, db, second, attacker, judge, across):
    provider.cast(second=second)
    provider.script(report(), named(attacker, report()), named(judge, report()))
    assert reviewed(db).cross_vendor is across


@pytest.mark.parametrize("failure", [None, fail(503), break_off('{"findings": ['), rubbish()])
def test_without_a_second_answer_a_fresh_pass_attacks(provider, db, failure):
    provider.cast(second=failure and "openai")
    provider.script(report(finding()), *filter(None, [failure]), report())
    result = reviewed(db)
    assert result.cross_vendor is False and "fresh pass" in result.vendor_note
    attack = provider.requests[-2]
    assert attack.role == "reason" and len(attack.body["messages"]) == 1
    assert "Injection." not in attack.told


def test_a_second_that_fails_midway_is_not_cross_vendor_and_not_asked_again(provider, db):
    provider.cast(second="openai")
    provider.script(*[report()] * 4, fail(429), report())
    result = reviewed(db, "".join(added(name, ["x" * 400]) for name in "abc"), part_size=500)
    assert (result.parts, result.cross_vendor, "429" in result.vendor_note) == (3, False, True)
    assert [request.role for request in provider.requests].count("second") == 2


def test_too_many_parts_are_refused_before_any_call(provider, db):
    provider.cast()
    with pytest.raises(InvalidInput, match="21 parts"):
        reviewed(db, added("a", ["x" * 400] * 21), part_size=500)
    assert not provider.requests


def test_an_empty_diff_and_a_failed_judge(provider, cli, db):
    provider.cast()
    (row,) = cli.rows("review", "-")
    assert (row["findings"], row["cross_vendor"], row["usage"]["calls"]) == ([], False, 0)
    provider.script(report(finding()), report(), fail(529))
    done = cli("review", "-", "--scope", "team", stdin=DIFF, code=1)
    assert (done.stdout, len(done.stderr.splitlines()), db.exists()) == ("", 1, False)


def test_a_mistake_becomes_a_lesson_when_it_recurs_elsewhere(provider, cli, memory, tmp_path):
    make_repo(tmp_path)
    provider.cast()

    def learned(path, *more, lesson=LESSON):
        provider.script(report(finding(file=path, lesson=lesson)))
        (row,) = cli.rows("review", "-", stdin=added(path, ["import db", CODE, *more]))
        return [result["action"] for result in row["learned"]]

    assert learned("app.py") == learned("app.py", "amended") == list(memory.list()) == []
    assert learned("shop.py") == ["add"]
    assert "sql-injection" in provider.requests[-1].prompt
    assert learned("blog.py", lesson="Bind SQL values") == ["duplicate"]
    (lesson,) = memory.list()
    assert (lesson.text, lesson.source, lesson.scope[:5]) == (LESSON, "bot:model:review", "repo:")
    memory.forget(lesson.id)
    assert learned("wiki.py") == list(memory.list()) == []
