"""Installing on the machines that people have."""

import os
import shutil
import subprocess
import sys

import pytest

from support import ROOT

# Intel Macs end at Python 3.13, as numba has no later wheels for them.
MACHINES = [
    *(("x86_64-apple-darwin", python) for python in ["3.11", "3.12", "3.13"]),
    *(("aarch64-apple-darwin", python) for python in ["3.11", "3.12", "3.13", "3.14"]),
    *(("x86_64-pc-windows-msvc", python) for python in ["3.11", "3.12", "3.13", "3.14"]),
]
OLDEST_MACOS = "12.3"


def resolve(platform, python, *options):
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "pyproject.toml"]
    command += ["--python-platform", platform, "--python-version", python]
    command += ["--no-header", "--no-annotate", *options]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    return subprocess.check_output(command, cwd=ROOT, env=environment, text=True).split()


@pytest.mark.slow
@pytest.mark.parametrize(("platform", "python"), MACHINES)
def test_the_newest_allowed_versions_all_have_wheels(platform, python):
    """pip takes the newest version, and compiles it if there is no wheel."""
    wheels_alone = resolve(platform, python, "--only-binary", ":all:")
    assert wheels_alone
    assert resolve(platform, python) == wheels_alone


def make(folder, *arguments):
    shutil.copy(ROOT / "Makefile", folder)
    return subprocess.run(["make", *arguments], cwd=folder, capture_output=True, text=True)


def old_python(path):
    """A program that runs the code after `-c` as if it were Python 3.9."""
    path.parent.mkdir(parents=True, exist_ok=True)
    pretend = "import sys; sys.version_info = (3, 9, 6); exec(sys.argv[2])"
    path.write_text(f'#!/bin/sh\nexec "{sys.executable}" -c "{pretend}" -- "$2"\n')
    path.chmod(0o755)
    return path


needs_make = pytest.mark.skipif(not shutil.which("make"), reason="there is no make")


@needs_make
def test_make_names_the_python_that_is_needed(tmp_path):
    ended = make(tmp_path, "venv", f"PYTHON={old_python(tmp_path / 'python3.9')}")
    assert ended.returncode != 0
    assert "needs Python 3.11 to 3.14" in ended.stderr
    assert not (tmp_path / ".venv").exists()


@needs_make
def test_make_replaces_an_environment_of_a_python_that_is_too_old(tmp_path):
    python = old_python(tmp_path / ".venv" / "bin" / "python")
    (tmp_path / ".venv" / "pyvenv.cfg").write_text("version = 3.9.6")
    ended = make(tmp_path, "venv", f"PYTHON={sys.executable}")
    assert ended.returncode == 0
    version = subprocess.check_output([python, "-c", "import sys; print(sys.version)"], text=True)
    assert version.strip() == sys.version


def test_the_package_imports_in_a_clone_without_symbolic_links(tmp_path):
    """Without symbolic links, as on Windows, git writes each link as a small text file."""
    for name in ("knobel", "cli", "engine", "models", "render", "web"):
        ignore = shutil.ignore_patterns("__pycache__")
        shutil.copytree(ROOT / name, tmp_path / name, symlinks=True, ignore=ignore)
    for link in [path for path in (tmp_path / "knobel").iterdir() if path.is_symlink()]:
        target = link.readlink()
        link.unlink()
        link.write_text(str(target))
    # -S leaves out the installed Knobel, whose editable install would find the folders.
    script = "from knobel import monkey; print(monkey.count(monkey.builtin()).distinct)"
    command = [sys.executable, "-S", "-E", "-c", script]
    assert subprocess.check_output(command, cwd=tmp_path, text=True) == "1\n"
