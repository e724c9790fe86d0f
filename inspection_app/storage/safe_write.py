"""Every save goes to a temporary file that then replaces its target."""

import errno
import io
import os
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from inspection_app.errors import InputError
from inspection_app.language import tr
from inspection_app.progress import Progress, unwatched

T = TypeVar("T")
# In seconds.
_PAUSES = (0.01, 0.04, 0.1, 0.25, 0.6)


@contextmanager
def replacing(
    path: Path, inputs: Iterable[Path] = (), progress: Progress = unwatched
) -> Iterator[io.BufferedRandom]:
    """Yield the file to write. `path` keeps its old content unless the block runs to its end.

    `progress` gets a last chance to cancel, just before the old content goes.
    """
    target = Path(os.path.realpath(path))
    # Beside the target, since only a rename within one disk is atomic.
    temporary = target.parent / f".{os.urandom(6).hex()}.part"
    try:
        if target.exists():
            _check_target(target, inputs)
        with temporary.open("x+b") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # there may be no old file, and a USB stick has no permissions
            shutil.copymode(target, temporary)
        progress(1)
        patiently(lambda: temporary.replace(target))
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


def patiently(step: Callable[[], T]) -> T:
    """Return what the step does, trying again for a moment while Windows refuses it.

    A virus scanner or an indexer often holds a file that has just been written.
    """
    for pause in _PAUSES:
        with suppress(PermissionError):
            return step()
        time.sleep(pause)
    return step()


def is_same_file(one: Path, other: Path) -> bool:
    """Return whether two paths lead to one file.

    Some network drives number every file 0, and `samefile` then takes any two for one.
    """
    if one.exists() and other.exists() and one.stat().st_ino and other.stat().st_ino:
        return one.samefile(other)
    return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))


def _check_target(target: Path, inputs: Iterable[Path]) -> None:
    if any(is_same_file(target, source) for source in inputs):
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
