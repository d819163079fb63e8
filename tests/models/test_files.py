import os

import pytest

from knobel import InputError
from knobel.models.files import write_file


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
