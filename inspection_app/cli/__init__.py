"""The `inspection-app` command. Imports are late, so that each command loads only its own."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from inspection_app.cli.arguments import parse
from inspection_app.errors import InputError
from inspection_app.language import tr

BAD_INPUT = 2


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        # A pipe on Windows would otherwise get a code page with no Cyrillic.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        options = parse(sys.argv[1:] if arguments is None else list(arguments))
        if options.command is None:
            from inspection_app.cli.window import open_window

            return open_window(options)
        from inspection_app.cli.commands import COMMANDS

        status = COMMANDS[options.command](options)
        sys.stdout.flush()
    except InputError as error:
        print(f"inspection-app: {error}", file=sys.stderr)
        return BAD_INPUT
    except MemoryError:
        print(f"inspection-app: {tr('There is not enough memory for this file.')}", file=sys.stderr)
        return BAD_INPUT
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    return status


def run() -> NoReturn:
    """`main` as a whole process, which need not tidy its memory on the way."""
    # The libraries' start-up makes many objects and no garbage.
    gc.set_threshold(100_000)
    status = main()
    gc.freeze()  # spares the collections at exit
    sys.exit(status)
