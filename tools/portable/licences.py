"""The licence texts of all that is bundled, found from where each bundled file came from."""

import json
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from importlib.metadata import distribution, distributions
from pathlib import Path
from typing import NamedTuple

_NOTICE = Path(__file__).with_name("notice.txt")
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)


class Library(NamedTuple):
    name: str
    # As SPDX names it, where the library does.
    licence: str
    files: set[str]
    texts: list[Path]
    # What is compiled into it, from its own bill of materials: a line and the licence of each.
    parts: list[tuple[str, str]]


def write_licences(folder: Path, bundled: Iterable[str]) -> None:
    """Write the licences of the bundled libraries, and a README that lists them, to `folder`.

    `bundled` holds the paths that the files had here, less the project's own.
    """
    bundled = set(map(_key, bundled))
    libraries = [it for it in (*_wheels(), *_conda_packages()) if it.files & bundled]
    notice = _NOTICE.read_text("utf-8")
    strays = bundled.difference(*(it.files for it in libraries)) | _unlisted(bundled, notice)
    if strays and sys.platform == "win32":  # elsewhere, they are the system's libraries
        sys.exit("No licence is known for:\n" + "\n".join(sorted(strays)))

    standard = _standard_texts()

    def named(expression: str) -> set[str]:
        return set(re.findall(r"[\w.+-]+", expression)) & set(standard)

    lines = [notice]
    wanted = set(re.findall(r"\[(.+?)\]", notice))
    for library in sorted(libraries, key=lambda it: it.name.lower()):
        if not (library.texts or named(library.licence)):
            sys.exit(f"{library.name} has no licence text.")
        lines.append(f"{library.name}: {library.licence or 'see its folder'}")
        lines += [f"    {part}: {licence}" for part, licence in library.parts]
        for licence in (library.licence, *(licence for _, licence in library.parts)):
            wanted |= named(licence)
        home = os.path.commonpath([text.parent for text in library.texts] or [folder])
        for text in library.texts:
            copy = folder / library.name / text.relative_to(home)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(text, copy)
    (folder / "standard").mkdir(parents=True)
    for name in wanted:
        (folder / "standard" / f"{name}.txt").write_text(standard[name], "utf-8")
    (folder / "README.txt").write_text("\n".join(lines) + "\n", "utf-8")


def _unlisted(bundled: set[str], notice: str) -> set[str]:
    """Return the DLLs that pyogrio and pyproj bring with no licence, and the notice lacks too."""
    listed = ", ".join(re.findall(r"^    (\w[\w, ]*):", notice, re.MULTILINE)).lower().split(", ")
    brought = (it for it in map(Path, bundled) if it.parent.name in ("pyogrio.libs", "pyproj.libs"))
    return {str(it) for it in brought if re.split("[^a-z]", it.name.lower())[0] not in listed}


def _wheels() -> Iterator[Library]:
    for wheel in distributions():
        files = [Path(file.locate()) for file in wheel.files or ()]
        about = [file for file in files if ".dist-info" in str(file)]
        bills = [file for file in about if file.match("sboms/*.json")]
        yield Library(
            f"{wheel.name} {wheel.version}",
            wheel.metadata.get("License-Expression") or "",
            set(map(_key, files)),
            [file for file in about if _LICENCE_FILE.search(str(file).split(".dist-info")[1])],
            sorted({part for bill in bills for part in _parts(bill)}),
        )


def _parts(bill: Path) -> Iterator[tuple[str, str]]:
    """Yield each part in a CycloneDX bill of materials, with its licence.

    Qt's are left to the notice: they list modules that are not bundled.
    """
    if bill.name.startswith(("pyside", "shiboken")):
        return
    for part in json.loads(bill.read_bytes()).get("components", ()):
        licences = [
            it.get("expression") or it["license"].get("id") or it["license"]["name"]
            for it in part.get("licenses", ())
        ]
        author = f", by {part['author']}" if part.get("author") else ""
        if licences:
            yield f"{part['name']} {part.get('version', '')}{author}", " AND ".join(licences)


def _conda_packages() -> Iterator[Library]:
    """Yield conda's packages: Python itself, and the libraries that it comes with."""
    for record in Path(sys.base_prefix).glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        texts = Path(package["extracted_package_dir"], "info", "licenses").absolute().rglob("*")
        yield Library(
            f"{package['name']} {package['version']}",
            package["license"],
            {_key(Path(sys.base_prefix, file)) for file in package["files"]},
            [text for text in texts if text.is_file()],
            [],
        )


def _standard_texts() -> dict[str, str]:
    """Return the standard licence texts by SPDX name. Qt's wheels do not carry even the LGPL."""
    listed = json.loads(
        distribution("onot").locate_file("onot/license/data/licenses.json").read_bytes()
    )
    return {name: it["text"] for name, it in (listed["licenses"] | listed["exceptions"]).items()}


def _key(path: str | Path) -> str:
    return os.path.normcase(Path(path).absolute())
