import os
import stat

import pytest

from attention_lessons.files.atomic import replacing, save_new

pytestmark = pytest.mark.skipif(
    os.name == "nt", reason="Windows has other permissions, and links need rights."
)


def write(path, text):
    with replacing(path) as temporary:
        temporary.write_text(text)


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o444])
def test_a_file_keeps_its_permissions(tmp_path, mode):
    write(path := tmp_path / "file", "old")
    path.chmod(mode)
    write(path, "new")
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", mode)


def test_a_link_stays_and_its_target_is_written(tmp_path):
    (tmp_path / "store").mkdir()
    (link := tmp_path / "latest").symlink_to("store/file")
    for text in ("made", "replaced"):
        write(link, text)
        assert link.is_symlink() and (tmp_path / "store" / "file").read_text() == text


def test_a_new_result_never_replaces_another_and_the_same_one_is_not_copied(tmp_path):
    def saved(content):
        return save_new(tmp_path / "new" / "a.csv", lambda path: path.write_text(content)).name

    assert [saved(content) for content in "xyxzy"] == ["a.csv", "a_2.csv", "a.csv", "a_3.csv", "a_2.csv"]
    assert [path.read_text() for path in sorted((tmp_path / "new").iterdir())] == ["x", "y", "z"]
