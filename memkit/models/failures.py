"""One plain sentence for each way a call can fail.

Nothing that a server or an SDK wrote is repeated, since it may quote the key or the facts.
"""

from types import ModuleType

from conflict_lens.resolver import ResolverUnavailable, Usage

_REFUSED = "The model refused to answer."
_CUT_SHORT = "The model ran out of tokens before it finished."
_UNFINISHED = "The model stopped without a complete answer."
_STOPS = {
    "refusal": _REFUSED,
    "content_filter": _REFUSED,
    "max_tokens": _CUT_SHORT,
    "length": _CUT_SHORT,
    "model_context_window_exceeded": _CUT_SHORT,
}
_STATUSES = {
    400: "rejected the request; check the model's name and context size",
    401: "wants a valid API key",
    402: "wants payment",
    403: "denied access",
    404: "knows no such model or path",
    429: "is limiting the rate of requests",
    503: "is unavailable",
    529: "is overloaded",
}


class Declined(ResolverUnavailable):
    """The trouble is with this request, so another may well be answered."""


def stopped_early(stop_reason: str | None, usage: Usage) -> ResolverUnavailable:
    """Describe a reply that was paid for but holds no finished answer."""
    if stop_reason in _STOPS:
        return Declined(_STOPS[stop_reason], usage)
    return ResolverUnavailable(_UNFINISHED, usage)


def refused(host: str, status: int) -> str:
    problem = _STATUSES.get(status, "answered with an error")
    return f"The server at {host} {problem} (HTTP {status})."


def call_failed(error: Exception, *, sdk: ModuleType, host: str) -> Exception:
    """Translate an error from either SDK; they name their exceptions alike."""
    import httpx2  # Its errors come through unwrapped once a stream has begun.

    timeouts = (sdk.APITimeoutError, httpx2.TimeoutException, TimeoutError)
    if isinstance(error, timeouts) or isinstance(error.__cause__, TimeoutError):
        return TimeoutError()
    if isinstance(error, sdk.APIStatusError) and error.status_code != 200:
        return ResolverUnavailable(refused(host, error.status_code))
    if isinstance(error, sdk.APIConnectionError | httpx2.TransportError):
        return ResolverUnavailable(f"The connection to {host} failed.")
    if isinstance(error, sdk.APIStatusError) or type(error) is sdk.APIError:
        return ResolverUnavailable(f"The server at {host} broke off its reply with an error.")
    return ResolverUnavailable(f"The call to {host} gave no usable reply ({type(error).__name__}).")
