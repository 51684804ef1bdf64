"""Runs in the peers' own environment: times Chroma and mem0 on the work given on stdin.

Both embed with MiniLM on ONNX Runtime, without padding, which is faster than their defaults.
Usage: peer_process.py FOLDER < {"facts": [...], "questions": [...]}
"""

import json
import os
import sys
import time
from statistics import median

MODEL = "Xenova/all-MiniLM-L6-v2"


class MiniLM:
    def __init__(self):
        import onnxruntime
        from huggingface_hub import hf_hub_download
        from tokenizers import Tokenizer

        self.tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json")).compile()
        self.session = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"))

    def embed(self, text, *_):
        import numpy

        encoded = self.tokenizer.encode(text)
        ids = numpy.array([encoded.ids[: sum(encoded.attention_mask)]], dtype=numpy.int64)
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        vector = self.session.run(None, inputs)[0][0].mean(axis=0)
        return (vector / numpy.linalg.norm(vector)).tolist()


def chroma(folder, model):
    import chromadb

    settings = chromadb.Settings(anonymized_telemetry=False)
    client = chromadb.PersistentClient(f"{folder}/chroma", settings)
    facts = client.get_or_create_collection("facts", embedding_function=None)
    return (
        lambda text: facts.add([os.urandom(16).hex()], [model.embed(text)], documents=[text]),
        lambda question: facts.query([model.embed(question)], n_results=10),
    )


def mem0(folder, model):
    os.environ.update(MEM0_TELEMETRY="False", MEM0_DIR=f"{folder}/mem0")
    from mem0 import Memory

    unused = {"api_key": "dummy", "openai_base_url": "http://127.0.0.1:9/v1"}
    vectors = {"path": f"{folder}/qdrant", "embedding_model_dims": 384, "on_disk": True}
    memory = Memory.from_config(
        {
            "llm": {"provider": "openai", "config": unused},
            "embedder": {"provider": "openai", "config": unused},
            "vector_store": {"provider": "qdrant", "config": vectors},
        }
    )
    memory.embedding_model = model
    return (
        lambda text: memory.add(text, user_id="user", infer=False),
        lambda question: memory.search(question, top_k=10, filters={"user_id": "user"}),
    )


def median_milliseconds(action, inputs):
    times = []
    for one in inputs:
        started = time.perf_counter()
        action(one)
        times.append(time.perf_counter() - started)
    return median(times) * 1000


def time_both(add, search, work):
    return {
        "add": median_milliseconds(add, work["facts"]),
        "search": median_milliseconds(search, work["questions"]),
    }


if __name__ == "__main__":
    work, model = json.load(sys.stdin), MiniLM()
    peers = {"Chroma": chroma, "mem0": mem0}
    json.dump(
        {name: time_both(*peer(sys.argv[1], model), work) for name, peer in peers.items()},
        sys.stdout,
    )
