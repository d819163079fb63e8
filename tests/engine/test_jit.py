"""A damaged or unwritable numba cache only costs another compilation."""

import errno
import os
import runpy
import tempfile

import numba
import pytest

SOURCE = """
from knobel.engine.jit import compiled

@compiled
def double(number):
    return 2 * number
"""


@pytest.fixture
def run_kernel(tmp_path, monkeypatch):
    """Load and call a tiny kernel as a new process would. Says whether it came from the cache."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))
    source = tmp_path / "kernel.py"
    source.write_text(SOURCE)

    def run():
        double = runpy.run_path(str(source), run_name="__main__")["double"]
        assert double(21) == 42
        return "cached" if double.stats.cache_hits else "compiled"

    return run


def with_zeroed_block(content):
    start = len(content) // 4
    return content[:start] + bytes(64) + content[start + 64 :]


DAMAGE = {
    "empty": lambda content: b"",
    "truncated": lambda content: content[: len(content) // 2],
    "zeroed block": with_zeroed_block,
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"], ids=["index", "data"])
def test_a_damaged_cache_file_is_replaced(run_kernel, tmp_path, pattern, damage):
    run_kernel()
    (file,) = tmp_path.rglob(pattern)
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    assert [run_kernel(), run_kernel()] == ["compiled", "cached"]


def disk_full(*arguments, **options):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_full_disk_leaves_the_kernel_uncached(run_kernel, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", disk_full)
        assert [run_kernel(), run_kernel()] == ["compiled", "compiled"]
    assert [run_kernel(), run_kernel()] == ["compiled", "cached"]


def test_a_damaged_index_that_cannot_be_replaced_is_ignored(run_kernel, tmp_path, monkeypatch):
    run_kernel()
    (index,) = tmp_path.rglob("*.nbi")
    index.write_bytes(b"")
    monkeypatch.setattr(os, "replace", disk_full)
    assert run_kernel() == "compiled"


def test_no_writable_cache_folder_is_needed(run_kernel, monkeypatch):
    monkeypatch.setattr(tempfile, "TemporaryFile", disk_full)  # numba tries each folder with it.
    assert [run_kernel(), run_kernel()] == ["compiled", "compiled"]
