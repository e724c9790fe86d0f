"""The report's options, and the surroundings that the command runs in."""

import io
import os
import subprocess
import sys
from pathlib import Path

import docx
import pypdf
import pytest
from PIL import Image

from inspection_app.reports.firm import Firm, read_logo
from tests.reports.read_back import absent, pdf_pages, word_text
from tests.support import CLEAN, ROOT

MAIN = [sys.executable, ROOT / "main.py"]


def test_the_brief_report_with_a_letterhead(run, tmp_path):
    Image.new("RGBA", (60, 30), "blue").save(logo := tmp_path / "logo.png")
    texts = {it: f"The {it}" for it in ("firm", "vendor", "model-version", "checker", "client")}
    options = [
        "report",
        CLEAN,
        "--brief",
        "--logo",
        logo,
        *(f"--{a}={b}" for a, b in texts.items()),
    ]
    for ending in (".pdf", ".docx"):
        assert run(*options, "-o", tmp_path / f"r{ending}")[0] == 0
    pages = pdf_pages(tmp_path / "r.pdf")
    assert (len(pages) <= 4, "Appendix" in "".join(pages)) == (True, False)
    assert all("Draft: placeholder costs" in page for page in pages)
    assert (
        absent(texts.values(), pages[0]) + absent(texts.values(), word_text(tmp_path / "r.docx"))
        == []
    )
    assert [it.image.size for it in pypdf.PdfReader(tmp_path / "r.pdf").pages[0].images] == [
        (60, 30)
    ]
    shape = docx.Document(tmp_path / "r.docx").inline_shapes[0]
    assert (round(shape.width.mm), round(shape.height.mm)) == (30, 15)


def test_the_brief_report_takes_no_sections(run, tmp_path):
    status, _, error = run(
        "report", CLEAN, "--brief", "--sections", "cost", "-o", tmp_path / "r.pdf"
    )
    assert (status, "no appendices" in error) == (2, True)


def saved(picture, kind="PNG", **options):
    picture.save(output := io.BytesIO(), kind, **options)
    return output.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "There is no logo file"),
        (lambda: b"<svg/>", "cannot be read as a PNG or JPEG"),
        (lambda: saved(Image.effect_noise((99, 99), 9))[:900], "cannot be read as a PNG or JPEG"),
        (lambda: bytes(11 * 2**20), "too large"),
        (lambda: saved(Image.new("1", (6_000, 5_000))), "too large"),
    ],
)
def test_a_bad_logo_is_refused(content, cause, run, write, tmp_path):
    logo = write(content(), "logo.png") if content else tmp_path / "none.png"
    status, _, error = run("report", CLEAN, "--logo", logo, "-o", tmp_path / "r.pdf")
    assert (status, cause in error, (tmp_path / "r.pdf").exists()) == (2, True, False)


def test_a_logo_looks_as_it_does_in_a_viewer(write):
    def shown(content):
        return Image.open(io.BytesIO(read_logo(write(content, "logo"))))

    assert shown(saved(Image.new("RGBA", (4, 4)))).getpixel((0, 0)) == (255, 255, 255)
    assert shown(saved(Image.new("I;16", (4, 4), 100 * 257))).getpixel((0, 0)) == (100, 100, 100)
    (turned := Image.Exif())[0x0112] = 6
    assert shown(saved(Image.new("CMYK", (40, 20)), "JPEG", exif=turned)).size == (20, 40)
    wide = read_logo(write(saved(Image.new("L", (3_000, 100))), "logo"))
    assert Firm(logo=wide).logo_size == pytest.approx((45, 1.5))


def test_the_logo_is_not_written_over(run, write):
    logo = write(content := saved(Image.new("L", (4, 4))), "logo.pdf")
    assert (run("report", CLEAN, "--logo", logo, "-o", logo)[0], logo.read_bytes()) == (2, content)


def test_a_users_settings_for_matplotlib_change_nothing(run, write, tmp_path):
    options = ["report", str(CLEAN), "--brief", "--date", "2026-03-31", "-o"]
    assert run(*options, tmp_path / "a.pdf")[0] == 0
    write(b"# \xff\xfe not UTF-8", "matplotlibrc")
    other = write("text.usetex: True\naxes.facecolor: black\nlines.marker: x", "settings")
    environment = os.environ | {"MATPLOTLIBRC": str(other), "MPLBACKEND": "none such"}
    subprocess.run([*MAIN, *options, "b.pdf"], check=True, cwd=tmp_path, env=environment)
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="this system has no device that is full")
@pytest.mark.parametrize("arguments", [["evaluate", CLEAN, "--json", "--check"], ["--version"]])
def test_a_full_disk_on_standard_output(arguments):
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [*MAIN, *arguments], stdout=full, stderr=subprocess.PIPE, text=True, env=buffered
        )
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)
    assert done.stderr.endswith("the disk is full.\n")
