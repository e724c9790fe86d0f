"""Where the files that ship with the program are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel or a portable folder holds them inside the package; a checkout, beside it.
ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent / "resources"

EXAMPLE = ROOT / "simulated_buildings.csv"
ICON = ROOT / "icon.svg"
NAMES = ROOT / "names.toml"
TEMPLATES = ROOT / "templates"
TRANSLATIONS = ROOT / "translations"
