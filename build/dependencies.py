"""Pin and install what pyproject.toml asks for: `dependencies.py build|dev|pin|upgrade`.

build/constraints.txt holds the versions. As constraints they install nothing by themselves, so one
file serves the executable, the tools, and platforms that need other packages.
"""

import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CONSTRAINTS = ROOT / "build" / "constraints.txt"
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PROJECT = PYPROJECT["project"]

BUNDLED: list[str] = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["all"]
BUILD_TOOLS: list[str] = PYPROJECT["dependency-groups"]["build"]
EVERYTHING: list[str] = BUNDLED + BUILD_TOOLS + PYPROJECT["dependency-groups"]["dev"]

# Every virtual environment has its own, or needs none.
UNPINNED = {"pip", "setuptools"}


def pip_install(*arguments: str | Path, pinned: bool = True) -> str:
    constraints = ["--constraint", str(CONSTRAINTS)] if pinned else []
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    done = subprocess.run([*pip, *constraints, *arguments], stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit("pip failed; its reason is above.")
    return done.stdout


def install(group: str) -> None:
    """Bring this environment up to date, at no cost when it already is."""
    requirements = EVERYTHING if group == "dev" else BUILD_TOOLS
    wanted = "\n".join([str(ROOT), *requirements, CONSTRAINTS.read_text()])
    receipt = Path(sys.prefix, f"installed-{group}.txt")
    if receipt.exists() and receipt.read_text() == wanted:
        return
    print(f"Installing the {group} tools into {sys.prefix}", file=sys.stderr)
    pip_install(*requirements)
    if group == "dev":
        pip_install("--no-deps", "--no-build-isolation", "--editable", ROOT)
    receipt.write_text(wanted)


def pin(*, keep_versions: bool) -> None:
    report = pip_install(
        "--dry-run", "--ignore-installed", "--report", "-", *EVERYTHING, pinned=keep_versions
    )
    packages = [entry["metadata"] for entry in json.loads(report)["install"]]
    versions = {re.sub(r"[-_.]+", "-", each["name"]).lower(): each["version"] for each in packages}
    pins = [f"{name}=={versions[name]}\n" for name in sorted(versions.keys() - UNPINNED)]
    CONSTRAINTS.write_text("".join(["# Written by `make pin` from pyproject.toml.\n", *pins]))


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["build" | "dev" as group]:
            install(group)
        case ["pin" | "upgrade" as action]:
            pin(keep_versions=action == "pin")
        case _:
            sys.exit(__doc__)
