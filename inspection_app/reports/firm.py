"""The firm whose name and logo head a report."""

import io
import struct
import warnings
from dataclasses import dataclass
from pathlib import Path

from inspection_app.errors import InputError
from inspection_app.language import tr

_MOST_MEGABYTES, _MOST_MEGAPIXELS = 10, 25
# In the letterhead, in millimetres, and the pixels that print sharply there.
_ROOM = (45, 15)
_KEPT_PIXELS = (900, 300)


@dataclass(frozen=True)
class Firm:
    name: str = ""
    # A PNG from `read_logo`, or empty.
    logo: bytes = b""

    @property
    def logo_size(self) -> tuple[float, float]:
        """Return the logo's width and height on the page, in millimetres."""
        pixels = struct.unpack(">II", self.logo[16:24])
        scale = min(room / side for room, side in zip(_ROOM, pixels, strict=True))
        return scale * pixels[0], scale * pixels[1]


NO_FIRM = Firm()


def read_logo(path: Path) -> bytes:
    """Return the logo as a PNG for every format: upright, on white and no larger than needed."""
    from PIL import Image

    from inspection_app.reading.photos.pictures import on_paper

    too_large = InputError(
        tr(
            "The logo {file} is too large. Save it at no more than {size} MB and {pixels} million "
            "pixels.",
            file=path.name,
            size=_MOST_MEGABYTES,
            pixels=_MOST_MEGAPIXELS,
        )
    )
    try:
        if not path.is_file():
            raise InputError(tr("There is no logo file {file}.", file=path))
        if path.stat().st_size > _MOST_MEGABYTES * 2**20:
            raise too_large
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(path, formats=("PNG", "JPEG")) as opened,
        ):
            if opened.width * opened.height > _MOST_MEGAPIXELS * 10**6:
                raise too_large
            paper = on_paper(opened, _KEPT_PIXELS)
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise InputError(
            tr("The logo {file} cannot be read as a PNG or JPEG picture.", file=path.name)
        ) from None
    output = io.BytesIO()
    paper.save(output, "PNG")
    return output.getvalue()
