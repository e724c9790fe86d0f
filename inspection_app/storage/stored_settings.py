"""The settings as projects and recovery notes hold them: each field of `Settings` by its name."""

from dataclasses import fields, replace
from typing import Any

import msgspec

from inspection_app.core.settings import Settings
from inspection_app.storage.archive import require

StoredSettings = dict[str, Any]
# Every version wrote these. A later setting may be absent, and then takes its default.
_ALWAYS = {"tolerance", "max_miss_rate", "confidence", "costs", "cost_unit", "candidates", "by"}
# Each survey keeps its own answer.
_STORED = [it.name for it in fields(Settings) if it.name != "selected"]


def stored_settings(settings: Settings) -> StoredSettings:
    return {name: getattr(settings, name) for name in _STORED}


def restored_settings(stored: StoredSettings) -> Settings:
    """Return the settings. A key that is missing or unknown would change a limit unseen."""
    odd = (_ALWAYS - stored.keys()) | (stored.keys() - {*_STORED})
    require(not odd, f"$.settings.{min(odd, default='')}")
    # `replace` sets the fields that msgspec leaves to their defaults, as any other settings have.
    return replace(msgspec.convert(stored, Settings))
