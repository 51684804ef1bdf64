"""A sentence model on ONNX Runtime.

Parsing and optimising a graph takes longer than all the rest of a search. So memkit keeps its own
copy of each model, already optimised and with its weights in a file that can be mapped.
"""

import json
import os
import threading
from binascii import crc32
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np

from memkit.errors import EmbedderUnavailable
from memkit.settings import data_folder

from .embedder import Vectors, lasting_name, unit_rows
from .model_files import TOKENIZER, ModelFiles, from_hub, in_folder

_GRAPH = "model.onnx"
_ABOUT = "about.json"
_MOST_TOKENS = 256
_TOKENS_PER_RUN = 2048

_loaded: dict[tuple[str, str | None], "OnnxEmbedder"] = {}
_loading = threading.Lock()


class OnnxEmbedder:
    def __init__(self, name: str, files: ModelFiles, tag: str, *, optimised: bool) -> None:
        from tokenizers import Tokenizer, Truncation

        self.name = name
        self.tag = tag
        self._pooling = files.pooling
        tokenizer = Tokenizer.from_file(files.tokenizer)
        longest = tokenizer.truncation.max_length if tokenizer.truncation else _MOST_TOKENS
        tokenizer.truncation, tokenizer.padding = Truncation(min(longest, _MOST_TOKENS)), None
        self._tokenizer = tokenizer.compile()
        self._session = _session(files.graph, optimised=optimised)
        self._inputs = [one.name for one in self._session.get_inputs()]
        outputs = [one.name for one in self._session.get_outputs()]
        self._output = "sentence_embedding" if "sentence_embedding" in outputs else outputs[0]

    def embed(self, texts: Sequence[str]) -> Vectors:
        with _explained("The model"):
            tokens = [self._tokenizer.encode(text).ids for text in texts]
            # Texts of one length run together, so none is padded or depends on its company.
            by_length: dict[int, list[int]] = {}
            for place, ids in enumerate(tokens):
                by_length.setdefault(len(ids), []).append(place)
            rows: dict[int, Vectors] = {}
            for length, places in by_length.items():
                step = _TOKENS_PER_RUN // length
                for start in range(0, len(places), step):
                    some = places[start : start + step]
                    rows.update(zip(some, self._run([tokens[n] for n in some]), strict=True))
        return unit_rows([rows[place] for place in range(len(texts))], len(texts))

    def _run(self, tokens: list[list[int]]) -> Any:
        ids = np.array(tokens, np.int64)
        feeds = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        (states,) = self._session.run([self._output], {name: feeds[name] for name in self._inputs})
        if states.ndim == 2:
            return states
        return states[:, 0].copy() if self._pooling == "cls" else states.mean(axis=1)


def load(name: str, *, fetch: bool) -> OnnxEmbedder:
    """Each model is loaded once in a process."""
    name = lasting_name(name)
    with _loading, _explained(name):
        files = in_folder(name) if os.path.isabs(name) else None
        # A folder may be given another model at any time. A fetched one stays as it was fetched.
        tag = files.tag() if files else None
        if (name, tag) not in _loaded:
            embedder = _from_copy(name, tag)
            _loaded[name, tag] = embedder or _from_source(
                name, files or from_hub(name, fetch=fetch)
            )
        return _loaded[name, tag]


def _place_of_copy(name: str) -> str:
    label = f"{os.path.basename(name)}-{crc32(os.fsencode(name)):08x}"
    return os.path.join(data_folder(), "models", label)


def _from_copy(name: str, tag: str | None) -> OnnxEmbedder | None:
    """None if the copy is missing, outdated or damaged."""
    folder = _place_of_copy(name)
    with suppress(EmbedderUnavailable), _explained(name):
        with open(os.path.join(folder, _ABOUT), "rb") as file:
            about = json.load(file)
        if tag in (None, about["tag"]):
            graph, tokenizer = os.path.join(folder, _GRAPH), os.path.join(folder, TOKENIZER)
            files = ModelFiles(graph, tokenizer, about["pooling"])
            return OnnxEmbedder(name, files, about["tag"], optimised=True)
    return None


def _from_source(name: str, files: ModelFiles) -> OnnxEmbedder:
    tag = files.tag()
    # Where no copy can be kept, the model only loads more slowly.
    with suppress(EmbedderUnavailable), _explained(name):
        _keep_copy(files, tag, _place_of_copy(name))
    return _from_copy(name, tag) or OnnxEmbedder(name, files, tag, optimised=False)


def _keep_copy(files: ModelFiles, tag: str, folder: str) -> None:
    import shutil
    import tempfile

    os.makedirs(data_folder(), mode=0o700, exist_ok=True)
    os.makedirs(os.path.dirname(folder), exist_ok=True)
    with tempfile.TemporaryDirectory(dir=os.path.dirname(folder), prefix=".") as scratch:
        os.mkdir(draft := os.path.join(scratch, "draft"))
        _session(files.graph, optimised=False, save_as=os.path.join(draft, _GRAPH))
        shutil.copyfile(files.tokenizer, os.path.join(draft, TOKENIZER))
        with open(os.path.join(draft, _ABOUT), "w", encoding="utf-8") as file:
            json.dump({"tag": tag, "pooling": files.pooling}, file)
        # Renames, so that no other process loads half a copy.
        with suppress(FileNotFoundError):
            os.rename(folder, os.path.join(scratch, "outdated"))
        os.rename(draft, folder)


def _session(graph: str, *, optimised: bool, save_as: str | None = None) -> Any:
    # The runtime reports to its maker unless this is set before it loads.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    levels = onnxruntime.GraphOptimizationLevel
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    # Beyond this level a saved graph would suit only one kind of processor.
    options.graph_optimization_level = (
        levels.ORT_DISABLE_ALL if optimised else levels.ORT_ENABLE_EXTENDED
    )
    threads = os.environ.get("OMP_NUM_THREADS", "")
    options.intra_op_num_threads = int(threads) if threads.isdecimal() else 0
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.add_session_config_entry("session.disable_prepacking", "1")
    if save_as:
        options.optimized_model_filepath = save_as
        options.add_session_config_entry(
            "session.optimized_model_external_initializers_file_name", "weights.bin"
        )
    return onnxruntime.InferenceSession(
        graph, options, providers=["CPUExecutionProvider"], enable_fallback=False
    )


@contextmanager
def _explained(subject: str) -> Iterator[None]:
    try:
        yield
    except EmbedderUnavailable:
        raise
    except ImportError as error:
        raise EmbedderUnavailable.lacking(error) from None
    except Exception as error:  # noqa: BLE001 - neither library has a root for its errors
        raise EmbedderUnavailable(
            f"{subject} is damaged or is not a sentence model ({type(error).__name__})."
        ) from None
