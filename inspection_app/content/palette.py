"""Colours by what they mean. Red means unfit passed as fit, and nothing else."""

from dataclasses import dataclass

# One of a palette's field names, or a model's place in the file.
Colour = str | int


@dataclass(frozen=True)
class Palette:
    page: str
    card: str
    border: str
    ink: str
    muted: str
    accent: str
    accent_tint: str
    danger: str
    danger_tint: str
    warning: str
    warning_tint: str
    good: str
    good_tint: str
    # The negative side of a problem; the positive side is the accent.
    contrast: str
    # On a map, what needs no attention.
    quiet: str
    # After Okabe and Ito, without their vermilion.
    models: tuple[str, ...]

    def __getitem__(self, colour: Colour) -> str:
        if isinstance(colour, int):
            return self.models[colour % len(self.models)]
        return str(getattr(self, colour))

    def dashes(self, colour: Colour) -> int:
        """Return which dashes a line has, or 0 for a solid one.

        Once the colours are used up, models differ by dashes as well.
        """
        return colour // len(self.models) % 4 if isinstance(colour, int) else 0


LIGHT = Palette(
    page="#f3f5f7",
    card="#ffffff",
    border="#d5dbe1",
    ink="#1b242d",
    muted="#566370",
    accent="#0b63a5",
    accent_tint="#e0edf8",
    danger="#b3261e",
    danger_tint="#fceae8",
    warning="#7a5200",
    warning_tint="#fdf3d9",
    good="#0d6b4c",
    good_tint="#e0f3eb",
    contrast="#d98f00",
    quiet="#86bde2",
    models=("#e69f00", "#0072b2", "#009e73", "#a661c2", "#56b4e9", "#8a7b00", "#666666"),
)
DARK = Palette(
    page="#171b20",
    card="#21272e",
    border="#3b444e",
    ink="#e6eaee",
    muted="#a3aeb9",
    accent="#6cb4ee",
    accent_tint="#22384c",
    danger="#ff8a80",
    danger_tint="#432625",
    warning="#f0c25e",
    warning_tint="#3a3119",
    good="#6fd3ac",
    good_tint="#1b382e",
    contrast="#f0b03c",
    quiet="#47708f",
    models=("#f0b03c", "#4d9fe0", "#35c49a", "#c58fdc", "#a5dcfa", "#e6dc55", "#b0b0b0"),
)
