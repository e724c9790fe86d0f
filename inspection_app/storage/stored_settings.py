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
    inspection_cost: float | None = None
    chosen_among: int | None = None
    max_emergency_miss_rate: float | None = None
    always_inspect: tuple[str, ...] = ()
    guarantee_by: str | None = None

    @classmethod
    def of(cls, settings: Settings) -> "StoredSettings":
        return msgspec.convert(settings, cls, from_attributes=True)

    def restored(self) -> Settings:
        return Settings(**msgspec.structs.asdict(self))
