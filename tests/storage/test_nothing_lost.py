import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from inspection_app import InputError
from inspection_app.storage.safe_write import replacing
from tests.support import CLEAN, ROOT


def failing(code):
    def fail(*_, **__):
        raise OSError(code, os.strerror(code))

    return fail


@pytest.mark.parametrize(
    ("owner", "step", "code", "words"),
    [
        (os, "fsync", errno.ENOSPC, "disk is full"),
        (Path, "open", errno.EROFS, "read-only"),
        (Path, "replace", errno.EACCES, "open in another program"),
    ],
)
def test_a_failed_save_leaves_the_old_file_whole(owner, step, code, words, write, tmp_path):
    path = write("old")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(owner, step, failing(code))
        with pytest.raises(InputError, match=words), replacing(path) as file:
            file.write(b"new")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_a_process_killed_while_saving_leaves_the_old_file_whole(write):
    script = """
import pathlib, sys, time
from inspection_app.storage.safe_write import replacing
with replacing(pathlib.Path(sys.argv[1])) as file:
    file.write(b"new" * 100_000)
    print("half way", flush=True)
    time.sleep(60)
"""
    path = write("old")
    with subprocess.Popen(
        [sys.executable, "-c", script, path], cwd=ROOT, stdout=subprocess.PIPE
    ) as saver:
        assert saver.stdout.readline().strip() == b"half way"
        saver.kill()
    assert path.read_text() == "old"


def test_an_export_never_replaces_its_input(run, write, tmp_path):
    path = write(CLEAN.read_text(), "results.json")
    (tmp_path / "sub").mkdir()
    status, _, err = run("report", path, "-o", tmp_path / "sub" / ".." / "results.json")
    assert (status, path.read_text()) == (2, CLEAN.read_text())
    assert "files that were read" in err


def test_a_missing_folder(run, tmp_path):
    status, _, err = run("report", CLEAN, "-o", tmp_path / "absent" / "r.pdf")
    assert (status, "folder does not exist" in err) == (2, True)


def test_a_drive_that_numbers_every_file_0(write, monkeypatch):
    source, target, stat = write("read"), write("old", "p.inspection"), os.stat

    def unnumbered(*arguments, **options):
        mode, _, *rest = stat(*arguments, **options)
        return os.stat_result([mode, 0, *rest])

    monkeypatch.setattr(os, "stat", unnumbered)
    assert source.samefile(target), "the drive is simulated"
    with replacing(target, [source]) as file:
        file.write(b"new")
    with pytest.raises(InputError, match="files that were read"), replacing(source, [source]):
        pass
    assert (source.read_text(), target.read_text()) == ("read", "new")


def test_a_save_outlasts_a_refusal_of_a_moment(write, monkeypatch):
    path, replace, refusals = write("old"), Path.replace, iter(range(3))

    def held(*paths):
        return replace(*paths) if next(refusals, None) is None else failing(errno.EACCES)()

    monkeypatch.setattr(Path, "replace", held)
    with replacing(path) as file:
        file.write(b"new")
    assert path.read_text() == "new"
