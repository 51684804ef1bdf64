"""What the clients share: the deadline, the late import, one fallback, and plain failures."""

import importlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from types import ModuleType
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from conflict_lens.resolver import Reply, ResolverUnavailable
from memkit.upkeep.unpacked import compiled_wheel_advice

from .chat import Chat, OnText, Turn
from .deadline import Deadline, Result
from .endpoint import Endpoint, Vendor, locate
from .failures import call_failed

if TYPE_CHECKING:
    import httpx2

# Twenty rulings take a few hundred tokens; the rest is room for models that always think.
MAX_OUTPUT_TOKENS = 8192
# Given no key, an SDK refuses to start or goes looking for one. The transport sets the real one.
PLACEHOLDER_KEY = "none"
_REJECTED = (400, 422)
_LONGEST_NAME = 200


class Question(NamedTuple):
    """What one call asks, and of which model."""

    model: str
    system: str
    prompt: str
    schema: Mapping[str, object]


class SdkClient(ABC):
    """A `conflict_lens.resolver.Client` and a `ChatClient`, built on a vendor's SDK."""

    vendor: ClassVar[Vendor]

    def __init__(
        self, *, model: str | None, url: str | None, api_key: str | None, setting: str = "resolver"
    ) -> None:
        self._model = model
        self._url = url
        self._api_key = api_key
        self._prefix = f"MEMKIT_{setting.upper()}"
        self._needs_plain = False

    def check(self) -> None:
        self._locate()

    def complete(
        self, *, system: str, prompt: str, schema: Mapping[str, object], timeout: float
    ) -> Reply:
        """Answer within `timeout` seconds of wall clock, or raise `ResolverUnavailable`."""
        deadline = Deadline(timeout)
        endpoint, model = self._locate()
        ask = partial(self._ask, Question(model, system, prompt, schema))
        with _in_time(timeout):
            return deadline.run(lambda: self._call(ask, endpoint, deadline))

    def chat(self, chat: Chat, *, on_text: OnText, timeout: float) -> Turn:
        deadline = Deadline(timeout)
        endpoint, model = self._locate()

        def work(relay: OnText) -> Turn:
            return self._call(partial(self._stream, chat, model, relay), endpoint, deadline)

        with _in_time(timeout):
            turn = deadline.relay(work, on_text)
        named = turn.model if isinstance(turn.model, str) else ""
        return turn._replace(model=named[:_LONGEST_NAME], host=endpoint.host)

    @abstractmethod
    def _check_settings(self, endpoint: Endpoint) -> str:
        """Return the model to ask, or raise if a setting is missing."""

    @abstractmethod
    def _ask(self, question: Question, url: str, http: "httpx2.Client", *, plain: bool) -> Reply:
        """Make one request; a `plain` one leaves out options that some servers reject."""

    @abstractmethod
    def _stream(
        self,
        chat: Chat,
        model: str,
        on_text: OnText,
        url: str,
        http: "httpx2.Client",
        *,
        plain: bool,
    ) -> Turn:
        """`_ask`, for a turn of a conversation."""

    def _locate(self) -> tuple[Endpoint, str]:
        endpoint = locate(self.vendor, url=self._url, api_key=self._api_key, prefix=self._prefix)
        return endpoint, self._check_settings(endpoint)

    def _call(self, ask: Callable[..., Result], endpoint: Endpoint, deadline: Deadline) -> Result:
        sdk = _load_sdk(self.vendor.sdk)
        try:
            from .transport import open_http

            with open_http(endpoint, deadline) as http:
                if not self._needs_plain:
                    try:
                        return ask(endpoint.url, http, plain=False)
                    except sdk.APIStatusError as error:
                        if error.status_code not in _REJECTED:
                            raise
                reply = ask(endpoint.url, http, plain=True)
                self._needs_plain = True
                return reply
        except ResolverUnavailable:
            raise
        except Exception as error:  # noqa: BLE001
            # The SDKs do not validate replies, so a malformed one can raise almost anything.
            raise call_failed(error, sdk=sdk, host=endpoint.host) from None


def token_count(counts: object, name: str) -> int:
    """Read a count that a compatible server may have left out or garbled."""
    count = getattr(counts, name, None)
    return count if type(count) is int and 0 <= count < 2**32 else 0


@contextmanager
def _in_time(timeout: float) -> Iterator[None]:
    try:
        yield
    except TimeoutError:
        raise ResolverUnavailable(
            f"The model did not answer within {max(timeout, 0):.3g} s."
        ) from None


def _load_sdk(name: str) -> ModuleType:
    try:
        return importlib.import_module(name)
    except Exception as error:  # noqa: BLE001
        # A compiled dependency that does not fit fails in more ways than ImportError.
        missing = isinstance(error, ModuleNotFoundError) and error.name == name
        problem = "is not installed" if missing else "is broken or was built for another Python"
        advice = compiled_wheel_advice()
        raise ResolverUnavailable(advice or f"The {name} package {problem}.") from None
