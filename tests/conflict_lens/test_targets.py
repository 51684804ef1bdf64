import pytest

from tests.bench.conflicts import OWN_PAIRS, pairs


@pytest.mark.parametrize("name", ["everyday", "further"])
def test_the_pairs_meet_their_targets(name):
    figures = list(pairs(OWN_PAIRS / f"pairs_{name}.jsonl"))
    assert len(figures) == 5
    assert all(figure.target for figure in figures)
    assert [str(figure) for figure in figures if figure.missed] == []
