import subprocess
import sys
import threading
import time

import pytest

from tests.provider import drip, fail, hang, rule

from .asking import ask, both_protocols, connect, failure_of

# Every stall here is endless, so the allowance for a busy machine can be generous.
SLACK = 2


def calls_in_flight():
    return {thread for thread in threading.enumerate() if thread.name == "memkit-model-call"}


@both_protocols
@pytest.mark.parametrize(
    "steps",
    [[hang()], [drip()], [drip(in_headers=True)], [fail(400), hang()]],
    ids=["hang", "drip", "drip-headers", "fallback-hangs"],
)
def test_a_stalled_server_is_left_at_the_deadline(provider, name, steps):
    provider.script(rule("unclear"), *steps)
    resolver = connect(provider, name)
    ask(resolver)  # Loads the SDK, so that the time below is spent on the server.
    started = time.monotonic()
    assert str(failure_of(resolver, timeout=0.5)) == "The model did not answer within 0.5 s."
    assert 0.45 < time.monotonic() - started < 0.5 + SLACK


@both_protocols
@pytest.mark.parametrize("step", [hang(), drip()], ids=["hang", "drip"])
def test_an_abandoned_call_ends_by_itself(provider, name, step):
    provider.script(rule("unclear"), step)
    resolver = connect(provider, name)
    ask(resolver)
    earlier = calls_in_flight()
    failure_of(resolver, timeout=0.3)
    for thread in calls_in_flight() - earlier:
        thread.join(SLACK)
        assert not thread.is_alive()


@both_protocols
def test_nothing_is_sent_once_time_is_up(provider, name):
    assert "within 0 s" in str(failure_of(connect(provider, name), timeout=-1))
    assert provider.requests == []


def run_process(provider, name, *, timeout, before="", after=""):
    code = f"""
import sys, threading
from conflict_lens.resolver import Resolver, ResolverUnavailable
from memkit.models import open_client
resolver = Resolver(open_client({name!r}, model="m", url={provider.url(name)!r}, api_key=None))
assert not {{"anthropic", "openai", "httpx2", "pydantic"}} & set(sys.modules)
{before}
try:
    resolver.judge([("a", "b")], timeout={timeout})
except ResolverUnavailable as error:
    print(error)
{after}
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@both_protocols
def test_the_deadline_covers_the_import_and_no_late_request_is_sent(provider, name):
    wait = "for t in threading.enumerate()[1:]: t.join()"
    assert "did not answer" in run_process(provider, name, timeout=0.02, after=wait)
    assert provider.requests == []


@both_protocols
def test_the_process_exits_cleanly_in_the_middle_of_the_import(provider, name):
    assert "did not answer" in run_process(provider, name, timeout=0.15)


def test_the_process_exits_while_the_server_still_drips(provider):
    provider.script(rule("unclear"), drip(in_headers=True))
    warm_up = 'resolver.judge([("a", "b")], timeout=50)'
    assert "did not answer" in run_process(provider, "claude", timeout=1, before=warm_up)
    assert len(provider.requests) == 2
