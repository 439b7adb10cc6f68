"""The manual's Python examples run, and its reference is complete."""

import re
from pathlib import Path
from shutil import copyfile
from typing import get_args

import pytest

import prism_stack
from prism_stack.engine.events import Event

ROOT = Path(__file__).parents[1]
LIBRARY = ROOT / "docs/library.md"


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize(
    "code",
    [
        pytest.param(code, id=f"{page.stem}-{number}")
        for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
        for number, code in enumerate(examples(page), 1)
    ],
)
def test_an_example_runs_and_prints_what_it_says(code, tmp_path, monkeypatch, capsys):
    copyfile(ROOT / "tests/replay/samples/marathon-v1.prism", tmp_path / "game.prism")
    monkeypatch.chdir(tmp_path)
    exec(code, {})
    printed = capsys.readouterr().out.splitlines()
    assert set(re.findall(r"# prints (.*)", code)) <= set(printed)


def test_the_first_example_plays_to_its_goal():
    code, names = examples(LIBRARY)[0], {}
    exec(code, names)
    assert names["game"].view().finished


def test_the_reference_has_every_public_name_field_and_event():
    quoted = set(re.findall(r"`(\w+)", LIBRARY.read_text("utf-8")))
    names = {*prism_stack.__all__, *prism_stack.Action.__members__, *prism_stack.View.__slots__}
    assert names | {event.__name__ for event in get_args(Event)} <= quoted
