"""The `executable` fixture: an up-to-date dist/memkit."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]


def build_executable():
    subprocess.run([sys.executable, ROOT / "build" / "bundle.py"], check=True)
    return ROOT / "dist" / "memkit"


@pytest.fixture(scope="session")
def executable(tmp_path_factory):
    """The path of dist/memkit. XDG_CACHE_HOME is set, so that it unpacks once, into scratch."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        patch.delenv("MEMKIT_PYTHON", raising=False)
        yield build_executable()


def require_tool(name):
    """Skip the test without this program, except in CI, where .ci/run has installed it."""
    if not shutil.which(name):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
