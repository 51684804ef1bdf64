"""Small builds with the real launcher, whose "memkit" runs its first argument as Python.

They unpack in milliseconds and let a test look around inside the process.
"""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

THIS_PYTHON = Path(sys.executable).resolve()

_KEPT = (
    "__main__.py",
    "_bootstrap/",
    "first_run.py",
    "site-packages/Stemmer",
    "site-packages/_memkit_start.py",
    "site-packages/_memkit_packed_code.py",
    "site-packages/memkit/upkeep/unpacked.py",
)
_PROGRAM = """
import os, sys
from memkit.upkeep import unpacked

def main():
    exec(sys.argv[1], globals())
"""


class StandIns:
    def __init__(self, executable, folder):
        self._executable = executable
        self.folder = folder
        self.cache = folder / "home" / ".cache" / "memkit"
        self.bin = folder / "bin"
        self.bin.mkdir(exist_ok=True)
        (self.bin / "python3").symlink_to(THIS_PYTHON)
        (folder / "tmp").mkdir()
        self.environment = {
            "HOME": str(folder / "home"),
            "PATH": str(self.bin),
            "TMPDIR": str(folder / "tmp"),
        }

    def build(self, name="memkit", *, number=1, system_bin="/nonexistent", **built_for):
        """`system_bin` replaces the folders that are searched when PATH has no Python."""
        path = self.folder / name
        with self._executable.open("rb") as file, zipfile.ZipFile(file) as real:
            file.seek(0)
            header = file.read(16384).partition(b"#!/usr/bin/env python3")[0]
            header = header.replace(real.read("build-id"), self.build_id(number).encode())
            header = header.replace(
                b"/usr/local/bin /opt/homebrew/bin /usr/bin", f"'{system_bin}'".encode()
            )
            path.write_bytes(header)
            record = json.loads(real.read("site-packages/_memkit_build.json")) | built_for
            files = {name: real.read(name) for name in real.namelist() if name.startswith(_KEPT)}
        files["build-id"] = self.build_id(number)
        files["site-packages/_memkit_build.json"] = json.dumps(record)
        files["site-packages/memkit/cli.py"] = _PROGRAM
        with zipfile.ZipFile(path, "a") as archive:
            for member, content in files.items():
                archive.writestr(member, content)
        path.chmod(0o755)
        return path

    @staticmethod
    def build_id(number):
        return f"{number:020x}"

    def unpacked(self, number=1):
        return self.cache / self.build_id(number)

    def start(self, program, code, *arguments, cwd=None, **variables):
        """A variable given as None is left out of the environment."""
        merged = self.environment | variables
        return subprocess.Popen(
            [program, code, *arguments],
            cwd=cwd or self.folder,
            env={name: os.fspath(value) for name, value in merged.items() if value is not None},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def run(self, program, code, *arguments, stdin="", **options):
        process = self.start(program, code, *arguments, **options)
        stdout, stderr = process.communicate(stdin, timeout=120)
        return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)

    def value(self, program, expression, *arguments, **options):
        done = self.run(program, f"print({expression})", *arguments, **options)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.removesuffix("\n")
