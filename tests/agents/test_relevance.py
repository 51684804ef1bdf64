import pytest

from memkit import Memory
from memkit.agents.relevance import Topic
from tests.agents.cases import RELEVANT, UNRELATED
from tests.bench.corpus import facts

LESSONS = [lesson for lesson, _, _ in RELEVANT]


def recalled(memory, text, command):
    topic = Topic(text, command)
    return [hit.text for hit in topic.relevant(memory.search(topic.query, limit=20))][:3]


@pytest.fixture(scope="module")
def crowded(tmp_path_factory):
    with Memory(tmp_path_factory.mktemp("crowded") / "facts.db") as memory:
        list(memory.add_many([*LESSONS, *facts(6000)], resolve=False))
        yield memory


@pytest.mark.parametrize(("lesson", "text", "command"), RELEVANT, ids=LESSONS)
def test_a_lesson_comes_up_at_any_size_of_store(memory, crowded, lesson, text, command):
    memory.add(lesson)
    assert recalled(memory, text, command) == [lesson]
    assert lesson in recalled(crowded, text, command)


def test_what_is_about_something_else_brings_nothing(memory):
    list(memory.add_many(LESSONS, resolve=False))
    assert [text for text, command in UNRELATED if recalled(memory, text, command)] == []


def test_a_query_fits_what_search_accepts(memory):
    text = " ".join(f"error{number}_{'x' * 300}" for number in range(10_000))
    assert recalled(memory, text, text) == []
