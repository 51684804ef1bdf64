"""The real default model, fetched by name into Hugging Face's own cache."""

import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from memkit.errors import EmbedderUnavailable
from memkit.models.embedder import DEFAULT_MODEL
from memkit.models.model_files import from_hub, in_folder
from tests.bench.paraphrases import ANSWERED, UNANSWERED
from tests.recall.semantic.conftest import found
from tests.recall.semantic.test_commands import imported

pytestmark = pytest.mark.backends("sqlite")  # None of this depends on the store.

# Read before any fixture moves XDG_CACHE_HOME, so that the model is downloaded once a machine.
_CACHE = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
HF_HOME = os.environ.get("HF_HOME") or str(Path(_CACHE, "huggingface"))


@pytest.fixture(scope="module")
def source():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HF_HOME", HF_HOME)
        try:
            files = from_hub(DEFAULT_MODEL, fetch=True)
        except EmbedderUnavailable as error:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
        yield files


@pytest.fixture(autouse=True)
def selected(source, scratch_home, tmp_path_factory, monkeypatch):
    """One data folder for all these tests, so that memkit prepares its copy once."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path_factory.getbasetemp() / "minilm"))
    monkeypatch.setenv("MEMKIT_EMBEDDER", DEFAULT_MODEL)


def test_vectors_are_unit_and_do_not_depend_on_their_batch(reopen):
    embedder = reopen().semantics.embedder()
    texts = ["a dog", "word " * 3000, "", "a puppy"]
    vectors = embedder.embed(texts)
    assert (vectors.shape, vectors.dtype) == ((4, 384), np.float32)
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1)
    assert np.allclose(vectors, [embedder.embed([text])[0] for text in texts], atol=1e-6)


def test_paraphrases_are_found_and_other_topics_are_not(reopen, notices):
    memory = reopen()
    list(memory.add_many([fact for fact, *_ in ANSWERED]))
    missed = [query for fact, query, _ in ANSWERED if found(memory, query)[:1] != [fact]]
    assert len(missed) <= 4, missed
    assert [query for query in UNANSWERED if found(memory, query)] == []
    assert notices == []


def test_a_script_that_the_model_cannot_read_goes_by_words(reopen):
    memory = reopen()
    list(memory.add_many(["Ярослава живёт в Самаре", "我住在上海"]))
    assert found(memory, "кольца Сатурна") == found(memory, "土星光环") == []
    assert found(memory, "Самара") == ["Ярослава живёт в Самаре"]


def test_a_change_in_other_words_is_disputed(reopen):
    memory = reopen()
    old, _ = memory.add_many(["I drink four espressos a day", "I keep bees"])
    assert memory.add("I've switched to decaf").disputed == [old.id]


def test_a_folder_is_tagged_by_its_content(source, tmp_path):
    shutil.copy(source.tokenizer, tmp_path)
    (tmp_path / "model.onnx").symlink_to(source.graph)
    assert in_folder(str(tmp_path)).tag() == source.tag()
    (tmp_path / "1_Pooling").mkdir()
    (tmp_path / "1_Pooling" / "config.json").write_text('{"pooling_mode_cls_token": true}')
    assert in_folder(str(tmp_path)).tag() != source.tag()


def test_a_damaged_copy_is_made_again_and_then_the_hub_is_left_alone(cli):
    cli("add", "Lena drinks espresso")
    (weights,) = Path(os.environ["XDG_DATA_HOME"]).glob("memkit/models/*/weights.bin")
    weights.unlink()
    assert cli.texts("search", "coffee") == ["Lena drinks espresso"]
    warm = cli("search", "coffee", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "espresso" in warm.stdout
    assert imported(warm) == {"numpy", "onnxruntime", "tokenizers"}


def test_the_executable_runs_it(executable, db, monkeypatch):
    monkeypatch.delenv("MEMKIT_EMBEDDER")
    for words in ("add Lena drinks espresso", "embed enable", "search coffee"):
        printed = subprocess.check_output([executable, "--db", db, *words.split()], text=True)
    assert "Lena drinks espresso" in printed
