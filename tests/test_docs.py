"""The docs stay true: examples run, links resolve, and no command or setting goes unmentioned."""

import os
import re
import subprocess
import sys

import pytest

from memkit.cli import COMMANDS
from memkit.settings import SETTING_NAMES
from tests.conftest import ROOT

README = ROOT / "README.md"
PAGES = [README, ROOT / "conflict_lens" / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SHORT_ID = re.compile(r"\b[0-9a-f]{8}\b")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.S | re.M)


def test_the_readmes_commands_print_what_it_shows(executable, tmp_path):
    path = f"{executable.parent}{os.pathsep}{os.environ['PATH']}"
    real_ids = {}
    examples = re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", "".join(blocks(README, "console")), re.M)
    assert len(examples) > 5
    for command, shown in examples:
        typed = SHORT_ID.sub(lambda match: real_ids[match[0]], command)
        printed = subprocess.check_output(
            typed, shell=True, cwd=tmp_path, env=os.environ | {"PATH": path}, text=True
        )
        pattern = SHORT_ID.sub("([0-9a-f]{8})", re.escape(shown)).replace("\\.\\.\\.\\\n", ".*")
        match = re.fullmatch(pattern, printed, re.S)
        assert match, printed
        for example_id, real_id in zip(SHORT_ID.findall(shown), match.groups(), strict=True):
            assert real_ids.setdefault(example_id, real_id) == real_id


@pytest.mark.parametrize("page", [README, ROOT / "docs" / "api.md"], ids=lambda page: page.name)
def test_python_examples_run(page, tmp_path):
    (example,) = blocks(page, "python")
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    subprocess.run([sys.executable, "-c", example], cwd=tmp_path, env=environment, check=True)
    assert (tmp_path / "facts.db").exists()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_resolve(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in headings]


def test_every_command_setting_and_page_is_mentioned():
    commands = (ROOT / "docs" / "commands.md").read_text()
    manual = "".join(page.read_text() for page in PAGES)
    assert [name for name in COMMANDS if not re.search(f"`{name}[ `]", commands)] == []
    assert [name for name in SETTING_NAMES if f"MEMKIT_{name.upper()}" not in manual] == []
    assert [page.name for page in PAGES[2:] if f"docs/{page.name}" not in README.read_text()] == []
