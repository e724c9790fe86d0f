"""argparse's own messages, in the user's language."""

import argparse

from inspection_app.language import mark, tr

# Those that the commands' options can give rise to.
_MESSAGES = {
    mark("usage: "),
    mark("positional arguments"),
    mark("options"),
    mark("show this help message and exit"),
    mark("%(prog)s: error: %(message)s\n"),
    mark("argument %(argument_name)s: %(message)s"),
    mark("unrecognized arguments: %s"),
    mark("the following arguments are required: %s"),
    mark("one of the arguments %s is required"),
    mark("not allowed with argument %s"),
    mark("expected one argument"),
    mark("expected at least one argument"),
    mark("ignored explicit argument %r"),
    mark("invalid choice: %(value)r (choose from %(choices)s)"),
    mark("invalid %(type)s value: %(value)r"),
}


def translate_parser() -> None:
    # argparse asks gettext's process-wide domain, which cannot see our catalogue in memory.
    vars(argparse)["_"] = lambda message: tr(message) if message in _MESSAGES else message
