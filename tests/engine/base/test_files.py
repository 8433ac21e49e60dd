"""A failed save loses nothing."""

import pytest

from engine.base.errors import InputError
from engine.base.files import replacing


def test_failed_save_leaves_the_old_file_whole(tmp_path):
    path = tmp_path / "kept.csv"
    path.write_text("old")
    with pytest.raises(InputError, match="no space"), replacing(path) as file:
        file.write(b"new")
        raise OSError(28, "No space left on device")
    assert [entry.read_text() for entry in tmp_path.iterdir()] == ["old"]
