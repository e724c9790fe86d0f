"""Run Python for Windows on the clone, under Wine on Debian. It installs what that needs.

python3 tools/run_windows.py -m pytest
python3 tools/run_windows.py main.py --example
"""

import sys

from windows.python import python_for

if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    with python_for("dev") as python:
        python(*sys.argv[1:])
