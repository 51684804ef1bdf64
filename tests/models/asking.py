"""Shorthand for putting one pair to a real client."""

import pytest

from conflict_lens.resolver import Resolver, ResolverUnavailable
from memkit.models import open_client
from tests.provider import KEY

PAIR = ("Tomas likes pair programming", "Tomas dislikes pair programming")
both_protocols = pytest.mark.parametrize("name", ["claude", "openai"])


def connect(provider, name, **changes):
    settings = {"model": "scripted", "url": provider.url(name), "api_key": KEY, **changes}
    return Resolver(open_client(name, **settings))


def ask(resolver, timeout=60):
    rulings, usage = resolver.judge([PAIR], timeout=timeout)
    return rulings[0].action, usage


def failure_of(resolver, timeout=60):
    with pytest.raises(ResolverUnavailable) as failure:
        ask(resolver, timeout)
    assert KEY not in str(failure.value)
    assert "\n" not in str(failure.value)
    return failure.value
