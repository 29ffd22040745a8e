import json

import pytest

from attention_lessons.launch import command
from attention_lessons.launch.upgrading import upgrade


def notebook(*sources, **more):
    return json.dumps({"cells": [{"source": [source], **more} for source in sources]}).encode()


def test_untouched_lessons_are_replaced_and_changed_ones_get_the_new_version_beside_them(tmp_path):
    def release(text):
        return upgrade(tmp_path, dict.fromkeys(["a.ipynb", "b.ipynb"], notebook(text)))

    release("one")
    (tmp_path / "a.ipynb").write_bytes(notebook("one", "", outputs=["it was only run"]))
    (tmp_path / "b.ipynb").write_bytes(notebook("my answer"))
    assert release("one") == {"b.ipynb": ("kept", "")} and b"only run" in (tmp_path / "a.ipynb").read_bytes()
    assert release("two") == {
        "a.ipynb": ("set_aside", "earlier/a.ipynb"),
        "b.ipynb": ("beside", "b.new.ipynb"),
    }
    assert b"only run" in (tmp_path / "earlier/a.ipynb").read_bytes()
    assert release("three") == {"a.ipynb": ("replaced", ""), "b.ipynb": ("beside", "b.new.ipynb")}
    (tmp_path / "b.new.ipynb").write_bytes(notebook("my second answer"))
    assert release("four")["b.ipynb"] == ("beside", "b.new2.ipynb")
    contents = [path.read_bytes() for path in sorted(tmp_path.glob("*.ipynb"))]
    assert contents == list(map(notebook, ["four", "my answer", "my second answer", "four"]))


@pytest.mark.parametrize("editions", [["en", "zh"], ["zh", "en"]])
def test_both_editions_live_in_one_folder(tmp_path, editions):
    for edition in editions * 2:
        command.main([str(tmp_path), "--edition", edition, "--no-open"])
    for edition, folder in zip(editions, [tmp_path, tmp_path / editions[1]], strict=True):
        assert f'edition=\\"{edition}' in (folder / "01_tokenization.ipynb").read_text("utf-8")
    assert not list(tmp_path.rglob("*.new.*"))
