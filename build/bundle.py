"""Build dist/memkit: header.sh, then shiv's archive of the dependencies, with our code added.

Installing and compressing the dependencies is the slow part, so that archive is kept in dist/.
"""

import fcntl
import hashlib
import importlib.util
import json
import marshal
import shutil
import stat
import sys
import sysconfig
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from importlib.metadata import version
from pathlib import Path

from dependencies import BUNDLED, CONSTRAINTS, PROJECT, PYPROJECT, ROOT, pip_install
from packed_code import pack
from shiv.bootstrap.environment import Environment
from shiv.builder import create_archive

BUILD = ROOT / "build"
DIST = ROOT / "dist"
EXECUTABLE = DIST / "memkit"
PYTHON = sysconfig.get_python_version()
# What the core commands import. The rest is compiled when first imported, which halves the archive.
PRECOMPILED_DEPENDENCIES = ("click", "dateutil", "snowballstemmer")
# Never loaded, and a fifth of the archive: ONNX Runtime's copy for C programs, and tools and tests.
UNUSED = ("onnxruntime/capi/libonnxruntime.*", "onnxruntime/transformers", "numpy/**/tests")
# Fixed, so that the same source gives the same build.
TIMESTAMP = (1980, 1, 1, 0, 0, 0)

Files = Mapping[str, bytes]


def main() -> None:
    DIST.mkdir(exist_ok=True)
    with open(DIST / ".lock", "a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        dependencies = dependency_archive()
        files = dict(own_files())
        template = (BUILD / "header.sh").read_text()
        build_id = digest(dependencies.name, template, sorted(files.items()))
        header = template.replace("@BUILD_ID@", build_id).replace("@PYTHON@", PYTHON).encode()
        if not is_built(header):
            assemble(header, dependencies, {**files, "build-id": build_id.encode()})
            print(f"Built {EXECUTABLE.relative_to(ROOT)} for Python {PYTHON}", file=sys.stderr)


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


def is_built(header: bytes) -> bool:
    if not EXECUTABLE.exists():
        return False
    with EXECUTABLE.open("rb") as built:
        return built.read(len(header)) == header


def dependency_archive() -> Path:
    recipe = Path(__file__).read_text()
    key = digest(BUNDLED, CONSTRAINTS.read_text(), sysconfig.get_config_var("EXT_SUFFIX"), recipe)
    archive = DIST / f".dependencies-{key}.zip"
    if archive.exists():
        return archive
    print("Bundling the dependencies", file=sys.stderr)
    with tempfile.TemporaryDirectory(dir=DIST, prefix=".") as scratch:
        packages, draft = Path(scratch, "packages"), Path(scratch, "draft.zip")
        pip_install("--no-compile", "--no-warn-conflicts", "--target", packages, *BUNDLED)
        # These scripts name the interpreter of the machine that builds.
        shutil.rmtree(packages / "bin", ignore_errors=True)
        for unused in [path for pattern in UNUSED for path in packages.glob(pattern)]:
            shutil.rmtree(unused) if unused.is_dir() else unused.unlink()
        environment = Environment(
            built_at="1980-01-01 00:00:00",
            shiv_version=version("shiv"),
            entry_point=PROJECT["scripts"]["memkit"],
        )
        create_archive([packages], draft, "/usr/bin/env python3", "first_run:main", environment)
        sources = {
            f"site-packages/{path.relative_to(packages)}": path.read_bytes()
            for name in PRECOMPILED_DEPENDENCIES
            for path in (packages / name).rglob("*.py")
        }
        append(draft, dict(bytecode(sources)))
        for outdated in DIST.glob(".dependencies-*.zip"):
            outdated.unlink()
        return draft.replace(archive)


def own_files() -> Iterator[tuple[str, bytes]]:
    """What the wheel would hold, and the launcher."""
    wheel = PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]
    for package in wheel["packages"]:
        for path in (ROOT / package).rglob("*"):
            name = path.relative_to(ROOT)
            is_litter = any(part.startswith((".", "__pycache__")) for part in name.parts)
            if path.is_file() and not is_litter and str(name) not in wheel["exclude"]:
                yield f"site-packages/{name}", path.read_bytes()
    metadata = f"Metadata-Version: 2.1\nName: memkit\nVersion: {PROJECT['version']}\n"
    yield f"site-packages/memkit-{PROJECT['version']}.dist-info/METADATA", metadata.encode()
    built_for = {
        "python": PYTHON,
        "platform": sysconfig.get_platform(),
        "extension_suffix": sysconfig.get_config_var("EXT_SUFFIX"),
    }
    yield "site-packages/_memkit_build.json", json.dumps(built_for).encode()
    yield "site-packages/_memkit_start.py", (BUILD / "start.py").read_bytes()
    yield "site-packages/_memkit_packed_code.py", (BUILD / "packed_code.py").read_bytes()
    yield "first_run.py", (BUILD / "first_run.py").read_bytes()


def bytecode(files: Files) -> Iterator[tuple[str, bytes]]:
    """Hash-based .pyc files (PEP 552), since unpacking changes the sources' timestamps."""
    unchecked = (1).to_bytes(4, "little")
    for name, source in files.items():
        if name.startswith("site-packages/") and name.endswith(".py"):
            code = compile(source, name, "exec", dont_inherit=True, optimize=0)
            head = importlib.util.MAGIC_NUMBER + unchecked + importlib.util.source_hash(source)
            path = Path(name)
            cached = path.parent / "__pycache__" / f"{path.stem}.{sys.implementation.cache_tag}.pyc"
            yield str(cached), head + marshal.dumps(code)


def append(path: Path, files: Files) -> None:
    with zipfile.ZipFile(path, "a") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name, TIMESTAMP)
            entry.external_attr = (stat.S_IFREG | 0o644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)


def assemble(header: bytes, dependencies: Path, files: Files) -> None:
    draft = DIST / ".memkit.tmp"
    draft.write_bytes(header + dependencies.read_bytes())
    own_sources = {
        name.removeprefix("site-packages/"): source
        for name, source in files.items()
        if name.endswith(".py") and name.count("/") > 1
    }
    packed = {f"site-packages/_memkit_code.{sys.implementation.cache_tag}": pack(own_sources)}
    append(draft, {**files, **dict(bytecode(files)), **packed})
    draft.chmod(0o755)
    # A rename, so that whoever is running the previous build never reads half of this one.
    draft.replace(EXECUTABLE)


if __name__ == "__main__":
    main()
