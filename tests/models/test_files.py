import math
import os
import time
from itertools import count
from pathlib import Path

import pytest

from knobel import InputError
from knobel.models.files import decode, read_text, write_file


def test_a_file_is_replaced_only_with_force(tmp_path):
    path = tmp_path / "file"
    write_file(path, "old")
    with pytest.raises(InputError, match="--force"):
        write_file(path, "new")
    assert path.read_text() == "old"
    write_file(path, "new", force=True)
    assert path.read_text() == "new"


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "file"
    write_file(path, "old")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(InputError, match="No space left"):
        write_file(path, "new", force=True)
    assert [(one, one.read_text()) for one in tmp_path.iterdir()] == [(path, "old")]


def lock_files(monkeypatch, refusals):
    """Refuse to replace a file this many times, as Windows does while a scanner has it open."""
    real_replace = Path.replace
    attempts = count()

    def replace(draft, target):
        if next(attempts) < refusals:
            raise PermissionError(13, "Access is denied")
        return real_replace(draft, target)

    monkeypatch.setattr(Path, "replace", replace)


def test_a_file_that_is_locked_for_a_moment_is_replaced(tmp_path, monkeypatch):
    path = tmp_path / "file"
    write_file(path, "old")
    lock_files(monkeypatch, refusals=3)
    write_file(path, "new", force=True)
    assert [(one, one.read_text()) for one in tmp_path.iterdir()] == [(path, "new")]


def test_a_file_that_stays_locked_is_kept_and_reported(tmp_path, monkeypatch):
    path = tmp_path / "file"
    write_file(path, "old")
    lock_files(monkeypatch, refusals=math.inf)
    pauses = []
    monkeypatch.setattr(time, "sleep", pauses.append)
    with pytest.raises(InputError, match="Access is denied"):
        write_file(path, "new", force=True)
    assert 0 < sum(pauses) < 2
    assert [(one, one.read_text()) for one in tmp_path.iterdir()] == [(path, "old")]


TEXTS = [
    "A\u2192B\n" * 5000,
    "\u2022 a b c d\n" * 9,
    "\u2013a \u2013b +c +d",
    "é+ é- è+ è-\n",
    "x" * 70 + "ü\n",
    "x" * 600_000 + "ü\n",
    "\u00d7 a",
    "# coding: latin-1\nä b c d",
    "猴+ 猴- 🐸+ 🐸-\n",
    "",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_text_that_is_no_prose_is_decoded(encoding, text):
    data = text.encode(encoding, "replace")
    assert decode(data, max_bytes=2_000_000) == data.decode(encoding)


def test_a_file_past_the_limit_is_refused(tmp_path):
    path = tmp_path / "file"
    path.write_text("x" * 2000)
    assert len(read_text(path, max_bytes=2000)) == 2000
    with pytest.raises(InputError, match=r"file: this is past the limit of 0\.001 MB"):
        read_text(path, max_bytes=1000)


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"{\\rtf1\\ansi", "rich text"), (b"%PDF-1.4", "PDF"), (b"PK\x03\x04", "CSV")],
)
def test_documents_are_refused_by_name(data, message):
    with pytest.raises(InputError, match=message):
        decode(data)
