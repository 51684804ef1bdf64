import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from memkit.recall import stemming
from tests.helpers import texts


def add_all(memory, facts, **fields):
    return list(memory.add_many(facts, resolve=False, **fields))


@pytest.mark.parametrize(
    ("fact", "queries"),
    [
        ("Staging Postgres listens on 5433", ["which port does staging postgres use", "port:5433"]),
        ("发票服务每周五部署到东京机房", ["发票服务", "东京"]),
        ("私の猫はタマです", ["猫", "タマ"]),
        ("서울에서 일합니다", ["서울"]),
        ("Отчёты хранятся на сервере в Казани", ["КАЗАНИ", "сервер", "отчет"]),
        ("Ο διακομιστής είναι στην Αθήνα", ["ΑΘΗΝΑ"]),
        ("किताबें दिल्ली में हैं", ["किताब", "दिल्ली"]),
        ("Zoë runs the cafés of Straße in Łódź", ["zoe", "cafe\u0301", "strasse", "ＬＯＤＺ"]),
        (
            "retryInvoiceUpload lives in src/billing/upload_queue.py",
            ["invoice", "upload-queue", "src/billing", "retryinvoiceupload", "upload_queue.py"],
        ),
        ('The 27"inch screen is for blue-green (draft) work', ['27"inch', "blue green", "(draft"]),
        ("The engine is in C++", ["c++"]),
        ("Workers get 512MB", ["512 MB"]),
        ("Will bought a boat", ["what did Will buy?", "Will"]),
        ("I live in Porto", ["user"]),
    ],
)
def test_a_fact_is_found_however_it_is_asked_for(memory, fact, queries):
    add_all(memory, [fact, "Борис пишет тесты", "The parser is in C#", "北京下雨"])
    for query in queries:
        assert texts(memory.search(query)) == [fact], query


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(text=st.text(max_size=30) | st.text("ab*\"'()-:^{} NOTAD@", max_size=12))
def test_any_query_is_text_and_any_fact_is_found_by_its_own_words(memory, text):
    with memory.rehearsal() as scratch:
        assert scratch.search(text) == []
        if "\0" not in text:
            fact = scratch.add(f"anchor {text}")
            assert [hit.id for hit in scratch.search(fact.text)] == [fact.id]


def test_a_whole_name_does_not_match_its_parts(memory):
    add_all(memory, ["User works at OpenAI", "The shop is open"])
    assert texts(memory.search("OpenAI")) == ["User works at OpenAI"]


def test_an_old_exact_match_beats_fresh_weak_ones_however_many(memory):
    memory.add("Deploy timeout is 30s", at="2015-01-01")
    add_all(
        memory, (f"Job {n} hit a deploy snag and then a long timeout today" for n in range(400))
    )
    add_all(memory, (f"Deploy {n} ok" for n in range(400)))
    assert memory.search("deploy timeout")[0].text == "Deploy timeout is 30s"


def test_among_equals_the_fresher_ranks_higher_by_the_half_life(memory):
    add_all(memory, [{"text": "Tea, green", "at": "2026-01-01"}])
    add_all(memory, [{"text": "Tea, black", "at": "2025-01-01"}])
    new, old = memory.search("tea")
    assert (new.text, new.explanation["decay"]) == ("Tea, green", 1)
    memory.settings = memory.settings._replace(half_life="10y")
    assert old.explanation["decay"] < memory.search("tea")[1].explanation["decay"] < 1


def test_reading_changes_nothing(memory):
    add_all(memory, [f"Note {n} about tea" for n in range(30)])
    assert memory.search("tea") == memory.search("tea")


def test_filters_apply_before_any_cut_off(memory):
    memory.add("The cache is flushed by hand in a rather long way", scope="small", tags=["rare"])
    add_all(memory, (f"cache {n}" for n in range(600)), scope="large")
    assert len(memory.search("cache", scope="small")) == 1
    assert len(memory.search("cache", all_scopes=True, tags=["rare"])) == 1
    assert len(memory.search("cache", scope="large", limit=500)) == 500


def test_a_long_history_crowds_out_nothing(memory):
    add_all(memory, [{"text": "Build zero came first, long ago", "at": "2001-01-01"}], key="build")
    memory.add("The build machine is in the basement")
    add_all(memory, (f"Build {n}" for n in range(600)), key="build")
    assert texts(memory.search("build")) == ["Build 599", "The build machine is in the basement"]
    assert texts(memory.search("build", as_of="2002-01-01")) == ["Build zero came first, long ago"]


def test_a_thread_lends_context_and_a_mere_pipe_does_not(memory):
    talk = ["Which database did you pick?", "We went with CockroachDB."]
    add_all(memory, talk, scope="loose")
    add_all(memory, talk, scope="talk", thread="monday")
    assert texts(memory.search("database", scope="loose")) == talk[:1]
    assert texts(memory.search("database", scope="talk")) == talk


def test_a_named_date_prefers_the_facts_from_then(memory):
    add_all(memory, [{"text": "Ana went hiking", "at": "2023-05-01T00:30+09:00"}])
    add_all(memory, [{"text": "Ana went sailing", "at": "2024-08-10"}, "Port 2023 is closed"])
    assert memory.search("Where did Ana go in May 2023?")[0].text == "Ana went hiking"
    assert texts(memory.search("August 2024")) == ["Ana went sailing"]
    assert texts(memory.search("port 2023")) == ["Port 2023 is closed"]


def test_the_named_subject_outranks_a_mention(memory):
    add_all(memory, ["Noor manages Tomas", "Tomas manages Noor"])
    assert memory.search("who does Noor manage?")[0].text == "Noor manages Tomas"


def test_naming_a_value_beats_a_newer_fact_in_the_same_slot(memory):
    for food in ("sushi", "tea", "ramen"):
        memory.add(f"User likes {food}")
    assert memory.search("does the user like sushi?")[0].text == "User likes sushi"


def test_the_pure_python_stemmer_agrees(monkeypatch):
    words = ["running", "caches", "сервере", "αθηνα"]
    compiled = [stemming.stem(word) for word in words]
    monkeypatch.setitem(sys.modules, "Stemmer", None)
    monkeypatch.setattr(stemming, "_stemmer", stemming._stemmer.__wrapped__)
    assert [stemming.stem(word) for word in words] == compiled


def test_list_pages_through_scopes_newest_first(memory):
    add_all(memory, ({"text": str(n), "scope": "ab"[n % 2]} for n in range(150)))
    assert texts(memory.list(all_scopes=True)) == [str(n) for n in reversed(range(150))]
    assert texts(memory.list(scope="a", limit=2)) == ["148", "146"]
