"""What the build finds out by itself. The rest of it is tried by tools/build_windows.py."""

import multiprocessing
import re
import runpy
import sys
from pathlib import Path

import jinja2
import PySide6
import pytest
import typst

from inspection_app.cli import no_console
from tests.support import ROOT
from tools.portable import licences
from tools.portable.dependencies import pure_packages, unneeded_packages


def test_what_only_development_needs_is_left_out():
    unneeded = unneeded_packages()
    assert {"pytest", "hypothesis", "openpyxl"} <= unneeded
    # The last two are needed only by way of another library.
    assert not {"inspection_app", "sklearn", "PySide6", "joblib", "markupsafe"} & unneeded


def test_libraries_of_plain_python_bring_their_files():
    assert {"lucide", "babel", "numpy"} & pure_packages() == {"lucide", "babel"}


@pytest.fixture
def _standard_texts(monkeypatch):
    names = [*re.findall(r"\[(.+?)\]", licences._NOTICE.read_text()), "MPL-2.0", "Sleepycat"]
    monkeypatch.setattr(licences, "_standard_texts", lambda: {it: f"Text of {it}" for it in names})


@pytest.mark.usefixtures("_standard_texts")
def test_only_bundled_libraries_have_their_licences_shipped(tmp_path):
    licences.write_licences(tmp_path, [jinja2.__file__, typst.__file__])
    # Qt's wheel for Linux only names its licence.
    licences.write_licences(tmp_path / "qt", [PySide6.__file__])
    folders = {it.name.split()[0].lower(): it for it in tmp_path.iterdir() if it.is_dir()}
    assert set(folders) == {"jinja2", "typst", "standard", "qt"}
    assert "Pallets" in (folders["jinja2"] / "LICENSE.txt").read_text()
    standard = {it.stem for it in folders["standard"].iterdir()}
    # A library compiled into Typst is under the MPL.
    assert {"LGPL-3.0-only", "MPL-2.0", "Sleepycat"} & standard == {"LGPL-3.0-only", "MPL-2.0"}


def test_a_file_of_unknown_origin_stops_the_windows_build(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(SystemExit, match=r"stray\.dll"):
        licences.write_licences(tmp_path, [jinja2.__file__, Path("stray.dll")])


def test_a_library_that_comes_with_gdal_must_be_in_the_notice():
    names = "gdal-9fa6.dll", "Lerc-c10f.dll", "libssl-3-x64-ce0f.dll", "zlib1-9b.dll", "zstd-1a.dll"
    bundled = {str(Path("pyogrio.libs", it)) for it in names} | {str(Path("numpy.libs", "a.dll"))}
    unlisted = licences._unlisted(bundled, licences._NOTICE.read_text())
    assert [Path(it).name for it in unlisted] == ["zstd-1a.dll"]


def test_a_helper_process_of_the_built_program_opens_no_window(monkeypatch, tmp_path):
    """As a frozen program's does, `freeze_support` here ends the process that it finds a helper."""
    monkeypatch.setattr(sys, "_MEIPASS", str(tmp_path), raising=False)
    monkeypatch.setattr(multiprocessing, "freeze_support", lambda: sys.exit("a helper"))
    monkeypatch.setattr(no_console, "run", lambda *_: pytest.fail("the program was started"))
    with pytest.raises(SystemExit, match="a helper"):
        runpy.run_path(str(ROOT / "tools" / "portable" / "entry.py"), run_name="__main__")
