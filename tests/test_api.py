import doctest
import importlib
import pkgutil
import re
import subprocess
import sys
import tomllib

import pytest

import knobel
from knobel import hanoi, monkey
from support import ROOT

MODULES = [knobel, monkey, hanoi] + [
    importlib.import_module(f"{package.__name__}.{module.name}")
    for package in (monkey, hanoi)
    for module in pkgutil.iter_modules(package.__path__)
]


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_docstring_examples(module):
    failed, attempted = doctest.testmod(module)
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("page", ["library.md", "photos.md", "large.md"])
def test_examples_in_the_manual(monkeypatch, page):
    monkeypatch.chdir(ROOT)
    failed, attempted = doctest.testfile(str(ROOT / "docs" / page), module_relative=False)
    assert (failed, attempted > 0) == (0, True)


def test_the_readme_names_the_pythons_that_install():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    first, beyond = map(int, re.findall(r"3\.(\d+)", project["requires-python"]))
    assert f"Python 3.{first} to 3.{beyond - 1}" in (ROOT / "README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("package", [knobel, monkey, hanoi])
def test_every_public_name_exists(package):
    assert all(hasattr(package, name) for name in package.__all__)


@pytest.mark.parametrize("command", [["monkey", "count"], ["hanoi", "hint", "10000"]])
def test_quick_commands_load_no_heavy_library(command):
    script = f"from knobel.cli.main import run; import sys; run({command}); print(*sys.modules)"
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    loaded = set(output.splitlines()[-1].split())
    assert "typer" in loaded
    assert not loaded & {"numba", "numpy", "ortools", "networkx", "rich", "typst"}
    assert not loaded & {"cv2", "scipy", "PIL", "pillow_heif", "ziamath"}


@pytest.mark.parametrize(
    "call",
    [
        lambda: monkey.solve(monkey.builtin(), solver="magic"),
        lambda: monkey.solve(monkey.builtin(), limit=0),
        lambda: monkey.count(monkey.builtin(), time_limit=float("nan")),
        lambda: monkey.count(monkey.builtin(), workers=0),
        lambda: monkey.count(monkey.builtin(), solver="naive", workers=2),
        lambda: monkey.Puzzle(2, 2, ()),
        lambda: hanoi.puzzle(3, rule="anarchy"),
        lambda: hanoi.solve(hanoi.puzzle(3), memory_limit=0),
        lambda: hanoi.solve(hanoi.puzzle(3)).moves(skip=-1),
    ],
)
def test_bad_arguments_raise_the_input_error(call):
    with pytest.raises(knobel.InputError):
        call()
