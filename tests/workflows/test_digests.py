import re
from datetime import UTC, datetime

import pytest
from markdown_it import MarkdownIt


def test_a_report_covers_what_the_store_learned_in_that_time(cli, memory):
    for text in ("Tea is nice", "Noor works at Acme", "Noor banks with Monzo"):
        memory.add(text, at="2020-01-01")
    since = datetime.now(UTC).isoformat()
    for text in ("Noor works at Brightloom", "Noor banks with Triodos"):
        memory.add(text, at="2021-01-01")
    memory.forget(memory.add("Forgotten").id)
    rows = cli.rows("report", "--since", since)
    assert [(row["event"], row.get("text"), row.get("new_text")) for row in rows] == [
        ("learned", "Noor banks with Triodos", None),
        ("replaced", "Noor works at Acme", "Noor works at Brightloom"),
        ("disputed", None, "Noor banks with Triodos"),
    ]
    assert "Tea is nice" in cli("report", "--since", "1d").stdout
    assert cli("report", "--since", "0s").stdout == ""


@pytest.fixture
def wiki(cli, tmp_path):
    def write():
        cli("wiki", "pages")
        return {path.name: path.read_text() for path in (tmp_path / "pages").glob("*.md")}

    return write


def test_pages_are_linked_hold_history_and_change_only_where_facts_do(wiki, memory):
    memory.add("Noor works at Acme", at="2020-01-01")
    memory.add("Noor works at Brightloom", at="2021-01-01")
    memory.relate("Brightloom", "is based in", "Ghent")
    before = wiki()
    current, _, history = before["noor.md"].partition("## History")
    assert "(brightloom.md)" in current and "2020-01-01 to 2021-01-01" in history
    assert "(noor.md)" in before["brightloom.md"] and "(noor.md)" in before["index.md"]
    assert wiki() == before
    memory.add("Noor lives in Turku")
    assert [name for name, text in wiki().items() if text != before[name]] == ["noor.md"]


def test_only_files_as_memkit_left_them_are_touched(wiki, memory, tmp_path):
    facts = [memory.add(f"{name} lives in Oslo") for name in ("Ana", "Bo", "Cy")]
    wiki()
    mine = {"notes.md": "Mine", "dee.md": "Mine too", "ana.md": wiki()["ana.md"] + "My note"}
    for name, text in mine.items():
        (tmp_path / "pages" / name).write_text(text)
    memory.add("Dee lives in Lima")
    memory.forget(facts[0].id)
    memory.purge(facts[1].id)
    after = wiki()
    assert mine.items() <= after.items() and "bo.md" not in after


def test_stored_text_stays_text_in_pages_and_their_names(wiki, memory):
    memory.relate("../Index <b>", "says", "![x](http://a.invalid) <script>")
    memory.relate("index", "is", "plain")
    memory.add("1. item\n# Heading `code`")
    pages = wiki()
    assert len(pages) == 4 and all(re.fullmatch(r"[\w-]+\.md", name) for name in pages)
    html = "".join(map(MarkdownIt().render, pages.values()))
    assert not re.search("<(b|img|script|ol)[ >]|<h1>Heading", html)
