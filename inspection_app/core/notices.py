"""Things that the user should know about a result. `content/notices.py` words them."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Notice:
    """Projects store these fields, so a code and its details must keep their meaning."""

    code: str
    count: int = 0
    details: Mapping[str, str] = field(default_factory=dict)
