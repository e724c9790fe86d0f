"""The command with no subcommand: the window."""

from argparse import Namespace
from functools import partial

from inspection_app.cli.inputs import answers_of, files_of, with_options
from inspection_app.core.settings import Settings
from inspection_app.gui.launch import launch
from inspection_app.gui.launch_options import LaunchOptions


def open_window(options: Namespace) -> int:
    adjust = partial(with_options, options=options)
    adjust(Settings())  # a bad option is refused here, before any window
    return launch(
        LaunchOptions(
            files=files_of(options),
            surveys=options.survey,
            on_survey=options.on_survey,
            truth=options.truth,
            attributes=options.attributes,
            photos=options.photos,
            answers=answers_of(options),
            adjust_settings=adjust,
            language=options.lang,
            self_test=options.self_test,
        )
    )
