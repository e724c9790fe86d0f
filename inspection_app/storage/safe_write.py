"""Every save goes to a temporary file that then replaces its target."""

import errno
import os
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from inspection_app.errors import InputError
from inspection_app.language import tr


@contextmanager
def replacing(path: Path, inputs: Iterable[Path] = ()) -> Iterator[BinaryIO]:
    """The file to write. `path` keeps its old content unless the block runs to its end."""
    target = Path(os.path.realpath(path))
    # Beside the target, since only a rename within one disk is atomic.
    temporary = target.parent / f".{uuid.uuid4().hex[:12]}.part"
    try:
        if target.exists():
            _check_target(target, inputs)
        with temporary.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # there may be no old file, and a USB stick has no permissions
            shutil.copymode(target, temporary)
        temporary.replace(target)
    except OSError as error:
        raise InputError(
            tr(
                "{file} was not saved, and any earlier copy is unchanged. {cause}",
                file=path,
                cause=_cause(error),
            )
        ) from error
    finally:
        with suppress(OSError):
            temporary.unlink()


def _check_target(target: Path, inputs: Iterable[Path]) -> None:
    if any(source.exists() and target.samefile(source) for source in inputs):
        raise InputError(
            tr("{file} is one of the files that were read. Choose another name.", file=target.name)
        )
    if not target.is_file():
        raise InputError(tr("{file} is a folder or a device. Choose a file's name.", file=target))
    # A rename would replace a read-only file without a word.
    if not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "")


def _cause(error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return tr("The disk is full.")
    if isinstance(error, PermissionError) or error.errno == errno.EROFS:
        return tr(
            "It may be open in another program, such as Excel, or it or its folder is read-only."
        )
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return tr("Its folder does not exist.")
    return f"{error.strerror or error}."
