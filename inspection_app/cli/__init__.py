"""The `inspection-app` command. Imports are late, so that each command loads only its own."""

import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn, TextIO

from inspection_app.cli.arguments import parse
from inspection_app.errors import InputError
from inspection_app.language import tr
from inspection_app.typed_options import for_cmd

BAD_INPUT = 2


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        # A pipe on Windows would otherwise get a code page with no Cyrillic.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        try:
            return _carry_out(sys.argv[1:] if arguments is None else list(arguments))
        finally:
            if sys.stdout:  # a window may have been started with none
                sys.stdout.flush()
    except InputError as error:
        options = map(for_cmd, error.options) if sys.platform == "win32" else error.options
        return _refuse(str(InputError(error.message, *options)))
    except MemoryError:
        return _refuse(tr("There is not enough memory for this file."))
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        _abandon(sys.stdout)
        return 141
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        _abandon(sys.stdout)
        return _refuse(tr("The output is incomplete: the disk is full."))
    except KeyboardInterrupt:
        return 130


def _carry_out(arguments: list[str]) -> int:
    options = parse(arguments)
    if options.command is None:
        from inspection_app.cli.window import open_window

        return open_window(options)
    from inspection_app.cli.commands import COMMANDS

    return COMMANDS[options.command](options)


def _refuse(message: str) -> int:
    try:
        print(f"inspection-app: {message}", file=sys.stderr, flush=True)
    except OSError:  # it goes to the same full disk
        _abandon(sys.stderr)
    return BAD_INPUT


def _abandon(stream: TextIO) -> None:
    """Send the stream to the null device, or Python would retry its unwritten text at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def run() -> NoReturn:
    """Run `main` as a whole process, which need not tidy its memory on the way, and exit."""
    # The libraries' start-up makes many objects and no garbage.
    gc.set_threshold(500_000)
    # No matrix here is large, and idle threads spin on the cores that reading needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    status = main()
    gc.freeze()  # spares the collections at exit
    sys.exit(status)
