"""Installing with pip, offline: the build backend and dependencies are the test environment's."""

import os
import re
import shutil
import subprocess
import sys
import tomllib

import pytest

import memkit
from tests.executable import ROOT, require_tool

PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PROJECT = PYPROJECT["project"]


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    for name in ("pyproject.toml", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    for package in ("memkit", "conflict_lens"):
        shutil.copytree(ROOT / package, folder / package)
    return folder


def run(*argv, **options):
    done = subprocess.run(argv, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def pip(action, *arguments, cwd):
    run(
        sys.executable,
        "-m",
        "pip",
        action,
        "--no-index",
        "--no-build-isolation",
        *arguments,
        cwd=cwd,
    )


def files_of(package):
    return {
        path.relative_to(package)
        for path in package.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
        if path.name not in ("pyproject.toml", "README.md")
    }


def folder(source, scratch):
    return "."


def wheel(source, scratch):
    pip("wheel", "--no-deps", "--wheel-dir", scratch, ".", cwd=source)
    return next(scratch.glob("memkit-*.whl"))


def git_url(source, scratch):
    require_tool("git")
    clone = shutil.copytree(source, scratch / "clone")
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for step in (["init"], ["add", "."], ["commit", "--message", "Start"]):
        run(*git, *step, cwd=clone, env={"PATH": os.environ["PATH"], "HOME": str(scratch)})
    return f"git+{clone.as_uri()}"


@pytest.mark.parametrize("origin", [folder, wheel, git_url])
def test_pip_installs_both_packages_and_the_command(origin, source, tmp_path):
    target = tmp_path / "installed"
    pip(
        "install",
        "--no-deps",
        "--no-compile",
        "--target",
        target,
        origin(source, tmp_path),
        cwd=source,
    )
    for package in ("memkit", "conflict_lens"):
        assert files_of(target / package) == files_of(source / package)
    command = target / "bin" / "memkit"
    env = {"PYTHONPATH": str(target), "HOME": str(tmp_path)}
    run(command, "add", "User likes tea", env=env, cwd=tmp_path)
    assert "User likes tea" in run(command, "search", "tea", env=env, cwd=tmp_path)


def test_conflict_lens_installs_alone(source, tmp_path):
    pip("install", "--no-compile", "--target", tmp_path, "./conflict_lens", cwd=source)
    assert {path.name.partition("-")[0] for path in tmp_path.iterdir()} == {"conflict_lens"}
    assert files_of(tmp_path / "conflict_lens") == files_of(source / "conflict_lens")
    run(sys.executable, "-S", "-c", "import conflict_lens", cwd=tmp_path)


def test_the_version_is_the_same_everywhere():
    assert memkit.__version__ == PROJECT["version"]


def test_all_names_every_extra():
    extras = PROJECT["optional-dependencies"]
    assert set(extras["all"]) == {requirement for each in extras.values() for requirement in each}


def test_every_requirement_is_pinned():
    groups = [PROJECT["dependencies"], PROJECT["optional-dependencies"]["all"]]
    groups += PYPROJECT["dependency-groups"].values()
    names = {re.match(r"[\w.-]+", each)[0] for group in groups for each in group}
    pinned = re.findall(r"^([\w-]+)==[\w.]+$", (ROOT / "build/constraints.txt").read_text(), re.M)
    assert {re.sub(r"[_.]", "-", name).lower() for name in names} <= set(pinned), "run `make pin`"
