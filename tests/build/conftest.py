import os
import sys
from pathlib import Path

import pytest

from tests.build.stand_in import StandIns


@pytest.fixture
def stand_ins(executable, tmp_path):
    return StandIns(executable, tmp_path)


@pytest.fixture(scope="session")
def other_python():
    """A Python 3.11+ of another minor version than the one that built the executable."""
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path(sys.base_prefix).parents[1])
    folders = [*pyenv.glob("versions/*/bin"), Path("/usr/bin"), Path("/usr/local/bin")]
    for folder in sorted(folders, reverse=True):
        for python in folder.glob("python3.[1-9][0-9]"):
            minor = int(python.suffix[1:])
            if minor >= 11 and minor != sys.version_info.minor:
                return python.resolve()
    pytest.skip("only one minor version of Python 3.11+ is installed")
