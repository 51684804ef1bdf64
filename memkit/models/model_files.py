"""Finding the files of a local model: in a folder, in Hugging Face's cache, or on its hub."""

import json
import os
import re
from binascii import crc32
from contextlib import suppress
from typing import NamedTuple

from memkit.errors import EmbedderUnavailable

TOKENIZER = "tokenizer.json"
_GRAPHS = ("onnx/model.onnx", "model.onnx")
_POOLING = "1_Pooling/config.json"
_HUB_NAME = r"[\w.-]+(/[\w.-]+)?"
_SAMPLES = 32
_SAMPLE_BYTES = 4096


class ModelFiles(NamedTuple):
    graph: str
    tokenizer: str
    pooling: str  # "mean" or "cls"

    def tag(self) -> str:
        """By content, so a model may move. Training changes every weight, so samples will do."""
        weights = [path for end in ("_data", ".data") if os.path.exists(path := self.graph + end)]
        sums = [_sampled(path) for path in (self.graph, *weights, self.tokenizer)]
        return "-".join(("onnx", self.pooling, *sums))


def in_folder(folder: str) -> ModelFiles:
    graphs = [path for name in _GRAPHS if os.path.isfile(path := os.path.join(folder, name))]
    tokenizer = os.path.join(folder, TOKENIZER)
    if not (graphs and os.path.isfile(tokenizer)):
        raise EmbedderUnavailable(f"{folder} is not a folder with model.onnx and {TOKENIZER}.")
    pooling = "mean"
    with suppress(FileNotFoundError), open(os.path.join(folder, _POOLING), "rb") as file:
        pooling = "cls" if json.load(file).get("pooling_mode_cls_token") else "mean"
    return ModelFiles(graphs[0], tokenizer, pooling)


def from_hub(name: str, *, fetch: bool) -> ModelFiles:
    """Uses the network only with `fetch`, and then only if the hub's cache lacks the model."""
    if not re.fullmatch(_HUB_NAME, name):
        raise EmbedderUnavailable(f"{name} is neither a folder nor a model's name.")
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import try_to_load_from_cache

    if isinstance(cached := try_to_load_from_cache(name, TOKENIZER), str):
        with suppress(EmbedderUnavailable):
            return in_folder(os.path.dirname(cached))
    if not fetch:
        raise EmbedderUnavailable(f"{name} is not on this machine; run `memkit embed enable`.")
    return in_folder(_download(name))


def _download(name: str) -> str:
    from huggingface_hub import hf_hub_download, model_info

    try:
        served = {file.rfilename for file in model_info(name, timeout=20).siblings or ()}
        graph = next((graph for graph in _GRAPHS if graph in served), None)
        if not graph or TOKENIZER not in served:
            raise EmbedderUnavailable(
                f"{name} is not served as ONNX; export it to a folder, and name that."
            )
        for file in sorted(served & {graph, f"{graph}_data", f"{graph}.data", _POOLING}):
            hf_hub_download(name, file)
        # Last, so that a download which was cut short does not look complete.
        return os.path.dirname(hf_hub_download(name, TOKENIZER))
    except EmbedderUnavailable:
        raise
    except Exception as error:  # noqa: BLE001 - the hub's client lets its transport's errors through
        status = getattr(getattr(error, "response", None), "status_code", None)
        cause = f"HTTP {status}" if status else type(error).__name__
        raise EmbedderUnavailable(
            f"{name} could not be fetched from Hugging Face ({cause})."
        ) from None


def _sampled(path: str) -> str:
    size = os.path.getsize(path)
    checksum = crc32(str(size).encode())
    with open(path, "rb", buffering=0) as file:
        for sample in range(_SAMPLES):
            file.seek(size * sample // _SAMPLES)
            checksum = crc32(file.read(_SAMPLE_BYTES), checksum)
    return f"{checksum:08x}"
