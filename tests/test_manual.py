"""The manual's commands run, and its links lead somewhere."""

import re
from pathlib import Path

from main import main

ROOT = Path(__file__).parents[1]


def test_every_command_shown_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs" / "command-line.md").read_text("utf-8")
    lines = re.findall(r"^rollbook (.*)", page, re.MULTILINE)
    assert [main(line.split()) for line in lines] == [0] * 7
    assert len([*(tmp_path / "copies").iterdir()]) == 8


def test_every_link_leads_to_a_file():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for target in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]+)', page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
