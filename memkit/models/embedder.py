"""What an embedder is, and how one is opened by name."""

import os
from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from memkit.errors import EmbedderUnavailable

from . import ENDPOINT_PREFIX

Vectors = NDArray[np.float32]

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"


class Embedder(Protocol):
    """Safe to share between threads. Every failure is an `EmbedderUnavailable`."""

    @property
    def name(self) -> str:
        """What `open_embedder` opens it by, from any working directory."""

    @property
    def tag(self) -> str:
        """Tells this model from any other. Vectors compare only under one tag and one length."""

    def embed(self, texts: Sequence[str]) -> Vectors:
        """A row of unit length for each of one or more texts."""


def open_embedder(name: str, *, url: str | None, key: str | None, fetch: bool) -> Embedder:
    """`name` is a folder, a model on Hugging Face, or `openai:MODEL` for the endpoint at `url`.

    Only with `fetch` may a model that is not on this machine be downloaded.
    """
    if name.startswith(ENDPOINT_PREFIX):
        from .openai_embedder import OpenAIEmbedder

        return OpenAIEmbedder(name.removeprefix(ENDPOINT_PREFIX), url=url, key=key)
    from .onnx_embedder import load

    return load(name, fetch=fetch)


def lasting_name(name: str) -> str:
    """The name as it can be used from any working directory."""
    path = os.path.expanduser(name)
    return os.path.abspath(path) if os.path.isdir(path) or name.startswith((".", "~")) else name


def unit_rows(rows: Any, count: int) -> Vectors:
    """Check what a model returned for `count` texts, and scale each row to unit length."""
    try:
        matrix = np.asarray(rows, np.float32)
    except (TypeError, ValueError):
        matrix = np.empty(0, np.float32)
    if matrix.ndim != 2 or len(matrix) != count or not matrix.size or not np.isfinite(matrix).all():
        raise EmbedderUnavailable("The model did not return one vector of numbers for each text.")
    lengths = np.linalg.norm(matrix, axis=1, keepdims=True)
    return np.asarray(matrix / np.where(lengths, lengths, 1), np.float32)
