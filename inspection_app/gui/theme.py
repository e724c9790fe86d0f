"""The window's looks: light and dark colours, and the one scale of type and of spacing."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from inspection_app.content.palette import DARK, LIGHT, Colour, Palette

# Pixels: between a label and its control, between parts, and inside the edge of a card or a page.
TIGHT, GAP, PAD = 4, 8, 12
# Times the system's font: captions, text, a page's answer, and headline figures.
SMALL, BODY, LEAD, FIGURE = 0.9, 1.0, 1.35, 1.7

_current = LIGHT


def palette() -> Palette:
    return _current


def colour(name: Colour, alpha: float = 1) -> QColor:
    found = QColor(_current[name])
    found.setAlphaF(alpha)
    return found


def font(base: QFont, size: float = BODY, *, bold: bool = False) -> QFont:
    made = QFont(base)
    made.setPointSizeF(base.pointSizeF() * size)
    made.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return made


def apply(choice: str, window: QWidget) -> None:
    """Colour the window: `choice` is "light", "dark", or anything else for the system's scheme."""
    global _current
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    _current = {"light": LIGHT, "dark": DARK}.get(choice, DARK if system_is_dark else LIGHT)
    # The one style that takes a palette the same way on every system.
    if QApplication.style().name() != "fusion":
        QApplication.setStyle("Fusion")
    QApplication.setPalette(_qt_palette())
    window.setStyleSheet(_STYLE.format_map(vars(_current)))


def _qt_palette() -> QPalette:
    role = QPalette.ColorRole
    made = QPalette(colour("card"), colour("page"))
    roles = {
        "ink": (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        "card": (role.Base, role.HighlightedText, role.ToolTipBase),
        "page": (role.AlternateBase,),
        "accent": (role.Highlight, role.Link, role.Accent),
        "muted": (role.PlaceholderText,),
    }
    for name, uses in roles.items():
        for use in uses:
            made.setColor(use, colour(name))
    for use in roles["ink"]:
        made.setColor(QPalette.ColorGroup.Disabled, use, colour("muted", 0.6))
    return made


_STYLE = """
#card {{ background: {card}; border: 1px solid {border}; border-radius: 6px; }}
#danger {{ background: {danger_tint}; border-left: 4px solid {danger}; padding: 8px; }}
#warning {{ background: {warning_tint}; border-left: 4px solid {warning}; padding: 8px; }}
#good {{ background: {good_tint}; border-left: 4px solid {good}; padding: 8px; }}
#question {{ background: {accent_tint}; border-bottom: 1px solid {border}; }}
#badge {{ background: {warning_tint}; color: {warning}; border-radius: 4px; padding: 4px 8px; }}
#readout {{ background: {card}; border: 1px solid {muted}; border-radius: 4px; padding: 4px; }}
#plot {{ border: 1px solid {card}; }}
#plot:focus {{ border-color: {accent}; }}
QMenu {{ border: 1px solid {muted}; }}
#rail {{ background: {card}; border-right: 1px solid {border}; }}
#bar {{ background: {card}; border-bottom: 1px solid {border}; }}
#pages {{ background: transparent; border: none; outline: none; }}
#pages::item {{ padding: 0 7px; border: 1px solid transparent; border-radius: 4px; }}
#pages::item:hover {{ background: {page}; }}
#pages::item:selected {{ background: {accent_tint}; color: {accent}; }}
#pages::item:focus {{ border-color: {accent}; }}
#link {{ color: {accent}; border: 1px solid transparent; border-radius: 4px; padding: 2px 4px; }}
#link:hover, #link:focus {{ border-color: {accent}; }}
QPushButton:checked {{ background: {accent_tint}; color: {accent}; border: 1px solid {accent};
                       border-radius: 3px; padding: 3px 5px; }}
#primary {{ background: {accent}; color: {card}; font-weight: bold; padding: 4px 14px;
            border: 2px solid {accent}; border-radius: 4px; }}
#primary:hover {{ border-color: {ink}; }}
#primary:focus {{ border-color: {contrast}; }}
#primary:disabled {{ background: {border}; border-color: {border}; color: {muted}; }}
QLineEdit, QPlainTextEdit {{ background: {card}; border: 1px solid {border}; border-radius: 3px;
                             padding: 2px; }}
QLineEdit:focus, QPlainTextEdit:focus {{ border-color: {accent}; }}
QAbstractSpinBox QLineEdit {{ border: none; padding: 0; }}
QCheckBox::indicator:unchecked, QListView::indicator:unchecked,
QTreeView::indicator:unchecked {{
    width: 12px; height: 12px; border: 1px solid {muted}; border-radius: 2px; }}
QRadioButton::indicator:unchecked {{
    width: 12px; height: 12px; border: 1px solid {muted}; border-radius: 7px; }}
QRadioButton::indicator:checked {{
    width: 6px; height: 6px; border: 4px solid {accent}; border-radius: 7px; }}
QRadioButton::indicator:disabled {{ border-color: {border}; }}
QScrollBar {{ background: transparent; border: none; }}
QScrollBar:vertical {{ width: 13px; }}
QScrollBar:horizontal {{ height: 13px; }}
QScrollBar::handle {{ background: {border}; border-radius: 4px; margin: 2px;
                      min-height: 28px; min-width: 9px; }}
QScrollBar::handle:hover {{ background: {muted}; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QTableView {{ border: 1px solid transparent; gridline-color: {border};
              selection-background-color: {accent_tint}; selection-color: {ink}; }}
QTableView:focus {{ border-color: {accent}; }}
QHeaderView::section {{ background: {page}; color: {muted}; border: none; padding: 3px 8px; }}
"""
