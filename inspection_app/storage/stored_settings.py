"""The settings as projects and recovery notes hold them."""

import msgspec

from inspection_app.core.settings import Settings


class StoredSettings(msgspec.Struct, forbid_unknown_fields=True):
    """A setting that is added later needs a default here, so that older files still open."""

    tolerance: float
    max_miss_rate: float
    confidence: float
    costs: list[list[float]]
    cost_unit: str
    candidates: list[str]
    by: list[str]

    @classmethod
    def of(cls, settings: Settings) -> "StoredSettings":
        return msgspec.convert(settings, cls, from_attributes=True)

    def restored(self) -> Settings:
        return Settings(**msgspec.structs.asdict(self))
