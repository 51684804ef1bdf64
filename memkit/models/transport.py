"""The HTTP client that both SDKs are given. Import it late: httpx2 is slow to load."""

from collections.abc import Iterator

import httpx2

from .deadline import Deadline
from .endpoint import Endpoint


def open_http(endpoint: Endpoint, deadline: Deadline) -> httpx2.Client:
    """Return a client that sends only the endpoint's own credentials and stops at the deadline."""

    def before_sending(request: httpx2.Request) -> None:
        # Raises if loading the SDK used up the time, so no unread answer is paid for.
        request.extensions["timeout"] = httpx2.Timeout(deadline.remaining()).as_dict()
        for name in endpoint.withheld_headers:
            request.headers.pop(name, None)
        if endpoint.key:
            request.headers["Authorization"] = f"Bearer {endpoint.key}"

    def before_reading(response: httpx2.Response) -> None:
        assert isinstance(response.stream, httpx2.SyncByteStream)
        response.stream = _ExpiringStream(response.stream, deadline)

    return httpx2.Client(
        follow_redirects=False,  # Facts go to the configured host and no other.
        event_hooks={"request": [before_sending], "response": [before_reading]},
    )


class _ExpiringStream(httpx2.SyncByteStream):
    """Keeps a server that drips bytes from holding an abandoned thread and socket for ever."""

    def __init__(self, stream: httpx2.SyncByteStream, deadline: Deadline) -> None:
        self._stream = stream
        self._deadline = deadline

    def __iter__(self) -> Iterator[bytes]:
        for chunk in self._stream:
            self._deadline.remaining()
            yield chunk

    def close(self) -> None:
        self._stream.close()
