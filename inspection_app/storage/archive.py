"""The arrays inside a project's ZIP file. Nothing is trusted until it has been checked."""

import json
import zipfile
from typing import Any, Literal

import msgspec
import numpy as np

from inspection_app.core.arrays import Floats, Ints, Texts, in_text_blocks
from inspection_app.progress import Progress

# Where several labels share a grade, their rounded probabilities may add up to a little over 1.
_MOST_PROBABILITY = 1.03


class Archive:
    """Writes arrays to a project's ZIP file, and reads them back checked.

    `progress` hears of each part, with the share of an existing archive that has been read.
    """

    def __init__(self, file: zipfile.ZipFile, progress: Progress) -> None:
        self._file, self._progress, self._parts_read = file, progress, 0

    def put_numbers(self, name: str, values: Ints | Floats) -> str:
        self._progress(0)
        part = f"{name}.npy"
        # Fractions hardly shrink, and packing them would take most of a save and of an opening.
        entry = zipfile.ZipInfo(part) if values.dtype.kind == "f" else part
        with self._file.open(entry, "w", force_zip64=True) as file:
            np.save(file, values, allow_pickle=False)
        return part

    def put_texts(self, name: str, values: Texts) -> str:
        with self._file.open(part := f"{name}.json", "w", force_zip64=True) as file:
            file.write(b"[")
            for start, block in in_text_blocks(values):
                self._progress(0)
                items = json.dumps(block.tolist())[1:-1]
                file.write((f", {items}" if start else items).encode())
            file.write(b"]")
        return part

    def integers(
        self, part: str, low: int, high: int, size: int | None = None, kind: type = np.int32
    ) -> Ints:
        values = self._numbers(part, "i", low, high)
        require(values.shape == ((len(values) or 1) if size is None else size,), part)
        return np.asarray(values, kind)

    def grades(
        self, part: str, size: int | None = None, *, lowest: int = 1, highest: int = 4
    ) -> Ints:
        """Return grades as indices. They are stored from 1 to 4, with 0 for "not inspected"."""
        return self.integers(part, lowest, highest, size, np.int8) - 1

    def probabilities(self, part: str, size: int) -> Floats:
        values = self._numbers(part, "f", 0, _MOST_PROBABILITY)
        require(values.shape == (4, size), part)
        return np.ascontiguousarray(values, np.float64)

    def shares(self, part: str, size: int) -> Floats:
        values = self._numbers(part, "f", 0, 1)
        require(values.shape == (size,), part)
        return np.asarray(values, np.float64)

    def scores(self, part: str, size: int) -> Floats:
        values = self._numbers(part, "f", -np.inf, np.inf)
        require(values.shape == (size,) and bool(np.isfinite(values).all()), part)
        return np.asarray(values, np.float64)

    def locations(self, part: str, size: int) -> Floats:
        """Return longitudes and latitudes, which are NaN for an object that is on no map."""
        values = self._array(part, "f")
        require(values.shape == (2, size) and not (np.abs(values.T) > (180, 90)).any(), part)
        return np.asarray(values, np.float64)

    def texts(self, part: str, size: int | None = None) -> Texts:
        self._advance()
        values = msgspec.convert(json.loads(self._file.read(part)), list[str])
        require(size in (None, len(values)), part)
        return np.array(values, object)

    def _numbers(self, part: str, kind: Literal["i", "f"], low: float, high: float) -> Any:
        values = self._array(part, kind)
        require(low <= values.min(initial=low) and values.max(initial=low) <= high, part)
        return values

    def _array(self, part: str, kind: Literal["i", "f"]) -> Any:
        self._advance()
        with self._file.open(part) as file:
            values = np.lib.format.read_array(file, allow_pickle=False)
            require(not file.read(), part)  # reading to the end is what checks the CRC
        require(values.dtype.kind == kind, part)
        return values

    def _advance(self) -> None:
        self._progress(min(1, self._parts_read / len(self._file.filelist)))
        self._parts_read += 1


def require(condition: bool, where: str) -> None:
    if not condition:
        raise msgspec.ValidationError(where)
