"""Things that the user should know about a result. `content/notices.py` words them."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Notice:
    """Holds one thing to tell the user, as a code and its details.

    Projects store these fields, so a code and its details must keep their meaning.
    """

    code: str
    count: int = 0
    details: Mapping[str, str] = field(default_factory=dict)
