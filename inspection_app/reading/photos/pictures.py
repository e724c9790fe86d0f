"""A photograph's file as a small, upright picture, or as the reason why there is none."""

import io
import warnings
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from inspection_app.core.field.photographs import Photograph, photographs_of
from inspection_app.core.study.photos import Album
from inspection_app.core.study.study import Study
from inspection_app.language import tr
from inspection_app.reading.photos.paths import (
    HEIC_ENDINGS,
    PICTURE_ENDINGS,
    candidates,
    is_local,
    is_there,
    paths_in,
)

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_MEGABYTES, MOST_MEGAPIXELS = 100, 50
_FORMATS = ("JPEG", "PNG", "TIFF", "WEBP", "BMP", "GIF")


@dataclass(frozen=True)
class Picture:
    """Holds pixels and nothing else of a file: no date, camera or place."""

    size: tuple[int, int] = (0, 0)
    # Red, green and blue, row by row.
    pixels: bytes = b""
    # Why there are none.
    trouble: str = ""

    def as_jpeg(self) -> bytes:
        from PIL import Image

        output = io.BytesIO()
        Image.frombytes("RGB", self.size, self.pixels).save(output, "JPEG", quality=82)
        return output.getvalue()


def each_photograph(study: Study, place: int, model: str = "") -> list[Photograph]:
    """Return the object's photographs, one for each file where a cell lists several."""
    found = photographs_of(study, place, model)
    return [replace(it, path=path) for it in found for path in paths_in(it.path)]


def file_of(study: Study, photograph: Photograph) -> Path | None:
    if album := photograph.album:
        return file_in(album.folder, photograph.path, album)
    files = (file_in(it, photograph.path) for it in study.visit_folders)
    return next(filter(None, files), None)


def file_in(folder: str, path: str, album: Album | None = None) -> Path | None:
    found = next(filter(is_there, candidates(folder, path)), None)
    if found or album is None:
        return found
    return next(filter(is_there, candidates(folder, path, album.shared_start)), None)


def picture_of(study: Study, photograph: Photograph, room: tuple[int, int]) -> Picture:
    """Return the photograph, shrunk to fit the room."""
    if not is_local(photograph.path):
        return Picture(trouble=tr("It is on the web or on another machine, and is not fetched."))
    if not photograph.path.lower().endswith(PICTURE_ENDINGS):
        return Picture(trouble=tr("It is not the name of a picture's file."))
    file = file_of(study, photograph)
    return read_picture(file, room) if file else Picture(trouble=tr("The file was not found."))


def read_picture(file: Path, room: tuple[int, int]) -> Picture:
    from PIL import Image

    if file.suffix.lower() in HEIC_ENDINGS:
        return Picture(trouble=tr("HEIC cannot be shown. Open it in Photos, and save it as JPEG."))
    too_large = tr(
        "It is past the limit of {size} MB or {pixels} million pixels.",
        size=MOST_MEGABYTES,
        pixels=MOST_MEGAPIXELS,
    )
    try:
        if file.stat().st_size > MOST_MEGABYTES * 2**20:
            return Picture(trouble=too_large)
        with Image.open(file, formats=_FORMATS) as opened:
            opened.draft(
                "RGB", (max(room),) * 2
            )  # a JPEG is then decoded at a fraction of its size
            if opened.width * opened.height > MOST_MEGAPIXELS * 10**6:
                return Picture(trouble=too_large)
            small = on_paper(opened, room)
    except Image.DecompressionBombError:
        return Picture(trouble=too_large)
    except PermissionError:
        return Picture(trouble=tr("The file may not be read."))
    except Exception:  # Pillow's decoders raise errors of many kinds
        return Picture(trouble=tr("The file is damaged, or is not a picture."))
    return Picture(small.size, small.tobytes())


def on_paper(opened: "Image", room: tuple[int, int]) -> "Image":
    """Return the picture upright, on white, and no larger than the room."""
    from PIL import Image, ImageOps

    picture = ImageOps.exif_transpose(opened)
    if picture.mode == "I;16":  # or every grey would be clipped to white
        picture = picture.point(lambda grey: grey / 257)
    picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    picture.thumbnail(room)
    paper = Image.new("RGB", picture.size, "white")
    paper.paste(picture, mask=picture if picture.mode == "RGBA" else None)
    return paper


# Once and for all: `catch_warnings` is not safe among threads. The limits above are stricter.
warnings.filterwarnings("ignore", module="PIL")
