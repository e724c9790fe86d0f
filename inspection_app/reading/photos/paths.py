"""From what a cell says to a picture's file. No cell can lead to a URL or to another machine."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

# The last are named and refused: no decoder for them may be shipped.
HEIC_ENDINGS = (".heic", ".heif")
PICTURE_ENDINGS = (".jpg", ".jpeg", ".png", ".tif", ".tiff", ".webp", ".bmp", ".gif", *HEIC_ENDINGS)
_BETWEEN = re.compile(rf"({'|'.join(map(re.escape, PICTURE_ENDINGS))})\s*[;,|]\s*", re.IGNORECASE)
# A scheme such as "https:" or "file:"; "//server"; and Windows' own "/??/UNC/server".
_ELSEWHERE = re.compile(r"[a-z][a-z\d+.-]+:|/[/?]", re.IGNORECASE)


def paths_in(cell: str) -> list[str]:
    """Return the paths that a cell lists, with "/" between their parts."""
    lines = _BETWEEN.sub("\\1\n", cell.replace("\\", "/")).splitlines()
    return [path for it in lines if (path := it.strip().strip('"'))]


def is_local(path: str) -> bool:
    return not _ELSEWHERE.match(path.replace("\\", "/"))


def candidates(folder: str, path: str, start: str = "") -> Iterator[Path]:
    """Yield where the picture may be: as written, and then with ever less of the shared `start`.

    So the user may point to the table's folder, or to the one that holds the pictures. No other
    part is dropped: "B-17/1.jpg" must never be taken for another object's "1.jpg".
    """
    parts = path.split("/")
    for dropped in range(1 + (start.count("/") if path.startswith(start) else 0)):
        rest = "/".join(parts[dropped:])
        if is_local(path) and is_local(rest) and rest.lower().endswith(PICTURE_ENDINGS):
            yield Path(folder, rest)


def is_there(file: Path) -> bool:
    """Return whether it is a file. Unlike `Path.is_file`, no name is too long or odd to ask."""
    return os.path.isfile(file)  # noqa: PTH113
