"""Light and dark. Qt's own palettes differ from desktop to desktop, and some have no dark one."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from termdesk.app.preferences import Theme

_Role = QPalette.ColorRole
_COLOURS = {  # Light, then dark.
    (_Role.Window,): ("#f3f4f6", "#2a2d32"),
    (_Role.Base,): ("#ffffff", "#1d1f23"),
    (_Role.AlternateBase,): ("#f3f4f6", "#282b30"),
    (_Role.Button,): ("#fbfbfc", "#2e3137"),
    (_Role.ToolTipBase,): ("#fbfbfc", "#33373d"),
    (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText): ("#1c1f24", "#e4e6ea"),
    (_Role.PlaceholderText,): ("#656c77", "#a2a8b2"),
    (_Role.Highlight, _Role.Accent): ("#2563c9", "#3569bd"),
    (_Role.HighlightedText,): ("#ffffff", "#ffffff"),
    (_Role.Link, _Role.LinkVisited): ("#1a5bc4", "#8dbaff"),
    (_Role.Light, _Role.Midlight): ("#ffffff", "#484d55"),
    (_Role.Mid,): ("#cfd3d9", "#4b5058"),
    (_Role.Dark, _Role.Shadow): ("#d6d9de", "#141518"),
}
_DISABLED = ("#a0a5ad", "#737983")
_SCHEMES = {Theme.LIGHT: Qt.ColorScheme.Light, Theme.DARK: Qt.ColorScheme.Dark}
_CHOICE = "theme"


def apply(theme: Theme) -> None:
    """To every window."""
    application, hints = QApplication.instance(), QApplication.styleHints()
    assert application
    if application.property(_CHOICE) is None:
        QApplication.setStyle("Fusion")
        hints.colorSchemeChanged.connect(lambda: _paint(Theme(application.property(_CHOICE))))
    application.setProperty(_CHOICE, theme.value)
    hints.setColorScheme(_SCHEMES.get(theme, Qt.ColorScheme.Unknown))  # For the title bars.
    _paint(theme)


def is_dark(widget: QWidget) -> bool:
    return widget.palette().base().color().lightnessF() < 0.5


def warning_colour(widget: QWidget) -> QColor:
    return QColor("#ffb454" if is_dark(widget) else "#a84e00")


def _paint(theme: Theme) -> None:
    dark = _SCHEMES.get(theme, QApplication.styleHints().colorScheme()) is Qt.ColorScheme.Dark
    palette = QPalette()
    for roles, colours in _COLOURS.items():
        for role in roles:
            palette.setColor(role, QColor(colours[dark]))
    for role in (_Role.WindowText, _Role.Text, _Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(_DISABLED[dark]))
    QApplication.setPalette(palette)
