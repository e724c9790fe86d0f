"""Where the built program starts."""

import multiprocessing
import os
import sys
from pathlib import Path

from inspection_app.cli.no_console import run

# A library's helper process starts as this same program, and must not open the window.
multiprocessing.freeze_support()

# PyInstaller gives matplotlib an empty folder at each launch. With no list of fonts in it, the
# first chart would wait for every font of the system to be read.
for listed in Path(sys._MEIPASS).glob("fontlist-*.json"):
    Path(os.environ["MPLCONFIGDIR"], listed.name).write_bytes(listed.read_bytes())
run()
