"""Where the files that ship with the program are."""

import sys
from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel or a portable folder holds them inside the package; a checkout, beside it.
ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent / "resources"

EXAMPLE = ROOT / "simulated_buildings.csv"
ICON = ROOT / "icon.svg"
NAMES = ROOT / "names.toml"
TEMPLATES = ROOT / "templates"
TRANSLATIONS = ROOT / "translations"
# A program built for a USB stick or an installer has its libraries inside, and their licences.
IS_BUILT = hasattr(sys, "frozen")
LICENCES = Path(sys.executable).with_name("licences")
