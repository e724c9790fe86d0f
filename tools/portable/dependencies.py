"""What the program needs, as pyproject.toml says, so that the build keeps no list of its own."""

import tomllib
from importlib.metadata import distribution, packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

_PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
_DIRECT = _PROJECT["project"]["dependencies"]


def unneeded_packages() -> set[str]:
    """Return the packages installed only for development. Libraries import some where they can."""
    needed, waiting = {"inspection-app"}, _names(_DIRECT)
    while waiting:
        needed.add(name := waiting.pop())
        waiting |= _names(distribution(name).requires or []) - needed
    return set(packages_distributions()) - _packages_of(needed)


def pure_packages() -> set[str]:
    """Return the direct dependencies that are plain Python.

    They may read files of their own, with no hook to say so.
    """
    wheels = {name: distribution(name).read_text("WHEEL") for name in _names(_DIRECT)}
    return _packages_of({name for name, wheel in wheels.items() if "-none-any" in wheel})


def _names(requirements: list[str]) -> set[str]:
    return {
        canonicalize_name(it.name)
        for it in map(Requirement, requirements)
        if not it.marker or it.marker.evaluate({"extra": ""})
    }


def _packages_of(names: set[str]) -> set[str]:
    return {
        package
        for package, owners in packages_distributions().items()
        if package.isidentifier() and names & set(map(canonicalize_name, owners))
    }
